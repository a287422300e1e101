//! `gridmill book`, judged by what its PDF holds.

pub mod pdf;

use std::fs;

use pdf::{Grid, Page};

use crate::support::{finish, gridmill, run};

/// Seven puzzles of each of three levels, mixed: `id,puzzle,solution,level,rating`.
pub const ROWS: &str = include_str!("../data/book.csv");

pub fn rows() -> Vec<Vec<&'static str>> {
    ROWS.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

struct Made {
    code: i32,
    stderr: String,
    bytes: Vec<u8>,
}

fn make(options: &str, input: &str) -> Made {
    let output =
        gridmill().arg("book").args(options.split_whitespace()).write_stdin(input).output();
    let output = output.unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr).into();
    Made { code: output.status.code().unwrap(), stderr, bytes: output.stdout }
}

pub fn pages(options: &str, input: &str) -> Vec<Page> {
    let made = make(options, input);
    assert_eq!(made.code, 0, "{options}: {}", made.stderr);
    pdf::read(&made.bytes)
}

/// Grids with their page numbers.
type Placed = Vec<(usize, Grid)>;

/// The labelled grids: first the puzzles, then the answers.
pub fn grids(pages: &[Page]) -> (Placed, Placed) {
    let all =
        (1..).zip(pages).flat_map(|(n, page)| page.grids().into_iter().map(move |it| (n, it)));
    all.filter(|(_, grid)| grid.labels.starts_with("Puzzle"))
        .partition(|(_, grid)| grid.digits.contains('.'))
}

/// The levels that the puzzles are labelled with, without repeats in a row.
pub fn levels(pages: &[Page]) -> Vec<String> {
    let level = |(_, grid): &(usize, Grid)| grid.labels.split('|').nth(1).unwrap().to_owned();
    let mut levels = Vec::from_iter(grids(pages).0.iter().map(level));
    levels.dedup();
    levels
}

/// Checks every grid of a book of `ROWS`, and the page that it names.
fn check_grids(pages: &[Page]) {
    let mut rows = rows();
    rows.sort_by_key(|row| ["easy", "medium", "hard"].iter().position(|&level| level == row[3]));
    let (puzzles, answers) = grids(pages);
    assert_eq!((puzzles.len(), answers.len()), (rows.len(), rows.len()));
    for (number, (row, ((page, puzzle), (back, answer)))) in
        (1..).zip(rows.iter().zip(puzzles.iter().zip(&answers)))
    {
        assert_eq!((puzzle.digits.as_str(), answer.digits.as_str()), (row[1], row[2]));
        assert_eq!(answer.bold, row[1], "the givens are bold in the answer");
        let labels = format!("puzzle {number}|{}|answer on page {back}", row[3]);
        assert_eq!(puzzle.labels.to_lowercase(), labels);
        assert_eq!(answer.labels, format!("Puzzle {number}|page {page}"));
        assert!(puzzle.off_centre.max(answer.off_centre) < 0.05, "puzzle {number} is centred");
    }
}

/// Checks margins, lines, type and page numbers. `gutter` is KDP's, in points.
fn check_print_rules(pages: &[Page], gutter: f32, least_type: f32) {
    assert_eq!(pages.len() % 2, 0);
    assert!(!pages.windows(3).any(|run| run.iter().all(|page| page.runs.is_empty())));
    for (number, page) in (1..).zip(pages).filter(|(_, page)| !page.runs.is_empty()) {
        let ink = page.ink();
        let (left, right) = (ink.left, page.width - ink.right);
        let (inside, outside) = if number % 2 == 1 { (left, right) } else { (right, left) };
        assert!(inside >= gutter + 16.0, "page {number}: gutter {inside}");
        assert!(
            outside.min(ink.top).min(page.height - ink.bottom) >= 27.0,
            "page {number}: {ink:?}"
        );
        assert!(page.strokes.iter().all(|stroke| stroke.width >= 0.75));
        assert!(page.runs.iter().all(|run| run.size >= least_type), "page {number}");
        let finest = page.strokes.iter().map(|stroke| stroke.width).fold(f32::MAX, f32::min);
        assert!(page.grids().iter().all(|grid| grid.border_width >= 2.0 * finest));

        let words = page.words();
        assert!(number <= 2 || words.iter().any(|run| run.text() == number.to_string()));
        let borders = page.grids().into_iter().map(|grid| grid.border);
        let all = Vec::from_iter(words.iter().map(|run| run.bounds()).chain(borders));
        for (index, one) in all.iter().enumerate() {
            assert!(
                !all[..index].iter().any(|other| one.overlaps(*other)),
                "page {number}: {one:?}"
            );
        }
    }
}

