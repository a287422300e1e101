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
/// The foot of the back is left to the barcode, which stands on the right, and to a logo.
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
        Some(image) => {
            image.fill(&mut painter.canvas, wrap.whole_front(), ground);
            if cover.title_over_image {
                painter.words_over_image(wrap)?;
            }
        }
        None => painter.front(wrap)?,
    }
    painter.spine(wrap.spine)?;
    let labels = &book.design.labels;
    let is_for_children = book.tiler.lettering.is_for_children();
    let usual = if is_for_children {
        labels.for_children("children.blurb", "cover.blurb")
    } else {
        "cover.blurb"
    };
    painter.back(wrap.back.inset(MARGIN), cover.blurb.as_deref().unwrap_or(labels.get(usual)))
}

/// The words at the top of the front, before they are placed.
struct Masthead<'a> {
    title: Paragraph<'a>,
    subtitle: Paragraph<'a>,
    facts: TextLine<'a>,
    kinds: Paragraph<'a>,
}

impl Masthead<'_> {
    fn height(&self, unit: Points) -> Points {
        let kinds =
            if self.kinds.lines.is_empty() { 0.0 } else { 0.5 * unit + self.kinds.height() };
        self.title.height() + self.subtitle.height() + 2.3 * unit + kinds
    }
}

