//! What people who train models ask for: harder splits, traces, and puzzles that give nothing away.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use gridmill::jobs::Preset;
use itertools::Itertools;

use crate::support::{Run, finish, gridmill, output, run};

type Row = HashMap<String, String>;

fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn dataset(folder: &Path, options: &str) -> Run {
    finish(
        gridmill()
            .args(["dataset", "--seed", "1", "-o"])
            .arg(folder)
            .args(options.split_whitespace()),
    )
}

fn levels(folder: &Path, file: &str) -> BTreeMap<String, usize> {
    rows(&fs::read_to_string(folder.join(file)).unwrap())
        .into_iter()
        .map(|row| row["level"].clone())
        .counts()
        .into_iter()
        .collect()
}

#[test]
fn test_levels_and_ratings_go_to_the_test_split_and_nowhere_else() {
    for options in ["--test-level HARD", "--test-rating 2.5-"] {
        let folder = tempfile::tempdir().unwrap();
        let made = dataset(
            folder.path(),
            &format!("-n 30 --level easy,medium,hard --split 4/1/0 {options}"),
        );
        assert_eq!(made.code, 0, "{}", made.stderr);
        let splits = ["train.csv", "validation.csv", "test.csv"]
            .map(|file| format!("{:?}", levels(folder.path(), file)));
        assert_eq!(
            splits,
            [r#"{"easy": 8, "medium": 8}"#, r#"{"easy": 2, "medium": 2}"#, r#"{"hard": 10}"#]
        );
    }
    for options in
        ["--level easy --test-level hard", "--clues 60 --test-rating 9.0-", "--test-level nope"]
    {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(dataset(folder.path(), options).code, 2, "{options}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn an_order_that_is_cut_short_keeps_its_levels_in_proportion_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        dataset(folder.path(), "--level easy:9M,medium:1M --split 1/0 --time-limit 3s").code,
        1
    );
    let counts = levels(folder.path(), "train.csv");
    assert!(counts["medium"].abs_diff(counts["easy"] / 9) <= 2, "{counts:?}");
    assert!(fs::read_to_string(folder.path().join("README.md")).unwrap().contains("cut short"));
}

#[test]
fn a_card_offers_only_the_loader_that_works_and_no_old_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    for (options, loader, files) in [
        ("--layout hrm --by-level", "np.load(\"train/all__inputs.npy\")", 8),
        ("--format npy", "np.load(\"train/inputs.npy\")", 6),
        ("--format xlsx", "gridmill.read(\"train.xlsx\")", 6),
        ("--format lines", "gridmill.read(\"train.txt\")", 6),
        ("--format parquet", "load_dataset", 6),
    ] {
        assert_eq!(dataset(folder.path(), &format!("--force {options}")).code, 0);
        let card = fs::read_to_string(folder.path().join("README.md")).unwrap();
        assert!(
            card.contains(loader) && card.contains("configs:") == (loader == "load_dataset"),
            "{card}"
        );
        assert_eq!(fs::read_dir(&folder).unwrap().count(), files, "{options}");
    }
}

#[test]
fn arrays_refuse_what_they_cannot_hold() {
    let folder = tempfile::tempdir().unwrap();
    let mixed = ["4x4", "6x6"]
        .map(|rules| output(&format!("generate -n 1 --format lines --rules {rules}"), ""))
        .concat();
    let refused =
        run(&format!("dataset --from - --format npy -o {}", folder.path().display()), &mixed);
    assert!(refused.code == 2 && refused.stderr.contains("both 4x4 and 6x6"), "{}", refused.stderr);
    assert_eq!(dataset(folder.path(), "--rules killer --layout hrm").code, 2);
    let mixed = ["9x9", "x"]
        .map(|rules| output(&format!("generate -n 1 --format lines --rules {rules}"), ""))
        .concat();
    let refused =
        run(&format!("dataset --from - --layout hrm -o {}", folder.path().display()), &mixed);
    assert!(refused.code == 2 && refused.stderr.contains("rules of 9x9+x"), "{}", refused.stderr);
}

#[test]
fn a_fixed_layout_refuses_rules_before_it_makes_a_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let diagonal = output("generate -n 1 --seed 1 --rules x", "");
    for layout in Preset::ALL.iter().filter(|&&it| it != Preset::Hrm) {
        let read = format!("dataset --from - --layout {layout} -o {}", folder.path().display());
        let made = ["killer", "x", "6x6"]
            .map(|it| dataset(folder.path(), &format!("-n 1e9 --rules {it} --layout {layout}")));
        for refused in made.into_iter().chain([run(&read, &diagonal)]) {
            let names_it = refused.stderr.contains("no column for the rules");
            assert!(refused.code == 2 && names_it, "{}", refused.stderr);
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn the_rows_beside_arrays_have_the_rules_whatever_columns_are_chosen() {
    let order = "-n 1 --rules 6x6+killer";
    let made = rows(&output(&format!("generate --seed 1 {order}"), ""));
    for columns in ["", "--columns id", "--columns puzzle,solution"] {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(dataset(folder.path(), &format!("{order} --format npy {columns}")).code, 0);
        let beside = rows(&fs::read_to_string(folder.path().join("train/rows.csv")).unwrap());
        assert!(["rules", "cages"].iter().all(|&it| beside[0][it] == made[0][it]), "{columns}");
    }
}

#[test]
fn with_the_same_clues_no_count_gives_a_level_away() {
    let made = rows(&output("generate -n 24 --seed 1 --level easy,medium,expert --same-clues", ""));
    let counts = made.iter().map(|row| (&row["level"], &row["clues"])).counts();
    assert_eq!(Vec::from_iter(counts.into_values()), [2; 12]);
    assert_eq!(run("generate --level-set kids --level easy,hard --same-clues", "").code, 2);
}

#[test]
fn a_replay_of_the_step_rows_reaches_each_solution() {
    for (rules, side) in
        [("classic --level expert", 9), ("6x6+killer", 6), ("12x12 --level medium", 12)]
    {
        let puzzles = output(&format!("generate -n 2 --seed 1 --rules {rules}"), "");
        let [full, compact] = ["--board --candidates", "--compact"]
            .map(|it| rows(&output(&format!("explain {it}"), &puzzles)));
        let place = |cell: &str| {
            let (row, column) = cell[1..].split_once('c').unwrap();
            (row.parse::<usize>().unwrap() - 1) * side + column.parse::<usize>().unwrap() - 1
        };
        for puzzle in rows(&puzzles) {
            let (mut board, solution) = (puzzle["puzzle"].clone(), &puzzle["solution"]);
            for step in full.iter().filter(|step| step["id"] == puzzle["id"]) {
                assert_eq!(
                    (&step["puzzle"], &step["board"], step.get("cages")),
                    (&puzzle["puzzle"], &board, puzzle.get("cages"))
                );
                let marks = Vec::from_iter(step["candidates"].split(' '));
                for ((marks, cell), digit) in
                    marks.iter().zip_eq(board.chars()).zip(solution.chars())
                {
                    assert!(if cell == '.' { marks.contains(digit) } else { *marks == "." });
                }
                for (cell, digit) in step["removes"].split(' ').filter_map(|it| it.split_once("<>"))
                {
                    assert!(marks[place(cell)].contains(digit));
                }
                if let Ok(digit) = step["digit"].parse::<u8>() {
                    board.replace_range(
                        place(&step["cell"])..=place(&step["cell"]),
                        &format!("{digit:X}"),
                    );
                }
            }
            assert_eq!(&board, solution);
        }
        let placed = |steps: &[Row]| {
            Vec::from_iter(
                steps
                    .iter()
                    .filter(|it| !it["cell"].is_empty())
                    .map(|it| format!("{}={}", it["cell"], it["digit"])),
            )
        };
        assert_eq!(
            (placed(&compact), compact[0].len(), compact.len()),
            (placed(&full), 4, placed(&full).len())
        );
    }
}

#[test]
fn step_rows_come_in_any_row_format() {
    let (puzzle, folder) =
        (output("generate -n 1 --seed 1 --clues 70", ""), tempfile::tempdir().unwrap());
    for name in ["a.parquet", "a.xlsx", "a.json", "a.csv.gz", "a.jsonl --rows"] {
        let path = format!("{}/{name}", folder.path().display());
        output(&format!("explain -o {path}"), &puzzle);
        let steps = rows(&output(
            &format!("solve --keep-columns {}", path.trim_end_matches(" --rows")),
            "",
        ));
        assert!(steps.iter().map(|it| it["step"].parse::<u32>().unwrap()).eq(1..=11), "{name}");
    }
    assert_eq!(run("explain --format pdf --board", &puzzle).code, 2);
}

/// Four standard deviations, which chance passes once in 16,000 comparisons.
const LIMIT: f64 = 4.0;

#[test]
fn no_method_favours_a_place_or_a_digit() {
    for method in [
        "--method erase",
        "--method reveal",
        "--method scatter",
        "--method deduce",
        "--fill bands",
        "--fill digits",
    ] {
        let puzzles = output(&format!("generate -n 3000 --seed 1 --format lines {method}"), "");
        // How far the mean of a score that is even about zero is from zero, in standard deviations.
        let bias = |score: &dyn Fn(usize, u8) -> f64| {
            let of_puzzle = |puzzle: &str| {
                puzzle
                    .bytes()
                    .enumerate()
                    .filter(|it| it.1 != b'.')
                    .map(|(cell, it)| score(cell, it - b'0'))
                    .sum::<f64>()
            };
            let scores = Vec::from_iter(puzzles.lines().map(of_puzzle));
            (scores.iter().sum::<f64>() / scores.iter().map(|it| it * it).sum::<f64>().sqrt()).abs()
        };
        let share = |is_it: bool, of: f64| f64::from(u8::from(is_it)) - 1.0 / of;
        assert!(bias(&|cell, _| (cell / 9 + cell % 9) as f64 - 8.0) < LIMIT, "{method}: a corner");
        for n in 0..9 {
            assert!(bias(&|cell, _| share(cell / 9 == n, 9.0)) < LIMIT, "{method}: row {n}");
            assert!(bias(&|cell, _| share(cell % 9 == n, 9.0)) < LIMIT, "{method}: column {n}");
            assert!(
                bias(&|cell, _| share(cell / 27 * 3 + cell % 9 / 3 == n, 9.0)) < LIMIT,
                "{method}: box {n}"
            );
            assert!(
                bias(&|_, digit| share(usize::from(digit) == n + 1, 9.0)) < LIMIT,
                "{method}: digit {n}"
            );
        }
    }
}
