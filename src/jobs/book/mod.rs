//! Laying out the puzzles of files as a print-ready PDF.

mod index;
mod pictures;

use std::collections::HashMap;
use std::path::PathBuf;

use itertools::Either;
pub use pictures::PictureError;

use super::printable::{PrintInput, Printable};
use super::{
    BookDesign, BookWarning, Cover, Font, JobError, Markdown, Monitor, Observer, Output, Result,
    Stage, Survey,
};
use crate::engines::key;
use crate::files::print::{Interior, Manuscript, Matter, PuzzleGroup, SortOrder, sections};
use crate::files::read::{Keep, Place};
use crate::files::wording::Lettering;
use crate::files::write::{Encoder, Layout};
use crate::runtime::{Stop, Stopped};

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
    index: Option<(Layout, Output)>,
    sections: Vec<BookSection>,
    lettering: Lettering,
}

/// A part of a book that has its own puzzles.
#[derive(Clone, Debug, bon::Builder)]
pub struct BookSection {
    /// The files of its puzzles. They are read as those of the book's survey would be.
    #[builder(start_fn)]
    files: Vec<PathBuf>,
    /// Without one, its puzzles get a section for each level of each kind.
    #[builder(into)]
    heading: Option<String>,
    /// The pages before its puzzles.
    #[builder(into)]
    introduction: Option<Markdown>,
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
        /// Also writes a row for each printed puzzle: its `number`, `page`, `answer_page` and `file`, and its columns.
        index: Option<Output>,
        /// Its parts, in order. With any, the survey has no puzzles of its own.
        #[builder(default)]
        sections: Vec<BookSection>,
        /// Grades every puzzle, whatever level and rating its row gives.
        #[builder(default)]
        regrade: bool,
    ) -> Result<Self> {
        let design = design.checked()?;
        let has_puzzles =
            !survey.files.is_empty() || survey.entries.iter().flatten().next().is_some();
        if has_puzzles && !sections.is_empty() {
            return Err(JobError::PuzzlesBesideSections);
        }
        let introductions = sections.iter().flat_map(|section| &section.introduction);
        let pages = design.front_pages.iter().chain(&design.back_pages).chain(introductions);
        let photos = cover.iter().flat_map(|(cover, _)| &cover.image).chain(&design.logo);
        let mut inputs = Vec::from_iter(pages.flat_map(pictures::files));
        inputs.extend(font.paths().chain(photos.map(|photo| &photo.path)).cloned());
        inputs.extend(sections.iter().flat_map(|section| section.files.clone()));
        let pdf = |output: Output| {
            output.check_binary("a PDF")?;
            output.check_name("a PDF", "pdf")?;
            survey.checked(output.protect(&inputs))
        };
        let output = pdf(output)?;
        let cover = cover.map(|(cover, output)| pdf(output).map(|it| (cover, it))).transpose()?;
        let is_interior =
            |other: &Output| other.collides_with(&output) || other.path() == output.path();
        if cover.as_ref().is_some_and(|(_, cover)| is_interior(cover)) {
            return Err(JobError::CoverIsInterior);
        }
        let table = |index: Output| {
            let pdfs = cover.iter().map(|(_, cover)| cover).chain([&output]);
            if pdfs.into_iter().any(|it| it.collides_with(&index) || it.path() == index.path()) {
                return Err(JobError::IndexIsPdf);
            }
            Ok((index::layout(&index)?, survey.checked(index.protect(&inputs))?))
        };
        let index = index.map(table).transpose()?;
        let input = PrintInput { survey, regrade };
        let lettering = input.lettering(design.symbols, design.words.is_some())?;
        Ok(Self { input, output, design, font, cover, index, sections, lettering })
    }

    /// Reads the puzzles, lays them out, and writes the PDF.
    pub fn run(self, stop: &Stop, observer: impl Observer) -> Result<BookSummary> {
        let monitor = &Monitor::new(stop, observer);
        let Self { design, input, lettering, .. } = &self;
        let fonts = self.font.parse();
        let manuscript = |page| pictures::manuscript(page, input.survey.scale, stop);
        let front: Vec<_> = design.front_pages.iter().map(manuscript).collect::<Result<_>>()?;
        let back: Vec<_> = design.back_pages.iter().map(manuscript).collect::<Result<_>>()?;
        let introductions =
            self.sections.iter().map(|it| it.introduction.as_ref().map(manuscript).transpose());
        let introductions: Vec<_> = introductions.collect::<Result<_>>()?;
        let (puzzles, counts) = self.read(monitor)?;
        let others = self.cover.iter().map(|it| &it.1).chain(self.index.iter().map(|it| &it.1));
        monitor.check_replacing(others.chain([&self.output]).any(Output::is_replacement))?;

        monitor.begin(Stage::Writing, None);
        let groups = self.groups(&puzzles, &counts, &introductions);
        let mut sections = sections(&groups, input.survey.levels.as_ref(), design)?;
        if let Some(words) = &design.words {
            let printed = sections.iter_mut().flat_map(|section| &mut section.puzzles);
            words.deal(printed.map(|it| (it.puzzle, &mut it.word)), *lettering, &fonts)?;
        }
        let matter =
            Matter { front: &front, sections: &sections, back: &back, lettering: *lettering };
        let interior = Interior::new(design, &fonts, &matter)?;
        let warnings = self.write(&interior, &puzzles, monitor)?;
        Ok(BookSummary {
            puzzles: puzzles.len() as u64,
            pages: interior.page_count() as u64,
            warnings,
            repeats: repeats(&puzzles, lettering.has_kids_levels),
            bad_records: monitor.bad_records()?,
        })
    }

    /// All the good puzzles, and how many each of the publisher's sections has.
    fn read(&self, monitor: &Monitor<'_>) -> Result<(Vec<Printable>, Vec<usize>)> {
        let keep = Keep { fields: self.index.is_some(), ..Keep::CLAIMS };
        let needs_effort = self.design.sort == SortOrder::Ramp;
        if self.sections.is_empty() {
            return Ok((self.input.read(keep, needs_effort, monitor)?, Vec::new()));
        }
        let mut all = Vec::new();
        let mut counts = Vec::new();
        for section in &self.sections {
            let survey =
                Survey { files: section.files.clone(), entries: None, ..self.input.survey.clone() };
            let puzzles = PrintInput { survey, ..self.input }.read(keep, needs_effort, monitor)?;
            counts.push(puzzles.len());
            all.extend(puzzles);
        }
        Ok((all, counts))
    }

    fn groups<'a>(
        &'a self,
        puzzles: &'a [Printable],
        counts: &[usize],
        introductions: &'a [Option<Manuscript>],
    ) -> Vec<PuzzleGroup<'a>> {
        let mut levelled = puzzles.iter().map(|it| &it.levelled);
        if self.sections.is_empty() {
            return vec![PuzzleGroup {
                puzzles: levelled.collect(),
                heading: None,
                introduction: None,
            }];
        }
        let group =
            |(section, &count, introduction): (&'a BookSection, _, &'a Option<_>)| PuzzleGroup {
                puzzles: levelled.by_ref().take(count).collect(),
                heading: section.heading.as_deref(),
                introduction: introduction.as_ref(),
            };
        itertools::izip!(&self.sections, counts, introductions).map(group).collect()
    }

    /// Writes the files, once all of them are known to be possible. Returns what the publisher should know.
    fn write(
        &self,
        interior: &Interior<'_>,
        puzzles: &[Printable],
        monitor: &Monitor<'_>,
    ) -> Result<Vec<BookWarning>> {
        let cover =
            self.cover.as_ref().map(|(cover, output)| interior.cover(cover).map(|it| (it, output)));
        let cover = cover.transpose()?;
        let pdf = interior.pdf(&monitor.stop)?.ok_or(Stopped)?;
        let mut index = None;
        if let Some((mut layout, output)) = self.index.clone() {
            let records = index::records(interior, puzzles, &mut layout);
            index
                .insert(output.open_rows(&layout)?)
                .write(Encoder::new(&layout).encode(records))?;
        }
        self.output.write(pdf.as_slice())?;
        let mut warnings = interior.warnings();
        if let Some(((pdf, warning), output)) = cover {
            output.write(pdf.as_slice())?;
            warnings.extend(warning);
        }
        index.map(|rows| monitor.close(rows)).transpose()?;
        Ok(warnings)
    }
}

/// Small grids have so few classes that most are disguises of each other, and no child notices. So those,
/// and all puzzles of the levels for children, repeat only if they are the same as they stand.
fn repeats(puzzles: &[Printable], is_for_children: bool) -> Vec<(Place, Place)> {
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
