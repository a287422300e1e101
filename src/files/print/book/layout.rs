//! Margins, and the places of the grids on a page.
//!
//! ```text
//!   left-hand page      spine      right-hand page
//!  ┌──────────────────────┬──────────────────────┐
//!  │  ┌──────────────┐    │    ┌──────────────┐  │      Puzzle 7      Easy   label
//!  │  │     body     │    │    │     body     │  │      ┌───────────────┐
//!  │  │              │ gutters │              │  │      │     grid      │
//!  │  └──────────────┘    │    └──────────────┘  │      └───────────────┘
//!  │  8  Title            │             Easy  9  │      Answer on page 90   note
//!  └──────────────────────┴──────────────────────┘
//! ```

use super::limits::Minimums;
use super::pagination::Folio;
use super::{BookDesign, Trim};
use crate::files::print::{
    Area, BookError, Figure, Fonts, INCH, Paragraph, Points, Style, TextStyle,
};
use crate::files::wording::{Labels, Lettering};
use crate::runtime::named_enum;
use crate::vocabulary::Kind;

/// The room for a heading above grids, in sizes of text.
const SECTION_HEADING_ROOM: f32 = 3.1;

/// The margins of a book.
#[derive(Clone, Copy)]
pub struct Frame {
    pub trim: Trim,
    pub minimums: Minimums,
    gutter: Points,
    /// At the top, the bottom and the fore edge.
    margin: Points,
    has_running_head: bool,
}

impl Frame {
    pub fn new(design: &BookDesign, pages: usize) -> Self {
        let &BookDesign { trim, printer, .. } = design;
        let minimums = if design.large_print { Minimums::LARGE_PRINT } else { Minimums::STANDARD };
        let margin =
            (trim.width.min(trim.height) * 0.08).clamp(printer.least_margin(), 0.625 * INCH);
        Self {
            trim,
            minimums,
            gutter: printer.gutter(pages),
            margin,
            has_running_head: design.running_head.is_some(),
        }
    }

    /// The size of running text. Other sizes are multiples of it.
    pub fn text_size(&self) -> Points {
        (self.trim.width.min(self.trim.height) / 40.0).clamp(8.0, 14.0).max(self.minimums.text)
    }

    pub fn footer_size(&self) -> Points {
        (self.text_size() * 0.75).max(self.minimums.text)
    }

    /// The footer's descenders just reach the bottom margin.
    pub fn footer_baseline(&self) -> Points {
        self.trim.height - self.margin - 0.3 * self.footer_size()
    }

    pub fn running_head_baseline(&self) -> Points {
        self.margin + 0.8 * self.footer_size()
    }

    fn body_top(&self) -> Points {
        self.margin + if self.has_running_head { 2.2 * self.footer_size() } else { 0.0 }
    }

    pub fn body_width(&self) -> Points {
        self.trim.width - self.gutter - self.margin
    }

    pub fn body_height(&self) -> Points {
        self.trim.height - self.body_top() - self.margin - 2.0 * self.footer_size() - 6.0
    }

    /// All that is inside the margins and above the footer.
    pub fn body(&self, folio: Folio) -> Area {
        let left = if folio.is_right() { self.gutter } else { self.margin };
        Area { left, top: self.body_top(), width: self.body_width(), height: self.body_height() }
    }
}

named_enum! {
    /// What a grid is there for.
    #[non_exhaustive]
    pub enum GridRole {
        /// To be solved.
        Puzzle = "puzzle",
        /// To be looked up.
        Answer = "answer",
    }
}

impl GridRole {
    /// The size of digits, as a share of a cell's side. Clues leave room for the pencil's digits.
    fn digit_share(self) -> f32 {
        match self {
            Self::Puzzle => 0.64,
            Self::Answer => 0.72,
        }
    }

    pub(super) fn least_digit_size(self, minimums: Minimums) -> Points {
        match self {
            Self::Puzzle => minimums.clue,
            Self::Answer => minimums.text,
        }
    }
}

/// All that decides how large the grids of a book are.
#[derive(Clone, Copy)]
pub struct Tiler<'a> {
    pub frame: Frame,
    pub fonts: &'a Fonts<'a>,
    pub labels: &'a Labels,
    pub lettering: Lettering,
    /// The room that a heading takes at the top of the page.
    pub heading_room: Points,
}

/// Equal grids in rows and columns.
#[derive(Clone, Copy)]
pub struct Tiling<'a> {
    kind: Kind,
    style: Style<'a>,
    columns: usize,
    rows: usize,
    side: Points,
    /// The room at the top of the page for the rules that the grids cannot show.
    rules_room: Points,
    /// The room above each grid, and below it.
    head: Points,
    foot: Points,
    pub label_size: Points,
    pub note_size: Points,
}

impl<'a> Tiler<'a> {
    /// The same, for a page that starts with the heading of its section.
    pub fn below_heading(self) -> Self {
        Self { heading_room: SECTION_HEADING_ROOM * self.frame.text_size(), ..self }
    }

