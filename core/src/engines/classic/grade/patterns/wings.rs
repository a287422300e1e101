//! XY-wings and XYZ-wings.
//!
//! A pivot xy sees pincers xz and yz. Whichever digit the pivot takes, one pincer is z, so a cell
//! that sees both is not. If the pivot also has z, the cell must see the pivot too.

use crate::engines::classic::grade::{Census, Deduction, Effect, Evidence, Marks, seeing_any};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, CellSet, Technique};

/// The searches. Marks only shrink, so a new wing has a cell that has come down to its number of candidates since
/// the last search that found none.
#[derive(Default)]
pub struct Wings {
    without_xy: Census,
    without_xyz: Census,
}

impl Wings {
    #[inline(always)]
    pub fn xy(&mut self, marks: &Marks, census: &Census) -> Option<Deduction> {
        let new = census.two - self.without_xy.two;
        let step = xy(marks, census, census.two & (new | seeing_any(new)));
        if step.is_none() {
            self.without_xy = *census;
        }
        step
    }

    #[inline(always)]
    pub fn xyz(&mut self, marks: &Marks, census: &Census) -> Option<Deduction> {
        let near_new_pincer = seeing_any(census.two - self.without_xyz.two);
        let step = xyz(marks, census, census.three - (self.without_xyz.three - near_new_pincer));
        if step.is_none() {
            self.without_xyz = *census;
        }
        step
    }
}

fn xy(marks: &Marks, census: &Census, pivots: CellSet) -> Option<Deduction> {
    tuned!({
        for pivot in pivots {
            let mut digits = marks.digits(pivot).into_iter();
            let (x, y) = (marks.spots(digits.next()?), marks.spots(digits.next()?));
            let near = census.two & pivot.peers();
            let (with_x, with_y) = ((near & x) - y, (near & y) - x);
            if with_x.is_empty() | with_y.is_empty() {
                continue;
            }
            for first in with_x | with_y {
                let z = (marks.digits(first) - marks.digits(pivot)).first()?;
                let others = if with_x.contains(first) { with_y } else { with_x };
                for second in others & marks.spots(z) {
                    let step = step(marks, Technique::XyWing, pivot, [first, second], CellSet::ALL);
                    if step.is_some() {
                        return step;
                    }
                }
            }
        }
        None
    })
}

fn xyz(marks: &Marks, census: &Census, pivots: CellSet) -> Option<Deduction> {
    tuned!({
        for pivot in pivots {
            let mut digits = marks.digits(pivot).into_iter();
            let mut spots = || digits.next().map(|digit| marks.spots(digit));
            let (x, y, z) = (spots()?, spots()?, spots()?);
            let pincers = census.two & pivot.peers() & (x & y | z & (x | y));
            if pincers.len() < 2 {
                continue;
            }
            for first in pincers {
                // Pincers that see each other are a naked triple with the pivot.
                for second in pincers - first.peers() {
                    if marks.digits(first) != marks.digits(second)
                        && let step @ Some(_) =
                            step(marks, Technique::XyzWing, pivot, [first, second], pivot.peers())
                    {
                        return step;
                    }
                }
            }
        }
        None
    })
}

#[inline(always)]
fn step(
    marks: &Marks,
    technique: Technique,
    pivot: Cell,
    pincers @ [first, second]: [Cell; 2],
    among: CellSet,
) -> Option<Deduction> {
    let z = (marks.digits(first) & marks.digits(second)).first()?;
    let effect = Effect::removing_digit(marks, z, among & first.peers() & second.peers())?;
    Some(Deduction::new(technique, effect, Evidence::Wing { pivot, pincers }))
}
