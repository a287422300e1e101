//! The pages of puzzles and of answers.

use std::ops::Range;

use super::layout::{GridRole, Tiling};
use super::painter::PagePainter;
use super::{BookError, Printed};
use crate::files::print::{Align, Area, Content, Points, TextLine, TextStyle};

impl<'a> PagePainter<'a, '_> {
    pub fn puzzles(&mut self, puzzles: Range<usize>, has_heading: bool) -> Result<(), BookError> {
        let (book, kind) = (self.book, self.book.puzzles[puzzles.start].puzzle.kind());
        let tiling = book.tiling(GridRole::Puzzle, kind, has_heading);
        if let Some(rules) = book.tiler.unseen_rules(kind)? {
            self.canvas.paragraph(rules, Align::Left(self.body.left), self.body.top);
        }
        let level_style = TextStyle::regular((0.8 * tiling.label_size).max(self.least()));
        for (place, index) in puzzles.enumerate() {
            let square = tiling.square(self.body, place);
            let Printed { puzzle, difficulty, word, .. } = book.puzzles[index];
            self.canvas.grid(
                &tiling.figure(square),
                &Content::puzzle(puzzle.clues()).spelled(word.as_ref()),
            );
            let room = self.label(&tiling, square, index)?;
            let level = self.line(&difficulty.title, level_style)?.fit(room, self.least())?;
            self.canvas.paint(difficulty.tag(
                level,
                (square.right(), tiling.label_baseline(square)),
                room,
                book.tiler.frame.minimums.line,
            ));

            let (mut room, baseline) = (square.width, tiling.note_baseline(square));
            if let Some(page) = book.plan.answer_pages.get(&index) {
                let note =
                    |label| self.note(&tiling, &self.labels().fill(label, &[("page", page)]), room);
                let note = note("book.answer-on-page").or_else(|_| note("book.page"))?;
                self.canvas.text(&note, Align::Right(square.right()), baseline);
                room -= note.width() + note.size;
            }
            if book.names_kinds()
                && let Ok(name) = self.note(&tiling, &self.labels().kind(kind), room)
            {
                self.canvas.text(&name, Align::Left(square.left), baseline);
            }
        }
        Ok(())
    }

    pub fn answers(&mut self, answers: &[usize], has_heading: bool) -> Result<(), BookError> {
        let book = self.book;
        let tiling =
            book.tiling(GridRole::Answer, book.puzzles[answers[0]].puzzle.kind(), has_heading);
        for (place, &index) in answers.iter().enumerate() {
            let square = tiling.square(self.body, place);
            let Printed { puzzle, word, .. } = book.puzzles[index];
            self.canvas.grid(&tiling.figure(square), &Content::answer(puzzle, word.as_ref()));
            let room = self.label(&tiling, square, index)?;
            let note = |label, room| {
                self.note(
                    &tiling,
                    &self.labels().fill(label, &[("page", &book.plan.puzzle_pages[index])]),
                    room,
                )
            };
            // The long form must leave clear space after the label.
            let note = note("book.page", room - 2.0 * tiling.label_size)
                .or_else(|_| note("book.page-short", room))?;
            self.canvas.text(&note, Align::Right(square.right()), tiling.label_baseline(square));
        }
        Ok(())
    }

    /// Draws the number of a puzzle above its grid on the left, and returns the room that is left beside it.
    fn label(&mut self, tiling: &Tiling, square: Area, puzzle: usize) -> Result<Points, BookError> {
        let label =
            self.line(&self.numbers(&(puzzle..puzzle + 1)), TextStyle::bold(tiling.label_size))?;
        let label = label.fit(0.6 * square.width, self.least())?;
        self.canvas.text(&label, Align::Left(square.left), tiling.label_baseline(square));
        Ok(square.width - label.width() - 0.5 * label.size)
    }

    fn note(&self, tiling: &Tiling, text: &str, room: Points) -> Result<TextLine<'a>, BookError> {
        self.line(text, TextStyle::regular(tiling.note_size))?.fit(room, self.least())
    }
}
