//! Second solutions that need no search: two digits trading places.
//!
//! Trade the digits `a` and `b` in one row, and the columns and boxes of those two cells force the
//! same trade in other rows, and so on until the ring closes. If none of the ring's rows has `a` or
//! `b` as a clue, the trade gives a second solution. The rings depend only on the solved grid, so
//! they are found once; each question is then one vector operation, with a lane for each rival.

use std::array::from_fn;

use crate::board::{Digit, Grid};

/// A set of rows for each of the eight rivals of a digit. Lane `n` is the digit with index `n`,
/// but the digit's own lane stands for the 9.
type PerRival = [u16; 8];

/// The rings of one solved grid, and the rows in which each digit is a clue.
#[derive(Clone)]
pub struct Trades {
    /// By digit, then row: the rows of the ring through that row.
    rings: Box<[[PerRival; 9]; 9]>,
    /// The rows in which each of the digits 1 to 8 is a clue.
    given: PerRival,
    nine_given: u16,
}

/// For each digit, all ones in its own lane.
const OWN_LANE: [PerRival; 9] = {
    let mut masks = [[0; 8]; 9];
    let mut lane = 0;
    while lane < 8 {
        masks[lane][lane] = u16::MAX;
        lane += 1;
    }
    masks
};

impl Trades {
    /// With every cell of `solution` as a clue.
    #[inline]
    pub fn of(solution: &Grid) -> Self {
        let rows = solution.values().as_chunks::<9>().0;
        // For each column and each box, the row that each value has in it.
        let (mut in_column, mut in_box) = ([[0_u16; 16]; 9], [[[0_u16; 16]; 3]; 3]);
        for (row, values) in rows.iter().enumerate() {
            for (column, value) in values.iter().enumerate() {
                in_column[column][usize::from(value & 15)] = 1 << row;
                in_box[row / 3][column / 3][usize::from(value & 15)] = 1 << row;
            }
        }
        let mut rings = Box::new([[[0; 8]; 9]; 9]);
        for (row, values) in rows.iter().enumerate() {
            for (column, value) in values.iter().enumerate() {
                let digit = usize::from(value - 1);
                let (down, around) = (&in_column[column], &in_box[row / 3][column / 3]);
                let nine = down[9] | around[9];
                rings[digit][row] = from_fn(|lane| {
                    down[lane + 1] | around[lane + 1] | nine & OWN_LANE[digit][lane]
                });
            }
        }
        rings.iter_mut().for_each(close);
        Self { rings, given: [0x1FF; 8], nine_given: 0x1FF }
    }

    /// Notes that the clue `digit` in `row` has gone, or has come back.
    #[inline(always)]
    pub fn toggle(&mut self, row: usize, digit: Digit) {
        for (given, own) in self.given.iter_mut().zip(OWN_LANE[digit.index()]) {
            *given ^= own & 1 << row;
        }
        self.nine_given ^= u16::from(digit.index() == 8) << row;
    }

    /// Whether `digit`, which is blank in `row`, can trade places there with some other digit.
    #[inline(always)]
    pub fn is_free(&self, row: usize, digit: Digit) -> bool {
        let own_rows = self.given.get(digit.index()).copied().unwrap_or(self.nine_given);
        let (rings, own_lane) = (&self.rings[digit.index()][row], &OWN_LANE[digit.index()]);
        let mut is_free = false;
        for lane in 0..8 {
            is_free |=
                rings[lane] & (self.given[lane] | own_rows | self.nine_given & own_lane[lane]) == 0;
        }
        is_free
    }
}

/// Turns "forces" into "forces, sooner or later" (Warshall's closure), for all rivals at once.
#[inline(always)]
fn close(forced: &mut [PerRival; 9]) {
    // A copy with its steps spelled out stays in registers.
    let mut rows = *forced;
    macro_rules! go_via {
        ($($via:literal)*) => {$(
            let onward = rows[$via];
            for rows in &mut rows {
                for lane in 0..8 {
                    let reaches = ((rows[lane] << (15 - $via)) as i16 >> 15) as u16;
                    rows[lane] |= onward[lane] & reaches;
                }
            }
        )*};
    }
    go_via!(0 1 2 3 4 5 6 7 8);
    *forced = rows;
}
