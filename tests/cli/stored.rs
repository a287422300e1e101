//! What users stored with a release opens whole in every later one. The files in `tests/data/stored`
//! are never rewritten: a new format adds new ones.

use std::fs;

use crate::dedupe::Desk;
use crate::resume::date_record_back;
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
fn a_run_resumes_from_a_record_of_any_format() {
    let whole = stored("puzzles.csv");
    for record in ["resume-record-1.json", "resume-record-2.json"] {
        for (text, words) in [(&whole[..whole.len() / 2], "resuming at id 3"), (&whole, "complete")]
        {
            let desk = Desk::with(&[("a.csv", text), ("a.csv.gridmill-resume", &stored(record))]);
            let run = desk.run(&format!("{ORDER} --resume -o a.csv"));
            assert!(run.code == 0 && run.stderr.contains(words), "{record}: {}", run.stderr);
            assert_eq!(desk.read("a.csv"), whole);
        }
    }
}

#[test]
fn a_run_of_an_older_search_is_finished() {
    let order = "generate -n 8 --seed 9 --level easy,hard";
    let (rows, record) = (stored("levelled.txt"), stored("levelled-resume-record-1.json"));
    // With its two easy rows exchanged, today's search surely gives others.
    let old = [2, 1, 0, 3].map(|row| &rows[82 * row..][..82]).concat();
    let desk = Desk::with(&[("a.txt", &old[..3 * 82 + 40]), ("a.txt.gridmill-resume", &record)]);
    let resume = || desk.run(&format!("{order} --resume -o a.txt"));
    date_record_back(&desk.0.path().join("a.txt"), Some(0));
    let run = resume();
    assert!(run.code == 0 && run.stderr.contains("the search has changed"), "{}", run.stderr);
    let finished = desk.read("a.txt");
    assert_eq!(
        finished,
        old[..3 * 82].to_owned() + &desk.output(&format!("{order} --format lines"))[3 * 82..]
    );

    fs::write(desk.0.path().join("a.txt"), &finished[..5 * 82]).unwrap();
    assert_eq!((resume().code, desk.read("a.txt")), (0, finished));
}

#[test]
fn an_unfinished_run_of_release_1_keeps_its_rows() {
    let (rows, record) = (stored("levelled.txt"), stored("levelled-resume-record-1.json"));
    let desk = Desk::with(&[("a.txt", &rows[..300]), ("a.txt.gridmill-resume", &record)]);
    let run = desk.run("generate -n 8 --level easy,hard --resume -o a.txt");
    assert!(run.code == 0 && run.stderr.contains("the search has changed"), "{}", run.stderr);
    assert!(desk.read("a.txt").starts_with(&rows[..3 * 82]) && desk.read("a.txt") != rows);
    let levels = desk.output("rate a.txt --columns level --no-header");
    assert_eq!(levels, "easy\nhard\n".repeat(4));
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

#[test]
fn files_of_every_kind_open_with_their_rules() {
    let puzzles = |file: &str| {
        output(&format!(
            "solve {file} --format jsonl --columns rules,puzzle,regions,cages,fault,solution"
        ))
    };
    let wanted = stored("kinds.jsonl");
    for format in ["jsonl", "csv", "txt", "grid", "json", "xlsx", "parquet"] {
        assert_eq!(puzzles(&format!("kinds.{format}")), wanted, "{format}");
    }
    assert!(wanted.contains(&puzzles("killer.ipuz")));
    output("verify kinds.csv --grades");
}

#[test]
fn a_run_of_a_variant_resumes() {
    let whole = stored("jigsaws.csv");
    let record = stored("jigsaws-resume-record-2.json");
    let desk =
        Desk::with(&[("a.csv", &whole[..whole.len() / 2]), ("a.csv.gridmill-resume", &record)]);
    let run = desk.run("generate -n 6 --rules 6x6+jigsaw --level-set kids --level easy,hard --balanced --resume -o a.csv");
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert_eq!(desk.read("a.csv").lines().count(), 7);
    assert!(desk.read("a.csv").lines().take(3).eq(whole.lines().take(3)));
}

#[test]
fn a_hunt_keeps_its_families_and_backtracks() {
    assert_eq!(
        output("rate hunted.csv --columns id,puzzle,solution,clues,backtracks,family"),
        stored("hunted.csv")
    );
}

#[test]
fn labels_and_titles_of_levels_are_still_printed() {
    let page = output(
        "rate puzzles.csv --format html --labels labels.toml --levels-file titled-levels.toml",
    );
    assert!(page.contains("Muy difícil") && page.contains("Deshacer"));
}

#[test]
fn puzzles_with_marks_open_and_grade_as_they_were_written() {
    let wanted = stored("marks.jsonl");
    for format in ["jsonl", "csv", "txt", "xlsx", "parquet"] {
        let columns = "rules,puzzle,constraints,solution";
        assert_eq!(
            output(&format!("solve marks.{format} --format jsonl --columns {columns}")),
            wanted,
            "{format}"
        );
    }
    output("verify marks.csv --grades");
}

#[test]
fn a_dated_run_resumes_and_is_drawn_by_its_dates() {
    let whole = stored("dated.csv");
    let record = stored("dated-resume-record-2.json");
    let desk =
        Desk::with(&[("a.csv", &whole[..whole.len() / 2]), ("a.csv.gridmill-resume", &record)]);
    desk.output("generate -n 4 --from-date 2027-01-01 --days mon,sat --resume -o a.csv");
    assert_eq!(desk.read("a.csv"), whole);
    desk.output("draw a.csv -o days");
    assert!(desk.read("days/puzzle-2027-01-11.svg").contains("Monday 11 January 2027"));
}

#[test]
fn a_recipe_gives_a_book_with_its_sections() {
    let folder = tempfile::tempdir().unwrap();
    let [book, index] = ["book.pdf", "index.csv"].map(|name| folder.path().join(name));
    output(&format!("book --recipe recipe.toml -o {} --index {}", book.display(), index.display()));
    let pages = crate::book::pdf::read(&fs::read(book).unwrap());
    let text = String::from_iter(pages.iter().map(|page| page.text()));
    for words in ["Stored Sudoku", "First steps", "Pattern", "With marks", "spells a word"] {
        assert!(text.contains(words), "{words}");
    }
    assert!(fs::read_to_string(index).unwrap().contains("ALGORITHM"));
}
