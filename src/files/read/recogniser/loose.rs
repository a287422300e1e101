//! Rows without a header: a puzzle on each line, or grids drawn over several.

use std::sync::Arc;

use super::line::{self, Listing, is_comment, words};
use super::pairing::{Pairing, Style};
use super::row::Kind;
use super::samurai::Samurai;
use super::stack::{Break, Stack};
use super::{Declaration, Role, Row, is_whole_puzzle};
use crate::files::read::entry::Details;
use crate::files::read::{Cells, Found, InputFormat, Options, Refusal, Sink, Size, excerpt};
use crate::vocabulary::{self, Id, Rules};

/// So many lines in a run that are shaped like rows are a grid.
const SUSPECTS: usize = 5;

#[derive(Default)]
pub struct Loose {
    /// Whether the last puzzle was on one line, once there is one.
    on_one_line: Option<bool>,
    /// Whether every line that is not a comment must be a puzzle.
    strict: bool,
    /// The line that names a lone column.
    header: Option<u64>,
    listing: Listing,
    stack: Stack,
    samurai: Samurai,
    pairing: Pairing,
    /// What a comment like `# id=7 level=easy` says of the grid in hand.
    caption: Option<Result<Caption, Refusal>>,
    /// The line and the value of a number that stands above everything.
    count: Option<(u64, u64)>,
    /// The first line above everything that is neither a comment nor a header.
    title: Option<u64>,
    /// The lines in a run that are shaped like rows, and are none.
    suspects: Vec<u64>,
    /// Whether the rows belong to a section that holds no puzzle.
    skipping: bool,
    first_number: u64,
}

#[derive(Default)]
struct Caption {
    id: Option<Id>,
    rules: Option<Arc<Rules>>,
    details: Details,
}

fn classify(size: Size, row: &Row, text: &str) -> Kind {
    size.classify(text, if let Row::Cells(cells) = row { Some(cells) } else { None })
}

/// Whether `row` holds a grid or a part of one, or announces one with its rules.
pub fn holds_cells(size: Size, row: &Row) -> bool {
    let text = row.text();
    let has_cells = || match classify(size, row, &text) {
        Kind::Row(row) => row.values().any(|value| value > 0),
        kind => matches!(kind, Kind::Whole(_)),
    };
    let mut fields = words(&text).chain(text.split([',', ';', '\t', '|']));
    if is_comment(&text) {
        text.contains(" rules=")
    } else {
        fields.any(|field| size.resembles(field)) || has_cells() || is_whole_puzzle(&text)
    }
}

/// The puzzle somewhere in `text`, such as a prompt, if it has any.
pub fn puzzle_inside(size: Size, text: &str) -> Option<Result<Cells, Refusal>> {
    text.contains(char::is_alphabetic).then_some(()).filter(|()| text.len() > size.cells())?;
    let rules = size.kind.unwrap_or_default();
    let mut sink = Sink::new("", Options { rules, ..Options::default() }, 0);
    let mut loose = Loose::default();
    for line in text.replace("\\n", "\n").lines() {
        loose.push(1, &Row::Line(line.into()), &mut sink);
    }
    loose.end(true, &mut sink);
    // Only the cells are handed on, so a puzzle that has further rules is not.
    let (plain, others): (Vec<_>, Vec<_>) =
        sink.entries.iter().map(|it| &it.grid).partition(|it| it.kind().standard() == rules);
    let grids = plain.iter().map(|it| Cells::new(it.kind(), it.values().into()));
    let mut grids = Vec::from_iter(grids.filter(|cells| !cells.is_full()));
    grids.dedup();
    if grids.len() > 1 {
        return Some(Err(Refusal::SeveralGrids(grids.len())));
    }
    let mut refusals = sink.errors.into_iter().map(|(_, error)| error.refusal);
    let variant =
        refusals.find(|refusal| matches!(refusal, Refusal::Variant(_) | Refusal::Doubtful(_)));
    let variant = variant.or(others.first().map(|it| Refusal::Variant(it.kind().to_string())));
    grids.pop().map(Ok).or(variant.map(Err))
}