    /// Answers are too small for notes, and need none.
    pub fn style(&self, role: GridRole) -> Style<'a> {
        let (Self { fonts, lettering, .. }, minimums) = (*self, self.frame.minimums);
        let (digit_share, notes) = (role.digit_share(), role == GridRole::Puzzle);
        Style {
            fonts,
            lettering,
            digit_share,
            finest_line: minimums.line,
            least_type: minimums.text,
            notes,
        }
    }

    /// The rules that a grid of `kind` cannot show, which head every page of such puzzles.
    pub fn unseen_rules(&self, kind: Kind) -> Result<Option<Paragraph<'a>>, BookError> {
        let Some(rules) = self.labels.unseen_rules(kind, self.lettering) else { return Ok(None) };
        let style = TextStyle::regular(self.frame.footer_size());
        Paragraph::new(self.fonts, &rules, style, self.frame.body_width()).map(Some)
    }

    /// The arrangement of `count` grids that makes them largest.
    pub fn tiling(&self, role: GridRole, kind: Kind, count: usize) -> Tiling<'a> {
        // Rules that cannot be set fail when their page is drawn.
        let rules_room = match (role, self.unseen_rules(kind)) {
            (GridRole::Puzzle, Ok(Some(rules))) => rules.height() + 0.6 * rules.leading,
            _ => 0.0,
        };
        (1..=count)
            .map(|columns| self.arranged(role, kind, columns, count.div_ceil(columns), rules_room))
            .reduce(|best, next| if next.side > best.side { next } else { best })
            .expect("a page holds at least one grid")
    }

    /// The size of the type that would be too small with `count` grids on a page, and the least allowed.
    pub fn too_small(&self, role: GridRole, kind: Kind, count: usize) -> Option<(Points, Points)> {
        let (figure, minimums) = (self.tiling(role, kind, count).any_figure(), self.frame.minimums);
        let digits = (figure.digit_size(), role.least_digit_size(minimums));
        let notes = figure.note_size().map(|size| (size, minimums.text));
        [digits].into_iter().chain(notes).find(|(size, least)| size < least)
    }

    fn arranged(
        &self,
        role: GridRole,
        kind: Kind,
        columns: usize,
        rows: usize,
        rules_room: Points,
    ) -> Tiling<'a> {
        let width = self.frame.body_width();
        let height = (self.frame.body_height() - self.heading_room - rules_room).max(0.0);
        let rough_side = (width / columns as f32).min(height / rows as f32);
        let (style, least) = (self.style(role), self.frame.minimums.text);
        let label_size = (4.5 + rough_side / 32.0).min(20.0).max(least);
        let note_size = (label_size * 0.68).max(least);
        let head = 1.3 * label_size;
        let foot = if role == GridRole::Puzzle { 1.65 * note_size } else { 0.0 };

        let gap = (rough_side * 0.09).clamp(10.0, 0.4 * INCH);
        let share = |room: Points, count: usize, gap: Points| (room + gap) / count as f32 - gap;
        let down =
            (share(height, rows, gap - 0.3 * foot) - head - foot) / (1.0 + style.room_below(kind));
        let side = share(width, columns, gap).min(down).max(0.0);
        let foot = foot + side * style.room_below(kind);
        // Answers are packed close, so their headings take what height is to spare.
        let spare = (height - rows as f32 * (head + side + gap) + gap) / rows as f32;
        let head = if role == GridRole::Answer {
            head + (0.3 * spare).clamp(0.0, 0.3 * label_size)
        } else {
            head
        };
        Tiling { kind, style, columns, rows, side, rules_room, head, foot, label_size, note_size }
    }
}

impl<'a> Tiling<'a> {
    pub fn figure(&self, square: Area) -> Figure<'a> {
        Figure::new(square, self.kind, self.style)
    }

    /// One of its figures, to be measured.
    pub fn any_figure(&self) -> Figure<'a> {
        self.figure(Area::square(0.0, 0.0, self.side))
    }

    /// The square of the grid with this place on its page, in reading order.
    pub fn square(&self, body: Area, place: usize) -> Area {
        let tall = self.head + self.side + self.foot;
        let left = spread(body.width, self.side, self.columns, place % self.columns);
        let height = body.height - self.rules_room;
        let top = self.rules_room + spread(height, tall, self.rows, place / self.columns);
        Area::square(body.left + left, body.top + top + self.head, self.side)
    }

    pub fn label_baseline(&self, square: Area) -> Points {
        square.top - self.head + 0.8 * self.label_size
    }

    pub fn note_baseline(&self, square: Area) -> Points {
        square.bottom() + self.side * self.style.room_below(self.kind) + 1.35 * self.note_size
    }
}

/// Where one of `count` things of this `length` starts. They share out `room`, but stay close
/// enough to read as one block, which is centred.
fn spread(room: Points, length: Points, count: usize, place: usize) -> Points {
    let spare = room - length * count as f32;
    let gaps = (count - 1) as f32;
    let gap = (spare / gaps.max(1.0)).min(0.2 * length);
    (spare - gap * gaps) / 2.0 + (length + gap) * place as f32
}
