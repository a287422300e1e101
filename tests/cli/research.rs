//! What researchers rest on: orders for backtracks, lists of solutions, chains in rows, and datasets of families.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use crate::support::{finish, gridmill, output, run};

fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn run_in(folder: &Path, arguments: &str) {
    let done = finish(gridmill().current_dir(folder).args(arguments.split_whitespace()));
    assert_eq!(done.code, 0, "{arguments}: {}", done.stderr);
}

#[test]
fn an_order_for_backtracks_is_met_by_each_id_alone() {
    for (band, within) in [("0", 0..=0), ("2-4", 2..=4), ("9-10", 9..=10), ("16-", 16..=u32::MAX)] {
        let order = format!("generate -n 6 --seed 1 --backtracks {band}");
        let made = output(&order, "");
        assert!(made.starts_with("id,puzzle,solution,clues,backtracks\n"));
        assert_eq!(output("solve --columns id,puzzle,solution,clues,backtracks", &made), made);
        assert!(rows(&made).iter().all(|row| within.contains(&row["backtracks"].parse().unwrap())));
        output("verify --minimal", &made);
        let last =
            output(&format!("{order} --shard 2/3 --simd portable --threads 1 --no-header"), "");
        assert!(made.ends_with(&last) && last.lines().count() == 2, "{band}");
    }
}

#[test]
fn backtracks_refuse_what_their_walk_cannot_keep() {
    for (options, cause) in [
        ("22- --level easy", "cannot keep a level"),
        ("22- --clues 30", "cannot keep a clue count"),
        ("22- --symmetry half-turn", "cannot keep a symmetry"),
        ("22- --rules x", "only classic puzzles"),
        ("20000-", "not with 20000-"),
    ] {
        let refused = run(&format!("generate --backtracks {options}"), "");
        assert!(refused.code == 2 && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}

#[test]
fn every_solution_is_listed_once_up_to_the_limit() {
    let empty = |kind: &str, cells| format!("{kind} {}\n", ".".repeat(cells));
    for (puzzle, limit, count) in [
        (empty("4x4", 16), 1000, 288),
        (empty("4x4+x", 16), 1000, 48),
        (empty("6x6", 36), 70, 70),
        (empty("", 81), 500, 500),
        (empty("", 81), 1, 1),
    ] {
        let listed = output(&format!("solve --list --limit {limit}"), &puzzle);
        let solutions =
            Vec::from_iter(rows(&listed).into_iter().map(|row| row["solution"].clone()));
        assert_eq!(
            (solutions.len(), HashSet::<&String>::from_iter(&solutions).len()),
            (count, count)
        );
        let kind = puzzle.split(' ').next().unwrap();
        output("verify", &String::from_iter(solutions.iter().map(|it| format!("{kind} {it}\n"))));
        assert_eq!(
            output(&format!("solve --list --limit {limit} --simd portable"), &puzzle),
            listed
        );
    }
    let mixed = "4x4 11..............\n4x4 1.3..4.22.4..3.1\n";
    let listed = output("solve --list --columns id,solutions,solution", mixed);
    assert_eq!(listed, "id,solutions,solution\n1,0,\n2,1,1234341221434321\n");
    assert!(run("solve --list --limit 2000000", mixed).stderr.contains("lower the limit"));
}

#[test]
fn a_row_of_a_trace_can_carry_its_chains() {
    let puzzle =
        "....8..64...9......27...5...8.45.3..3.1...4.........2..4.....3..156.2...7...9...8";
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let walkthrough = words(&output("explain", puzzle));
    let steps = rows(&output("explain --chains", puzzle));
    assert!(steps.iter().any(|it| it["technique"] == "forcing-chain"));
    for step in steps {
        assert!(step["technique"] != "forcing-chain" || step["chains"].lines().count() > 2);
        assert!(step["technique"] != "hidden-single" || step["chains"].is_empty());
        assert!(walkthrough.contains(&words(&step["chains"])));
    }
}

#[test]
fn every_layout_keeps_the_families_and_the_card_leads_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    run_in(folder.path(), "hunt --clues 22 --families 4 -n 24 --seed 1 -o hunted.csv");
    let hunted = rows(&read("hunted.csv"));
    let family_of = |id: &str| &hunted.iter().find(|it| it["id"] == id).unwrap()["family"];
    for (options, file) in [
        ("--layout sudoku-extreme", "families/test.csv"),
        ("--format lines", "families/test.csv"),
        ("--layout hrm", "test/rows.csv"),
        ("", "test.csv"),
    ] {
        run_in(
            folder.path(),
            &format!("dataset --from hunted.csv --split 1/1 {options} --force -o set"),
        );
        let kept = rows(&read(&format!("set/{file}")));
        assert!(kept.len() == 12 && kept.iter().all(|it| it["family"] == *family_of(&it["id"])));
        assert!(
            read("set/README.md")
                .contains("# Sudoku puzzles\n\n**24 of these puzzles come from 4 families.**")
        );
        assert!(read("set/SHA256SUMS").contains(file));
    }
    assert!(!folder.path().join("set/families").exists());
}

#[test]
fn ids_stay_distinct_over_several_files() {
    let folder = tempfile::tempdir().unwrap();
    for order in
        ["-n 5 --seed 1 -o a.csv", "-n 5 --seed 2 -o b.csv", "-n 10 --seed 3 --shard 1/2 -o c.csv"]
    {
        run_in(folder.path(), &format!("generate --level easy {order}"));
    }
    let ids = |second: &str| {
        run_in(
            folder.path(),
            &format!("dataset --from a.csv --from {second} --split 1/0 --force -o set"),
        );
        let train = fs::read_to_string(folder.path().join("set/train.csv")).unwrap();
        HashSet::<String>::from_iter(rows(&train).into_iter().map(|row| row["id"].clone()))
    };
    assert_eq!(ids("c.csv"), (1..=10).map(|id| id.to_string()).collect());
    assert_eq!(ids("b.csv"), (0..10).map(|n| format!("file{}-{}", n / 5 + 1, n % 5 + 1)).collect());
}

#[test]
fn the_card_states_the_bias_of_its_fill() {
    let folder = tempfile::tempdir().unwrap();
    for (fill, words) in [("digits", "which is biased"), ("uniform", "every grid the same chance")]
    {
        run_in(folder.path(), &format!("dataset -n 10 --fill {fill} -o {fill}"));
        let card = fs::read_to_string(folder.path().join(fill).join("README.md")).unwrap();
        assert!(card.contains(words) && card.contains("26.6 clues"), "{card}");
    }
}
