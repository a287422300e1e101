//! Chains: arguments from an assumption.
//!
//! A candidate is *on* if it is true and *off* if not. A *weak link* leads from an on candidate to
//! another of its cell, or of its digit in a house, which must be off. A *strong link* leads from
//! an off candidate to the only other one of such a unit, which must be on.
//!
//! A chain's rating depends on its size, and the size on the order in which links are followed. So
//! there are two layers. `walk` and `nets` follow links one at a time in the scale's order, and
//! decide every step. `reach`, `rings`, `nishio` and `multiple` follow them for all assumptions at
//! once, in no order, to tell the first layer where to look.

mod argument;
mod forcing;
mod graph;
mod inner_search;
mod inner_step;
mod logic;
mod multiple;
mod nets;
mod nishio;
mod numbering;
mod reach;
mod rings;
mod simple;
mod walk;
mod wide;

pub use argument::{Argument, Ground, Inference};
pub use forcing::{Cases, Finding, Forcing, Scope};
pub use logic::Logic;
pub use multiple::Multiple;
pub use nishio::Nishio;
pub use simple::{ChainShape, SimpleChain, SimpleChains};

use crate::vocabulary::Rating;

/// The size of a step that nothing bounds.
const ANY_SIZE: usize = u32::MAX as usize;
/// No simple chain has more strong links than this: each one leads to a new on candidate.
const ANY_LINKS: usize = 729;

/// The tenths that a chain's size adds to its rating: one for each of 4, 6, 8, 12, 16, 24 and so on
/// that the size less two exceeds.
#[inline(always)]
fn bonus(size: usize) -> usize {
    let Some(over @ 4..) = size.checked_sub(3) else { return 0 };
    let power = over.ilog2() as usize;
    2 * power - 3 + (over >> (power - 1) & 1)
}

/// The largest size at which a chain that starts from `base` rates at most `ceiling`.
#[inline(always)]
fn largest_size(base: Rating, ceiling: Rating) -> usize {
    match ceiling.tenths().checked_sub(base.tenths()) {
        None => 0,
        Some(bonus @ 0..50) => ((4 + 2 * (usize::from(bonus) % 2)) << (bonus / 2)) + 2,
        Some(_) => ANY_SIZE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bonus_steps_where_the_scale_says() {
        let tops = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770];
        for (tenths, top) in tops.into_iter().enumerate() {
            assert_eq!((bonus(top), bonus(top + 1)), (tenths, tenths + 1));
            assert_eq!(largest_size(Rating::ZERO, Rating::ZERO.plus(tenths)), top);
        }
    }
}
