//! An order of a small kind makes no puzzle twice.

use std::fs;

use gridmill::jobs::JobError;
use gridmill::{Factory, Order, OrderError, Stop};
use itertools::Itertools;

use super::column;
use crate::support::{output, run};

/// Nearly all of the 288 solved grids, so that most ids have to try again.
const CROWDED: &str = "generate --seed 1 --rules 4x4 --clues 16 -n 280 --no-header";

#[test]
fn no_puzzle_comes_twice() {
    for order in ["4x4 -n 2000", "4x4+x --level easy -n 300", "6x6+x --clues 36 -n 500"] {
        let made = output(&format!("generate --seed 1 --columns puzzle --rules {order}"), "");
        assert!(column(&made, "puzzle").iter().all_unique(), "{order}");
    }
}

#[test]
fn an_order_ends_short_when_it_has_every_puzzle() {
    for (order, all) in [
        ("4x4 --clues 16", 288),
        ("4x4+x --clues 15", 48 * 16),
        ("6x6+non-consecutive --clues 36", 48),
    ] {
        let ended = run(&format!("generate --seed 1 -n 1000 --rules {order}"), "");
        assert!(ended.code == 1 && ended.stderr.contains("ran out"), "{}", ended.stderr);
        let puzzles = column(&ended.stdout, "puzzle");
        assert!(puzzles.iter().all_unique());
        assert_eq!(puzzles.len(), all, "{order}");
    }
}

#[test]
fn threads_shards_counts_and_breaks_change_no_row() {
    let whole = output(&format!("{CROWDED} --threads 1"), "");
    let shards =
        (0..3).map(|shard| output(&format!("{CROWDED} --threads 3 --shard {shard}/3"), ""));
    assert_eq!(String::from_iter(shards), whole);
    assert!(whole.starts_with(&output(&CROWDED.replace("280", "100"), "")));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.csv");
    let resume = format!("{CROWDED} --resume -o {}", path.display());
    output(&resume, "");
    fs::write(&path, &whole[..whole.len() * 3 / 5]).unwrap();
    output(&resume, "");
    assert_eq!(fs::read_to_string(&path).unwrap(), whole);
}

#[test]
fn pulled_rows_end_in_an_error_unless_they_are_endless() {
    let rows = |count| {
        let order = Order::new(1).rules("4x4".parse().unwrap()).clues(16..=16).count(count);
        Factory::new(order).unwrap().rows(&Stop::new())
    };
    assert!(matches!(
        rows(300).nth(288),
        Some(Err(JobError::Order(OrderError::RanOut { first_missing: 289, .. })))
    ));
    assert_eq!(rows(i64::MAX as u64).take(3000).flatten().count(), 3000);
}
