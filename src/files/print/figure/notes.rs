//! What a puzzle tells beside its clues: the layers of its drawing, the sums in corners, and a list.

use super::{Figure, Mark, Shape, Word};
use crate::files::drawing::{Drawing, Layer, Paint, SHADE, TextRole};
use crate::files::print::{Area, Points, Weight};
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
const SUM_DIGITS: &str = "0123456789";
/// The room below a grid for the list of its fault, and the side of each tile there, in cells.
const LIST_ROOM: f32 = 0.85;
const TILE: f32 = 0.56;
/// The size of the type on a tile, as a share of its side.
const TILE_TYPE: f32 = 0.8;

/// The room that the notes of a puzzle take below its grid, as a share of the grid's side.
pub fn room_below(kind: Kind) -> f32 {
    if kind.has_fault() { LIST_ROOM / kind.side() as f32 } else { 0.0 }
}

impl<'a> Figure<'a> {
    /// The size of the smallest type of its notes, if it has any.
    pub fn note_size(&self) -> Option<Points> {
        let list = self.kind.has_fault().then(|| self.list_size());
        let sizes = self.kind.notes().map(|notes| self.size_of(notes)).chain(list);
        sizes.filter(|_| self.style.notes).reduce(Points::min)
    }

    fn list_size(&self) -> Points {
        TILE_TYPE * TILE * self.pitch()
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

    pub(super) fn notes(&self, drawing: &Drawing) -> Vec<Mark<'a>> {
        if !self.style.notes {
            return Vec::new();
        }
        let mut marks = Vec::from_iter(drawing.layers.iter().map(|layer| self.layer(layer)));
        marks.extend(self.sums(drawing, self.size_of(Notes::InCells)));
        marks.extend(self.list(&drawing.list, self.list_size()));
        for (class, role, notes) in [
            ("circled", TextRole::InCircle, Notes::InCircles),
            ("outside", TextRole::Outside, Notes::AllAround),
        ] {
            let texts = drawing.texts.iter().filter(|it| it.role == role);
            let words = texts
                .map(|it| Word { text: it.text.clone(), middle: self.place(it.middle) })
                .collect();
            let case = self.style.fonts.case(Weight::Regular, SUM_DIGITS);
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
        let case = self.style.fonts.case(Weight::Regular, SUM_DIGITS);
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

    /// A row of tiles in the fault's shade, which a player can cross out.
    fn list(&self, symbols: &[Symbol], size: Points) -> Vec<Mark<'a>> {
        let (side, count) = (TILE * self.pitch(), symbols.len() as f32);
        let left = self.border.centre() - side * count / 2.0;
        let top = self.border.bottom() + LIST_ROOM * self.pitch() - side;
        let tiles =
            (0..symbols.len()).map(|place| Area::square(left + side * place as f32, top, side));
        let shapes = tiles.clone().map(|tile| Shape::Rectangle(tile.inset(0.04 * side))).collect();
        let digits = tiles.zip(symbols.iter().copied());
        let signs = self.signs("list", Weight::Regular, size, digits);
        [Mark::Fill { class: "shade", ink: SHADE, shapes }].into_iter().chain(signs).collect()
    }
}
