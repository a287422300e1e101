//! Solved grids, each with the pieces, the fault and the items that its kind has.

use std::rc::Rc;

use super::jigsaw::Jigsaw;
use super::{Draft, fault};
use crate::engines::general::model::{Board, Model};
use crate::engines::general::solve::{Found, Search};
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Constraint, FaultLine, Kind, Motion, Rules, Symmetry};

/// How many dead ends the first search for a grid may meet. Filling has a heavy tail, and some jigsaws
/// have no grid at all, so it is better to start again.
const FIRST_PATIENCE: u64 = 32;
/// How many trades a jigsaw tries for each of its squares: before it is filled, and then of equal digits.
const TRADES: usize = 5;
const FREE_TRADES: usize = 8;
/// After so many tries, a layout makes do with a half turn, and after twice as many with no symmetry.
const TRIES_IF_SYMMETRIC: u64 = 200;

pub struct Setter {
    kind: Kind,
    /// The board without pieces, a fault or items.
    pub plain: Rc<Board>,
}

/// How a search for a grid ended.
pub enum Filled {
    Grid(Draft),
    /// There is none.
    Impossible,
    GaveUp,
}

/// The motions of `symmetry` that the pieces or cages of a puzzle keep after so many `tries`.
pub fn layout_motions(symmetry: Symmetry, tries: u64) -> &'static [Motion] {
    match tries / TRIES_IF_SYMMETRIC {
        0 => symmetry.motions(),
        1 if symmetry.motions().contains(&Motion::HALF_TURN) => Symmetry::HalfTurn.motions(),
        _ => Symmetry::None.motions(),
    }
}

impl Setter {
    pub fn new(kind: Kind) -> Self {
        Self { kind, plain: Board::new(&Rules::bare(kind)).into() }
    }

    /// A random grid. It gives up once the dead ends that it meets have used up `budget`.
    pub fn fill(
        &self,
        symmetry: Symmetry,
        budget: &mut u64,
        stream: &mut Stream,
        stop: &Stop,
    ) -> Result<Filled, Stopped> {
        let mut filled = self.fill_without_items(symmetry, budget, stream, stop)?;
        if let Filled::Grid(Draft { board, solution, .. }) = &mut filled {
            let rules = self.kind.item_rules();
            let items = Vec::from_iter(
                rules.flat_map(|it| it.lay(board.sheet, solution, symmetry, stream)),
            );
            if !items.is_empty() {
                *board = Board::new(&board.rules().clone().with_items(items)).into();
            }
        }
        Ok(filled)
    }

    fn fill_without_items(
        &self,
        symmetry: Symmetry,
        budget: &mut u64,
        stream: &mut Stream,
        stop: &Stop,
    ) -> Result<Filled, Stopped> {
        for tries in 0_u64.. {
            let patience = (FIRST_PATIENCE << (tries + 1).trailing_zeros()).min(*budget);
            let motions = layout_motions(symmetry, tries).iter().copied();
            let motions = Vec::from_iter(motions.filter(|&motion| self.kind.keeps_boxes(motion)));
            let mut jigsaw =
                self.kind.has(Constraint::Jigsaw).then(|| self.cut(&motions, tries, stream));
            let board = jigsaw.as_ref().map_or_else(|| self.plain.clone(), |it| self.board_of(it));
            let model = Model::new(&board, &[]);
            let Found { first, gave_up, dead_ends, .. } =
                Search::new(&model, stop).within(patience).shuffled(stream).count([], 1)?;
            *budget = budget.saturating_sub(dead_ends + FIRST_PATIENCE);
            match (first, &mut jigsaw) {
                (Some(solution), Some(jigsaw)) => {
                    jigsaw.shuffle(FREE_TRADES * self.kind.cells(), Some(&solution), stream);
                    if 3 * jigsaw.plain_pieces() < self.kind.side() {
                        return Ok(Filled::Grid(Draft::full(self.board_of(jigsaw), solution)));
                    }
                }
                (Some(solution), None) if self.kind.has_fault() => {
                    let mut rules = Rules::bare(self.kind);
                    rules.fault = Some(FaultLine::along(
                        fault::draw(board.sheet, symmetry, stream),
                        &solution,
                    ));
                    return Ok(Filled::Grid(Draft::full(Board::new(&rules).into(), solution)));
                }
                (Some(solution), None) => return Ok(Filled::Grid(Draft::full(board, solution))),
                (None, None) if !gave_up => return Ok(Filled::Impossible),
                _ => {}
            }
            if *budget == 0 {
                break;
            }
        }
        Ok(Filled::GaveUp)
    }

    /// The wilder the pieces, the fewer grids they have. So they get tamer with the size, and with the `tries`.
    fn cut<'a>(&self, motions: &'a [Motion], tries: u64, stream: &mut Stream) -> Jigsaw<'a> {
        let mut jigsaw = Jigsaw::new(self.kind, motions);
        let trades = TRADES * self.kind.cells() * 8 / (8 + tries.min(24) as usize);
        jigsaw.shuffle(trades / motions.len().isqrt(), None, stream);
        jigsaw
    }

    fn board_of(&self, jigsaw: &Jigsaw<'_>) -> Rc<Board> {
        let mut rules = Rules::bare(self.kind);
        rules.pieces = Some(jigsaw.pieces());
        Board::new(&rules).into()
    }
}
