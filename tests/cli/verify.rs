//! `gridmill verify`.

use crate::support::{Run, output, run};

fn verify_sample(name: &str) -> Run {
    run(&format!("verify tests/data/inputs/{name}"), "")
}

fn assert_fails(run: &Run, words: &[&str]) {
    assert_eq!((run.code, run.stdout.as_str()), (1, ""), "{}", run.stderr);
    for word in words {
        assert!(run.stderr.contains(word), "no {word:?} in: {}", run.stderr);
    }
}

#[test]
fn every_good_sample_passes() {
    for file in std::fs::read_dir("tests/data/inputs/ok").unwrap() {
        let run = verify_sample(&format!("ok/{}", file.unwrap().file_name().display()));
        assert!(run.code == 0 && run.stderr.contains("good, 0 bad"), "{}", run.stderr);
    }
}

#[test]
fn faults_that_parse_cleanly_are_found_with_their_lines() {
    let cases: [(&str, &[&str]); 4] = [
        ("clue-repeated.txt", &["line 2", "digit 5", "row 1", "1 with no solution"]),
        ("no-solution.txt", &["line 2: the puzzle has no solution", "2 good, 1 bad"]),
        ("many-solutions.txt", &["line 2: the puzzle has more than one solution", "differ at r"]),
        ("wrong-solution.csv", &["line 3: the solution does not fit its puzzle"]),
    ];
    for (name, words) in cases {
        assert_fails(&verify_sample(&format!("bad/{name}")), words);
    }
    assert_fails(&verify_sample("bad/letter-o.txt"), &["2 good, and 1 fault in reading"]);
}

const SOLVED: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

/// `SOLVED` with other characters at some places.
fn altered(changes: &[(usize, u8)]) -> String {
    let mut cells = SOLVED.as_bytes().to_vec();
    changes.iter().for_each(|&(place, cell)| cells[place] = cell);
    String::from_utf8(cells).unwrap()
}

#[test]
fn two_solutions_are_shown_where_they_differ() {
    let run = run("verify", &altered(&[(0, b'.'), (1, b'.'), (27, b'.'), (28, b'.')]));
    let shown = |[a, b]: [u8; 2]| {
        format!("at r1c1 ({a} or {b}), r1c2 ({b} or {a}), r4c1 ({b} or {a}), r4c2 ({a} or {b});")
    };
    assert_eq!(run.code, 1);
    assert!(
        [[1, 2], [2, 1]].into_iter().any(|it| run.stderr.contains(&shown(it))),
        "{}",
        run.stderr
    );
}

#[test]
fn claims_must_be_true() {
    let (puzzle, wrong) = (altered(&[(0, b'.')]), altered(&[(0, b'2')]));
    let rows = |solution, clues| format!("puzzle,solution,clues\n{puzzle},{solution},{clues}\n");
    output("verify", &rows(SOLVED, "80"));
    output("verify", &rows(SOLVED, "80.0"));
    assert_fails(&run("verify", &rows(SOLVED, "79")), &["says \"79\", but the puzzle has 80"]);
    let both = ["2 is repeated in row 1", "also, the clues column", "0 good, 1 bad"];
    assert_fails(&run("verify", &rows(&wrong, "many")), &both);
}

#[test]
fn minimality_and_symmetry_are_checked_on_request() {
    let minimal = output("generate -n 20 --seed 1 --columns puzzle,solution,clues", "");
    output("verify --minimal", &minimal);
    assert_fails(&run("verify --symmetry any", &minimal), &["20 not symmetric"]);

    let turned =
        output("generate -n 20 --seed 1 --clues 40 --symmetry half-turn --format lines", "");
    output("verify --symmetry half-turn", &turned);
    output("verify --symmetry any", &turned);
    assert_fails(&run("verify --minimal", &turned), &["needs no clue at r", "20 not minimal"]);
    let dropped = run("verify --symmetry half-turn", &altered(&[(1, b'.')]));
    assert_fails(&dropped, &["r9c8 has a clue, but there is none at r1c2"]);
}

#[test]
fn grades_are_checked_only_on_request() {
    let rows = output("generate -n 3 --seed 1 --level easy --columns puzzle,level,rating", "");
    output("verify --grades", &rows);
    let wrong = rows.replacen(",easy,1.2", ",Hard,3.0", 1);
    output("verify", &wrong);
    let words = ["says \"3.0\", but the puzzle rates 1.2", "says \"Hard\", but the puzzle is easy"];
    assert_fails(&run("verify --grades", &wrong), &words);
    assert_fails(&run("verify --grades", SOLVED), &["no puzzle has a rating or a level"]);
}

#[test]
fn the_built_in_set_of_a_files_levels_is_recognised() {
    let order = |set, levels| {
        output(&format!("generate --level-set {set} --level {levels} -n 12 --seed 1"), "")
    };
    let sets = [
        ("newspaper", "easy,mild,medium,tricky,hard,fiendish"),
        ("week", "monday,tuesday,friday"),
        ("kids", "easy,medium,hard"),
    ];
    for (set, levels) in sets {
        let checked = run("verify --grades", &order(set, levels));
        assert_eq!(checked.code, 0, "{set}: {}", checked.stderr);
        assert!(checked.stderr.contains(&format!("the set {set}")), "{}", checked.stderr);
        assert_eq!(run("verify --grades --level-set standard", &order(set, levels)).code, 1);
    }
    // The standard set calls these hard, but the file is a newspaper's.
    let mislabelled = order("newspaper", sets[0].1).replacen("fiendish", "hard", 1);
    let checked = run("verify --grades", &mislabelled);
    assert!(checked.stderr.contains("11 good, 1 bad"), "{}", checked.stderr);
    let alone = output("generate --level medium -n 1 --seed 1", "").replace("medium", "hard");
    assert_eq!(run("verify --grades", &alone).code, 1);
}
