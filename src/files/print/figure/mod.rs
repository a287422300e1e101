//! A drawn grid of any kind, whatever it is drawn on: where its lines run, and what each cell shows.

mod content;
mod notes;
mod pencil;
mod sign;

pub use content::Content;
pub use pencil::{frame, strike};
use sign::Sign;

use super::{Area, BLACK, Fonts, Mark, Point, Points, Shape, Weight, Word};
use crate::files::drawing::margins;
use crate::files::wording::{Lettering, Symbols};
use crate::vocabulary::{Kind, Square, Symbol};

/// How far a shape reaches from its middle, in sizes of type.
const SHAPE_REACH: f32 = 0.48;
/// A border that winds must be heavier than a straight one, to be followed.
const JIGSAW_WEIGHT: f32 = 1.3;

/// How grids are drawn.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub fonts: &'a Fonts<'a>,
    pub lettering: Lettering,
    /// The size of digits, as a share of a cell's side.
    pub digit_share: f32,
    pub finest_line: Points,
    /// Sums grow to this size where their cells have room.
    pub least_type: Points,
    /// Whether it shows the marks of the rules, beside their shades and borders.
    pub notes: bool,
}

impl Style<'_> {
    /// The room that a figure takes below its grid, as a share of the grid's side.
    pub fn room_below(&self, kind: Kind) -> f32 {
        if self.notes { notes::room_below(kind, self.lettering) } else { 0.0 }
    }
}

/// A grid of one kind, in its place.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    kind: Kind,
    style: Style<'a>,
    symbols: Symbols,
    /// The middle of the outer border.
    border: Area,
    /// The width of the lines between cells.
    thin: Points,
    /// The width of the lines around boxes.
    heavy: Points,
}

impl<'a> Figure<'a> {
    /// The grid whose ink just fills `square`, together with any numbers around it.
    pub fn new(square: Area, kind: Kind, style: Style<'a>) -> Self {
        let [before, after] = if style.notes { margins(kind) } else { [0.0; 2] };
        let cell = square.width / (before + kind.sheet().side() as f32 + after);
        let side = square.width - (before + after) * cell;
        let square = Area::square(square.left + before * cell, square.top + before * cell, side);
        // The lines of a larger grid are those that nine of its cells would have.
        let span = square.width * (9.0 / kind.sheet().side() as f32).min(1.0);
        let thin = (span / 480.0).max(style.finest_line);
        let heavy =
            (span / 105.0).max(2.2 * thin) * if kind.has_boxes() { 1.0 } else { JIGSAW_WEIGHT };
        let symbols = style.lettering.symbols(kind);
        Self { kind, style, symbols, border: square.inset(heavy / 2.0), thin, heavy }
    }

    /// The side of a cell.
    pub fn pitch(&self) -> Points {
        (self.border.width / self.kind.sheet().side() as f32).max(0.0)
    }

    pub fn digit_size(&self) -> Points {
        let Style { fonts, digit_share, .. } = self.style;
        fonts.digit_size(self.symbols.alphabet(self.kind), self.pitch(), digit_share)
    }

    /// The size of its digits or of its notes, whichever is less.
    pub fn smallest_type(&self) -> Points {
        self.note_size().unwrap_or(Points::MAX).min(self.digit_size())
    }

