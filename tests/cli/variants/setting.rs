//! What makes a variant as a setter would: rules that are needed, a reader's level, and good layouts.

use std::collections::BTreeSet;

use super::{KINDS, column};
use crate::support::{output, run};

fn generate(options: &str) -> String {
    output(&format!("generate --seed 5 {options}"), "")
}

/// The cells of each cage, by their numbers in reading order.
fn cages(spelled: &str) -> BTreeSet<BTreeSet<usize>> {
    let cell = |name: &[u8]| 9 * usize::from(name[1] - b'1') + usize::from(name[3] - b'1');
    let cells =
        |cage: &str| cage.split_once(':').unwrap().1.as_bytes().chunks(4).map(cell).collect();
    spelled.split('/').map(cells).collect()
}

#[test]
fn every_kind_needs_its_rules_at_every_level() {
    for kind in &KINDS[6..16] {
        for levels in
            ["-n 6 --level easy,medium,hard", "-n 2", "-n 2 --level-set kids --level easy"]
        {
            output("verify --rules-needed", &generate(&format!("--rules {kind} {levels}")));
        }
    }
    output("verify --rules-needed", &generate("--rules x+anti-king -n 10 --level easy"));
}

#[test]
fn a_rule_that_is_not_needed_is_a_fault_on_request() {
    let grid = &column(&generate("--rules x -n 1"), "solution")[0];
    let idle = format!("9x9+x .{}\n", &grid[1..]);
    output("verify", &idle);
    let checked = run("verify --rules-needed --verdicts -", &idle);
    assert_eq!((checked.code, checked.stdout.as_str()), (1, "1,idle-rule\n"));
    assert!(run("verify --rules-needed", &idle).stderr.contains("without the rule x"));

    let samurai = &column(&generate("--rules samurai -n 1"), "solution")[0];
    let checked = run("verify --rules-needed", &format!("samurai .{}\n", &samurai[1..]));
    assert!(checked.code == 1 && checked.stderr.contains("top left grid alone"));
}

#[test]
fn a_count_of_clues_that_leaves_a_rule_nothing_to_do_is_still_met() {
    let made = generate("--rules x -n 3 --clues 79");
    assert_eq!(column(&made, "clues"), ["79"; 3]);
    output("verify", &made);
}

#[test]
fn with_no_level_a_variant_is_within_a_reader_s_reach() {
    for kind in ["x", "anti-knight", "killer", "earthquake"] {
        for rating in column(&generate(&format!("--rules {kind} -n 20")), "rating") {
            assert!(rating.parse::<f64>().unwrap() < 5.0, "{kind}: {rating}");
        }
    }
}

#[test]
fn a_killer_has_a_half_turn_and_from_medium_up_a_large_cage() {
    for level in ["easy", "medium", "hard"] {
        for spelled in column(&generate(&format!("--rules killer -n 8 --level {level}")), "cages") {
            let cages = cages(&spelled);
            let turned = cages.iter().map(|cage| cage.iter().map(|cell| 80 - cell).collect());
            assert_eq!(BTreeSet::from_iter(turned), cages);
            assert!(cages.iter().all(|cage| cage.len() > 1), "{spelled}");
            assert!(level == "easy" || cages.iter().any(|cage| cage.len() >= 5), "{spelled}");
        }
    }
}

#[test]
fn easy_jigsaws_have_shorter_borders_than_hard_ones() {
    let borders = |level: &str| {
        let made = generate(&format!("--rules jigsaw -n 20 --level {level}"));
        let of_one = |regions: &String| {
            let pieces = regions.as_bytes();
            let across = (0..80).filter(|cell| cell % 9 < 8 && pieces[*cell] != pieces[cell + 1]);
            across.count() + (0..72).filter(|&cell| pieces[cell] != pieces[cell + 9]).count()
        };
        column(&made, "regions").iter().map(of_one).sum::<usize>()
    };
    assert!(borders("easy") * 10 < borders("hard") * 9);
}
