//! Aligned pair exclusion, and what it shares with that of `triplets`.
//!
//! List every *way* to fill two or three *base* cells. Strike those that repeat a digit in a house,
//! and those that use up all the candidates of an *excluder*, a cell that sees every base cell. A
//! candidate that is in no way that is left is false.
//!
//! Trying every base is slow. So the searches start from the base cells that lose nothing, the
//! *helpers*, and work out for all cells at once which could be the *victim* that completes a base.

use crate::engines::classic::grade::{
    Candidate, CandidateSet, Census, Deduction, Effect, Evidence, Marks, seeing_all, seeing_any,
};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet, Technique};

pub fn pair(marks: &Marks, census: &Census) -> Option<Deduction> {
    tuned!({
        // seeing[x][y]: the cells that see an excluder with exactly the digits x and y.
        let mut seeing = [[CellSet::EMPTY; 9]; 9];
        for cell in census.two {
            let mut digits = marks.digits(cell).into_iter();
            let (x, y) = (digits.next()?.index(), digits.next()?.index());
            seeing[x][y] |= cell.peers();
            seeing[y][x] |= cell.peers();
        }
        let mut first = None;
        for x in Digit::all() {
            // A helper xy beside an excluder xy is a naked pair, and has done its work.
            let mut helpers = marks.empty() - (census.two & marks.spots(x));
            seeing[x.index()][x.index()] = CellSet::ALL;
            for y in Digit::all() {
                helpers -= marks.spots(y) - seeing[x.index()][y.index()];
            }
            for helper in helpers {
                let excluders = census.two & helper.peers() & marks.spots(x);
                let mut victims = marks.spots(x) - CellSet::of(helper);
                for y in marks.digits(helper) {
                    victims &= if y == x {
                        helper.peers()
                    } else {
                        seeing_any(excluders & marks.spots(y))
                    };
                }
                for victim in victims {
                    let rank = (victim.max(helper), victim.min(helper));
                    first = Some(first.map_or(rank, |first: (Cell, Cell)| first.min(rank)));
                }
            }
        }
        let (later, earlier) = first?;
        step(marks, Technique::AlignedPairExclusion, &[earlier, later], census.two)
    })
}

/// The step on these base cells, with the `small` cells as excluders.
pub(super) fn step(
    marks: &Marks,
    technique: Technique,
    cells: &[Cell],
    small: CellSet,
) -> Option<Deduction> {
    let base = CellSet::from_iter(cells.iter().copied());
    let excluders = small & seeing_all(base);
    let mut removed = marks.all().within(base, DigitSet::ALL);
    let mut way = [Candidate::FIRST; 3];
    spare_survivors(marks, excluders, cells, &mut way[..cells.len()], &mut removed);
    let evidence = Evidence::Exclusion { base, excluders };
    Some(Deduction::new(technique, Effect::removing(removed)?, evidence))
}

/// Fills `way` from its end with digits for `cells`, and takes each way that survives out of
/// `removed`.
fn spare_survivors(
    marks: &Marks,
    excluders: CellSet,
    cells: &[Cell],
    way: &mut [Candidate],
    removed: &mut CandidateSet,
) {
    let Some((&cell, rest)) = cells.split_last() else {
        let digits: DigitSet = way.iter().map(|choice| choice.digit).collect();
        if excluders.into_iter().all(|cell| !(marks.digits(cell) - digits).is_empty()) {
            way.iter().for_each(|choice| removed[choice.digit].remove(choice.cell));
        }
        return;
    };
    for digit in marks.digits(cell) {
        let clashes = |other: &Candidate| other.digit == digit && cell.peers().contains(other.cell);
        if !way[cells.len()..].iter().any(clashes) {
            way[rest.len()] = Candidate { cell, digit };
            spare_survivors(marks, excluders, rest, way, removed);
        }
    }
}
