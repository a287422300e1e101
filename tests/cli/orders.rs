//! Every option of an order, and combinations of them, met exactly or refused.

use std::collections::{BTreeSet, HashSet};

use gridmill::{Cell, Scale, Symmetry, Technique, canonical};

use crate::rows::{Row, checked};
use crate::support::{output, run};

fn generate(count: usize, options: &str) -> Vec<Row> {
    let rows = checked(&format!("generate --seed 5 -n {count} {options}"));
    assert_eq!(rows.len(), count, "{options}");
    rows
}

fn counts(rows: &[Row]) -> Vec<usize> {
    BTreeSet::from_iter(rows.iter().map(|row| row.clues)).into_iter().collect()
}

#[test]
fn plain_puzzles_are_minimal() {
    assert!(generate(30, "").iter().all(Row::is_minimal));
}

#[test]
fn clue_counts_are_exact() {
    for clues in [19, 20, 21, 22, 30, 80, 81] {
        assert_eq!(counts(&generate(2, &format!("--clues {clues}"))), [clues]);
    }
    assert_eq!(counts(&generate(60, "--clues 30-33")), [30, 31, 32, 33]);
    assert_eq!(counts(&generate(40, "--clues 27-35 --symmetry quarter-turn")), [28, 29, 32, 33]);
}

#[test]
fn a_range_does_not_wait_for_counts_that_are_out_of_reach() {
    let minimal = generate(3, "--clues 23-40 --minimal");
    assert!(minimal.iter().all(|row| row.is_minimal() && (23..=28).contains(&row.clues)));
    // Hardly a puzzle with fewer than 60 clues does without hidden singles.
    for row in generate(6, "--clues 21-66 --avoid hidden-single") {
        assert!(row.tenths() == 10 && row.clues <= 66);
    }
}

#[test]
fn an_id_that_gives_up_its_count_still_stands_alone() {
    let order = "generate --seed 5 -n 6 --clues 50-66 --avoid hidden-single --no-header";
    let shards = (0..6).map(|n| output(&format!("{order} --shard {n}/6"), ""));
    assert_eq!(String::from_iter(shards), output(&format!("{order} --threads 3"), ""));
}

#[test]
fn deduce_reaches_the_top_of_its_logic_at_its_usual_counts() {
    for (depth, rating, clues) in [(1, 15, 45..=45), (2, 23, 38..=40), (3, 26, 32..=32)] {
        let options = format!("--depth {depth} --rating {}.{}", rating / 10, rating % 10);
        for row in generate(3, &format!("--method deduce {options}")) {
            assert!(row.tenths() == rating && clues.contains(&row.clues), "{options}");
        }
    }
    assert_eq!(generate(1, "--method deduce --avoid hidden-single")[0].tenths(), 10);
}

#[test]
fn the_easiest_orders_are_met_right_up_to_their_limits() {
    assert_eq!(generate(1, "--level easy --avoid hidden-single --clues 60")[0].tenths(), 10);
    assert_eq!(generate(1, "--level easy --rating 1.0")[0].tenths(), 10);
    assert_eq!(generate(1, "--rating 1.2 --clues 77")[0].tenths(), 12);
}

#[test]
fn every_symmetry_holds() {
    for symmetry in Symmetry::ALL {
        for options in ["", "--clues 33", "--method reveal", "--method scatter", "--method deduce"]
        {
            let rows = generate(4, &format!("--symmetry {symmetry} {options}"));
            assert!(
                rows.iter().all(|row| symmetry.holds_for(row.puzzle.clues())),
                "{symmetry} {options}"
            );
        }
    }
    let rows = generate(60, "--symmetry random");
    let kinds = |row: &Row| {
        Vec::from_iter(Symmetry::ALL[1..].iter().filter(|kind| kind.holds_for(row.puzzle.clues())))
    };
    let seen: HashSet<_> = rows.iter().map(kinds).collect();
    assert_eq!(seen.len(), 8);
    assert!(!seen.contains(&Vec::new()));
}

#[test]
fn sparse_symmetric_puzzles_are_found() {
    let rows = generate(4, "--clues 22 --symmetry half-turn --level medium");
    assert_eq!(counts(&rows), [22]);
    assert!(rows.iter().all(|row| Symmetry::HalfTurn.holds_for(row.puzzle.clues())));
    assert!(rows.iter().all(|row| (15..25).contains(&row.tenths())));
}

