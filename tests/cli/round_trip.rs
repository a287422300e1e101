//! A puzzle never travels without its rules: whatever is written of it reads back as the same puzzle.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::support::{output, run};

const KINDS: [&str; 21] = [
    "9x9",
    "4x4",
    "6x6",
    "8x8",
    "12x12",
    "16x16",
    "x",
    "windoku",
    "jigsaw",
    "killer",
    "anti-knight",
    "anti-king",
    "non-consecutive",
    "samurai",
    "stars-and-stripes",
    "earthquake",
    "9x9+even-odd",
    "6x6+killer+even-odd",
    "4x4+killer",
    "6x6+anti-king",
    "6x6+x+jigsaw+killer",
];
const COMMANDS: [&str; 5] = ["generate", "solve", "rate", "dedupe", "dataset"];
const FORMATS: [&str; 8] = ["csv", "lines", "jsonl", "json", "grid", "parquet", "xlsx", "ipuz"];
const OTHER_COLUMNS: [&str; 13] = [
    "id",
    "solution",
    "solutions",
    "clues",
    "level",
    "rating",
    "techniques",
    "rules",
    "regions",
    "cages",
    "fault",
    "constraints",
    "link",
];

fn order(kind: &str) -> String {
    format!("--rules {kind} -n 1 --level easy --seed 1")
}

/// A puzzle of each kind, on a line with its rules.
static LINES: LazyLock<[String; KINDS.len()]> = LazyLock::new(|| {
    KINDS.map(|kind| output(&format!("generate {} --format lines", order(kind)), ""))
});

fn has_own_parts(kind: &str) -> bool {
    ["jigsaw", "killer", "earthquake", "even-odd"].iter().any(|word| kind.contains(word))
}

/// The puzzles of `file`, each on a line with its rules, in sorted order.
fn read_back(file: &Path, options: &str) -> Vec<String> {
    sorted(&output(&format!("solve -q --format lines {options} {}", file.display()), ""))
}

fn sorted(lines: &str) -> Vec<String> {
    let mut lines = Vec::from_iter(lines.lines().map(String::from));
    lines.sort();
    lines
}

/// No columns at all, or some in any order with the puzzle among them.
fn columns() -> impl Strategy<Value = String> {
    let with_puzzle = |others: Vec<&'static str>| [vec!["puzzle"], others].concat();
    let chosen = subsequence(&OTHER_COLUMNS[..], 0..=5).prop_map(with_puzzle).prop_shuffle();
    prop_oneof![1 => Just(String::new()), 5 => chosen.prop_map(|it| format!("--columns {}", it.join(",")))]
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_kind_through_any_command_format_and_columns_reads_back_or_is_refused(
        kinds in subsequence(Vec::from_iter(0..KINDS.len()), 1..=3).prop_shuffle(),
        command in select(&COMMANDS[..]),
        format in select(&FORMATS[..]),
        columns in columns(),
        blank in select(&[".", "0"][..]),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let is_single = command == "generate" || format == "ipuz";
        let kinds = if is_single { &kinds[..1] } else { &kinds[..] };
        let lines = String::from_iter(kinds.iter().map(|&kind| LINES[kind].as_str()));
        let first_kind = KINDS[kinds[0]];
        let source = match command {
            "generate" => order(first_kind),
            "dataset" => "--from - --split 1/0".into(),
            _ => String::new(),
        };
        let mut file = folder.path().join("out");
        let arguments = format!(
            "{command} {source} --format {format} {columns} --blank {blank} -o {}",
            file.display()
        );
        let written = run(&arguments, &lines);
        if written.code == 2 {
            let is_single_file = command == "dataset" && matches!(format, "json" | "ipuz");
            let is_beyond_ipuz = written.stderr.contains("ipuz cannot hold");
            prop_assert!(is_single_file || is_beyond_ipuz, "{arguments}: {}", written.stderr);
            prop_assert!(!file.exists());
            return Ok(());
        }
        prop_assert_eq!(written.code, 0, "{}: {}", arguments, written.stderr);
        if command == "dataset" {
            let mut files = fs::read_dir(&file).unwrap().map(|it| it.unwrap().path());
            file = files.find(|it| it.file_stem().unwrap() == "train").unwrap();
        }
        let is_given = command == "generate" && !columns.is_empty() && !has_own_parts(first_kind);
        let rules = if is_given { format!("--rules {first_kind}") } else { String::new() };
        prop_assert_eq!(read_back(&file, &rules), sorted(&lines), "{}", arguments);
    }
}

