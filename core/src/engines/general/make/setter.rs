//! Solved grids, each with the items that its kind has.

use std::rc::Rc;

use super::Draft;
use crate::engines::general::model::{Board, Model};
use crate::engines::general::solve::Search;
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Kind, Rules, Setting};

/// How many dead ends the first search for a grid may meet. Filling has a heavy tail, and some jigsaws
/// have no grid at all, so it is better to start again.
const FIRST_PATIENCE: u64 = 32;

pub struct Setter {
    /// The board without any items.
    pub plain: Rc<Board>,
}

/// How a search for a grid ended.
pub enum Filled {
    Grid(Draft),
    /// There is none.
    Impossible,
    GaveUp,
}

impl Setter {
    pub fn new(kind: Kind) -> Self {
        Self { plain: Board::new(Rules::bare(kind)).into() }
    }

    /// A random grid. It gives up once the dead ends that it meets have used up `budget`.
    pub fn fill(
        &self,
        first: Setting,
        budget: &mut u64,
        stream: &mut Stream,
        stop: &Stop,
    ) -> Result<Filled, Stopped> {
        let kind = first.kind;
        for tries in 0_u64.. {
            let setting = Setting { tries: first.tries + tries, ..first };
            let cut = kind.item_rules().flat_map(|rule| rule.cut(setting, stream));
            let board = Board::shared(Rules::bare(kind).with_items(cut), &self.plain);
            let model = Model::new(&board, &[]);
            let patience = (FIRST_PATIENCE << (tries + 1).trailing_zeros()).min(*budget);
            let found = Search::new(&model, stop).within(patience).shuffled(stream).count([], 1)?;
            *budget = budget.saturating_sub(found.dead_ends + FIRST_PATIENCE);
            if let Some(solution) = found.first {
                let laid =
                    kind.item_rules().map(|it| it.lay(board.rules(), &solution, setting, stream));
                if let Some(items) = laid.collect::<Option<Vec<_>>>() {
                    let rules = Rules::bare(kind).with_items(items.into_iter().flatten());
                    return Ok(Filled::Grid(Draft::full(rules, solution, &self.plain)));
                }
            } else if !found.gave_up && board.rules().items().is_empty() {
                return Ok(Filled::Impossible);
            }
            if *budget == 0 {
                break;
            }
        }
        Ok(Filled::GaveUp)
    }
}
