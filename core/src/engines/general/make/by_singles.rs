//! Erasing the clues of one puzzle that singles can put back, where not every single is allowed or no
//! other puzzle has its layout.

use super::singles_solver::{LANES, LaneSolver, Singles};
use super::{Draft, Orbit};
use crate::runtime::Stream;

/// How many lanes look ahead in a row, once some clue has had to stay.
const RUN: usize = 16;

/// Visits `pending` in order, and erases each orbit that `singles` can put back, down to `clues`. Those
/// that it did not come to are left in `pending`.
///
/// The first lanes erase ever more of the next orbits, to see how far that goes. Each other lane erases
/// one later orbit alone: if singles need it now, they will need it when its turn comes.
pub fn by_singles(draft: &mut Draft, singles: Singles, pending: &mut Vec<&Orbit>, clues: usize) {
    let (mut givens, mut solver, mut longest) = (draft.givens, LaneSolver::new(draft), LANES);
    loop {
        let mut room = givens.len().saturating_sub(clues);
        let Some(first) = pending.iter().position(|orbit| orbit.len() <= room) else { break };
        let fits =
            |orbit: &&&Orbit| room.checked_sub(orbit.len()).map(|left| room = left).is_some();
        let run = pending[first..].iter().take(longest).take_while(fits).count();
        let in_run =
            (0..run).map(|lane| (&pending[first + lane][..], u64::MAX << lane & !after(run)));
        let alone =
            (run..LANES).zip(&pending[first + 1..]).map(|(lane, orbit)| (&orbit[..], 1 << lane));
        solver.start(givens, in_run.chain(alone));
        let solved = solver.solve(singles);

        let spare = run.min(solved.trailing_ones() as usize);
        pending[first..][..spare].iter().for_each(|orbit| givens -= orbit.iter().collect());
        let mut places = 0..;
        pending.retain(|_| match places.next().and_then(|place: usize| place.checked_sub(first)) {
            None => true,
            Some(place) if place < spare || (place == spare && spare < run) => false,
            Some(place) => place + run > LANES || solved >> (place + run - 1) & 1 == 1,
        });
        longest = if spare < run { RUN } else { longest };
    }
    draft.givens = givens;
}

/// Looks for clues that `singles` solve, and those in boxes alone do not, by trading one orbit for another
/// of its size. Each lane tries one trade, and the first leaves the clues as they are.
pub fn beyond_boxes(draft: &mut Draft, singles: Singles, orbits: &[&Orbit], stream: &mut Stream) {
    const ROUNDS: usize = 12;
    let (mut clues, mut blanks): (Vec<&Orbit>, Vec<&Orbit>) =
        orbits.iter().partition(|it| draft.givens.contains(it[0]));
    let (mut givens, mut solver) = (draft.givens, LaneSolver::new(draft));
    if clues.is_empty() || blanks.is_empty() {
        return;
    }
    for _ in 0..ROUNDS {
        let mut trades: [_; LANES] = std::array::from_fn(|_| {
            let lost = stream.below(clues.len());
            let gained = stream.below(blanks.len());
            (clues[lost].len() == blanks[gained].len()).then_some([lost, gained])
        });
        trades[0] = None;
        let changes =
            trades.iter().enumerate().filter_map(|(lane, &trade)| Some((trade?, 1 << lane)));
        solver.start(
            givens,
            changes.flat_map(|([lost, gained], lane)| {
                [(&clues[lost][..], lane), (&blanks[gained][..], lane)]
            }),
        );
        let (easy, slowest) = (solver.solve(Singles::InBoxes), solver.slowest & !1);
        let harder = if easy & 1 == 0 { 1 } else { solver.solve(singles) & !easy };
        // Without a hit it moves on to the trade that took longest, which is nearest to being harder.
        let wanted = [harder, slowest, easy & !1].into_iter().find(|&it| it != 0).unwrap_or(0);
        if let Some(&Some([lost, gained])) = trades.get(wanted.trailing_zeros() as usize) {
            givens = (givens - clues[lost].iter().collect()) | blanks[gained].iter().collect();
            std::mem::swap(&mut clues[lost], &mut blanks[gained]);
        }
        if harder != 0 {
            break;
        }
    }
    draft.givens = givens;
}

/// The lanes from this one on.
fn after(lane: usize) -> u64 {
    u64::MAX.checked_shl(lane as u32).unwrap_or(0)
}
