//! Drawing a picture of each puzzle and of each solution.

mod index;
mod weekdays;

use std::collections::HashMap;

use itertools::Itertools;

use self::index::{INDEX, Row};
use super::printable::{PrintInput, Printable};
use super::{
    Font, JobError, Labels, Length, Monitor, Observer, Output, PictureFormat, Result, Stage,
    Survey, Symbols,
};
use crate::files::output::Folder;
use crate::files::print::{BookError, Cards, Day, Difficulties, Fonts, Rendering};
pub use crate::files::print::{Date, ParseDateError};
use crate::files::read::Keep;
use crate::runtime::{Stop, Workers};
use crate::vocabulary::Sudoku;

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
        /// The width of each picture. By default a cell of a 9x9 is 14 mm wide. One that needs type under
        /// 7 points is refused.
        size: Option<Length>,
        /// How many pixels of a PNG make an inch.
        #[builder(default = 300)]
        dpi: u32,
        /// Gives the puzzles a day each, from this one on. Each picture is then named and captioned by its
        /// day, and has the answer of the day before. A bad record leaves its day empty, and a level that is
        /// named after another weekday is refused.
        from_date: Option<Date>,
        /// The words of the pictures. By default, English.
        #[builder(default)]
        labels: Labels,
        /// Numbers the pictures by their records' order from 1, instead of by the rows' ids.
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

    /// The SVG of one grid, which need not have a solution, with those of its rules that it cannot show. The
    /// digits that `board` has beyond the `clues` are in lighter type.
    pub fn svg(clues: &Sudoku, board: &Sudoku) -> Result<String> {
        let rendering =
            Rendering { format: PictureFormat::Svg, outlines: false, size: None, dpi: 0 };
        let (fonts, labels) = (&Fonts::built_in(), &Labels::default());
        let file =
            Cards { fonts, labels, symbols: Symbols::Digits, rendering }.board(clues, board)?;
        Ok(String::from_utf8_lossy(&file).into())
    }

    /// Reads the puzzles, and draws them. The folder is made if need be.
    pub fn run(self, stop: &Stop, observer: impl Observer) -> Result<DrawSummary> {
        let monitor = &Monitor::new(stop, observer);
        let rows =
            self.name(self.input.read(Keep { fields: true, ..Keep::CLAIMS }, false, monitor)?)?;
        let fonts = self.font.parse();
        let cards = Cards {
            fonts: &fonts,
            labels: &self.labels,
            symbols: self.symbols,
            rendering: self.rendering,
        };
        let levelled = Vec::from_iter(rows.iter().map(|it| &it.puzzle.levelled));
        let difficulties =
            Difficulties::new(&levelled, self.input.survey.levels.as_ref(), &self.labels);
        cards.check_size(&Vec::from_iter(levelled.iter().map(|it| it.puzzle.kind()).unique()))?;
        if let Some(first_day) = self.from_date {
            weekdays::check(&rows, first_day, &difficulties, &self.labels)?;
        }
        let mut folder = Folder::open(&self.folder)?;
        let replaces = check_names(&folder, &rows)?;
        monitor.check_replacing(replaces)?;

        monitor.begin(Stage::Writing, Some(rows.len() as u64));
        let mut drawn = 0;
        let draw = |place: usize| {
            let Row { puzzle: Printable { id, position, levelled, .. }, date, .. } = &rows[place];
            let day = date.map(|date| {
                let yesterday =
                    rows[..place].last().filter(|it| it.puzzle.position + 1 == *position);
                Day {
                    date,
                    difficulty: difficulties.of(levelled),
                    yesterday: yesterday.map(|it| it.puzzle.levelled.puzzle.clone()),
                }
            });
            let (puzzle, number) =
                (&levelled.puzzle, date.map_or(id.to_string(), |it| it.to_string()));
            let clues = cards.puzzle(puzzle, format!("Sudoku {number}"), day.as_ref())?;
            Ok::<_, BookError>([
                clues,
                cards.solution(
                    puzzle,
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
        let row = |mut puzzle: Printable| {
            if self.renumber {
                puzzle.id = (puzzle.position as u64 + 1).into();
            }
            let date = self.from_date.map(|it| it.after(puzzle.position).ok_or(JobError::LastDay));
            let date = date.transpose()?;
            let stem = date.map_or_else(|| puzzle.id.file_stem(), |date| date.to_string());
            Ok(Row {
                puzzle,
                date,
                files: ["puzzle", "solution"]
                    .map(|part| format!("{part}-{stem}.{}", self.rendering.format)),
            })
        };
        puzzles.into_iter().map(row).collect()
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
