//! Sound files of kinds that the samples in `tests/data/inputs` do not show.

use super::*;
use crate::files::read::{InputFormat, ReadSetting};

#[track_caller]
fn assert_a_and_b(texts: &[String]) {
    for text in texts {
        assert_eq!(puzzles(text), [A, B], "in\n{text}");
    }
}

#[test]
fn lines() {
    let (a, b) = (zeros(A), zeros(B));
    assert_a_and_b(&[
        format!("{A}\r{B}\r"),
        format!("\u{FEFF}{A}\n\u{FEFF}{B}"),
        format!("My puzzles\n==========\n2026-02-01\n\n  {A}\n\t{B}  \n"),
        format!("1. {A}\n2) {B}\n"),
        format!("#1 {A}\n#2: {B}\n# {C}\n#{C}\n"),
        format!("\"{a}\",\n'{b}'\n"),
        format!("{A} # was {C}\n{B}\n"),
        format!("{SOLVED_A} {A}\n{SOLVED_B} {B}\n"),
        format!("{}\n{}\n", grouped(&a, 1, ","), grouped(B, 1, " ")),
        format!("{}\n{}\n", grouped(&a, 9, " "), grouped(B, 9, "/")),
        format!(
            "{}\n{}\n",
            grouped(A, 1, ";").replace('.', ""),
            grouped(B, 1, ";").replace('.', "")
        ),
        format!("```text\n{A}\n{B}\n```\n"),
        format!(":0000:x:+4+9{}:::\n:0000:x:{B}:::\n", &A[2..]),
        format!("{A}\nThe solution to the puzzle is unique.\nDifficulty: Easy\n{B}\n"),
        format!("{A}\n1. Round: 1 - Mark given\n{B}\n2 puzzles generated in 0.1 seconds.\n"),
        format!("Week 12, easy\n{A} # Monday, 25 clues\n{B}\n"),
    ]);
}

#[test]
fn tables() {
    assert_a_and_b(&[
        format!("Sudoku, volume 1\n\nID,Puzzle\n1,{A}\n,\n\n2,{B}\n"),
        format!("Puzzles;;\nNr;Rätsel;Lösung\n1;{A};{SOLVED_A}\n2;{B};{SOLVED_B}\n"),
        format!("sep=;\nsolution;puzzle\n{SOLVED_A};{A}\n{SOLVED_B};{B}\n"),
        format!("Puzzle,\n{A},\n{B},\n2 puzzles solved in 0.1 seconds.\n"),
        format!("puzzle,grid\n1,{A}\n2,{B}\n"),
        format!("grid,start\n{SOLVED_A},{A}\n{SOLVED_B},{B}\n"),
        format!("note,puzzle\n\"two\nlines, \"\"quoted\"\"\",{A}\nx,{B}\n"),
        format!("id,puzzle\n1,{A}\n\u{FEFF}id,puzzle\n# the second file\n2,{B}\n"),
        format!("| id | puzzle |\n|---|:--|\n| 1 | {A} |\n| 2 | {B} |\n"),
        format!("#,puzzle,canonical\n#1,{A},{C}\n#2,{B},{C}\n"),
        format!("id,puzzle\n1,\"[{}]\"\n2,{}\n", grouped(&zeros(A), 1, ", "), grouped(B, 9, " ")),
        format!("id,puzzle\n1,{A}\n2,\"{}\"\n", bare(B)),
    ]);
}

