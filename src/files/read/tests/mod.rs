//! Tests of the reader as a whole.

mod damage;
mod layouts;
mod properties;
mod surprises;
mod vanishing;

use std::io::Cursor;

use proptest::test_runner::{Config, RngSeed};

use super::{Entry, Keep, Options, Origin, Reader, Scanner};

const A: &str = ".....381........43.5.............354.84..6...7....5...91.5......7.3..1.63...89.7.";
const B: &str = "5274..1...3........9.2..83.....9241......73.5.......891.5.3..4..82......9........";
const C: &str = "..2....3..9.....7.4318..96....2..4......1.8...2.........8.3.....4..9...66....7.1.";
const SOLVED_A: &str =
    "497653812168792543253418967629871354584936721731245689912567438875324196346189275";
const SOLVED_B: &str =
    "527483196438916572691275834356892417819647325274351689165739248782164953943528761";

fn config(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(4);
    Config { cases, rng_seed, failure_persistence: None, ..Config::default() }
}

fn reader(bytes: impl AsRef<[u8]>) -> Reader {
    Reader::new(Cursor::new(bytes.as_ref().to_vec()), "f")
}

/// The entries and the messages of `bytes`. They must not depend on what is kept, which decides
/// between the fast path and the slow one.
fn read(bytes: impl AsRef<[u8]>) -> (Vec<Entry>, Vec<String>) {
    let (mut entries, mut errors) = (Vec::new(), Vec::new());
    for item in reader(&bytes) {
        match item {
            Ok(entry) => entries.push(entry),
            Err(error) => errors.push(error.to_string()),
        }
    }
    let origin = Origin::Stream(Box::new(Cursor::new(bytes.as_ref().to_vec())));
    let options = Options { keep: Keep::NOTHING, ..Options::default() };
    let mut scanner = Scanner::new(origin, "f", &options, 0);
    let (mut fast, mut fast_errors) = (Vec::new(), Vec::new());
    while !scanner.is_done() {
        scanner.scan(3, false);
        let (more, errors) = scanner.take(3);
        fast.extend(more.into_iter().map(|entry| (entry.id, entry.place, entry.grid)));
        fast_errors.extend(errors.iter().map(|(_, error)| error.to_string()));
    }
    let slow =
        entries.iter().map(|entry| (entry.id.clone(), entry.place.clone(), entry.grid.clone()));
    assert_eq!((fast, &fast_errors), (slow.collect(), &errors));
    (entries, errors)
}

/// The puzzles of a file that has no refusal.
#[track_caller]
fn puzzles(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let (entries, errors) = read(&bytes);
    assert_eq!(errors, [""; 0], "in\n{}", String::from_utf8_lossy(bytes.as_ref()));
    entries.iter().map(|entry| entry.grid.to_string()).collect()
}

/// The nine rows of `cells`, each as `row` spells it, with `band` between the bands.
fn draw(cells: &str, row: impl Fn(&str) -> String, band: &str) -> String {
    let line = |place: usize| {
        let before = if matches!(place, 3 | 6) { band } else { "" };
        format!("{before}{}\n", row(&cells[9 * place..][..9]))
    };
    (0..9).map(line).collect()
}

fn bare(cells: &str) -> String {
    draw(cells, str::to_owned, "")
}

/// `cells` with `separator` after every `size` but the last.
fn grouped(cells: &str, size: usize, separator: &str) -> String {
    let groups = cells.as_bytes().chunks(size).map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(separator)
}

fn zeros(cells: &str) -> String {
    cells.replace('.', "0")
}

/// The classic puzzle with these 81 `cells`.
fn classic(cells: &str) -> Option<crate::Sudoku> {
    cells.parse::<crate::Grid>().ok().map(Into::into)
}
