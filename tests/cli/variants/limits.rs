//! Nothing hangs, and what is refused or recommended is so.

use std::time::Duration;

use super::column;
use crate::support::{Run, finish, gridmill, output, run};

/// Runs a command that would not end if it hung.
fn run_briefly(arguments: &str, stdin: &str) -> Run {
    let arguments = arguments.split_whitespace();
    finish(gridmill().args(arguments).write_stdin(stdin).timeout(Duration::from_secs(120)))
}

/// The numbers that a refusal recommends.
fn advice(refusal: &str) -> Vec<&str> {
    let (_, advice) = refusal.split_once("; the nearest").unwrap_or_else(|| panic!("{refusal}"));
    advice.split([' ', ',', '\n']).filter(|word| word.parse::<f64>().is_ok()).collect()
}

#[test]
fn a_contradiction_that_the_search_meets_last_is_found_at_once() {
    // In the last box, 1 to 4 must all stand in the bottom row, which has room for three.
    let rows = ["1234", "....1234", "........1234", "...............5"];
    let puzzle = ".".repeat(192) + &String::from_iter(rows.map(|row| format!("{row:.<16}")));
    for command in ["solve", "rate", "explain", "stats", "dedupe"] {
        let ended = run_briefly(command, &format!("16x16 {puzzle}\n"));
        assert!(
            ended.code <= 1 && ended.stderr.contains("no solution"),
            "{command}: {}",
            ended.stderr
        );
    }
}

#[test]
fn counts_that_default_orders_make_can_be_ordered() {
    for (kind, clues) in
        [("jigsaw", "15"), ("anti-knight", "12"), ("6x6+x", "5"), ("4x4 --balanced", "5")]
    {
        let made = output(&format!("generate --seed 1 -n 1 --rules {kind} --clues {clues}"), "");
        assert_eq!(column(&made, "clues"), [clues], "{kind}");
        output("verify", &made);
    }
}

#[test]
fn every_count_that_is_recommended_is_made() {
    for (order, clues, reason) in [
        ("--rules 6x6+x", 3, "fewer than 5 clues"),
        ("--rules 6x6+x", 4, "fewer than 5 clues"),
        ("--rules 4x4", 3, "fewer than 4 clues"),
        ("--rules 6x6", 7, "fewer than 8 clues"),
        ("--rules x --level medium", 80, "rates 1.0 at most"),
        ("--rules 6x6 --minimal", 37, "only 36 cells"),
        ("--rules 6x6 --level-set kids --level hard", 2, "fewer than 8 clues"),
        ("--rules 8x8 --symmetry half-turn", 9, "cannot have half-turn"),
        ("--rules x", 9, "does not reach"),
        ("--rules earthquake", 80, "does not need the list"),
        ("--rules 12x12", 20, "does not reach"),
        ("--symmetry half-turn", 17, "does not reach"),
        ("--minimal", 60, "no minimal puzzle"),
        ("--level extreme", 74, "rates 1.2 at most"),
        ("--level hard", 16, "fewer than 17"),
    ] {
        let refused = run_briefly(&format!("generate {order} --clues {clues}"), "");
        assert!(
            refused.code == 2 && refused.stderr.contains(reason),
            "{order}: {}",
            refused.stderr
        );
        for count in advice(&refused.stderr) {
            let made = run_briefly(&format!("generate --seed 1 -n 1 {order} --clues {count}"), "");
            assert_eq!(column(&made.stdout, "clues"), [count], "{order}: {}", made.stderr);
        }
    }
}

#[test]
fn a_rating_or_a_level_is_recommended_only_if_the_kind_has_it() {
    for kind in ["4x4", "6x6"] {
        let refused = run(&format!("generate --rules {kind} --rating 12.5-"), "");
        let rating = advice(&refused.stderr)[0];
        let made =
            run_briefly(&format!("generate --seed 1 -n 1 --rules {kind} --rating {rating}"), "");
        assert_eq!(column(&made.stdout, "rating"), [rating]);
    }
    let refused = run("generate --rules 4x4 --level easy --needs x-wing", "");
    assert!(refused.code == 2 && !refused.stderr.contains("nearest"), "{}", refused.stderr);
}

#[test]
fn the_levels_for_kids_quote_the_counts_of_the_size() {
    for (order, text) in [
        ("4x4 --level easy --clues 5", "level easy has 9-16 clues, not 5"),
        ("6x6 --level medium --clues 30", "level medium has 16-19 clues, not 30"),
        ("6x6 --level hard --clues 30", "level hard has 15 or fewer clues, not 30"),
    ] {
        let refused = run(&format!("generate --level-set kids --rules {order}"), "");
        assert!(refused.code == 2 && refused.stderr.contains(text), "{}", refused.stderr);
    }
}

#[test]
fn the_time_limit_ends_the_search_for_a_first_grid() {
    let kind = "16x16+x+anti-knight+anti-king+non-consecutive";
    let ended = run_briefly(&format!("generate --rules {kind} --time-limit 0.1s"), "");
    assert!(ended.code == 1 && ended.stderr.contains("the time limit"), "{}", ended.stderr);
}
