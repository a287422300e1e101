//! `gridmill book`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use gridmill::Stop;
use gridmill::jobs::{
    Book, BookDesign, BookError, Colour, Cover, CoverImage, GridRole, JobError, Paper, Printer,
    SortOrder, Trim,
};

use super::{Outcome, PrintArgs, SHOWN, Screen, counted, output, side_file, values};

const EXAMPLES: &str = "\
Examples:
  gridmill book vol1.csv --title \"Morning Sudoku\" --trim 6x9 --per-page 2 -o vol1.pdf
  gridmill book vol1.csv --sort ramp --lang es --cover cover.pdf --colour teal -o vol1.pdf
  gridmill book vol1.csv --trim 8.5x11 --large-print -o large.pdf
  gridmill generate -n 60 --level medium | gridmill book --trim a4 --per-page 6 -o home.pdf";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the PDF to FILE instead of stdout
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Overwrite the output file if it exists
    #[arg(long, help_heading = "Output")]
    force: bool,

    #[command(flatten)]
    design: DesignArgs,

    #[command(flatten)]
    cover: CoverArgs,

    #[command(flatten)]
    print: PrintArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Cover")]
struct CoverArgs {
    /// Also write the cover that fits this interior: back, spine and front in one PDF
    #[arg(long, value_name = "FILE")]
    cover: Option<PathBuf>,

    /// The text on its back
    #[arg(long, value_name = "TEXT", requires = "cover")]
    blurb: Option<String>,

    /// Its colour: #rrggbb, blue, teal, green, yellow, orange, red, pink, purple or black [default: blue]
    #[arg(long, alias = "color", value_name = "C", requires = "cover")]
    colour: Option<Colour>,

    /// Your own PNG or JPEG, which replaces all that is on its front
    #[arg(long, value_name = "FILE", requires = "cover")]
    cover_image: Option<PathBuf>,
}

#[derive(clap::Args)]
struct DesignArgs {
    /// The title, in any script that the font covers
    #[arg(long, value_name = "TEXT", default_value = "Sudoku", help_heading = "Words")]
    title: String,

    /// The line below the title [default: the number of puzzles]
    #[arg(long, value_name = "TEXT", help_heading = "Words")]
    subtitle: Option<String>,

    /// The name at the foot of the title page
    #[arg(long, value_name = "TEXT", help_heading = "Words")]
    author: Option<String>,

    /// The notice on the back of the title page
    #[arg(long, value_name = "TEXT", help_heading = "Words")]
    copyright: Option<String>,

    /// Your own heading for the sections of a level, of a kind or of both, as in easy="Warming up" or
    /// killer:hard=Finale. May be repeated
    #[arg(long, value_name = "FOR=TEXT", help_heading = "Words", value_parser = heading)]
    heading: Vec<(String, String)>,

    /// A text file for pages before the contents. A line like "# Welcome" starts a page, and a blank one a
    /// paragraph. May be repeated
    #[arg(long, value_name = "FILE", help_heading = "Words")]
    front: Vec<PathBuf>,

    /// A text file like those of --front, for pages after the answers
    #[arg(long, value_name = "FILE", help_heading = "Words")]
    back: Vec<PathBuf>,

    /// Sections by kind and level, in the files' order; the same, rising within each; or just the files' order
    #[arg(long, value_name = "ORDER", default_value_t, help_heading = "Pages", value_parser = values::one_of(SortOrder::ALL, SortOrder::name))]
    sort: SortOrder,

    /// Whose rules the margins and the cover keep
    #[arg(long, value_name = "P", default_value_t, help_heading = "Pages", value_parser = values::one_of(Printer::ALL, Printer::name))]
    printer: Printer,

    /// The page size: 5x8, 6x9, 7x10, 8x10, 8.5x11, a4, a5, letter, or any WxH in inches or, like
    /// 148x210mm, in millimetres. Lulu cuts only 16 sizes
    #[arg(long, value_name = "SIZE", default_value = "6x9", help_heading = "Pages")]
    trim: Trim,

    /// The paper, which decides the spine and how many pages are bound
    #[arg(long, value_name = "P", default_value_t, help_heading = "Pages", value_parser = values::one_of(Paper::ALL, Paper::name))]
    paper: Paper,

    /// Puzzles on a page [default: 2; from 8 inches wide, 4; in large print, 1; more of small
    /// grids, and fewer of large ones]
    #[arg(long, value_name = "N", help_heading = "Pages", value_parser = puzzle_counts())]
    per_page: Option<NonZeroUsize>,

