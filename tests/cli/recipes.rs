//! A book from a recipe: its sections, its own pages, its index, and wordoku.

use std::fs;

use crate::book::pdf::{self, Page};
use crate::book::{ROWS, rows};
use crate::dedupe::Desk;
use crate::variants;

const RECIPE: &str = r#"
title = "--$(x) {count}"
output = "book.pdf"
per_page = 2
answers-per-page = 4
index = "index.csv"
running-head = "Volume 2"

[[section]]
heading = "Warm-up"
puzzles = "a.csv"
introduction = "intro.md"

[[section]]
puzzles = ["killer.csv"]
"#;

/// A desk whose folder `shelf` has a recipe and its files.
fn shelf(recipe: &str, introduction: &str) -> Desk {
    let desk = Desk::with(&[]);
    let shelf = desk.0.path().join("shelf");
    fs::create_dir(&shelf).unwrap();
    for (name, text) in [("r.toml", recipe), ("a.csv", ROWS), ("intro.md", introduction)] {
        fs::write(shelf.join(name), text).unwrap();
    }
    desk.output("generate -n 2 --seed 1 --rules killer --level easy -o shelf/killer.csv");
    desk
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.0.path().join(name)).unwrap()
}

fn pages(desk: &Desk, name: &str) -> Vec<Page> {
    pdf::read(&bytes(desk, name))
}

#[test]
fn a_recipe_gives_the_same_bytes_twice_and_typed_options_win() {
    let desk = shelf(RECIPE, "Hello");
    desk.output("book --recipe shelf/r.toml");
    let first = bytes(&desk, "shelf/book.pdf");
    desk.output("book --recipe shelf/r.toml --force");
    assert_eq!(bytes(&desk, "shelf/book.pdf"), first);
    assert!(pdf::read(&first)[0].text().contains("--$(x)"));

    desk.output("book --recipe shelf/r.toml --title Other --no-answers --index i.csv -o other.pdf");
    let other = pages(&desk, "other.pdf");
    assert!(
        other[0].text().contains("Other") && other.iter().all(|it| !it.text().contains("Answers"))
    );
}

#[test]
fn the_index_tells_where_each_puzzle_is_printed() {
    let desk = shelf(RECIPE, "Hello");
    desk.output("book --recipe shelf/r.toml");
    let pages = pages(&desk, "shelf/book.pdf");
    let index = variants::rows(&desk.read("shelf/index.csv"));
    assert_eq!(index.len(), rows().len() + 2);
    for row in &index {
        let page = |column: &str| &pages[row[column].parse::<usize>().unwrap() - 1];
        assert!(page("page").text().contains(&format!("Puzzle {}", row["number"])));
        assert!(page("page").text().contains("Volume 2"));
        assert_eq!(row["file"].ends_with("killer.csv"), !row["cages"].is_empty());
        if row["cages"].is_empty() {
            assert!(page("page").grids().iter().any(|it| it.digits == row["puzzle"]));
            assert!(page("answer_page").grids().iter().any(|it| it.digits == row["solution"]));
        }
    }
    desk.output("verify shelf/index.csv");
}

#[test]
fn short_sections_have_no_padding_and_rules_stand_where_their_kind_starts() {
    let desk = shelf(RECIPE, "Hello");
    desk.output("book --recipe shelf/r.toml --cover cover.pdf --large-print --trim 11x17");
    let texts = Vec::from_iter(pages(&desk, "shelf/book.pdf").iter().map(Page::text));
    assert!(texts[2..texts.len() - 1].iter().all(|text| !text.is_empty()));
    let rules = texts.iter().position(|it| it.contains("dashed cage")).unwrap();
    assert!(texts[rules - 1].contains("Puzzle") && texts[rules + 1].contains("Killer: Easy"));
    assert!(texts[3].contains("Warm-up") && texts[3].contains("Hello"));
    let cover = lopdf::Document::load_mem(&bytes(&desk, "cover.pdf")).unwrap();
    let cover = cover.extract_text(&[1]).unwrap();
    assert!(cover.contains("Large print · ") && cover.contains("Killer"), "{cover}");
}

#[test]
fn markdown_is_set_and_can_hold_a_step() {
    let text = "Some **bold** and <b>not</b>.\n\n![](a.csv#step=2)\n\n![My words](steps/000001-step-002.svg)";
    let desk = shelf(RECIPE, text);
    desk.output("explain shelf/a.csv --format svg --up-to 1.5 -o shelf/steps");
    desk.output("book --recipe shelf/r.toml");
    let pages = pages(&desk, "shelf/book.pdf");
    let font_of = |word| &pages[3].runs.iter().find(|it| it.text().trim() == word).unwrap().font;
    assert_ne!(font_of("bold"), font_of("Some"));
    assert!(pages[3].text().contains("<b>not</b>") && !pages[3].text().contains(['*', '!']));
    let step = desk.output("explain shelf/a.csv --up-to 1.5");
    let action = step.lines().nth(2).unwrap().rsplit(". ").next().unwrap();
    assert!(pages[3].text().replace('|', " ").contains(action), "{}", pages[3].text());
    assert!(pages[4].text().contains("My words") && pages[4].text().contains("Pattern"));
}

