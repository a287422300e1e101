//! The pages of words: the title and its back, the contents, and the dividers.

use std::ops::Range;

use itertools::Itertools;

use super::BookError;
use super::layout::Frame;
use super::painter::PagePainter;
use crate::files::print::{Align, Area, BLACK, Colour, Points, SHADE, TextStyle};

/// A heading's size, the room that it takes, and a row of the contents, all in sizes of text.
const HEADING: f32 = 1.9;
pub const HEADING_ROOM: f32 = 3.8;
const CONTENTS_ROW: f32 = 3.6;

/// How many parts one page of contents lists.
pub fn contents_per_page(frame: &Frame) -> usize {
    (((frame.body_height() / frame.text_size() - HEADING_ROOM) / CONTENTS_ROW) as usize).max(1)
}

impl PagePainter<'_, '_> {
    pub fn title(&mut self) -> Result<(), BookError> {
        let (design, body, size) = (self.book.design, self.body, self.book.tiler.frame.text_size());
        let centre = Align::Centre(body.centre());
        let style = TextStyle::bold((body.width / 7.0).max(self.least())).in_chosen_font();
        let title = self.block(&design.title, style, 0.3 * body.height)?;
        let top = body.down(0.34) - title.height();
        let end = self.canvas.paragraph(title, centre, top);

        let style = TextStyle::regular(1.5 * size);
        let subtitle = match &design.subtitle {
            Some(text) => self.block(text, style.in_chosen_font(), 0.16 * body.height)?,
            None => {
                self.block(&self.book.count(self.book.puzzles.len()), style, 0.16 * body.height)?
            }
        };
        self.canvas.paragraph(subtitle, centre, end + 0.02 * body.height);

        let side = (0.36 * body.width).min(0.24 * body.height);
        let square = Area::square(body.centre() - side / 2.0, body.down(0.55), side);
        match &design.logo {
            Some(logo) => {
                let (width, height) = logo.size_within((1.6 * side, side), Points::MAX);
                let (x, y) = square.middle();
                let area = Area { left: x - width / 2.0, top: y - height / 2.0, width, height };
                logo.fill(&mut self.canvas, area, Colour::WHITE);
            }
            None => self.emblem(square),
        }
        if let Some(author) = &design.author {
            let style = TextStyle::regular(1.25 * size).in_chosen_font();
            let author = self.block(author, style, 0.16 * body.height)?;
            let top = body.bottom() - author.height();
            self.canvas.paragraph(author, centre, top);
        }
        Ok(())
    }

    /// A box of nine tiles that darken toward one corner.
    fn emblem(&mut self, square: Area) {
        let gap = square.width / 28.0;
        let pitch = (square.width + gap) / 3.0;
        for (row, column) in (0..3u8).flat_map(|row| (0..3).map(move |column| (row, column))) {
            let (left, top) = (pitch * f32::from(column), pitch * f32::from(row));
            let tile = Area::square(square.left + left, square.top + top, pitch - gap);
            self.canvas.fill(tile, [SHADE, 72, 122, 182, BLACK][usize::from(row + column)]);
        }
    }

    pub fn copyright(&mut self) -> Result<(), BookError> {
        let Some(text) = &self.book.design.copyright else { return Ok(()) };
        let style = TextStyle::regular(self.book.tiler.frame.footer_size()).in_chosen_font();
        let notice = self.block(text, style, self.body.height)?;
        let top = self.body.bottom() - notice.height();
        self.canvas.paragraph(notice, Align::Left(self.body.left), top);
        Ok(())
    }

    /// Draws a page's heading over a rule, and returns where the page goes on.
    pub fn heading(&mut self, text: &str) -> Result<Points, BookError> {
        let (body, size) = (self.body, self.book.tiler.frame.text_size());
        let heading =
            self.line(text, TextStyle::bold(HEADING * size))?.fit(body.width, self.least())?;
        self.canvas.text(&heading, Align::Left(body.left), body.top + HEADING * size);
        self.rule(body.top + 2.8 * size, 2.0);
        Ok(body.top + HEADING_ROOM * size)
    }

    /// Draws the heading of a `part` that has no divider, and takes its room off the body.
    pub fn part_heading(&mut self, part: usize) -> Result<(), BookError> {
        let (body, size) = (self.body, self.book.tiler.frame.text_size());
        let name = self.part_name(part).split_whitespace().join(" ");
        let name = self.line(&name, TextStyle::bold(1.55 * size))?.fit(body.width, self.least())?;
        self.canvas.text(&name, Align::Left(body.left), body.top + 1.3 * size);
        self.rule(body.top + 2.1 * size, 2.0);
        let room = self.book.tiler.below_heading().heading_room;
        self.body = Area { top: body.top + room, height: body.height - room, ..body };
        Ok(())
    }

    /// A line across the body, this many times as heavy as the finest.
    pub fn rule(&mut self, y: Points, weight: f32) {
        let line = [(self.body.left, y), (self.body.right(), y)];
        self.canvas.line(line, weight * self.book.tiler.frame.minimums.line);
    }

    pub fn contents(&mut self, parts: Range<usize>) -> Result<(), BookError> {
        let (book, body, size) = (self.book, self.body, self.book.tiler.frame.text_size());
        let mut top = self.heading(self.labels().get("book.contents"))? - size;
        for index in parts {
            let part = &book.plan.parts[index];
            let page = self.line(&part.first_page.to_string(), TextStyle::regular(1.15 * size))?;
            let name = self.line(self.part_name(index), TextStyle::bold(1.15 * size))?;
            let name = name.fit(body.width - page.width() - size, self.least())?;
            let range = self.line(
                &self.numbers(&part.puzzles),
                TextStyle::regular(book.tiler.frame.footer_size()),
            )?;
            let range = range.fit(body.width, self.least())?;
            self.canvas.text(&name, Align::Left(body.left), top + 1.6 * size);
            self.canvas.text(&page, Align::Right(body.right()), top + 1.6 * size);
            self.canvas.text(&range, Align::Left(body.left), top + 2.85 * size);
            top += CONTENTS_ROW * size;
            self.rule(top, 1.0);
        }
        Ok(())
    }

    pub fn divider(&mut self, part: usize) -> Result<(), BookError> {
        let (body, size) = (self.body, self.book.tiler.frame.text_size());
        let centre = Align::Centre(body.centre());
        let style = TextStyle::bold((body.width / 8.0).max(self.least()));
        let name = self.block(self.part_name(part), style, 0.35 * body.height)?;
        let top = body.down(0.42) - name.height();
        let mut top = self.canvas.paragraph(name, centre, top) + size;

        let diameter = body.width / 26.0;
        let difficulty =
            self.book.sections.get(part).and_then(|section| section.difficulty.as_ref());
        if let Some((difficulty, width)) =
            difficulty.and_then(|it| Some((it, it.dots_width(diameter)?)))
        {
            let first = Area::square(body.centre() - width / 2.0, top, diameter);
            self.canvas.paint(difficulty.dots(first, self.book.tiler.frame.minimums.line));
            top += diameter + 1.6 * size;
        }
        let range = self.numbers(&self.book.plan.parts[part].puzzles);
        let range = self.block(&range, TextStyle::regular(1.2 * size), body.bottom() - top)?;
        self.canvas.paragraph(range, centre, top);
        Ok(())
    }
}
