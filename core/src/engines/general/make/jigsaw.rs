//! Cutting a grid into jigsaw pieces. They start as the boxes, and trade squares along their borders.

use crate::runtime::Stream;
use crate::vocabulary::{BySquare, Kind, Motion, Pieces, Square, Symbol};

/// A set of squares, with a word for each row.
type Shape = [u16; 16];

/// Pieces under way. Each is connected, has the right size, and is more than a line.
pub struct Jigsaw<'a> {
    kind: Kind,
    /// The turns and mirrors under which it stays the same.
    motions: &'a [Motion],
    piece_of: BySquare<usize>,
    shapes: [Shape; 16],
    boxes: [Shape; 16],
}

impl<'a> Jigsaw<'a> {
    /// The boxes of `kind`, which all of `motions` must keep.
    pub fn new(kind: Kind, motions: &'a [Motion]) -> Self {
        let ((tall, wide), side, mut shapes) =
            (kind.box_shape(), kind.side(), [Shape::default(); 16]);
        let box_of = |index: usize| index / side / tall * tall + index % side / wide;
        (0..side * side).for_each(|it| shapes[box_of(it)][it / side] |= 1 << (it % side));
        Self {
            kind,
            motions,
            piece_of: (0..side * side).map(box_of).collect(),
            shapes,
            boxes: shapes,
        }
    }

    pub fn pieces(&self) -> Pieces {
        Pieces::new(self.piece_of.iter())
    }

    /// How many pieces are still their boxes.
    pub fn plain_pieces(&self) -> usize {
        self.shapes[..self.kind.side()]
            .iter()
            .zip(&self.boxes)
            .filter(|(now, then)| now == then)
            .count()
    }

    /// Tries so many trades. With a `solution`, only squares with one digit are traded, so it stays one.
    pub fn shuffle(
        &mut self,
        tries: usize,
        solution: Option<&BySquare<Symbol>>,
        stream: &mut Stream,
    ) {
        let (sheet, side) = (self.kind.sheet(), self.kind.side());
        for _ in 0..tries {
            let given = Square::new(stream.below(sheet.len()));
            let Some(next) = sheet.beside(given).nth(stream.below(4)) else { continue };
            let (from, to) = (self.piece_of[given], self.piece_of[next]);
            if from == to {
                continue;
            }
            let border = around(&self.shapes[from], &self.shapes[to]);
            let squares = (0..side).flat_map(|row| {
                crate::vocabulary::ones(border[row]).map(move |it| row * side + it)
            });
            let fits = |square: &Square| solution.is_none_or(|it| it[*square] == it[given]);
            let mut offers = squares.map(Square::new).filter(fits);
            if let Some(taken) = offers
                .clone()
                .count()
                .checked_sub(1)
                .and_then(|last| offers.nth(stream.below(last + 1)))
            {
                self.trade(given, taken, solution);
            }
        }
    }

    /// Swaps the pieces of two squares, and of their images, if that leaves a sound jigsaw.
    fn trade(&mut self, a: Square, b: Square, solution: Option<&BySquare<Symbol>>) {
        let sheet = self.kind.sheet();
        let mut pairs = Vec::with_capacity(self.motions.len());
        for &motion in self.motions {
            let [a, b] = [a, b].map(|square| sheet.moved(square, motion));
            let is_taken = pairs.iter().flatten().any(|&square| square == a || square == b);
            if !pairs.contains(&[a, b]) && !pairs.contains(&[b, a]) {
                if is_taken || solution.is_some_and(|it| it[a] != it[b]) {
                    return;
                }
                pairs.push([a, b]);
            }
        }
        pairs.iter().for_each(|&pair| self.swap(pair));
        if !pairs.iter().flatten().all(|&square| is_piece(&self.shapes[self.piece_of[square]])) {
            pairs.iter().for_each(|&pair| self.swap(pair));
        }
    }

    fn swap(&mut self, squares: [Square; 2]) {
        let (side, pieces) = (self.kind.side(), squares.map(|square| self.piece_of[square]));
        for (square, piece) in squares.into_iter().zip(pieces.into_iter().rev()) {
            self.piece_of[square] = piece;
            for piece in pieces {
                self.shapes[piece][square.index() / side] ^= 1 << (square.index() % side);
            }
        }
    }
}

/// The squares `within` that are in `shape` or share an edge with it.
fn around(shape: &Shape, within: &Shape) -> Shape {
    let row = |index: usize| shape.get(index).copied().unwrap_or(0);
    std::array::from_fn(|n| {
        (row(n) | row(n) << 1 | row(n) >> 1 | row(n.wrapping_sub(1)) | row(n + 1)) & within[n]
    })
}

/// Whether `shape` is connected, and lies in more than one row and one column.
fn is_piece(shape: &Shape) -> bool {
    let (top, mut reached) =
        (shape.iter().position(|&row| row != 0).unwrap_or(0), Shape::default());
    reached[top] = shape[top] & shape[top].wrapping_neg();
    while let more = around(&reached, shape)
        && more != reached
    {
        reached = more;
    }
    let columns = shape.iter().fold(0, |all, row| all | row);
    reached == *shape
        && columns.count_ones() > 1
        && shape.iter().filter(|&&row| row != 0).count() > 1
}
