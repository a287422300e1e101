//! A few orders in which to read a solved grid, chosen so that its disguises read alike.
//!
//! A 16x16 has 2 x 24^10 moves of its lines, far too many to try. But one box, with its rows and its
//! columns in some order, settles all the rest. That box is the *anchor*:
//!
//! ```text
//!   1 2 3 | 4 5 6     Reading the anchor numbers the digits.
//!   4 5 6 | . . .     Its rows then sort the columns of each stack, and the stacks.
//!   ------+------
//!   2 . . | . . .     Its columns sort the rows of each band, and the bands.
//!   5 . . | . . .
//! ```
//!
//! That leaves 18,432 anchors at 16x16. Each line also has a *signature* that no disguise changes, and
//! only the anchors with the least signatures are tried. Most grids have one for each orientation.

use std::ops::Range;

use itertools::{Either, Itertools, iproduct};

use super::Labels;
use crate::runtime::scramble;
use crate::vocabulary::{BySquare, Kind, Motion, Square, Symbol, SymbolSet};

/// Every square of a sheet, in some order. Those that two grids share come twice.
pub type Reading = Vec<Square>;

/// The readings of `solution`. Those of an equivalent solution give the same texts, but for the labels.
pub fn readings(kind: Kind, solution: &BySquare<Symbol>) -> impl Iterator<Item = Reading> {
    let sheet = kind.sheet();
    let orientations = kind.motions().filter(|it| [Motion::STAY, Motion::DIAGONAL].contains(it));
    let grids = |motion| {
        Vec::from_iter(sheet.corners().iter().map(|&it| View::new(kind, solution, motion, it)))
    };
    let boxed = Vec::from_iter(orientations.map(grids).filter(|it| it.iter().all(View::has_boxes)));
    if boxed.is_empty() {
        // A jigsaw's solution need not fill any boxes, and then it has no bands to move.
        let moved = move |motion| sheet.squares().map(|it| sheet.moved(it, motion)).collect();
        return Either::Left(kind.motions().map(moved));
    }
    Either::Right(boxed.into_iter().flat_map(move |grids| anchored(kind, grids)))
}

/// A reading for each anchor of the middle one of `grids`. The others overlap it at its corners.
fn anchored(kind: Kind, mut grids: Vec<View>) -> impl Iterator<Item = Reading> {
    let middle = grids.remove(grids.len() / 2);
    // Where other grids hold on to the outer bands, only the inner one can be told from the rest.
    let anchors =
        |lines: &Lines| lines.anchors(if grids.is_empty() { lines.bands() } else { 1..2 });
    iproduct!(anchors(&middle.rows), anchors(&middle.columns)).map(move |(rows, columns)| {
        let symbols = iproduct!(&rows, &columns).map(|(&row, &it)| middle.rows.symbols[row][it]);
        let labels = Labels::in_order_of(symbols, kind);
        let reading = middle.read(rows[0], columns[0], &labels);
        let hung = |grid: &View| {
            let shared = |(place, &square)| Some((place, grid.place_of(square)?));
            let (place, (row, column)) = reading.iter().enumerate().find_map(shared)?;
            Some((place, grid.read(row, column, &labels)))
        };
        let others = grids.iter().filter_map(hung).sorted().flat_map(|(_, squares)| squares);
        reading.into_iter().chain(others).collect()
    })
}

/// One grid of a sheet, as it lies or transposed.
struct View {
    kind: Kind,
    /// By row and column.
    squares: Vec<Vec<Square>>,
    rows: Lines,
    columns: Lines,
}

impl View {
    fn new(
        kind: Kind,
        solution: &BySquare<Symbol>,
        motion: Motion,
        corner: (usize, usize),
    ) -> Self {
        let (top, left) = corner;
        let (tall, wide) = kind.box_shape();
        let sheet = kind.sheet();
        let square = |row, column| {
            let place = sheet.at(top + row, left + column).expect("a grid has no gap");
            sheet.moved(place, motion.inverse())
        };
        let squares = table(kind.side(), square);
        let rows = table(kind.side(), |row, column| solution[squares[row][column]]);
        let columns = table(kind.side(), |column, row| rows[row][column]);
        Self {
            kind,
            squares,
            rows: Lines { symbols: rows, per_band: tall },
            columns: Lines { symbols: columns, per_band: wide },
        }
    }

