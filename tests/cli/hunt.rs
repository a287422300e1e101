//! `gridmill hunt`.

use std::collections::{HashMap, HashSet};

use gridmill::jobs::{Event, Hunt, JobError, Output, RowFormat, Target};
use gridmill::{Column, Grid, Stop, canonical};

use crate::rows::{Row, checked, parse};
use crate::support::{output, run};

fn classes(rows: &[Row]) -> HashSet<Grid> {
    rows.iter().map(|row| canonical(&row.puzzle)).collect()
}

#[test]
fn it_finds_distinct_puzzles_with_the_clue_count_even_when_it_has_to_forget() {
    let rows = checked("hunt --clues 20 -n 1000 --seed 1 --memory 1M");
    assert!(rows.iter().all(|row| row.clues == 20 && !row.level.is_empty()));
    assert_eq!(classes(&rows).len(), 1000);
}

#[test]
fn it_climbs_to_a_rating() {
    let rows = checked("hunt --rating 8.5-8.9 -n 3 --seed 1");
    assert!(rows.iter().all(|row| (85..=89).contains(&row.tenths()) && row.is_minimal()));
    assert_eq!(classes(&rows).len(), 3);
}

#[test]
fn threads_change_no_byte() {
    for quarry in
        ["--clues 20 -n 200", "--rating 6.6-7.0 -n 20", "--backtracks 6- --families 3 -n 60"]
    {
        let hunt = format!("hunt {quarry} --seed 2 --columns id,puzzle,backtracks,family");
        let with = |threads| output(&format!("{hunt} --threads {threads}"), "");
        assert_eq!(with(1), with(5), "{quarry}");
    }
}

#[test]
fn it_starts_from_given_puzzles_and_does_not_repeat_them() {
    let known = std::fs::read_to_string("data/puzzles/18-clue.txt").unwrap();
    let given = String::from_iter(
        known
            .lines()
            .filter(|line| !line.starts_with('#'))
            .take(20)
            .map(|line| format!("{line}\n")),
    );
    let hunt =
        run("hunt --clues 18 -n 5 --seed 3 --from -", &format!("{given}{}\n", ".".repeat(81)));
    assert!(
        hunt.code == 1 && hunt.stderr.contains("line 21: the puzzle has more than one solution"),
        "{}",
        hunt.stderr
    );
    let rows = parse(&hunt.stdout);
    assert!(rows.len() == 5 && rows.iter().all(|row| row.clues == 18));
    assert!(classes(&rows).is_disjoint(&classes(&parse(&output("rate", &given)))));
}

#[test]
fn a_time_limit_is_a_shortfall_only_if_a_count_was_asked_for() {
    assert_eq!(run("hunt --clues 17 --time-limit 200ms", "").code, 0);
    let short = run("hunt --rating 11.9 -n 5 --time-limit 200ms", "");
    assert!(short.code == 1 && short.stderr.contains("5 of 5 puzzles missing"), "{}", short.stderr);
}

#[test]
fn what_cannot_be_found_is_refused() {
    for options in [
        "",
        "--clues 16",
        "--clues 17 -n 50k",
        "--rating 12.0-",
        "--rating 1.0",
        "--clues 17 --memory 5",
        "--backtracks 9-3",
        "--backtracks 2.5-",
        "--backtracks 100000-",
        "--backtracks 5- --clues 20",
        "--families 2",
        "--clues 20 --families 0",
        "--clues 20 --families 3 -n 2",
        "--clues 20 --families 6 --memory 1M",
    ] {
        assert_eq!(run(&format!("hunt {options}"), "").code, 2, "{options}");
    }
}

#[test]
fn it_stops_when_its_finds_fill_its_memory() {
    let hunt = || Hunt::builder(Target::Clues(22), 1).memory(20_000).build().unwrap();
    let mut rows = Vec::from_iter(hunt().rows(&[Column::Puzzle], &Stop::new()));
    assert!(matches!(rows.pop(), Some(Err(JobError::MemoryFull))));
    assert!(rows.iter().all(Result::is_ok) && (520..5000).contains(&rows.len()), "{}", rows.len());

    let full = run("hunt --clues 22 --seed 1 --memory 1M --columns id --no-header --quiet", "");
    assert!(full.code == 1 && full.stderr.contains("fill its memory"), "{}", full.stderr);
    assert!((26_000..30_000).contains(&full.stdout.lines().count()));
}

#[test]
fn puzzles_to_start_from_must_fit_in_the_memory() {
    let target = Target::Rating("9.0-".parse().unwrap());
    let hunt = Hunt::builder(target, 1).memory(500).from(vec!["tests/data/book.csv".into()]);
    let mut rows = hunt.build().unwrap().rows(&[Column::Puzzle], &Stop::new());
    assert!(matches!(rows.next(), Some(Err(JobError::MemoryFull))));
}

