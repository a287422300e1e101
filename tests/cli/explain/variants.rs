//! The steps of variants are true, and name the rules that they rest on.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use crate::support::output;

/// Earthquakes whose fault has one corner of each of two rectangles, with the same digit in both.
const FALSE_LOOPS: &str = include_str!("../../data/earthquake-false-loops.csv");

/// A row and a column, from 1.
type Cell = (usize, usize);

fn explain(puzzles: &str) -> Vec<Value> {
    let pages = output("explain --format jsonl", puzzles);
    pages.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn explain_fresh(order: &str) -> Vec<Value> {
    explain(&output(&format!("generate --seed 23 --rules {order}"), ""))
}

fn steps(page: &Value) -> &[Value] {
    page["steps"].as_array().unwrap()
}

fn cell(name: &str) -> Cell {
    let (row, column) = name[1..].split_once('c').unwrap();
    (row.parse().unwrap(), column.parse().unwrap())
}

fn candidate(value: &Value) -> (Cell, u64) {
    (cell(value["cell"].as_str().unwrap()), value["digit"].as_u64().unwrap_or(0))
}

/// The filled cells of one of a page's grids. A star is 0.
fn grid(page: &Value, name: &str) -> HashMap<Cell, u64> {
    let text = page[name].as_str().unwrap();
    let side = if text.len() == 369 { 21 } else { text.len().isqrt() };
    let corners = [(1, 1), (1, 13), (7, 7), (13, 1), (13, 13)];
    let exists = |&(row, column): &Cell| {
        let holds = |&(top, left): &Cell| {
            (top..top + 9).contains(&row) && (left..left + 9).contains(&column)
        };
        side < 21 || corners.iter().any(holds)
    };
    let cells = itertools::iproduct!(1..=side, 1..=side).filter(exists);
    let filled = cells.zip(text.chars()).filter(|&(_, symbol)| symbol != '.');
    filled.map(|(cell, symbol)| (cell, symbol.to_digit(17).unwrap_or(0).into())).collect()
}

/// Checks every step of `page` against its solution, and that together they fill the grid.
fn assert_sound(page: &Value) {
    let solution = grid(page, "solution");
    let mut filled = grid(page, "puzzle");
    for step in steps(page) {
        for (cell, digit) in step["removes"].as_array().unwrap().iter().map(candidate) {
            assert_ne!(solution[&cell], digit, "{step} in {}", page["puzzle"]);
        }
        if !step["places"].is_null() {
            filled.extend([candidate(&step["places"])]);
        }
    }
    assert_eq!(filled, solution, "{}", page["puzzle"]);
}

#[test]
fn a_fault_does_not_join_two_rectangles_into_a_loop() {
    let pages = explain(FALSE_LOOPS);
    assert_eq!(pages.len(), 5);
    pages.iter().for_each(assert_sound);
}

/// With debug assertions, the rater fails where a release would pass over a false step.
#[test]
fn no_search_finds_a_false_step_in_any_kind() {
    let with_loops = [
        "earthquake -n 6",
        "6x6 -n 3",
        "8x8 -n 2",
        "x -n 1",
        "windoku -n 1",
        "jigsaw -n 1",
        "6x6+killer -n 1",
        "6x6+jigsaw -n 2",
        "samurai -n 1",
        "stars-and-stripes -n 1",
    ];
    for order in with_loops {
        for page in explain_fresh(&format!("{order} --needs unique-rectangle")) {
            assert!(steps(&page).iter().any(|step| step["technique"] == "unique-rectangle"));
            assert_sound(&page);
        }
    }
    let others = [
        "earthquake -n 100",
        "4x4+killer -n 50",
        "6x6+x+jigsaw+killer -n 20",
        "killer -n 3",
        "anti-knight -n 3",
        "anti-king -n 3",
        "non-consecutive -n 1",
        "12x12 -n 2",
        "16x16 -n 1",
    ];
    for order in others {
        explain_fresh(order).iter().for_each(assert_sound);
    }
}

/// Whether `rule` keeps the second candidate from being true along with the first.
fn bars(rule: &str, (from, held): (Cell, u64), (to, barred): (Cell, u64)) -> bool {
    let mut offset = [from.0.abs_diff(to.0), from.1.abs_diff(to.1)];
    offset.sort_unstable();
    match rule {
        "the knight's move" => offset == [1, 2] && held == barred,
        "the king's move" => offset == [1, 1] && held == barred,
        _ => offset == [0, 1] && held.abs_diff(barred) == 1,
    }
}

fn houses((row, column): Cell) -> [String; 3] {
    let number_of_box = (row - 1) / 3 * 3 + (column - 1) / 3 + 1;
    [format!("row {row}"), format!("column {column}"), format!("box {number_of_box}")]
}

/// What a reader of the steps of a 9x9 knows, who thinks only of rows, columns and boxes.
struct Reader {
    filled: HashMap<Cell, u64>,
    removed: BTreeSet<(Cell, u64)>,
}

impl Reader {
    fn allows(&self, cell: Cell, digit: u64) -> bool {
        let sees = |other: Cell| houses(cell).iter().zip(houses(other)).any(|(a, b)| *a == b);
        !self.filled.contains_key(&cell)
            && !self.removed.contains(&(cell, digit))
            && !self.filled.iter().any(|(&other, &held)| held == digit && sees(other))
    }

    /// The candidates that stand in the way of a single.
    fn rivals(&self, step: &Value) -> Vec<(Cell, u64)> {
        let (cell, digit) = candidate(&step["places"]);
        let mut rivals = Vec::new();
        if step["technique"] == "naked-single" {
            rivals.extend((1..=9).map(|other| (cell, other)));
        } else {
            let cells = itertools::iproduct!(1..=9, 1..=9);
            let in_house =
                cells.filter(|&it| houses(it).iter().any(|name| step["houses"][0] == *name));
            rivals.extend(in_house.map(|other| (other, digit)));
        }
        rivals.retain(|&rival| rival != (cell, digit) && self.allows(rival.0, rival.1));
        rivals
    }
}

/// Each `r1c1=5 bars 5 from r2c3` of a reason.
fn citations(reason: &str) -> Vec<[(Cell, u64); 2]> {
    let words = Vec::from_iter(reason.split([' ', ',', ';']));
    let citation = |words: &[&str]| {
        let (from, held) = words[0].split_once('=').unwrap();
        [(cell(from), held.parse().unwrap()), (cell(words[4]), words[2].parse().unwrap())]
    };
    words.windows(5).filter(|words| words[1] == "bars").map(citation).collect()
}

#[test]
fn a_step_names_the_rule_of_pairs_that_it_rests_on() {
    for (kind, rule) in [
        ("anti-knight", "the knight's move"),
        ("anti-king", "the king's move"),
        ("non-consecutive", "the non-consecutive rule"),
    ] {
        let mut singles_by_rule = 0;
        let mut others_by_rule = 0;
        for page in explain_fresh(&format!("{kind} -n 4")) {
            let mut reader = Reader { filled: grid(&page, "puzzle"), removed: BTreeSet::new() };
            for step in steps(&page) {
                let reason = step["reason"].as_str().unwrap();
                for [from, barred] in citations(reason) {
                    assert_eq!(reader.filled.get(&from.0), Some(&from.1), "{reason}");
                    assert!(bars(rule, from, barred), "{reason}");
                }
                let is_single = step["technique"].as_str().unwrap().ends_with("-single");
                if !is_single {
                    others_by_rule += usize::from(reason.contains(rule));
                } else if !reason.contains("among others") {
                    for rival in reader.rivals(step) {
                        assert!(reason.contains(rule), "{reason}");
                        assert!(citations(reason).iter().any(|it| it[1] == rival), "{reason}");
                        singles_by_rule += 1;
                    }
                }
                reader.removed.extend(step["removes"].as_array().unwrap().iter().map(candidate));
                if !step["places"].is_null() {
                    reader.filled.extend([candidate(&step["places"])]);
                }
            }
        }
        assert!(
            singles_by_rule > 10 && others_by_rule > 0,
            "{kind}: {singles_by_rule}, {others_by_rule}"
        );
    }
}

#[test]
fn a_link_across_a_knights_move_says_so() {
    let mut jumps = 0;
    for page in explain_fresh("anti-knight -n 3 --level expert") {
        for step in steps(&page) {
            let chains = step["chains"].as_array().unwrap();
            for link in chains.iter().flat_map(|chain| chain.as_array().unwrap()) {
                let [premise] = &link["premises"].as_array().unwrap()[..] else { continue };
                let [from, to] = [premise, link].map(candidate);
                if bars("the knight's move", from, to) && houses(from.0)[2] != houses(to.0)[2] {
                    assert!(link["reason"].as_str().unwrap().contains("knight's move"), "{link}");
                    assert!(step["reason"].as_str().unwrap().contains("knight's move"), "{step}");
                    jumps += 1;
                }
            }
        }
    }
    assert!(jumps > 0);
}
