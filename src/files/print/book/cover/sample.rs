//! The puzzle on the front of a cover, on a card that leans.

use itertools::Itertools;
use krilla::geom::Transform;

use crate::files::print::book::{BookError, GridRole, Interior};
use crate::files::print::{
    Area, BLACK, Canvas, Content, Figure, LEAST_TYPE, Passage, Points, SHADE, Style,
};
use crate::vocabulary::{RegionName, SquareSet, Sudoku};

/// How many degrees the card leans.
const LEAN: f32 = -4.0;
/// The share of its room that the card takes, which leaves enough for it to lean.
const FILL: f32 = 0.84;
/// The size of the rules' type and the gap above them, as a share of the grid's side.
const RULES_TYPE: f32 = 0.035;

struct Sample<'a> {
    content: Content,
    figure: Figure<'a>,
    /// The grid with its notes and its rules.
    area: Area,
    /// Those that the grid cannot show. They end at the bottom of the area.
    rules: Option<Passage<'a>>,
}

/// Draws the book's first puzzle that is legible in `room`. If none is, it draws an empty grid.
pub fn draw(book: &Interior<'_>, canvas: &mut Canvas<'_>, room: Area) -> Result<(), BookError> {
    let style = Style { least_type: LEAST_TYPE, ..book.tiler.style(GridRole::Puzzle) };
    for &printed in book.puzzles.iter().unique_by(|it| it.puzzle.kind()) {
        let kind = printed.puzzle.kind();
        let clues = printed.puzzle.clues();
        let sample = match book.design.labels.unseen_rules(kind, style.lettering) {
            None => Sample::new(clues, style, room, None),
            Some(text) => {
                let name = book.design.labels.kind_in(kind, style.lettering);
                let mut side = FILL * room.width.min(room.height);
                loop {
                    let size = (RULES_TYPE * side).max(LEAST_TYPE);
                    let rules = Passage::new(style.fonts, &name, &text, size, side)?;
                    let sample = Sample::new(clues, style, room, Some(rules));
                    // The rules must be no wider than the grid, which shrinks to make room for them.
                    if sample.area.width >= side || !sample.is_legible() {
                        break sample;
                    }
                    side *= 0.98;
                }
            }
        };
        if sample.is_legible() {
            let content = sample.content.spelled(printed.word.as_ref());
            Sample { content, ..sample }.paint(canvas);
            return Ok(());
        }
    }
    let clues = book.puzzles[0].puzzle.clues();
    let empty = clues.with_cells(vec![None; clues.kind().cells()]);
    Sample::new(&empty, Style { notes: false, ..style }, room, None).paint(canvas);
    Ok(())
}

impl<'a> Sample<'a> {
    /// The largest that fits in the middle of `room`.
    fn new(clues: &Sudoku, style: Style<'a>, room: Area, rules: Option<Passage<'a>>) -> Self {
        let gap = if rules.is_some() { RULES_TYPE } else { 0.0 };
        let tall = 1.0 + style.room_below(clues.kind()) + gap;
        let words: Points = rules.as_ref().map_or(0.0, Passage::height);
        let side = (FILL * room.width).min((FILL * room.height - words) / tall).max(0.0);
        let height = side * tall + words;
        let square = Area::square(room.centre() - side / 2.0, room.down(0.5) - height / 2.0, side);
        let figure = Figure::new(square, clues.kind(), style);
        Self { content: chequered(clues), figure, area: Area { height, ..square }, rules }
    }

    fn is_legible(&self) -> bool {
        self.figure.smallest_type() >= LEAST_TYPE
    }

    fn paint(self, canvas: &mut Canvas<'_>) {
        let Self { content, figure, area, rules } = self;
        let card = area.inset(-0.035 * area.width);
        let shadow = Area {
            left: card.left + 0.018 * area.width,
            top: card.top + 0.022 * area.width,
            ..card
        };
        let (x, y) = area.middle();
        canvas.transformed(Transform::from_rotate_at(LEAN, x, y), |canvas| {
            canvas.fill(shadow, BLACK);
            canvas.fill(card, 0);
            canvas.grid(&figure, &content);
            if let Some(rules) = rules {
                let top = area.bottom() - rules.height();
                canvas.paint(rules.at((area.left, top)));
            }
        });
    }
}

/// The clues, with every other box shaded unless the rules have a use for shade.
fn chequered(clues: &Sudoku) -> Content {
    let mut content = Content::puzzle(clues);
    if content.drawing.tints.is_empty() && content.drawing.below.is_empty() {
        let houses = clues.rules().houses().into_iter();
        let boxes = houses.filter(|house| matches!(house.name, RegionName::Box(..)));
        let (rows, columns) = clues.kind().box_shape();
        let is_odd = |square: &_| {
            let at = clues.kind().sheet().coordinates(*square);
            (at.row / rows + at.column / columns) % 2 == 1
        };
        let shaded = SquareSet::from_iter(boxes.flat_map(|it| it.squares).filter(is_odd));
        content.drawing.tints.push((SHADE, shaded));
    }
    content
}
