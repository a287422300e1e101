//! The order of the rows, and what `--keep-apart` keeps apart.

use itertools::Itertools;

use super::{SPLITS, splits};
use crate::dedupe::{Desk, disguise};

/// Every value of `column` in the splits of the folder `set`.
pub fn values(desk: &Desk, column: &str) -> [Vec<String>; 3] {
    SPLITS.map(|split| {
        let text = desk.read(&format!("set/{split}.csv"));
        let place = text.lines().next().unwrap().split(',').position(|it| it == column).unwrap();
        super::parse(&text).into_iter().map(|mut row| row.swap_remove(place)).collect()
    })
}

pub fn are_apart(splits: &[Vec<String>; 3]) -> bool {
    splits.iter().flat_map(|values| values.iter().unique()).all_unique()
}

#[test]
fn workers_that_stride_a_file_all_see_every_level() {
    let desk = Desk::with(&[]);
    desk.output("dataset -n 500 --level easy,medium,hard,expert --seed 1 -o set");
    let [train, ..] = splits(&desk, "set");
    for workers in [2, 4] {
        let seen = train.iter().enumerate().map(|(place, row)| (place % workers, &row[4])).counts();
        let fair = 100 / workers;
        assert!(seen.len() == 4 * workers && seen.values().all(|&it| it > fair / 2), "{seen:?}");
    }
}

#[test]
fn no_two_splits_share_a_class_of_6x6_grids_whatever_the_rules() {
    for kind in ["6x6", "6x6+killer"] {
        let desk = Desk::with(&[]);
        desk.output(&format!("dataset -n 300 --rules {kind} --seed 1 -o set"));
        let classes = |grids: &[String]| {
            crate::support::output("dedupe --rules 6x6", &grids.join("\n")).lines().count()
        };
        let solutions = values(&desk, "solution");
        assert_eq!(solutions.each_ref().map(Vec::len), [240, 30, 30]);
        assert_eq!(
            solutions.iter().map(|it| classes(it)).sum::<usize>(),
            classes(&solutions.concat())
        );
    }
}

#[test]
fn a_variant_stays_with_a_classic_puzzle_on_its_solution() {
    let desk = Desk::with(&[]);
    desk.output("generate --rules x -n 20 --seed 1 -o x.csv");
    let rows = super::parse(&desk.read("x.csv"));
    let grids = rows.iter().map(|row| disguise(&format!(".{}", &row[3][1..]), 1)).join("\n");
    std::fs::write(desk.0.path().join("classic.txt"), grids).unwrap();
    desk.output("dataset --from x.csv --from classic.txt --seed 1 -o set");
    assert!(
        desk.read("set/README.md").contains("40 puzzles, each with exactly one solution, on 20 ")
    );
}

#[test]
fn too_few_classes_are_refused_and_the_named_option_splits_them() {
    let desk = Desk::with(&[]);
    desk.output("generate --rules 4x4 -n 300 --seed 1 -o a.csv");
    for options in [
        "--rules 4x4 -n 300",
        "--rules 4x4 -n 300 --split 90/10",
        "--from a.csv --split 90/5/5",
        "--rules 6x6 -n 600 --level easy,medium --test-level medium",
    ] {
        let run = desk.run(&format!("dataset {options} --seed 1 -o set"));
        assert!(run.code == 2 && run.stderr.contains("--keep-apart"), "{options}: {}", run.stderr);
        assert!(!desk.0.path().join("set").exists());
    }
    let different = super::parse(&desk.read("a.csv")).iter().map(|row| &row[2]).unique().count();
    for apart in ["solution", "puzzle"] {
        desk.output(&format!("dataset --from a.csv --keep-apart {apart} --seed 1 --force -o set"));
        let kept = values(&desk, apart);
        assert!(are_apart(&kept) && kept[2].len().abs_diff(30) <= 1, "{apart}");
        assert_eq!(kept.concat().len(), different);
    }
    assert!(!are_apart(&values(&desk, "solution")));
}
