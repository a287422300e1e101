//! Laying out the puzzles of files as a print-ready PDF.

use std::collections::HashMap;

use itertools::Either;

use super::Monitor;
use super::printable::{PrintInput, Printable};
use super::{
    BookDesign, BookWarning, Cover, Font, JobError, Observer, Output, Result, Stage, Survey,
};
use crate::engines::key;
use crate::files::print::{Interior, SortOrder, sections};
use crate::files::read::{Keep, Place};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{LevelSet, Levels};

/// Grids with no more cells than this in a row are for children.
const CHILDRENS_SIDE: usize = 6;

/// Makes the interior of a book, with the rules of each kind, a section for each of its levels, and the answers at the back.
///
/// Every puzzle is proven afresh. Its row's level and rating are trusted, unless the row's solution
/// is wrong or the survey has levels of its own which lack that level.
///
/// ```
/// use gridmill::Stop;
/// use gridmill::jobs::{Book, BookDesign, Output, Survey};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # let factory = gridmill::Factory::new(gridmill::Order::new(1).level("easy"))?;
/// # let output = gridmill::jobs::Output::to("puzzles.csv");
/// # gridmill::jobs::Generate::builder(factory, output).build()?.run(&Stop::new(), |_| {})?;
/// let design = BookDesign::builder().title("Morning Sudoku").trim("a5".parse()?).build();
/// let job = Book::builder(Survey::of("puzzles.csv"), Output::to("book.pdf")).design(design).build()?;
/// assert_eq!(job.run(&Stop::new(), |_| {})?.puzzles, 10);
/// assert!(std::fs::read("book.pdf")?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Book {
    input: PrintInput,
    output: Output,
    design: BookDesign,
    font: Font,
    cover: Option<(Cover, Output)>,
}

/// What went into a book, and what its publisher should know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BookSummary {
    /// How many puzzles it has.
    pub puzzles: u64,
    /// How many pages it has, which is always even.
    pub pages: u64,
    /// What is legal, but may not be wanted.
    pub warnings: Vec<BookWarning>,
    /// Where each puzzle stands that is a disguise of an earlier one, and where that one does.
    /// Both are printed. Of puzzles for children, only exact repeats count.
    pub repeats: Vec<(Place, Place)>,
    /// How many records were bad.
    pub bad_records: u64,
}

#[bon::bon]
impl Book {
    /// Checks the job. It changes no file.
    #[builder]
    pub fn new(
        #[builder(start_fn)] survey: Survey,
        #[builder(start_fn)] output: Output,
        /// Its words and its pages.
        #[builder(default)]
        design: BookDesign,
        /// The font of its words and digits.
        #[builder(default)]
        font: Font,
        /// Also makes the cover that fits this interior, as another PDF.
        #[builder(with = |cover: Cover, output: Output| (cover, output))]
        cover: Option<(Cover, Output)>,
        /// Grades every puzzle, whatever level and rating its row gives.
        #[builder(default)]
        regrade: bool,
    ) -> Result<Self> {
        let design = design.checked()?;
        let picture = cover.iter().flat_map(|(cover, _)| &cover.image).map(|image| &image.path);
        let inputs = Vec::from_iter(font.paths().chain(picture).cloned());
        let checked = |output: Output| {
            output.check_binary("a PDF")?;
            output.check_name("a PDF", "pdf")?;
            survey.checked(output.protect(&inputs))
        };
        let (output, cover) = (
            checked(output)?,
            cover.map(|(cover, output)| checked(output).map(|it| (cover, it))).transpose()?,
        );
        if cover
            .as_ref()
            .is_some_and(|(_, cover)| cover.collides_with(&output) || cover.path() == output.path())
        {
            return Err(JobError::CoverIsInterior);
        }
        Ok(Self { input: PrintInput { survey, regrade }, output, design, font, cover })
    }

    /// Reads the puzzles, lays them out, and writes the PDF.
    pub fn run(self, stop: &Stop, observer: impl Observer) -> Result<BookSummary> {
        let (monitor, fonts) = (&Monitor::new(stop, observer), self.font.parse());
        let puzzles =
            self.input.read(Keep::CLAIMS, self.design.sort == SortOrder::Ramp, monitor)?;
        let mut outputs = self.cover.iter().map(|(_, output)| output).chain([&self.output]);
        monitor.check_replacing(outputs.any(Output::is_replacement))?;
        monitor.begin(Stage::Writing, None);
        let levelled = Vec::from_iter(puzzles.iter().map(|it| &it.levelled));
        let sections = sections(&levelled, self.input.survey.levels.as_ref(), &self.design)?;
        let interior = Interior::new(&self.design, &fonts, &sections)?;
        let cover = self
            .cover
            .as_ref()
            .map(|(cover, output)| interior.cover(cover).map(|it| (it, output)))
            .transpose()?;
        self.output.write(interior.pdf(stop)?.ok_or(Stopped)?.as_slice())?;
        let mut warnings = interior.warnings();
        if let Some(((pdf, warning), output)) = cover {
            output.write(pdf.as_slice())?;
            warnings.extend(warning);
        }
        Ok(BookSummary {
            puzzles: puzzles.len() as u64,
            pages: interior.page_count() as u64,
            warnings,
            repeats: repeats(&puzzles, self.input.survey.levels.as_ref()),
            bad_records: monitor.bad_records()?,
        })
    }
}

/// Small grids have so few classes that most are disguises of each other, and no child notices. So those,
/// and all puzzles of the levels for children, repeat only if they are the same as they stand.
fn repeats(puzzles: &[Printable], levels: Option<&Levels>) -> Vec<(Place, Place)> {
    let is_for_children = levels == Some(&LevelSet::Kids.into());
    let mut firsts = HashMap::new();
    let repeat = |(index, puzzle): (usize, &Printable)| {
        let grid = &puzzle.levelled.puzzle;
        let identity = if is_for_children || grid.kind().side() <= CHILDRENS_SIDE {
            Either::Left(grid.clues().clone())
        } else {
            Either::Right(key(grid))
        };
        let first = *firsts.entry(identity).or_insert(index);
        (first != index).then(|| (puzzle.place.clone(), puzzles[first].place.clone()))
    };
    puzzles.iter().enumerate().filter_map(repeat).collect()
}
