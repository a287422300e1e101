//! `gridmill dataset`.

mod copies;
mod leaks;

use std::collections::{BTreeSet, HashSet};

use gridmill::jobs::{Dataset, FileError, JobError, Output, PuzzleSource};
use gridmill::{Factory, Grid, Order, Solver, Stop, canonical};
use sha2::{Digest, Sha256};

use crate::dedupe::{Desk, disguise};
use crate::support::output;

const SPLITS: [&str; 3] = ["train", "validation", "test"];

type Row = Vec<String>;

fn parse(text: &str) -> Vec<Row> {
    text.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect()
}

fn splits(desk: &Desk, folder: &str) -> [Vec<Row>; 3] {
    SPLITS.map(|split| parse(&desk.read(&format!("{folder}/{split}.csv"))))
}

fn form(grid: &str) -> Grid {
    canonical(&Solver::new().prove(&grid.parse().unwrap()).unwrap())
}

fn assert_no_grid_is_shared(splits: &[Vec<Row>; 3]) {
    let [a, b, c] = splits
        .each_ref()
        .map(|rows| HashSet::<Grid>::from_iter(rows.iter().map(|row| form(&row[2]))));
    assert!(a.is_disjoint(&b) && a.is_disjoint(&c) && b.is_disjoint(&c));
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let files = std::fs::read_dir(desk.0.path().join(folder)).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    BTreeSet::from_iter(names).into_iter().collect()
}

#[test]
fn an_order_is_split_exactly_and_each_split_has_its_share_of_each_level() {
    let (desk, order) = (Desk::with(&[]), "-n 150 --level easy,medium,hard --seed 3");
    desk.output(&format!("dataset {order} --by-level -o set"));
    let splits = splits(&desk, "set");
    assert_eq!(splits.each_ref().map(Vec::len), [120, 15, 15]);
    let generated = parse(&output(&format!("generate {order}"), ""));
    assert_eq!(BTreeSet::from_iter(splits.concat()), BTreeSet::from_iter(generated));
    for (name, rows) in SPLITS.iter().zip(&splits) {
        for level in ["easy", "medium", "hard"] {
            assert_eq!(3 * rows.iter().filter(|row| row[4] == level).count(), rows.len());
        }
        let hard = Vec::from_iter(rows.iter().filter(|row| row[4] == "hard").cloned());
        assert_eq!(parse(&desk.read(&format!("set/by-level/{name}-hard.csv"))), hard);
    }
}

#[test]
fn each_split_has_its_share_of_each_band() {
    let desk = Desk::with(&[]);
    desk.output("dataset --rating 2.6:30,2.8:10,4.2:20 --seed 3 -o set");
    let counts = splits(&desk, "set").map(|rows| {
        ["2.6", "2.8", "4.2"].map(|band| rows.iter().filter(|row| row[5] == band).count())
    });
    assert_eq!(counts, [[24, 8, 16], [3, 1, 2], [3, 1, 2]]);
    assert!(desk.read("set/README.md").contains("| 2.8 | 8 | 1 | 1 |"));
}

#[test]
fn rows_without_a_group_are_split_as_release_1_split_them() {
    let desk = Desk::with(&[]);
    desk.output("generate -n 60 --seed 1 -o a.csv");
    for source in ["-n 60", "--from a.csv"] {
        desk.output(&format!("dataset {source} --seed 1 --force -o set"));
        let [_, validation, test] = splits(&desk, "set").map(|rows| {
            Vec::from_iter(BTreeSet::<u32>::from_iter(rows.iter().map(|it| it[0].parse().unwrap())))
        });
        assert_eq!(
            (validation, test),
            (vec![7, 23, 32, 35, 36, 39], vec![9, 13, 18, 26, 41, 43]),
            "{source}"
        );
    }
}

#[test]
fn copies_disguise_training_rows_and_keep_their_labels() {
    let desk = Desk::with(&[]);
    desk.output("dataset -n 50 --level medium --seed 1 -o plain");
    desk.output("dataset -n 50 --level medium --seed 1 --augment 2 -o more");
    let (plain, more) = (splits(&desk, "plain"), splits(&desk, "more"));
    assert_eq!((more[0].len(), &more[0][..40], &more[1..]), (120, &plain[0][..], &plain[1..]));
    for (copy, original) in more[0][40..].iter().zip(plain[0].iter().cycle()) {
        assert_eq!((&copy[0], &copy[3..6]), (&original[0], &original[3..6]));
        assert_eq!(form(&copy[1]), form(&original[1]));
    }
    assert_eq!(HashSet::<&String>::from_iter(more[0].iter().map(|row| &row[1])).len(), 120);
    desk.output("verify --grades more/train.csv");
}

