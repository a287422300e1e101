//! Second solutions that need no search: two digits, or parts of two lines, trading places.
//!
//! Trade the digits `a` and `b` in one row, and the columns and boxes of those two cells force the
//! same trade in other rows, and so on until the ring closes. If none of the ring's rows has `a` or
//! `b` as a clue, the trade gives a second solution. The rings depend only on the solved grid, so
//! they are found once; each question is then one vector operation, with a lane for each rival.
//!
//! Two rows of a band can likewise trade their cells in one column. That doubles a digit in each
//! row, which forces the trade in another column, and so on. So can two columns of a stack.
//!
//! All rings are in one table, so that one pass of whole vectors closes them:
//!
//! ```text
//!            lanes 0-7     8-15          64-71        72-80       81-89
//!   entry 0  [rivals of 1][rivals of 2] [rivals of 9][the rows ][the columns]
//!    ...      entry r: the rows of the ring           entry p: the places of the ring through
//!   entry 8   through row r                           place p, with the next line of the three
//! ```
//!
//! A digit's rivals are the eight after it, going round. Tables by digit are written out twice, so
//! that any digit's rivals are one run of entries.

use std::array::from_fn;

use crate::vocabulary::{Cell, Digit, Grid};

const FIRST_LINE: usize = 72;
/// The lanes in use, rounded up to whole vectors.
const LANES: usize = 96;
const FOUR_ONES: u64 = 0x0001_0001_0001_0001;

#[derive(Clone)]
#[repr(align(32))]
struct Rings([[u16; LANES]; 9]);

impl Default for Rings {
    #[inline(always)]
    fn default() -> Self {
        Self([[0; LANES]; 9])
    }
}

/// The rings of a solved grid, and where its clues stand.
#[derive(Clone)]
pub struct Trades {
    rings: Box<Rings>,
    /// For each digit, the rows in which it is a clue.
    rows_of: [u16; 18],
    /// For each row and then each column, the places of its clues.
    places_in: [u16; 18],
}

/// The line after `line` in its band or stack, going round.
#[inline(always)]
const fn next(line: usize) -> usize {
    const NEXT: [u8; 18] = [1, 2, 0, 4, 5, 3, 7, 8, 6, 10, 11, 9, 13, 14, 12, 16, 17, 15];
    NEXT[line] as usize
}

/// The entries for the rivals of the digit with this index.
#[inline(always)]
fn rivals(by_digit: &[u16], digit: usize) -> [u16; 8] {
    *by_digit[digit + 1..].first_chunk().expect("the table is written out twice")
}

impl Trades {
    /// With every cell of `solution` as a clue.
    #[inline(always)]
    pub fn of(solution: &Grid) -> Self {
        let rows = solution.values().as_chunks::<9>().0;
        // The place that each digit has in each line, and the row that it has in each box.
        let (mut in_line, mut in_box) = ([[0_u16; 24]; 18], [[0_u16; 24]; 9]);
        for (row, values) in rows.iter().enumerate() {
            for (column, value) in values.iter().enumerate() {
                let digit = usize::from((value - 1) & 15);
                in_line[row][digit] = 1 << column;
                in_line[9 + column][digit] = 1 << row;
                in_box[row / 3 * 3 + column / 3][digit] = 1 << row;
            }
        }
        for by_digit in in_line[9..].iter_mut().chain(&mut in_box) {
            by_digit.copy_within(..8, 9);
        }
        let mut rings = Box::<Rings>::default();
        for (row, values) in rows.iter().enumerate() {
            for (column, value) in values.iter().enumerate() {
                // The bound spares four checks below.
                let digit = usize::from(value - 1).min(8);
                let down = rivals(&in_line[9 + column], digit);
                let around = rivals(&in_box[row / 3 * 3 + column / 3], digit);
                rings.0[row].as_chunks_mut().0[digit] = from_fn::<_, 8, _>(|n| down[n] | around[n]);
                rings.0[column][FIRST_LINE + row] = in_line[next(row)][digit];
                rings.0[row][FIRST_LINE + 9 + column] = in_line[next(9 + column)][digit];
            }
        }
        rings.close();
        Self { rings, rows_of: [0x1FF; 18], places_in: [0x1FF; 18] }
    }

    /// Notes that the clue `digit` in `cell` has gone, or has come back.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell, digit: Digit) {
        let rows = self.rows_of[digit.index()] ^ 1 << cell.row();
        (self.rows_of[digit.index()], self.rows_of[digit.index() + 9]) = (rows, rows);
        self.places_in[cell.row()] ^= 1 << cell.column();
        self.places_in[9 + cell.column()] ^= 1 << cell.row();
    }

    /// Whether `clue`, which is `digit`, is the only clue on some ring.
    #[inline(always)]
    pub fn only_stopped_by(&self, clue: Cell, digit: Digit) -> bool {
        let (row, column) = (clue.row(), clue.column());
        let (own_rows, rival_rows) =
            (self.rows_of[digit.index()] ^ 1 << row, rivals(&self.rows_of, digit.index()));
        let rings: &[u16; 8] = &self.rings.0[row].as_chunks().0[digit.index()];
        // Each ring's other clues take a 16-bit field. Taking 1 from each turns the top bit of an empty one on,
        // which leaves one branch to mispredict.
        let others = |first: usize| {
            let rows = four_fields(&rival_rows[first..]) | (u64::from(own_rows) * FOUR_ONES);
            (four_fields(&rings[first..]) & rows).wrapping_sub(FOUR_ONES)
        };
        let on_lines = self.below_others(row, column) | self.below_others(9 + column, row);
        (others(0) | others(4) | on_lines) & FOUR_ONES << 15 != 0
    }

    /// All ones if the clue at `place` in `line` is alone on its ring with either other line, and else small.
    #[inline(always)]
    fn below_others(&self, line: usize, place: usize) -> u64 {
        let (after, before) = (next(line), next(next(line)));
        let (rings, own) = (&self.rings.0[place][FIRST_LINE..], self.places_in[line] ^ 1 << place);
        u64::from(rings[line] & (own | self.places_in[after])).wrapping_sub(1)
            | u64::from(rings[before] & (own | self.places_in[before])).wrapping_sub(1)
    }
}

/// The first four of `sets`, side by side in one word.
#[inline(always)]
fn four_fields(sets: &[u16]) -> u64 {
    (0..4).fold(0, |word, n| word | u64::from(sets[n]) << (16 * n))
}

impl Rings {
    /// Turns "forces" into "forces, sooner or later" (Warshall's closure), 16 lanes at a time.
    #[inline(always)]
    fn close(&mut self) {
        for part in 0..LANES / 16 {
            // A copy with its steps spelled out stays in registers.
            let mut entries = [[0_u16; 16]; 9];
            for (entry, all) in entries.iter_mut().zip(&self.0) {
                *entry = all.as_chunks().0[part];
            }
            macro_rules! go_via {
                ($($via:literal)*) => {$(
                    let onward = entries[$via];
                    for entry in &mut entries {
                        for lane in 0..16 {
                            let reaches = ((entry[lane] << (15 - $via)) as i16 >> 15) as u16;
                            entry[lane] |= onward[lane] & reaches;
                        }
                    }
                )*};
            }
            go_via!(0 1 2 3 4 5 6 7 8);
            for (entry, all) in entries.iter().zip(&mut self.0) {
                all.as_chunks_mut().0[part] = *entry;
            }
        }
    }
}
