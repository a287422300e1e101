//! What a running job shows on stderr: bars, bad records, warnings and the closing summary.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::time::{Duration, Instant};

use gridmill::Place;
use gridmill::jobs::{Event, OrderSummary, Output, ProblemKind, Stage};
use indicatif::{HumanCount, MultiProgress, ProgressBar, ProgressState, ProgressStyle};

use super::{Outcome, counted, duration, rate, say, signal, words};

/// How many bad records, or repeats, are named before the rest are only counted.
pub const SHOWN: u64 = 20;

const WITH_TOTAL: &str =
    "{prefix} {bar:24} {human_pos}/{human_len}  {rate}  {eta} left  {wide_msg}";
const WITHOUT_TOTAL: &str = "{prefix} {spinner} {human_pos}  {rate}  {elapsed}  {wide_msg}";
const TICK: Duration = Duration::from_millis(125);
/// The first warning comes after this long without a puzzle; each later one waits four times longer.
const DROUGHT: Duration = Duration::from_secs(10);

/// The observer of every command. Its bars show only on a terminal, and leave when it is dropped.
pub struct Screen {
    /// What the command calls its main stage, and the writing after it.
    labels: [&'static str; 2],
    quiet: bool,
    area: Option<MultiProgress>,
    /// The stage's bar, then one for each level.
    bars: Vec<ProgressBar>,
    start: Instant,
    done: u64,
    last_puzzle: Instant,
    drought: Duration,
    /// What a hunt adds to its tries.
    best: String,
    /// Whether the bar's caption names a slow puzzle.
    names_slow_puzzle: bool,
    bad_records: u64,
}

impl Screen {
    pub fn new(label: &'static str, quiet: bool) -> Self {
        Self {
            labels: [label, "writing"],
            quiet,
            area: (!quiet && io::stderr().is_terminal()).then(MultiProgress::new),
            bars: Vec::new(),
            start: Instant::now(),
            done: 0,
            last_puzzle: Instant::now(),
            drought: DROUGHT,
            best: String::new(),
            names_slow_puzzle: false,
            bad_records: 0,
        }
    }

    /// Gives the writing a name of its own.
    pub fn then(mut self, label: &'static str) -> Self {
        self.labels[1] = label;
        self
    }

    /// Shows no bars if rows go to the terminal too, since they would be drawn among them.
    pub fn beside(mut self, output: &Output) -> Self {
        self.area.take_if(|_| output.path().is_none() && io::stdout().is_terminal());
        self
    }

    pub fn show(&mut self, event: Event<'_>) {
        match event {
            Event::Stage(stage) => self.begin(stage),
            Event::Progress { done, total, .. } => {
                if std::mem::replace(&mut self.done, done) != done {
                    self.last_puzzle = Instant::now();
                    if std::mem::take(&mut self.names_slow_puzzle) {
                        self.caption(String::new());
                    }
                }
                self.move_bar(0, done, total);
            }
            Event::Level { index, name, done, total, .. } => {
                if self.bars.len() == index + 1 {
                    self.add_bar(name);
                }
                self.move_bar(index + 1, done, Some(total));
            }
            Event::Slow { place, count, time, .. } => self.show_slow(place, count, time),
            Event::Spared { output, rows, .. } => self.say(words::spared(output, rows)),
            Event::Misses(misses) => self.show_tries(misses),
            Event::Resumed(id) => self.tell(format_args!("resuming at id {id}")),
            Event::SearchChanged(release) => self.say(format_args!(
                "note: the search has changed since gridmill {release} started this file; its rows \
                 stay and the rest meet the order, but the seed alone will not make it again"
            )),
            Event::Unwritten { output, rows, .. } => self.say(words::unwritten(output, rows)),
            Event::Cut { output, message, .. } => {
                self.say(format_args!("{}: {message}", output.display()));
            }
            Event::Best(best) => self.best = format!(", best so far: {best}"),
            Event::Problem(problem) if problem.kind == ProblemKind::Note => {
                self.tell(words::problem(problem));
            }
            Event::Problem(problem) => {
                let is_fatal = problem.kind == ProblemKind::Unreadable;
                self.bad_records += u64::from(!is_fatal);
                if is_fatal || self.bad_records <= SHOWN {
                    self.say(words::problem(problem));
                }
            }
            _ => {}
        }
    }

    /// Writes a line above any bars.
    pub fn say(&self, message: impl Display) {
        match &self.area {
            Some(area) => area.suspend(|| say(message)),
            None => say(message),
        }
    }

    /// The same, unless quiet.
    pub fn tell(&self, message: impl Display) {
        if !self.quiet {
            self.say(message);
        }
    }

