//! What a publisher chooses about a book's order, words and language.

use std::fs;

use crate::book::pdf::Page;
use crate::book::{ROWS, grids, levels, pages, rows};
use crate::support::{output, run};

/// A file with this text, for as long as the value lives.
fn file(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    file
}

fn text(pages: &[Page]) -> String {
    Vec::from_iter(pages.iter().map(Page::text)).join("|")
}

fn printed(options: &str) -> Vec<String> {
    grids(&pages(options, ROWS)).0.into_iter().map(|(_, grid)| grid.digits).collect()
}

#[test]
fn a_ramp_rises_and_file_keeps_the_order() {
    assert_eq!(printed("--sort file"), Vec::from_iter(rows().iter().map(|row| row[1])));
    let grades =
        output("rate --format lines --columns rating,effort", &printed("--sort ramp").join("\n"));
    let grades = grades
        .lines()
        .map(|line| Vec::from_iter(line.split(' ').map(|it| it.parse::<f32>().unwrap())));
    assert!(grades.is_sorted());
}

#[test]
fn a_level_has_its_title_and_dots_for_the_levels_in_use() {
    let set = file(
        "[[level]]\nname = 'easy'\nrating = '-1.4'\n[[level]]\nname = 'medium'\nrating = '1.5-2.4'\n[[level]]\nname = 'hard'\ntitle = 'muy difícil'\nrating = '2.5-'",
    );
    assert_eq!(
        levels(&pages(&format!("--levels-file {}", set.path().display()), ROWS)),
        ["Easy", "Medium", "Muy difícil"]
    );
    let only_medium = String::from_iter(
        ROWS.split_inclusive('\n').filter(|row| !row.contains("easy") && !row.contains("hard")),
    );
    let own_levels = format!("--levels-file {}", set.path().display());
    for (options, rows, open_dots) in
        [("", ROWS, 1), ("", &only_medium, 0), (&own_levels, &only_medium, 1)]
    {
        let pages = pages(&format!("--dividers {options}"), rows);
        let divider = pages.iter().find(|page| page.text().starts_with("Medium|Puzzles")).unwrap();
        let rings = divider.strokes.iter().map(|rings| rings.corners.len() / 5);
        assert_eq!(rings.sum::<usize>(), open_dots, "{options}");
    }
}

#[test]
fn the_publishers_pages_and_headings_are_printed() {
    let long =
        format!("# Welcome\n\nOne\nline.\n\n- a\n- b\n\n{}", "Word after word. ".repeat(400));
    let (front, back) = (file(&long), file("Farewell."));
    let pages = pages(
        &format!(
            "--front {} --back {} --heading hard=Finale",
            front.path().display(),
            back.path().display()
        ),
        ROWS,
    );
    assert!(
        pages[2].text().starts_with("Welcome|One line.|•|a|•|b|Word after"),
        "{}",
        pages[2].text()
    );
    assert_eq!(text(&pages).matches("after").count(), 400);
    assert!(
        pages
            .iter()
            .all(|page| page.runs.iter().all(|run| run.bounds().bottom < page.height - 28.0))
    );
    assert!(
        text(&pages[pages.len() - 2..]).contains("Farewell.")
            && text(&pages).contains("Finale|")
            && text(&pages).contains("|Puzzles 15 to 21|")
    );
    let refused = run("book --heading expert=Finale", ROWS);
    assert!(refused.code == 2 && refused.stderr.contains("expert"), "{}", refused.stderr);
}

#[test]
fn no_english_is_left_in_another_language() {
    let kinds = [
        "killer+x",
        "jigsaw+windoku",
        "anti-knight+anti-king",
        "6x6+non-consecutive",
        "12x12",
        "samurai",
        "stars-and-stripes",
        "earthquake",
        "classic",
    ];
    let rows = String::from_iter(kinds.map(|kind| {
        output(&format!("generate --rules {kind} -n 1 --seed 1 --level easy --format lines"), "")
    }));
    let english = "the and each every with to of cells cell row box answer answers puzzle puzzles easy contents how play digit symbol classic jigsaw earthquake shaded";
    for language in ["de", "es", "fr", "it", "nl", "pt"] {
        let text = text(&pages(&format!("--lang {language} --trim letter"), &rows)).to_lowercase();
        let mut words = text
            .split(|it: char| !it.is_alphabetic())
            .filter(|&word| (language, word) != ("nl", "of"));
        assert_eq!(words.find(|word| english.split(' ').any(|it| it == *word)), None, "{language}");
    }
}

#[test]
fn labels_replace_words_and_a_wrong_one_is_named() {
    let own = file("[book]\npuzzle = 'Puzzle No. {number}'\n[levels]\nhard = 'Ouch'");
    assert!(
        text(&pages(&format!("--lang en --labels {}", own.path().display()), ROWS))
            .contains("Puzzle No. 21|Ouch")
    );
    let unknown = file("[book]\nanswer = 'Key'");
    for (labels, words) in
        [(own, "lacks book.answer-on-page, book.answers"), (unknown, "no label book.answer;")]
    {
        let refused = run(&format!("book --labels {}", labels.path().display()), ROWS);
        assert!(refused.code == 2 && refused.stderr.contains(words), "{}", refused.stderr);
    }
}

#[test]
fn lulu_has_its_own_margins() {
    for (number, page) in pages("--printer lulu --trim 5x8", ROWS)
        .iter()
        .enumerate()
        .filter(|(_, page)| !page.runs.is_empty())
    {
        // A line's bounds reach half its width past its ends.
        let (ink, inch) = (page.ink(), 72.0 - 2.0);
        let (inner, outer) = if number % 2 == 0 {
            (ink.left, page.width - ink.right)
        } else {
            (page.width - ink.right, ink.left)
        };
        assert!(inner >= 0.625 * inch && outer >= 0.5 * inch, "{}", page.text());
    }
    assert!(run("book --printer lulu", ROWS).stderr.contains("Lulu takes 32 to 800"));
}

#[test]
fn lulu_cuts_only_its_own_sizes() {
    let refused = run("book --printer lulu --trim 8x10", ROWS);
    assert!(refused.code == 2 && refused.stdout.is_empty());
    assert!(refused.stderr.contains("the nearest is --trim 7.44x9.68"), "{}", refused.stderr);
    for (trim, inches) in
        [("152x229mm", [6.0, 9.0]), ("4.25x6.87", [4.25, 6.875]), ("9x7", [9.0, 7.0])]
    {
        let page = &pages(&format!("--printer lulu --trim {trim}"), rows()[0][1])[0];
        assert_eq!([page.width / 72.0, page.height / 72.0], inches);
    }
}
