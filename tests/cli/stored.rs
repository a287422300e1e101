//! What users stored with a release opens whole in every later one. The files in `tests/data/stored`
//! are never rewritten: a new format adds new ones.

use std::fs;

use crate::support::{finish, gridmill};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/stored");
/// The order that made every `puzzles.*`.
const ORDER: &str = "generate -n 5 --seed 9 --symmetry half-turn";

/// The output of a command that must succeed among the stored files.
fn output(arguments: &str) -> String {
    let run = finish(gridmill().current_dir(STORED).args(arguments.split(' ')));
    assert_eq!(run.code, 0, "gridmill {arguments}: {}", run.stderr);
    run.stdout
}

fn stored(name: &str) -> String {
    fs::read_to_string(format!("{STORED}/{name}")).unwrap()
}

#[test]
fn output_files_open_and_grade_as_they_were_written() {
    let kinds = ["csv", "txt", "jsonl", "grid", "csv.gz", "jsonl.zst", "xlsx", "parquet"];
    for kind in kinds.into_iter().filter(|&kind| kind != "parquet" || cfg!(feature = "parquet")) {
        assert_eq!(output(&format!("rate puzzles.{kind}")), stored("puzzles.csv"), "{kind}");
    }
}

#[test]
fn a_run_resumes_from_a_record_of_format_1() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), stored("puzzles.csv"));
    let path = folder.path().join("a.csv");
    fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    fs::write(path.with_extension("csv.gridmill-resume"), stored("resume-record-1.json")).unwrap();
    let run = finish(gridmill().args(ORDER.split(' ')).args(["--resume", "-o"]).arg(&path));
    assert!(run.stderr.contains("resuming at id 3"), "{}", run.stderr);
    assert_eq!((run.code, fs::read_to_string(&path).unwrap()), (0, whole));
}

#[test]
fn a_levels_file_gives_the_same_names() {
    let levels =
        output("rate puzzles.csv --levels-file levels.toml --format lines --columns level");
    assert_eq!(
        Vec::from_iter(levels.lines()),
        ["wednesday", "wednesday", "saturday", "wednesday", "thursday"]
    );
}

#[test]
fn a_pattern_file_gives_the_same_cells() {
    let puzzle = output("generate -n 1 --seed 1 --pattern pattern.txt --format lines");
    let cells = puzzle.trim().replace(|mark| mark != '.', "X");
    assert_eq!(
        cells,
        ".XX...XX.X..X.X..XX...X...XX.......XX...X...X.X.....X...X...X.....X.X.......X...."
    );
}
