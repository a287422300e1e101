//! Cages that do not cover the grid, or have no sum.

use std::fs;

use serde_json::json;

use crate::support::{output, run};

/// The clues leave a rectangle of 1 and 2 open, in the columns 1 and 3 of the rows 1 and 2.
const CLUES: &str = ".3.4.4.332414132";
const COLUMNS: &str = "--columns rules,puzzle,cages --no-header";

fn killer(cages: &str) -> String {
    format!("rules,puzzle,cages\n4x4+killer,{CLUES},{cages}\n")
}

fn solutions(text: &str) -> String {
    output("solve --columns solutions --no-header", text)
}

#[test]
fn a_cage_binds_its_own_cells_alone() {
    assert_eq!(solutions(&killer("7:r4c1r3c1")), "2\n");
    assert_eq!(solutions(&killer("4:r1c1r1c2")), "1\n");
    assert_eq!(solutions(&killer("?:r2c3r2c2r3c2")), "1\n");
    output("verify", &killer("?:r2c3r2c2r3c2"));
}

#[test]
fn such_cages_come_back_from_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for cages in ["?:r2c2r2c3r3c2/7:r3c1r4c1", "5:r2c2r2c3"] {
        let wanted = format!("4x4+killer,{CLUES},{cages}\n");
        for format in ["csv", "txt", "jsonl", "parquet", "xlsx", "ipuz"] {
            let path = folder.path().join(format!("killer.{format}"));
            output(&format!("solve --force -o {}", path.display()), &killer(cages));
            assert_eq!(output(&format!("solve {COLUMNS} {}", path.display()), ""), wanted);
        }
        let link = output("solve --columns link --no-header", &killer(cages));
        assert_eq!(output(&format!("solve {COLUMNS}"), &link), wanted);
    }
}

#[test]
fn places_that_may_count_from_0_or_from_1_are_never_guessed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("killer.ipuz");
    let read = |ipuz: &serde_json::Value| {
        fs::write(&path, ipuz.to_string()).unwrap();
        run(&format!("solve {COLUMNS} {}", path.display()), "")
    };
    let mut ipuz = json!({
        "kind": ["http://ipuz.org/sudoku/killersudoku#1"],
        "puzzle": [[0, 3, 0, 4], [0, 4, 0, 3], [3, 2, 4, 1], [4, 1, 3, 2]],
        "cages": [{ "cells": [[1, 1], [2, 1]], "value": 5 }],
    });
    let refused = read(&ipuz);
    assert!(refused.code == 1 && refused.stderr.contains("from 0 or from 1"));
    ipuz["solution"] = json!([[1, 3, 2, 4], [2, 4, 1, 3], [3, 2, 4, 1], [4, 1, 3, 2]]);
    assert_eq!(read(&ipuz).stdout, format!("4x4+killer,{CLUES},5:r2c2r2c3\n"));

    let listed = json!({ "rules": "4x4+killer", "puzzle": CLUES,
        "cages": [{ "cells": [[1, 1], [2, 1]], "sum": 5 }] });
    assert_eq!(run("solve", &listed.to_string()).code, 1);
}
