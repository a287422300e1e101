//! Marking answers: the verdicts, their file, and the dialogue on a pipe.

mod replies;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use gridmill::{Entry, Kind, Verdict};
use itertools::Itertools;

use crate::support::{finish, gridmill, output, program, run};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// The nine rows of `grid`, each spelled by `row` from its number and its cells.
fn rows(grid: &str, row: impl Fn(usize, Vec<char>) -> String) -> String {
    (1..).zip(&grid.chars().chunks(9)).map(|(number, cells)| row(number, cells.collect())).collect()
}

fn spaced(grid: &str) -> String {
    rows(grid, |_, cells| format!("{}\n", cells.iter().join(" ")))
}

fn layouts(grid: &str) -> Vec<String> {
    let framed = |rule: &'static str| {
        rows(grid, move |number, cells| {
            let boxes = cells.chunks(3).map(|it| it.iter().join(" ")).join(" | ");
            format!("| {boxes} |\n{}", if number % 3 == 0 { rule } else { "" })
        })
    };
    vec![
        grid.into(),
        format!("The 9x9 grid, after 3 tries, is **{grid}**"),
        format!("<answer>{grid}</answer>"),
        spaced(grid),
        spaced(grid).replace('\n', "\\n"),
        format!(
            "Puzzle:\n{}\nSolution 1:\n```\n{}```\nHope that helps!",
            spaced(PUZZLE),
            spaced(grid)
        ),
        framed("+-------+-------+-------+\n"),
        framed("├───────┼───────┼───────┤\n"),
        framed("|---|---|---|\n"),
        rows(grid, |number, cells| format!("Row {number}: {}\n", cells.iter().join(", "))),
        rows(grid, |_, cells| format!("{} \\\\ \\hline ", cells.iter().join(" & "))),
        format!("array([{}], dtype=uint8)", rows(grid, |_, cells| format!("{cells:?},"))),
    ]
}

#[test]
fn each_fault_has_its_verdict_in_every_layout() {
    let puzzle = Entry::parse(&spaced(PUZZLE), "puzzle", Kind::CLASSIC).unwrap();
    for (grid, verdict) in [
        (SOLUTION.into(), Verdict::Ok),
        (SOLUTION.replacen("53", "35", 1), Verdict::ChangedClue),
        (SOLUTION.replacen("46", "64", 1), Verdict::BrokenRule),
        (SOLUTION.replacen('4', "0", 1), Verdict::Incomplete),
    ] {
        for answer in layouts(&grid) {
            assert_eq!(puzzle.mark(&answer), verdict, "{answer}");
        }
    }
    for (answer, verdict) in [
        (format!("It is {SOLUTION}."), Verdict::Ok),
        (format!("First {} and then {SOLUTION}, for {PUZZLE}", "1".repeat(81)), Verdict::Ok),
        (String::new(), Verdict::NoAnswer),
        ("dunno... I tried 3 times".into(), Verdict::NoAnswer),
        (SOLUTION[1..].into(), Verdict::WrongShape),
        (format!("{SOLUTION}1"), Verdict::WrongShape),
        (spaced(&SOLUTION[9..]), Verdict::WrongShape),
        (spaced(SOLUTION).replacen("2\n6 ", "2 6\n", 1), Verdict::WrongShape),
        (spaced(SOLUTION).replacen('4', "14", 1), Verdict::BrokenRule),
    ] {
        assert_eq!(puzzle.mark(&answer), verdict, "{answer}");
    }
}

#[test]
fn a_variant_is_marked_by_its_own_rules() {
    let mark = |rules: &str, puzzle: &str| {
        Entry::parse(&format!("{rules} {puzzle}"), "puzzle", Kind::CLASSIC).unwrap().mark(SOLUTION)
    };
    assert_eq!(mark("9x9", PUZZLE), Verdict::Ok);
    assert_eq!(mark("9x9+x", PUZZLE), Verdict::NoSolution);
    for rules in ["9x9", "9x9+x"] {
        assert_eq!(mark(rules, &format!("5{}", ".".repeat(80))), Verdict::ManySolutions);
    }
    let row = output(
        "generate -n 1 --seed 1 --rules 12x12 --level easy --columns puzzle,solution --format lines",
        "",
    );
    let (puzzle, solution) = row.trim().split_once(' ').unwrap();
    let numbers = solution.chars().map(|it| it.to_digit(13).unwrap()).join(" ");
    assert_eq!(
        Entry::parse(puzzle, "puzzle", "12x12".parse().unwrap()).unwrap().mark(&numbers),
        Verdict::Ok
    );
}

