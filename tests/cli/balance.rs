//! `--balanced`.

use crate::support::{output, run};

/// By the definition, for a classic puzzle.
fn is_balanced(puzzle: &str) -> bool {
    let given = |is_in: &dyn Fn(usize, char) -> bool| {
        puzzle.char_indices().filter(|&(cell, it)| it != '.' && is_in(cell, it)).count()
    };
    (0..9).all(|n| {
        let houses = [
            given(&|cell, _| cell / 9 == n),
            given(&|cell, _| cell % 9 == n),
            given(&|cell, _| cell / 27 * 3 + cell % 9 / 3 == n),
        ];
        houses
            .into_iter()
            .chain([given(&|_, it| it as usize == '1' as usize + n)])
            .all(|count| (1..9).contains(&count))
    })
}

#[test]
fn verify_faults_just_the_puzzles_that_are_not() {
    let puzzles = output("generate -n 18 --seed 1 --symmetry half-turn --format lines", "")
        + &output("generate -n 12 --seed 1 --clues 58 --format lines", "");
    let checked = run("verify --balanced", &puzzles);
    let named =
        Vec::from_iter((1..=30).map(|line| {
            !checked.stderr.contains(&format!("line {line}: the clues are not balanced"))
        }));
    assert_eq!(named, Vec::from_iter(puzzles.lines().map(is_balanced)));
    assert!(named.contains(&true) && named.contains(&false) && checked.code == 1);
}

#[test]
fn every_sort_of_classic_order_can_be() {
    let orders = [
        "",
        "--minimal",
        "--level easy,hard,expert --symmetry half-turn",
        "--clues 55",
        "--method deduce",
        "--method scatter",
        "--rating 3.0 --clues 30",
    ];
    for (order, count) in
        orders.map(|it| (it, 20)).into_iter().chain([("--clues 21", 2), ("--level extreme", 3)])
    {
        let made =
            output(&format!("generate -n {count} --seed 1 --balanced --format lines {order}"), "");
        assert!(made.lines().all(is_balanced), "{order}");
        output("verify", &made);
    }
}

#[test]
fn so_can_every_kind() {
    for kind in [
        "4x4",
        "6x6",
        "jigsaw",
        "anti-knight",
        "killer",
        "killer --clues 20",
        "samurai",
        "stars-and-stripes",
        "earthquake",
        "8x8 --clues 22",
    ] {
        output(
            "verify --balanced --symmetry half-turn",
            &output(
                &format!(
                    "generate -n 3 --seed 1 --level easy --symmetry half-turn --balanced --rules {kind}"
                ),
                "",
            ),
        );
    }
}

#[test]
fn what_cannot_be_is_refused() {
    let no_top_row = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&no_top_row, ".".repeat(9) + &"X.".repeat(36)).unwrap();
    for (order, reason) in [
        ("--clues 75", "13 blanks"),
        ("--rules killer --clues 4", "at least 9 clues"),
        (&format!("--pattern {}", no_top_row.path().display()), "not balanced"),
    ] {
        let refused = run(&format!("generate --balanced {order}"), "");
        assert!(
            refused.code == 2 && refused.stderr.contains(reason),
            "{order}: {}",
            refused.stderr
        );
    }
}
