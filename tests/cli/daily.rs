//! `draw` for a newspaper: other formats, days, and the user's own columns.

use std::fs;

use tempfile::TempDir;

use crate::book::rows;
use crate::dedupe::Desk;
use crate::support::{output, run};

fn draw(options: &str) -> TempDir {
    let (folder, rows) = (tempfile::tempdir().unwrap(), rows());
    let input = format!("puzzle,setter,date\n{},=Desk,x\n{},\"a, b\",y\n", rows[0][1], rows[1][1]);
    output(&format!("draw {options} -o {}", folder.path().display()), &input);
    folder
}

#[test]
fn each_day_has_its_date_and_yesterdays_answer() {
    let folder = draw("--from-date 2028-02-29 --lang es");
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let digits = |svg: &str| svg.matches("<text x").count();
    let clues = |row: usize| rows()[row][1].replace('.', "").len();
    let (first, second) = (read("puzzle-2028-02-29.svg"), read("puzzle-2028-03-01.svg"));
    assert_eq!((digits(&first), digits(&second)), (clues(0), clues(1) + 81));
    assert!(
        second.contains("Miércoles, 1 de marzo de 2028")
            && second.contains("Solución de ayer")
            && !first.contains("ayer")
    );
    assert_eq!(first.lines().next(), second.lines().next(), "they are of one size");
    let answers = read("solution-2028-02-29.svg");
    let givens = |svg: &str| {
        String::from_iter(
            svg.rsplit("class=\"filled\"")
                .next()
                .unwrap()
                .lines()
                .filter(|it| it.starts_with("<text x"))
                .map(|it| it.split(['>', '<']).nth(2).unwrap()),
        )
    };
    assert_eq!(givens(&second), givens(&answers));

    let index = read("index.csv");
    assert!(
        index.starts_with("id,level,rating,clues,@puzzle,@solution,date,setter,input_date\n"),
        "{index}"
    );
    assert!(
        index.contains("solution-2028-02-29.svg,2028-02-29,'=Desk,x\n")
            && index.ends_with(",2028-03-01,\"a, b\",y\n")
    );
}

#[test]
fn a_png_and_a_pdf_have_the_size_that_is_asked() {
    let file =
        fs::File::open(draw("--format png --size 2in --dpi 150").path().join("puzzle-000001.png"))
            .unwrap();
    let mut png = png::Decoder::new(std::io::BufReader::new(file)).read_info().unwrap();
    assert_eq!((png.info().size(), png.info().pixel_dims.unwrap().xppu), ((300, 300), 5906));
    let mut greys = vec![0; 300 * 300];
    png.next_frame(&mut greys).unwrap();
    let has_ink = |cell: usize| {
        (8..26).any(|y| {
            (8..26).any(|x| greys[(cell / 9 * 33 + y + 1) * 300 + cell % 9 * 33 + x + 1] < 100)
        })
    };
    assert!(rows()[0][1].char_indices().all(|(cell, clue)| has_ink(cell) == (clue != '.')));

    let pdf = lopdf::Document::load(
        draw("--format pdf --size 50.8mm").path().join("solution-000002.pdf"),
    )
    .unwrap();
    let page = pdf.get_dictionary(pdf.page_iter().next().unwrap()).unwrap();
    assert!(
        (page.get(b"MediaBox").unwrap().as_array().unwrap()[2].as_float().unwrap() - 144.0).abs()
            < 0.01
    );
}

