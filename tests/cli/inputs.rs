//! The sample files in `tests/data/inputs`: each is a layout that people really save, made from
//! the three puzzles in `expected.txt`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Run, finish, gridmill, output, run};

/// The samples in `ok/` whose layout holds one puzzle.
const SINGLE: &[&str] = &[
    "excel-9x9-cells.csv",
    "hodoku-pencilmarks.txt",
    "pencilmarks-729.txt",
    "puzzle.ipuz",
    "sadman.sdk",
    "simple-sudoku-clipboard.txt",
    "simple-sudoku.ss",
    "sudocue.sdk",
    "underscore-grid.txt",
];

/// Each sample in `bad/` that does not parse, what its message says, and the ids that are left.
const UNREADABLE: &[(&str, &[&str], &str)] = &[
    ("excel-scientific.csv", &["line 2", "spreadsheet", "digits are gone", "as text"], ""),
    ("excel-scientific-semicolon.csv", &["line 2", "spreadsheet", "digits are gone"], ""),
    ("excel-15-digits.csv", &["line 3: a spreadsheet", "digits are gone", "as text"], ""),
    ("excel-solution-lost.csv", &["line 2", "solution is lost", "solved again"], "123"),
    ("leading-zeros-lost.csv", &["line 2: found 76", "line 4: found 79", "leading zeros"], "2"),
    ("line-80-cells.txt", &["line 2", "80 cells", "81"], "13"),
    ("line-82-cells.txt", &["line 2", "82 cells", "81"], "13"),
    ("letter-o.txt", &["line 2", "column 5", "'O'"], "13"),
    ("ellipsis.txt", &["line 2", "'…'"], "13"),
    ("grid-8-rows.txt", &["grid 2 has 8 rows"], "13"),
    ("count-mismatch.txt", &["says 4", "holds 3"], "123"),
    ("cut-short.opensudoku", &["line 13", "ends early"], "12"),
    ("empty.txt", &["no puzzles found"], ""),
];

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/inputs").join(name)
}

/// The three puzzles of the samples.
pub fn expected() -> Vec<String> {
    fs::read_to_string(sample("expected.txt")).unwrap().lines().map(String::from).collect()
}

fn solve(options: &str, files: &[PathBuf]) -> Run {
    finish(gridmill().args(["solve", "--quiet"]).args(options.split_whitespace()).args(files))
}

#[test]
fn every_sound_sample_yields_its_puzzles() {
    let mut files: Vec<_> =
        fs::read_dir(sample("ok")).unwrap().map(|it| it.unwrap().path()).collect();
    files.push(sample("bad/workbook.xlsx"));
    assert_eq!(files.len(), 42);
    for file in files {
        let count = if SINGLE.iter().any(|name| file.ends_with(name)) { 1 } else { 3 };
        let piped =
            finish(gridmill().args(["solve", "-q", "--format=lines"]).pipe_stdin(&file).unwrap());
        for run in [solve("--format lines", std::slice::from_ref(&file)), piped] {
            assert_eq!((run.code, &*run.stderr), (0, ""), "{file:?}");
            assert_eq!(run.stdout.lines().collect::<Vec<_>>(), expected()[..count], "{file:?}");
        }
    }
}

#[test]
fn every_unreadable_sample_gets_its_message_and_keeps_its_good_puzzles() {
    let puzzles = expected();
    for (name, phrases, ids) in UNREADABLE {
        let run = solve("--format lines --columns id,puzzle", &[sample("bad").join(name)]);
        assert_eq!(run.code, 1, "{name}");
        for phrase in phrases.iter().chain([name]) {
            assert!(run.stderr.contains(phrase), "{name} lacks {phrase:?}: {}", run.stderr);
        }
        let rows =
            ids.bytes().map(|id| format!("{} {}\n", id as char, puzzles[usize::from(id - b'1')]));
        assert_eq!(run.stdout, rows.collect::<String>(), "{name}");
    }
}

#[test]
fn numbers_run_on_through_the_files() {
    let files = ["bad/letter-o.txt", "ok/euler96.txt"].map(sample);
    assert_eq!(solve("--format lines --columns id", &files).stdout, "1\n3\n4\n5\n6\n");
}

