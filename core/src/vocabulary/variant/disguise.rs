//! The moves that turn a puzzle of some kind into another that is just as good.

use std::array;

use super::{BySquare, Kind, ProvenSudoku, Rules, Square, Sudoku, Symbol};
use crate::runtime::Stream;
use crate::vocabulary::Relabelling;

/// A new place for each square, and a new label for each digit.
#[derive(Clone, Debug)]
pub struct Disguise {
    places: BySquare<Square>,
    labels: [Symbol; Symbol::MOST],
}

impl Disguise {
    /// One of those that suit every puzzle of `kind`, each as likely as any other. A grid with only
    /// rows, columns and boxes has its lines permuted. Any other is turned or mirrored, which keeps
    /// its figures in one piece.
    pub fn random(kind: Kind, stream: &mut Stream) -> Self {
        let sheet = kind.sheet();
        let motions = Vec::from_iter(kind.motions());
        let motion = motions[stream.below(motions.len())];
        let mut places = BySquare::from_iter(sheet.squares().map(|it| sheet.moved(it, motion)));
        if has_free_lines(kind) {
            let (tall, wide) = kind.box_shape();
            let rows = random_lines(wide, tall, stream);
            let columns = random_lines(tall, wide, stream);
            for place in places.iter_mut() {
                let at = sheet.coordinates(*place);
                *place = sheet.at(rows[at.row], columns[at.column]).expect("a grid has no gap");
            }
        }

        let mut labels = array::from_fn(Symbol::from_index);
        let digits = &mut labels[..kind.digits().len()];
        match kind.relabelling() {
            Relabelling::Any => stream.shuffle(digits),
            Relabelling::Reversal if stream.below(2) == 1 => digits.reverse(),
            Relabelling::Reversal | Relabelling::None => {}
        }
        Self { places, labels }
    }

    pub fn apply(&self, puzzle: &ProvenSudoku) -> ProvenSudoku {
        let rules = puzzle.clues().rules();
        let label = |symbol: Symbol| self.labels[symbol.index()];
        let solution = self.moved(&puzzle.symbols(), label);
        let mut items = Vec::new();
        for rule in rules.kind().item_rules() {
            for item in rules.named(rule.names()) {
                let squares = item.squares.iter().map(|&square| self.places[square]).collect();
                items.push(rule.moved(item, squares, &solution));
            }
        }
        let new = Rules::bare(rules.kind()).with_items(items);
        let clues = self.moved(&puzzle.clues().cells(), |clue| clue.map(label));
        ProvenSudoku::proven(
            Sudoku::new(new.into(), clues.iter().copied()),
            solution.iter().copied(),
        )
    }

    /// `table`, with each value changed and in its new place.
    fn moved<T: Copy>(&self, table: &BySquare<T>, change: impl Fn(T) -> T) -> BySquare<T> {
        let mut moved = table.clone();
        for (square, &value) in table.entries() {
            moved[self.places[square]] = change(value);
        }
        moved
    }
}

/// Whether `kind` is one grid, with no rule but its rows, columns and boxes.
fn has_free_lines(kind: Kind) -> bool {
    kind.rules().next().is_none() && kind.sheet().corners().len() == 1
}

/// A random order of the lines of so many `bands`, which keeps each band together.
fn random_lines(bands: usize, per_band: usize, stream: &mut Stream) -> Vec<usize> {
    let band = |band| Vec::from_iter(band * per_band..(band + 1) * per_band);
    let mut bands = Vec::from_iter((0..bands).map(band));
    stream.shuffle(&mut bands);
    bands.iter_mut().for_each(|band| stream.shuffle(band));
    bands.concat()
}
