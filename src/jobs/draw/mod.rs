//! Drawing a picture of each puzzle and of each solution.

mod index;

use std::collections::HashMap;
use std::str::FromStr;

use jiff::ToSpan;

use self::index::{INDEX, Row};
use super::printable::{PrintInput, Printable};
use super::{
    Font, JobError, Labels, Length, Monitor, Observer, Output, PictureFormat, Result, Stage,
    Survey, Symbols,
};
use crate::files::output::Folder;
use crate::files::print::{BookError, Cards, Day, Difficulty, Rendering};
use crate::files::read::Keep;
use crate::runtime::Stop;

/// A day, as in `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Date(jiff::civil::Date);

/// A text is not a day.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("give a day of the calendar as YYYY-MM-DD, such as 2027-01-31")]
#[non_exhaustive]
pub struct ParseDateError;

impl FromStr for Date {
    type Err = ParseDateError;

    fn from_str(text: &str) -> Result<Self, ParseDateError> {
        text.parse().ok().map(Self).filter(|date| date.to_string() == text).ok_or(ParseDateError)
    }
}

/// Fills a folder with two pictures for each puzzle, such as `puzzle-ID.svg` and `solution-ID.svg`, and with `index.csv`.
/// Rows are trusted as by [`Book`](super::Book).
///
/// ```
/// use gridmill::Stop;
/// use gridmill::jobs::{Draw, Output, Survey};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # let factory = gridmill::Factory::new(gridmill::Order::new(1).count(2))?;
/// # let output = gridmill::jobs::Output::to("puzzles.csv");
/// # gridmill::jobs::Generate::builder(factory, output).build()?.run(&Stop::new(), |_| {})?;
/// let job = Draw::builder(Survey::of("puzzles.csv"), Output::to("pictures")).outlines(true).build()?;
/// assert_eq!(job.run(&Stop::new(), |_| {})?.drawn, 2);
/// assert!(std::fs::read_to_string("pictures/solution-000002.svg")?.starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Draw {
    input: PrintInput,
    folder: Output,
    font: Font,
    symbols: Symbols,
    labels: Labels,
    rendering: Rendering,
    from_date: Option<Date>,
    renumber: bool,
}

/// What drawing did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawSummary {
    /// How many puzzles were drawn. After a stop, the index lists just these. A run that was to
    /// replace any file is [`JobError::Stopped`] instead, and changes none.
    pub drawn: u64,
    /// How many records were bad.
    pub bad_records: u64,
}

#[bon::bon]
impl Draw {
    /// Checks the job. It changes no file.
    #[builder]
    pub fn new(
        #[builder(start_fn)] survey: Survey,
        #[builder(start_fn)] folder: Output,
        /// The font of the digits. One of the publisher's own implies outlines.
        #[builder(default)]
        font: Font,
        /// What the cells show. By default, digits.
        #[builder(default)]
        symbols: Symbols,
        /// Draws digits as shapes, which look the same everywhere, instead of as text.
        #[builder(default)]
        outlines: bool,
        /// By default, SVG.
        #[builder(default)]
        format: PictureFormat,
        /// The width of each picture. By default a cell of a 9x9 is 14 mm wide.
        size: Option<Length>,
        /// How many pixels of a PNG make an inch.
        #[builder(default = 300)]
        dpi: u32,
        /// Gives the puzzles a day each, from this one on. Each picture is then named and captioned by its
        /// day, and has the answer of the day before.
        from_date: Option<Date>,
        /// The words of the pictures. By default, English.
        #[builder(default)]
        labels: Labels,
        /// Numbers the pictures from 1, instead of by the rows' ids.
        #[builder(default)]
        renumber: bool,
        /// Grades every puzzle, whatever level and rating its row gives.
        #[builder(default)]
        regrade: bool,
    ) -> Result<Self> {
        let folder = folder.protect(&survey.files).protect(font.paths());
        folder.check_folder("")?;
        folder.inside(INDEX).check()?;
        let outlines = outlines || font.paths().next().is_some();
        let (input, rendering) =
            (PrintInput { survey, regrade }, Rendering { format, outlines, size, dpi });
        Ok(Self { input, folder, font, symbols, labels, rendering, from_date, renumber })
    }

