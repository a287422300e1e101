//! The options that make up an order, shared by `generate` and `dataset`.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridmill::jobs::JobError;
use gridmill::{
    Band, Depth, Factory, Fill, Kind, Method, Order, OrderError, Rating, Stop, Symmetry, Technique,
};

use super::{GradingArgs, RunArgs, say, side_file, values};

#[derive(clap::Args)]
#[command(next_help_heading = "Order")]
pub struct OrderArgs {
    /// How many puzzles: 1000000, 1_000_000, 1e6, 500k and 2M are all counts [default: 10]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    pub count: Option<u64>,

    /// Any 64-bit number; the same seed and order give the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Stop after this long, such as 90s, 10m or 2h, and keep the puzzles that are finished
    #[arg(long, value_name = "T", value_parser = values::time)]
    pub time_limit: Option<Duration>,

    /// The size and variant, joined with +: 4x4, 6x6, 8x8, 9x9, 12x12 or 16x16, with any of x,
    /// windoku, jigsaw, killer, anti-knight, anti-king, non-consecutive and even-odd; or samurai,
    /// stars-and-stripes or earthquake [default: classic]
    #[arg(long, value_name = "R")]
    pub rules: Option<Kind>,

    /// Exactly this many clues, or a count drawn from those of a range that are within reach
    /// [default: as few as erasing leaves, or what suits the level]
    #[arg(long, value_name = "N|A-B", value_parser = values::clues, help_heading = "Clues")]
    clues: Option<RangeInclusive<usize>>,

    /// The symmetry of the cells that hold clues [default: none]
    #[arg(long, value_name = "S", value_parser = symmetry_parser(), help_heading = "Clues")]
    symmetry: Option<SymmetryArg>,

    /// Put the clues on exactly the cells drawn in this file: a mark for each, . or 0 for no clue
    #[arg(long, value_name = "FILE", help_heading = "Clues")]
    pattern: Option<PathBuf>,

    /// No single clue can be removed
    #[arg(long, help_heading = "Clues")]
    minimal: bool,

    /// No house is empty or full, and every symbol is given, but none in all its places
    #[arg(long, help_heading = "Clues")]
    balanced: bool,

    /// Every level gets the same clue counts, so that a count gives none away [default: 25-28]
    #[arg(long, help_heading = "Clues")]
    same_clues: bool,

    /// easy, medium, hard, expert or extreme, or those of --level-set. Several take turns, and each may have a count, as in
    /// easy:500,hard:100
    #[arg(long, value_name = "L[,L...]", value_delimiter = ',', value_parser = values::level, help_heading = "Difficulty")]
    level: Vec<(String, Option<u64>)>,

    /// A range of ratings; either end may be open, as in 9.0-. Several take turns, and each may have
    /// a count, as in 3.5-3.9:500,7.0-:100
    #[arg(long, value_name = "A-B[,C-D...]", value_delimiter = ',', value_parser = values::rating_band, allow_hyphen_values = true, help_heading = "Difficulty")]
    rating: Vec<(Band<Rating>, Option<u64>)>,

    /// The hardest step uses one of these techniques, such as swordfish
    #[arg(long, value_name = "T[,T...]", value_delimiter = ',', help_heading = "Difficulty")]
    hardest: Vec<Technique>,

    /// The solving path uses each of these techniques, such as x-wing
    #[arg(long, value_name = "T[,T...]", value_delimiter = ',', help_heading = "Difficulty")]
    needs: Vec<Technique>,

    /// The solving path uses none of these techniques
    #[arg(long, value_name = "T[,T...]", value_delimiter = ',', help_heading = "Difficulty")]
    avoid: Vec<Technique>,

    /// How solved grids are made [default: backtrack]
    #[arg(long, value_name = "M", value_parser = values::one_of(Fill::ALL, Fill::name), help_heading = "Method")]
    fill: Option<Fill>,

