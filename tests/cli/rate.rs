//! `gridmill rate`.

use std::fs;

use sha2::{Digest, Sha256};

use crate::support::{output, run};

const SE: &str = "tests/data/ratings-se.csv";
const SUKAKU: &str = "tests/data/ratings-sukaku.csv";
const EASY: &str =
    "1.9........8...29....1..6..6...3.87..82.9..1..3.6..9.....2....4.....8.....3.7....";
const CHAINS: &str =
    "....8..64...9......27...5...8.45.3..3.1...4.........2..4.....3..156.2...7...9...8";

/// The header and the rows that rate below 9.0, which are quick.
fn quick_rows(path: &str) -> String {
    let text = fs::read_to_string(path).unwrap();
    let is_quick =
        |line: &&str| !line.split(',').nth(1).unwrap().parse().is_ok_and(|r: f32| r >= 9.0);
    text.lines().filter(is_quick).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn ratings_are_sudoku_explainers_in_input_order_on_both_scales() {
    for (scale, path) in [("se", SE), ("sukaku", SUKAKU)] {
        let input = quick_rows(path);
        let expected = input.lines().map(|line| line.rsplitn(3, ',').last().unwrap());
        let arguments =
            format!("rate --scale {scale} --threads 3 --columns puzzle,rating,pearl,diamond");
        assert_eq!(Vec::from_iter(output(&arguments, &input).lines()), Vec::from_iter(expected));
    }
}

#[test]
fn every_grade_column_is_pinned_on_the_portable_path_too() {
    let arguments = "rate --columns level,rating,pearl,diamond,technique,techniques,effort";
    let rows = output(arguments, &quick_rows(SE));
    let hash =
        String::from_iter(Sha256::digest(&rows)[..8].iter().map(|byte| format!("{byte:02x}")));
    assert_eq!(hash, "b14a7505eeffd8e5");
    if std::env::var_os("GRIDMILL_UNDER_TEST").is_none() {
        assert_eq!(output(&format!("--simd portable {arguments}"), &quick_rows(SE)), rows);
    }
}

#[test]
fn a_puzzle_without_one_solution_keeps_its_row_and_the_rest_go_on() {
    let input = format!("11{}\n{}\n{EASY}\n", ".".repeat(79), ".".repeat(81));
    let run = run("rate --columns id,solutions,level,rating,technique", &input);
    let rows =
        "id,solutions,level,rating,technique\n1,0,,,\n2,2,,,\n3,1,medium,1.7,direct-pointing\n";
    assert_eq!((run.code, run.stdout.as_str()), (1, rows));
    assert!(run.stderr.contains("line 1: the puzzle has no solution"), "{}", run.stderr);
    assert!(run.stderr.contains("line 2: the puzzle has more than one"), "{}", run.stderr);
}

#[test]
fn up_to_leaves_harder_puzzles_empty_and_is_no_fault() {
    let input = format!("{CHAINS}\n{EASY}\n");
    let below = run("rate --up-to 7.2 --columns id,rating", &input);
    assert_eq!((below.code, below.stdout.as_str()), (0, "id,rating\n1,\n2,1.7\n"));
    assert!(below.stderr.contains("1 above 7.2"), "{}", below.stderr);
    assert_eq!(output("rate --up-to 7.3 --columns id,rating", &input), "id,rating\n1,7.3\n2,1.7\n");
    assert_eq!(run("rate --up-to hard", &input).code, 2);
}

#[test]
fn a_full_grid_rates_zero() {
    let grid = output("rate --format lines --columns solution", EASY);
    assert_eq!(
        output("rate --format lines --columns clues,rating,effort,technique", &grid),
        "81 0.0 0 -\n"
    );
}

#[test]
fn each_day_of_the_example_week_is_made_and_recognised() {
    let days = "monday,tuesday,wednesday,thursday,friday,saturday,sunday";
    let file = "--levels-file data/levels/week.toml";
    let week = output(&format!("generate {file} --level {days} -n 7 --seed 1 --format lines"), "");
    let levels = output(&format!("rate {file} --format lines --columns level"), &week);
    assert_eq!(Vec::from_iter(levels.lines()).join(","), days);
}

#[test]
fn a_bad_levels_file_is_refused_with_its_name() {
    for path in ["no-such-levels.toml", SE] {
        let run = run(&format!("rate --levels-file {path}"), "");
        assert_eq!((run.code, run.stdout.as_str()), (2, ""));
        assert!(run.stderr.contains(path), "{}", run.stderr);
    }
}
