//! `gridmill stats`.

use std::io::{self, Write};

use anyhow::Context;
use gridmill::Stop;
use gridmill::jobs::{Histograms, Stats, Topic};
use indicatif::HumanCount;

use super::values::one_of;
use super::{Grading, InputArgs, RunArgs};
use super::{Outcome, Screen, counted};

/// The longest bar, in characters.
const BAR: u64 = 32;

const EXAMPLES: &str = "\
Puzzles are graded afresh, whatever their file says of them.

Examples:
  gridmill stats puzzles.csv
  gridmill stats --only clues,levels puzzles.csv
  gridmill stats --format jsonl puzzles.csv | jq .levels.hard";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Histograms to read, or one line of JSON
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: StatsFormat,

    /// Only these histograms, with commas between. Clues alone take no grading
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Output")]
    #[arg(value_parser = one_of(Topic::ALL, Topic::name))]
    only: Vec<Topic>,

    #[command(flatten)]
    grading: Grading,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StatsFormat {
    Text,
    #[value(alias = "json")]
    Jsonl,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let topics = if args.only.is_empty() { Topic::ALL } else { &args.only };
    let job =
        Stats::builder(args.input.survey(&args.grading, &args.run)?).topics(topics).build()?;
    let mut screen = Screen::new("counting", args.run.quiet);
    let found = job.run(stop, |event| screen.show(event))?;
    drop(screen);

    let (histograms, bad) = (&found.histograms, found.bad_records);
    let is_shown = |&topic: &Topic| {
        topic != Topic::Rules || histograms.has_variants() || !args.only.is_empty()
    };
    let topics = &Vec::from_iter(topics.iter().copied().filter(is_shown));
    let text = match args.format {
        StatsFormat::Text => as_text(histograms, bad, topics),
        StatsFormat::Jsonl => format!("{}\n", histograms.to_json(bad, topics)),
    };
    io::stdout().write_all(text.as_bytes()).context("cannot write stdout")?;
    Ok(Outcome::after(found.bad_records))
}

fn as_text(stats: &Histograms, bad: u64, topics: &[Topic]) -> String {
    let mut text = counted(stats.puzzles(), "puzzle");
    if bad > 0 {
        text += &format!(", and {} left out", counted(bad, "bad record"));
    }
    text.push('\n');
    for &topic in topics.iter().filter(|_| stats.puzzles() > 0) {
        let mean = stats.mean(topic).map(|mean| format!(" (mean {mean:.2})")).unwrap_or_default();
        text += &format!("\n{}{mean}\n{}", topic.name(), bars(&stats.histogram(topic)));
    }
    text
}

/// A line for each value: its name, its count, its share and its bar.
fn bars(histogram: &[(String, u64)]) -> String {
    let counts = histogram.iter().map(|&(_, count)| count);
    let (total, most) = (counts.clone().sum::<u64>(), counts.max().unwrap_or(1));
    let name_width = histogram.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let count_width = HumanCount(most).to_string().len();
    let line = |(name, count): &(String, u64)| {
        let share = 100.0 * *count as f64 / total as f64;
        let (figure, bar) = (HumanCount(*count).to_string(), bar(*count, most));
        format!("  {name:name_width$}  {figure:>count_width$}  {share:5.1}%  {bar}\n")
    };
    histogram.iter().map(line).collect()
}

/// A bar in eighths of a character, rounded up so that the rarest value shows.
fn bar(count: u64, most: u64) -> String {
    let eighths = (count * BAR * 8).div_ceil(most) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
