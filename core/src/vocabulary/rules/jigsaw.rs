//! Jigsaw: connected regions of any shape, the *pieces*, replace the boxes. To be made, they start as the
//! boxes, and trade squares along their borders.

use itertools::Itertools;

use super::{Decoration, FPuzzles, ItemRule, OwnColumn, Relabelling, Rule, Setting};
use crate::runtime::Stream;
use crate::vocabulary::{
    BySquare, Column, Item, ItemValue, Kind, Motion, Primitive, Region, RegionName, Rules,
    RulesError, Square, Symbol, ones,
};

const PIECE: &str = "piece";
/// How many trades are tried for each square: before the grid is filled, and then of equal digits.
const TRADES: usize = 5;
const FREE_TRADES: usize = 8;

pub struct Jigsaw;

impl Rule for Jigsaw {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        FPuzzles::RegionsOfCells
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for (number, piece) in (0..).zip(rules.named(&[PIECE])) {
            let name = RegionName::Piece(number);
            primitives.push(Primitive::Region(Region::house(
                name,
                piece.squares.clone(),
                rules.kind(),
            )));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.extend(rules.named(&[PIECE]).map(|it| Decoration::Border(it.squares.clone())));
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Any
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        rules.named(&[PIECE]).all(|piece| piece.squares.iter().map(|&it| grid[it]).all_unique())
    }
}

impl ItemRule for Jigsaw {
    fn names(&self) -> &'static [&'static str] {
        &[PIECE]
    }

    fn own_column(&self) -> Option<OwnColumn> {
        Some(OwnColumn { column: Column::Regions, example: "aabbaabbccddccdd", write, read })
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let sheet = rules.kind().sheet();
        let wanted = sheet.side();
        let mut pieces = rules.named(&[PIECE]).map(|piece| &piece.squares);
        if let Some(piece) = pieces.clone().find(|piece| piece.len() != wanted) {
            let at = sheet.coordinates(piece[0]);
            let found = piece.len();
            return Err(format!("the region at {at} has {found} cells where {wanted} are wanted"));
        }
        match pieces.find(|piece| !sheet.is_connected(piece.iter().collect())) {
            Some(piece) => {
                Err(format!("the region at {} is not connected", sheet.coordinates(piece[0])))
            }
            None => Ok(()),
        }
    }

    fn moved(&self, _: &Item, mut squares: Vec<Square>, _: &BySquare<Symbol>) -> Item {
        squares.sort_unstable();
        Item { squares, name: PIECE, value: ItemValue::None }
    }

    /// The wilder the pieces, the fewer grids they have. So they get tamer with every try.
    fn cut(&self, setting: Setting, stream: &mut Stream) -> Vec<Item> {
        let mut cutting = Cutting::new(setting, boxes(setting.kind));
        let trades = TRADES * setting.kind.cells() * 8 / (8 + setting.tries.min(24) as usize);
        cutting.shuffle(trades / cutting.motions.len().isqrt(), None, stream);
        Item::pieces(cutting.piece_of.iter())
    }

    fn lay(
        &self,
        cut: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        stream: &mut Stream,
    ) -> Option<Vec<Item>> {
        let kind = setting.kind;
        let mut cutting = Cutting::new(setting, piece_numbers(cut));
        cutting.shuffle(FREE_TRADES * kind.cells(), Some(solution), stream);
        let pieces = Item::pieces(cutting.piece_of.iter());
        let plain =
            Item::pieces(boxes(kind).iter()).iter().filter(|it| pieces.contains(it)).count();
        (3 * plain < kind.side()).then_some(pieces)
    }
}

impl Item {
    /// The pieces of a jigsaw in which squares with equal labels lie together.
    pub fn pieces<T: PartialEq>(labels: impl IntoIterator<Item = T>) -> Vec<Self> {
        let mut pieces = Vec::<(T, Vec<Square>)>::new();
        for (index, label) in labels.into_iter().enumerate() {
            match pieces.iter_mut().find(|(known, _)| *known == label) {
                Some((_, squares)) => squares.push(Square::new(index)),
                None => pieces.push((label, vec![Square::new(index)])),
            }
        }
        let item = |(_, squares)| Self { squares, name: PIECE, value: ItemValue::None };
        pieces.into_iter().map(item).collect()
    }
}

impl Rules {
    /// The text of its `regions` column, if it is a jigsaw.
    pub fn regions(&self) -> Option<String> {
        self.column(Column::Regions)
    }
}

/// The piece of each square. They count from 0, in order of first appearance.
fn piece_numbers(rules: &Rules) -> BySquare<usize> {
    let mut numbers = rules.kind().sheet().table(0);
    for (number, piece) in rules.named(&[PIECE]).enumerate() {
        piece.squares.iter().for_each(|&square| numbers[square] = number);
    }
    numbers
}

fn boxes(kind: Kind) -> BySquare<usize> {
    kind.sheet().squares().map(|square| kind.box_of(square)).collect()
}

fn write(rules: &Rules) -> String {
    piece_numbers(rules).iter().map(|&number| char::from(b'a' + number as u8)).collect()
}

fn read(kind: Kind, text: &str) -> Result<Vec<Item>, RulesError> {
    let labels = text.chars().filter(|it| it.is_alphanumeric());
    let found = labels.clone().count();
    let wanted = kind.cells();
    if found != wanted {
        return Err(RulesError::Unsound(format!(
            "the regions have {found} cells where {wanted} are wanted; give each cell a letter"
        )));
    }
    Ok(Item::pieces(labels))
}

/// A set of squares, with a word for each row.
type Shape = [u16; 16];

/// Pieces under way. Each is connected, has the right size, and is more than a line.
struct Cutting {
    kind: Kind,
    /// The turns and mirrors under which it stays the same.
    motions: Vec<Motion>,
    piece_of: BySquare<usize>,
    shapes: [Shape; 16],
}

impl Cutting {
    fn new(setting: Setting, piece_of: BySquare<usize>) -> Self {
        let kind = setting.kind;
        let motions =
            setting.motions().iter().copied().filter(|&it| kind.keeps_boxes(it)).collect();
        let mut shapes = [Shape::default(); 16];
        for (square, &piece) in piece_of.entries() {
            let at = kind.sheet().coordinates(square);
            shapes[piece][at.row] |= 1 << at.column;
        }
        Self { kind, motions, piece_of, shapes }
    }

    /// Tries so many trades. With a `solution`, only squares with one digit are traded, so it stays one.
    fn shuffle(&mut self, tries: usize, solution: Option<&BySquare<Symbol>>, stream: &mut Stream) {
        let (sheet, side) = (self.kind.sheet(), self.kind.side());
        for _ in 0..tries {
            let given = Square::new(stream.below(sheet.len()));
            let Some(next) = sheet.beside(given).nth(stream.below(4)) else { continue };
            let (from, to) = (self.piece_of[given], self.piece_of[next]);
            if from == to {
                continue;
            }
            let border = around(&self.shapes[from], &self.shapes[to]);
            let squares =
                (0..side).flat_map(|row| ones(border[row]).map(move |it| row * side + it));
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
        for &motion in &self.motions {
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
