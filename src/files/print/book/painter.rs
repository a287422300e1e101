//! One page being drawn, and the parts that several kinds of page share.

use std::ops::Range;

use itertools::Itertools;

use super::pagination::{Folio, Page};
use super::{BookError, Interior};
use crate::files::print::{Align, Area, Canvas, Paragraph, Points, TextLine, TextStyle};
use crate::files::wording::Labels;

pub struct PagePainter<'a, 'page> {
    pub book: &'a Interior<'a>,
    pub canvas: Canvas<'page>,
    pub body: Area,
    folio: Folio,
}

impl<'a, 'page> PagePainter<'a, 'page> {
    pub fn new(book: &'a Interior<'a>, folio: Folio, canvas: Canvas<'page>) -> Self {
        Self { book, canvas, body: book.tiler.frame.body(folio), folio }
    }

    pub fn draw(mut self, page: &Page) -> Result<(), BookError> {
        match page {
            Page::Title => self.title(),
            Page::Copyright => self.copyright(),
            Page::Prose(page) => self.prose(&self.book.prose[*page]).and(self.footer("")),
            Page::Contents(parts) => self.contents(parts.clone()).and(self.footer("")),
            Page::Rules(puzzle) => {
                self.rules(self.book.puzzles[*puzzle].puzzle.clues()).and(self.footer(""))
            }
            Page::Divider(part) => self.divider(*part).and(self.footer("")),
            &Page::Puzzles { section, ref puzzles, has_heading } => {
                if has_heading {
                    self.part_heading(section)?;
                }
                self.puzzles(puzzles.clone(), has_heading).and(self.footer(self.part_name(section)))
            }
            &Page::Answers { ref puzzles, has_heading } => {
                let part = self.book.sections.len();
                if has_heading {
                    self.part_heading(part)?;
                }
                self.answers(puzzles, has_heading).and(self.footer(self.part_name(part)))
            }
            Page::Blank => Ok(()),
        }
    }

    /// The page number at the fore edge. Beside it, where there is room, stands the book's title
    /// on a left-hand page and `part` on a right-hand one. A page with a footer has the running head too.
    fn footer(&mut self, part: &str) -> Result<(), BookError> {
        let (size, baseline) =
            (self.book.tiler.frame.footer_size(), self.book.tiler.frame.footer_baseline());
        let number = self.line(&self.folio.to_string(), TextStyle::bold(size))?;
        let indent = number.width() + size;
        let (words, edge, beside) = if self.folio.is_right() {
            (part, Align::Right(self.body.right()), Align::Right(self.body.right() - indent))
        } else {
            let title = self.book.design.title.as_str();
            (title, Align::Left(self.body.left), Align::Left(self.body.left + indent))
        };
        self.canvas.text(&number, edge, baseline);
        let words = words.split_whitespace().join(" ");
        let words = self.line(&words, TextStyle::regular(size))?;
        if let Ok(words) = words.fit(self.body.width - indent, self.least()) {
            self.canvas.text(&words, beside, baseline);
        }
        if let Some(text) = &self.book.design.running_head {
            let head = self.line(&text.split_whitespace().join(" "), TextStyle::regular(size))?;
            let baseline = self.book.tiler.frame.running_head_baseline();
            self.canvas.text(&head.fit(self.body.width, self.least())?, edge, baseline);
        }
        Ok(())
    }

    pub fn part_name(&self, part: usize) -> &'a str {
        self.book
            .sections
            .get(part)
            .map_or(self.labels().get("book.answers"), |section| &section.heading)
    }

    /// The smallest type allowed.
    pub fn least(&self) -> Points {
        self.book.tiler.frame.minimums.text
    }

    pub fn line(&self, text: &str, style: TextStyle) -> Result<TextLine<'a>, BookError> {
        TextLine::new(self.book.tiler.fonts, text, style)
    }

    /// `text` across the body, in no more than this `height`.
    pub fn block(
        &self,
        text: &str,
        style: TextStyle,
        height: Points,
    ) -> Result<Paragraph<'a>, BookError> {
        Paragraph::fit(self.book.tiler.fonts, text, style, (self.body.width, height), self.least())
    }

    pub fn labels(&self) -> &'a Labels {
        &self.book.design.labels
    }

    /// The printed numbers of some puzzles, as in "Puzzles 1 to 50".
    pub fn numbers(&self, puzzles: &Range<usize>) -> String {
        match puzzles.len() {
            1 => self.labels().fill("book.puzzle", &[("number", &puzzles.end)]),
            _ => self.labels().fill(
                "book.puzzle-range",
                &[("first", &(puzzles.start + 1)), ("last", &puzzles.end)],
            ),
        }
    }
}
