//! `gridmill stats`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{output, run};

#[test]
fn the_counts_are_those_of_the_columns() {
    let rows = output("generate -n 90 --seed 5 --level easy,medium,hard", "");
    let stats: Value = serde_json::from_str(&output("stats --format jsonl", &rows)).unwrap();
    assert_eq!((&stats["puzzles"], &stats["bad"]), (&json!(90), &json!(0)));
    for (topic, column) in [("clues", 3), ("levels", 4), ("ratings", 5), ("techniques", 6)] {
        let mut counts = BTreeMap::new();
        for row in rows.lines().skip(1) {
            *counts.entry(row.split(',').nth(column).unwrap()).or_insert(0) += 1;
        }
        assert_eq!(stats[topic], json!(counts), "{topic}");
    }
}

#[test]
fn bars_are_drawn_in_the_order_of_the_levels() {
    let rows = output("generate --seed 5 --level hard:1,easy:4 --clues 30", "");
    let wanted = "5 puzzles\n\n\
        clues (mean 30.00)\n  30  5  100.0%  ████████████████████████████████\n\n\
        levels\n  easy  4   80.0%  ████████████████████████████████\n  hard  1   20.0%  ████████\n";
    assert_eq!(output("stats --only clues,levels", &rows), wanted);
}

#[test]
fn a_bad_puzzle_is_reported_and_left_out() {
    let run = run("stats --format jsonl --only clues tests/data/inputs/bad/many-solutions.txt", "");
    assert_eq!(run.stdout, "{\"puzzles\":2,\"bad\":1,\"clues\":{\"23\":1,\"25\":1}}\n");
    assert!(run.code == 1 && run.stderr.contains("line 2: the puzzle has more than one"));
}
