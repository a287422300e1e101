//! One step as a picture: the board with its pencil marks, and the words beside it.

use itertools::Itertools;

use super::card::{GAP, side_of};
use super::{
    Align, Area, BookError, Cards, Content, DEEP_SHADE, Figure, LEAST_TYPE, Paragraph, Picture,
    Points, SHADE, TextStyle,
};
use crate::vocabulary::path::{Position, Step};
use crate::vocabulary::{Id, Kind, Primitive, Sudoku, Technique};

// As shares of the grid's side: the margin, the column of words, and the size of their type.
const MARGIN: f32 = 0.05;
const COLUMN: f32 = 0.7;
const TYPE: f32 = 0.032;

pub struct Lesson<'a> {
    pub id: &'a Id,
    /// From 1.
    pub number: usize,
    pub clues: &'a Sudoku,
    /// The position before the step.
    pub position: &'a Position,
    pub step: &'a Step,
}

impl Lesson<'_> {
    pub fn picture<'a>(&self, cards: &Cards<'a>) -> Result<Picture<'a>, BookError> {
        let (kind, step, content) = (self.clues.kind(), self.step, self.content());
        let side = legible_side(cards, kind);
        let margin = MARGIN * side;
        let style = cards.style(side);
        let figure = Figure::new(Area::square(margin, margin, side), kind, style);
        let mut tall = side * (1.0 + style.room_below(kind));
        let mut marks = Vec::from_iter(
            figure.marks(&content).chain(figure.pencil(self.position.marks(), step)),
        );
        if let Some(rules) = cards.unseen_rules(kind, side)? {
            let top = margin + tall + GAP * side;
            tall += GAP * side + rules.height();
            marks.extend(rules.at((margin, top)));
        }

        let (size, mut top, title) =
            (TYPE * side, margin, format!("Puzzle {}, step {}", self.id, self.number));
        let mut write = |text: &str, style: TextStyle| {
            let paragraph = Paragraph::fit(
                cards.fonts,
                text,
                style,
                (COLUMN * side, margin + tall - top),
                LEAST_TYPE,
            )?;
            let start = top;
            top += paragraph.height() + 0.7 * size;
            marks.extend(paragraph.at(Align::Left(side + 2.0 * margin), start));
            Ok::<_, BookError>(())
        };
        write(
            &format!("{} ({})", heading(step.technique), step.rating),
            TextStyle::bold(1.45 * size),
        )?;
        write(&title, TextStyle::regular(0.85 * size))?;
        write(&format!("{}.", sentence(&step.reason)), TextStyle::regular(size))?;
        write(&format!("{}.", step.action()), TextStyle::bold(size))?;
        let chains = step.chains.iter().map(|chain| {
            chain.iter().map(|link| format!("{}: {}", link.claim, link.reason)).join("\n")
        });
        // Chains that do not fit in the least type are left to the arrows.
        match write(&Vec::from_iter(chains).join("\n—\n"), TextStyle::regular(0.85 * size)) {
            Ok(()) | Err(BookError::TooLong(_)) => {}
            Err(other) => return Err(other),
        }
        let (width, height) = ((1.0 + COLUMN) * side + 3.0 * margin, tall + 2.0 * margin);
        Ok(Picture {
            width,
            height,
            title,
            description: format!("{} {step}", content.symbols.line()),
            marks,
        })
    }

    /// The cells of the pattern are dark. Its houses are light, unless there are many or the rules use shade.
    fn content(&self) -> Content {
        let Content { bold, mut drawing, .. } = Content::puzzle(self.clues);
        let sheet = self.clues.kind().sheet();
        let tints = &mut drawing.tints;
        let ink = if tints.len() > 1 { DEEP_SHADE + SHADE } else { DEEP_SHADE };
        if tints.is_empty() && self.step.chains.is_empty() {
            let named = |primitive| match primitive {
                Primitive::Region(region) => Some((region.name.to_string(), region.squares)),
                Primitive::Sum(sum) => Some((sum.title(sheet), sum.squares)),
                Primitive::Bond(bond) => Some((bond.title(sheet), bond.squares)),
                Primitive::Pair(_) | Primitive::Domain(_) => None,
            };
            let all = self.clues.rules().primitives().into_iter().filter_map(named);
            let houses = all.filter(|(name, _)| self.step.houses.contains(name));
            tints.push((SHADE, houses.flat_map(|(_, squares)| squares).collect()));
        }
        tints.push((ink, self.step.cells.iter().map(|&cell| sheet.square_at(cell)).collect()));
        Content { symbols: self.position.board(), bold, drawing }
    }
}

/// The usual side of a grid, or more if its pencil marks would be too small to print.
fn legible_side(cards: &Cards<'_>, kind: Kind) -> Points {
    let usual = side_of(kind);
    let marks = Figure::new(Area::square(0.0, 0.0, usual), kind, cards.style(usual)).mark_size();
    if marks < LEAST_TYPE { 1.01 * usual * LEAST_TYPE / marks } else { usual }
}

/// As in "Hidden pair" or "XY-wing".
fn heading(technique: Technique) -> String {
    match technique.name().split_once('-') {
        Some((letters, rest)) if letters.bytes().all(|it| it >= b't') => {
            format!("{}-{rest}", letters.to_uppercase())
        }
        _ => sentence(&technique.name().replace('-', " ")),
    }
}

/// `text` with a capital, unless it starts with the name of a cell.
fn sentence(text: &str) -> String {
    match text.split_at_checked(1) {
        Some((first, rest)) if !rest.starts_with(|it: char| it.is_ascii_digit()) => {
            first.to_uppercase() + rest
        }
        _ => text.into(),
    }
}