/// For each of `grids` solutions, `size` different puzzles in disguise, and one of them again.
fn families(grids: usize, size: usize, seed: u64) -> String {
    let order = format!("generate -n {grids} --seed {seed} --columns solution --format lines");
    let mut text = String::new();
    for solution in output(&order, "").lines() {
        for blanks in (1..=size).chain([1]) {
            let puzzle = ".".repeat(blanks) + &solution[blanks..];
            text += &(disguise(&puzzle, text.len() as u64) + "\n");
        }
    }
    text
}

#[test]
fn puzzles_from_files_that_share_a_grid_stay_together() {
    let desk = Desk::with(&[("a.txt", &families(30, 5, 1)), ("b.txt", &families(50, 1, 2))]);
    let run = desk.run("dataset --from a.txt --from b.txt --seed 1 -o set");
    assert!(run.code == 0 && run.stderr.contains("dropped 80 as equivalent"), "{}", run.stderr);
    let splits = splits(&desk, "set");
    assert_eq!(splits.each_ref().map(Vec::len), [160, 20, 20]);
    assert_no_grid_is_shared(&splits);
    assert_eq!(
        HashSet::<Grid>::from_iter(splits.concat().iter().map(|row| form(&row[1]))).len(),
        200
    );
}

#[test]
fn sizes_that_cannot_be_met_are_named() {
    let desk = Desk::with(&[("a.txt", &families(3, 4, 1))]);
    let run = desk.run("dataset --from a.txt --split 1/0/1 --seed 1 -o set");
    assert!(run.code == 0 && run.stderr.contains("instead of 6/0/6"), "{}", run.stderr);
    assert_eq!(
        names(&desk, "set"),
        ["README.md", "SHA256SUMS", "histogram.svg", "test.csv", "train.csv"]
    );
}

#[test]
fn ids_and_columns_of_a_file_are_kept_and_bad_puzzles_left_out() {
    let puzzle = output("generate -n 1 --seed 1 --format lines", "");
    let (puzzle, open) = (puzzle.trim(), ".".repeat(81));
    let desk =
        Desk::with(&[("a.csv", &format!("id,puzzle,by\n007,{puzzle},\"a, é\"\n8,{open},b\n"))]);
    let run = desk.run("dataset --from a.csv --keep-columns --columns id,puzzle -o set");
    assert!(run.code == 1 && run.stderr.contains("a.csv: line 3"), "{}", run.stderr);
    assert_eq!(desk.read("set/train.csv"), format!("id,puzzle,by\n007,{puzzle},\"a, é\"\n"));
}

#[test]
fn one_id_of_text_anywhere_makes_the_column_text() {
    let rows = output("generate -n 3 --seed 1 --columns id,puzzle", "").replace("\n3,", "\nlast,");
    let desk = Desk::with(&[("a.csv", &rows)]);
    desk.output("dataset --from a.csv -o set");
    assert!(desk.read("set/README.md").contains("name: \"id\"\n    dtype: string"));
}

#[test]
fn layouts_have_their_sets_columns_and_blanks() {
    let (desk, order) = (Desk::with(&[]), "-n 1 --level hard --seed 1");
    let row = parse(&output(&format!("generate {order}"), "")).remove(0);
    let [_, dots, solution, clues, _, rating, _] = &row[..] else { panic!() };
    let zeros = dots.replace('.', "0");
    let backtracks = crate::support::output("solve --format lines --columns backtracks", dots);
    for (layout, wanted) in [
        ("kaggle-1m", format!("quizzes,solutions\n{zeros},{solution}\n")),
        ("kaggle-9m", format!("puzzle,solution\n{zeros},{solution}\n")),
        (
            "kaggle-3m",
            format!("id,puzzle,solution,clues,difficulty\n1,{dots},{solution},{clues},{rating}\n"),
        ),
        (
            "sudoku-extreme",
            format!("source,question,answer,rating\ngridmill,{dots},{solution},{backtracks}"),
        ),
        ("rrn", format!("{zeros},{solution}\n")),
    ] {
        desk.output(&format!("dataset {order} --layout {layout} -o {layout}"));
        assert_eq!(desk.read(&format!("{layout}/train.csv")), wanted);
    }
}

