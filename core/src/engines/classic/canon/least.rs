//! The search for a puzzle's least image, a row at a time.
//!
//! | Rows   | What settles them |
//! |--------|-------------------|
//! | 1      | Relabelling makes any row `123456789`. |
//! | 2      | 36 ordered pairs of lines share a band or a stack. A table ranks each pair, and lists the column orders that reach its rank. |
//! | 3      | The band's third line, under each of those orders for each best pair. |
//! | 4 to 9 | Sorting, for the few orders whose third row is not already beaten. |
//!
//! Each step keeps every tie, so every automorphism of the solution is met, and the clues choose
//! among them.

use super::nine::Nine;
use super::second_row::{Reduction, TABLE};
use crate::vocabulary::{Grid, Puzzle};

/// A transformed puzzle. Images order as the canonical form asks: by solution, then by clues.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Image {
    /// The solution, with digits from 0.
    pub rows: [Nine; 9],
    /// A bit for each cell that holds a clue, the first cell in bit 80. Between two images of one
    /// solution, the lesser pattern has the lesser clues.
    pub pattern: u128,
    /// The class of the second row, which settles that row.
    pub class: u8,
}

impl Image {
    pub fn clues(&self) -> Grid {
        let digit = |cell: usize| self.rows[cell / 9].at(cell % 9) as u8 + 1;
        let is_clue = |cell: usize| self.pattern >> (80 - cell) & 1 == 1;
        let values = std::array::from_fn(|cell| digit(cell) * u8::from(is_clue(cell)));
        Grid::from_values(values).expect("labels are digits")
    }
}

/// The least image of `puzzle` under all transforms.
pub fn image(puzzle: &Puzzle) -> Image {
    let table = &*TABLE;
    let sides = [Side::new(puzzle, 9, 1), Side::new(puzzle, 1, 9)];
    let mut reductions = [Reduction::default(); 36];
    for (n, reduction) in reductions.iter_mut().enumerate() {
        let (side, [first, second, _]) = (&sides[n / 18], BAND_ORDERS[n % 18]);
        *reduction = table.reduce(side.places[first].gather(side.rows[second]));
    }
    let class = reductions.iter().fold(u8::MAX, |least, reduction| least.min(reduction.class));

    let mut least = Image { rows: [Nine::MAX; 9], pattern: 0, class };
    for (n, &reduction) in reductions.iter().enumerate().filter(|(_, r)| r.class == class) {
        let (side, top) = (&sides[n / 18], BAND_ORDERS[n % 18]);
        for columns in table.best_orders(reduction) {
            View::new(side, top, columns).challenge(&mut least);
        }
    }
    least
}

/// The 18 ways to pick a top band and order its rows.
const BAND_ORDERS: [[usize; 3]; 18] = {
    let mut orders = [[0; 3]; 18];
    let mut n = 0;
    while n < 18 {
        let (band, first, step) = (n / 6 * 3, n / 2 % 3, n % 2 + 1);
        orders[n] = [band + first, band + (first + step) % 3, band + (first + 2 * step) % 3];
        n += 1;
    }
    orders
};

/// The puzzle as it lies, or transposed.
struct Side<'a> {
    /// The solution, with digits from 0.
    rows: [Nine; 9],
    /// For each row, the column of each digit: the labels that put that row in order.
    places: [Nine; 9],
    clues: &'a Grid,
    /// How far apart two rows and two columns lie in `clues`.
    strides: (usize, usize),
}

impl<'a> Side<'a> {
    #[inline(always)]
    fn new(puzzle: &'a Puzzle, row_stride: usize, column_stride: usize) -> Self {
        let (mut rows, mut places) = ([Nine::MAX; 9], [Nine::MAX; 9]);
        for row in 0..9 {
            let digits = &puzzle.solution().values()[row * row_stride..];
            rows[row] = Nine::from_fn(|column| usize::from(digits[column * column_stride] - 1));
            places[row] = rows[row].inverse();
        }
        Self { rows, places, clues: puzzle.clues(), strides: (row_stride, column_stride) }
    }

    #[inline(always)]
    fn has_clue(&self, row: usize, column: usize) -> bool {
        self.clues.values()[row * self.strides.0 + column * self.strides.1] != 0
    }
}

/// A transform that is settled but for the order of the lower six rows.
struct View<'a> {
    side: &'a Side<'a>,
    top: [usize; 3],
    columns: Nine,
    labels: Nine,
}

impl<'a> View<'a> {
    #[inline]
    fn new(side: &'a Side<'a>, top: [usize; 3], columns: Nine) -> Self {
        Self { side, top, columns, labels: side.rows[top[0]].gather(columns).inverse() }
    }

    /// Replaces `least` if this view gives less. Most views lose within a row or two.
    #[inline]
    fn challenge(&self, least: &mut Image) {
        let third = self.row(self.top[2]);
        if third > least.rows[2] {
            return;
        }
        let order = self.row_order();
        if (third, self.row(order[3])) > (least.rows[2], least.rows[3]) {
            return;
        }
        let mut image = Image { pattern: 0, ..*least };
        for (place, &row) in order.iter().enumerate() {
            image.rows[place] = self.row(row);
            image.pattern = image.pattern << 9 | u128::from(self.clue_bits(row));
        }
        if image < *least {
            *least = image;
        }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> Nine {
        self.labels.gather(self.side.rows[row].gather(self.columns))
    }

    #[inline(always)]
    fn clue_bits(&self, row: usize) -> u16 {
        (0..9).fold(0, |bits, n| bits << 1 | u16::from(self.side.has_clue(row, self.columns.at(n))))
    }

    /// The best order of all nine rows. No two rows begin alike, so the first column decides.
    #[inline(always)]
    fn row_order(&self) -> [usize; 9] {
        let [a, b, c] = self.top;
        let (one, other) = (self.sorted_band((a / 3 + 1) % 3), self.sorted_band((a / 3 + 2) % 3));
        let ([d, e, f], [g, h, i]) = if one[0] < other[0] { (one, other) } else { (other, one) };
        [a, b, c, d & 0xF, e & 0xF, f & 0xF, g & 0xF, h & 0xF, i & 0xF]
    }

    /// The rows of a band in rising order, each as its first digit above four bits of its number.
    #[inline(always)]
    fn sorted_band(&self, band: usize) -> [usize; 3] {
        let tagged =
            |row: usize| self.labels.at(self.side.rows[row].at(self.columns.at(0))) << 4 | row;
        let (a, b, c) = (tagged(band * 3), tagged(band * 3 + 1), tagged(band * 3 + 2));
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        [low, a + b + c - low - high, high]
    }
}