#[test]
fn drawn_grids() {
    let both = |draw: &dyn Fn(&str) -> String, between| format!("{}{between}{}", draw(A), draw(B));
    let fields = |row: &str| grouped(row, 1, ",").replace('.', "");
    let framed = |cells: &str| {
        let rule = "+---+---+---+\n";
        format!("{rule}{}{rule}", draw(cells, |row| format!("|{}|", grouped(row, 3, "|")), rule))
    };
    let side_by_side =
        bare(A).lines().zip(bare(B).lines()).map(|(a, b)| format!("{a}   {b}\n")).collect();
    assert_a_and_b(&[
        both(&bare, ""),
        both(&bare, "---------\n"),
        both(&bare, "2\n"),
        both(&framed, ""),
        both(&|cells| draw(cells, |row| grouped(row, 3, " "), "\n"), "\n"),
        both(&|cells| draw(cells, |row| format!("{row}\n"), ""), "\n"),
        both(&|cells| draw(cells, |row| format!("{row}\n"), "---+---+---\n\n"), "\n"),
        both(&|cells| draw(cells, |row| grouped(row, 3, "│"), "───┼───┼───\n"), "\n"),
        both(&|cells| draw(cells, |row| format!("|{}|\n+-+-+", grouped(row, 1, "|")), ""), "\n"),
        both(&|cells| draw(cells, |row| format!("[{}],", grouped(&zeros(row), 1, ", ")), ""), "\n"),
        both(&|cells| draw(cells, fields, ""), ",,,,,,,,\nSecond,,,,,,,,\n"),
        both(&|cells| draw(cells, fields, ""), ",,,,,,,,\n"),
        side_by_side,
    ]);
}

#[test]
fn an_empty_row_is_not_taken_for_a_rule_or_a_gap() {
    let cells = format!(".........{}.........", &A[9..72]);
    let fields = |row: &str| grouped(row, 1, ",").replace('.', "");
    for text in
        [bare(&cells).replace('.', "-"), bare(&cells).replace('.', "_"), draw(&cells, fields, "")]
    {
        assert_eq!(puzzles(text), [&*cells]);
    }
}

#[test]
fn a_solution_after_its_puzzle_is_a_claim() {
    let lines = format!("{A}\n{SOLVED_A}\n{B}\n{SOLVED_A}\n");
    let drawn = [A, SOLVED_A, B, SOLVED_A].map(bare).join("\n");
    let titled = format!("{}Solution\n{}Puzzle\n{}Solution\n{1}", bare(A), bare(SOLVED_A), bare(B));
    for text in [&lines, &drawn, &titled] {
        assert_eq!(puzzles(text), [A, B]);
        let claims = read(text).0.into_iter().map(|entry| entry.claims().solution.clone());
        assert_eq!(claims.collect::<Vec<_>>(), [classic(SOLVED_A), classic(SOLVED_A)]);
    }
    assert_eq!(reader(lines).with_format(InputFormat::Lines).count(), 4);
    assert_eq!(puzzles(format!("{A}\n{B}\n{SOLVED_B}\n")), [A, B, SOLVED_B]);
    assert_eq!(puzzles(format!("{SOLVED_A}\n{SOLVED_B}\n")), [SOLVED_A, SOLVED_B]);
    let book = format!(
        "{}\n{}Solutions\nNo. 1\n{}No. 2\n{}",
        bare(A),
        bare(B),
        bare(SOLVED_A),
        bare(SOLVED_B)
    );
    assert_eq!(puzzles(book), [A, B]);
}