#[test]
fn minimal_means_that_no_single_clue_can_go() {
    let orders = [
        "--symmetry half-turn",
        "--clues 28",
        "--clues 21",
        "--method reveal",
        "--method scatter",
        "--level easy",
    ];
    for options in orders {
        assert!(
            generate(2, &format!("--minimal {options}")).iter().all(Row::is_minimal),
            "{options}"
        );
    }
}

#[test]
fn levels_have_their_ratings_and_clues() {
    let levels = [
        ("easy", 0..15, 36..=40),
        ("medium", 15..25, 26..=32),
        ("hard", 25..50, 20..=29),
        ("expert", 50..80, 20..=29),
        ("extreme", 80..120, 20..=29),
    ];
    let rows = generate(25, "--level easy,medium,hard,expert,extreme");
    for (row, (name, tenths, clues)) in rows.iter().zip(levels.iter().cycle()) {
        assert_eq!(row.level, *name);
        assert!(tenths.contains(&row.tenths()) && clues.contains(&row.clues), "{:?}", row.puzzle);
    }
}

#[test]
fn levels_take_turns_until_each_has_its_count() {
    let rows = checked("generate --seed 1 --level hard:1,easy:3,medium:2");
    let levels: Vec<_> = rows.iter().map(|row| row.level.as_str()).collect();
    assert_eq!(levels, ["hard", "easy", "medium", "easy", "medium", "easy"]);
}

#[test]
fn bands_take_turns_until_each_has_its_count() {
    let tenths = |options| Vec::from_iter(checked(options).iter().map(Row::tenths));
    assert_eq!(tenths("generate --seed 1 --rating 4.2:1,-1.2:3,3.0:2"), [42, 12, 30, 12, 30, 12]);
    assert_eq!(tenths("generate --seed 1 -n 3 --level hard --rating 4.2,2.6"), [42, 26, 42]);
    let plain = output("generate --seed 1 -n 2 --rating 4.2", "");
    assert_eq!(output("generate --seed 1 --rating 4.2:2", ""), plain);
}

#[test]
fn the_hardest_step_uses_a_technique_that_was_named() {
    use Technique::*;
    let orders: [(_, &[_]); 5] = [
        ("--hardest x-wing", &[XWing]),
        ("--hardest naked-pair,unique-rectangle", &[NakedPair, UniqueRectangle]),
        ("--hardest mixed-cycle --rating 7.1", &[MixedCycle]),
        ("--hardest xy-wing --needs pointing --clues 32", &[XyWing]),
        ("--hardest full-house", &[FullHouse]),
    ];
    for (options, hardest) in orders {
        for row in generate(4, options) {
            assert!(hardest.contains(&row.grade(Scale::Se).technique.unwrap()), "{options}");
        }
    }
}

#[test]
fn the_puzzles_of_a_rare_order_share_no_grid() {
    let rows = generate(12, "--rating 3.2,8.0-");
    let grids = HashSet::<_>::from_iter(rows.iter().map(|row| *row.puzzle.solution()));
    assert!(grids.len() == 12 && rows.iter().all(Row::is_minimal));
}

#[test]
fn ratings_are_met_at_any_clue_count() {
    let orders = [
        ("--rating 4.2", 42..=42, None),
        ("--rating -1.0", 10..=10, None),
        ("--level expert --clues 40", 50..=79, Some(40)),
        ("--level easy --clues 23", 0..=14, Some(23)),
        ("--level hard --clues 20", 25..=49, Some(20)),
        ("--level hard --rating 4.0- --symmetry diagonal --fill bands", 40..=49, None),
        ("--level hard --method scatter", 25..=49, None),
        ("--level medium --attempts 5", 15..=24, None),
    ];
    for (options, tenths, clues) in orders {
        for row in generate(3, options) {
            assert!(
                tenths.contains(&row.tenths()) && clues.is_none_or(|clues| clues == row.clues),
                "{options}"
            );
        }
    }
    assert!(generate(1, "--rating 9.1-")[0].tenths() >= 91);
}

