//! The pictures of `draw`: a grid, with the rules that it cannot show.

use super::{
    Align, Area, BookError, Content, Day, FINEST_LINE, Figure, Fonts, LEAST_TYPE, Length,
    Paragraph, Passage, Picture, Points, Rendering, Style, TextStyle, Wordoku,
};
use crate::files::wording::{Labels, Lettering};
use crate::vocabulary::{Kind, ProvenSudoku, Sudoku};

/// The width of the lines between cells. Placed at 55% of its size, a picture still has the finest line
/// that a press holds.
pub(super) const THIN: Points = 1.4;
/// The side of a grid of up to nine cells, chosen so that each of nine is 40 wide: 13 cm in all. A larger
/// grid has cells of that size too.
const SIDE: Points = 360.0 * 105.0 / 104.0;
/// The size of the digits, as a share of a cell's side.
const DIGIT_SHARE: f32 = 0.65;
/// The size of the rules' type, and the gap between a grid and its rules, as shares of the grid's side.
const RULES_TYPE: f32 = 0.0345;
pub(super) const GAP: f32 = 0.04;

/// Draws pictures in one style.
#[derive(Clone, Copy)]
pub struct Cards<'a> {
    pub fonts: &'a Fonts<'a>,
    pub labels: &'a Labels,
    pub lettering: Lettering,
    /// The line at the foot of each picture of a puzzle.
    pub credit: Option<&'a str>,
    pub rendering: Rendering,
}

pub(super) fn side_of(kind: Kind) -> Points {
    SIDE * (kind.sheet().side() as f32 / 9.0).max(1.0)
}

impl<'a> Cards<'a> {
    /// Refuses a size at which one of these `kinds` has type that is too small to print.
    pub fn check_size(&self, kinds: &[Kind]) -> Result<(), BookError> {
        let Some(width) = self.rendering.size else { return Ok(()) };
        let too_small = |width| {
            let sizes = kinds.iter().map(|&kind| (kind, self.smallest_type(kind, width)));
            sizes.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, size)| size < LEAST_TYPE)
        };
        let Some((kind, size)) = too_small(width) else { return Ok(()) };
        let enough = width.wider().find(|&wider| too_small(wider).is_none());
        Err(BookError::TooSmall { kind, size, enough: enough.unwrap_or(Length::WIDEST) })
    }

    /// The size in print of the smallest type in a grid that has this `width`.
    fn smallest_type(&self, kind: Kind, width: Length) -> Points {
        let cards = Self { rendering: Rendering { size: Some(width), ..self.rendering }, ..*self };
        let side = side_of(kind);
        let figure = Figure::new(Area::square(0.0, 0.0, side), kind, cards.style(side));
        figure.smallest_type() * cards.rendering.scale(side)
    }

    /// The file of the clues. `title` is what a screen reader says.
    pub fn puzzle(
        &self,
        puzzle: &ProvenSudoku,
        word: Option<&Wordoku>,
        title: String,
        day: Option<&Day<'_>>,
    ) -> Result<Vec<u8>, BookError> {
        let mut picture =
            self.picture(&Content::puzzle(puzzle.clues()).spelled(word), title, day)?;
        match day {
            Some(day) => self.add_foot(&mut picture, puzzle.kind(), day)?,
            None => self.add_unseen_rules(&mut picture, puzzle.kind())?,
        }
        self.add_credit(&mut picture)?;
        self.rendering.file(picture)
    }

    /// The file of a `board` that began with these `clues`.
    pub fn board(&self, clues: &Sudoku, board: &Sudoku) -> Result<Vec<u8>, BookError> {
        let content = Content { symbols: board.clone(), ..Content::puzzle(clues) };
        let mut picture = self.picture(&content, "Sudoku".into(), None)?;
        self.add_unseen_rules(&mut picture, clues.kind())?;
        self.rendering.file(picture)
    }

    /// The file of the solution, with the givens set apart.
    pub fn solution(
        &self,
        puzzle: &ProvenSudoku,
        word: Option<&Wordoku>,
        title: String,
        day: Option<&Day<'_>>,
    ) -> Result<Vec<u8>, BookError> {
        let mut picture = self.picture(&Content::answer(puzzle, word), title, day)?;
        self.add_unseen_rules(&mut picture, puzzle.kind())?;
        self.rendering.file(picture)
    }

    /// How the grid of a picture that has this `width` is drawn. The limits are in the picture's own units.
    pub(super) fn style(&self, width: Points) -> Style<'a> {
        Style {
            fonts: self.fonts,
            lettering: self.lettering,
            digit_share: DIGIT_SHARE,
            finest_line: THIN.max(self.finest_in_print(width)),
            least_type: rounded_up(LEAST_TYPE / self.rendering.scale(width)),
            notes: true,
        }
    }

    /// The finest line that a press holds, in the units of a picture that has this `width`.
    pub(super) fn finest_in_print(&self, width: Points) -> Points {
        rounded_up(FINEST_LINE / self.rendering.scale(width))
    }

    /// The size of the rules' type, in a picture whose grid has this `side`.
    pub(super) fn rules_size(&self, side: Points) -> Points {
        (RULES_TYPE * side).max(self.style(side).least_type)
    }

    /// The name of `kind` over the rules that its figure cannot show, to stand below a grid with this `side`.
    pub(super) fn unseen_rules(
        &self,
        kind: Kind,
        side: Points,
    ) -> Result<Option<Passage<'a>>, BookError> {
        let Some(rules) = self.labels.unseen_rules(kind, self.lettering) else { return Ok(None) };
        let name = self.labels.kind_in(kind, self.lettering);
        Passage::new(self.fonts, &name, &rules, self.rules_size(side), side).map(Some)
    }

    fn add_unseen_rules(&self, picture: &mut Picture<'a>, kind: Kind) -> Result<(), BookError> {
        if let Some(rules) = self.unseen_rules(kind, picture.width)? {
            let top = picture.height + GAP * picture.width;
            picture.height = top + rules.height();
            picture.marks.extend(rules.at((0.0, top)));
        }
        Ok(())
    }

    fn add_credit(&self, picture: &mut Picture<'a>) -> Result<(), BookError> {
        let Some(credit) = self.credit else { return Ok(()) };
        let size =
            (0.85 * self.rules_size(picture.width)).max(self.style(picture.width).least_type);
        let credit = Paragraph::new(self.fonts, credit, TextStyle::regular(size), picture.width)?;
        let top = picture.height + 0.5 * GAP * picture.width;
        picture.height = top + credit.height();
        picture.marks.extend(credit.at(Align::Right(picture.width), top));
        Ok(())
    }

    /// The grid, below the caption of its `day`.
    fn picture(
        &self,
        content: &Content,
        title: String,
        day: Option<&Day<'_>>,
    ) -> Result<Picture<'a>, BookError> {
        let kind = content.symbols.kind();
        let width = side_of(kind);
        let description = content.symbols.line();
        let mut picture =
            Picture { width, height: 0.0, title, description, metadata: None, marks: Vec::new() };
        if let Some(day) = day {
            self.add_caption(&mut picture, day)?;
        }
        let style = self.style(width);
        let figure = Figure::new(Area::square(0.0, picture.height, width), kind, style);
        picture.marks.extend(figure.marks(content));
        picture.height += width * (1.0 + style.room_below(kind));
        Ok(picture)
    }
}

/// An SVG keeps two decimals, and must not round a least size down.
fn rounded_up(size: Points) -> Points {
    (size * 100.0 + 0.1).ceil() / 100.0
}
