//! `--augment`.

use itertools::Itertools;

use super::leaks::{are_apart, values};
use super::parse;
use crate::dedupe::Desk;

#[test]
fn a_killer_gets_each_of_its_disguises_once() {
    let desk = Desk::with(&[]);
    let run = desk.run("dataset -n 2 --rules killer --level easy --augment 100 --seed 1 -o set");
    assert!(
        run.code == 0 && run.stderr.contains("30 disguised copies instead of 200"),
        "{}",
        run.stderr
    );
    let [cages, ..] = values(&desk, "cages");
    assert_eq!((cages.len(), cages.iter().all_unique()), (32, true));
    assert!(desk.read("set/README.md").contains("up to 100 of each and 30 in all"));
    desk.output("verify --grades set/train.csv");
}

#[test]
fn no_copy_repeats_a_row_or_shows_what_is_held_out() {
    let desk = Desk::with(&[]);
    desk.output("generate --rules 4x4 -n 100 --seed 1 -o a.csv");
    for apart in ["solution", "puzzle"] {
        let options = format!("--keep-apart {apart} --augment 40 --seed 1 --force");
        desk.output(&format!("dataset --from a.csv {options} -o set"));
        let puzzles = values(&desk, "puzzle");
        assert!(puzzles[0].len() > 3000 && puzzles.iter().flatten().all_unique(), "{apart}");
        assert!(are_apart(&values(&desk, apart)), "{apart}");
    }
}

#[test]
fn every_copy_has_its_own_grade_and_the_level_of_its_file() {
    let desk = Desk::with(&[]);
    let columns = "--columns id,puzzle,level,rating,technique,pearl,diamond,effort";
    let command = format!("dataset -n 300 --level hard,expert --augment 5 --by-level {columns}");
    desk.output(&format!("{command} --seed 1 --threads 3 -o set"));
    let train = desk.read("set/train.csv");
    assert_eq!(parse(&train).len(), 240 * 6);
    assert_eq!(desk.output(&format!("rate set/train.csv {columns}")), train);
    for level in ["hard", "expert"] {
        let rows = parse(&desk.read(&format!("set/by-level/train-{level}.csv")));
        assert!(rows.len() == 120 * 6 && rows.iter().all(|row| row[2] == level));
    }
    desk.output(&format!("{command} --seed 1 --threads 1 -o again"));
    assert_eq!(desk.read("again/train.csv"), train);
}

#[test]
fn the_groups_of_hrm_follow_the_copies_that_there_are() {
    let desk = Desk::with(&[]);
    let order = "-n 2 --rules non-consecutive --level easy --seed 1";
    desk.output(&format!("dataset {order} --augment 20 --layout hrm -o set"));
    let array = std::fs::read(desk.0.path().join("set/train/all__group_indices.npy")).unwrap();
    assert!(array.ends_with([0, 16, 32].map(i32::to_ne_bytes).as_flattened()));
    assert!(desk.read("set/train/dataset.json").contains(r#""total_groups":2"#));
}

#[test]
fn a_kept_column_says_nothing_false_of_a_copy() {
    let made =
        crate::support::output("generate -n 1 --seed 1 --columns puzzle,solution,pearl,clues", "");
    let text = made.replace("solution", "answer").replace("clues", "week");
    let desk = Desk::with(&[("a.csv", &text)]);
    desk.output("dataset --from a.csv --columns puzzle --keep-columns --augment 1 --seed 1 -o set");
    let [original, copy] = &parse(&desk.read("set/train.csv"))[..] else { panic!() };
    assert_eq!((original, copy[2].as_str(), &copy[3]), (&parse(&text)[0], "", &original[3]));
    desk.output("verify set/train.csv");
}
