//! One step as a picture: its scene, and the words beside that.

use itertools::Itertools;

use super::card::{GAP, side_of};
use super::{
    Align, Area, BookError, Cards, LEAST_TYPE, Paragraph, Picture, Points, Scene, TextStyle,
};
use crate::files::wording::{sentence, technique_title};
use crate::vocabulary::{Blank, Id, Scale};

// As shares of the scene's width: the margin, the column of words, and the size of their type.
const MARGIN: f32 = 0.05;
const COLUMN: f32 = 0.7;
const TYPE: f32 = 0.032;

pub struct Lesson<'a> {
    pub id: &'a Id,
    /// From 1.
    pub number: usize,
    pub scale: Scale,
    pub scene: Scene,
}

/// What an SVG of a lesson says of itself, so that a book can draw the step again in its own fonts.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct LessonSource {
    /// With all its rules.
    pub puzzle: String,
    pub step: usize,
    pub scale: String,
}

impl Lesson<'_> {
    pub fn picture<'a>(&self, cards: &Cards<'a>) -> Result<Picture<'a>, BookError> {
        let Scene { clues, step, position } = &self.scene;
        let side = self.legible_width(cards);
        let margin = MARGIN * side;
        let area = Area::square(margin, margin, side);
        let (mut marks, mut tall) = self.scene.marks(area, cards.style(side), cards.labels)?;
        if let Some(rules) = cards.unseen_rules(clues.kind(), side)? {
            let top = margin + tall + GAP * side;
            tall += GAP * side + rules.height();
            marks.extend(rules.at((margin, top)));
        }

        let size = TYPE * side;
        let title = format!("Puzzle {}, step {}", self.id, self.number);
        let mut top = margin;
        let mut write = |text: &str, style: TextStyle| {
            let room = (COLUMN * side, margin + tall - top);
            let paragraph = Paragraph::fit(cards.fonts, text, style, room, LEAST_TYPE)?;
            let start = top;
            top += paragraph.height() + 0.7 * size;
            marks.extend(paragraph.at(Align::Left(side + 2.0 * margin), start));
            Ok::<_, BookError>(())
        };
        let heading = format!("{} ({})", technique_title(step.technique), step.rating);
        write(&heading, TextStyle::bold(1.45 * size))?;
        write(&title, TextStyle::regular(0.85 * size))?;
        write(&sentence(&step.reason), TextStyle::regular(size))?;
        write(&sentence(&step.action()), TextStyle::bold(size))?;
        let mut chains = step.chains.iter().map(|chain| {
            chain.iter().map(|link| format!("{}: {}", link.claim, link.reason)).join("\n")
        });
        // Chains that do not fit in the least type are left to the arrows.
        match write(&chains.join("\n—\n"), TextStyle::regular(0.85 * size)) {
            Ok(()) | Err(BookError::TooLong(_)) => {}
            Err(other) => return Err(other),
        }
        let source = LessonSource {
            puzzle: clues.with_rules(Blank::Dot).to_string(),
            step: self.number,
            scale: self.scale.to_string(),
        };
        Ok(Picture {
            width: (1.0 + COLUMN) * side + 3.0 * margin,
            height: tall + 2.0 * margin,
            title,
            description: format!("{} {step}", position.board().line()),
            metadata: serde_json::to_string(&source).ok(),
            marks,
        })
    }

    /// The usual width of a grid, or more if its pencil marks would be too small to print.
    fn legible_width(&self, cards: &Cards<'_>) -> Points {
        let usual = side_of(self.scene.clues.kind());
        let marks =
            self.scene.figure(Area::square(0.0, 0.0, usual), cards.style(usual)).mark_size();
        if marks < LEAST_TYPE { 1.01 * usual * LEAST_TYPE / marks } else { usual }
    }
}
