//! `book --cover`, judged by what its PDF holds.

mod picture;

use std::fs;
use std::path::Path;

use lopdf::content::Content;
use lopdf::{Document, Object};

use crate::book::ROWS;
use crate::support::{Run, finish, gridmill, output};

/// A line of text, a stroke or a fill, by its operator, with its corners in inches from the bottom left.
type Ink = (String, Vec<[f32; 2]>);

struct Cover {
    pages: usize,
    /// In inches.
    size: [f32; 2],
    inks: Vec<Ink>,
}

fn book(folder: &Path, options: &str, rows: &str) -> Run {
    let words = "book --force -o book.pdf --cover cover.pdf --author Press --subtitle Tome";
    finish(
        gridmill()
            .current_dir(folder)
            .args(words.split(' '))
            .args(options.split_whitespace())
            .write_stdin(rows),
    )
}

fn cover(folder: &Path, options: &str, rows: &str) -> Cover {
    let made = book(folder, options, rows);
    assert_eq!(made.code, 0, "{}", made.stderr);
    let [book, cover] =
        ["book.pdf", "cover.pdf"].map(|name| Document::load(folder.join(name)).unwrap());
    let [page] = Vec::from_iter(cover.page_iter())[..] else { panic!("a cover is one page") };
    let media =
        numbers(cover.get_dictionary(page).unwrap().get(b"MediaBox").unwrap().as_array().unwrap());
    Cover {
        pages: book.get_pages().len(),
        size: [media[2] / 72.0, media[3] / 72.0],
        inks: inks(&cover.get_page_content(page)),
    }
}

fn numbers(objects: &[Object]) -> Vec<f32> {
    objects.iter().filter_map(|object| object.as_float().ok()).collect()
}

/// A text is taken from its start, as high as its capitals.
fn inks(content: &[u8]) -> Vec<Ink> {
    let (mut inks, mut corners, mut matrix, mut size) =
        (Vec::new(), Vec::new(), vec![1.0, 0.0, 0.0, 1.0, 0.0, 0.0], 0.0);
    for operation in Content::decode(content).unwrap().operations {
        let (it, m) = (numbers(&operation.operands), matrix.clone());
        let place = |x: f32, y: f32| {
            [(m[0] * x + m[2] * y + m[4]) / 72.0, (m[1] * x + m[3] * y + m[5]) / 72.0]
        };
        match operation.operator.as_str() {
            "cm" => matrix = it,
            "m" | "l" | "c" => corners.push(place(it[it.len() - 2], it[it.len() - 1])),
            "Tf" => size = it[0],
            "Tm" => {
                corners = vec![place(it[4], it[5] + 0.2 * size), place(it[4], it[5] - 0.72 * size)]
            }
            paint @ ("S" | "f" | "ET" | "Do") => {
                inks.push((paint.into(), std::mem::take(&mut corners)))
            }
            _ => {}
        }
    }
    inks
}

#[test]
fn it_wraps_this_very_interior_and_keeps_clear_of_the_edges_and_the_barcode() {
    let folder = tempfile::tempdir().unwrap();
    let many = output("generate -n 150 --seed 1 --level easy,medium", "");
    let kdp_white: fn(f32) -> f32 = |pages| pages * 0.002252;
    for (options, rows, trim, spine) in [
        ("", ROWS, [6.0, 9.0], kdp_white),
        ("--per-page 1", &many, [6.0, 9.0], kdp_white),
        ("--paper cream --trim 5x8 --colour yellow", &many, [5.0, 8.0], |pages| pages * 0.0025),
        ("--printer lulu --trim letter --large-print", &many, [8.5, 11.0], |pages| {
            pages / 444.0 + 0.06
        }),
        ("--printer lulu --paper cream --trim 9x7", ROWS, [9.0, 7.0], |pages| pages / 444.0 + 0.06),
    ] {
        let Cover { pages, size: [width, height], inks } = cover(folder.path(), options, rows);
        let spine = spine(pages as f32);
        assert!(
            (width - (0.25 + 2.0 * trim[0] + spine)).abs() < 0.001
                && (height - trim[1] - 0.25).abs() < 0.001,
            "{options}"
        );

        let (fold, margin) = (0.125 + trim[0], 0.125 + 0.499);
        let is_in_barcode =
            |&[x, y]: &[f32; 2]| (fold - 2.25..fold).contains(&x) && y < 0.125 + 0.25 + 1.2;
        let is_safe = |&[x, y]: &[f32; 2]| {
            (margin..width - margin).contains(&x) && (margin..height - margin).contains(&y)
        };
        assert!(
            inks[1..].iter().all(|(_, corners)| !corners.iter().any(is_in_barcode)),
            "{options}"
        );
        let drawn =
            Vec::from_iter(inks.iter().filter(|(paint, _)| paint != "f").flat_map(|it| &it.1));
        assert_eq!(drawn.iter().find(|it| !is_safe(it)), None, "{options}");
        let on_spine = Vec::from_iter(
            drawn.iter().filter(|[x, _]| (fold - 0.25..fold + spine + 0.25).contains(x)),
        );
        let clearance = if options.contains("lulu") { 0.125 } else { 0.0625 };
        assert!(
            on_spine.iter().all(|[x, _]| (fold + clearance..fold + spine - clearance).contains(x)),
            "{options}"
        );
        assert_eq!(on_spine.is_empty(), pages < 100, "{options}: {pages} pages");
    }
}

#[test]
fn no_type_on_a_small_cover_is_under_seven_points() {
    let folder = tempfile::tempdir().unwrap();
    for kind in ["killer", "16x16", "anti-knight+anti-king"] {
        let rows = output(&format!("generate --rules {kind} -n 1 --level easy --seed 1"), "");
        assert_eq!(book(folder.path(), "--trim 4.25x6.875", &rows).code, 0, "{kind}");
        let cover = Document::load(folder.path().join("cover.pdf")).unwrap();
        let content = cover.get_page_content(cover.page_iter().next().unwrap());
        let operations = Content::decode(&content).unwrap().operations;
        let sizes =
            operations.iter().filter(|it| it.operator == "Tf").map(|it| numbers(&it.operands)[0]);
        assert!(sizes.reduce(f32::min).unwrap() >= 7.0, "{kind}");
    }
}

#[test]
fn a_picture_replaces_the_front_and_a_coarse_one_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("docs/book-page.png", folder.path().join("front.png")).unwrap();
    let Cover { size, inks, .. } = cover(folder.path(), "--cover-image front.png", ROWS);
    assert!(inks.iter().any(|(paint, _)| paint == "Do"));
    assert!(
        inks.iter()
            .filter(|(paint, _)| paint == "S" || paint == "ET")
            .flat_map(|it| &it.1)
            .all(|[x, _]| *x < size[0] / 2.0)
    );
    assert!(
        book(folder.path(), "--cover-image front.png", ROWS).stderr.contains("pixels to an inch")
    );
}

#[test]
fn a_refusal_leaves_neither_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("front.png"), "no picture").unwrap();
    let long = format!("--blurb {}", "word-".repeat(9000));
    for (options, words) in [
        ("--cover-image front.png", "PNG or a JPEG"),
        ("--colour beige", "#rrggbb"),
        (&long, "no room"),
    ] {
        let refused = book(folder.path(), options, ROWS);
        assert!(refused.code == 2 && refused.stderr.contains(words), "{}", refused.stderr);
    }
    let same = finish(
        gridmill()
            .current_dir(&folder)
            .args(["book", "-o", "a.pdf", "--cover", "./a.pdf"])
            .write_stdin(ROWS),
    );
    assert!(same.stderr.contains("one file"), "{}", same.stderr);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