#[test]
fn every_layout_prints_the_right_digits_within_the_rules() {
    for (options, size, per_page) in [
        ("", (432, 648), 2),
        ("--trim 5x8 --per-page 6 --answers-per-page 4", (360, 576), 6),
        ("--trim 8.5x11", (612, 792), 4),
        ("--trim a4 --per-page 6 --answers-per-page 20", (595, 842), 6),
        ("--trim 200x150mm --per-page 1", (567, 425), 1),
    ] {
        let pages = pages(options, ROWS);
        assert!(
            pages
                .iter()
                .all(|page| (page.width.round() as u32, page.height.round() as u32) == size)
        );
        assert_eq!(pages[4].grids().len(), per_page, "{options}");
        check_grids(&pages);
        check_print_rules(&pages, 27.0, 7.0);
    }
}

#[test]
fn large_print_is_large_throughout() {
    for trim in ["5x8", "letter"] {
        let pages = pages(&format!("--large-print --trim {trim}"), ROWS);
        check_grids(&pages);
        check_print_rules(&pages, 27.0, 16.0);
        assert!(grids(&pages).0.iter().all(|(_, grid)| grid.digit_size >= 18.0));
    }
}

#[test]
fn the_gutter_follows_the_final_page_count() {
    let many = ROWS.to_owned() + &ROWS.split_once('\n').unwrap().1.repeat(6);
    let pages = pages("--per-page 1 --no-answers", &many);
    assert!((151..=160).contains(&pages.len()), "147 pages of puzzles, and the others tip it over");
    check_print_rules(&pages, 36.0, 7.0);
    assert!(pages.iter().all(|page| !page.text().contains("Answer")));
}

#[test]
fn the_front_pages_say_what_was_asked_and_where_each_part_starts() {
    let pages =
        pages("--title Судоку --subtitle Tome --author Press --copyright ©2026 --dividers", ROWS);
    assert_eq!([pages[0].text(), pages[1].text()], ["Судоку|Tome|Press", "©2026"]);
    assert!(pages[3].text().starts_with("How to play|Fill the empty cells"));
    let contents = pages[2].text();
    let contents = Vec::from_iter(contents.split('|').skip(1));
    assert_eq!(contents.len(), 4 * 3 + 1);
    for [name, page, range] in contents.as_chunks().0 {
        let page: usize = page.parse().unwrap();
        assert_eq!(page % 2, 1, "a part opens on the right");
        assert_eq!(pages[page - 1].text(), format!("{name}|{range}|{page}"));
    }
}

#[test]
fn the_same_puzzles_give_the_same_bytes_whether_graded_or_bare() {
    let bare: String = rows().iter().map(|row| format!("{}\n", row[1])).collect();
    let book = make("--threads 1", ROWS).bytes;
    assert!(book == make("--threads 3", &bare).bytes);
    let document = lopdf::Document::load_mem(&book).unwrap();
    assert!(!document.trailer.has(b"Info") && !document.catalog().unwrap().has(b"Metadata"));
}

#[test]
fn a_row_keeps_its_own_level_unless_it_is_regraded() {
    let renamed =
        ROWS.replace("easy", "warm_up").replace("medium", "steady").replace("hard", "evil");
    assert_eq!(levels(&pages("", &renamed)), ["Warm up", "Steady", "Evil"]);
    assert_eq!(levels(&pages("--regrade", &renamed)), ["Easy", "Medium", "Hard"]);
}