    /// Reads the puzzles, and draws them. The folder is made if need be.
    pub fn run(self, stop: &Stop, observer: impl Observer) -> Result<DrawSummary> {
        let monitor = &Monitor::new(stop, observer);
        let rows =
            self.name(self.input.read(Keep { fields: true, ..Keep::CLAIMS }, false, monitor)?)?;
        let mut folder = Folder::open(&self.folder)?;
        let replaces = check_names(&folder, &rows)?;
        monitor.check_replacing(replaces)?;

        monitor.begin(Stage::Writing, Some(rows.len() as u64));
        let (fonts, mut drawn) = (self.font.parse(), 0);
        let cards = Cards {
            fonts: &fonts,
            labels: &self.labels,
            symbols: self.symbols,
            rendering: self.rendering,
        };
        let set = Difficulty::set(
            self.input.survey.levels.as_ref(),
            rows.iter().map(|it| it.puzzle.levelled.level.as_str()),
        );
        let draw = |place: usize| {
            let Row { puzzle: Printable { id, levelled, .. }, date, .. } = &rows[place];
            let day = date.map(|Date(date)| Day {
                date,
                difficulty: Difficulty::new(&levelled.level, set.as_ref(), &self.labels),
                yesterday: place
                    .checked_sub(1)
                    .map(|before| rows[before].puzzle.levelled.puzzle.to_general()),
            });
            let (puzzle, number) =
                (levelled.puzzle.to_general(), date.map_or(id.to_string(), |it| it.to_string()));
            let clues = cards.puzzle(&puzzle, format!("Sudoku {number}"), day.as_ref())?;
            Ok::<_, BookError>([
                clues,
                cards.solution(
                    &puzzle,
                    self.labels.fill("book.solution", &[("number", &number)]),
                    day.as_ref(),
                )?,
            ])
        };
        self.input.survey.pipeline()?.run(
            &monitor.stop,
            0..rows.len(),
            || |place| Ok(draw(place)),
            |files| {
                if stop.is_raised() {
                    return Ok(());
                }
                rows[drawn]
                    .files
                    .iter()
                    .zip(files?)
                    .try_for_each(|(name, file)| folder.write(name, file))?;
                monitor.advance(1, None);
                drawn += 1;
                Ok::<_, JobError>(())
            },
        )?;
        if replaces {
            stop.check()?;
        }
        folder.write(INDEX, index::encode(&rows[..drawn]))?;
        folder.finish(&[])?;
        Ok(DrawSummary { drawn: drawn as u64, bad_records: monitor.bad_records()? })
    }

    /// Gives each puzzle its day, if it has one, and the names of its files.
    fn name(&self, puzzles: Vec<Printable>) -> Result<Vec<Row>> {
        let row = |(mut puzzle, place): (Printable, i32)| {
            if self.renumber {
                puzzle.id = (place as u64 + 1).into();
            }
            let date = self
                .from_date
                .map(|first| first.0.checked_add(place.days()).map(Date))
                .transpose()
                .map_err(|_| JobError::LastDay)?;
            let stem = date.map_or_else(|| puzzle.id.file_stem(), |date| date.to_string());
            Ok(Row {
                puzzle,
                date,
                files: ["puzzle", "solution"]
                    .map(|part| format!("{part}-{stem}.{}", self.rendering.format)),
            })
        };
        puzzles.into_iter().zip(0..).map(row).collect()
    }
}

/// Refuses, before anything is written, a picture that would replace another or an older file.
/// Returns whether any older file is replaced.
fn check_names(folder: &Folder<'_>, rows: &[Row]) -> Result<bool> {
    let (mut taken, mut replaces) = (HashMap::new(), folder.check(INDEX)?);
    for Row { puzzle: Printable { place, .. }, files: [name, solution], .. } in rows {
        // Some file systems do not tell capitals from small letters.
        if let Some(other) = taken.insert(name.to_lowercase(), place) {
            return Err(JobError::SameName {
                places: [other.clone(), place.clone()],
                name: name.clone(),
            });
        }
        replaces |= folder.check(name)? | folder.check(solution)?;
    }
    if rows.is_empty() { Err(JobError::NothingToDraw) } else { Ok(replaces) }
}
