//! Rules that are not understood are never taken for classic.

use serde_json::{Value, json};

use super::{SOUND, assert_refused, cells_of, in_rows, read, unsound};
use crate::support::run;

fn matrix(cells: &str) -> Value {
    let digits = Vec::from_iter(cells.chars().map(|cell| cell.to_digit(10).unwrap_or(0)));
    json!(Vec::from_iter(digits.chunks(cells.len().isqrt())))
}

fn ipuz(cells: &str, key: &str, value: Value) -> String {
    let mut ipuz = json!({ "kind": ["http://ipuz.org/sudoku#1"], "puzzle": matrix(cells) });
    ipuz[key] = value;
    ipuz.to_string()
}

#[test]
fn a_value_of_rules_is_understood_or_refused() {
    for name in ["rules", "ruleset", "variant", "constraints"] {
        for value in ["entropic", "Normal rules apply. No 8 touches a 9.", "palindrome:r1c1r1c2"] {
            assert_refused(&format!("{name},puzzle\n{value},{SOUND}\n"), "is not understood");
            let collection = json!({ name: value, "puzzles": [SOUND] });
            assert_refused(&collection.to_string(), "is not understood");
        }
        for value in ["", "classic", "Normal Sudoku rules apply.", "none"] {
            let table = format!("{name},puzzle\n{value},{SOUND}\n");
            assert_eq!(read("", &table), format!("9x9,{SOUND},,,\n"));
        }
    }
    assert_refused(
        &format!("rules,puzzle,constraints\n9x9,{SOUND},even:r1c1\n"),
        "has no constraints",
    );
    let table = format!("constraints,rules,puzzle\nx,9x9,{}\n", cells_of("9x9+x"));
    assert!(read("", &table).starts_with("9x9+x,"));
}

#[test]
fn a_line_or_a_caption_with_an_unknown_rule_is_refused() {
    assert_refused(&format!("9x9+entropic {SOUND}"), "9x9+entropic");
    assert_refused(&format!("id,puzzle\n1,9x9+entropic {SOUND}"), "9x9+entropic");
    assert_refused(&format!("9x9 {SOUND} white:r1c1r1c2"), "white:r1c1r1c2");
    let rows = in_rows(SOUND, 9, String::from);
    assert_refused(&format!("# id=1 rules=9x9 constraints=x-sum=7:c2\n{rows}"), "x-sum");
}

#[test]
fn an_unknown_label_is_harmless_only_beside_a_sound_puzzle() {
    let forms: [fn(&str) -> String; 5] = [
        |cells| json!({ "puzzle": cells, "windmill": [[1, 2]] }).to_string(),
        |cells| format!("type,puzzle\nwindmill,{cells}\n"),
        |cells| json!({ "mode": "windmill", "grids": { "a": { "grid": cells } } }).to_string(),
        |cells| format!("https://example.com/windmill?bd={cells}"),
        |cells| format!("id,address\n1,https://example.com/windmill?bd={cells}\n"),
    ];
    for form in forms {
        assert_eq!(read("", &form(SOUND)), format!("9x9,{SOUND},,,\n"));
        assert_refused(&form(&unsound()), "windmill");
    }
    assert_refused(&format!("https://example.com/jigsaw.aspx?bd={SOUND}"), "(jigsaw)");
}

#[test]
fn ipuz_and_solo_refuse_what_they_do_not_define() {
    assert_refused(&ipuz(SOUND, "com.example:dots", json!([[1, 1]])), "com.example:dots");
    let kinds = json!(["http://ipuz.org/sudoku#1", "http://example.com/dots#1"]);
    assert_refused(&ipuz(SOUND, "kind", kinds), "example.com/dots");
    assert_refused(&ipuz(SOUND, "zones", json!([{ "spiral": 1 }])), "spiral");
    assert_refused("2x2q:2_3k1a4", "Solo's option q");
    assert_eq!(
        read("", "https://example.com/solo.html#2x2xmd2du%3Ac1a4_3i"),
        "4x4+x,...1.43.........,,,\n"
    );
}

#[test]
fn zones_and_cages_count_from_0_or_from_1() {
    let clues = "23...........1.4";
    for first in [0, 1] {
        let last = first + 3;
        let lines = json!([
            { "line": [[first, first], [1, 1], 4] },
            { "line": [[first, last], [1, -1], 4] },
        ]);
        assert!(read("", &ipuz("...1.43.........", "zones", lines)).starts_with("4x4+x,"));

        let rect = |row| json!({ "rect": [first, row, last, row], "value": 10 });
        let object = |row| json!({ "sum": 10, "cells": Value::from_iter((first..=last).map(|it| json!([row, it]))) });
        let objects = Value::from_iter((first..=last).map(object));
        for text in [
            ipuz(clues, "cages", (first..=last).map(rect).collect()),
            json!({ "rules": "4x4+killer", "board": matrix(clues), "cages": objects }).to_string(),
        ] {
            let wanted = format!("4x4+killer,{clues},,10:r1c1r1c2r1c3r1c4/");
            assert!(read("", &text).starts_with(&wanted), "{text}");
        }
    }
}

#[test]
fn a_form_that_is_not_read_is_named() {
    assert_refused(&format!("3x3::k:{}", "2048:".repeat(81)), "JSudoku");
    assert_refused(&format!("SumoCueV1{}", "=0J0".repeat(81)), "SumoCue");
    assert_refused("<!DOCTYPE ksudoku>\n<ksudoku><game/></ksudoku>", "KSudoku");
    assert_refused(&"12.......4...........\n".repeat(21), "--rules samurai");
}

#[test]
fn neither_a_small_grid_nor_a_size_line_is_misread() {
    let small = "23...........1.4";
    let nested = json!({ "first": { "quiz": small }, "rest": [matrix(SOUND), matrix(small)] });
    let run = run("solve --columns puzzle --no-header", &nested.to_string());
    assert_eq!((run.code, run.stdout.trim(), run.stderr.matches("is 4x4").count()), (1, SOUND, 2));
    let drawn = format!("9 9\n{}", in_rows(SOUND, 9, |cell| format!("{cell} ")));
    assert_eq!(read("", &drawn.repeat(2)), format!("9x9,{SOUND},,,\n").repeat(2));
}