#[test]
fn paths_use_and_avoid_techniques() {
    for row in generate(2, "--needs x-wing,naked-pair --avoid xy-wing --rating -6.2") {
        let used = row.grade(Scale::Se).techniques.unwrap();
        assert!(used.contains(Technique::XWing) && used.contains(Technique::NakedPair));
        assert!(!used.contains(Technique::XyWing));
    }
    for row in generate(3, "--needs skyscraper --scale sukaku") {
        assert!(row.grade(Scale::Sukaku).techniques.unwrap().contains(Technique::Skyscraper));
    }
}

#[test]
fn a_publishers_levels_are_met() {
    let path = "data/levels/week.toml";
    let levels: gridmill::Levels = std::fs::read_to_string(path).unwrap().parse().unwrap();
    assert_eq!(levels, gridmill::LevelSet::Week.into());
    let names: Vec<_> = levels.as_slice().iter().map(|level| level.name()).collect();
    let rows = generate(14, &format!("--levels-file {path} --level {}", names.join(",")));
    for (row, level) in rows.iter().zip(levels.as_slice().iter().cycle()) {
        assert_eq!(row.level, level.name());
        assert!(level.admits(&row.grade(Scale::Se), row.clues));
    }
}

#[test]
fn every_shipped_pattern_is_filled() {
    for entry in std::fs::read_dir("data/patterns").unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let marks: Vec<_> = text.split_whitespace().map(|mark| mark == "X").collect();
        for row in generate(2, &format!("--pattern {} --level medium", path.display())) {
            assert_eq!(
                Vec::from_iter(Cell::all().map(|cell| row.puzzle.clues().get(cell).is_some())),
                marks
            );
            assert!((15..25).contains(&row.tenths()));
        }
    }
}

#[test]
fn every_fill_works_with_every_method() {
    let mut solutions = HashSet::new();
    for fill in ["backtrack", "digits", "bands"] {
        for method in ["erase", "reveal", "deduce"] {
            let rows = generate(5, &format!("--fill {fill} --method {method} --clues 31"));
            assert_eq!(counts(&rows), [31]);
            solutions.extend(rows.iter().map(|row| *row.puzzle.solution()));
        }
    }
    assert_eq!(solutions.len(), 45, "two orders with one seed share no grid");
}

#[test]
fn every_method_is_padded_down_to_the_lowest_rating() {
    for method in ["erase", "reveal", "scatter", "deduce"] {
        let rows = generate(2, &format!("--method {method} --rating 1.0"));
        assert!(rows.iter().all(|row| row.tenths() == 10), "{method}");
    }
}

#[test]
fn deduce_stops_where_its_depth_says_and_stays_within_its_logic() {
    for (depth, clues, ceiling) in [(1, vec![45], 15), (2, vec![38, 39, 40], 23), (3, vec![32], 40)]
    {
        assert_eq!(counts(&generate(20, &format!("--method deduce --depth {depth}"))), clues);
        let rows = generate(8, &format!("--method deduce --depth {depth} --clues 25"));
        assert!(rows.iter().all(|row| row.clues == 25 && row.tenths() <= ceiling));
    }
}

#[test]
fn fewer_attempts_leave_more_clues() {
    let total = |attempts| {
        generate(30, &format!("--attempts {attempts}")).iter().map(|row| row.clues).sum::<usize>()
    };
    assert!(total(1) > total(5) && total(5) > total(50));
}

#[test]
fn eighteen_clue_puzzles_are_distinct() {
    let rows = generate(2, "--clues 18");
    assert_eq!(counts(&rows), [18]);
    assert_ne!(canonical(&rows[0].puzzle), canonical(&rows[1].puzzle));
}

