//! The pencil marks of a grid, held three ways so that each question has a quick answer.

use super::{ByHouse, Candidate, CandidateSet, Places, cell_at};
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet, Grid, House};

/// The candidates that are left. A filled cell has none.
#[derive(Clone)]
pub struct Marks {
    /// For each digit, its places in each house.
    places: [ByHouse; 9],
    /// The empty places of each house.
    open: ByHouse,
    /// For each digit, its cells.
    spots: CandidateSet,
    empty: CellSet,
    /// For each cell, its digits, padded to whole vectors.
    digits: [u16; 96],
}

/// For each cell and each other: every digit if that is a peer, and a negative number for itself.
static SIGHT: [[i16; 96]; 81] = {
    let (mut all, mut n) = ([[0; 96]; 81], 0);
    while n < 81 * 81 {
        let (cell, other) = (n / 81, n % 81);
        let [a, b, c] = Cell::new(cell).houses();
        if (a.cells().bits() | b.cells().bits() | c.cells().bits()) >> other & 1 == 1 {
            all[cell][other] = if cell == other { -1 } else { DigitSet::ALL.bits() as i16 };
        }
        n += 1;
    }
    all
};

/// The cells by their number of candidates.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub one: CellSet,
    pub two: CellSet,
    pub three: CellSet,
    pub more: CellSet,
}

impl Marks {
    /// The marks of a grid with no digits.
    pub fn blank() -> Self {
        Self {
            places: [ByHouse::ALL; 9],
            open: ByHouse::ALL,
            spots: CandidateSet::from_fn(|_| CellSet::ALL),
            empty: CellSet::ALL,
            digits: [DigitSet::ALL.bits(); 96],
        }
    }

    #[inline(always)]
    pub fn empty(&self) -> CellSet {
        self.empty
    }

    #[inline(always)]
    pub fn open(&self) -> &ByHouse {
        &self.open
    }

    /// How many empty cells `house` has.
    #[inline(always)]
    pub fn room(&self, house: House) -> usize {
        self.open[house].count_ones() as usize
    }

    #[inline(always)]
    pub fn all(&self) -> &CandidateSet {
        &self.spots
    }

    #[inline(always)]
    pub fn spots(&self, digit: Digit) -> CellSet {
        self.spots[digit]
    }

    #[inline(always)]
    pub fn places(&self, digit: Digit) -> &ByHouse {
        &self.places[digit.index()]
    }

    #[inline(always)]
    pub fn all_places(&self) -> &[ByHouse; 9] {
        &self.places
    }

    #[inline(always)]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.digits[cell.index()])
    }

    /// The digits of all of `cells` together.
    #[inline(always)]
    pub fn digits_among(&self, cells: CellSet) -> DigitSet {
        cells.into_iter().fold(DigitSet::EMPTY, |digits, cell| digits | self.digits(cell))
    }

    /// For each digit, its places in `house`.
    #[inline(always)]
    pub fn places_by_digit(&self, house: House) -> [Places; 9] {
        std::array::from_fn(|digit| self.places[digit][house])
    }

    /// For each place of `house`, its digits.
    #[inline(always)]
    pub fn digits_by_place(&self, house: House) -> [u16; 9] {
        std::array::from_fn(|place| self.digits[cell_at(house, place).index()])
    }

    /// Counts the candidates of all cells at once: `over[n]` has those with more than `n`.
    #[inline(always)]
    pub fn census(&self) -> Census {
        let mut over = [CellSet::EMPTY; 4];
        for digit in Digit::all() {
            let spots = self.spots[digit];
            over = [
                over[0] | spots,
                over[1] | over[0] & spots,
                over[2] | over[1] & spots,
                over[3] | over[2] & spots,
            ];
        }
        let [one, two, three] = [over[0] - over[1], over[1] - over[2], over[2] - over[3]];
        Census { one, two, three, more: over[3] }
    }

    #[inline(always)]
    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.places[digit.index()] = self.places[digit.index()] - ByHouse::of_cell(cell);
        self.spots[digit].remove(cell);
        self.digits[cell.index()] &= !DigitSet::of(digit).bits();
    }

    /// Removes `digit` from `cells`.
    #[inline(always)]
    pub fn remove_from(&mut self, cells: CellSet, digit: Digit) {
        for cell in cells & self.spots[digit] {
            self.remove(Candidate { cell, digit });
        }
    }

    /// Fills a cell, and removes its digit from the peers.
    #[inline(always)]
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.strike_peers(cell, digit);
        self.close(CellSet::of(cell), ByHouse::of_cell(cell));
    }

    /// Copies the cells `first` from `solution`, and then those that `next` finds, until it finds
    /// none.
    #[inline(always)]
    pub fn fill(&mut self, solution: &Grid, first: CellSet, next: impl Fn(&Self) -> CellSet) {
        let mut cells = first;
        while !cells.is_empty() {
            if cells == self.empty {
                self.digits = [0; _];
                return self.close(cells, ByHouse::ALL);
            }
            let mut filled = ByHouse::EMPTY;
            for cell in cells {
                let digit = usize::from(solution.values()[cell.index()]) - 1;
                self.strike_peers(cell, Digit::from_index(digit));
                filled |= ByHouse::of_cell(cell);
            }
            self.close(cells, filled);
            cells = next(self);
        }
    }

    /// Takes `digit` from the peers of `cell`, and clears the digits of that cell.
    #[inline(always)]
    fn strike_peers(&mut self, cell: Cell, digit: Digit) {
        self.places[digit.index()] = self.places[digit.index()] - ByHouse::of_peers(cell);
        self.spots[digit] -= cell.peers();
        let struck = DigitSet::of(digit).bits();
        for (digits, &sight) in self.digits.iter_mut().zip(&SIGHT[cell.index()]) {
            *digits &= !(sight as u16 & struck | (sight >> 15) as u16);
        }
    }

    /// Takes cells, given in both forms, out of the empty ones and out of every digit's spots.
    #[inline(always)]
    fn close(&mut self, cells: CellSet, places: ByHouse) {
        self.empty -= cells;
        self.open -= places;
        for digit in Digit::all() {
            self.spots[digit] -= cells;
            self.places[digit.index()] = self.places[digit.index()] - places;
        }
    }
}
