//! Drawing a picture of each puzzle and of each solution.

mod days;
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
use crate::files::print::{BookError, Cards, Day, Difficulties, Earlier, Fonts, Rendering, Words};
use crate::files::read::Keep;
use crate::files::wording::Lettering;
use crate::runtime::{Stop, Workers};
use crate::vocabulary::{Date, Sudoku};

/// Fills a folder with two pictures for each puzzle, such as `puzzle-ID.svg` and `solution-ID.svg`, and with `index.csv`.
/// Where the rows have a column `date`, that names, orders and captions the pictures. Rows are trusted as by [`Book`](super::Book).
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
    lettering: Lettering,
    words: Option<Words>,
    credit: Option<String>,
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
        /// The words that make the puzzles wordoku. They are taken in the order of the pictures.
        words: Option<Words>,
        /// The line at the foot of each picture of a puzzle.
        #[builder(into)]
        credit: Option<String>,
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
        /// day, and has the answer of the puzzle before. A bad record leaves its day empty, and a level that is
        /// named after another weekday is refused.
        from_date: Option<Date>,
        /// The words of the pictures. By default, English.
        #[builder(default)]
        labels: Labels,
        /// Numbers the pictures by their records' order from 1, instead of by the rows' ids or dates.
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
        let lettering = input.lettering(symbols, words.is_some())?;
        Ok(Self {
            input,
            folder,
            font,
            lettering,
            words,
            credit,
            labels,
            rendering,
            from_date,
            renumber,
        })
    }

    /// The SVG of one grid, which need not have a solution, with those of its rules that it cannot show. The
    /// digits that `board` has beyond the `clues` are in lighter type.
    pub fn svg(clues: &Sudoku, board: &Sudoku) -> Result<String> {
        let rendering =
            Rendering { format: PictureFormat::Svg, outlines: false, size: None, dpi: 0 };
        let (fonts, labels) = (&Fonts::built_in(), &Labels::default());
        let file =
            Cards { fonts, labels, lettering: Lettering::default(), credit: None, rendering }
                .board(clues, board)?;
        Ok(String::from_utf8_lossy(&file).into())
    }

    /// Reads the puzzles, and draws them. The folder is made if need be.
    pub fn run(self, stop: &Stop, observer: impl Observer) -> Result<DrawSummary> {
        let monitor = &Monitor::new(stop, observer);
        let mut rows =
            self.name(self.input.read(Keep { fields: true, ..Keep::CLAIMS }, false, monitor)?)?;
        let fonts = self.font.parse();
        if let Some(words) = &self.words {
            words.deal(
                rows.iter_mut().map(|it| (&it.puzzle.levelled.puzzle, &mut it.word)),
                self.lettering,
                &fonts,
            )?;
        }
        let cards = Cards {
            fonts: &fonts,
            labels: &self.labels,
            lettering: self.lettering,
            credit: self.credit.as_deref(),
            rendering: self.rendering,
        };
        let levelled = Vec::from_iter(rows.iter().map(|it| &it.puzzle.levelled));
        let difficulties =
            Difficulties::new(&levelled, self.input.survey.levels.as_ref(), &self.labels)
                .for_pictures();
        cards.check_size(&Vec::from_iter(levelled.iter().map(|it| it.puzzle.kind()).unique()))?;
        weekdays::check(&rows, self.from_date, &difficulties, &self.labels)?;
        let mut folder = Folder::open(&self.folder)?;
        let replaces = check_names(&folder, &rows)?;
        monitor.check_replacing(replaces)?;

        monitor.begin(Stage::Writing, Some(rows.len() as u64));
        let mut drawn = 0;
        let draw = |place: usize| {
            let Row { puzzle: Printable { id, levelled, .. }, date, before, word, .. } =
                &rows[place];
            let before = before.and_then(|place| {
                let Row { puzzle, date, word, .. } = &rows[place];
                Some(Earlier {
                    date: (*date)?,
                    puzzle: &puzzle.levelled.puzzle,
                    word: word.as_ref(),
                })
            });
            let day = date.map(|date| Day { date, difficulty: difficulties.of(levelled), before });
            let number = date.map_or(id.to_string(), |it| it.to_string());
            let answer_title = self.labels.fill("book.solution", &[("number", &number)]);
            Ok::<_, BookError>([
                cards.puzzle(
                    &levelled.puzzle,
                    word.as_ref(),
                    format!("Sudoku {number}"),
                    day.as_ref(),
                )?,
                cards.solution(&levelled.puzzle, word.as_ref(), answer_title, day.as_ref())?,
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
        folder.write(INDEX, index::encode(&rows[..drawn], self.from_date.is_none()))?;
        folder.finish(&[])?;
        Ok(DrawSummary { drawn: drawn as u64, bad_records: monitor.bad_records()? })
    }

    /// Gives each puzzle its day, if it has one, and the names of its files. Days come in order.
    fn name(&self, mut puzzles: Vec<Printable>) -> Result<Vec<Row>> {
        let row = |puzzle, stem: String| {
            let files = ["puzzle", "solution"]
                .map(|part| format!("{part}-{stem}.{}", self.rendering.format));
            Row { puzzle, date: None, before: None, word: None, files }
        };
        if self.renumber {
            puzzles.iter_mut().for_each(|it| it.id = (it.position as u64 + 1).into());
        }
        let ignores_dates = self.renumber && self.from_date.is_none();
        let dates = if ignores_dates { None } else { days::dates(&puzzles, self.from_date)? };
        let Some(dates) = dates else {
            let by_id = |puzzle: Printable| {
                let stem = puzzle.id.file_stem();
                row(puzzle, stem)
            };
            return Ok(puzzles.into_iter().map(by_id).collect());
        };
        let puzzles_on = dates.iter().copied().counts();
        let dated = Vec::from_iter(dates.into_iter().zip(puzzles).sorted_by_key(|&(date, _)| date));
        let days =
            Vec::from_iter(dated.iter().map(|(date, it)| (*date, it.levelled.puzzle.kind())));
        let by_day = |((date, puzzle), before): ((Date, Printable), _)| {
            let kind = puzzle.levelled.puzzle.kind();
            let stem = if puzzles_on[&date] > 1 && !kind.is_classic() {
                format!("{date}-{}", kind.to_string().trim_start_matches("9x9+"))
            } else {
                date.to_string()
            };
            Row { date: Some(date), before, ..row(puzzle, stem) }
        };
        Ok(dated.into_iter().zip(days::answers_shown(&days)).map(by_day).collect())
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