#[test]
fn it_tells_its_tries_while_it_finds_nothing() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let hunt = Hunt::builder(Target::Rating("11.9".parse().unwrap()), 1).build().unwrap();
    let stop_at_a_miss = |event: Event<'_>| {
        if let Event::Misses(1..) = event {
            stop.raise();
        }
    };
    let (output, format) = (Output::to(folder.path().join("a.csv")), RowFormat::builder().build());
    assert_eq!(hunt.run(output, &format, &stop, stop_at_a_miss).unwrap().found, 0);
}

/// The values in one column of `csv`.
fn column<'a>(csv: &'a str, name: &str) -> Vec<&'a str> {
    let mut rows = csv.lines().map(|line| line.split(','));
    let place = rows.next().unwrap().position(|it| it == name).expect(name);
    rows.map(|mut row| row.nth(place).unwrap()).collect()
}

/// The puzzles of each family. None is within four clues of another family's.
fn families(csv: &str) -> HashMap<&str, Vec<&str>> {
    let rows = Vec::from_iter(column(csv, "family").into_iter().zip(column(csv, "puzzle")));
    let mut families = HashMap::<_, Vec<_>>::new();
    for &(family, puzzle) in &rows {
        for (_, other) in rows.iter().filter(|(other, _)| *other != family) {
            let own = puzzle.bytes().zip(other.bytes()).filter(|&(a, b)| a != b'.' && a != b);
            assert!(own.count() > 4, "{puzzle} {other}");
        }
        families.entry(family).or_default().push(puzzle);
    }
    families
}

fn names(csv: &str) -> HashSet<&str> {
    families(csv).into_keys().collect()
}

#[test]
fn it_finds_distinct_minimal_puzzles_with_the_backtracks() {
    for (band, range) in [("12-", 12..=u32::MAX), ("3-4", 3..=4), ("0", 0..=0)] {
        let csv = output(&format!("hunt --backtracks {band} -n 30 --seed 1"), "");
        assert!(csv.starts_with("id,puzzle,solution,clues,backtracks,family\n"));
        assert!(column(&csv, "backtracks").iter().all(|it| range.contains(&it.parse().unwrap())));
        assert_eq!(output("solve --columns id,puzzle,solution,clues,backtracks,family", &csv), csv);
        let rows = rated(&csv);
        assert!(classes(&rows).len() == 30 && rows.iter().step_by(10).all(Row::is_minimal));
    }
}

#[test]
fn every_kind_of_hunt_has_unrelated_families_of_equal_size() {
    for quarry in ["--clues 21", "--rating 6.6-7.2", "--backtracks 5- --memory 1M"] {
        let csv = output(&format!("hunt {quarry} --families 4 -n 30 --seed 1"), "");
        let mut sizes = Vec::from_iter(families(&csv).values().map(Vec::len));
        sizes.sort_unstable();
        assert_eq!(sizes, [7, 7, 8, 8], "{quarry}");
        assert_eq!(classes(&rated(&csv)).len(), 30);
    }
}

#[test]
fn hunts_with_different_seeds_share_no_family() {
    for families in ["", "--families 2"] {
        let hunt = format!("hunt --clues 22 -n 20 {families} --columns puzzle,family");
        let [a, b] = [1, 2].map(|seed| output(&format!("{hunt} --seed {seed}"), ""));
        assert!(names(&a).len() > 1 && names(&a).is_disjoint(&names(&b)));
    }
}

#[test]
fn given_puzzles_hand_their_families_down() {
    let first = output("hunt --backtracks 5- --families 3 -n 30 --seed 1", "");
    let next = |options: &str, given: &str| {
        output(&format!("hunt --backtracks 5- -n 40 --seed 2 --from - {options}"), given)
    };
    for (options, old, all) in [("--families 2", 2, 2), ("--families 4", 3, 4)] {
        let second = next(options, &first);
        assert_eq!(((&names(&first) & &names(&second)).len(), names(&second).len()), (old, all));
        assert_eq!(
            names(&(first.clone() + second.split_once('\n').unwrap().1)).len(),
            3 + all - old
        );
    }
    assert!(names(&next("", &first)).is_subset(&names(&first)));
    assert_eq!(names(&next("", &column(&first, "puzzle").join("\n"))).len(), 1);
}

#[test]
fn fresh_families_are_unrelated_to_given_puzzles_from_the_same_seed() {
    let hunt = "hunt --clues 22 --families 3 -n 30 --seed 1 --columns puzzle,family";
    let mut csv = output(hunt, "");
    for _ in 0..2 {
        let next = output(&format!("{hunt} --from -"), &column(&csv, "puzzle").join("\n"));
        assert!(names(&next).len() == 3 && names(&next).is_disjoint(&names(&csv)));
        csv = next;
    }
}

/// The rows of `csv`, without the columns that only a hunt writes.
fn rated(csv: &str) -> Vec<Row> {
    parse(&output("rate --columns id,puzzle,solution,clues,level,rating,technique", csv))
}
