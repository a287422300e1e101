//! All the rules of one puzzle: its kind, and the pieces, cages or fault that are its own.

use super::{
    Alphabet, BySquare, Constraint, Coordinates, Kind, RulesPart, Square, SquareSet, Symbol,
};

/// The solvers keep a region's squares in 16 bits.
const LONGEST_FAULT: usize = 16;

/// The rules of one puzzle: its [`Kind`], with its own jigsaw regions, cages or fault.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    kind: Kind,
    #[doc(hidden)]
    pub pieces: Option<Pieces>,
    /// In the reading order of their first squares.
    #[doc(hidden)]
    pub cages: Vec<Cage>,
    #[doc(hidden)]
    pub fault: Option<FaultLine>,
}

/// The region of a jigsaw that each square is in. They count from 0, in order of first appearance.
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Deref)]
pub struct Pieces(BySquare<u8>);

/// Squares with different digits that add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    /// In reading order.
    pub squares: Vec<Square>,
    pub sum: usize,
}

/// An earthquake's line, and the digits that lie somewhere on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FaultLine {
    /// From one end to the other.
    pub squares: Vec<Square>,
    /// In rising order.
    pub digits: Vec<Symbol>,
}

/// Why some regions, cages or fault are not those of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("a puzzle of the kind {0} needs its {1}; add a column of that name")]
    Missing(Kind, RulesPart),
    #[error("a puzzle of the kind {0} has no {1}; correct its rules, or empty that column")]
    Spare(Kind, RulesPart),
    #[error("the {0} cannot be read; write the column like {example}", example = .0.example())]
    Unreadable(RulesPart),
    #[error("{1} in the {0} is outside the grid")]
    Outside(RulesPart, Coordinates),
    #[error("the regions have {found} cells where {wanted} are wanted; give each cell a letter")]
    PiecesLength { found: usize, wanted: usize },
    #[error("the region at {at} has {found} cells where {wanted} are wanted")]
    PieceSize { at: Coordinates, found: usize, wanted: usize },
    #[error("the region at {0} is not connected")]
    PieceApart(Coordinates),
    #[error("the cages overlap at {0}")]
    Overlap(Coordinates),
    #[error("{0} is in no cage, and cages must cover the grid")]
    Uncaged(Coordinates),
    #[error("the cage at {at} cannot make its sum of {sum} with {cells} different digits")]
    CageSum { at: Coordinates, sum: usize, cells: usize },
    #[error("the fault passes {0} twice")]
    FaultLoop(Coordinates),
    #[error("the fault has {cells} cells, but its list has {digits} digits")]
    FaultList { cells: usize, digits: usize },
    #[error("the fault has {0} cells, and the limit is {LONGEST_FAULT}")]
    FaultLength(usize),
}

impl Pieces {
    /// The pieces in which squares with equal labels lie together.
    pub fn new<T: PartialEq>(labels: impl IntoIterator<Item = T>) -> Self {
        let mut seen = Vec::new();
        let number = |label| {
            seen.iter().position(|it| *it == label).unwrap_or_else(|| {
                seen.push(label);
                seen.len() - 1
            }) as u8
        };
        Self(labels.into_iter().map(number).collect())
    }

    /// The squares of one piece, in reading order.
    pub fn squares(&self, piece: u8) -> impl Iterator<Item = Square> + Clone {
        self.entries().filter(move |(_, it)| **it == piece).map(|(square, _)| square)
    }
}

impl Cage {
    /// The cage that `squares` make in `solution`.
    pub fn around(squares: Vec<Square>, solution: &BySquare<Symbol>) -> Self {
        Self { sum: squares.iter().map(|&square| solution[square].value()).sum(), squares }
    }
}

impl FaultLine {
    /// The fault that `squares` make in `solution`.
    pub fn along(squares: Vec<Square>, solution: &BySquare<Symbol>) -> Self {
        let mut digits = Vec::from_iter(squares.iter().map(|&square| solution[square]));
        digits.sort_unstable();
        Self { squares, digits }
    }
}

impl Rules {
    /// The rules of a kind, without the parts that a puzzle has of its own.
    #[doc(hidden)]
    pub const fn bare(kind: Kind) -> Self {
        Self { kind, pieces: None, cages: Vec::new(), fault: None }
    }

