//! A rule that a figure cannot show stands with it in words.

use std::fs;

use super::pictures;
use crate::book::pages;
use crate::dedupe::Desk;
use crate::support::output;

const UNSEEN: [&str; 4] = ["anti-knight", "anti-king", "non-consecutive", "stars-and-stripes"];

fn puzzles(kind: &str, count: usize) -> String {
    output(&format!("generate --rules {kind} -n {count} --level easy --seed 1 --format lines"), "")
}

/// Lines may break at any space, so texts are compared without spaces.
fn packed(text: &str) -> String {
    text.replace([' ', '\n', '|'], "")
}

/// The sentence for `rule` in a file of labels.
fn sentence(labels: &str, rule: &str) -> String {
    let labels: toml::Table = fs::read_to_string(labels).unwrap().parse().unwrap();
    packed(labels["rules"][rule].as_str().unwrap())
}

fn english(rule: &str) -> String {
    sentence("data/labels/en.toml", rule)
}

fn words(svg: &str) -> String {
    let lines = svg.lines().filter(|line| line.starts_with(r#"<text class="words""#));
    let text = String::from_iter(lines.map(|line| line.split(['>', '<']).nth(2).unwrap()));
    packed(&quick_xml::escape::unescape(&text).unwrap())
}

#[test]
fn every_picture_states_them_once_in_its_language() {
    let rows = String::from_iter(UNSEEN.map(|kind| puzzles(kind, 1)));
    let built_in = ["en", "de", "es", "fr", "it", "nl", "pt"]
        .map(|it| (format!("--lang {it}"), format!("data/labels/{it}.toml")));
    let stored = "tests/data/stored/labels.toml";
    for (option, labels) in
        built_in.into_iter().chain([(format!("--labels {stored}"), stored.into())])
    {
        for caption in ["", "--from-date 2027-01-04"] {
            let (_, all) = pictures(&format!("{option} {caption}"), &rows);
            for (rule, pair) in UNSEEN.iter().zip(&all) {
                let counts =
                    pair.each_ref().map(|svg| words(svg).matches(&sentence(&labels, rule)).count());
                assert_eq!(counts, [1, 1], "{rule} {option} {caption}");
            }
        }
    }
}

#[test]
fn a_picture_states_all_that_it_cannot_show_and_nothing_else() {
    let rows = puzzles("anti-knight+anti-king", 1) + &puzzles("12x12+killer", 1) + &puzzles("x", 1);
    let (_, all) = pictures("", &rows);
    assert!(words(&all[0][0]).ends_with(&(english("anti-knight") + &english("anti-king"))));
    assert!(words(&all[1][0]).ends_with(&english("letter-values")));
    assert_eq!(words(&all[2][0]), "");
}

#[test]
fn steps_and_covers_state_them() {
    for rule in UNSEEN {
        let desk = Desk::with(&[("a.txt", &puzzles(rule, 1))]);
        desk.output("explain a.txt --hardest -o steps.pdf");
        desk.output("book a.txt --trim letter --cover cover.pdf -o book.pdf");
        for name in ["steps.pdf", "cover.pdf"] {
            let pdf = lopdf::Document::load(desk.0.path().join(name)).unwrap();
            assert!(
                packed(&pdf.extract_text(&[1]).unwrap()).contains(&english(rule)),
                "{rule} {name}"
            );
        }
    }
}

#[test]
fn every_page_of_such_puzzles_states_them_above_its_grids() {
    for (rule, options) in [
        ("anti-knight", "--sort file --per-page 6 --trim 5x8"),
        ("anti-king", "--heading anti-king=Extra --large-print"),
        ("non-consecutive", ""),
    ] {
        let pages = pages(&format!("--dividers {options}"), &puzzles(rule, 7));
        let mut printed = 0;
        for page in &pages {
            let grids = page.grids();
            let open =
                grids.iter().filter(|it| it.labels.contains("Puzzle") && it.digits.contains('.'));
            for grid in open {
                printed += 1;
                assert!(packed(&page.text()).starts_with(&english(rule)), "{}", page.text());
                assert!(page.runs[0].bounds().bottom < grid.border.top);
            }
        }
        assert_eq!(printed, 7, "{rule}");
    }
}