    /// Clues of at least 18 pt, all other type of at least 16 pt, and heavier lines
    #[arg(long, help_heading = "Pages")]
    large_print: bool,

    /// Answers on a page [default: as many as read well, up to 12]
    #[arg(long, value_name = "N", help_heading = "Pages", value_parser = answer_counts())]
    answers_per_page: Option<NonZeroUsize>,

    /// Leave the answers out
    #[arg(long, help_heading = "Pages", conflicts_with = "answers_per_page")]
    no_answers: bool,
}

fn heading(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(_, heading)| !heading.trim().is_empty());
    parts
        .map(|(name, heading)| (name.trim().into(), heading.into()))
        .ok_or("write it like easy=\"Warming up\"")
}

fn puzzle_counts() -> impl TypedValueParser<Value = NonZeroUsize> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse())
}

fn answer_counts() -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new().range(1..=100).try_map(NonZeroUsize::try_from)
}

impl DesignArgs {
    fn design(self, print: &PrintArgs) -> anyhow::Result<BookDesign> {
        let texts = |paths: &[PathBuf]| {
            paths.iter().map(|path| side_file::text(path, "page")).collect::<Result<_, _>>()
        };
        Ok(BookDesign::builder()
            .symbols(print.symbols)
            .maybe_labels(print.wording.labels()?)
            .front_pages(texts(&self.front)?)
            .back_pages(texts(&self.back)?)
            .headings(self.heading)
            .sort(self.sort)
            .printer(self.printer)
            .title(self.title)
            .maybe_subtitle(self.subtitle)
            .maybe_author(self.author)
            .maybe_copyright(self.copyright)
            .trim(self.trim)
            .paper(self.paper)
            .large_print(self.large_print)
            .maybe_puzzles_per_page(self.per_page)
            .answers(!self.no_answers)
            .maybe_answers_per_page(self.answers_per_page)
            .build())
    }
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let ((survey, font), large_print) = (args.print.resolve()?, args.design.large_print);
    let inputs = Vec::from_iter(
        args.print.paths().chain(&args.design.front).chain(&args.design.back).cloned(),
    );
    let output =
        |path: Option<&PathBuf>| output(path.map(PathBuf::as_path), args.force).protect(&inputs);
    let CoverArgs { cover: path, blurb, colour, cover_image } = args.cover;
    let image = cover_image.as_deref().map(CoverImage::open).transpose()?;
    let cover = Cover::builder().maybe_blurb(blurb).maybe_colour(colour).maybe_image(image).build();
    let job = Book::builder(survey, output(args.output.as_ref()))
        .design(args.design.design(&args.print)?)
        .font(font);
    let job = job.maybe_cover(path.map(|path| (cover, output(Some(&path)))));
    let mut screen = Screen::new("checking", args.print.run.quiet).then("laying out the pages");
    let job = job.regrade(args.print.regrade).build();
    let book = job.and_then(|job| job.run(stop, |event| screen.show(event)));
    let book = book.map_err(|error| with_way_out(error, large_print))?;

    for (here, there) in book.repeats.iter().take(SHOWN as usize) {
        screen.say(format_args!("warning: {here}: equivalent to the puzzle at {there}"));
    }
    if !book.repeats.is_empty() {
        let repeats = counted(book.repeats.len() as u64, "repeat");
        screen.say(format_args!("warning: the book has {repeats}; take those rows out, or use `gridmill dedupe`, which drops every disguise"));
    }
    book.warnings.iter().for_each(|warning| screen.say(format_args!("warning: {warning}")));
    screen.finish("laid out", book.puzzles, format_args!(" on {}", counted(book.pages, "page")));
    Ok(Outcome::after(book.bad_records))
}

/// Adds the options that would lift a refusal.
fn with_way_out(error: JobError, large_print: bool) -> anyhow::Error {
    let JobError::Book(refusal) = &error else { return error.into() };
    let larger = if large_print { ", or leave out --large-print" } else { "" };
    let larger = format!("a larger --trim{larger}");
    let way_out = match refusal {
        BookError::TooDense { role, most: Some(most), .. } => {
            let option = if *role == GridRole::Puzzle { "per-page" } else { "answers-per-page" };
            format!("use --{option} {most} or {larger}")
        }
        BookError::TooDense { .. } => format!("use {larger}"),
        BookError::Trim { nearest, .. } => format!("the nearest is --trim {nearest}"),
        BookError::TooLong(_) => format!("shorten it, put fewer grids on a page, or use {larger}"),
        BookError::Glyph(_) => "name a font that has it with --font".to_owned(),
        _ => return error.into(),
    };
    anyhow::anyhow!("{error}; {way_out}")
}
