//! Ordinary files that invite a wrong reading.

use super::*;

/// The one message of a file that gives no puzzle.
#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    let (entries, errors) = read(text);
    assert!(entries.is_empty() && !errors.is_empty(), "{entries:?} {errors:?}");
    errors.join("\n")
}

fn sheet(grids: &[(&str, u32, u16)]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet().write(0, 0, "Puzzles of the week").unwrap();
    for &(cells, top, left) in grids {
        for (place, digit) in (0..).zip(cells.chars()).filter(|&(_, mark)| mark != '.') {
            sheet.write(top + place / 9, left + place as u16 % 9, digit.to_digit(10)).unwrap();
        }
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn a_hash_that_looks_like_a_number_is_a_label() {
    let text = format!("333347782e79 {}  2.3\n00015097c6c3 {}  7.2\n", zeros(A), zeros(B));
    assert_eq!(puzzles(text), [A, B]);
}

#[test]
fn solutions_that_trail_the_puzzles_are_none() {
    assert_eq!(puzzles(format!("{A}\n{B}\n\n{SOLVED_A}\n{SOLVED_B}\n")), [A, B]);
}

#[test]
fn a_puzzle_inside_a_prompt_is_not_lost_to_its_answer() {
    let prompt =
        format!("Solve this Sudoku:\\n{}Reply with 81 digits.", bare(A).replace('\n', "\\n"));
    let chat = format!(
        r#"{{"messages": [{{"role": "user", "content": "Solve {A}"}}, {{"role": "assistant", "content": "{SOLVED_A}"}}]}}"#
    );
    for text in [format!(r#"{{"input": "{prompt}", "answer": "{SOLVED_A}"}}"#), chat] {
        assert_eq!(puzzles(&text), [A]);
        assert_eq!(read(text).0[0].claims().solution, classic(SOLVED_A));
    }
}

#[test]
fn pencil_marks_are_dropped_only_if_nothing_hangs_on_them() {
    let marked = |clues: &str, list: &dyn Fn(char) -> String| {
        let cell = |(clue, digit)| if clue == '.' { list(digit) } else { String::from(clue) };
        let cells = Vec::from_iter(clues.chars().zip(SOLVED_A.chars()).map(cell));
        String::from_iter(cells.chunks(9).map(|row| row.join("  ") + "\n"))
    };
    let with_true = |digit| if digit == '9' { "19".into() } else { format!("{digit}9") };
    assert_eq!(puzzles(marked(A, &with_true)), [A]);
    assert!(refusal(marked(&A.replace('3', "."), &with_true)).contains("sukaku"));
    let without_true = |digit| String::from(if digit < '5' { "89" } else { "12" });
    assert!(refusal(marked(A, &without_true)).contains("sukaku"));
}

#[test]
fn an_unknown_variant_is_not_read_as_classic() {
    for text in [
        format!("variant,puzzle\npalindrome,{A}\n"),
        format!(r#"{{"puzzle": "{A}", "zones": [{{"rect": [2, 2, 4, 4]}}]}}"#),
        format!("<game type='Arrow Sudoku' data='{A}'/>"),
    ] {
        assert!(refusal(&text).contains("variant"), "{text}");
    }
    assert_eq!(puzzles(format!("variant,cages,puzzle\nclassic,,{A}\n")), [A]);
}

#[test]
fn another_size_is_named() {
    assert!(refusal("1.3.5.".repeat(6)).contains("6x6"));
    assert!(refusal("1 . A . 3 . G . . 2 . . B . . 9\n".repeat(16)).contains("16x16"));
}

#[test]
fn grids_stand_anywhere_on_a_sheet() {
    assert_eq!(puzzles(sheet(&[(A, 1, 1)])), [A]);
    assert_eq!(puzzles(sheet(&[(A, 3, 2), (B, 3, 12), (C, 14, 2)])), [A, B, C]);
}

#[test]
fn what_pandas_writes_is_read() {
    let numbers = |count| String::from_iter((0..count).map(|n| format!(",{n}")));
    let row = |(n, cells): (usize, &str)| format!("{n},{}\n", grouped(&zeros(cells), 1, ","));
    let cells = String::from_iter([A, B].into_iter().enumerate().map(row));
    assert_eq!(puzzles(format!("{}\n{cells}", numbers(81))), [A, B]);
    let rows = String::from_iter(bare(A).lines().enumerate().map(row));
    assert_eq!(puzzles(format!("{}\n{rows}", numbers(9))), [A]);
    let columns = format!(r#"{{"n": {{"0": 5, "1": 6}}, "quiz": {{"0": "{A}", "1": "{B}"}}}}"#);
    assert_eq!(puzzles(columns), [A, B]);
}

#[test]
fn a_name_with_a_line_break_is_still_a_name() {
    let entry = read(format!("id,puzzle,\"two\nlines\"\n1,{A},x\n")).0.remove(0);
    assert_eq!(entry.fields(), [("two\nlines".into(), "x".into())]);
}

#[test]
fn an_encoding_that_is_named_loses_no_letter() {
    let bytes = [b"puzzle;wer\n", A.as_bytes(), b";J\xFCrgen\n"].concat();
    assert_eq!(puzzles(&bytes), [A]);
    let mut reader = reader(bytes).with_encoding("windows-1252".parse().unwrap());
    assert_eq!(reader.next().unwrap().unwrap().fields()[0].1, "Jürgen");
}

#[test]
fn what_is_no_puzzle_file_is_named() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    assert!(refusal(pointer).contains("git lfs pull"));
    let clue = |n| format!(r#"{{"x": {n}, "y": 0, "value": {}}}"#, n + 1);
    let squares = Vec::from_iter((0..9).map(clue)).join(",");
    assert!(refusal(format!(r#"{{"squares": [{squares}]}}"#)).contains("by position"));
}

#[test]
fn the_cells_of_an_html_row_are_fields() {
    let row = |puzzle| format!("<tr><td>1</td><td>{puzzle}</td><td>easy</td><td>25</td></tr>");
    assert_eq!(puzzles(format!("<table>{}{}</table>", row(A), row(B))), [A, B]);
}