#[test]
fn every_row_of_a_file_gets_its_verdict() {
    let (framed, many) =
        (format!("So, {SOLUTION}\nor, {SOLUTION}\n{}", spaced(SOLUTION)), ".".repeat(81));
    let csv = format!(
        "id,puzzle,answer\na,{PUZZLE},dunno\nb,{PUZZLE},\"{framed}\"\nc,oops,1\nd,{PUZZLE},\ne,{many},{SOLUTION}\n"
    );
    let jsonl = format!(
        "{{\"puzzle\":\"{PUZZLE}\",\"reply\":{:?}}}\n{{\"puzzle\":\"{PUZZLE}\"}}\n{{\n",
        Vec::from_iter(SOLUTION.bytes().map(|it| it - b'0'))
    );
    let lines = format!("{PUZZLE} dunno\n\n{PUZZLE},{}\n{PUZZLE}\n", SOLUTION.chars().join(", "));
    for (text, options, verdicts) in [
        (
            &csv,
            "--answer-column answer",
            "a,no-answer b,ok c,malformed d,no-answer e,many-solutions",
        ),
        (&jsonl, "--answer-column reply", "1,ok 2,no-answer 3,malformed"),
        (&lines, "--answer-column 2", "1,no-answer 2,ok 3,no-answer"),
        (
            &format!("puzzle,solution,clues\n{PUZZLE},12,30\n{PUZZLE},,31\n"),
            "",
            "1,malformed 2,wrong-clue-count",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("in"), text).unwrap();
        let verify = |more: &str| {
            finish(
                gridmill()
                    .args(format!("verify in {more}").split_whitespace())
                    .current_dir(&folder),
            )
        };
        assert_eq!(verify(&format!("{options} --verdicts out.csv")).code, 1, "{text}");
        let written = std::fs::read_to_string(folder.path().join("out.csv")).unwrap();
        assert_eq!(written.lines().join(" "), format!("id,verdict {verdicts}"));
        for refused in [
            "--verdicts out.csv",
            "--verdicts in --force",
            "--verdicts a.html",
            "--answer-column nope",
        ] {
            assert_eq!(verify(refused).code, 2, "{refused} on {text}");
        }
    }
}

#[test]
fn a_header_alone_has_no_puzzles_and_lacks_no_column() {
    let refused = run("verify --answer-column reply", "puzzle,reply\n");
    assert!(refused.stderr.contains("no puzzles found"), "{}", refused.stderr);
}

/// Sends each line, and waits for its reply before the next.
fn converse(options: &str, dialogue: &[(&str, &str)]) {
    let mut command = Command::new(program());
    command.args(format!("verify -q --verdicts - {options}").split_whitespace());
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (send, replies) = std::sync::mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| send.send(line.unwrap())));
    for (line, reply) in dialogue {
        input.write_all(format!("{line}\n").as_bytes()).unwrap();
        assert_eq!(replies.recv_timeout(Duration::from_secs(60)).as_deref(), Ok(*reply), "{line}");
    }
    drop(input);
    child.wait().unwrap();
    assert_eq!(replies.iter().count(), 0);
}

#[test]
fn on_a_pipe_every_line_gets_one_reply_at_once() {
    let pair = format!("{PUZZLE},{SOLUTION}");
    converse(
        "",
        &[
            ("", "1,malformed"),
            (SOLUTION, "2,ok"),
            (PUZZLE, "3,ok"),
            (SOLUTION, "4,ok"),
            ("5 3 . . 7 . . . .", "5,malformed"),
            ("# a comment", "6,malformed"),
            (&format!("{PUZZLE} {PUZZLE} {}", PUZZLE.replace('5', ".")), "7,malformed"),
            (&pair, "8,ok"),
        ],
    );
    converse(
        "--answer-column answer",
        &[
            (&format!("{PUZZLE} dunno"), "1,no-answer"),
            ("{", "2,malformed"),
            (&format!(r#"{{"id":"x","puzzle":"{PUZZLE}","answer":"{SOLUTION}"}}"#), "x,ok"),
            (&pair, "4,ok"),
        ],
    );
    converse(
        "--answer-column answer",
        &[
            ("puzzle,answer", "id,verdict"),
            (&format!("{PUZZLE},\"unclosed"), "1,no-answer"),
            (&format!("{PUZZLE},\"{}\"", spaced(SOLUTION)), "2,ok"),
            ("", "3,malformed"),
            (&pair, "4,ok"),
        ],
    );
}
