//! f-puzzles, as JSON and as links.

use std::io::Cursor;

use gridmill::{Entry, Reader};
use serde_json::{Value, json};

use super::{MIXED, SOLVED, SOUND, assert_refused, read, unsound};
use crate::support::output;

/// A 9x9 with these `clues`, and with the keys of `more`.
fn fpuzzles(clues: &str, more: Value) -> Value {
    let cell = |clue: char| match clue.to_digit(10) {
        Some(digit) => json!({ "value": digit, "given": true, "givenPencilMarks": null }),
        None => json!({ "givenPencilMarks": null }),
    };
    let cells = Vec::from_iter(clues.chars().map(cell));
    let mut data = json!({ "size": 9, "grid": Vec::from_iter(cells.chunks(9)) });
    data.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    data
}

/// The JSON of a 9x9 with these `clues`, whose first cell is `cell`.
fn with_first_cell(clues: &str, cell: Value) -> String {
    let mut data = fpuzzles(clues, json!({}));
    data["grid"][0][0] = cell;
    data.to_string()
}

fn packed(data: &Value) -> String {
    lz_str::compress_to_base64(data.to_string().as_str())
}

fn entry(text: String) -> Entry {
    Reader::new(Cursor::new(text), "f").next().unwrap().unwrap()
}

#[test]
fn it_is_read_bare_wrapped_and_in_any_link() {
    let data = fpuzzles(SOUND, json!({ "title": "Tür", "xv": [], "disabledlogic": ["wings"] }));
    let base64 = packed(&data);
    let escaped = base64.replace('+', "%2b").replace('/', "%2F").replace('=', "%3D");
    let link = format!("https://www.f-puzzles.com/?load={base64}");
    for text in [
        data.to_string(),
        data.to_string().replace("3,", "3.0,"),
        format!("{:#}", json!({ "data": data, "url": "https://f-puzzles.com/?id=abcdefgh" })),
        json!({ "data": data, "url": link }).to_string(),
        json!([link]).to_string(),
        format!("Monday: <{link}>"),
        format!("title;url\nMonday;{link}\n"),
        format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
        format!("sudokupad.app/?puzzleid=fpuzzles{}", base64.trim_end_matches('=')),
    ] {
        assert_eq!(read("", &text), format!("9x9,{SOUND},,,\n"), "{text}");
    }
}

#[test]
fn every_link_that_is_written_reads_back() {
    let has_link = |row: &&str| !["samurai", "stars", "earth"].iter().any(|it| row.starts_with(it));
    let rows = Vec::from_iter(MIXED.lines().filter(has_link));
    let wanted = rows[1..].join("\n") + "\n";
    let folder = tempfile::tempdir().unwrap();
    for columns in ["link", "id,link,solution"] {
        for format in ["csv", "lines", "jsonl", "json", "parquet", "xlsx"] {
            let path = folder.path().join(format!("{columns}.{format}"));
            let options = format!("--columns {columns} --format {format} -o {}", path.display());
            output(&format!("solve {options}"), &rows.join("\n"));
            assert_eq!(read(&path.to_string_lossy(), ""), wanted, "{columns} in {format}");
        }
    }
    for link in output("solve --columns link --no-header", &rows.join("\n")).lines() {
        assert!(!entry(link.into()).has_rules_in_prose());
    }
}

#[test]
fn a_key_that_is_not_understood_is_refused_by_name() {
    let cells = ["R1C1", "R1C2"];
    for (more, name) in [
        (json!({ "neverheardof": [{ "cells": cells }] }), "(neverheardof)"),
        (
            json!({ "xv": [{ "cells": cells }], "negative": ["clone"] }),
            "xv with value null, negative clone alone",
        ),
        (json!({ "difference": [{ "cells": cells, "value": "3" }] }), "difference with value 3"),
        (
            json!({ "arrow": [{ "cells": cells, "lines": [["R1C2", "R2C2"]] }] }),
            "arrow with a pill",
        ),
        (json!({ "line": [{ "lines": [cells] }] }), "(line)"),
        (json!({ "ratio": [{ "cells": cells }], "negative": ["ratio"] }), "negative ratio alone"),
        (json!({ "antiknight": "sometimes" }), "(antiknight)"),
        (json!({ "diagonal+": true, "diagonal-": false }), "diagonal+ alone"),
        (json!({ "extraregion": [{ "cells": cells }] }), "extraregion"),
        (json!({ "killercage": [{ "cells": cells, "value": "<9" }] }), "killercage with value"),
        (json!({ "killercage": [{ "cells": ["R0C1"], "value": "1" }] }), "not in the grid"),
        (json!({ "size": 6 }), "does not have its size"),
    ] {
        let data = fpuzzles(SOUND, more);
        assert_refused(&data.to_string(), name);
        assert_refused(&format!("https://f-puzzles.com/?load={}", packed(&data)), name);
    }
    assert_refused(&with_first_cell(SOUND, json!({ "fog": true })), "(fog)");
    assert_refused(&with_first_cell(SOUND, json!({ "region": null })), "outside every region");
    assert_refused(&with_first_cell(SOUND, json!({ "value": 10, "given": true })), "r1c1 holds 10");
}

#[test]
fn marks_are_dropped_only_if_the_clues_do_not_need_them() {
    let entered = with_first_cell(SOUND, json!({ "value": 9 }));
    assert_eq!(read("", &entered), format!("9x9,{SOUND},,,\n"));
    for (cell, name) in [
        (json!({ "c": "#A8A8A8" }), "coloured cells"),
        (json!({ "centerPencilMarks": [4, 5] }), "pencil marks"),
        (json!({ "givenPencilMarks": [4, 5] }), "givenPencilMarks"),
    ] {
        assert_eq!(read("", &with_first_cell(SOUND, cell.clone())), format!("9x9,{SOUND},,,\n"));
        assert_refused(&with_first_cell(&unsound(), cell), name);
    }
    assert_refused(&with_first_cell(SOUND, json!({ "givenPencilMarks": [1, 2] })), "PencilMarks");
}

#[test]
fn its_prose_and_its_solution_stay_with_the_puzzle() {
    let with_ruleset = |text: &str| fpuzzles(SOUND, json!({ "ruleset": text })).to_string();
    assert!(!entry(with_ruleset("Normal sudoku rules apply. And that's it!")).has_rules_in_prose());
    let prose = with_ruleset("Normal sudoku rules apply. No 8 touches a 9.");
    assert!(entry(prose.clone()).has_rules_in_prose());
    assert!(entry(output("solve --keep-columns", &prose)).has_rules_in_prose());

    let digits = Vec::from_iter(SOLVED.bytes().map(|digit| digit - b'0'));
    let claimed = |solution| entry(fpuzzles(SOUND, json!({ "solution": solution })).to_string());
    assert_eq!(claimed(digits).claims().solution.as_ref().unwrap().to_string(), SOLVED);
    assert_eq!(claimed(vec![0; 81]).claims().solution, None);
}

#[test]
fn a_link_that_cannot_be_read_says_why() {
    let link = |base64: &str| format!("https://sudokupad.app/fpuzzles{base64}");
    let base64 = packed(&fpuzzles(SOUND, json!({})));
    assert_refused(&link(&base64[..base64.len() - 20]), "cut short");
    let huge = packed(&fpuzzles(SOUND, json!({ "title": "a".repeat(1 << 20) })));
    assert_refused(&link(&huge), "limit of 1 MiB");
    assert_refused("https://sudokupad.app/abc123", "SudokuPad link without a puzzle");
    assert_refused(&format!("rules,link\n9x9+x,{}\n", link(&base64)), "its rules say 9x9+x");
}