#[test]
fn after_twenty_messages_the_rest_are_counted() {
    let run = run("solve -q", &format!("{}\n{}", expected()[0], "123\n".repeat(5000)));
    assert_eq!((run.code, run.stdout.lines().count(), run.stderr.lines().count()), (1, 2, 21));
    assert!(run.stderr.ends_with("and 4,980 more bad records, 5000 in all\n"), "{}", run.stderr);
}

#[test]
fn kept_columns_follow_ours_and_run_no_formula() {
    let puzzle = &expected()[0];
    let table = format!("ID;Puzzle;Solutions;Clues;Note\n=A1;{puzzle};many;25;@x, y\n");
    let run = run("solve --keep-columns --columns id,solutions,clues", &table);
    assert_eq!(run.stdout, "id,solutions,clues,input_Solutions,Note\n'=A1,1,25,many,\"'@x, y\"\n");
}

#[test]
fn the_kept_columns_of_several_files_are_matched_by_name() {
    let files = ["ok/excel-utf8-bom.csv", "ok/sudoku-extreme.csv"].map(sample);
    let run = solve("--keep-columns --columns id", &files);
    let rows: Vec<_> = run.stdout.lines().map(|row| &row[..row.len().min(16)]).collect();
    assert_eq!([rows[0], rows[1], rows[4]], ["id,rating,source", "1,4.2,,", "4,3,sample_17,49"]);
}

#[test]
fn an_unclear_or_unknown_column_stops_the_run() {
    let puzzles = expected();
    let table = format!("monday,friday\n{},{}\n", puzzles[0], puzzles[1]);
    for options in ["", "--puzzle-column sunday"] {
        let run = run(&format!("solve {options}"), &table);
        assert_eq!((run.code, &*run.stdout), (2, ""));
        assert!(run.stderr.contains("friday") && run.stderr.contains("--puzzle-column"));
    }
    let chosen = run("solve -q --format lines --puzzle-column Friday", &table);
    assert_eq!(chosen.stdout.trim(), puzzles[1]);
}

#[test]
fn far_into_a_table_every_record_keeps_its_number_and_its_line() {
    let puzzle = output("generate -n 1 --seed 1 --format lines", "");
    let puzzle = puzzle.trim();
    let csv = |n: usize| match n % 97 {
        10 => "\n".into(),
        20 => "1,oops,x\n".into(),
        30 => "# a comment\n".into(),
        40 => format!("{n},{puzzle},\"a, b\"\r\n"),
        50 => "n,puzzle,note\n".into(),
        _ => format!("{n},{puzzle},x\n"),
    };
    let jsonl = |n: usize| match n % 97 {
        10 | 30 | 50 => "\n".into(),
        20 => "{\"n\":}\n".into(),
        40 => format!("{{\"n\":{n},\"puzzle\":\"{puzzle}\",\"note\":[1]}}\n"),
        _ => format!("{{\"n\":{n},\"puzzle\":\"{puzzle}\"}}\n"),
    };
    let tables = [
        String::from("n,puzzle,note\n") + &String::from_iter((2..5000).map(csv)),
        (1..5000).map(|n| jsonl(if n == 1 { 10 } else { n })).collect(),
    ];
    let records = (1..).zip((2..5000).filter(|n| ![10, 30, 50].contains(&(n % 97))));
    let wanted =
        Vec::from_iter(records.filter(|(_, n)| n % 97 != 20).map(|(id, n)| format!("{id},{n}")));
    for table in tables {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, table).unwrap();
        let read = run(&format!("solve --columns id --keep-columns {}", file.path().display()), "");
        let rows =
            read.stdout.lines().skip(1).map(|row| Vec::from_iter(row.split(',').take(2)).join(","));
        assert_eq!(Vec::from_iter(rows), wanted);
        assert!(
            read.code == 1 && read.stderr.contains(&format!("line {}:", 19 * 97 + 20)),
            "{}",
            read.stderr
        );
    }
}