#[test]
fn what_is_wrong_in_a_recipe_is_named_with_its_place() {
    for (from, to, introduction, words) in [
        (
            "per_page",
            "per_pgae",
            "",
            "r.toml, line 4: there is no key \"per-pgae\"; the nearest is per-page",
        ),
        ("per_page = 2", "per_page = 3", "", "line 4: invalid value '3'"),
        ("per_page = 2", "large-print = 'yes'", "", "line 4: large-print is either true or false"),
        ("heading =", "haeding =", "", "line 10"),
        ("a.csv", "b.csv", "", "shelf/b.csv"),
        ("intro.md", "outro.md", "", "shelf/outro.md"),
        ("index.csv", "a.csv", "", "shelf/a.csv"),
        ("per_page = 2", "puzzles = 'a.csv'", "", "add those to a section"),
        ("", "", "\n\n![](none.png)", "intro.md, line 3: cannot show \"none.png\""),
        ("", "", "![](a.csv#step=999)", "steps"),
        ("", "", "![](https://example.org/a.png)", "on this computer"),
    ] {
        let desk = shelf(&RECIPE.replacen(from, to, 1), introduction);
        let files = fs::read_dir(desk.0.path().join("shelf")).unwrap().count();
        let refused = desk.run("book --recipe shelf/r.toml --force");
        assert!(refused.code == 2 && refused.stderr.contains(words), "{to}: {}", refused.stderr);
        assert_eq!(fs::read_dir(desk.0.path().join("shelf")).unwrap().count(), files);
    }
}

#[test]
fn a_line_of_each_wordoku_spells_its_word() {
    let desk = Desk::with(&[
        ("words.txt", "# animals\r\nbird\r\n\r\nspider\r\n Löwe \r\n"),
        ("bad.txt", "bird\ndeer"),
    ]);
    desk.output("generate -n 2 --seed 1 --rules 4x4 -o a.csv");
    desk.output("draw a.csv --words words.txt -o out");
    for (number, word) in [(1, "BIRD"), (2, "LÖWE")] {
        let svg = desk.read(&format!("out/solution-00000{number}.svg"));
        let letter = |line: &str| {
            let parts = Vec::from_iter(line.strip_prefix("<text x=\"")?.split(['"', '>', '<']));
            // A cell is some 90 points wide.
            let place = |at: usize| parts[at].parse::<f32>().unwrap() as usize / 91;
            Some((place(0), place(2), parts[4].to_owned()))
        };
        let mut cells = Vec::from_iter(svg.lines().filter_map(letter));
        cells.retain(|&(_, row, _)| row < 4);
        cells.sort();
        let line = |is_in: &dyn Fn(usize, usize) -> bool| {
            String::from_iter(cells.iter().filter(|it| is_in(it.0, it.1)).map(|it| &*it.2))
        };
        assert!(
            (0..4).any(|n| line(&|x, _| x == n) == word || line(&|_, y| y == n) == word),
            "{cells:?}"
        );
    }
    desk.output("book a.csv --words words.txt --index index.csv -o a.pdf");
    assert!(desk.read("index.csv").contains("LÖWE"));
    assert!(
        pages(&desk, "a.pdf").iter().any(|it| it.text().contains("BDIR")),
        "the key is in order"
    );
    for (options, words) in [
        ("a.csv --words bad.txt", "line 2: \"deer\" has 'E' twice"),
        ("a.csv a.csv --words words.txt", "2 words of 4 letters, and 4 puzzles"),
    ] {
        let refused = desk.run(&format!("book {options} -o b.pdf"));
        assert!(refused.code == 2 && refused.stderr.contains(words), "{}", refused.stderr);
    }
}

#[test]
fn a_childrens_book_has_a_key_and_its_own_words() {
    let desk = Desk::with(&[]);
    desk.output("generate -n 1 --seed 1 --rules 4x4 --level-set kids --level easy -o a.csv");
    desk.output("book a.csv --level-set kids -o a.pdf");
    let pages = pages(&desk, "a.pdf");
    assert!(pages[3].text().contains("Can you fill") && pages[4].text().contains("1234"));
}
