//! What a puzzle tells beside its clues: the layers of its drawing, the sums in corners, a list and a key.

use itertools::Itertools;

use super::{Content, Figure, Mark, Shape, Word};
use crate::files::drawing::{Drawing, Layer, Paint, SHADE, TextRole};
use crate::files::print::{Area, Points, Weight};
use crate::files::wording::Lettering;
use crate::vocabulary::{Kind, Notes, Symbol};

/// How long a dash is, in cells.
const DASH: f32 = 0.065;
/// The size of a sum's type in cells, and how large it may grow to keep the print rules.
const SUM_SIZE: f32 = 0.25;
const LARGEST_SUM: f32 = 0.35;
/// The same for the digits in a circle, and for a number outside the grid.
const CIRCLED_SIZE: f32 = 0.26;
const LARGEST_CIRCLED: f32 = 0.3;
const OUTSIDE_SIZE: f32 = 0.42;
const LARGEST_OUTSIDE: f32 = 0.5;
pub const NUMERALS: &str = "0123456789";
/// The room below a grid for the list of its fault or for its key, and the side of each tile there, in cells.
const LIST_ROOM: f32 = 0.85;
const TILE: f32 = 0.56;
/// The size of the type on a tile, as a share of its side.
const TILE_TYPE: f32 = 0.8;

/// The room that the notes of a puzzle take below its grid, as a share of the grid's side.
pub fn room_below(kind: Kind, lettering: Lettering) -> f32 {
    lists(kind, lettering) as f32 * LIST_ROOM * list_cell(kind)
}

/// How many rows of tiles stand below a grid.
fn lists(kind: Kind, lettering: Lettering) -> usize {
    usize::from(kind.has_fault()) + usize::from(lettering.has_key(kind))
}

/// The cell by which those are measured, as a share of the grid's side. The cells of a 4x4 would make them too large.
fn list_cell(kind: Kind) -> f32 {
    1.0 / kind.side().max(6) as f32
}

impl<'a> Figure<'a> {
    /// The size of the smallest type of its notes, if it has any.
    pub fn note_size(&self) -> Option<Points> {
        let list = (lists(self.kind, self.style.lettering) > 0).then(|| self.list_size());
        let sizes = self.kind.notes().map(|notes| self.size_of(notes)).chain(list);
        sizes.filter(|_| self.style.notes).reduce(Points::min)
    }

    fn list_size(&self) -> Points {
        TILE_TYPE * TILE * list_cell(self.kind) * self.border.width
    }

    fn size_of(&self, notes: Notes) -> Points {
        let (usual, largest) = match notes {
            Notes::InCells => (SUM_SIZE, LARGEST_SUM),
            Notes::InCircles => (CIRCLED_SIZE, LARGEST_CIRCLED),
            Notes::AboveAndLeft | Notes::AllAround => (OUTSIDE_SIZE, LARGEST_OUTSIDE),
        };
        (usual * self.pitch()).max(self.style.least_type).min(largest * self.pitch())
    }

    /// What lies below the lines of the grid.
    pub(super) fn below(&self, drawing: &Drawing) -> Vec<Mark<'a>> {
        let layers = if self.style.notes { &drawing.below[..] } else { &[] };
        layers.iter().map(|layer| self.layer(layer)).collect()
    }

    pub(super) fn notes(&self, content: &Content) -> Vec<Mark<'a>> {
        if !self.style.notes {
            return Vec::new();
        }
        let drawing = &content.drawing;
        let letters = content.letters.as_deref();
        let mut marks = Vec::from_iter(drawing.layers.iter().map(|layer| self.layer(layer)));
        marks.extend(self.sums(drawing, self.size_of(Notes::InCells)));
        marks.extend(self.list(&drawing.list, letters, false));
        if self.style.lettering.has_key(self.kind) {
            // In the order of the alphabet, a key does not give the word away.
            let letter = |digit: &Symbol| letters?.chars().nth(digit.index());
            let digits = Vec::from_iter(self.kind.digits().into_iter().sorted_by_key(letter));
            marks.extend(self.list(&digits, letters, true));
        }
        for (class, role, notes) in [
            ("circled", TextRole::InCircle, Notes::InCircles),
            ("outside", TextRole::Outside, Notes::AllAround),
        ] {
            let texts = drawing.texts.iter().filter(|it| it.role == role);
            let words = texts
                .map(|it| Word { text: it.text.clone(), middle: self.place(it.middle) })
                .collect();
            let case = self.style.fonts.case(Weight::Regular, NUMERALS);
            marks.push(Mark::Type { class, case, size: self.size_of(notes), words });
        }
        marks
    }

    fn layer(&self, &Layer { class, paint, ref shapes }: &Layer) -> Mark<'a> {
        let shapes = self.placed(shapes);
        match paint {
            Paint::Fill(ink) => Mark::Fill { class, ink, shapes },
            Paint::Thin => Mark::Stroke { class, width: self.thin, dash: None, shapes },
            Paint::Dashed => {
                let width = (0.8 * self.thin).max(self.style.finest_line);
                Mark::Stroke { class, width, dash: Some(DASH * self.pitch()), shapes }
            }
        }
    }

    /// Each sum sits in a gap that has the tint of its cell.
    fn sums(&self, drawing: &Drawing, size: Points) -> Vec<Mark<'a>> {
        let case = self.style.fonts.case(Weight::Regular, NUMERALS);
        let mut words = Vec::new();
        let mut gaps = Vec::new();
        for &(square, sum) in &drawing.numbers {
            let text = sum.to_string();
            let corner = self.cell(square).inset(self.heavy / 2.0);
            let gap =
                Area { width: size * (case.width(&text) + 0.26), height: 1.04 * size, ..corner };
            let tint = drawing.tints.iter().rfind(|(_, shaded)| shaded.contains(square));
            gaps.push((tint.map_or(0, |&(ink, _)| ink), gap));
            words.push(Word { text, middle: gap.middle() });
        }
        gaps.sort_by_key(|&(ink, _)| ink);
        let mut marks = Vec::from_iter(gaps.chunk_by(|a, b| a.0 == b.0).map(|gaps| {
            let shapes = gaps.iter().map(|&(_, gap)| Shape::Rectangle(gap)).collect();
            Mark::Fill { class: "gaps", ink: gaps[0].0, shapes }
        }));
        marks.push(Mark::Type { class: "sums", case, size, words });
        marks
    }

    /// A row of tiles. Those of a fault are in its shade, and a player can cross them out. A key stands below them.
    fn list(&self, symbols: &[Symbol], letters: Option<&str>, is_key: bool) -> Vec<Mark<'a>> {
        let cell = list_cell(self.kind) * self.border.width;
        let side = TILE * cell;
        let rows = if is_key { lists(self.kind, self.style.lettering) } else { 1 };
        let left = self.border.centre() - side * symbols.len() as f32 / 2.0;
        let top = self.border.bottom() + rows as f32 * LIST_ROOM * cell - side;
        let tiles =
            (0..symbols.len()).map(|place| Area::square(left + side * place as f32, top, side));
        let shapes = tiles.clone().map(|tile| Shape::Rectangle(tile.inset(0.04 * side))).collect();
        let (class, weight) =
            if is_key { ("key", Weight::Bold) } else { ("list", Weight::Regular) };
        let signs = self.signs(
            class,
            weight,
            (self.list_size(), letters),
            tiles.zip(symbols.iter().copied()),
        );
        [Mark::Fill { class: "shade", ink: SHADE, shapes }].into_iter().chain(signs).collect()
    }
}
