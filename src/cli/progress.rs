//! Progress bars and the closing summary, on stderr.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, MultiProgress, ProgressBar, ProgressState, ProgressStyle};

const WITH_TOTAL: &str =
    "{prefix} {bar:24} {human_pos}/{human_len}  {rate}  {eta} left  {wide_msg}";
const WITHOUT_TOTAL: &str = "{prefix} {spinner} {human_pos}  {rate}  {elapsed}  {wide_msg}";
const TICK: Duration = Duration::from_millis(125);

/// The bars on the screen. A run that shows none never makes it.
static BARS: OnceLock<MultiProgress> = OnceLock::new();

/// Writes a line to stderr, above any bars.
pub fn say_above(message: impl Display) {
    match BARS.get() {
        Some(bars) => bars.suspend(|| super::say(message)),
        None => super::say(message),
    }
}

/// A count, its rate and the time left. It shows only on a terminal, redraws by itself, and
/// leaves the screen when it is dropped. Several may show at once.
pub struct Progress {
    bar: Option<ProgressBar>,
    quiet: bool,
    start: Instant,
}

impl Progress {
    /// Starts the clock. `label` says what is being done, such as "solving".
    pub fn new(label: &str, total: Option<u64>, quiet: bool) -> Self {
        let bar = (!quiet && io::stderr().is_terminal()).then(|| {
            let bar = ProgressBar::hidden().with_style(style(WITHOUT_TOTAL));
            BARS.get_or_init(MultiProgress::new).add(bar.with_prefix(label.to_owned()))
        });
        let progress = Self { bar, quiet, start: Instant::now() };
        progress.set_total(total);
        if let Some(bar) = &progress.bar {
            bar.enable_steady_tick(TICK);
        }
        progress
    }

    /// Takes the bar away if rows go to the terminal too, since it would be drawn among them.
    pub fn beside(mut self, output: &super::output::OutputArgs) -> Self {
        if output.path().is_none() && io::stdout().is_terminal() {
            self.clear();
        }
        self
    }

    /// Sets how many there will be, if that is known.
    pub fn set_total(&self, total: Option<u64>) {
        if let (Some(bar), Some(total)) = (&self.bar, total) {
            if bar.length().is_none() {
                bar.set_style(style(WITH_TOTAL));
            }
            bar.set_length(total);
        }
    }

    pub fn advance(&self, count: u64) {
        if let Some(bar) = &self.bar {
            bar.inc(count);
        }
    }

    /// Shows `message` after the figures.
    pub fn set_message(&self, message: impl Display) {
        if let Some(bar) = &self.bar {
            bar.set_message(message.to_string());
        }
    }

    /// Takes the bar away and, unless quiet, says "`verb` 1,000 puzzles in 0.5 s (2,000 a
    /// second)`rest`".
    pub fn finish(mut self, verb: &str, count: u64, rest: impl Display) {
        self.clear();
        if !self.quiet {
            let seconds = self.start.elapsed().as_secs_f64().max(1e-6);
            let (what, rate) = (counted(count, "puzzle"), rate(count as f64 / seconds));
            say_above(format_args!("{verb} {what} in {} ({rate}){rest}", duration(seconds)));
        }
    }

    fn clear(&mut self) {
        if let (Some(bar), Some(bars)) = (self.bar.take(), BARS.get()) {
            bar.finish_and_clear();
            bars.remove(&bar);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    let write_rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&rate(state.per_sec()));
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    style.with_key("rate", write_rate)
}

/// "1 puzzle", "1,000 puzzles".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

fn rate(per_second: f64) -> String {
    match per_second {
        10.0.. => format!("{} a second", HumanCount(per_second.round() as u64)),
        0.1.. => format!("{per_second:.1} a second"),
        _ => format!("{:.1} a minute", per_second * 60.0),
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        60.0.. => humantime::format_duration(Duration::from_secs(seconds as u64)).to_string(),
        0.1.. => format!("{seconds:.2} s"),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well_at_any_size() {
        assert_eq!([counted(1, "row"), counted(1200, "row")], ["1 row", "1,200 rows"]);
        assert_eq!(
            [2e6, 2.5, 0.05].map(rate),
            ["2,000,000 a second", "2.5 a second", "3.0 a minute"]
        );
        assert_eq!([3725.0, 1.5, 0.004].map(duration), ["1h 2m 5s", "1.50 s", "4.0 ms"]);
    }
}
