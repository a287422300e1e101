//! `--format xlsx`, read back with calamine. `scripts/check-workbook.py` plays it in LibreOffice.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};

use crate::book::{ROWS, rows};
use crate::support::{finish, gridmill, program};

fn bytes(arguments: &str, input: &str) -> Vec<u8> {
    let mut command = gridmill();
    command.args(arguments.split_whitespace()).args(["--format", "xlsx"]).write_stdin(input);
    command.assert().success().get_output().stdout.clone()
}

fn workbook(arguments: &str, input: &str) -> Xlsx<Cursor<Vec<u8>>> {
    Xlsx::new(Cursor::new(bytes(arguments, input))).unwrap()
}

#[test]
fn grids_are_text_and_figures_are_numbers() {
    let mut book = workbook("rate --blank 0 --columns id,puzzle,solution,level,rating", ROWS);
    assert_eq!(book.sheet_names(), ["Play", "Puzzles"]);
    let sheet = book.worksheet_range("Puzzles").unwrap();
    assert_eq!(sheet.headers().unwrap().join(","), ROWS.lines().next().unwrap());
    assert_eq!(sheet.height(), 22);
    for (cells, row) in sheet.rows().skip(1).zip(rows()) {
        let text = |place: usize| Data::String(row[place].replace('.', "0"));
        let number = |place: usize| Data::Float(row[place].parse().unwrap());
        assert_eq!(cells, [number(0), text(1), text(2), text(3), number(4)]);
    }
}

#[test]
fn the_play_sheet_opens_on_the_first_puzzle_and_lists_the_levels() {
    let play = workbook("rate", ROWS).worksheet_range("Play").unwrap();
    let text = |row, column| play.get_value((row, column)).unwrap().to_string();
    let shown = (0..81).map(|cell| format!("{:.<1}", text(4 + cell / 9, 1 + cell % 9)));
    assert_eq!(String::from_iter(shown), rows()[0][1]);
    assert_eq!(text(2, 11), "Puzzle 1 of 21, hard, rated 4.2, id 1");
    assert_eq!([0, 1, 2, 3, 4].map(|row| text(row, 22)), ["(all)", "easy", "medium", "hard", ""]);
}

#[test]
fn the_play_sheet_needs_only_the_puzzles() {
    assert_eq!(workbook("solve --columns puzzle", ROWS).sheet_names(), ["Play", "Puzzles"]);
    assert_eq!(workbook("solve --columns id,solution", ROWS).sheet_names(), ["Puzzles"]);
}

#[test]
fn no_variant_is_played_without_its_rules() {
    let variant =
        crate::support::output("generate --rules anti-knight -n 1 --seed 1 --format lines", "");
    let mut book = workbook("solve", &format!("{}\n{variant}", rows()[0][1]));
    let play = book.worksheet_range("Play").unwrap();
    let texts = Vec::from_iter(play.used_cells().map(|cell| cell.2.to_string()));
    assert!(matches!(&texts[..], [only] if only.starts_with("Only classic")), "{texts:?}");
}

#[test]
fn a_users_text_never_becomes_a_formula() {
    let input = format!("puzzle,note\n{},=1+1\n", rows()[0][1]);
    let mut book = workbook("solve --columns puzzle --keep-columns", &input);
    assert_eq!(book.worksheet_range("Puzzles").unwrap()[(1, 1)], Data::String("=1+1".into()));
    assert!(book.worksheet_formula("Puzzles").unwrap().is_empty());
}

#[test]
fn the_same_rows_give_the_same_bytes() {
    assert!(bytes("rate --threads 1", ROWS) == bytes("rate --threads 3", ROWS));
}

#[cfg(unix)]
#[test]
fn a_temporary_file_that_cannot_grow_is_a_failed_write() {
    let limited = r#"trap '' XFSZ; ulimit -f 8; exec "$0" solve --format xlsx"#;
    let many = ROWS.to_owned() + &ROWS.split_once('\n').unwrap().1.repeat(10);
    for input in [ROWS, &many] {
        let mut shell = assert_cmd::Command::new("sh");
        let run = finish(shell.args(["-c", limited]).arg(program()).write_stdin(input));
        assert_eq!(run.code, 2, "{}", run.stderr);
        assert!(run.stderr.contains("File too large"), "{}", run.stderr);
    }
}
