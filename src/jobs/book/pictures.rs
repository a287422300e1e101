//! Finding what the pictures of a publisher's pages show: a photo, or a step of a puzzle.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use quick_xml::events::Event as XmlEvent;

use crate::engines::Engine;
use crate::files::FileError;
use crate::files::print::{
    Block, Illustration, LessonSource, Manuscript, Markdown, Photo, PictureLink, Scene,
};
use crate::files::read::{Entry, Reader};
use crate::jobs::{JobError, Result};
use crate::runtime::Stop;
use crate::vocabulary::path::Position;
use crate::vocabulary::{Flaw, Id, Kind, Scale, Sudoku};

/// What an SVG of a step says of itself stands within so many bytes of its start.
const SVG_HEAD: u64 = 10_000_000;
/// The extensions of pictures that no book can hold.
const OTHER_PICTURES: [&str; 9] =
    ["gif", "webp", "bmp", "tif", "tiff", "heic", "avif", "eps", "pdf"];

/// Why a picture of a publisher's page cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// Its file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// It is an address, or a picture in another format.
    #[error(
        "give a PNG or a JPEG on this computer, an SVG of a step from gridmill, or a file of puzzles"
    )]
    Unsupported,
    /// What follows the `#` is not understood.
    #[error("choose a step like puzzles.csv#id=3&step=12")]
    Choice,
    /// Its file has no puzzle with the id that it names.
    #[error("the file has no such puzzle")]
    NoPuzzle,
    /// Its puzzle has not exactly one solution.
    #[error("the puzzle {0}")]
    Unsound(Flaw),
    /// Its puzzle has only so many steps.
    #[error("the puzzle has {0} steps")]
    NoStep(usize),
}

/// One step of one puzzle: the hardest, unless it has a number.
struct WantedStep {
    clues: Sudoku,
    scale: Scale,
    number: Option<NonZeroUsize>,
}

/// The file that `link` names, and what follows its `#`.
fn parts<'a>(link: &'a PictureLink, page: &Markdown) -> (PathBuf, &'a str) {
    let (name, choice) = link.target.rsplit_once('#').unwrap_or((&link.target, ""));
    // Editors write a space in a link like this.
    (page.folder().join(name.replace("%20", " ")), choice)
}

/// The file of `page`, and those of its pictures.
pub fn files(page: &Markdown) -> Vec<PathBuf> {
    let file = |block| match block {
        Block::Picture { picture, .. } => Some(parts(&picture, page).0),
        _ => None,
    };
    page.blocks().into_iter().filter_map(file).chain(page.file.clone()).collect()
}

/// `page` with its pictures. Steps are found on this `scale`.
pub fn manuscript(page: &Markdown, scale: Scale, stop: &Stop) -> Result<Manuscript> {
    let illustration = |link: PictureLink| {
        let found = illustration(&link, page, scale, stop);
        stop.check()?;
        found.map_err(|cause| JobError::Picture {
            page: page.file.as_ref().map_or("a page".into(), |file| file.display().to_string()),
            line: page.line_of(&link),
            target: link.target,
            cause: cause.into(),
        })
    };
    page.blocks().into_iter().map(|block| block.with_picture(illustration)).collect()
}

fn illustration(
    link: &PictureLink,
    page: &Markdown,
    scale: Scale,
    stop: &Stop,
) -> Result<Illustration, PictureError> {
    let (path, choice) = parts(link, page);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if link.target.contains("://")
        || link.target.starts_with("data:")
        || OTHER_PICTURES.contains(&&*extension)
    {
        return Err(PictureError::Unsupported);
    }
    let wanted = match &*extension {
        "png" | "jpg" | "jpeg" => return Ok(Illustration::Photo(Photo::open(&path)?)),
        "svg" => step_of_svg(&path)?,
        _ => step_of_puzzles(&path, choice, scale)?,
    };
    Ok(Illustration::Step(scene(wanted, stop)?.into()))
}

fn step_of_svg(path: &Path) -> Result<WantedStep, PictureError> {
    let file = File::open(path).map_err(|cause| FileError::Read(path.into(), cause))?;
    let wanted = || {
        let source: LessonSource =
            serde_json::from_str(&metadata(BufReader::new(file.take(SVG_HEAD)))?).ok()?;
        Some(WantedStep {
            clues: Entry::parse(&source.puzzle, "", Kind::CLASSIC).ok()?.grid,
            scale: source.scale.parse().ok()?,
            number: NonZeroUsize::new(source.step),
        })
    };
    wanted().ok_or(PictureError::Unsupported)
}

/// The text in the `metadata` of an SVG.
fn metadata(svg: impl io::BufRead) -> Option<String> {
    let mut reader = quick_xml::Reader::from_reader(svg);
    let mut buffer = Vec::new();
    let mut is_inside = false;
    loop {
        match reader.read_event_into(&mut buffer).ok()? {
            XmlEvent::Start(tag) => is_inside = tag.name().as_ref() == "metadata",
            XmlEvent::CData(text) if is_inside => return Some(text.to_string()),
            XmlEvent::Eof => return None,
            _ => {}
        }
    }
}

/// `choice` is like `id=3&step=12`. Without an id the first puzzle is meant.
fn step_of_puzzles(path: &Path, choice: &str, scale: Scale) -> Result<WantedStep, PictureError> {
    let mut id = None;
    let mut number = None;
    for setting in choice.split('&').filter(|it| !it.is_empty()) {
        match setting.split_once('=') {
            Some(("id", value)) => id = Some(Id::from(value)),
            Some(("step", value)) => {
                number = Some(value.parse().map_err(|_| PictureError::Choice)?)
            }
            _ => return Err(PictureError::Choice),
        }
    }
    for entry in Reader::open(path).map_err(|cause| FileError::Read(path.into(), cause))? {
        match entry {
            Ok(entry) if id.as_ref().is_none_or(|id| *id == entry.id) => {
                return Ok(WantedStep { clues: entry.grid, scale, number });
            }
            Err(cause) if id.is_none() => return Err(FileError::from(cause).into()),
            _ => {}
        }
    }
    Err(PictureError::NoPuzzle)
}

/// After a stop its error means nothing.
fn scene(
    WantedStep { clues, scale, number }: WantedStep,
    stop: &Stop,
) -> Result<Scene, PictureError> {
    let mut engine = Engine::new(scale);
    let solved = engine.solve(&clues, 2, stop).map_err(|_| PictureError::NoPuzzle)?;
    let puzzle = solved.puzzle.map_err(PictureError::Unsound)?;
    let path = engine.explain(&puzzle, None, stop).map_err(|_| PictureError::NoPuzzle)?;
    let place = number.map(|number| number.get() - 1).or(path.hardest());
    let place = place
        .filter(|&place| place < path.steps.len())
        .ok_or(PictureError::NoStep(path.steps.len()))?;
    let mut position = Position::new(&clues);
    path.steps[..place].iter().for_each(|step| position.take(step));
    Ok(Scene { clues, position, step: path.steps[place].clone() })
}