fn header(arguments: &str, input: &str) -> String {
    output(arguments, input).lines().next().unwrap().into()
}

#[test]
fn the_columns_of_rules_follow_those_that_were_named() {
    let generated =
        |kind| header(&format!("generate {} --columns puzzle,solution", order(kind)), "");
    assert_eq!(generated("killer"), "puzzle,solution,rules,cages");
    assert_eq!(generated("6x6+x+jigsaw+killer"), "puzzle,solution,rules,regions,cages");
    assert_eq!([generated("9x9"), generated("x")], ["puzzle,solution"; 2]);

    let diagonal = &LINES[6];
    assert_eq!(header("rate --columns puzzle,level", diagonal), "puzzle,level,rules");
    assert_eq!(header("rate --rules x --columns puzzle,level", diagonal), "puzzle,level");
    assert_eq!(header("rate --columns id,level", diagonal), "id,level");
    let classic = format!("rules,puzzle\n9x9,{}", LINES[0]);
    assert_eq!(header("rate --columns puzzle", &classic), "puzzle");
}

#[test]
fn a_kind_that_comes_after_the_header_was_written_keeps_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let (classic, diagonal, killer) = (&LINES[0], &LINES[6], &LINES[9]);
    for (rules, usual, late) in
        [("", classic, killer.clone()), ("--rules x", diagonal, format!("9x9 {classic}"))]
    {
        for format in ["csv", "lines", "jsonl", "parquet"] {
            let file = folder.path().join("out");
            let arguments =
                format!("solve {rules} --columns puzzle,solution --format {format} --force");
            output(&format!("{arguments} -o {}", file.display()), &(usual.repeat(2000) + &late));
            let wanted = usual.repeat(2000) + late.trim_start_matches("9x9 ");
            assert!(read_back(&file, rules) == sorted(&wanted), "{arguments}");
        }
    }
}

#[test]
fn a_16x16_keeps_the_alphabet_that_it_came_in() {
    const STANDARD: &str = "123456789ABCDEFG";
    let row =
        output(&format!("generate {} --columns puzzle,solution --no-header", order("16x16")), "");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out");
    for alphabet in ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP"] {
        let character =
            |it| STANDARD.find(it).map_or(it, |place| alphabet.as_bytes()[place].into());
        let row = String::from_iter(row.chars().map(character));
        let line = format!("16x16 {}\n", &row[..256]);
        let solved = output("solve --rules 16x16 --columns puzzle,solution --no-header", &line);
        assert_eq!(solved, row);
        for format in FORMATS {
            output(
                &format!("rate --format {format} --blank 0 --force -o {}", file.display()),
                &line,
            );
            assert_eq!(read_back(&file, ""), sorted(&line), "{format}");
        }
        let steps = output("explain --format csv --compact", &line);
        for step in steps.lines().skip(1) {
            let [.., cell, digit] = Vec::from_iter(step.split(','))[..] else { panic!("{step}") };
            let (r, c) = cell[1..].split_once('c').unwrap();
            let place = 16 * (r.parse::<usize>().unwrap() - 1) + c.parse::<usize>().unwrap() - 1;
            let index = digit.parse::<usize>().unwrap() - usize::from(alphabet.starts_with('A'));
            assert_eq!(row.as_bytes()[257 + place], alphabet.as_bytes()[index]);
        }
        let standard = &LINES[5];
        assert_eq!(output("dedupe", &format!("{line}{standard}")), line);
        let pictures = folder.path().join(alphabet);
        output(&format!("draw -o {}", pictures.display()), &line);
        let solution = fs::read_to_string(pictures.join("solution-000001.svg")).unwrap();
        assert!(alphabet.chars().all(|it| solution.contains(&format!(">{it}<"))));
        assert!(!solution.contains(if alphabet.starts_with('0') { ">G<" } else { ">1<" }));
    }
}

#[test]
fn a_short_solution_before_its_puzzle_is_no_hash() {
    let solved = output(
        "solve --rules 4x4 --columns puzzle --no-header",
        "1234341221434321 1030040220400301",
    );
    assert_eq!(solved, "1.3..4.22.4..3.1\n");
}
