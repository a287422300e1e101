//! The publisher's own pages: their blocks flow onto pages, and each page is painted.

use krilla::geom::Transform;

use super::layout::{GridRole, Tiler};
use super::markdown::{Block, Run};
use super::painter::PagePainter;
use super::rich_text::{self, Span};
use super::{BookError, front};
use crate::files::print::{Align, Area, Colour, INCH, Photo, Points, Scene, Style};
use crate::files::wording::{Lettering, sentence, technique_title};

// In sizes of type: from line to line, between paragraphs, and the indent of a list.
const LEADING: f32 = 1.42;
const PARAGRAPH_GAP: f32 = 0.85;
const INDENT: f32 = 1.7;
/// Deeper lists are indented no further.
const DEEPEST: usize = 4;
/// How far slanted type leans, as a share of its height.
const SLANT: f32 = 0.2;
/// A picture is as large as it can be with so many pixels to an inch, and takes no more than this share of a page.
const PIXELS_TO_AN_INCH: f32 = 300.0;
const TALLEST_PHOTO: f32 = 0.75;
/// The width of a step whose marks are legible there, as a share of the body's.
const USUAL_STEP: f32 = 0.75;

/// A text with its pictures.
pub type Manuscript = Vec<Block<Illustration>>;

#[derive(Debug)]
pub enum Illustration {
    Photo(Photo),
    Step(Box<Scene>),
}

/// One page. Its places are measured from the top left of the body.
#[derive(Default)]
pub struct Prose<'a> {
    heading: Option<String>,
    items: Vec<Item<'a>>,
}

enum Item<'a> {
    Text { span: Span<'a>, baseline: Points },
    Photo(&'a Photo, Area),
    Step(&'a Scene, Area),
    Rule(Points),
}

/// The pages of `manuscript`. The first has this `heading`, unless the text starts with one of its own.
pub fn pages<'a>(
    manuscript: &'a Manuscript,
    heading: Option<&str>,
    tiler: &Tiler<'a>,
) -> Result<Vec<Prose<'a>>, BookError> {
    let mut flow = Flow { tiler: *tiler, pages: Vec::new(), used: Points::INFINITY };
    if let Some(heading) = heading
        && !matches!(manuscript.first(), None | Some(Block::Chapter(_)))
    {
        flow.start_chapter(heading);
    }
    manuscript.iter().try_for_each(|block| flow.add(block))?;
    Ok(flow.pages)
}

struct Flow<'a> {
    tiler: Tiler<'a>,
    pages: Vec<Prose<'a>>,
    /// How much of the last page is full.
    used: Points,
}

impl<'a> Flow<'a> {
    fn add(&mut self, block: &'a Block<Illustration>) -> Result<(), BookError> {
        let size = self.tiler.frame.text_size();
        match block {
            Block::Chapter(heading) => self.start_chapter(heading),
            Block::Subheading(runs) => {
                self.used += if self.used > front::HEADING_ROOM * size { 0.5 * size } else { 0.0 };
                // A heading takes two lines of its text along.
                self.make_room(5.0 * size);
                let runs =
                    Vec::from_iter(runs.iter().map(|run| Run { is_bold: true, ..run.clone() }));
                self.write(&runs, 1.2 * size, Align::Left(0.0))?;
                self.used += 0.3 * size;
            }
            Block::Paragraph { runs, depth, bullet } => {
                let indent = INDENT * size * (*depth).min(DEEPEST) as f32;
                if let Some(bullet) = bullet {
                    self.write(&[Run::plain(bullet)], size, Align::Left(indent - INDENT * size))?;
                    self.used -= LEADING * size;
                }
                self.write(runs, size, Align::Left(indent))?;
                self.used += PARAGRAPH_GAP * size * if bullet.is_some() { 0.5 } else { 1.0 };
            }
            Block::Picture { picture: Illustration::Photo(photo), caption } => {
                self.add_photo(photo, caption)?
            }
            Block::Picture { picture: Illustration::Step(scene), caption } => {
                self.add_step(scene, caption)?
            }
            Block::Rule => self.place(1.5 * size, |top| Item::Rule(top + 0.4 * size)),
        }
        Ok(())
    }

    fn start_chapter(&mut self, heading: &str) {
        self.pages.push(Prose { heading: Some(heading.into()), items: Vec::new() });
        self.used = front::HEADING_ROOM * self.tiler.frame.text_size();
    }

    /// Turns the page unless `height` is left on it.
    fn make_room(&mut self, height: Points) {
        if self.used > 0.0 && self.used + height > self.tiler.frame.body_height() {
            self.pages.push(Prose::default());
            self.used = 0.0;
        }
    }

    /// Adds an item of this `height`, which is made from its top.
    fn place(&mut self, height: Points, item: impl FnOnce(Points) -> Item<'a>) {
        self.make_room(height);
        self.pages.last_mut().expect("there is room").items.push(item(self.used));
        self.used += height;
    }

