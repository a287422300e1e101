//! What sums and the rule of 45 tell the search.

use super::propagate::{Marks, Outcome, Propagator};
use crate::engines::general::model::{MOST_SQUARES, Model, Ways};
use crate::vocabulary::{Square, Sum, Symbol, SymbolSet};

/// The sum of more squares than this hardly ever rules a digit out.
const MOST_ADDED: usize = 6;

/// The innies and the outies of every span that has few. Their digits may repeat.
pub struct Overhangs(Vec<(Vec<Square>, isize)>);

impl Overhangs {
    /// `None` if there are no sums.
    pub fn new(Model { sums, board }: &Model<'_>) -> Option<Self> {
        if sums.all.is_empty() {
            return None;
        }
        let spans = &board.spans().all;
        let (all, house) =
            (sums.sets.iter().copied().zip(sums.all.iter().map(|it| it.total)), board.digits.sum());
        let overhangs =
            spans.iter().flat_map(|span| span.overhangs(all.clone(), span.houses.len() * house));
        let few = overhangs.filter(|overhang| overhang.squares.len() <= MOST_ADDED);
        // If the sums do not add up to the whole grid, no squares are left to make the difference.
        let missing = (board.kind.side() * house) as isize
            - all.clone().map(|(_, total)| total as isize).sum::<isize>();
        Some(Self(
            few.map(|it| (it.squares.iter().collect(), it.total))
                .chain([(Vec::new(), missing)])
                .collect(),
        ))
    }

    pub fn apply(&self, propagator: &mut Propagator<'_>, marks: &mut Marks) -> Outcome {
        for (number, sum) in propagator.model.sums.all.iter().enumerate() {
            let count = sum.squares.iter().map(|&it| marks.symbols[it].len() as u16).sum();
            if std::mem::replace(&mut marks.seen[number], count) != count {
                combine(sum, propagator, marks)?;
            }
        }
        self.0.iter().try_for_each(|(squares, total)| bound(squares, *total, propagator, marks))
    }
}

/// Keeps the digits that some combination uses, and takes those that all use from around the squares of `sum`.
fn combine(sum: &Sum, propagator: &mut Propagator<'_>, marks: &mut Marks) -> Outcome {
    let mut before = [SymbolSet::EMPTY; MOST_SQUARES];
    before.iter_mut().zip(&sum.squares).for_each(|(before, &it)| *before = marks.symbols[it]);
    let ways = Ways::new(&before[..sum.squares.len()], sum.total);
    if ways.count == 0 {
        return propagator.fail(&sum.squares);
    }
    let fitting = sum.squares.iter().copied().zip(ways.fitting);
    fitting.clone().try_for_each(|(square, symbols)| propagator.keep(marks, square, symbols))?;
    let board = propagator.model.board;
    for digit in ways.needed {
        let spots = fitting.clone().filter(|(_, it)| it.has_several() && it.contains(digit));
        let seeing = spots.map(|(square, _)| board.sees[square]).reduce(|all, next| all & next);
        for square in seeing.unwrap_or_default().iter() {
            propagator.keep(marks, square, !SymbolSet::of(digit))?;
        }
    }
    Ok(())
}

/// Keeps the digits with which the other squares, at their least or their greatest, can reach `total`.
fn bound(
    squares: &[Square],
    total: isize,
    propagator: &mut Propagator<'_>,
    marks: &mut Marks,
) -> Outcome {
    let ends = |symbols: SymbolSet| {
        [symbols.first(), symbols.last()].map(|end| end.map_or(0, Symbol::value) as isize)
    };
    let (mut spare, mut excess) = (total, -total);
    for &square in squares {
        let [least, most] = ends(marks.symbols[square]);
        (spare, excess) = (spare - least, excess + most);
    }
    if spare < 0 || excess < 0 {
        return propagator.fail(squares);
    }
    for &square in squares {
        let [least, most] = ends(marks.symbols[square]);
        if most - least > spare.min(excess) {
            let up_to = |value: isize| SymbolSet::lowest(value.clamp(0, most) as usize);
            propagator.keep(marks, square, up_to(least + spare) - up_to(most - excess - 1))?;
        }
    }
    Ok(())
}
