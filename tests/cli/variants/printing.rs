//! Books and pictures of every kind.

mod limits;
mod unseen_rules;

use std::fs;

use super::{KINDS, MIXED, column, rows};
use crate::book::pages;
use crate::support::output;

/// The index of the pictures of `input`, and each one's puzzle and solution.
fn pictures(options: &str, input: &str) -> (String, Vec<[String; 2]>) {
    let folder = tempfile::tempdir().unwrap();
    output(&format!("draw {options} -o {}", folder.path().display()), input);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let index = read("index.csv");
    let all =
        rows(&index).iter().map(|row| [read(&row["@puzzle"]), read(&row["@solution"])]).collect();
    (index, all)
}

/// The texts in the group of this class.
fn texts(svg: &str, class: &str) -> Vec<String> {
    let group = svg.split_once(&format!(r#"<g class="{class}""#)).map_or("", |it| it.1);
    let lines = group.lines().skip(1).take_while(|line| *line != "</g>");
    lines.map(|line| line.split(['>', '<']).nth(2).unwrap().to_owned()).collect()
}

/// How many shapes the paths of this class have.
fn shapes(svg: &str, class: &str) -> usize {
    let paths = svg.lines().filter(|line| line.starts_with(&format!(r#"<path class="{class}""#)));
    paths.map(|path| path.matches(['z', 'Z']).count()).sum()
}

#[test]
fn a_picture_shows_all_that_the_row_says() {
    let (index, pictures) = pictures("", &MIXED);
    assert_eq!(column(&index, "rules"), KINDS);
    for (row, [puzzle, _]) in rows(&MIXED).iter().zip(&pictures) {
        let (kind, cells) = (row["rules"].as_str(), &row["puzzle"]);
        assert_eq!(texts(puzzle, "givens").concat(), cells.replace(['.', 'S'], ""), "{kind}");
        assert_eq!(shapes(puzzle, "givens"), cells.matches('S').count(), "{kind}");
        let sums = Vec::from_iter(
            row["cages"].split('/').filter_map(|cage| Some(cage.split_once(':')?.0)),
        );
        assert_eq!(texts(puzzle, "sums"), sums, "{kind}");
        assert_eq!(shapes(puzzle, "cages"), sums.len(), "{kind}");
        let list = row["fault"].split(':').next().unwrap();
        assert_eq!(texts(puzzle, "list").concat(), list, "{kind}");
        let (shaded, heavy) = match kind {
            "9x9+x" => (17, 1),
            "9x9+windoku" => (36, 1),
            "9x9+jigsaw" => (0, 10),
            "6x6+x+jigsaw+killer" => (12, 7),
            "samurai" => (0, 5),
            _ => (2 * list.len(), 1),
        };
        assert_eq!((shapes(puzzle, "shade"), shapes(puzzle, "boxes")), (shaded, heavy), "{kind}");
    }
}

#[test]
fn letters_and_shapes_stand_for_digits_that_are_only_labels() {
    let small = "4x4 23...........1.4";
    assert_eq!(
        texts(&pictures("--symbols letters", small).1[0][0], "givens"),
        ["B", "C", "A", "D"]
    );
    let [_, solution] = &pictures("--symbols shapes", small).1[0];
    assert_eq!(
        (shapes(solution, "givens"), shapes(solution, "filled"), solution.contains("<text")),
        (4, 12, false)
    );
    let killer = output("generate --rules 6x6+killer -n 1 --seed 1", "");
    assert_eq!(pictures("--symbols shapes", &killer), pictures("", &killer));
    assert!(
        pages("--symbols letters", small).iter().any(|page| page.text().contains("from A to D"))
    );
}

#[test]
fn a_book_gives_the_rules_of_each_kind_and_keeps_the_print_rules() {
    for options in ["", "--trim letter --per-page 6", "--trim a5"] {
        let pages = pages(options, &MIXED);
        let rules = Vec::from_iter(
            pages
                .iter()
                .map(|page| page.text().replace('|', " "))
                .filter(|it| it.starts_with("How to play")),
        );
        assert_eq!(rules.len(), KINDS.len());
        for words in
            ["dashed cage", "knight", "three stars", "five grids", "fault", "diagonals", "windows"]
        {
            assert!(rules.iter().any(|page| page.contains(words)), "{words}");
        }
        for page in &pages {
            assert!(
                page.runs.iter().all(|run| run.size >= 7.0)
                    && page.strokes.iter().all(|it| it.width >= 0.75),
                "{}",
                page.text()
            );
        }
    }
}

#[test]
fn a_samurai_has_its_page_to_itself() {
    let pages =
        pages("--trim letter", &output("generate --rules samurai -n 2 --level easy --seed 1", ""));
    let puzzles =
        Vec::from_iter(pages.iter().filter(|page| page.text().contains("Answer on page")));
    assert_eq!(puzzles.len(), 2);
    assert!(puzzles.iter().all(|page| page.ink().right - page.ink().left > 0.8 * page.width));
}
