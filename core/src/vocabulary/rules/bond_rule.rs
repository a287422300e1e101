//! What a rule has to say if its items are dots, lines or outside clues, and where there is room for those.

use itertools::Itertools;

use super::{Decoration, ItemRule, Setting};
use crate::runtime::Stream;
use crate::vocabulary::{
    BySquare, Item, Motion, Rules, Sheet, Square, SquareSet, Symbol, Technique,
};

/// Lines cover no more than so many of ten squares.
const MOST_LINED: usize = 7;

/// A rule whose items are bonds. The maker adds them where logic is stuck, so that few clues are needed.
pub trait BondRule: ItemRule {
    /// What its steps are called.
    fn technique(&self) -> Technique;

    /// Whether every item that the solution allows is shown. None can then be added or left out.
    fn shows_all(&self) -> bool {
        false
    }

    /// Whether a puzzle shows only the marks that logic needs. Else it keeps those that turn out to be spare.
    fn is_sparing(&self) -> bool {
        false
    }

    /// Whether a puzzle can have one solution without any clue. It cannot if counting from the top keeps the
    /// rule, with the very same items.
    fn tells_high_from_low(&self) -> bool {
        true
    }

    /// A new item at `focus` that the solution obeys, with its images under the symmetry. There is none if this
    /// try finds no room.
    fn propose(&self, focus: Square, room: &Room<'_>, stream: &mut Stream) -> Option<Vec<Item>>;
}

/// A solved grid, and what its items have taken of the paper.
pub struct Room<'a> {
    pub rules: &'a Rules,
    pub solution: &'a BySquare<Symbol>,
    pub setting: Setting,
    pub sheet: Sheet,
    /// The squares that a line or a sign is in.
    pub lined: SquareSet,
    /// The corners that a line crosses, and those that have a circle. Each is named by the square up and left.
    pub crossed: SquareSet,
    pub circled: SquareSet,
    /// The edges that have a mark or a line, each with its lower square first.
    pub edges: Vec<[Square; 2]>,
    /// The places outside the grid that have a clue.
    pub outside: Vec<(isize, isize)>,
}

impl<'a> Room<'a> {
    pub fn new(rules: &'a Rules, solution: &'a BySquare<Symbol>, setting: Setting) -> Self {
        let mut room = Self {
            rules,
            solution,
            setting,
            sheet: setting.kind.sheet(),
            lined: SquareSet::EMPTY,
            crossed: SquareSet::EMPTY,
            circled: SquareSet::EMPTY,
            edges: Vec::new(),
            outside: Vec::new(),
        };
        for decoration in rules.decorations() {
            match decoration {
                Decoration::Sign(square, _) => room.lined.insert(square),
                Decoration::Edge([a, b], _) => room.edges.push([a.min(b), a.max(b)]),
                Decoration::Line(squares, _) => {
                    room.lined |= squares.iter().collect();
                    for (&a, &b) in squares.iter().tuple_windows() {
                        match room.corner_between(a, b) {
                            Some(corner) => room.crossed.insert(corner),
                            None => room.edges.push([a.min(b), a.max(b)]),
                        }
                    }
                }
                Decoration::Corner(square, _) => room.circled.insert(square),
                Decoration::Outside { place, .. } => room.outside.push(place),
                Decoration::Shade(_)
                | Decoration::Border(_)
                | Decoration::Dashed { .. }
                | Decoration::List(_)
                | Decoration::Words => {}
            }
        }
        room
    }

    /// The corner that a move from `a` to `b` crosses, if it is diagonal.
    pub fn corner_between(&self, a: Square, b: Square) -> Option<Square> {
        let [a, b] = [a, b].map(|square| self.sheet.coordinates(square));
        if a.row == b.row || a.column == b.column {
            return None;
        }
        self.sheet.at(a.row.min(b.row), a.column.min(b.column))
    }

    pub fn has_edge_free(&self, a: Square, b: Square) -> bool {
        !self.edges.contains(&[a.min(b), a.max(b)])
    }

    /// Whether one more line would crowd the grid.
    pub fn is_full_of_lines(&self) -> bool {
        10 * self.lined.len() >= MOST_LINED * self.sheet.len()
    }

    /// The motions of the symmetry for items that only some digits allow: no motion, and at most one other. Few
    /// grids have four such places that match.
    pub fn mirrors(&self) -> &'static [Motion] {
        match self.setting.motions() {
            few @ ([_] | [_, _]) => few,
            _ => &[Motion::STAY, Motion::HALF_TURN],
        }
    }

    /// Where each of `motions` takes `squares`, without those that cover the same again.
    pub fn images(&self, squares: &[Square], motions: &[Motion]) -> Vec<Vec<Square>> {
        let image =
            |&motion| Vec::from_iter(squares.iter().map(|&it| self.sheet.moved(it, motion)));
        motions.iter().map(image).unique_by(|image| SquareSet::from_iter(image)).collect()
    }
}

/// The values that `grid` has on `squares`.
pub(super) fn values(squares: &[Square], grid: &BySquare<Symbol>) -> Vec<usize> {
    squares.iter().map(|&square| grid[square].value()).collect()
}
