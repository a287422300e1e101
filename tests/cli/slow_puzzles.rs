//! Puzzles that take long: they can be bounded, interrupted and named.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use gridmill::jobs::{Event, Output, Solve, Survey};
use gridmill::{Entry, Kind, Stop};
use serde_json::Value;

use crate::inputs::expected;
use crate::support::{output, program, signal};

/// The hardest puzzles of the project's own list, each of which takes seconds to explain.
fn hardest() -> impl Iterator<Item = &'static str> {
    let lines = include_str!("../../data/puzzles/hardest.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| &line[..81])
}

/// The puzzles on a page.
fn puzzles(page: &str) -> Vec<Value> {
    let rows = page.lines().filter(|line| line.contains("\"hints\":["));
    rows.map(|row| {
        serde_json::from_str(&row[row.find('{').unwrap()..=row.rfind('}').unwrap()]).unwrap()
    })
    .collect()
}

#[test]
fn the_reasons_on_a_page_end_at_the_bound() {
    let page = output("rate --up-to 5 --format html", hardest().next().unwrap());
    let [puzzle] = &puzzles(&page)[..] else { panic!("{page}") };
    assert!(puzzle["solution"].is_string());
    assert!(!puzzle["hints"].to_string().contains("chain"));
}

#[test]
fn an_interrupted_page_keeps_its_rows() {
    let folder = tempfile::tempdir().unwrap();
    let (input, page) = (folder.path().join("in.txt"), folder.path().join("play.html"));
    let mut lines = vec![expected()[0].clone(), "1234".into()];
    lines.extend(hardest().map(String::from));
    std::fs::write(&input, lines.join("\n")).unwrap();
    let mut command = Command::new(program());
    command.args(["solve", "--threads=1", "-o"]).args([&page, &input]);
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    // The message about the bad record shows that the first rows are done.
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(messages.next().unwrap().unwrap().contains("line 2"));
    signal(&child, &["INT"]);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let page = std::fs::read_to_string(page).unwrap();
    let puzzles = puzzles(&page);
    assert!(page.trim_end().ends_with("</html>") && (1..100).contains(&puzzles.len()));
    assert!(puzzles.iter().all(|puzzle| puzzle["solution"].is_string()));
}

#[test]
fn a_slow_puzzle_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let empty = Entry::parse(&".".repeat(81), "the empty grid", Kind::CLASSIC).unwrap();
    let survey = Survey::of_entries(vec![empty]).build();
    let job = Solve::builder(survey, Output::to(folder.path().join("out.csv"))).limit(u64::MAX);
    let (stop, is_named) = (Stop::new(), AtomicBool::new(false));
    let observer = |event: Event<'_>| {
        if let Event::Slow { place, count, .. } = event {
            is_named.store((place.file(), count) == ("the empty grid", 1), Ordering::Relaxed);
            stop.raise();
        }
    };
    job.build().unwrap().run(&stop, observer).unwrap();
    assert!(is_named.into_inner());
}
