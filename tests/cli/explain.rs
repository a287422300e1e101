//! `gridmill explain`.

mod variants;

use serde_json::{Value, json};

use crate::support::{finish, gridmill, output, run};

const CHAINS: &str =
    "...8...9.8....5...6.47......7...2......1....5..5..6..4.13.5.64......1..34...2.5.1";

const FIRST_CHAIN: &str = " \
22. forcing-chain (7.1): r1c7=7 leads to its own opposite. Remove 7 from r1c7.
      r1c7=7   assumed
      r1c7<>3  r1c7 holds one digit
      r1c5=3   the last place for 3 in row 1
      r1c5<>6  r1c5 holds one digit
      r2c5=6   the last place for 6 in box 2
      r2c9<>6  row 2 holds one 6
      r2c9=7   the last candidate of r2c9
      r1c7<>7  box 3 holds one 7
";

fn data(arguments: &str) -> Value {
    serde_json::from_str(&output(&format!("explain --format jsonl {arguments}"), CHAINS)).unwrap()
}

#[test]
fn a_chain_is_shown_link_by_link() {
    let text = output("explain", CHAINS);
    assert!(text.contains(FIRST_CHAIN), "{text}");
    assert!(text.contains("in box 4, 3 fits only in column 1"), "{text}");
}

#[test]
fn the_data_solves_the_puzzle_and_agrees_with_rate() {
    let page = data("");
    let mut grid = CHAINS.as_bytes().to_vec();
    let steps = page["steps"].as_array().unwrap();
    for placed in steps.iter().map(|step| &step["places"]).filter(|placed| !placed.is_null()) {
        let name = placed["cell"].as_str().unwrap().as_bytes();
        let cell = usize::from((name[1] - b'1') * 9 + (name[3] - b'1'));
        grid[cell] = b'0' + placed["digit"].as_u64().unwrap() as u8;
    }
    assert_eq!(page["solution"], String::from_utf8(grid).unwrap());
    assert_eq!(steps[21]["removes"], json!([{"cell": "r1c7", "digit": 7}]));
    assert_eq!(
        steps[21]["chains"][0][1]["premises"],
        json!([{"cell": "r1c7", "digit": 7, "holds": true}])
    );

    let rated = output("rate --format jsonl --columns id,level,rating,technique,effort", CHAINS);
    for (column, value) in serde_json::from_str::<Value>(&rated).unwrap().as_object().unwrap() {
        assert_eq!(&page[column], value, "{column}");
    }
}

#[test]
fn up_to_ends_the_steps_before_the_first_that_is_too_hard() {
    let page = data("--up-to 7.0");
    assert_eq!((page["steps"].as_array().unwrap().len(), &page["rating"]), (21, &Value::Null));
    assert!(output("explain --up-to 7.0", CHAINS).contains("Stopped"));
}

#[test]
fn a_puzzle_without_one_solution_is_reported_and_the_rest_go_on() {
    let run = run("explain", &format!("{}\n{CHAINS}\n", ".".repeat(81)));
    assert_eq!(run.code, 1);
    assert!(run.stdout.starts_with("Puzzle 2: "), "{}", run.stdout);
    assert!(run.stderr.contains("line 1: the puzzle has more than one"), "{}", run.stderr);
}

#[test]
fn the_name_of_the_file_picks_the_format_and_nothing_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name| {
        finish(gridmill().args(["explain", "-o"]).arg(folder.path().join(name)).write_stdin(CHAINS))
            .code
    };
    assert_eq!(["a.jsonl", "a.jsonl", "a.html"].map(write), [0, 2, 2]);
    let written = std::fs::read(folder.path().join("a.jsonl")).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&written).unwrap(), data(""));
}
