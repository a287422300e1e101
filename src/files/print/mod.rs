//! Books, covers and pictures. All take only proven puzzles, and all draw the same figure.
//!
//! ```text
//!  figure, text ──► marks ──► book pages, cover ────────────► pdf
//!                        └──► picture: a card, a lesson ────► svg, png, pdf
//! ```

mod book;
mod card;
mod colour;
mod day;
mod difficulty;
mod figure;
mod font;
mod font_files;
mod geometry;
mod lesson;
mod mark;
mod passage;
mod pdf;
mod photo;
mod picture;
mod png;
mod scene;
mod shape;
mod svg;
mod text;
mod translucent;
mod wordoku;

pub use book::{
    Block, BookDesign, BookDesignBuilder, BookError, BookWarning, Cover, CoverBuilder, GridRole,
    Illustration, Interior, Manuscript, Markdown, Matter, Paper, ParseTrimError, PictureLink,
    Printer, PuzzleGroup, SortOrder, Trim, sections,
};
pub use card::Cards;
pub use colour::{Colour, ParseColourError};
pub use day::{Day, Earlier};
pub use difficulty::{Difficulties, Difficulty, LevelledPuzzle};
use figure::{Content, Figure, Style};
pub use font::{FontError, Fonts};
use font::{TypeCase, Typeface, Weight};
pub use font_files::Font;
use geometry::{INCH, MILLIMETRE, Points};
pub use geometry::{Length, ParseLengthError};
pub use lesson::{Lesson, LessonSource};
use mark::{Align, BLACK, Mark, Word};
use passage::Passage;
use pdf::Canvas;
pub use pdf::Pdf;
pub use photo::Photo;
use picture::Picture;
pub use picture::{PictureFormat, Rendering};
pub use scene::Scene;
pub use shape::MissingGlyph;
use text::{Paragraph, TextLine, TextStyle};
pub use wordoku::{ParseWordsError, Wordoku, Words};

use super::drawing::{Area, DEEP_SHADE, Point, SHADE, Segment, Shape};

/// The smallest type and the finest line that a press holds. Books, covers and pictures all keep to them.
const LEAST_TYPE: Points = 7.0;
const FINEST_LINE: Points = 0.75;