    fn write(&mut self, runs: &[Run], size: Points, align: Align) -> Result<(), BookError> {
        let indent = if let Align::Left(indent) = align { indent } else { 0.0 };
        let width = self.tiler.frame.body_width() - indent;
        for line in rich_text::lines(self.tiler.fonts, runs, size, width)? {
            self.make_room(LEADING * size);
            let start = align.left(line.iter().map(|span| span.text.width()).sum());
            for span in line {
                let span = Span { left: start + span.left, ..span };
                self.place(0.0, |top| Item::Text { span, baseline: top + size });
            }
            self.used += LEADING * size;
        }
        Ok(())
    }

    /// Adds a picture of this size in the middle, and its `caption`, whose first lines stay on its page.
    fn add_picture(
        &mut self,
        (width, height): (Points, Points),
        (caption, align): (&[Run], Align),
        item: impl FnOnce(Area) -> Item<'a>,
    ) -> Result<(), BookError> {
        let frame = self.tiler.frame;
        let size = frame.text_size();
        let lines = rich_text::lines(self.tiler.fonts, caption, size, frame.body_width())?.len();
        self.used += 0.4 * size;
        self.make_room(height + (0.6 + LEADING * lines.min(5) as f32) * size);
        let left = (frame.body_width() - width) / 2.0;
        self.place(height, |top| item(Area { left, top, width, height }));
        self.used += 0.6 * size;
        self.write(caption, size, align)?;
        self.used += PARAGRAPH_GAP * size;
        Ok(())
    }

    fn add_photo(&mut self, photo: &'a Photo, caption: &[Run]) -> Result<(), BookError> {
        let frame = self.tiler.frame;
        let room = (frame.body_width(), TALLEST_PHOTO * frame.body_height());
        let size = photo.size_within(room, INCH / PIXELS_TO_AN_INCH);
        let caption =
            Vec::from_iter(caption.iter().map(|run| Run { is_slanted: true, ..run.clone() }));
        self.add_picture(size, (&caption, Align::Centre(room.0 / 2.0)), |area| {
            Item::Photo(photo, area)
        })
    }

    /// Without a `caption` of the publisher's, a step gets its own words.
    fn add_step(&mut self, scene: &'a Scene, caption: &[Run]) -> Result<(), BookError> {
        let Tiler { frame, labels, .. } = self.tiler;
        let style = step_style(&self.tiler);
        let smallest_type = |width| {
            let figure = scene.figure(Area::square(0.0, 0.0, width), style);
            figure.mark_size().min(figure.smallest_type())
        };
        let widest = frame.body_width().min(0.8 * frame.body_height());
        let mut width = (USUAL_STEP * frame.body_width()).min(0.55 * frame.body_height());
        while smallest_type(width) < frame.minimums.text {
            if width >= widest {
                let (size, least) = (smallest_type(width), frame.minimums.text);
                return Err(BookError::StepTooSmall { kind: scene.clues.kind(), size, least });
            }
            width = (width + 1.0).min(widest);
        }
        let (_, height) = scene.marks(Area::square(0.0, 0.0, width), style, labels)?;
        let step = &scene.step;
        let own_words = [
            Run::bold(sentence(&technique_title(step.technique))),
            Run::plain(format!(" {} {}", sentence(&step.reason), sentence(&step.action()))),
        ];
        let mut words = if caption.is_empty() { own_words.to_vec() } else { caption.to_vec() };
        let rules = labels.unseen_rules(scene.clues.kind(), Lettering::default());
        words.extend(
            rules.map(|rules| Run { is_slanted: true, ..Run::plain(format!("\n{rules}")) }),
        );
        self.add_picture((width, height), (&words, Align::Left(0.0)), |area| {
            Item::Step(scene, area)
        })
    }
}

/// A step is always in digits, as its words are.
fn step_style<'a>(tiler: &Tiler<'a>) -> Style<'a> {
    Style { lettering: Lettering::default(), ..tiler.style(GridRole::Puzzle) }
}

impl PagePainter<'_, '_> {
    pub fn prose(&mut self, page: &Prose) -> Result<(), BookError> {
        page.heading.as_deref().map(|heading| self.heading(heading)).transpose()?;
        let body = self.body;
        let placed =
            |area: &Area| Area { left: body.left + area.left, top: body.top + area.top, ..*area };
        for item in &page.items {
            match item {
                Item::Text { span, baseline } if span.is_slanted => {
                    let slant = Transform::from_row(
                        1.0,
                        0.0,
                        -SLANT,
                        1.0,
                        body.left + span.left,
                        body.top + baseline,
                    );
                    self.canvas.transformed(slant, |canvas| {
                        canvas.text(&span.text, Align::Left(0.0), 0.0)
                    });
                }
                Item::Text { span, baseline } => {
                    self.canvas.text(
                        &span.text,
                        Align::Left(body.left + span.left),
                        body.top + baseline,
                    );
                }
                Item::Photo(photo, area) => {
                    photo.fill(&mut self.canvas, placed(area), Colour::WHITE)
                }
                Item::Step(scene, area) => {
                    let (marks, _) =
                        scene.marks(placed(area), step_style(&self.book.tiler), self.labels())?;
                    self.canvas.paint(marks);
                }
                Item::Rule(y) => self.rule(body.top + y, 1.0),
            }
        }
        Ok(())
    }
}