    /// Whether every box holds every symbol.
    fn has_boxes(&self) -> bool {
        iproduct!(self.rows.bands(), self.columns.bands()).all(|(band, stack)| {
            let cells = iproduct!(self.rows.band(band), self.columns.band(stack));
            let symbols = cells.map(|(row, column)| self.rows.symbols[row][column]);
            symbols.collect::<SymbolSet>() == self.kind.symbols()
        })
    }

    /// The row and the column of `square`, if it is in this grid.
    fn place_of(&self, square: Square) -> Option<(usize, usize)> {
        let mut rows = self.squares.iter().enumerate();
        rows.find_map(|(row, squares)| Some((row, squares.iter().position(|&it| it == square)?)))
    }

    /// Its squares, with the lines sorted by the box that holds this `row` and this `column`.
    fn read(&self, row: usize, column: usize, labels: &Labels) -> Reading {
        let band = row / self.rows.per_band;
        let stack = column / self.columns.per_band;
        let box_rows = self.rows.by_least_label(band, self.columns.band(stack), labels);
        let box_columns = self.columns.by_least_label(stack, self.rows.band(band), labels);
        let rows = self.rows.sorted(band, &box_columns, labels);
        let columns = self.columns.sorted(stack, &box_rows, labels);
        let mut reading = Vec::with_capacity(rows.len() * columns.len());
        for row in rows {
            reading.extend(columns.iter().map(|&column| self.squares[row][column]));
        }
        reading
    }
}

/// The rows of a grid in their bands, or its columns in their stacks, which count as bands here.
struct Lines {
    symbols: Vec<Vec<Symbol>>,
    per_band: usize,
}

impl Lines {
    fn bands(&self) -> Range<usize> {
        0..self.symbols.len() / self.per_band
    }

    fn band(&self, band: usize) -> Range<usize> {
        band * self.per_band..(band + 1) * self.per_band
    }

    /// Of all the orders of the lines of one of `bands`, those whose signatures are least.
    fn anchors(&self, bands: Range<usize>) -> Vec<Vec<usize>> {
        let signatures = Vec::from_iter((0..self.symbols.len()).map(|line| self.signature(line)));
        let orders = bands.flat_map(|band| self.band(band).permutations(self.per_band));
        orders.min_set_by_key(|order| Vec::from_iter(order.iter().map(|&line| signatures[line])))
    }

    /// A hash of how many rectangles of two symbols `line` makes with each line, in its band or not.
    fn signature(&self, line: usize) -> u64 {
        let with_line = |other: usize| {
            let pairs = self.symbols[line].iter().zip(&self.symbols[other]);
            let mut facing = [SymbolSet::EMPTY; Symbol::MOST];
            pairs.clone().for_each(|(own, &theirs)| facing[own.index()].insert(theirs));
            let corners = pairs.filter(|&(&own, theirs)| facing[theirs.index()].contains(own));
            let shares_band = line / self.per_band == other / self.per_band;
            scramble(2 * corners.count() as u64 + u64::from(shares_band))
        };
        (0..self.symbols.len()).map(with_line).fold(0, u64::wrapping_add)
    }

    /// The lines of `band`, by the least label that each has within the box at `places`.
    fn by_least_label(&self, band: usize, places: Range<usize>, labels: &Labels) -> Vec<usize> {
        let least = |&line: &usize| {
            self.symbols[line][places.clone()].iter().map(|&symbol| labels.of(symbol)).min()
        };
        self.band(band).sorted_by_key(least).collect()
    }

    /// All the lines, by their labels at `places`: within each band, and then band against band. The
    /// band `first` leads. No two lines tie, since those places cross the whole of a box.
    fn sorted(&self, first: usize, places: &[usize], labels: &Labels) -> Vec<usize> {
        let keyed = |(line, symbols): (usize, &Vec<Symbol>)| {
            let key =
                places.iter().fold(0, |key, &it| key << 8 | u32::from(labels.of(symbols[it])));
            (key, line)
        };
        let mut lines = Vec::from_iter(self.symbols.iter().enumerate().map(keyed));
        lines.chunks_mut(self.per_band).for_each(<[_]>::sort_unstable);
        let mut bands = Vec::from_iter(lines.chunks(self.per_band));
        bands.swap(0, first);
        bands[1..].sort_unstable();
        bands.into_iter().flatten().map(|&(_, line)| line).collect()
    }
}

fn table<T>(side: usize, value: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    (0..side).map(|line| (0..side).map(|place| value(line, place)).collect()).collect()
}
