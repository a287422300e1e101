//! Whether the other clues force a clue's digit, in one addition.
//!
//! Everything that stands in the way of a rival is gathered into four fields of one word:
//!
//! ```text
//!   bit    39 38...30  29 28...20  19 18...10   9 8...0
//!           0  digits   0   box     0  column   0  row
//! ```
//!
//! The last three have a bit for each place of the clue's houses, set if that cell holds a clue or
//! sees another clue of the same digit. A full one is a hidden single. `digits` has those that are
//! clues in any of the houses, and a full one is a naked single. Adding 1 to each field carries
//! into the guard bit above it exactly if it is full.

use crate::vocabulary::{Cell, CellSet, Digit, DigitSet};

const ROW: u32 = 0;
const COLUMN: u32 = 10;
const BOX: u32 = 20;
const DIGITS: u32 = 30;
const FULL: u64 = 0x1FF;
const ONES: u64 = 1 << ROW | 1 << COLUMN | 1 << BOX | 1 << DIGITS;

/// Where the clues stand, in the forms that the test needs.
#[derive(Clone)]
pub struct Singles {
    /// For each row, column and box: the places of its clues, in its own field, and their digits.
    houses: [u64; 27],
    /// For each digit, what its clues see. That depends on the band (entries 0 to 2) and on the
    /// stack (3 to 5) of the cell that is asked about; entry 6 holds for any cell.
    seen: [[u32; 8]; 9],
}

/// What one cell adds to [`Singles`]: three entries of `houses`, and three of its digit's `seen`.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Footprint {
    places: [u32; 3],
    sights: [u32; 3],
    houses: [u8; 3],
    entries: [u8; 3],
}

static FOOTPRINTS: [Footprint; 81] = {
    let mut all = [Footprint::of(Cell::new(0)); 81];
    let mut index = 0;
    while index < 81 {
        all[index] = Footprint::of(Cell::new(index));
        index += 1;
    }
    all
};

impl Footprint {
    const fn of(cell: Cell) -> Self {
        let (row, column) = (cell.row() as u32, cell.column() as u32);
        let (band, stack) = (row / 3, column / 3);
        let (down, across) = (3 * (row % 3), column % 3);
        Self {
            places: [1 << (ROW + column), 1 << (COLUMN + row), 1 << (BOX + down + across)],
            sights: [
                // In its band it sees a third of each row, and one row of each box.
                0o7 << (ROW + 3 * stack) | 0o7 << (BOX + down),
                // In its stack it sees a third of each column, and one column of each box.
                0o7 << (COLUMN + 3 * band) | 0o111 << (BOX + across),
                // And it sees one cell of every row and of every column.
                1 << (ROW + column) | 1 << (COLUMN + row),
            ],
            houses: [row as u8, 9 + column as u8, 18 + cell.box_index() as u8],
            entries: [band as u8, 3 + stack as u8, 6],
        }
    }
}

impl Singles {
    /// With every cell as a clue, which is the same for any solved grid.
    pub const FULL: Self = {
        let (mut houses, mut house) = ([0; 27], 0);
        while house < 27 {
            houses[house] = FULL << [ROW, COLUMN, BOX][house / 9] | FULL << DIGITS;
            house += 1;
        }
        let [row, column, in_box] = [0x1FF << ROW, 0x1FF << COLUMN, 0x1FF << BOX];
        let (band, stack) = (row | in_box, column | in_box);
        Self { houses, seen: [[band, band, band, stack, stack, stack, row | column, 0]; 9] }
    };

    /// Notes that the clue `digit` in `cell` has gone, or has come back.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell, digit: Digit) {
        let (own, seen) = (&FOOTPRINTS[cell.index()], &mut self.seen[digit.index()]);
        let digit = 1 << (DIGITS as usize + digit.index());
        for n in 0..3 {
            self.houses[usize::from(own.houses[n])] ^= u64::from(own.places[n]) | digit;
            seen[usize::from(own.entries[n] % 8)] ^= own.sights[n];
        }
    }

    /// Whether the other clues leave `digit`, the clue in `cell`, no other spot in one of its
    /// houses; or, with `naked`, leave the cell no other digit.
    #[inline(always)]
    pub fn force(&self, cell: Cell, digit: Digit, naked: bool) -> bool {
        let (own, seen) = (&FOOTPRINTS[cell.index()], &self.seen[digit.index()]);
        let others = |n: usize| seen[usize::from(own.entries[n] % 8)] ^ own.sights[n];
        let fields = self.around(cell) | u64::from(others(0) | others(1) | others(2));
        let guards = if naked { ONES } else { ONES ^ 1 << DIGITS } << 9;
        (fields + ONES) & guards != 0
    }

    /// The digits that are clues in no house of `cell`.
    #[inline(always)]
    pub fn unseen_digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(!(self.around(cell) >> DIGITS) as u16)
    }

    #[inline(always)]
    fn around(&self, cell: Cell) -> u64 {
        let house = |n: usize| self.houses[usize::from(FOOTPRINTS[cell.index()].houses[n])];
        house(0) | house(1) | house(2)
    }

    /// The cells that hold clues.
    #[inline]
    pub fn clues(&self) -> CellSet {
        let rows = self.houses[..9].iter().rev();
        CellSet::from_bits(rows.fold(0, |cells, row| cells << 9 | u128::from(row >> ROW & FULL)))
    }
}
