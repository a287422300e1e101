//! A publisher's Markdown, as the blocks that a page is set from.

use std::mem;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, HeadingLevel, LinkType, Parser, Tag, TagEnd};

/// Some pages of the publisher's own, in CommonMark.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(from = "String")]
pub struct Markdown {
    text: String,
    /// The file that it stands in. The paths of its pictures start from that file's folder.
    pub(crate) file: Option<PathBuf>,
}

/// A stretch of text in one style. A line end in it is a forced break.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub is_bold: bool,
    pub is_slanted: bool,
}

/// One part of a text. `P` is what stands for a picture.
#[derive(Debug, PartialEq, Eq)]
pub enum Block<P> {
    /// It starts a page.
    Chapter(String),
    Subheading(Vec<Run>),
    /// `depth` counts the lists and quotations around it. The first paragraph of an item has a `bullet`.
    Paragraph {
        runs: Vec<Run>,
        depth: usize,
        bullet: Option<String>,
    },
    Picture {
        picture: P,
        caption: Vec<Run>,
    },
    Rule,
}

/// What a picture's link says, and where.
#[derive(Debug, PartialEq, Eq)]
pub struct PictureLink {
    pub target: String,
    /// How many bytes of the text come before it.
    pub offset: usize,
}

impl From<String> for Markdown {
    fn from(text: String) -> Self {
        Self { text, file: None }
    }
}

impl Markdown {
    /// The `text` that stands in `file`.
    pub fn in_file(text: impl Into<String>, file: impl Into<PathBuf>) -> Self {
        Self { text: text.into(), file: Some(file.into()) }
    }

    pub(crate) fn folder(&self) -> &Path {
        self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// The line, from 1, in which `link` stands.
    pub(crate) fn line_of(&self, link: &PictureLink) -> usize {
        1 + self.text[..link.offset].matches('\n').count()
    }

    pub(crate) fn blocks(&self) -> Vec<Block<PictureLink>> {
        let mut reader = BlockReader::default();
        for (event, range) in Parser::new(&self.text).into_offset_iter() {
            reader.take(event, range.start);
        }
        reader.end_paragraph();
        reader.blocks
    }
}

impl<P> Block<P> {
    /// The same block, with what `find` makes of its picture.
    pub fn with_picture<Q, E>(self, find: impl FnOnce(P) -> Result<Q, E>) -> Result<Block<Q>, E> {
        Ok(match self {
            Self::Chapter(heading) => Block::Chapter(heading),
            Self::Subheading(runs) => Block::Subheading(runs),
            Self::Paragraph { runs, depth, bullet } => Block::Paragraph { runs, depth, bullet },
            Self::Picture { picture, caption } => {
                Block::Picture { picture: find(picture)?, caption }
            }
            Self::Rule => Block::Rule,
        })
    }
}

impl Run {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn bold(text: impl Into<String>) -> Self {
        Self { is_bold: true, ..Self::plain(text) }
    }
}

#[derive(Default)]
struct BlockReader {
    blocks: Vec<Block<PictureLink>>,
    runs: Vec<Run>,
    /// How many spans of each style are open.
    bold: usize,
    slanted: usize,
    /// The lists and quotations that are open. A numbered list has its next number.
    nesting: Vec<Option<u64>>,
    bullet: Option<String>,
    /// What is printed after each open link: its address, since paper cannot be clicked.
    addresses: Vec<String>,
    pictures: Vec<PictureLink>,
    /// Whether the line ends of the text count, as in a block of code.
    keeps_lines: bool,
}

impl BlockReader {
    fn take(&mut self, event: Event<'_>, offset: usize) {
        match event {
            Event::Start(tag) => self.start(tag, offset),
            Event::End(tag) => self.end(tag),
            // Markup that is not Markdown's stays text.
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.write(&text.replace('\n', if self.keeps_lines { "\n" } else { " " }));
            }
            Event::SoftBreak => self.write(" "),
            Event::HardBreak => self.write("\n"),
            Event::Rule => {
                self.end_paragraph();
                self.blocks.push(Block::Rule);
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, offset: usize) {
        match tag {
            Tag::Strong => self.bold += 1,
            Tag::Emphasis => self.slanted += 1,
            Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. } => {
                self.addresses.push(String::new())
            }
            Tag::Link { dest_url, .. } => self.addresses.push(format!(" ({dest_url})")),
            block => {
                self.end_paragraph();
                match block {
                    Tag::Image { dest_url, .. } => {
                        self.pictures.push(PictureLink { target: dest_url.into_string(), offset })
                    }
                    Tag::List(first_number) => self.nesting.push(first_number),
                    Tag::BlockQuote(_) => self.nesting.push(None),
                    Tag::Item => self.bullet = Some(self.next_bullet()),
                    Tag::CodeBlock(_) => self.keeps_lines = true,
                    _ => {}
                }
            }
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.slanted -= 1,
            TagEnd::Link => {
                let address = self.addresses.pop().unwrap_or_default();
                self.write(&address);
            }
            TagEnd::Heading(HeadingLevel::H1) => {
                self.blocks.push(Block::Chapter(self.runs.drain(..).map(|run| run.text).collect()));
            }
            TagEnd::Heading(_) => self.blocks.push(Block::Subheading(mem::take(&mut self.runs))),
            TagEnd::Image => {
                let caption = mem::take(&mut self.runs);
                self.blocks
                    .extend(self.pictures.pop().map(|picture| Block::Picture { picture, caption }));
            }
            TagEnd::List(_) | TagEnd::BlockQuote(_) => {
                self.end_paragraph();
                self.nesting.pop();
            }
            _ => {
                self.end_paragraph();
                self.keeps_lines = false;
            }
        }
    }

    fn next_bullet(&mut self) -> String {
        let Some(Some(number)) = self.nesting.last_mut() else { return "•".into() };
        *number += 1;
        format!("{}.", *number - 1)
    }

    fn write(&mut self, text: &str) {
        let text = text.replace('\t', " ");
        self.runs.push(Run { text, is_bold: self.bold > 0, is_slanted: self.slanted > 0 });
    }

    fn end_paragraph(&mut self) {
        let runs = mem::take(&mut self.runs);
        if runs.iter().any(|run| !run.text.trim().is_empty()) {
            let bullet = self.bullet.take();
            self.blocks.push(Block::Paragraph { runs, depth: self.nesting.len(), bullet });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paragraphs(text: &str) -> Vec<String> {
        let words = |block| match block {
            Block::Paragraph { runs, depth, bullet } => {
                let text = String::from_iter(runs.into_iter().map(|run| run.text));
                format!("{depth}{}{}", bullet.unwrap_or_default(), text.trim())
            }
            other => format!("{other:?}"),
        };
        Markdown::from(text.to_owned()).blocks().into_iter().map(words).collect()
    }

    #[test]
    fn lists_are_numbered_and_nested() {
        assert_eq!(paragraphs("3. a\n   - b\n3. c\nd"), ["13.a", "2•b", "14.c d"]);
    }

    #[test]
    fn other_markup_stays_text() {
        let text = "<script>x</script>\n\na <b>2 * 3</b> [here](example.org) {count}";
        assert_eq!(
            paragraphs(text),
            ["0<script>x</script>", "0a <b>2 * 3</b> here (example.org) {count}"]
        );
    }
}