#[test]
fn impossible_orders_are_refused_with_the_nearest_thing_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (out, gap) = (folder.path().join("out.csv"), folder.path().join("gap.txt"));
    std::fs::write(&gap, format!("{}{}", ".".repeat(18), "X".repeat(63))).unwrap();
    let gap = format!("--pattern {}", gap.display());
    let efforts = folder.path().join("efforts.toml");
    let levels = "[[level]]\nname = 'light'\neffort = '-60'\n\
                  [[level]]\nname = 'heavy'\neffort = '200-'\nrating = '-1.2'";
    std::fs::write(&efforts, levels).unwrap();
    let efforts = format!("--levels-file {}", efforts.display());
    let refusals = [
        ("--clues 16", "fewer than 17 clues; the nearest clue count is 17"),
        ("--clues 82", "the nearest clue count is 81"),
        ("--clues 30-25", "lower clue count must come first"),
        ("--clues 26 --symmetry quarter-turn", "the nearest clue counts are 25 and 28"),
        (
            "--clues 17 --symmetry half-turn",
            "the nearest clue count is 24, of those that come readily",
        ),
        ("--clues 60 --minimal", "the nearest clue count is 28, of those"),
        ("--clues 17 -n 49159", "only 49158 exist"),
        ("--clues 79 --level hard", "rates 1.0 at most"),
        ("--clues 74 --level extreme", "rates 1.2 at most; the nearest clue count is 32, of those"),
        ("--clues 71-81 --level medium", "71 clues rates 1.2 at most"),
        ("--clues 71 --needs naked-single", "rates 1.2 at most"),
        ("--level easy --avoid hidden-single", "only full houses, which take at least 60 clues"),
        ("--rating -1.6 --avoid hidden-single --clues 59", "the nearest clue count is 60"),
        ("--method deduce --depth 1 --level medium --avoid hidden-single", "rates 1.5 at most"),
        (&format!("{efforts} --level light --clues 25"), "has an effort of 71-"),
        (&format!("{efforts} --level heavy"), "has an effort of 72-83"),
        ("--clues 30 --rating 1.0", "at least 60 clues"),
        ("--minimal --rating 1.0", "at least 60 clues"),
        ("--level easy --needs x-wing", "the nearest level that can is hard"),
        ("--level easy --rating 3.0-", "has no puzzle rated 3.0-"),
        ("--level easy:5,hard:5 -n 11", "add up to 10"),
        ("--level easy:5,hard", "every level, or to none"),
        ("--rating 3.0:5,4.2:5 -n 11", "the bands' counts add up to 10"),
        ("--rating 3.0:5,4.2", "every band of ratings, or to none"),
        ("--rating 3.0,4.2:x", "invalid value '4.2:x'"),
        ("--rating 3.0,2.1", "the nearest rating is 2.0"),
        ("--rating 3.0,7.1 --level hard", "has no puzzle rated 7.1"),
        ("--rating 3.0,7.1 --level hard,expert", "cannot both take turns"),
        ("--rating 3.0:2 --level hard:2", "cannot both take turns"),
        ("--hardest x-wing --level expert", "x-wing (rating 3.2) cannot be the hardest"),
        ("--hardest x-wing --needs swordfish", "of a puzzle that needs swordfish"),
        ("--hardest x-wing,xy-wing --rating 3.4-4.0", "cannot be the hardest"),
        ("--hardest x-wing --avoid x-wing", "both the hardest technique and avoided"),
        ("--hardest skyscraper", "use the scale sukaku"),
        ("--hardest x-wing --method deduce --depth 3", "has no x-wing"),
        ("--level fiendish", "the levels are easy"),
        ("--rating 2.1-2.2", "the nearest rating is 2.0"),
        ("--rating 12.5-", "the nearest rating is 11.9"),
        ("--needs xwing", "did you mean x-wing?"),
        ("--needs skyscraper", "use the scale sukaku"),
        ("--needs x-wing --avoid x-wing", "both needed and avoided"),
        ("--avoid full-house", "cannot be avoided"),
        (&gap, "row 1 and row 2 empty"),
        ("--pattern Cargo.toml", "where 81 are wanted"),
        ("--pattern data/patterns/heart.txt --clues 30", "takes no clue count"),
        ("--pattern data/patterns/heart.txt --method erase", "takes no method"),
        ("--attempts 3 --minimal", "leave one out"),
        ("--attempts 3 --method reveal", "belong to the method erase"),
        ("--method scatter --fill bands", "takes no fill"),
        ("--depth 3", "belongs to the method deduce"),
        ("--method deduce --level hard", "use depth 3"),
        ("--method deduce --depth 3 --needs x-wing", "has no x-wing"),
        ("--method deduce --clues 19", "the nearest clue count is 22"),
        ("--shard 0/2", "--seed"),
        ("--shard 2/2 --seed 1", "K from 0"),
    ];
    for (options, reason) in refusals {
        let run = run(&format!("generate {options} -o {}", out.display()), "");
        assert!(run.code == 2 && run.stderr.contains(reason), "{options}: {}", run.stderr);
        assert!(!out.exists(), "{options}");
    }
}
