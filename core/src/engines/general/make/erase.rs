//! Taking clues away, an orbit at a time, while the solution stays the only one.

use super::Draft;
use super::lanes::{LANES, LaneSolver, Singles};
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Request, Sheet, Square, SquareSet, Symmetry};

/// Squares that are all clues or all blanks.
pub type Orbit = Vec<Square>;

/// How many lanes look ahead in a row, once some clue has had to stay.
const RUN: usize = 16;

/// Every orbit of `symmetry` once.
pub fn orbits(sheet: Sheet, symmetry: Symmetry) -> Vec<Orbit> {
    let all = sheet
        .squares()
        .map(|square| (square, Vec::from_iter(sheet.orbit(square, symmetry).iter())));
    all.filter(|(square, orbit)| orbit[0] == *square).map(|(_, orbit)| orbit).collect()
}

/// For each count of clues from 0, whether whole orbits of `symmetry` can make it.
pub fn can_make(sheet: Sheet, symmetry: Symmetry) -> Vec<bool> {
    let mut counts = Vec::from_iter((0..=sheet.len()).map(|count| count == 0));
    for orbit in orbits(sheet, symmetry) {
        (orbit.len()..counts.len())
            .rev()
            .for_each(|count| counts[count] |= counts[count - orbit.len()]);
    }
    counts
}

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

/// What shows that clues are spare.
#[derive(Clone, Copy)]
pub enum Proof {
    Logic(Request),
    /// A search that meets no more than so many dead ends.
    Search(u64),
}

impl Proof {
    /// Whether `draft` still has one solution without the clues on `erased`.
    pub fn spares(&self, draft: &Draft, erased: SquareSet, stop: &Stop) -> Result<bool, Stopped> {
        /// Most clues that logic needs are needed anyhow, and a short search shows that sooner.
        const GLANCE: u64 = 2;
        Ok(match *self {
            Self::Logic(ref logic) => {
                draft.rival(erased, GLANCE, stop)?.count == 0
                    && draft.deduce(draft.givens - erased, erased, logic, stop)?.blanks.is_empty()
            }
            Self::Search(patience) => draft.rival(erased, patience, stop)?.is_exactly(0),
        })
    }

    /// Visits those of `orbits` that are given, and erases each that is spare, down to `clues`.
    pub fn erase(
        &self,
        draft: &mut Draft,
        orbits: &[&Orbit],
        clues: usize,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        for orbit in orbits {
            let erased = SquareSet::from_iter(*orbit);
            let is_due =
                draft.givens.contains(orbit[0]) && draft.givens.len() >= clues + orbit.len();
            if is_due && self.spares(draft, erased, stop)? {
                draft.givens -= erased;
            }
        }
        Ok(())
    }
}