impl Loose {
    /// `word` is the place of the puzzle among the words of a line, if the user gave it.
    pub fn new(header: Option<u64>, word: Option<usize>, sink: &Sink) -> Self {
        let strict = sink.options.format == Some(InputFormat::Lines);
        let listing = Listing { word, from_spreadsheet: header.is_some() };
        let pairing = Pairing::new(strict || header.is_some());
        Self { strict, header, listing, pairing, first_number: sink.number, ..Self::default() }
    }

    pub fn among_plain_lines(&mut self, sink: &Sink) -> Option<&mut Pairing> {
        let is_plain =
            self.on_one_line == Some(true) && self.pairing.is_out_of_play() && self.stack.is_idle();
        let must_look = self.skipping || sink.options.keep.text || self.listing.word.is_some();
        (is_plain && !must_look && self.suspects.is_empty() && sink.takes_plain_lines())
            .then_some(&mut self.pairing)
    }

    pub fn push(&mut self, number: u64, row: &Row, sink: &mut Sink) {
        let text = row.text();
        let text = text.trim_start_matches('\u{FEFF}');
        if let Some(section) = line::section(text) {
            self.heading(section, sink);
            self.skipping = ["state", "pencilmarks", "colours"].contains(&&*section.to_lowercase());
        } else if self.skipping {
            self.skipping = !text.trim().is_empty();
        } else if is_comment(text) {
            self.heading(text, sink);
            self.caption = caption(text, sink);
        } else if let Some(result) = self.listing.read(number, text, sink) {
            self.one_line(number, result, sink);
        } else if sink.size.is(vocabulary::Kind::SAMURAI) {
            let drawn = self.samurai.push(number, text).into_iter();
            self.stack
                .blocks
                .done
                .extend(drawn.map(|(line, cells)| (line, cells.map(|it| (it, Style::Drawn)))));
            self.take_grids(sink);
        } else {
            self.short_line(number, classify(sink.size, row, text), text, sink);
        }
    }

    /// A line that has no word as long as a grid.
    fn short_line(&mut self, number: u64, kind: Kind, text: &str, sink: &mut Sink) {
        let (size, is_idle) = (sink.size, self.stack.is_idle());
        let is_under_header = self.header.is_some_and(|header| number > header);
        let among_lines = self.on_one_line == Some(true) || self.strict || is_under_header;
        let is_first = self.on_one_line.is_none() && is_idle && self.count.is_none();
        let too_short = || size.parse(text).err().unwrap_or(Refusal::Missing);
        match kind {
            Kind::Gap(_) => {}
            Kind::Suspect | Kind::Number(_) if !among_lines && !line::is_log(text) => {
                self.suspects.push(number)
            }
            _ => self.suspects.clear(),
        }
        match kind {
            Kind::Gap(gap) => self.stack.cut(size, gap),
            Kind::Whole(grid) => {
                let found = grid.map(|grid| (line::bare(number, grid, text, sink), None));
                self.one_line(number, found, sink);
            }
            Kind::Number(count) if is_first && !is_under_header => {
                self.count = Some((number, count))
            }
            Kind::Row(_) if self.strict => self.bad(number, too_short(), sink),
            Kind::Number(_) | Kind::Damaged(_) if among_lines && is_idle => {
                self.bad(number, too_short(), sink)
            }
            Kind::Number(_) if self.stack.is_within_band(size) => {
                self.stack.push(
                    size,
                    number,
                    Err(Refusal::RowLength(text.trim().len(), size.side)),
                );
            }
            Kind::Damaged(refusal) => self.stack.push(size, number, Err(refusal)),
            Kind::Row(row) => self.stack.push(size, number, Ok(row)),
            _ if self.suspects.len() == SUSPECTS => {
                self.bad(self.suspects[0], Refusal::Unreadable, sink)
            }
            Kind::Prose | Kind::Suspect if line::is_remark(text) => self.heading(text, sink),
            Kind::Prose | Kind::Suspect if among_lines => {
                self.bad(number, Refusal::Prose(excerpt(text.trim())), sink)
            }
            Kind::Prose | Kind::Suspect | Kind::Number(_) => {
                self.title.get_or_insert(number);
                self.heading(text, sink);
            }
        }
        self.take_grids(sink);
    }

