//! Even-odd, from the order to the picture.

use super::{column, rows};
use crate::support::{output, run};

const SIGNS: &str = "odd:r1c3/odd:r1c4/odd:r2c2/even:r2c5/even:r3c1/odd:r3c3/even:r3c4/odd:r3c6/odd:r4c1/\
                     even:r4c3/even:r4c6/odd:r5c3/odd:r5c4/even:r5c5/odd:r5c6/odd:r6c2/odd:r6c5/even:r6c6";
const SOUND: &str = "..3.....63...4.2..3....6.6.....34652";
const LOOSE: &str = "..3.....6....4.2..3....6.6.....34.52";
const SOLVED: &str = "423561516324641235352416265143134652";

fn table(puzzle: &str, signs: &str) -> String {
    format!("rules,puzzle,constraints\n6x6+even-odd,{puzzle},{signs}\n")
}

#[test]
fn known_puzzles_have_their_counts_however_they_are_typed() {
    assert_eq!(column(&output("solve", &table(LOOSE, SIGNS)), "solutions"), ["2"]);
    let typed = SIGNS.to_uppercase().replace('/', " / ").replace(':', ": ");
    let without_rules = format!("puzzle,constraints\n{SOUND},{SIGNS}\n");
    let line = format!("6x6+even-odd {SOUND} {SIGNS}\n");
    for text in [table(SOUND, SIGNS), table(SOUND, &typed), without_rules, line] {
        let row = &rows(&output("solve --rules 6x6 --format csv", &text))[0];
        let fields = ["rules", "solution", "constraints"].map(|name| row[name].as_str());
        assert_eq!(fields, ["6x6+even-odd", SOLVED, SIGNS], "{text}");
    }
}

#[test]
fn a_bad_sign_is_named() {
    for (signs, words) in [
        ("", "needs its constraints"),
        ("even:r1c1r1c2", "even from r1c1 to r1c2 has several cells"),
        ("even:r7c1", "r7c1 in the constraints is outside"),
        ("even:r1c1/thermo:r1c2r1c3", "no constraint \"thermo\""),
        ("even:r1c1/odd", "cannot be read"),
        ("even:r1c3", "r1c3 must be even"),
    ] {
        let run = run("verify", &table(SOUND, signs));
        let said = run.stdout + &run.stderr;
        assert!(run.code == 1 && said.contains(words), "{signs}: {said}");
    }
    assert!(run("generate --rules 12x12+even-odd", "").stderr.contains("up to 9x9"));
}

#[test]
fn every_level_is_made_with_signs_that_are_true_and_symmetric() {
    let order =
        "generate --rules even-odd --level easy,medium,hard -n 6 --symmetry half-turn --seed 1";
    let made = output(order, "");
    output("verify --grades --symmetry half-turn", &made);
    assert_eq!(column(&made, "level")[..3], ["easy", "medium", "hard"]);
    for row in rows(&made) {
        let place = |item: &str| {
            let (name, cell) = item.split_once(':').unwrap();
            let [line, column] = [1, 3].map(|at| usize::from(cell.as_bytes()[at] - b'1'));
            let digit = row["solution"].as_bytes()[9 * line + column] - b'0';
            assert_eq!(name, ["even", "odd"][usize::from(digit % 2)]);
            9 * line + column
        };
        let places = Vec::from_iter(row["constraints"].split('/').map(place));
        assert!(places.len() >= 27 && places.iter().all(|it| places.contains(&(80 - it))));
    }
}

#[test]
fn a_step_names_the_signs_that_it_rests_on() {
    let made = output("generate --rules even-odd --level medium -n 1 --seed 1", "");
    let (steps, signs) = (output("explain", &made), &column(&made, "constraints")[0]);
    let cited = Vec::from_iter(steps.split("by the signs in the cells, ").skip(1));
    assert!(!cited.is_empty(), "{steps}");
    for clause in cited {
        let (cell, rest) = clause.split_once(" is ").unwrap();
        let name = if rest.starts_with("even") { "even" } else { "odd" };
        assert!(signs.contains(&format!("{name}:{cell}")), "{clause}");
    }
}

#[test]
fn a_picture_has_the_signs_and_their_rule_under_any_labels() {
    let folder = tempfile::tempdir().unwrap();
    let command =
        format!("draw --labels tests/data/stored/labels.toml -o {}/all", folder.path().display());
    output(&command, &table(SOUND, SIGNS));
    let picture = std::fs::read_to_string(folder.path().join("all/puzzle-000001.svg")).unwrap();
    assert!(picture.contains("class=\"signs\"") && picture.contains("grey square"), "{picture}");
}