#[test]
fn a_bad_size_or_day_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (options, words) in [
        ("--size 90", "with its unit"),
        ("--from-date 2027-02-29", "YYYY-MM-DD"),
        ("--from-date 9999-12-31", "9999"),
        ("--size 30mm", "use --size 35mm or more"),
        ("--format png --size 500mm --dpi 2400", "lower --dpi"),
    ] {
        let refused =
            run(&format!("draw {options} -o {}/new", folder.path().display()), crate::book::ROWS);
        assert!(refused.code == 2 && refused.stderr.contains(words), "{}", refused.stderr);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

/// The days in January 2027 of the pictures in `folder`, each with its puzzle's id.
fn days(desk: &Desk, folder: &str) -> Vec<String> {
    let day = |line: &str| {
        let (id, rest) = line.split_once(',').unwrap();
        format!("{id}:{}", &rest.split_once("puzzle-2027-01-").unwrap().1[..2])
    };
    desk.read(&format!("{folder}/index.csv")).lines().skip(1).map(day).collect()
}

#[test]
fn a_bad_row_leaves_its_day_empty_and_moves_no_other() {
    let [a, b, c, d] = [0, 1, 2, 3].map(|row| rows()[row][1]);
    let open = ".".repeat(81);
    let full = rows()[0][2];
    let short = &a[1..];
    let desk = Desk::with(&[
        (
            "a.csv",
            &format!("id,puzzle\nx,{short}\na,{a}\nx,{open}\nb,{b}\nx,{full}\nx,\nx,{short}\n"),
        ),
        ("b.txt", &format!("{short}\n{c}\n{d}\n")),
    ]);
    for threads in [1, 3] {
        let drawn = desk.run(&format!(
            "draw a.csv b.txt --from-date 2027-01-01 --threads {threads} --force -o out"
        ));
        assert_eq!(drawn.code, 1, "{}", drawn.stderr);
        assert_eq!(days(&desk, "out"), ["a:02", "b:04", "9:09", "10:10"]);
    }
    let has_answer =
        |day| desk.read(&format!("out/puzzle-2027-01-{day}.svg")).contains("Yesterday");
    assert_eq!(["02", "04", "09", "10"].map(has_answer), [false, false, false, true]);

    desk.run("draw a.csv --renumber -o numbered");
    assert!(desk.read("numbered/puzzle-000004.svg").contains(b));
}

fn with_levels(levels: &[&str]) -> String {
    let row = |(level, row): (&&str, Vec<&str>)| format!("{},{level},1.2\n", row[1]);
    format!("puzzle,level,rating\n{}", String::from_iter(levels.iter().zip(rows()).map(row)))
}

#[test]
fn a_weekdays_puzzle_is_refused_on_another_day() {
    for (levels, first_day, words) in [
        (
            ["monday", "tuesday"],
            "01",
            "line 2: the level is monday, but 2027-01-01 is a Friday; start with --from-date 2027-01-04",
        ),
        (["easy", "Martes"], "01", "start with --from-date 2027-01-04"),
        (
            ["monday", "friday"],
            "04",
            "line 3: the level is friday, but 2027-01-05 is a Tuesday; give each day one row",
        ),
    ] {
        let desk = Desk::with(&[("a.csv", &with_levels(&levels))]);
        let command = format!("draw a.csv --from-date 2027-01-{first_day} -o out");
        let refused = desk.run(&command);
        assert!(refused.code == 2 && refused.stderr.contains(words), "{}", refused.stderr);
        assert!(!desk.0.path().join("out").exists());
        desk.output(&format!("{command} --regrade --level-set standard"));
    }
}

#[test]
fn a_level_of_another_set_costs_no_day_its_dots() {
    let killer = output("generate --rules killer --level medium -n 1 --seed 1", "");
    // The filled dots and the open ones.
    let dots = |svg: String| {
        let paths = svg.lines().filter(|line| line.starts_with(r#"<path class="dots""#));
        Vec::from_iter(paths.map(|path| path.matches('M').count()))
    };
    for (levels, first) in [
        (["monday", "tuesday"], [1, 6]),
        (["monday", "holiday"], [1, 6]),
        (["tricky", "fiendish"], [4, 2]),
    ] {
        let desk = Desk::with(&[("a.csv", &with_levels(&levels)), ("killer.csv", &killer)]);
        for size in ["65mm", "90mm"] {
            desk.output(&format!(
                "draw a.csv killer.csv --from-date 2027-01-04 --size {size} -o {size}"
            ));
            assert_eq!(dots(desk.read(&format!("{size}/puzzle-2027-01-04.svg"))), first);
            assert_eq!(dots(desk.read(&format!("{size}/puzzle-2027-01-06.svg"))).len(), 2);
        }
    }
}
