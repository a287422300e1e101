//! Grouping the squares of a solved grid into a killer's cages.

use super::Draft;
use crate::engines::general::model::combinations;
use crate::runtime::Stream;
use crate::vocabulary::{BySquare, Cage, Motion, Sheet, Square, SquareSet, Symbol, SymbolSet};

/// A symmetry can join one square to four at once.
const LARGEST: usize = 5;
const LARGEST_USUAL: usize = 4;
/// One new cage in so many takes a third square, and one in so many of those a fourth.
const GROWING: usize = 4;

/// How cages are chosen.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    /// The turns and mirrors under which they stay the same.
    pub motions: &'a [Motion],
    /// Of eight new cages, so many are chosen for a sum that few combinations make.
    pub telling: usize,
}

/// Cages under way. Each is named by one of its squares.
#[derive(Clone)]
struct Partition {
    cage_of: BySquare<Square>,
    digits: BySquare<SymbolSet>,
}

pub struct Caging<'a> {
    sheet: Sheet,
    all_digits: SymbolSet,
    solution: &'a BySquare<Symbol>,
    style: Style<'a>,
    partition: Partition,
}

impl<'a> Caging<'a> {
    /// The cages of `draft`, without those that have a square in `loosened` or an image of one.
    pub fn new(draft: &'a Draft, loosened: &[Square], style: Style<'a>) -> Self {
        let (sheet, solution) = (draft.board.sheet, &draft.solution);
        let images = style
            .motions
            .iter()
            .flat_map(|&it| loosened.iter().map(move |&square| sheet.moved(square, it)));
        let loosened = SquareSet::from_iter(images);
        let digits = solution.iter().map(|&digit| SymbolSet::of(digit)).collect();
        let mut partition = Partition { cage_of: sheet.squares().collect(), digits };
        for Cage { squares, .. } in
            draft.cages.iter().filter(|it| !it.squares.iter().any(|&it| loosened.contains(it)))
        {
            squares.iter().for_each(|&square| partition.cage_of[square] = squares[0]);
            partition.digits[squares[0]] = squares.iter().map(|&square| solution[square]).collect();
        }
        Self { sheet, all_digits: draft.board.digits, solution, style, partition }
    }

    fn digits(&self, square: Square) -> SymbolSet {
        self.partition.digits[self.partition.cage_of[square]]
    }

    fn is_alone(&self, square: Square) -> bool {
        !self.digits(square).has_several()
    }

    /// Joins the squares that stand alone to others, but for those of `spared` and their images.
    pub fn regroup(mut self, spared: SquareSet, stream: &mut Stream) -> Vec<Cage> {
        let sheet = self.sheet;
        let images = self
            .style
            .motions
            .iter()
            .flat_map(|&it| spared.iter().map(move |square| sheet.moved(square, it)));
        let spared = SquareSet::from_iter(images);
        let mut loose =
            Vec::from_iter(sheet.squares().filter(|&it| self.is_alone(it) && !spared.contains(it)));
        stream.shuffle(&mut loose);
        for &square in &loose {
            let is_loose = |caging: &Self, other| caging.is_alone(other) && !spared.contains(other);
            let mut last = self.is_alone(square).then_some(square);
            while let Some(from) = last {
                last = self
                    .join(from, is_loose, LARGEST_USUAL, stream)
                    .filter(|_| stream.below(GROWING) == 0);
            }
        }
        for largest in [LARGEST_USUAL - 1, LARGEST_USUAL, LARGEST] {
            for &square in &loose {
                let may_grow = largest < LARGEST || self.style.motions.len() > 2;
                if self.is_alone(square) && may_grow {
                    self.join(square, |_, other| !spared.contains(other), largest, stream);
                }
            }
        }
        self.cages()
    }

    /// Merges the cage of `square` with that of a neighbour which is `wanted`, and returns that neighbour.
    fn join(
        &mut self,
        square: Square,
        wanted: impl Fn(&Self, Square) -> bool,
        largest: usize,
        stream: &mut Stream,
    ) -> Option<Square> {
        let own = self.digits(square);
        let fits = |&other: &Square| wanted(self, other) && !own.meets(self.digits(other));
        let mut neighbours = Vec::from_iter(self.sheet.beside(square).filter(fits));
        stream.shuffle(&mut neighbours);
        if stream.below(8) < self.style.telling {
            let ways = |digits: SymbolSet| {
                combinations(digits.len(), digits.sum(), self.all_digits).count()
            };
            neighbours.sort_by_key(|&other| ways(own | self.digits(other)));
        }
        neighbours.into_iter().find(|&other| self.merge(square, other, largest))
    }

    /// Merges the cages of two squares and those of their images, unless one would be unsound.
    fn merge(&mut self, a: Square, b: Square, largest: usize) -> bool {
        let before = (self.style.motions.len() > 1).then(|| self.partition.clone());
        for &motion in self.style.motions {
            let Partition { cage_of, digits } = &mut self.partition;
            let [kept, merged] = [a, b].map(|square| cage_of[self.sheet.moved(square, motion)]);
            let both = digits[kept] | digits[merged];
            if kept != merged && (digits[kept].meets(digits[merged]) || both.len() > largest) {
                before.into_iter().for_each(|before| self.partition = before);
                return false;
            }
            digits[kept] = both;
            cage_of.iter_mut().for_each(|cage| *cage = if *cage == merged { kept } else { *cage });
        }
        true
    }

    fn cages(&self) -> Vec<Cage> {
        let (mut places, mut cages) = (self.sheet.table(usize::MAX), Vec::<Cage>::new());
        for (square, &name) in self.partition.cage_of.entries() {
            if places[name] == usize::MAX {
                places[name] = cages.len();
                cages.push(Cage { squares: Vec::with_capacity(LARGEST_USUAL), sum: 0 });
            }
            let cage = &mut cages[places[name]];
            cage.squares.push(square);
            cage.sum += self.solution[square].value();
        }
        cages
    }
}
