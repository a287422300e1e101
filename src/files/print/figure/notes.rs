//! What a puzzle tells beside its clues: signs in cells, cages with their sums, and the digits of a fault.

use super::outline::outlines;
use super::{Content, Figure, Mark, SHADE, Shape, Word};
use crate::files::print::{Area, Points, Weight};
use crate::vocabulary::{Cage, Constraint, Decoration, Kind, Sign, Square, Symbol};

/// How far inside its cell a sign lies, in cells, and its ink.
const SIGN_INSET: f32 = 0.14;
const SIGN_INK: u8 = 48;
/// How far inside its cells a cage runs, and how long its dashes are, both in cells.
const CAGE_INSET: f32 = 0.1;
const DASH: f32 = 0.065;
/// The size of a sum's type in cells, and how large it may grow to keep the print rules.
const SUM_SIZE: f32 = 0.25;
const LARGEST_SUM: f32 = 0.35;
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
    /// The size of the type of its notes, if it has any.
    pub fn note_size(&self) -> Option<Points> {
        let pitch = self.pitch();
        match self.style.notes {
            true if self.kind.has_fault() => Some(TILE_TYPE * TILE * pitch),
            true if self.kind.has(Constraint::Killer) => {
                Some((SUM_SIZE * pitch).max(self.style.least_type).min(LARGEST_SUM * pitch))
            }
            _ => None,
        }
    }

    pub(super) fn notes(&self, decorations: &[Decoration], content: &Content) -> Vec<Mark<'a>> {
        if !self.style.notes {
            return Vec::new();
        }
        let size = self.note_size().unwrap_or_default();
        let (mut signs, mut cages, mut lists) = (Vec::new(), Vec::new(), Vec::new());
        for decoration in decorations {
            match decoration {
                Decoration::Sign(square, sign) => signs.push(self.sign(*square, *sign)),
                Decoration::Cage(cage) => cages.push(cage),
                Decoration::List(symbols) => lists.extend(self.list(symbols, size)),
                // These are the tints and the lines of the figure, and the text of its card.
                Decoration::Shade(_) | Decoration::Border(_) | Decoration::Words => {}
            }
        }
        // The outline keeps a sign visible on a shaded cell.
        let mut marks = vec![
            Mark::Fill { class: "signs", ink: SIGN_INK, shapes: signs.clone() },
            Mark::Stroke { class: "sign-outlines", width: self.thin, dash: None, shapes: signs },
        ];
        if !cages.is_empty() {
            marks.extend(self.cages(&cages, content, size));
        }
        marks.extend(lists);
        marks
    }

    fn sign(&self, square: Square, sign: Sign) -> Shape {
        let area = self.cell(square).inset(SIGN_INSET * self.pitch());
        match sign {
            Sign::Square => Shape::Rectangle(area),
            Sign::Circle => Shape::Circle(area),
        }
    }

    /// Each sum sits in a gap at the first corner of its cage.
    fn cages(&self, cages: &[&Cage], content: &Content, size: Points) -> Vec<Mark<'a>> {
        let (pitch, case) = (self.pitch(), self.style.fonts.case(Weight::Regular, SUM_DIGITS));
        let lines =
            cages.iter().flat_map(|cage| outlines(self.kind.sheet(), &cage.squares, CAGE_INSET));
        let shapes = lines.map(|corners| self.polygon(corners)).collect();
        let width = (0.8 * self.thin).max(self.style.finest_line);
        let mut marks =
            vec![Mark::Stroke { class: "cages", width, dash: Some(DASH * pitch), shapes }];

        let (mut words, mut gaps) = (Vec::new(), Vec::new());
        for Cage { squares, sum } in cages {
            let (text, corner) = (sum.to_string(), self.cell(squares[0]).inset(self.heavy / 2.0));
            let gap =
                Area { width: size * (case.width(&text) + 0.26), height: 1.04 * size, ..corner };
            let tint = content.tints.iter().rfind(|(_, shaded)| shaded.contains(squares[0]));
            gaps.push((tint.map_or(0, |&(ink, _)| ink), gap));
            words.push(Word { text, middle: gap.middle() });
        }
        gaps.sort_by_key(|&(ink, _)| ink);
        marks.extend(gaps.chunk_by(|a, b| a.0 == b.0).map(|gaps| {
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
