//! Second solutions that need no search: two digits, or parts of two lines, trading places.
//!
//! Trade the digits `a` and `b` in one row, and the columns and boxes of those two cells force the
//! same trade in other rows, and so on until the ring closes. If none of the ring's rows has `a` or
//! `b` as a clue, the trade gives a second solution. The rings depend only on the solved grid, so
//! they are found once; each question is then one vector operation, with a lane for each rival.
//!
//! Two rows of a band can likewise trade their cells in one column. That doubles a digit in each
//! row, which forces the trade in another column, and so on. So can two columns of a stack.

use std::array::from_fn;

use crate::board::{Cell, Digit, Grid};

/// A set of rows for each of the eight rivals of a digit. Lane `n` is the digit with index `n`,
/// but the digit's own lane stands for the 9.
type PerRival = [u16; 8];

/// The rings of each two digits, and the rows in which each digit is a clue.
#[derive(Clone)]
pub struct DigitTrades {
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

impl DigitTrades {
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

/// The rings of each line with the next of its band or stack, and the clues of each line. Lines 0
/// to 8 are the rows, and 9 to 17 the columns.
#[derive(Clone)]
pub struct LineTrades {
    /// By line, in eights, then by place in the line: the places of the ring through that place.
    rings: Box<[[[u16; 8]; 9]; 3]>,
    given: [u16; 18],
}

/// The line after each in its band or stack, going round.
const NEXT: [usize; 18] = {
    let mut next = [0; 18];
    let mut line = 0;
    while line < 18 {
        next[line] = line / 3 * 3 + (line + 1) % 3;
        line += 1;
    }
    next
};

impl LineTrades {
    /// With every cell of `solution` as a clue.
    #[inline]
    pub fn of(solution: &Grid) -> Self {
        let rows = solution.values().as_chunks::<9>().0;
        let mut places = [[0_u16; 16]; 18];
        for (row, values) in rows.iter().enumerate() {
            for (column, value) in values.iter().enumerate() {
                places[row][usize::from(value & 15)] = 1 << column;
                places[9 + column][usize::from(value & 15)] = 1 << row;
            }
        }
        let mut rings = Box::new([[[0; 8]; 9]; 3]);
        for (row, values) in rows.iter().enumerate() {
            for (column, value) in values.iter().enumerate() {
                for (line, place) in [(row, column), (9 + column, row)] {
                    rings[line / 8][place][line % 8] = places[NEXT[line]][usize::from(value & 15)];
                }
            }
        }
        rings.iter_mut().for_each(close);
        Self { rings, given: [0x1FF; 18] }
    }

    /// Notes that the clue in `cell` has gone, or has come back.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell) {
        self.given[cell.row()] ^= 1 << cell.column();
        self.given[9 + cell.column()] ^= 1 << cell.row();
    }

    /// Whether a blank cell can trade places with one in another line of its band or stack.
    #[inline(always)]
    pub fn is_free(&self, blank: Cell) -> bool {
        let is_free = |line: usize, place: usize| {
            self.rings[line / 8][place][line % 8] & (self.given[line] | self.given[NEXT[line]]) == 0
        };
        let either_way = |line, place| is_free(line, place) | is_free(NEXT[NEXT[line]], place);
        either_way(blank.row(), blank.column()) | either_way(9 + blank.column(), blank.row())
    }
}

/// Turns "forces" into "forces, sooner or later" (Warshall's closure), in eight lanes at once.
fn close(forced: &mut [[u16; 8]; 9]) {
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