    /// Takes the bars away, and tells "`verb` 1,000 puzzles in 0.5 s (2,000 a second)`rest`".
    pub fn finish(&mut self, verb: &str, count: u64, rest: impl Display) {
        self.close();
        let seconds = self.start.elapsed().as_secs_f64().max(1e-6);
        let (what, rate) = (counted(count, "puzzle"), rate(count as f64 / seconds));
        self.tell(format_args!("{verb} {what} in {} ({rate}){rest}", duration(seconds)));
    }

    /// Gives the closing summary of an order, and says what is missing.
    pub fn finish_order(&mut self, order: &OrderSummary) -> Outcome {
        let (made, seed) = (order.made.end - order.made.start, order.seed);
        let tries =
            (order.misses > 0).then(|| format!(", {} tries", HumanCount(made + order.misses)));
        self.finish("made", made, format_args!("{}, seed {seed}", tries.unwrap_or_default()));
        if order.missing.is_empty() {
            return Outcome::Done;
        }
        let ordered = order.missing.end - order.made.start;
        if order.ran_out {
            let cause = "the order ran out of different puzzles, and repeats none";
            return self.fall_short(cause, order.missing.clone(), ordered);
        }
        self.shortfall(order.missing.clone(), ordered)
    }

    /// Says which ids, of how many that were `ordered`, a stop or the time limit left unmade.
    pub fn shortfall(&self, missing: Range<u64>, ordered: u64) -> Outcome {
        let cause =
            if signal::interrupted() { "interrupted" } else { "the time limit was reached" };
        self.fall_short(cause, missing, ordered)
    }

    fn fall_short(&self, cause: &str, missing: Range<u64>, ordered: u64) -> Outcome {
        let (count, ordered) =
            (HumanCount(missing.end - missing.start), counted(ordered, "puzzle"));
        self.say(format_args!("{cause}: {count} of {ordered} missing, from id {}", missing.start));
        Outcome::Flawed
    }

    fn begin(&mut self, stage: Stage) {
        self.clear();
        self.add_bar(match stage {
            Stage::ReadingEarlier => "reading earlier puzzles",
            Stage::Writing => self.labels[1],
            Stage::Comparing => "looking for near copies",
            _ => self.labels[0],
        });
        if !matches!(stage, Stage::Writing | Stage::Comparing) {
            (self.start, self.last_puzzle) = (Instant::now(), Instant::now());
        }
    }

    fn show_tries(&mut self, misses: u64) {
        let tries = HumanCount(self.done + misses);
        if misses > 0 {
            self.caption(format!("{tries} tries{}", self.best));
        }
        if self.last_puzzle.elapsed() >= self.drought {
            self.tell(format_args!(
                "warning: no puzzle for {} s ({} found in {tries} tries); this order is rare. \
                 Loosen it, or bound the wait with --time-limit",
                self.drought.as_secs(),
                HumanCount(self.done),
            ));
            self.drought *= 4;
        }
    }

    fn show_slow(&mut self, place: &Place, count: usize, time: Duration) {
        let others = match count {
            1 => String::new(),
            _ => format!(" or one of the next {}", count - 1),
        };
        let message = format!("{place}{others} has taken {} s so far", time.as_secs());
        if time >= self.drought {
            self.tell(format_args!("note: {message}"));
            self.drought *= 4;
        }
        self.caption(message);
        self.names_slow_puzzle = true;
    }

    fn add_bar(&mut self, label: &str) {
        let Some(area) = &self.area else { return };
        let bar = ProgressBar::hidden().with_style(style(WITHOUT_TOTAL));
        let bar = area.add(bar.with_prefix(label.to_owned()));
        bar.enable_steady_tick(TICK);
        self.bars.push(bar);
    }

    fn move_bar(&self, index: usize, done: u64, total: Option<u64>) {
        let Some(bar) = self.bars.get(index) else { return };
        if let Some(total) = total {
            if bar.length().is_none() {
                bar.set_style(style(WITH_TOTAL));
            }
            bar.set_length(total);
        }
        bar.set_position(done);
    }

    /// Shows `message` after the stage's figures.
    fn caption(&self, message: String) {
        self.bars.first().inspect(|bar| bar.set_message(message));
    }

    fn clear(&mut self) {
        for (bar, area) in self.bars.drain(..).zip(self.area.iter().cycle()) {
            bar.finish_and_clear();
            area.remove(&bar);
        }
    }

    /// Takes the bars away, and counts the bad records that were not named.
    fn close(&mut self) {
        self.clear();
        let all = std::mem::take(&mut self.bad_records);
        if all > SHOWN {
            self.say(format_args!(
                "... and {}, {all} in all",
                counted(all - SHOWN, "more bad record")
            ));
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.close();
    }
}

fn style(template: &str) -> ProgressStyle {
    let write_rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&rate(state.per_sec()));
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    style.with_key("rate", write_rate)
}