#[test]
fn a_bad_puzzle_or_a_wrong_answer_is_never_printed() {
    let rows = rows();
    let open = format!("{}{}", ".".repeat(27), &rows[0][1][27..]);
    let clashing = format!("11{}", ".".repeat(79));
    let input = format!(
        "puzzle,solution\n{open},{0}\n{clashing},{0}\n{0},{0}\n{1},{0}\n",
        rows[0][2], rows[1][1]
    );
    let made = make("", &input);
    assert_eq!(made.code, 1);
    for (line, cause) in [(2, "more than one"), (3, "no solution"), (4, "no cell"), (5, "is wrong")]
    {
        let said = |text: &str| text.contains(&format!("line {line}")) && text.contains(cause);
        assert!(made.stderr.lines().any(said), "{cause}: {}", made.stderr);
    }
    let (puzzles, answers) = grids(&pdf::read(&made.bytes));
    let printed = Vec::from_iter(puzzles.iter().chain(&answers).map(|(_, grid)| &grid.digits));
    assert_eq!(printed, [rows[1][1], rows[1][2]]);
}

#[test]
fn a_disguised_repeat_and_a_thin_book_get_warnings() {
    let puzzle = rows()[0][1];
    let made = make("--quiet", &format!("{puzzle}\n{}\n", String::from_iter(puzzle.chars().rev())));
    assert_eq!(made.code, 0);
    assert!(made.stderr.contains("line 2: equivalent to the puzzle at"), "{}", made.stderr);
    assert!(made.stderr.contains("the book has 6 pages, and KDP takes 24 to 828"));
    assert_eq!(make("--quiet --per-page 1", ROWS).stderr, "");
    let cream = make("--quiet --trim a4 --paper cream", puzzle).stderr;
    assert!(cream.contains("KDP takes 24 to 730 at this size on cream paper"), "{cream}");
}

#[test]
fn puzzles_for_children_repeat_only_if_they_are_the_same() {
    let classic = rows()[0][1];
    for (options, puzzle) in [("--rules 4x4", "23...........1.4"), ("--level-set kids", classic)] {
        let turned = String::from_iter(puzzle.chars().rev());
        let said = make(options, &format!("{puzzle}\n{turned}\n{puzzle}\n")).stderr;
        assert!(said.contains("line 3: equivalent") && said.contains("has 1 repeat;"), "{said}");
    }
}

#[test]
fn a_refusal_names_the_way_out_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.pdf");
    for (options, input, said) in [
        ("--trim 5x8 --answers-per-page 12", ROWS, "use --answers-per-page 6 or a larger --trim"),
        ("--large-print --per-page 4", ROWS, "use --per-page 1 or a larger --trim"),
        ("--trim 2x2", ROWS, "use a larger --trim"),
        ("--title 数独", ROWS, "no glyph for '数' (U+6570)"),
        (&format!("--title {}", "Sudoku".repeat(400)), ROWS, "shorten it"),
        ("--trim 148x210", ROWS, "148x210mm"),
        ("--font Cargo.toml", ROWS, "not a TrueType or OpenType font"),
        ("", "", "no puzzle"),
    ] {
        let arguments = options.split_whitespace();
        let run =
            finish(gridmill().args(["book", "-o"]).arg(&path).args(arguments).write_stdin(input));
        assert_eq!(run.code, 2, "{options}");
        assert!(run.stderr.contains(said), "{options}: {}", run.stderr);
        assert!(!path.exists());
    }
}

#[test]
fn the_publishers_font_sets_everything() {
    let font = tempfile::NamedTempFile::new().unwrap();
    fs::write(&font, notosans::ITALIC_TTF).unwrap();
    let pages = pages(&format!("--font {}", font.path().display()), ROWS);
    assert!(pages.iter().flat_map(|page| &page.runs).all(|run| run.font.ends_with("Italic")));
    assert_eq!(grids(&pages).1.len(), 21);
}

#[test]
fn neither_an_older_file_nor_the_input_is_overwritten() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, ROWS).unwrap();
    let name = file.path().display();
    assert!(run(&format!("book -o {name}"), ROWS).stderr.contains("--force"));
    assert!(run(&format!("book {name} -o {name} --force"), "").stderr.contains("also the input"));
    assert_eq!(fs::read_to_string(&file).unwrap(), ROWS);
    assert_eq!(run(&format!("book -o {name} --force"), ROWS).code, 0);
    assert!(fs::read(&file).unwrap().starts_with(b"%PDF"));
}
