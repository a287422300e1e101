//! `gridmill stats`.

use std::io::{self, Write};

use anyhow::Context;
use gridmill::Stop;
use gridmill::internal::collection::{Examiner, Stats, Topic};
use gridmill::internal::read::Keep;
use gridmill::internal::record::Needs;
use indicatif::HumanCount;
use serde_json::{Map, Value, json};

use super::Outcome;
use super::grading::GradingArgs;
use super::input::{Batch, InputArgs, Report};
use super::output::RunArgs;
use super::progress::{Progress, counted};
use super::values::one_of;

const BATCH: usize = 256;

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
    format: Style,

    /// Only these histograms, with commas between. Clues alone take no grading
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Output")]
    #[arg(value_parser = one_of(&Topic::ALL, Topic::name))]
    only: Vec<Topic>,

    #[command(flatten)]
    grading: GradingArgs,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Text,
    #[value(alias = "json")]
    Jsonl,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let (scale, levels) = args.grading.resolve()?;
    let topics = if args.only.is_empty() { &Topic::ALL } else { &args.only[..] };
    let columns = Vec::from_iter(topics.iter().map(|topic| topic.column()));
    let request = Needs::of(&columns, &levels).grading;
    let input = args.input.open(Keep::NOTHING, stop)?;

    let progress = Progress::new("counting", None, args.run.quiet);
    let (mut report, mut stats) = (Report::new().quiet(args.run.quiet), Stats::new(&levels));
    let worker = || {
        let mut examiner = Examiner::new(scale, request);
        move |Batch { entries, mut problems, expected }| {
            let good = examiner.examine(entries, |at, why| problems.push(at, why), stop)?;
            Ok((good, problems, expected))
        }
    };
    args.run.pipeline()?.run(
        stop,
        input.batches(BATCH),
        worker,
        |(good, problems, expected)| {
            good.iter().for_each(|it| stats.add(it.entry.grid.clue_count(), it.grade.as_ref()));
            report.take(problems);
            progress.set_total(expected);
            progress.advance(good.len() as u64);
            anyhow::Ok(())
        },
    )?;
    drop(progress);

    let (bad, outcome) = (report.count(), report.finish()?);
    let text = match args.format {
        Style::Text => as_text(&stats, bad, topics),
        Style::Jsonl => format!("{}\n", as_json(&stats, bad, topics)),
    };
    io::stdout().write_all(text.as_bytes()).context("cannot write stdout")?;
    Ok(outcome)
}

fn as_json(stats: &Stats<'_>, bad: u64, topics: &[Topic]) -> Value {
    let mut object = json!({ "puzzles": stats.puzzles(), "bad": bad });
    for &topic in topics {
        let counts = stats.histogram(topic).into_iter().map(|(name, count)| (name, count.into()));
        object[topic.name()] = Map::from_iter(counts).into();
    }
    object
}

fn as_text(stats: &Stats<'_>, bad: u64, topics: &[Topic]) -> String {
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
