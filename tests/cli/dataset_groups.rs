//! `gridmill dataset` keeps relatives to one split, or refuses.

use std::collections::{BTreeMap, BTreeSet};

use crate::dedupe::{Desk, disguise};
use crate::support::{finish, gridmill, output};

type Row = BTreeMap<String, String>;

fn rows(desk: &Desk, file: &str) -> Vec<Row> {
    let text = desk.read(file);
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn splits(desk: &Desk, folder: &str) -> [Vec<Row>; 3] {
    ["train", "validation", "test"].map(|split| rows(desk, &format!("{folder}/{split}.csv")))
}

/// How many values of `column` each split has. None may be in two splits.
fn values_kept_apart(splits: &[Vec<Row>; 3], column: &str) -> [usize; 3] {
    let values = splits.each_ref().map(|rows| {
        BTreeSet::from_iter(rows.iter().map(|row| &row[column]).filter(|it| !it.is_empty()))
    });
    let [a, b, c] = &values;
    assert!(a.is_disjoint(b) && a.is_disjoint(c) && b.is_disjoint(c), "{values:?}");
    values.map(|values| values.len())
}

/// Unrelated puzzles, which are quick to rate.
fn puzzles(count: usize, seed: u64) -> Vec<String> {
    let order = format!("generate -n {count} --seed {seed} --level medium --format lines");
    output(&order, "").lines().map(String::from).collect()
}

/// A CSV file of `puzzles`, with a column of this `name` that has a `value` for each place.
fn table(puzzles: &[String], name: &str, value: impl Fn(usize) -> String) -> String {
    let rows = puzzles.iter().enumerate().map(|(place, it)| format!("{it},{}\n", value(place)));
    format!("puzzle,{name}\n{}", String::from_iter(rows))
}

/// 60 puzzles, which ten values of the column `name` take in turn.
fn ten_groups(name: &str) -> String {
    table(&puzzles(60, 1), name, |place| (place % 10).to_string())
}

#[test]
fn a_family_goes_to_one_split_from_any_format_and_into_any_layout() {
    let desk = Desk::with(&[("a.csv", &ten_groups("Family"))]);
    let mut tests = BTreeSet::new();
    for format in ["csv", "jsonl", "parquet", "xlsx", "csv.zst"] {
        desk.output(&format!("solve a.csv --columns puzzle,family -o b.{format}"));
        desk.output(&format!(
            "dataset --from b.{format} --columns puzzle,family --seed 1 --force -o set"
        ));
        let splits = splits(&desk, "set");
        assert_eq!(values_kept_apart(&splits, "family"), [8, 1, 1], "{format}");
        tests.insert(Vec::from_iter(splits[2].iter().map(|row| row["puzzle"].clone())));
    }
    desk.output("dataset --from a.csv --layout kaggle-9m --seed 1 --force -o set");
    tests.insert(
        rows(&desk, "set/test.csv").iter().map(|it| it["puzzle"].replace('0', ".")).collect(),
    );
    assert_eq!(tests.len(), 1);
    let card = desk.read("set/README.md");
    for words in ["grouped by `family`", "8 in train, 1 in validation", "Near copies: 0 of 12 "] {
        assert!(card.contains(words), "{card}");
    }
}

#[test]
fn any_column_of_the_input_or_of_gridmills_own_can_group() {
    let desk = Desk::with(&[("a.csv", &ten_groups("author")), ("b.csv", &ten_groups("level"))]);
    for (options, column) in [
        ("--from a.csv --keep-columns --group-by Author", "author"),
        ("--from b.csv --keep-columns --group-by level", "input_level"),
        ("--from a.csv --group-by clues", "clues"),
        ("-n 60 --group-by rating", "rating"),
    ] {
        desk.output(&format!("dataset {options} --seed 1 --force -o set"));
        assert!(!values_kept_apart(&splits(&desk, "set"), column).contains(&0), "{options}");
    }
}

#[test]
fn a_column_that_no_row_has_is_refused() {
    let empty = table(&puzzles(3, 1), "author", |_| String::new());
    let desk = Desk::with(&[("a.csv", &ten_groups("author")), ("empty.csv", &empty)]);
    for (options, words) in [
        (
            "--from a.csv --group-by auther",
            r#"column "auther" to be grouped by; give --group-by "author""#,
        ),
        ("--from a.csv --group-by family", r#"column "family""#),
        ("--from empty.csv --group-by author", r#"column "author""#),
        ("--group-by family", r#"column "family""#),
    ] {
        let run = desk.run(&format!("dataset {options} -o set"));
        assert!(run.code == 2 && run.stderr.contains(words), "{options}: {}", run.stderr);
        assert!(!desk.0.path().join("set").exists());
    }
}

#[test]
fn a_value_holds_across_files_and_pipes_and_rows_without_one_stand_alone() {
    let even = |place: usize| {
        if place.is_multiple_of(2) { format!(" {} ", place % 10) } else { String::new() }
    };
    let plain = puzzles(20, 2).join("\n");
    let desk = Desk::with(&[("a.txt", &plain), ("b.csv", &table(&puzzles(20, 3), "family", even))]);
    for files in ["--from b.csv --from a.txt", "--from a.txt --group-by family"] {
        let options = format!("dataset {files} --from - --columns family,id --force -o set");
        let mut command = gridmill();
        command.current_dir(&desk.0).args(options.split(' ')).write_stdin(ten_groups("family"));
        assert_eq!(finish(&mut command).code, 0);
        assert_eq!(values_kept_apart(&splits(&desk, "set"), "family").iter().sum::<usize>(), 10);
        let alone = if files.contains("b.csv") { 30 } else { 20 };
        let tally = format!("Values: 10. Rows without a value: {alone}.");
        assert!(desk.read("set/README.md").contains(&tally));
    }
}

#[test]
fn families_that_share_a_solution_grid_are_one_group() {
    // Each grid has a puzzle in two families, which chains the families 0 to 3, and 4 to 7.
    let grids = output("generate -n 6 --seed 1 --columns solution --format lines", "");
    let mut text = String::from("puzzle,family\n");
    for (grid, family) in grids.lines().zip([2, 0, 1, 4, 6, 5]) {
        for blanks in [1, 2] {
            let puzzle = disguise(&(".".repeat(blanks) + &grid[blanks..]), text.len() as u64);
            text += &format!("{puzzle},{}\n", family + blanks - 1);
        }
    }
    let desk = Desk::with(&[("a.csv", &text)]);
    let run = desk.run("dataset --from a.csv --columns family,id --seed 1 -o set");
    assert!(run.code == 2 && run.stderr.contains("they make 2 groups"), "{}", run.stderr);
    desk.output("dataset --from a.csv --columns family,id --split 1/1 --seed 1 -o set");
    let sides = [rows(&desk, "set/train.csv"), Vec::new(), rows(&desk, "set/test.csv")];
    assert_eq!(values_kept_apart(&sides, "family"), [4, 0, 4]);
}

#[test]
fn a_dropped_repeat_still_joins_its_family_to_that_of_its_original() {
    let list = puzzles(60, 1);
    let repeats = (0..5).map(|place| format!("{},{}\n", disguise(&list[place], 1), place + 5));
    let desk = Desk::with(&[("a.csv", &(ten_groups("family") + &String::from_iter(repeats)))]);
    desk.output("dataset --from a.csv --columns family,id --split 3/1/1 --seed 1 -o set");
    assert!(desk.read("set/README.md").contains("3 in train, 1 in validation, 1 in test"));
}

#[test]
fn a_small_share_still_gets_a_family() {
    let desk = Desk::with(&[("a.csv", &ten_groups("family"))]);
    let run = desk.run("dataset --from a.csv --split 96/2/2 --seed 1 -o set");
    assert!(run.stderr.contains("hold 48/6/6 puzzles instead of 58/1/1"), "{}", run.stderr);
}

/// How many held-out puzzles have all but four of their clues in a puzzle of another split.
fn near_copies(splits: &[Vec<Row>; 3]) -> usize {
    let lacking = |row: &Row, other: &Row| {
        let cells = row["puzzle"].chars().zip(other["puzzle"].chars());
        cells.filter(|&(clue, other)| clue != '.' && clue != other).count()
    };
    let [train, validation, test] = splits;
    let count = |own: &[Row], other: &[Row]| {
        own.iter().filter(|row| train.iter().chain(other).any(|it| lacking(row, it) <= 4)).count()
    };
    count(validation, test) + count(test, validation)
}

#[test]
fn near_copies_go_to_one_split_unless_only_puzzles_are_kept_apart() {
    let desk = Desk::with(&[("b.txt", &puzzles(100, 1).join("\n"))]);
    desk.output("hunt --clues 21 -n 300 --seed 1 --columns puzzle -o a.csv");
    let command = "dataset --from a.csv --from b.txt --seed 1 --quiet --force -o set";
    for options in ["", "--keep-apart solution"] {
        desk.output(&format!("{command} {options}"));
        let splits = splits(&desk, "set");
        assert_eq!((splits.each_ref().map(Vec::len), near_copies(&splits)), ([320, 40, 40], 0));
        let card = desk.read("set/README.md");
        assert!(card.contains("Near copies: 0 of 80 ") && card.contains("were joined"), "{card}");
    }

    let run = desk.run(&format!("{command} --keep-apart puzzle"));
    let found = near_copies(&splits(&desk, "set"));
    assert!((1..80).contains(&found), "{found}");
    let figure = format!("{found} of 80 held-out puzzles");
    assert!(run.code == 0 && run.stderr.contains(&figure), "{}", run.stderr);
    assert!(desk.read("set/README.md").contains(&figure));

    let run = desk.run("dataset --from b.txt --seed 1 --quiet -o unrelated");
    assert_eq!(run.stderr, "");
    assert!(desk.read("unrelated/README.md").contains("Near copies: 0 of 20 "));
}

#[test]
fn puzzles_that_are_all_near_copies_are_refused_at_any_size() {
    for kind in ["9x9", "8x8"] {
        let order = format!("generate --rules {kind} -n 1 --seed 1 --clues 30 --no-header");
        let row = output(&format!("{order} --columns puzzle"), "");
        let puzzle = row.split(',').find(|field| field.contains('.')).unwrap().trim();
        // Of the puzzles with one clue changed, some are sound, and have other solutions.
        let clues = puzzle.match_indices(|it| it != '.').map(|(cell, _)| cell);
        let changed = clues.flat_map(|cell| {
            (1..=8).map(move |digit| format!("{}{digit}{}\n", &puzzle[..cell], &puzzle[cell + 1..]))
        });
        let desk = Desk::with(&[("a.txt", &String::from_iter(changed))]);
        let run = desk.run(&format!("dataset --from a.txt --rules {kind} --split 1/1 -o set"));
        let words = ["near copies stay together, and they make 1 group", "--keep-apart puzzle"];
        assert!(run.code == 2 && words.iter().all(|it| run.stderr.contains(it)), "{}", run.stderr);
    }
}

#[test]
fn rows_with_backtracks_and_a_family_keep_both_and_are_rated_only_if_need_be() {
    let desk = Desk::with(&[("a.csv", &ten_groups("family"))]);
    desk.output("solve a.csv --columns id,puzzle,solution,clues,backtracks,family -o b.csv");
    let input = rows(&desk, "b.csv");
    desk.output("dataset --from b.csv --augment 1 --seed 1 -o set");
    let train = rows(&desk, "set/train.csv");
    for (original, copy) in train.iter().zip(&train[48..]) {
        assert!(input.contains(original) && copy["puzzle"] != original["puzzle"]);
        assert!(["backtracks", "family"].iter().all(|&it| copy[it] == original[it]));
    }
    assert_eq!(train.len(), 96);
    assert!(desk.read("set/README.md").contains("| Backtracks | train |"));

    for (options, is_rated) in
        [("", false), ("--by-level", true), ("--layout sudoku-extreme", false)]
    {
        desk.output(&format!("dataset --from b.csv {options} --force -o set"));
        assert_eq!(desk.read("set/README.md").contains("| Level |"), is_rated, "{options}");
    }
    assert!(desk.read("set/test.csv").starts_with("source,question,answer,rating\n"));
    for row in splits(&desk, "set").concat() {
        let source = input.iter().find(|it| it["puzzle"] == row["question"]).unwrap();
        assert_eq!(row["rating"], source["backtracks"]);
    }
}
