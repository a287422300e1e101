//! `gridmill solve`.

use crate::inputs::expected;
use crate::support::{output, run};

const SOLUTION: &str =
    "497653812168792543253418967629871354584936721731245689912567438875324196346189275";
const HIDDEN_CONTRADICTION: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

#[test]
fn none_one_and_many_are_all_answers() {
    let (proper, clash, empty) = (&expected()[0], format!("11{}", ".".repeat(79)), ".".repeat(81));
    let run = run("solve", &format!("{proper}\n{clash}\n{empty}\n{HIDDEN_CONTRADICTION}\n"));
    let rows = format!(
        "id,puzzle,solutions,solution\n1,{proper},1,{SOLUTION}\n2,{clash},0,\n3,{empty},2,\n\
         4,{HIDDEN_CONTRADICTION},0,\n"
    );
    assert_eq!((run.code, run.stdout), (0, rows));
    assert!(run.stderr.starts_with("solved 4 puzzles"), "{}", run.stderr);
    assert!(run.stderr.ends_with("2 with no solution; 1 with more than one solution\n"));
}

#[test]
fn the_limit_caps_the_count_and_never_makes_a_solution_the_only_one() {
    let counted = |limit| {
        output(
            &format!("solve --format lines --columns solutions,solution --limit {limit}"),
            &".".repeat(81),
        )
    };
    assert_eq!([counted(1), counted(500)], ["2 -\n", "500 -\n"]);
    assert_eq!(run("solve --limit 0", "").code, 2);
}

#[test]
fn grades_stay_with_their_own_puzzles() {
    let puzzles = expected();
    let input = format!("{}\n{HIDDEN_CONTRADICTION}\n{}\n", puzzles[0], puzzles[1]);
    let rows = output("solve --format lines --columns clues,level,rating", &input);
    assert_eq!(rows, "25 hard 4.2\n17 - -\n26 medium 2.0\n");
}

#[test]
fn rows_come_in_order_on_any_number_of_threads() {
    let input = format!("{}\n", expected().join("\n")).repeat(1000);
    let rows = output("solve --threads 1", &input);
    assert!(rows.ends_with('\n') && rows.lines().last().unwrap().starts_with("3000,"));
    assert!(output("solve --threads 5", &input) == rows);
}

#[test]
#[cfg(unix)]
fn an_open_pipe_gets_each_answer_at_once_and_a_signal_ends_the_wait() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    for signal in ["-INT", "-TERM"] {
        let mut command = Command::new(crate::support::program());
        command.args(["solve", "-q", "--format=lines", "--columns=id,solution"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
        for id in 1..=3 {
            writeln!(stdin, "{}", expected()[0]).unwrap();
            assert_eq!(rows.next().unwrap().unwrap(), format!("{id} {SOLUTION}"));
        }
        write!(stdin, "..3").unwrap();
        let kill = format!("kill {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(rows.next().is_none());
    }
}