    /// Its kind.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    #[doc(hidden)]
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { kind: self.kind.with_alphabet(alphabet), ..self }
    }

    /// The same rules with these `cages`, in any order.
    #[doc(hidden)]
    pub fn with_cages(self, mut cages: Vec<Cage>) -> Self {
        cages.iter_mut().for_each(|cage| cage.squares.sort_unstable());
        cages.sort_by_key(|cage| cage.squares.first().copied());
        Self { cages, ..self }
    }

    pub(crate) fn without_cages(&self) -> Self {
        Self { pieces: self.pieces.clone(), fault: self.fault.clone(), ..Self::bare(self.kind) }
    }

    /// These rules, if they have just the parts that their kind needs, and those are sound.
    #[doc(hidden)]
    pub fn checked(self) -> Result<Self, RulesError> {
        for part in RulesPart::OWN {
            match (part.is_needed_by(self.kind), self.has(part)) {
                (true, false) => return Err(RulesError::Missing(self.kind, part)),
                (false, true) => return Err(RulesError::Spare(self.kind, part)),
                _ => {}
            }
        }
        self.pieces.as_ref().map_or(Ok(()), |pieces| self.check_pieces(pieces))?;
        self.kind.has(Constraint::Killer).then(|| self.check_cages()).transpose()?;
        self.fault.as_ref().map_or(Ok(()), |fault| self.check_fault(fault))?;
        Ok(self)
    }

    fn check_pieces(&self, pieces: &Pieces) -> Result<(), RulesError> {
        let (sheet, wanted) = (self.kind.sheet(), self.kind.side());
        if pieces.len() != sheet.len() {
            return Err(RulesError::PiecesLength { found: pieces.len(), wanted: sheet.len() });
        }
        let all = (0..=u8::MAX).map(|piece| Vec::from_iter(pieces.squares(piece)));
        let all = Vec::from_iter(all.take_while(|squares| !squares.is_empty()));
        if let Some(piece) = all.iter().find(|squares| squares.len() != wanted) {
            let (at, found) = (sheet.coordinates(piece[0]), piece.len());
            return Err(RulesError::PieceSize { at, found, wanted });
        }
        let apart = all.iter().find(|piece| !sheet.is_connected(piece.iter().collect()));
        apart.map_or(Ok(()), |piece| Err(RulesError::PieceApart(sheet.coordinates(piece[0]))))
    }

    fn check_cages(&self) -> Result<(), RulesError> {
        let (sheet, side) = (self.kind.sheet(), self.kind.side());
        let squares = self.cages.iter().flat_map(|cage| &cage.squares);
        if let Some(square) = first_repeated(squares.clone()) {
            return Err(RulesError::Overlap(sheet.coordinates(square)));
        }
        for &Cage { ref squares, sum } in &self.cages {
            let cells = squares.len();
            let least = cells * (cells + 1) / 2;
            if cells > side || !(least..=least + cells * (side - cells)).contains(&sum) {
                return Err(RulesError::CageSum { at: sheet.coordinates(squares[0]), sum, cells });
            }
        }
        let caged = SquareSet::from_iter(squares);
        let uncaged = sheet.squares().find(|&square| !caged.contains(square));
        uncaged.map_or(Ok(()), |square| Err(RulesError::Uncaged(sheet.coordinates(square))))
    }

    fn check_fault(&self, FaultLine { squares, digits }: &FaultLine) -> Result<(), RulesError> {
        match first_repeated(squares) {
            Some(square) => Err(RulesError::FaultLoop(self.kind.sheet().coordinates(square))),
            None if squares.len() > LONGEST_FAULT => Err(RulesError::FaultLength(squares.len())),
            None if squares.len() == digits.len() => Ok(()),
            None => Err(RulesError::FaultList { cells: squares.len(), digits: digits.len() }),
        }
    }
}

fn first_repeated<'a>(squares: impl IntoIterator<Item = &'a Square>) -> Option<Square> {
    let mut seen = SquareSet::EMPTY;
    squares.into_iter().copied().find(|&square| {
        let is_repeated = seen.contains(square);
        seen.insert(square);
        is_repeated
    })
}
