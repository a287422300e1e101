//! How small the second row of a solved grid can be made, and by which orders of the columns.
//!
//! Once digits are relabelled so that the first row reads in order, the second row says, for each
//! column, in which column of the first row its digit stands:
//!
//! ```text
//!   first   5 3 4 | 6 7 8 | 9 1 2          0 1 2 | 3 4 5 | 6 7 8
//!   second  6 7 2 | 1 9 5 | 3 4 8    ──►   3 4 8 | 7 6 0 | 1 2 5
//! ```
//!
//! There are 12,096 such rows. The 1,296 orders of the columns sort them into 15 classes, and a
//! table that is worked out on first use takes any row to the least one of its class.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::nine::Nine;

/// A second row's class, and one way to its least form.
#[derive(Clone, Copy, Default)]
pub struct Reduction {
    /// The rank of its least form among the 15.
    pub class: u8,
    /// An index into `Table::orders`.
    order: u16,
}

/// Every second row with its reduction.
pub struct Table {
    orders: Vec<Nine>,
    reductions: HashMap<Nine, Reduction>,
    /// For each class, the orders that leave its least row as it is.
    stabilisers: Vec<Vec<Nine>>,
}

/// The one table.
pub static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

impl Table {
    /// Rows are met in rising order, so one that is not yet in the table is the least of its class.
    fn new() -> Self {
        let mut table = Self {
            orders: line_orders().collect(),
            reductions: HashMap::with_capacity(12_096),
            stabilisers: Vec::new(),
        };
        each_second_row(&mut [0; 9], 0, &mut |row| {
            if !table.reductions.contains_key(&row) {
                table.add_class(row);
            }
        });
        table
    }

    fn add_class(&mut self, least: Nine) {
        let class = self.stabilisers.len() as u8;
        let mut stabiliser = Vec::new();
        for (order, &columns) in (0..).zip(&self.orders) {
            // Reordering by `columns` turns a row into columns⁻¹ ∘ row ∘ columns. This undoes it.
            let row = columns.gather(least).gather(columns.inverse());
            self.reductions.insert(row, Reduction { class, order });
            if row == least {
                stabiliser.push(columns);
            }
        }
        self.stabilisers.push(stabiliser);
    }

    /// The reduction of a second row of a solved grid.
    #[inline]
    pub fn reduce(&self, row: Nine) -> Reduction {
        self.reductions[&row]
    }

    /// Every order of the columns that makes the reduced row least.
    #[inline]
    pub fn best_orders(&self, reduction: Reduction) -> impl Iterator<Item = Nine> {
        let one = self.orders[usize::from(reduction.order)];
        self.stabilisers[usize::from(reduction.class)].iter().map(move |&then| one.gather(then))
    }
}

/// The 1,296 orders of nine lines that keep each group of three together.
pub fn line_orders() -> impl Iterator<Item = Nine> {
    const TRIOS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    (0..6 * 6 * 6 * 6).map(|n| {
        let [groups, inner @ ..] = [216, 36, 6, 1].map(|unit| TRIOS[n / unit % 6]);
        Nine::from_fn(|line| groups[line / 3] * 3 + inner[line / 3][line % 3])
    })
}

/// Visits, in rising order, each way to finish `row` from `column` on with no digit in the box
/// that holds it in the first row.
fn each_second_row(row: &mut [usize; 9], column: usize, visit: &mut impl FnMut(Nine)) {
    if column == 9 {
        return visit(Nine::from_fn(|place| row[place]));
    }
    for value in 0..9 {
        if value / 3 != column / 3 && !row[..column].contains(&value) {
            row[column] = value;
            each_second_row(row, column + 1, visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fifteen_classes_hold_every_second_row() {
        assert_eq!((TABLE.stabilisers.len(), TABLE.reductions.len()), (15, 56 * 216));
        let class_sizes = TABLE.stabilisers.iter().map(|stabiliser| 1296 / stabiliser.len());
        assert_eq!(class_sizes.sum::<usize>(), 56 * 216);
    }

    #[test]
    fn every_row_is_reduced_to_the_least_of_its_class() {
        let mut least: Vec<Nine> = Vec::new();
        each_second_row(&mut [0; 9], 0, &mut |row| {
            let reduction = TABLE.reduce(row);
            if usize::from(reduction.class) == least.len() {
                least.push(row);
            }
            for columns in TABLE.best_orders(reduction) {
                let reordered = columns.inverse().gather(row).gather(columns);
                assert_eq!(reordered, least[usize::from(reduction.class)]);
            }
        });
        assert!(least.is_sorted());
    }
}
