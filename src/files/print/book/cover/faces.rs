//! What stands on the front, the spine and the back.

use itertools::Itertools;
use krilla::geom::Transform;

use super::{Cover, Wrap, sample};
use crate::files::print::book::{BookError, Interior};
use crate::files::print::{
    Align, Area, BLACK, Canvas, Colour, FINEST_LINE, INCH, LEAST_TYPE, Paragraph, Points, TextLine,
    TextStyle,
};

/// Words keep this far inside the trim and the folds, which is enough for either printer.
const MARGIN: Points = 0.5 * INCH;
/// The foot of the back is left to the barcode.
const BARCODE_ROOM: Points = 1.85 * INCH;
/// How far above their baseline words on the spine have its middle, in ems.
const SPINE_MIDDLE: f32 = 0.28;

struct Painter<'a, 'page> {
    book: &'a Interior<'a>,
    canvas: Canvas<'page>,
    ground: Colour,
    /// For lines and digits on white, and for bands.
    deep: Colour,
    /// For type on the ground, and for what is to stand out from it.
    type_colour: Colour,
    accent: Colour,
}

pub fn draw(
    book: &Interior<'_>,
    cover: &Cover,
    wrap: Wrap,
    canvas: Canvas<'_>,
) -> Result<(), BookError> {
    let (ground, is_light) = (cover.colour, cover.colour.is_light());
    let deep = ground.mixed(Colour::BLACK, if is_light { 0.8 } else { 0.45 });
    let (type_colour, accent) =
        if is_light { (deep, Colour::WHITE) } else { (Colour::WHITE, Colour::GOLD) };
    let mut painter = Painter { book, canvas, ground, deep, type_colour, accent };
    painter.canvas.ink(ground).fill(wrap.whole(), BLACK);
    match &cover.image {
        Some(image) => drop(image.fill(&mut painter.canvas, wrap.whole_front(), ground)),
        None => painter.front(wrap)?,
    }
    painter.spine(wrap.spine)?;
    painter.back(
        wrap.back.inset(MARGIN),
        cover.blurb.as_deref().unwrap_or(book.design.labels.get("cover.blurb")),
    )
}