    /// How puzzles are made from them [default: erase]
    #[arg(long, value_name = "M", value_parser = values::one_of(Method::ALL, Method::name), help_heading = "Method")]
    method: Option<Method>,

    /// For erase: stop after N clues had to be put back; fewer give easier puzzles
    #[arg(long, value_name = "N", help_heading = "Method")]
    attempts: Option<NonZeroU32>,

    /// For deduce: how much logic it may use [default: 2]
    #[arg(long, value_name = "D", value_parser = values::one_of(Depth::ALL, Depth::name), help_heading = "Method")]
    depth: Option<Depth>,

    #[command(flatten)]
    pub grading: GradingArgs,
}

#[derive(Clone, Copy)]
enum SymmetryArg {
    One(Symmetry),
    Random,
}

fn symmetry_parser() -> impl TypedValueParser<Value = SymmetryArg> {
    let names = Symmetry::ALL.iter().map(|symmetry| symmetry.name());
    PossibleValuesParser::new(names.chain(["random"]))
        .map(|name| Symmetry::named(&name).map_or(SymmetryArg::Random, SymmetryArg::One))
}

/// The seed that was given, or a random one.
pub fn seed_or_random(seed: Option<u64>) -> anyhow::Result<u64> {
    seed.map_or_else(getrandom::u64, Ok)
        .map_err(|error| anyhow::anyhow!("cannot draw a seed ({error}); give one with --seed"))
}

impl OrderArgs {
    /// The checked order, with this seed. The check ends at a `stop`, and at the time limit.
    pub fn factory(&self, seed: u64, run: &RunArgs, stop: &Stop) -> anyhow::Result<Factory> {
        let mut order = Order::new(seed).scale(self.grading.scale);
        order = with(order, self.grading.levels()?, Order::levels);
        order = with(order, self.rules, Order::rules);
        order = with(order, self.count, Order::count);
        order = with(order, self.clues.clone(), Order::clues);
        order = with(order, self.symmetry, |order, symmetry| match symmetry {
            SymmetryArg::One(symmetry) => order.symmetry(symmetry),
            SymmetryArg::Random => order.random_symmetry(),
        });
        let pattern = self.pattern.as_deref().map(|path| side_file::parse(path, "pattern"));
        order = with(order, pattern.transpose()?, Order::pattern);
        order = if self.minimal { order.minimal() } else { order };
        order = if self.balanced { order.balanced() } else { order };
        order = if self.same_clues { order.same_clues() } else { order };
        order = with(order, &self.level, |order, (name, count)| match count {
            Some(count) => order.level_with_count(name, *count),
            None => order.level(name),
        });
        order = with(order, &self.rating, |order, &(band, count)| match count {
            Some(count) => order.rating_band_with_count(band, count),
            None => order.rating_band(band),
        });
        order = with(order, self.hardest.iter().copied(), Order::hardest);
        order = with(order, self.needs.iter().copied(), Order::needs);
        order = with(order, self.avoid.iter().copied(), Order::avoid);
        order = with(order, self.fill, Order::fill);
        order = with(order, self.method, Order::method);
        order = with(order, self.attempts, Order::attempts);
        order = with(order, self.depth, Order::depth);
        match Factory::within(order, self.time_limit, stop) {
            Err(OrderError::Stopped { cause, .. }) => {
                let why =
                    if stop.is_raised() { "interrupted" } else { "the time limit was reached" };
                say(format_args!("{why} while the order was being checked: no puzzle was made"));
                Err(JobError::Stopped(cause).into())
            }
            factory => Ok(run.threads.into_iter().fold(factory?, Factory::with_threads)),
        }
    }

    /// The files that the order is read from, which no output may overwrite.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.pattern.iter().chain(&self.grading.levels_file).cloned().collect()
    }
}

/// `order`, with each of `values` set in it.
fn with<V: IntoIterator>(order: Order, values: V, set: impl Fn(Order, V::Item) -> Order) -> Order {
    values.into_iter().fold(order, set)
}