/// The length by which the type within `safe` is measured.
fn unit_of(safe: Area) -> Points {
    safe.width.min(safe.height) / 20.0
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
        let safe = wrap.front.inset(MARGIN);
        let unit = unit_of(safe);
        self.tiles(wrap.whole_front());
        let foot = self.foot(wrap)?;
        let masthead = self.masthead(safe, 0.27 * safe.height)?;
        let top = safe.top + masthead.height(unit) + 0.7 * unit;
        self.paint_masthead(masthead, safe);
        sample::draw(
            self.book,
            self.canvas.ink(self.deep),
            Area { top, height: foot - top - 0.7 * unit, ..safe },
        )
    }

    /// The words stand on bands of colour, so that they can be read on any picture.
    fn words_over_image(&mut self, wrap: Wrap) -> Result<(), BookError> {
        let safe = wrap.front.inset(MARGIN);
        let unit = unit_of(safe);
        let masthead = self.masthead(safe, 0.16 * safe.height)?;
        let band =
            Area { height: safe.top + masthead.height(unit) + 0.8 * unit, ..wrap.whole_front() };
        self.canvas.ink(self.ground).fill(band, BLACK);
        self.paint_masthead(masthead, safe);
        self.foot(wrap).map(drop)
    }

    /// Draws the band with the author, and returns its top.
    fn foot(&mut self, wrap: Wrap) -> Result<Points, BookError> {
        let design = self.book.design;
        let safe = wrap.front.inset(MARGIN);
        let unit = unit_of(safe);
        let top = safe.bottom() - 2.0 * unit;
        self.canvas
            .ink(self.deep)
            .fill(Area { top, height: wrap.whole().height - top, ..wrap.whole_front() }, BLACK);
        let usual = if design.answers { design.labels.get("cover.with-answers") } else { "" };
        let words = self.line(
            design.author.as_deref().unwrap_or(usual),
            TextStyle::bold(1.1 * unit),
            safe.width,
        )?;
        self.canvas.ink(Colour::WHITE).text(
            &words,
            Align::Centre(safe.centre()),
            safe.bottom() - 0.35 * unit,
        );
        Ok(top)
    }

    fn masthead(&self, safe: Area, title_room: Points) -> Result<Masthead<'a>, BookError> {
        let design = self.book.design;
        let unit = unit_of(safe);
        let title_style = TextStyle::bold(4.2 * unit).in_chosen_font();
        let subtitle_style = TextStyle::regular(1.3 * unit).in_chosen_font();
        let subtitle = design.subtitle.as_deref().unwrap_or_default();
        Ok(Masthead {
            title: self.block(&design.title, title_style, (safe.width, title_room))?,
            subtitle: self.block(subtitle, subtitle_style, (safe.width, 0.09 * safe.height))?,
            facts: self.line(&self.facts(), TextStyle::bold(0.95 * unit), safe.width - unit)?,
            kinds: self.kinds(TextStyle::bold(0.9 * unit), (safe.width, 0.09 * safe.height))?,
        })
    }

    fn paint_masthead(
        &mut self,
        Masthead { title, subtitle, facts, kinds }: Masthead<'a>,
        safe: Area,
    ) {
        let centre = Align::Centre(safe.centre());
        let unit = unit_of(safe);
        let top = self.canvas.ink(self.type_colour).paragraph(title, centre, safe.top + 0.1 * unit);
        let top = self.canvas.paragraph(subtitle, centre, top);
        let badge = Area {
            left: safe.centre() - facts.width() / 2.0 - 0.5 * unit,
            top: top + 0.5 * unit,
            width: facts.width() + unit,
            height: 1.7 * unit,
        };
        self.canvas.paragraph(kinds, centre, badge.bottom() + 0.5 * unit);
        self.canvas.ink(self.accent).fill(badge, BLACK);
        self.canvas.ink(self.deep).text(&facts, centre, badge.down(0.5) + 0.36 * facts.size);
    }

    /// The names of the kinds, or of as many as `room` holds. A book of classic puzzles needs none.
    fn kinds(&self, style: TextStyle, room: (Points, Points)) -> Result<Paragraph<'a>, BookError> {
        let book = self.book;
        let kinds = book.puzzles.iter().map(|it| it.puzzle.kind()).unique();
        // A line breaks only after a dot.
        let names = Vec::from_iter(kinds.map(|kind| {
            book.design.labels.kind_in(kind, book.tiler.lettering).replace(' ', "\u{a0}")
        }));
        let most =
            if book.names_kinds() || book.tiler.lettering.has_words { names.len() } else { 0 };
        for count in (1..=most).rev() {
            let more = if count < names.len() { "\u{a0}…" } else { "" };
            match self.block(&(names[..count].join("\u{a0}· ") + more), style, room) {
                Err(BookError::TooLong(_)) => {}
                list => return list,
            }
        }
        self.block("", style, room)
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

    /// Whether the print is large, how many puzzles there are, and from which level to which.
    fn facts(&self) -> String {
        let (book, labels) = (self.book, &self.book.design.labels);
        let levels = book.puzzles.iter().map(|it| &it.difficulty);
        let range = match (levels.clone().min_by_key(|it| it.rank), levels.max_by_key(|it| it.rank))
        {
            (Some(first), Some(last)) if first.title != last.title => {
                format!("{} – {}", first.title, last.title)
            }
            (only, _) => only.map_or(String::new(), |it| it.title.clone()),
        };
        let large = book.design.large_print.then(|| labels.get("cover.large-print").into());
        large.into_iter().chain([book.count(book.puzzles.len()), range]).join(" · ")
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
        let (left, unit) = (Align::Left(safe.left), unit_of(safe));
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
        if let Some(logo) = &self.book.design.logo {
            let room = ((0.26 * safe.width).min(1.6 * INCH), 0.9 * INCH);
            let (width, height) = logo.size_within(room, Points::MAX);
            let area = Area { left: safe.left, top: safe.bottom() - height, width, height };
            logo.fill(&mut self.canvas, area, self.ground);
        }
        self.contents(Area { top, height: end - top, ..safe }, unit)
    }

    /// A card that lists the sections, or else the kinds, if `room` holds it.
    fn contents(&mut self, room: Area, unit: Points) -> Result<(), BookError> {
        let book = self.book;
        let sections = book
            .sections
            .iter()
            .map(|it| (it.heading.clone(), it.difficulty.as_ref(), it.puzzles.len()));
        let kinds = book.puzzles.iter().map(|it| it.puzzle.kind());
        let counts = kinds.clone().counts();
        let kinds = kinds.unique().map(|kind| (book.design.labels.kind(kind), None, counts[&kind]));
        let row_height = |rows: usize| (room.height / (rows + 1) as f32).min(2.0 * unit);
        let lists = [Vec::from_iter(sections), kinds.collect()];
        let Some(sections) = lists.iter().find(|it| 0.42 * row_height(it.len()) >= LEAST_TYPE)
        else {
            return Ok(());
        };
        let row = row_height(sections.len());
        let card = Area { height: row * (sections.len() as f32 + 0.6), ..room };
        let (inner, size) = (card.inset(0.45 * row), 0.42 * row);
        self.canvas.ink(self.deep).fill(card, 0);
        for (above, (name, difficulty, count)) in sections.iter().enumerate() {
            let baseline = card.top + row * (above as f32 + 0.95);
            let count = self.line(&book.count(*count), TextStyle::regular(size), inner.width)?;
            self.canvas.text(&count, Align::Right(inner.right()), baseline);
            let (diameter, right) = (0.62 * size, inner.right() - 7.2 * size);
            let dots = difficulty.and_then(|it| Some((it, right - it.dots_width(diameter)?)));
            let heading =
                |end: Points| self.line(name, TextStyle::bold(size), end - inner.left - 0.5 * size);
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
