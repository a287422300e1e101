//! `.json`, `.ipuz`, `.html` and links. The page is played in `tests/page`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{output, run};

#[test]
fn json_is_an_array_of_the_rows_of_jsonl() {
    for count in [1, 2500] {
        let order = format!("generate -n {count} --seed 1 --columns id,puzzle,clues --format");
        let lines = Value::from_iter(
            output(&format!("{order} jsonl"), "")
                .lines()
                .map(|it| serde_json::from_str::<Value>(it).unwrap()),
        );
        assert_eq!(
            serde_json::from_str::<Value>(&output(&format!("{order} json"), "")).unwrap(),
            lines
        );
    }
    assert_eq!(
        serde_json::from_str::<Value>(&run("solve --format json", "1234\n").stdout).unwrap(),
        json!([])
    );
}

#[test]
fn ipuz_reads_back_whole() {
    for kind in ["classic", "4x4", "16x16", "x+windoku", "6x6+jigsaw+killer"] {
        let row = output(&format!("generate --rules {kind} -n 1 --seed 1 --level easy"), "");
        let ipuz = output("solve --format ipuz", &row);
        assert_eq!(output("rate", &ipuz), row, "{kind}");
        output("verify", &ipuz);
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused_and_leaves_no_file() {
    let (folder, many) =
        (tempfile::tempdir().unwrap(), output("generate -n 1001 --seed 1 --clues 60", ""));
    for (command, name, words) in [
        ("generate", "a.ipuz", "holds one puzzle"),
        ("generate -n 1 --rules anti-king", "a.ipuz", "cannot hold 9x9+anti-king"),
        ("generate -n 1001", "a.html", "up to 1000 puzzles"),
        ("rate", "a.html", "up to 1000 puzzles"),
        ("dataset --format html", "a", "cannot be written as html"),
    ] {
        let refused = run(&format!("{command} -o {}", folder.path().join(name).display()), &many);
        assert!(
            refused.code == 2 && refused.stderr.contains(words),
            "{command}: {}",
            refused.stderr
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn every_command_that_writes_rows_writes_a_page() {
    let rows = output("generate -n 2 --seed 1", "");
    for command in ["generate -n 2", "solve", "rate", "dedupe", "hunt --clues 22 -n 2"] {
        assert_eq!(
            output(&format!("{command} --format html"), &rows).matches("\"hints\":[").count(),
            2,
            "{command}"
        );
    }
}

#[test]
fn a_link_holds_the_whole_puzzle() {
    let data = |row: &str| {
        let link = output("solve --format lines --columns link", row);
        let packed = link
            .trim()
            .strip_prefix("https://sudokupad.app/fpuzzles")?
            .replace("%2B", "+")
            .replace("%2F", "/")
            .replace("%3D", "=");
        serde_json::from_str::<Value>(
            &String::from_utf16(&lz_str::decompress_from_base64(&packed)?).unwrap(),
        )
        .ok()
    };
    let small = data("4x4+x ...1.43.........").unwrap();
    assert_eq!(
        (&small["size"], &small["grid"][0][3], &small["diagonal+"]),
        (&json!(4), &json!({"value": 1, "given": true, "region": 1}), &json!(true))
    );
    let row =
        output("generate --rules killer+anti-king -n 1 --seed 1 --level easy --format lines", "");
    let killer = data(&row).unwrap();
    assert_eq!(killer["killercage"].as_array().unwrap().len(), row.matches(':').count());
    assert_eq!(
        (&killer["killercage"][0]["cells"][0], &killer["antiking"]),
        (&json!("R1C1"), &json!(true))
    );
    assert!(killer["ruleset"].as_str().unwrap().contains("touch, even at a corner"));
    assert_eq!(killer["solution"].as_array().unwrap().len(), 81);
    let large = data(&output("generate --rules 12x12 -n 1 --seed 1 --level easy", "")).unwrap();
    assert!(large.get("solution").is_none(), "SudokuPad cannot hold a number above 9 there");
    assert!(large["ruleset"].as_str().unwrap().contains("A counts as 10"));
    assert_eq!(data(&output("generate --rules earthquake -n 1 --seed 1 --format lines", "")), None);
}
