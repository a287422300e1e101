//! `solve` and `rate` drop nothing of the user's.

use std::fs;

use serde_json::{Value, json};

use crate::inputs::expected;
use crate::support::{finish, gridmill, output, run};

fn lines(text: &str) -> Vec<&str> {
    text.lines().collect()
}

#[test]
fn the_named_columns_that_are_not_worked_out_are_kept() {
    let table = format!("Day,puzzle,Level,rating,note\nMonday,{},mild,3,\"a, b\"\n", expected()[0]);
    let rated = output("rate", &table);
    assert_eq!(lines(&rated)[0], "id,puzzle,solution,clues,level,rating,technique,Day,note");
    assert!(rated.ends_with(",hard,4.2,xy-wing,Monday,\"a, b\"\n"), "{rated}");
    assert_eq!(output("rate", &rated), rated);
    let solved = output("solve", &table);
    assert_eq!(lines(&solved)[0], "id,puzzle,solutions,solution,Day,Level,rating,note");
    assert!(solved.ends_with(",Monday,mild,3,\"a, b\"\n"), "{solved}");
    assert_eq!(lines(&output("solve --columns id,solutions", &table)), ["id,solutions", "1,1"]);
}

#[test]
fn a_column_called_puzzle_is_kept_when_another_is_read() {
    let table = format!("puzzle,draft\n{},{}\n", expected()[0], expected()[1]);
    let solved = output("solve --puzzle-column draft", &table);
    assert!(lines(&solved)[0].ends_with(",input_puzzle"));
    assert!(lines(&solved)[1].ends_with(&expected()[0]));
}

#[test]
fn the_words_beside_a_puzzle_on_a_line_are_no_named_column() {
    let line = format!("17 {} from Ann\n", expected()[0]);
    assert_eq!(lines(&output("solve", &line))[0], "id,puzzle,solutions,solution");
    assert!(!output("solve --format jsonl", &line).contains("Ann"));
}

#[test]
fn json_values_keep_their_types() {
    let own = json!({"score": 3.5, "code": "007", "tags": ["a", {"b": 1}], "seen": true});
    let mut record = own.clone();
    record["puzzle"] = expected()[0].clone().into();
    for input in [record.to_string(), serde_json::to_string_pretty(&json!([record])).unwrap()] {
        let row: Value = serde_json::from_str(&output("rate --format jsonl", &input)).unwrap();
        for (name, value) in own.as_object().unwrap() {
            assert_eq!(&row[name], value);
        }
    }
}

/// JSON Lines whose key `author` first stands in the record after so many.
fn late_key(before: usize) -> String {
    let [first, last] = [0, 1].map(|place| expected()[place].clone());
    format!("{}\n", json!({"puzzle": first})).repeat(before)
        + &format!("{}\n", json!({"puzzle": last, "author": "Ann"}))
}

#[test]
fn a_key_that_first_appears_late_in_a_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("late.jsonl");
    for before in [2, 3000] {
        fs::write(&file, late_key(before)).unwrap();
        for command in ["solve", "solve --keep-columns --columns id", "dedupe --format csv"] {
            let rows = output(&format!("{command} {}", file.display()), "");
            assert!(lines(&rows)[0].ends_with(",author") && rows.ends_with(",Ann\n"), "{command}");
        }
    }
}

#[test]
fn a_key_that_comes_late_through_a_pipe_is_kept_or_is_a_bad_record() {
    assert!(output("solve", &late_key(2)).ends_with(",Ann\n"));
    assert!(output("solve --format jsonl", &late_key(3000)).ends_with(",\"author\":\"Ann\"}\n"));
    let run = run("solve", &late_key(3000));
    assert_eq!((run.code, lines(&run.stdout).len()), (1, 3002));
    assert!(run.stderr.contains("line 3001: the column \"author\""), "{}", run.stderr);
}

#[test]
fn a_file_that_is_piped_onto_itself_keeps_its_bad_records() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.csv");
    let table = format!("puzzle,setter\n{},Ann\n{},Ben\n", expected()[0], &expected()[1][1..]);
    fs::write(&file, &table).unwrap();
    let run = run(&format!("rate -o {} --force", file.display()), &table);
    assert!(run.code == 1 && run.stderr.contains("left as it was"), "{}", run.stderr);
    assert_eq!(fs::read_to_string(&file).unwrap(), table);
    let rows = fs::read_to_string(folder.path().join("a.csv.gridmill-unfinished")).unwrap();
    assert!(rows.ends_with(",Ann\n"));
}

#[test]
fn a_file_that_is_piped_onto_itself_keeps_letters_that_were_not_decoded() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.csv");
    let table = [format!("puzzle,setter\n{},Ren", expected()[0]).as_bytes(), b"\xE9e\n"].concat();
    fs::write(&file, &table).unwrap();
    let run = finish(gridmill().args(["rate", "--force", "-o"]).arg(&file).write_stdin(&*table));
    assert!(run.code == 1 && run.stderr.contains("--encoding"), "{}", run.stderr);
    assert_eq!(fs::read(&file).unwrap(), table);
}

#[test]
fn a_page_shows_the_level_and_no_other_column_unless_asked() {
    let table = output("rate", &format!("puzzle,fee\n{},secret\n", expected()[0]));
    for command in ["solve", "rate", "dedupe"] {
        let page = output(&format!("{command} --format html"), &table);
        assert!(page.contains("\"facts\":[\"Hard\"]"), "{command}");
    }
    let page = output("solve --format html --keep-columns", &table);
    assert!(page.contains("\"facts\":[\"Hard\",\"25\",\"4.2\",\"xy-wing\",\"secret\"]"));
}
