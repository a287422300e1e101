//! Other sizes and variants, through every command.

mod even_odd;
mod jobs;
mod limits;
mod making;
mod marks;
mod printing;
mod prompts;
mod reading;
mod repeats;
mod setting;

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::support::output;

const KINDS: [&str; 17] = [
    "9x9",
    "4x4",
    "6x6",
    "8x8",
    "12x12",
    "16x16",
    "9x9+x",
    "9x9+windoku",
    "9x9+jigsaw",
    "9x9+killer",
    "9x9+anti-knight",
    "9x9+anti-king",
    "9x9+non-consecutive",
    "samurai",
    "stars-and-stripes",
    "earthquake",
    "6x6+x+jigsaw+killer",
];
const WHOLE: &str = "--columns rules,puzzle,regions,cages,fault";

/// An easy puzzle of each kind, as CSV with the columns of `WHOLE`.
static MIXED: LazyLock<String> = LazyLock::new(|| {
    let row = |kind| {
        output(
            &format!("generate --rules {kind} -n 1 --level easy --seed 1 {WHOLE} --no-header"),
            "",
        )
    };
    format!("rules,puzzle,regions,cages,fault\n{}", String::from_iter(KINDS.map(row)))
});

pub fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn column(csv: &str, name: &str) -> Vec<String> {
    rows(csv).iter().map(|row| row[name].clone()).collect()
}

/// The cells of the puzzle of one kind in `MIXED`.
fn cells_of(kind: &str) -> String {
    column(&MIXED, "puzzle").swap_remove(KINDS.iter().position(|it| *it == kind).unwrap())
}
