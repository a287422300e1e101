//! X-wings, swordfish and jellyfish.
//!
//! If a digit's spots in n *base* lines lie in n crossing *cover* lines, then the bases use up the
//! digit of every cover, and the covers' other cells lose it.

use super::choose::{Choice, spills};
use crate::engines::classic::grade::{Deduction, Effect, Evidence, HouseSet, Marks, Places};
use crate::runtime::tuned;
use crate::vocabulary::{Digit, DigitSet, House, Technique};

/// A fish that removes something. Fish are ordered as the scale takes them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fish {
    in_rows: bool,
    bases: Places,
    digit: Digit,
    covers: Places,
}

/// The first base line and the first cover line.
#[inline(always)]
fn first_lines(in_rows: bool) -> (House, House) {
    let (row, column) = (House::of_row(0), House::of_column(0));
    if in_rows { (row, column) } else { (column, row) }
}

impl Fish {
    pub fn step(self, marks: &Marks) -> Option<Deduction> {
        let techniques = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish];
        let (digit, (base, cover)) = (self.digit, first_lines(self.in_rows));
        let bases = HouseSet::numbered(base, self.bases);
        let covers = HouseSet::numbered(cover, self.covers);
        let effect = Effect::removing_digit(marks, digit, covers.cells() - bases.cells())?;
        let technique = techniques[self.bases.count_ones() as usize - 2];
        Some(Deduction::new(technique, effect, Evidence::Fish { digit, bases, covers }))
    }
}

/// Shows `visit` every fish of `n` lines on `digits`, in no useful order.
#[inline(always)]
pub fn each(marks: &Marks, digits: DigitSet, n: usize, mut visit: impl FnMut(Fish)) {
    for digit in digits {
        for in_rows in [false, true] {
            let first = first_lines(in_rows).0.index();
            let lines: [Places; 9] =
                std::array::from_fn(|n| marks.places(digit).as_slice()[first + n]);
            if lines.iter().filter(|&&places| places != 0).count() < 2 * n {
                continue;
            }
            Choice::locked(n).find(&lines, |bases, covers| -> Option<()> {
                if spills(&lines, bases, covers) {
                    visit(Fish { in_rows, bases, digit, covers });
                }
                None
            });
        }
    }
}

pub fn first(marks: &Marks, digits: DigitSet, n: usize) -> Option<Deduction> {
    tuned!({
        let mut first: Option<Fish> = None;
        each(marks, digits, n, |fish| first = Some(first.map_or(fish, |first| first.min(fish))));
        first?.step(marks)
    })
}
