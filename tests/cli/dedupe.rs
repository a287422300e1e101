//! `gridmill dedupe`.

mod classes;

use std::fs;

use crate::support::{Run, finish, gridmill, output, run};

fn puzzles(count: usize) -> Vec<String> {
    let text = output(&format!("generate -n {count} --seed 4 --format lines"), "");
    text.lines().map(String::from).collect()
}

/// An equivalent puzzle: its bands, stacks, lines and digits are rotated, and it may be transposed.
pub fn disguise(puzzle: &str, seed: u64) -> String {
    let choice = |n: u64| ((seed * 8 + n + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize;
    let rotated = |line: usize, n| (line / 3 + choice(n)) % 3 * 3 + (line + choice(n + 1)) % 3;
    let cell = |cell: usize| {
        let (row, column) = (rotated(cell / 9, 0), rotated(cell % 9, 2));
        let source = if choice(4) % 2 == 0 { 9 * row + column } else { 9 * column + row };
        match puzzle.as_bytes()[source] {
            digit @ b'1'..=b'9' => char::from(b'1' + (digit - b'0' + (choice(5) % 8) as u8) % 9),
            _ => '.',
        }
    };
    (0..81).map(cell).collect()
}

/// A folder with these files, and a way to run commands in it.
pub struct Desk(pub tempfile::TempDir);

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    pub fn run(&self, arguments: &str) -> Run {
        finish(gridmill().current_dir(&self.0).args(arguments.split_whitespace()))
    }

    pub fn output(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.code, 0, "gridmill {arguments}: {}", run.stderr);
        run.stdout
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_list_and_its_disguises_give_the_list() {
    let list = puzzles(1500);
    let copies = (0..).zip(list.iter().cycle().take(4500)).map(|(n, it)| disguise(it, n) + "\n");
    let original = list.join("\n") + "\n";
    let run = run("dedupe", &(original.clone() + &String::from_iter(copies)));
    assert_eq!((run.code, run.stdout), (0, original));
    for words in ["line 1501: dropped, since it repeats stdin:1\n", "kept 1,500, dropped 4,500"] {
        assert!(run.stderr.contains(words), "{}", run.stderr);
    }
    assert_eq!(run.stderr.lines().count(), 22);
}

#[test]
fn rows_of_one_layout_stay_as_they_were_written() {
    let [a, b, c] = &puzzles(3)[..] else { panic!() };
    let (zeros, again) = (b.replace('.', "0"), disguise(a, 1));
    let one = format!("Day;Grid;Note\nMon;{a};\"x; y\"\nTue;{zeros};4,5\n");
    let two = format!("Day;Grid;Note\nWed;{again};old\nThu;{c};new");
    let desk = Desk::with(&[("one.csv", &one), ("two.csv", &two)]);
    let wanted = format!("{one}Thu;{c};new\n");
    assert_eq!(desk.output("dedupe one.csv two.csv"), wanted);
    assert_eq!(
        desk.output("dedupe one.csv two.csv --no-header"),
        wanted.split_once('\n').unwrap().1
    );
    desk.output("dedupe one.csv two.csv -o all.csv.gz --dropped gone.csv");
    assert_eq!(desk.output("dedupe all.csv.gz"), wanted);
    assert_eq!(
        desk.read("gone.csv"),
        format!("place,puzzle,repeats\ntwo.csv:2,{again},one.csv:2\n")
    );

    desk.output("dedupe one.csv two.csv -o all.jsonl");
    let first = format!(r#"{{"id":1,"puzzle":"{a}","Day":"Mon","Note":"x; y"}}"#);
    assert_eq!(desk.read("all.jsonl").lines().next(), Some(first.as_str()));
    assert_eq!(desk.output("dedupe one.csv --columns id,solutions"), "id,solutions\n1,1\n2,1\n");
}

#[test]
fn earlier_volumes_and_mixed_layouts_count() {
    let [a, b, c] = &puzzles(3)[..] else { panic!() };
    let (table, old) = (format!("note,puzzle\nx,{c}\ny,{a}\n"), disguise(b, 2));
    let desk =
        Desk::with(&[("new.txt", &format!("{a}\n{b}\n")), ("new.csv", &table), ("old", &old)]);
    assert_eq!(
        desk.output("dedupe new.txt new.csv --against old"),
        format!("id,puzzle,note\n1,{a},\n3,{c},x\n")
    );
    assert_eq!(desk.output("dedupe new.txt --against old --against new.csv"), "");
    for target in ["-o old", "-o new.txt", "--dropped old", "--dropped x -o x"] {
        assert_eq!(desk.run(&format!("dedupe new.txt --against old --force {target}")).code, 2);
    }
    assert_eq!(desk.read("old"), old);
}

#[test]
fn a_volume_whose_puzzle_column_is_unclear_is_read_like_the_input() {
    let [a, b, c] = &puzzles(3)[..] else { panic!() };
    let (new, old) = (format!("x,y\n{a},{b}\n{a},{c}\n"), format!("x,y\n{c},{b}\n"));
    let desk = Desk::with(&[("new.csv", &new), ("old.csv", &old), ("older.txt", a)]);
    let kept =
        desk.output("dedupe new.csv --puzzle-column y --against old.csv --against older.txt");
    assert_eq!(kept, format!("x,y\n{a},{c}\n"));
}

#[test]
fn lines_of_several_styles_stay_lines() {
    let [a, b, c] = &puzzles(3)[..] else { panic!() };
    let solution = output("solve --format lines --columns solution", c);
    let (noted, solved) = (format!("{a} # again\n{b} # Monday\n"), format!("{c}\n{solution}"));
    let desk = Desk::with(&[("plain", a), ("noted", &noted), ("solved", &solved)]);
    assert_eq!(
        desk.output("dedupe plain noted solved"),
        format!("{a}\n{b} # Monday\n{c} {solution}")
    );
}

#[test]
fn a_puzzle_without_one_solution_is_a_bad_record() {
    for name in ["many-solutions", "no-solution", "clue-repeated"] {
        let run = run(&format!("dedupe tests/data/inputs/bad/{name}.txt"), "");
        assert_eq!((run.code, run.stdout.lines().count()), (1, 2));
        assert!(run.stderr.contains("line 2: the puzzle has"), "{}", run.stderr);
    }
}

#[test]
fn what_is_kept_of_any_sample_reads_back_as_the_same_puzzles() {
    for file in fs::read_dir("tests/data/inputs/ok").unwrap() {
        let path = format!("tests/data/inputs/ok/{}", file.unwrap().file_name().display());
        let kept = output(&format!("dedupe {path} {path}"), "");
        let wanted = output(&format!("solve --format lines {path}"), "");
        assert_eq!(output("solve --format lines", &kept), wanted, "{path}");
    }
}
