//! WXYZ-wings and their larger kin, of the `sukaku` scale.
//!
//! The *body* is n - 1 cells of one house with n digits in all, so it lacks at most one of them.
//! The *tip* is a cell outside it with two of those digits. A digit of the tip is *restricted* if
//! the tip sees all its spots in the body. Either the tip holds its other digit, or it holds the
//! restricted one and the body holds all the rest; so the other digit is in one of them. If both
//! are restricted, the n cells hold each of the n digits.

use std::cmp::Reverse;

use super::choose::Choice;
use crate::engines::classic::grade::{
    CandidateSet, Census, Deduction, Effect, Evidence, Marks, cells_at, seeing_all, seeing_any,
};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, CellSet, DigitSet, House, Rating, Technique};

#[derive(Clone, Copy, Debug)]
pub struct LargeWing {
    pub body: CellSet,
    pub tip: Cell,
    pub restricted: DigitSet,
}

/// The order of the scale: the least is taken.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    rating: Rating,
    removals: Reverse<usize>,
    doubly_linked: Reverse<bool>,
    widest_cell: Reverse<usize>,
    /// The decimal digits of the body's count of candidates, which is compared as text.
    candidates: Reverse<(usize, Option<usize>)>,
    /// With the bits reversed, the set whose first difference is the lower cell is the greater.
    body: Reverse<u128>,
    tip: Cell,
}

/// The best wing of `n` cells.
pub fn best(marks: &Marks, census: &Census, n: usize) -> Option<Deduction> {
    tuned!({
        let mut best: Option<(Rank, Deduction)> = None;
        for house in House::all().filter(|&house| marks.room(house) >= n) {
            let choice = Choice { count: n - 1, size: n, seed: 0 };
            choice.find(
                &marks.digits_by_place(house),
                #[inline(always)]
                |places, digits| {
                    let (body, digits) = (cells_at(house, places), DigitSet::from_bits(digits));
                    let mut tips = (census.two & seeing_any(body)) - house.cells();
                    for foreign in !digits {
                        tips -= marks.spots(foreign);
                    }
                    for tip in tips {
                        if let Some((rank, step)) = step(marks, body, digits, tip)
                            && best.as_ref().is_none_or(|(best, _)| rank < *best)
                        {
                            best = Some((rank, step));
                        }
                    }
                    None::<()>
                },
            );
        }
        best.map(|(_, step)| step)
    })
}

#[inline(always)]
fn step(marks: &Marks, body: CellSet, digits: DigitSet, tip: Cell) -> Option<(Rank, Deduction)> {
    let ends = marks.digits(tip);
    let is_restricted = |&digit: &_| ((marks.spots(digit) & body) - tip.peers()).is_empty();
    let restricted: DigitSet = ends.into_iter().filter(is_restricted).collect();
    let locked = match restricted.len() {
        0 => return None,
        1 => ends - restricted,
        _ => digits,
    };
    let (mut removed, mut lost) = (CandidateSet::EMPTY, DigitSet::EMPTY);
    for digit in locked {
        let spots = marks.spots(digit);
        removed[digit] = spots & seeing_all(spots & (body | CellSet::of(tip)));
        if !removed[digit].is_empty() {
            lost.insert(digit);
        }
    }
    let effect = Effect::removing(removed)?;
    let counts = body.into_iter().map(|cell| marks.digits(cell).len());
    let (widest, total) = (counts.clone().max()?, counts.sum::<usize>());
    let (technique, bonus) = match digits.len() {
        4 => (Technique::WxyzWing, usize::from(widest == 3)),
        5 => (Technique::VwxyzWing, 2 - widest.abs_diff(3)),
        6 => (Technique::UvwxyzWing, 0),
        _ => (Technique::TuvwxyzWing, 0),
    };
    let evidence = Evidence::LargeWing(LargeWing { body, tip, restricted });
    let step = Deduction::new(technique, effect, evidence).plus(bonus);
    let rank = Rank {
        rating: step.rating,
        removals: Reverse(removed.len()),
        doubly_linked: Reverse(restricted == ends && (lost == ends || !(lost - ends).is_empty())),
        widest_cell: Reverse(widest),
        candidates: Reverse(if total < 10 {
            (total, None)
        } else {
            (total / 10, Some(total % 10))
        }),
        body: Reverse(body.bits().reverse_bits()),
        tip,
    };
    Some((rank, step))
}
