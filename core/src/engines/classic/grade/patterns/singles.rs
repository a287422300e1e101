//! Singles: a house with one empty cell, a digit with one spot, a cell with one candidate.

use crate::engines::classic::grade::{ByHouse, Deduction, Effect, Evidence, Marks, if_single};
use crate::runtime::tuned;
use crate::vocabulary::{CellSet, Digit, HouseKind, Rating, Technique};

/// A hidden single is this many tenths harder to see in a line than in a box.
const LINE_BONUS: usize = 3;

pub fn full_house(marks: &Marks) -> Option<Deduction> {
    tuned!({
        let house = marks.open().singles().first()?;
        let cell = marks.open().first_cell(house);
        let effect = Effect::place(cell, marks.digits(cell).first()?);
        Some(Deduction::new(Technique::FullHouse, effect, Evidence::FullHouse(house)))
    })
}

pub fn hidden(marks: &Marks) -> Option<Deduction> {
    tuned!({
        let mut singles = ByHouse::EMPTY;
        for digit in Digit::all() {
            singles |= marks.places(digit).only_singles();
        }
        let house = singles.occupied().first()?;
        let lone = (0..9).zip(marks.places_by_digit(house));
        let lone =
            lone.fold(0_u16, |lone, (n, places)| lone | u16::from(if_single(places) != 0) << n);
        let digit = Digit::from_index(lone.trailing_zeros() as usize);
        let effect = Effect::place(marks.places(digit).first_cell(house), digit);
        let step = Deduction::new(Technique::HiddenSingle, effect, Evidence::HiddenSingle(house));
        Some(step.plus(if house.kind() == HouseKind::Box { 0 } else { LINE_BONUS }))
    })
}

pub fn naked(marks: &Marks) -> Option<Deduction> {
    tuned!({
        let cell = marks.census().one.first()?;
        let effect = Effect::place(cell, marks.digits(cell).first()?);
        Some(Deduction::new(Technique::NakedSingle, effect, Evidence::NakedSingle))
    })
}

/// Finds at once every single that rates no higher than some rating.
#[derive(Clone, Copy)]
pub struct Sweep {
    hidden_in: ByHouse,
    naked: bool,
}

impl Sweep {
    /// `rating` must be at least that of a hidden single in a box.
    #[inline(always)]
    pub fn up_to(rating: Rating) -> Self {
        let lines = rating >= Technique::HiddenSingle.lowest().plus(LINE_BONUS);
        Self {
            hidden_in: if lines { ByHouse::ALL } else { ByHouse::BOXES },
            naked: rating >= Technique::NakedSingle.lowest(),
        }
    }

    #[inline(always)]
    pub fn cells(&self, marks: &Marks) -> CellSet {
        let (places, mut singles) = (marks.all_places().each_ref().map(ByHouse::lanes), [0; 32]);
        // A loop over the houses, since that is vectorised at the CPU's full width.
        for (house, singles) in singles.iter_mut().enumerate() {
            let (mut hidden, mut once, mut twice) = (0, 0, 0);
            for places in places {
                hidden |= if_single(places[house]);
                twice |= once & places[house];
                once |= places[house];
            }
            let others = if self.naked { once & !twice } else { if_single(once) };
            *singles = hidden & self.hidden_in.lanes()[house] | others;
        }
        ByHouse::new(singles).cells()
    }
}
