//! A bold heading over one paragraph, as rules stand beside a grid.

use super::{Align, BookError, Fonts, Mark, Paragraph, Point, Points, TextStyle};

/// The space between the heading and the text, in sizes of type.
const SPACE: f32 = 0.3;

pub struct Passage<'a> {
    heading: Paragraph<'a>,
    text: Paragraph<'a>,
    size: Points,
}

impl<'a> Passage<'a> {
    /// Sets both in type of this `size`, on as many lines as `width` needs.
    pub fn new(
        fonts: &'a Fonts<'a>,
        heading: &str,
        text: &str,
        size: Points,
        width: Points,
    ) -> Result<Self, BookError> {
        Ok(Self {
            heading: Paragraph::new(fonts, heading, TextStyle::bold(size), width)?,
            text: Paragraph::new(fonts, text, TextStyle::regular(size), width)?,
            size,
        })
    }

    pub fn height(&self) -> Points {
        self.heading.height() + SPACE * self.size + self.text.height()
    }

    /// Its lines, with their top left corner at this point.
    pub fn at(self, (left, top): Point) -> impl Iterator<Item = Mark<'a>> {
        let text_top = top + self.heading.height() + SPACE * self.size;
        self.heading.at(Align::Left(left), top).chain(self.text.at(Align::Left(left), text_top))
    }
}
