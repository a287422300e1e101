//! Jigsaw: connected regions of any shape replace the boxes.

use itertools::Itertools;

use super::{Decoration, Placing, Relabelling, Rule};
use crate::vocabulary::{
    BySquare, Primitive, Region, RegionName, Rules, RulesError, RulesPart, Square, Symbol,
};

/// The region of a jigsaw that each square is in. They count from 0, in order of first appearance.
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Deref)]
pub struct Pieces(BySquare<u8>);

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

pub struct Jigsaw;

impl Rule for Jigsaw {
    fn placing(&self) -> Placing {
        Placing::Column(RulesPart::Regions, check)
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for (number, squares) in (0..).zip(all_pieces(rules)) {
            let piece = Region::house(RegionName::Piece(number), squares, rules.kind());
            primitives.push(Primitive::Region(piece));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.extend(all_pieces(rules).map(Decoration::Border));
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Any
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        rules.pieces.iter().all(|pieces| pieces.iter().zip(grid.iter()).all_unique())
    }
}

/// The squares of each piece.
fn all_pieces(rules: &Rules) -> impl Iterator<Item = Vec<Square>> {
    let numbers = 0..rules.kind().side() as u8;
    itertools::iproduct!(&rules.pieces, numbers).map(|(pieces, it)| pieces.squares(it).collect())
}

fn check(rules: &Rules) -> Result<(), RulesError> {
    let Some(pieces) = &rules.pieces else { return Ok(()) };
    let (sheet, wanted) = (rules.kind().sheet(), rules.kind().side());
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