    fn heading(&mut self, text: &str, sink: &mut Sink) {
        self.cut(sink);
        self.pairing.heading(text);
    }

    fn bad(&mut self, number: u64, refusal: Refusal, sink: &mut Sink) {
        self.cut(sink);
        self.pairing.bad(number, refusal, sink);
    }

    fn one_line(&mut self, number: u64, result: line::Read, sink: &mut Sink) {
        self.cut(sink);
        self.suspects.clear();
        if let (None, Some(title)) = (self.on_one_line, self.title) {
            sink.note(title, "taken for a title, since it holds no puzzle");
        }
        self.on_one_line = Some(true);
        sink.format.get_or_insert(InputFormat::Lines);
        match result {
            Ok((found, solution_refusal)) => {
                if let Some(refusal) = solution_refusal {
                    self.pairing.release(sink);
                    sink.refuse(number, refusal);
                }
                self.pairing.offer(found, Style::OneLine, sink);
            }
            Err(refusal) => {
                self.listing.from_spreadsheet |= matches!(refusal, Refusal::Numeric(_));
                self.pairing.bad(number, refusal, sink);
            }
        }
    }

    /// Ends the grid in hand.
    fn cut(&mut self, sink: &mut Sink) {
        self.stack.cut(sink.size, Break::Hard);
        self.stack
            .blocks
            .done
            .extend(self.samurai.end().map(|(line, refusal)| (line, Err(refusal))));
        self.take_grids(sink);
    }

    fn take_grids(&mut self, sink: &mut Sink) {
        for (line, drawn) in self.stack.blocks.done.drain(..) {
            let caption = self.caption.take().unwrap_or(Ok(Default::default()));
            sink.size = Size::of(sink.usual_kind());
            match caption.and_then(|caption| Ok((caption, drawn?))) {
                Ok((Caption { id, rules, details }, (cells, style))) => {
                    if style == Style::Placed {
                        sink.note_once(line, "empty cells are taken for an empty edge of the grid");
                    }
                    self.on_one_line = Some(false);
                    sink.format.get_or_insert(InputFormat::Grid);
                    let found =
                        Found { id, rules, details, is_drawn: true, ..Found::new(line, cells) };
                    self.pairing.offer(found, style, sink);
                }
                Err(refusal) => self.pairing.bad(line, refusal, sink),
            }
        }
    }

    pub fn end(&mut self, is_whole: bool, sink: &mut Sink) {
        self.cut(sink);
        self.pairing.release(sink);
        let found = sink.number - self.first_number;
        // Above a drawn grid, a number may as well be its title.
        let count = self.count.filter(|_| is_whole && self.on_one_line == Some(true));
        if let Some((line, said)) = count.filter(|&(_, said)| said != found) {
            sink.refuse(line, Refusal::Count { said, found });
        }
    }
}

/// What `comment` says of the next grid, whose size is then the one that `sink` looks for.
fn caption(comment: &str, sink: &mut Sink) -> Option<Result<Caption, Refusal>> {
    let (mut caption, mut declaration, usual) =
        (Caption::default(), Declaration::default(), sink.usual_kind());
    let Caption { id, details, .. } = &mut caption;
    sink.size = Size::of(usual);
    for word in comment.strip_prefix("# ")?.split_whitespace() {
        let (name, value) = word.split_once('=')?;
        let role = Role::of(name);
        if let Err(refusal) = declaration.note(role, name, value) {
            return Some(Err(refusal));
        } else if role == Role::Id {
            *id = Some(value.into());
        } else {
            role.claim(value, &mut details.claims);
            details.fields.extend(sink.options.keep.fields.then(|| (name.into(), value.into())));
        }
    }
    details.doubt = declaration.doubt.take();
    sink.size = Size::of(declaration.kind.unwrap_or(usual));
    Some(declaration.rules(usual).map(|rules| Caption { rules, ..caption }))
}