impl<'a> Painter<'a, '_> {
    fn block(
        &self,
        text: &str,
        style: TextStyle,
        room: (Points, Points),
    ) -> Result<Paragraph<'a>, BookError> {
        Paragraph::fit(self.book.tiler.fonts, text, style, room, LEAST_TYPE)
    }

    fn line(&self, text: &str, style: TextStyle, room: Points) -> Result<TextLine<'a>, BookError> {
        let style = TextStyle::sized(style, style.size.max(LEAST_TYPE));
        TextLine::new(self.book.tiler.fonts, &text.split_whitespace().join(" "), style)?
            .fit(room, LEAST_TYPE)
    }

    fn front(&mut self, wrap: Wrap) -> Result<(), BookError> {
        let (design, safe) = (self.book.design, wrap.front.inset(MARGIN));
        let (centre, unit) = (Align::Centre(safe.centre()), safe.width.min(safe.height) / 20.0);
        self.tiles(wrap.whole_front());
        let foot = Area {
            top: safe.bottom() - 2.0 * unit,
            height: wrap.front.height,
            ..wrap.whole_front()
        };
        self.canvas
            .ink(self.deep)
            .fill(Area { height: wrap.whole().height - foot.top, ..foot }, BLACK);
        let last_words = design
            .author
            .as_deref()
            .or(design.answers.then(|| design.labels.get("cover.with-answers")));
        let last_words =
            self.line(last_words.unwrap_or_default(), TextStyle::bold(1.1 * unit), safe.width)?;
        self.canvas.ink(Colour::WHITE).text(&last_words, centre, safe.bottom() - 0.35 * unit);

        let title = self.block(
            &design.title,
            TextStyle::bold(4.2 * unit).in_chosen_font(),
            (safe.width, 0.27 * safe.height),
        )?;
        let mut top =
            self.canvas.ink(self.type_colour).paragraph(title, centre, safe.top + 0.1 * unit);
        if let Some(text) = &design.subtitle {
            let subtitle = self.block(
                text,
                TextStyle::regular(1.3 * unit).in_chosen_font(),
                (safe.width, 0.09 * safe.height),
            )?;
            top = self.canvas.paragraph(subtitle, centre, top);
        }
        let facts = self.line(&self.facts(), TextStyle::bold(0.95 * unit), safe.width - unit)?;
        let badge = Area {
            left: safe.centre() - facts.width() / 2.0 - 0.5 * unit,
            top: top + 0.5 * unit,
            width: facts.width() + unit,
            height: 1.7 * unit,
        };
        self.canvas.ink(self.accent).fill(badge, BLACK);
        self.canvas.ink(self.deep).text(&facts, centre, badge.down(0.5) + 0.36 * facts.size);
        let room = Area {
            top: badge.bottom() + 0.7 * unit,
            height: foot.top - badge.bottom() - 1.4 * unit,
            ..safe
        };
        sample::draw(self.book, self.canvas.ink(self.deep), room)
    }

    /// Faint squares, as of a grid that goes on past the edges.
    fn tiles(&mut self, area: Area) {
        let side = area.width / 6.0;
        self.canvas
            .ink(self.ground.mixed(Colour::WHITE, if self.ground.is_light() { 0.2 } else { 0.06 }));
        for (row, column) in (0..=(area.height / side) as u8)
            .cartesian_product(0..6_u8)
            .filter(|(row, column)| (row + column) % 2 == 1)
        {
            let tile =
                Area::square(area.left + side * f32::from(column), side * f32::from(row), side);
            self.canvas.fill(Area { height: side.min(area.height - tile.top), ..tile }, BLACK);
        }
    }

    /// How many puzzles there are, from which level to which, and whether the print is large.
    fn facts(&self) -> String {
        let (book, labels) = (self.book, &self.book.design.labels);
        let levels = book.puzzles.iter().map(|(_, difficulty)| difficulty);
        let range = match (levels.clone().min_by_key(|it| it.rank), levels.max_by_key(|it| it.rank))
        {
            (Some(first), Some(last)) if first.title != last.title => {
                format!("{} – {}", first.title, last.title)
            }
            (only, _) => only.map_or(String::new(), |it| it.title.clone()),
        };
        let large = book.design.large_print.then(|| labels.get("cover.large-print").into());
        [book.count(book.puzzles.len()), range].into_iter().chain(large).join(" · ")
    }

    /// The title and the author read downward, if the book is thick enough for them.
    fn spine(&mut self, spine: Area) -> Result<(), BookError> {
        let (design, length) = (self.book.design, spine.height - 2.0 * MARGIN);
        let whole = [&design.title].into_iter().chain(&design.subtitle).join(" · ");
        let mut reach: f32 = 0.55;
        for text in [&whole].into_iter().chain(&design.author) {
            let line = self.line(text, TextStyle::bold(LEAST_TYPE), Points::MAX)?;
            reach = reach.max(line.reach(SPINE_MIDDLE));
        }
        let size = ((spine.width / 2.0 - design.printer.fold_clearance()) / reach).min(22.0);
        if size < LEAST_TYPE || !design.printer.allows_spine_text(self.book.page_count()) {
            return Ok(());
        }
        let author = self
            .line(
                design.author.as_deref().unwrap_or_default(),
                TextStyle::regular(0.8 * size),
                0.35 * length,
            )
            .ok();
        let room = length - author.as_ref().map_or(0.0, TextLine::width) - size;
        let title = self
            .line(&whole, TextStyle::bold(size), room)
            .or_else(|_| self.line(&design.title, TextStyle::bold(size), room));
        let downward = Transform::from_row(0.0, 1.0, -1.0, 0.0, spine.centre(), spine.top + MARGIN);
        self.canvas.ink(self.type_colour).transformed(downward, |canvas| {
            for (line, align) in [(title.ok(), Align::Left(0.0)), (author, Align::Right(length))] {
                line.inspect(|line| canvas.text(line, align, SPINE_MIDDLE * line.size));
            }
        });
        Ok(())
    }

    fn back(&mut self, safe: Area, blurb: &str) -> Result<(), BookError> {
        let (left, unit) = (Align::Left(safe.left), safe.width.min(safe.height) / 20.0);
        let end = safe.bottom() + MARGIN - BARCODE_ROOM;
        let title = self.block(
            &self.book.design.title,
            TextStyle::bold(1.7 * unit).in_chosen_font(),
            (safe.width, 0.16 * safe.height),
        )?;
        let top = self.canvas.ink(self.type_colour).paragraph(title, left, safe.top + 0.6 * unit)
            + 0.3 * unit;
        self.canvas
            .ink(self.accent)
            .fill(Area { top, width: 3.0 * unit, height: 0.2 * unit, ..safe }, BLACK);
        let blurb = self.block(
            blurb,
            TextStyle::regular((0.8 * unit).max(LEAST_TYPE)),
            (safe.width, end - top - unit),
        )?;
        let top = self.canvas.ink(self.type_colour).paragraph(blurb, left, top + unit) + unit;
        self.contents(Area { top, height: end - top, ..safe }, unit)
    }

    /// A card that lists the sections, if `room` holds it.
    fn contents(&mut self, room: Area, unit: Points) -> Result<(), BookError> {
        let (book, sections) = (self.book, self.book.sections);
        let row = (room.height / (sections.len() + 1) as f32).min(2.0 * unit);
        if 0.42 * row < LEAST_TYPE {
            return Ok(());
        }
        let card = Area { height: row * (sections.len() as f32 + 0.6), ..room };
        let (inner, size) = (card.inset(0.45 * row), 0.42 * row);
        self.canvas.ink(self.deep).fill(card, 0);
        for (above, section) in sections.iter().enumerate() {
            let baseline = card.top + row * (above as f32 + 0.95);
            let count = self.line(
                &book.count(section.puzzles.len()),
                TextStyle::regular(size),
                inner.width,
            )?;
            self.canvas.text(&count, Align::Right(inner.right()), baseline);
            let (diameter, right) = (0.62 * size, inner.right() - 7.2 * size);
            let dots = section
                .difficulty
                .as_ref()
                .and_then(|it| Some((it, right - it.dots_width(diameter)?)));
            let heading = |end: Points| {
                self.line(&section.heading, TextStyle::bold(size), end - inner.left - 0.5 * size)
            };
            let (heading, dots) = match dots.map(|(_, left)| heading(left)) {
                Some(Ok(heading)) => (heading, dots),
                _ => (heading(inner.right() - count.width())?, None),
            };
            self.canvas.text(&heading, Align::Left(inner.left), baseline);
            if let Some((difficulty, left)) = dots {
                self.canvas.paint(
                    difficulty.dots(
                        Area::square(left, baseline - 1.05 * diameter, diameter),
                        FINEST_LINE,
                    ),
                );
            }
        }
        Ok(())
    }
}
