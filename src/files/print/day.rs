//! What a day's picture has around its grid. No type shrinks below the least size: in a narrow picture the
//! parts stand below each other instead.
//!
//! ```text
//!  Monday 4 January 2027     Easy ●○○○○
//!  ┌──────────────────────────────────┐
//!  │               grid               │
//!  └──────────────────────────────────┘
//!  Yesterday's answer   How to play
//!  ┌────────────────┐   Fill the empty
//!  └────────────────┘   cells so that
//! ```

use super::card::{GAP, THIN};
use super::{
    Align, Area, BookError, Cards, Content, Difficulty, Figure, Paragraph, Passage, Picture,
    Points, Style, TextLine, TextStyle, Wordoku,
};
use crate::vocabulary::{Date, Kind, ProvenSudoku};

/// The size of the date's type, and the usual side of yesterday's answer, as shares of the picture's width.
const CAPTION: f32 = 0.046;
const ANSWER: f32 = 0.5;
// In sizes of type: the longest date, the longest with a level beside it, and the narrowest column of rules.
const LONGEST_DATE: f32 = 22.0;
const LONGEST_CAPTION: f32 = 34.0;
const NARROWEST_COLUMN: f32 = 12.0;

/// What a dated picture shows beside its puzzle.
pub struct Day<'a> {
    pub date: Date,
    pub difficulty: Difficulty,
    /// The puzzle whose answer it shows, if there is one.
    pub before: Option<Earlier<'a>>,
}

pub struct Earlier<'a> {
    pub date: Date,
    pub puzzle: &'a ProvenSudoku,
    pub word: Option<&'a Wordoku>,
}

impl<'a> Cards<'a> {
    /// The date and the level, at the top. A level that is named after the day goes without saying.
    pub(super) fn add_caption(
        &self,
        picture: &mut Picture<'a>,
        day: &Day<'_>,
    ) -> Result<(), BookError> {
        let width = picture.width;
        let Style { least_type: least, finest_line, .. } = self.style(width);
        let ring = (0.7 * finest_line).max(self.finest_in_print(width));
        let size = (CAPTION * width).max(least);
        let date = self.labels.date(day.date);
        let title = &day.difficulty.title;
        let title = if date.starts_with(title) { "" } else { title };
        let title = TextLine::new(self.fonts, title, TextStyle::regular((0.85 * size).max(least)))?;

        let date_line = TextLine::new(self.fonts, &date, TextStyle::bold(size))?;
        let room = (width - date_line.width() - size).max(width / 3.0);
        let beside = day.difficulty.fit(title.clone(), room, least);
        let room = width - day.difficulty.tag_width(&beside) - least;
        if width >= LONGEST_CAPTION * least
            && let Ok(date_line) = date_line.fit(room, least)
        {
            picture.marks.push(date_line.at(Align::Left(0.0), size));
            picture.marks.extend(day.difficulty.tag(beside, (width, size), width, ring));
            picture.height = 1.6 * size;
            return Ok(());
        }

        // Every date gets the lines of the longest, so that all the days are of one height.
        let date = Paragraph::new(self.fonts, &date, TextStyle::bold(least), width)?;
        let lines = (LONGEST_DATE * least / width).ceil();
        let baseline = date.height().max(lines * date.leading) + least;
        let title = title.sized(least).fit(width, least)?;
        let right = day.difficulty.tag_width(&title).min(width);
        picture.marks.extend(date.at(Align::Left(0.0), 0.0));
        picture.marks.extend(day.difficulty.tag(title, (right, baseline), width, ring));
        picture.height = baseline + 0.6 * least;
        Ok(())
    }

    /// Yesterday's answer, and all the rules. A day without that answer has its room too, so that the days
    /// are of one size.
    pub(super) fn add_foot(
        &self,
        picture: &mut Picture<'a>,
        kind: Kind,
        day: &Day<'_>,
    ) -> Result<(), BookError> {
        let width = picture.width;
        let gap = GAP * width;
        let top = picture.height + gap;
        let size = self.rules_size(width);
        let name = self.labels.variant(kind);
        let name = name.unwrap_or_else(|| self.labels.get("book.how-to-play").into());
        let text = self.labels.rules(kind, self.lettering);
        let rules = |size, width| Passage::new(self.fonts, &name, &text, size, width);

        let answer_kind = day.before.as_ref().map_or(kind, |it| it.puzzle.kind());
        let answer = |top, side| {
            Figure::new(Area::square(0.0, top, side), answer_kind, self.answer_style(width))
        };
        let least = self.style(width).least_type;
        let mut sides = growing(ANSWER * width, width);
        let side = sides.find(|&side| answer(0.0, side).digit_size() >= least).unwrap_or(width);
        let is_yesterday = day.before.as_ref().is_none_or(|it| it.date.after(1) == Some(day.date));
        let heading =
            self.labels.get(if is_yesterday { "days.yesterday" } else { "days.previous" });
        let heading = Passage::new(self.fonts, heading, "", size, side)?;
        let answer_top = top + heading.height();
        let bottom = answer_top + side;

        let column = width - side - gap;
        let (placed_rules, corner) = if column >= NARROWEST_COLUMN * least {
            let mut fitted_size = size;
            let mut fitted = rules(size, column)?;
            while top + fitted.height() > bottom && fitted_size > least {
                fitted_size = (0.9 * fitted_size).max(least);
                fitted = rules(fitted_size, column)?;
            }
            (fitted, (side + gap, top))
        } else {
            (rules(size, width)?, (0.0, bottom + gap))
        };
        picture.height = bottom.max(corner.1 + placed_rules.height());

        if let Some(Earlier { puzzle, word, .. }) = day.before {
            picture.marks.extend(answer(answer_top, side).marks(&Content::answer(puzzle, word)));
            picture.marks.extend(heading.at((0.0, top)));
            picture.marks.extend(placed_rules.at(corner));
        } else {
            let rules = rules(size, width)?;
            picture.height = picture.height.max(top + rules.height());
            picture.marks.extend(rules.at((0.0, top)));
        }
        Ok(())
    }

    /// Yesterday's answer is small, so it has larger digits for its cells, finer lines and no notes.
    fn answer_style(&self, width: Points) -> Style<'a> {
        let finest_line = self.finest_in_print(width).max(0.6 * THIN);
        Style { notes: false, digit_share: 0.72, finest_line, ..self.style(width) }
    }
}

/// Lengths from `least` up to `most`, each 1% more than the last.
fn growing(least: Points, most: Points) -> impl Iterator<Item = Points> {
    std::iter::successors(Some(least), |length| Some(1.01 * length))
        .take_while(move |&it| it < most)
}