#[test]
fn json() {
    let list = |cells: &str| format!("[{}]", grouped(&zeros(cells), 1, ","));
    let matrix = |cells: &str| {
        format!("[{}]", bare(cells).lines().map(list).collect::<Vec<_>>().join(",\n"))
    };
    assert_a_and_b(&[
        format!(r#"["{A}", "{B}"]"#),
        format!(
            r#"{{"columns": ["id"], "data": [[1, "{A}", "{SOLVED_A}"], [2, "{B}", "{SOLVED_B}"]]}}"#
        ),
        format!("// two\n\n[\n\"{A}\",\n\"{B}\"\n]"),
        format!(r#"[["{A}", "{SOLVED_A}"], ["{B}", "{SOLVED_B}"]]"#),
        format!(r#"{{"easy": ["{A}"], "hard": [{{"board": {}}}], "tags": ["x"]}}"#, list(B)),
        format!(r#"{{"puzzles": ["{A}", "{B}"], "solutions": ["{SOLVED_A}", "{SOLVED_B}"]}}"#),
        format!(r#"{{"easy": "{A}", "hard": "{B}"}}"#).replace(", ", "}\n{"),
        format!(
            "{{\"solution\": {},\n\"value\": {}}}\n{{\"value\": {}}}",
            matrix(SOLVED_A),
            matrix(A),
            matrix(B)
        ),
        format!("```json\n[\n{},\n{}\n]\n```\n", matrix(A), matrix(B).replace('0', "null")),
        format!("# two\n{{\"puzzle\":\"{A}\"}}\n\n{{\"id\":2,\"Puzzle\":\"{B}\"}}\n"),
    ]);
    let ipuz =
        format!(r#"ipuz({{"kind": ["http://ipuz.org/sudoku#1"], "puzzle": {}}})"#, matrix(A));
    assert_eq!(puzzles(ipuz), [A]);
}

#[test]
fn every_record_of_json_lines_has_its_text() {
    let nested = format!("{{\"data\": {{\"puzzle\": \"{A}\"}}}}\n");
    let entries = read(format!("{nested}[\"{B}\", \"{C}\"]\n")).0;
    let texts: Vec<_> = entries.iter().map(|entry| entry.text().unwrap()).collect();
    assert_eq!(texts[0], nested);
    assert_eq!(puzzles(texts.concat()), [A, B, C]);
}

#[test]
fn xml() {
    assert_a_and_b(&[
        format!("<set><puzzle>{A}</puzzle><puzzle id='2'>\n{}</puzzle></set>", bare(B)),
        format!(
            "<s><p><solution>{SOLVED_A}</solution><cells>{A}</cells></p><p><cells><![CDATA[{B}]]></cells></p></s>"
        ),
        format!(
            "<o><!-- <game data='{C}'/> --><folder name='a &amp; b'><game data='{A}'/></folder><game data='{B}'></game></o>"
        ),
    ]);
}

#[test]
fn ids_claims_and_other_columns_are_kept() {
    let text = format!(
        "Id;Puzzle;Solution;Givens;Rating;Level;Who\r\n007;{A};{SOLVED_A};25;4,2;hard;\"A; B\"\r\n"
    );
    let entry = read(&text).0.remove(0);
    assert_eq!((entry.id.to_string(), entry.place.to_string()), ("007".into(), "f: line 2".into()));
    let claims = entry.claims();
    assert_eq!(claims.solution, classic(SOLVED_A));
    assert_eq!(
        [&claims.clues, &claims.rating, &claims.level].map(|it| it.as_deref().unwrap()),
        ["25", "4.2", "hard"]
    );
    assert_eq!(entry.fields().last(), Some(&("Who".into(), "A; B".into())));
    assert_eq!(entry.text(), Some(&*format!("{}\n", text.lines().nth(1).unwrap())));
}

#[test]
fn the_user_settles_which_column_is_meant() {
    for (text, column) in [
        (format!("first,Second\n{A},{B}\n"), "second"),
        (format!("first,second\n{A},{B}\n"), "2"),
        (format!("{A} {B}\n"), "2"),
        (format!(r#"{{"a": "{A}", "b": "{B}"}}"#), "b"),
    ] {
        let error = reader(&text).next().unwrap().unwrap_err();
        assert_eq!(error.setting(), Some(ReadSetting::PuzzleColumn), "{error}");
        let entry = reader(&text).with_puzzle_column(column).next().unwrap().unwrap();
        assert_eq!(entry.grid.to_string(), B);
    }
}

#[test]
fn every_sheet_of_a_workbook_is_read_in_its_own_layout() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "Notes for the printer").unwrap();
    let table = book.add_worksheet().set_name("Table").unwrap();
    table.write(0, 0, "Week 1").unwrap().write_row(2, 1, ["id", "puzzle", "note"]).unwrap();
    table.write(3, 1, 7).unwrap().write(3, 2, A).unwrap().write(4, 2, 3.81e75).unwrap();
    let cells = book.add_worksheet();
    for (place, digit) in (0..).zip(B.chars()).filter(|&(_, mark)| mark != '.') {
        cells.write(2 + place / 9, 1 + place as u16 % 9, digit.to_digit(10)).unwrap();
    }
    book.add_worksheet().set_hidden(true).write(0, 0, C).unwrap();
    let (entries, errors) = read(book.save_to_buffer().unwrap());
    let found: Vec<_> = entries.iter().map(|it| (it.id.to_string(), it.grid.to_string())).collect();
    assert_eq!(found, [("7".into(), A.into()), ("3".into(), B.into())]);
    assert!(
        matches!(&errors[..], [error] if error.starts_with("f, sheet \"Table\": row 5: a spreadsheet"))
    );
}