#[test]
fn the_card_has_true_checksums_and_a_command_that_makes_it_again() {
    let desk = Desk::with(&[]);
    desk.output("dataset -qo one -n 40 --level easy,medium --rating -2.0 --by-level --threads 1");
    let card = desk.read("one/README.md");
    let command = card.lines().find_map(|line| line.strip_prefix("gridmill ")).unwrap();
    desk.output(&format!("{command} --threads 3"));
    assert_eq!(desk.read("DIR/README.md"), card);

    assert!(card.starts_with("---\n") && card.contains("| easy | 16 | 2 | 2 | 20 |"), "{card}");
    let picture = desk.read("one/histogram.svg");
    assert!(card.contains("Erasing clues") && picture.contains("<title>1.2: "));
    assert!(picture.contains(r#"font-family="sans-serif""#));
    let sums = desk.read("one/SHA256SUMS");
    assert_eq!(sums.lines().count(), 9);
    for (sum, name) in sums.lines().map(|line| line.split_once("  ").unwrap()) {
        let hash = Sha256::digest(desk.read(&format!("one/{name}")));
        assert_eq!(String::from_iter(hash.iter().map(|byte| format!("{byte:02x}"))), sum);
        assert!(card.contains(sum) && card.contains(&format!("path: \"{name}\"")));
    }
}

#[test]
fn the_front_matter_tells_a_cache_that_the_rows_are_others() {
    let desk = Desk::with(&[]);
    let [one, other] = [1, 2].map(|seed| {
        desk.output(&format!("dataset -n 10 --seed {seed} --force -o set"));
        desk.read("set/README.md").split("---").nth(1).unwrap().to_owned()
    });
    assert_ne!(one, other);
}

#[test]
fn an_old_dataset_is_replaced_whole_and_only_by_force() {
    let desk = Desk::with(&[("notes.txt", "mine")]);
    desk.output("dataset --level easy --seed 1 --by-level -o .");
    let (before, train) = (names(&desk, "."), desk.read("train.csv"));
    for refused in [
        "--format jsonl",
        "--from train.csv --force --format jsonl",
        "--from notes.txt -n 5 --force",
    ] {
        assert_eq!(desk.run(&format!("dataset {refused} -o .")).code, 2, "{refused}");
    }
    assert_eq!(desk.run("dataset --from notes.txt --force -o .").code, 1);
    assert_eq!((names(&desk, "."), desk.read("train.csv")), (before, train));

    desk.output("dataset --level easy --format jsonl --compress zst --split 9/1 --force -o .");
    let wanted = [
        "README.md",
        "SHA256SUMS",
        "histogram.svg",
        "notes.txt",
        "test.jsonl.zst",
        "train.jsonl.zst",
    ];
    assert_eq!(names(&desk, "."), wanted);
    desk.output("verify train.jsonl.zst");
}

#[test]
fn a_time_limit_splits_what_was_made() {
    let desk = Desk::with(&[]);
    let order = "dataset -n 1e9 --level easy --threads 1 --seed 1 -o set --time-limit";
    // A slow machine may need longer for its first puzzle.
    let mut runs = [0.2, 2.0, 20.0].into_iter().map(|time| desk.run(&format!("{order} {time}")));
    let run = runs.find(|run| !run.stderr.contains("no puzzle to make")).unwrap();
    assert!(run.code == 1 && run.stderr.contains("time limit"), "{}", run.stderr);
    let ids = splits(&desk, "set").concat().into_iter().map(|row| row[0].parse().unwrap());
    let ids = BTreeSet::<usize>::from_iter(ids);
    assert_eq!(ids.last(), Some(&ids.len()));
}

#[test]
fn a_dataset_that_appears_after_the_check_is_not_replaced() {
    let desk = Desk::with(&[]);
    let source = PuzzleSource::Order(Factory::new(Order::new(1)).unwrap().into());
    let late = Dataset::builder(source, Output::to(desk.0.path())).build().unwrap();
    desk.output("dataset -o .");
    let refusal = late.run(&Stop::new(), |_| {});
    assert!(matches!(refusal, Err(JobError::File(FileError::Exists(_)))));
}