    /// All that is to be painted.
    pub fn marks(&self, content: &Content) -> impl Iterator<Item = Mark<'a>> {
        let tints = content.drawing.tints.iter().map(|&(ink, squares)| {
            let shapes = squares.iter().map(|square| Shape::Rectangle(self.cell(square))).collect();
            Mark::Fill { class: "shade", ink, shapes }
        });
        let signs =
            [("givens", Weight::Bold), ("filled", Weight::Regular)].map(|(class, weight)| {
                let clues = content.symbols.clues();
                let clues = clues.filter(|&(square, _)| {
                    content.bold.contains(square) == (weight == Weight::Bold)
                });
                self.signs(
                    class,
                    weight,
                    (self.digit_size(), content.letters.as_deref()),
                    clues.map(|(square, it)| (self.cell(square), it)),
                )
            });
        let lines = self.lines(&content.drawing.borders);
        let marks = tints
            .chain(self.below(&content.drawing))
            .chain(lines)
            .chain(self.notes(content))
            .chain(signs.into_iter().flatten());
        marks.filter(|mark| !mark.is_empty())
    }

    /// The numbers of the rows at this `x`, and those of the columns at this `y`.
    pub fn axes(&self, (x, y): Point, size: Points) -> Mark<'a> {
        let numbers = 1..=self.kind.sheet().side();
        let middle = |number: usize| self.place((number as f32 - 0.5, number as f32 - 0.5));
        let columns =
            numbers.clone().map(|it| Word { text: it.to_string(), middle: (middle(it).0, y) });
        let rows = numbers.map(|it| Word { text: it.to_string(), middle: (x, middle(it).1) });
        let case = self.style.fonts.case(Weight::Regular, notes::NUMERALS);
        Mark::Type { class: "axes", case, size, words: columns.chain(rows).collect() }
    }

    pub fn cell(&self, square: Square) -> Area {
        let at = self.kind.sheet().coordinates(square);
        let (left, top) = self.place((at.column as f32, at.row as f32));
        Area::square(left, top, self.pitch())
    }

    /// The point that is so many cells right of the first corner, and below it.
    fn place(&self, (right, down): Point) -> Point {
        (self.border.left + self.pitch() * right, self.border.top + self.pitch() * down)
    }

    /// Some shapes of a drawing, in their places.
    fn placed(&self, shapes: &[Shape]) -> Vec<Shape> {
        shapes
            .iter()
            .map(|it| it.placed((self.border.left, self.border.top), self.pitch()))
            .collect()
    }

    /// The lines between cells, and those around boxes or pieces.
    fn lines(&self, borders: &[Shape]) -> [Mark<'a>; 2] {
        let (sheet, side) = (self.kind.sheet(), self.kind.side());
        let (tall, wide) = if borders.is_empty() { self.kind.box_shape() } else { (side, side) };
        let (mut thin, mut heavy) = (Vec::new(), Vec::new());
        for &(row, column) in sheet.corners() {
            let (left, top) = self.place((column as f32, row as f32));
            let grid =
                Area::square(left, top, self.border.width * (side as f32 / sheet.side() as f32));
            for cells in 1..side {
                let (x, y) = self.place(((column + cells) as f32, (row + cells) as f32));
                for (period, line) in
                    [(tall, [(left, y), (grid.right(), y)]), (wide, [(x, top), (x, grid.bottom())])]
                {
                    if cells % period == 0 { &mut heavy } else { &mut thin }
                        .push(Shape::Line(line));
                }
            }
            heavy.push(Shape::Rectangle(grid));
        }
        heavy.extend(self.placed(borders));
        [("cells", self.thin, thin), ("boxes", self.heavy, heavy)]
            .map(|(class, width, shapes)| Mark::Stroke { class, width, dash: None, shapes })
    }

    /// Symbols in the middle of their areas, in type of this `size` and in any `letters` of a word. Bold shapes are solid, and regular ones hollow.
    fn signs(
        &self,
        class: &'static str,
        weight: Weight,
        (size, letters): (Points, Option<&str>),
        symbols: impl Iterator<Item = (Area, Symbol)>,
    ) -> [Mark<'a>; 2] {
        let (mut words, mut shapes, reach) = (Vec::new(), Vec::new(), SHAPE_REACH * size);
        let alphabet = letters.unwrap_or(self.symbols.alphabet(self.kind));
        for (area, symbol) in symbols {
            let middle = area.middle();
            match self.symbols.sign(self.kind, symbol, alphabet) {
                Sign::Character(character) => words.push(Word { text: character.into(), middle }),
                Sign::Shape(corners) => {
                    let placed =
                        corners.iter().map(|(x, y)| (middle.0 + reach * x, middle.1 + reach * y));
                    shapes.push(Shape::Polygon(placed.collect()));
                }
            }
        }
        let case = self.style.fonts.case(weight, alphabet);
        let shapes = match weight {
            Weight::Bold => Mark::Fill { class, ink: BLACK, shapes },
            Weight::Regular => Mark::Stroke { class, width: self.thin, dash: None, shapes },
        };
        [Mark::Type { class, case, size, words }, shapes]
    }
}
