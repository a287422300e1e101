//! Replies as models write them, for every size and kind. All are model-written.

use std::time::Duration;

use cpu_time::ThreadTime;
use gridmill::Verdict::{self, *};
use gridmill::{Entry, Kind, Stop};
use itertools::Itertools;

use super::{PUZZLE, SOLUTION};
use crate::support::{finish, gridmill, output, run};

const KINDS: [&str; 11] = [
    "9x9",
    "4x4",
    "6x6+killer",
    "8x8+x",
    "jigsaw",
    "killer",
    "12x12",
    "16x16",
    "samurai",
    "stars-and-stripes",
    "earthquake",
];

/// The cells of a grid, row by row.
type Rows = Vec<Vec<String>>;
type Layout = fn(&Rows) -> String;

fn rows(grid: &str) -> Rows {
    let samurai =
        [(18, 6), (21, 3), (9, 3), (21, 3), (18, 6)].map(|(width, rows)| vec![width; rows]);
    let side = grid.len().isqrt();
    let widths = if side * side == grid.len() { vec![side; side] } else { samurai.concat() };
    let mut cells = grid.chars().map(String::from);
    widths.into_iter().map(|width| cells.by_ref().take(width).collect()).collect()
}

/// Each row by the `pattern`, in which `#` is its number and `@` its cells with `gap` between them.
fn each(rows: &Rows, pattern: &str, gap: &str) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        pattern.replace('#', &number.to_string()).replace('@', &cells.join(gap))
    };
    (1..).zip(rows).map(row).collect()
}

/// The numbers of the columns, each by the `pattern`.
fn header(rows: &Rows, pattern: &str) -> String {
    (1..=rows.len()).map(|number| pattern.replace('#', &number.to_string())).collect()
}

/// Every third cell by the `pattern`.
fn styled(rows: &Rows, pattern: &str) -> Rows {
    let cell = |(n, cell): (usize, &String)| {
        if n % 3 == 1 { pattern.replace('@', cell) } else { cell.clone() }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect()
}

const LAYOUTS: &[Layout] = &[
    |rows| each(rows, "@", ""),
    |rows| each(rows, "@\n", ""),
    |rows| each(rows, "@\n", " "),
    |rows| each(rows, "@\r\n\r\n", "\t"),
    |rows| each(rows, "@ ", " "),
    |rows| each(rows, "@/", ""),
    |rows| each(rows, "> @\n", "-"),
    |rows| each(rows, "#. @\n", " "),
    |rows| each(rows, "#) @\n", ""),
    |rows| each(rows, "#: [@]\n", ", "),
    |rows| each(rows, "R# | @\n", " "),
    |rows| each(rows, "Row # = @\n", " "),
    |rows| each(rows, "ROW # - @ ✓ (has 1-9)\n", ","),
    |rows| each(rows, "Row #: @; ", " "),
    |rows| each(rows, "#. **Row #**: @.\n", ", "),
    |rows| each(rows, "**Row #:**\n@\n\n", " "),
    |rows| each(rows, "Zeile #: @\n", " "),
    |rows| each(rows, "第#行：@\n", "，"),
    |rows| format!("```text\n{}```", each(rows, "| @ |\n+=====+=====+\n", " ")),
    |rows| format!("   {}\n{}", header(rows, " #"), each(rows, "# | @\n", " ")),
    |rows| format!("|{}\n|:-:|:-:|\n{}", header(rows, " C# |"), each(rows, "| @ |\n", " | ")),
    |rows| {
        format!("| Row |{}\n|---|\n{}", header(rows, " # |"), each(rows, "| **#** | @ |\n", " | "))
    },
    |rows| {
        format!("| |{}\n|---|\n{}", header(rows, " Col # |"), each(rows, "| Row # | @ |\n", " | "))
    },
    |rows| each(&styled(rows, "**@**"), "@\n", " "),
    |rows| format!("grid = [\n{}]", each(rows, "    [@],  # row\n", ", ")),
    |rows| format!("{{\"solution\": [{}]}}", each(rows, "[\"@\"],", "\", \"")),
    |rows| format!("{{\"grid\": [\n{}]}}", each(rows, "[\n@\n],\n", ",\n").replace('.', "0")),
    |rows| format!("{{{}}}", each(rows, "\"row#\": \"@\", ", "")),
    |rows| format!("{{\"grid\": \"{}\"}}", each(rows, "@\\n", " ")),
    |rows| {
        format!(
            "<TABLE border=1>\n{}</TABLE>",
            each(rows, "<tr><td>@</td></tr>\n", "</td><td class=\"c2\">")
        )
    },
    |rows| each(rows, "@<br/>", " "),
    |rows| format!("\\begin{{pmatrix}}{}\\end{{pmatrix}}", each(rows, "@\\\\", "&")),
    |rows| {
        let rows = each(
            &styled(rows, "\\textcolor{red}{\\mathbf{@}}"),
            "@ \\\\[2pt] \\cline{1-9}\n",
            " & ",
        );
        format!("\\left[\\begin{{array}}{{|*{{3}}{{ccc|}}}}\n{rows}\\end{{array}}\\right]")
    },
    |rows| {
        format!(
            "\\begin{{array}}{{ccc}}{}\\end{{array}}",
            each(&styled(rows, "\\boxed{@}"), "@ \\\\\n", " & ")
        )
    },
    |rows| each(rows, "\\text{Row #: } @ \\\\ ", "\\,"),
];

/// Whole replies. `$R` is the right grid, `$W` one that breaks a rule, `$U` the right one unfinished, `$S`
/// the right one without its last row, and `$P` the puzzle.
const REPLIES: &[(&str, Verdict)] = &[
    ("$R", Ok),
    ("$W", BrokenRule),
    ("$U", Incomplete),
    ("$S", WrongShape),
    ("$P", Incomplete),
    ("Here is the grid after 12 steps:\n\n$R\n\nEach row has 1-9. If this is wrong, tell me!", Ok),
    ("**9x9**\n$R", Ok),
    // Thoughts.
    ("<think>\n$W\n</think>\n$R", Ok),
    ("<think>$R</think>I could not finish it.", NoAnswer),
    ("<THINK>$R</Think>\n$W", BrokenRule),
    ("<thinking>$R\nso far so", NoAnswer),
    ("<think>Draft: <answer>$R</answer> Hmm", NoAnswer),
    ("<think>\\boxed{$R}</think>$U", Incomplete),
    ("So I get\n$R\n</think>\nSorry, no luck.", NoAnswer),
    ("<answer>$W</answer> No.</think>\n\n$R", Ok),
    ("<think>a<think>b</think>$R</think>No idea.", NoAnswer),
    ("<think>a</think>$R<think>$W</think>", Ok),
    ("<answer>$R</answer><think>Or else\n$W", Ok),
    ("<reasoning>\n$R\n</reasoning>\nToo hard for me.", NoAnswer),
    ("I need no <think> tags here.\n$R", Ok),
    ("$R\n\nI left out the `<think></think>` part.", Ok),
    // Final answers.
    ("<Answer type=\"grid\">$R</ANSWER>", Ok),
    ("$W\n<answer>\n$R", Ok),
    ("$R\n</answer>", Ok),
    ("<answer>$W</answer> Sorry: <answer>$R</answer>", Ok),
    ("<answer>$R</answer> Sorry: <answer>$W</answer>", BrokenRule),
    ("<answer>$R</answer> Wait. <answer>", NoAnswer),
    ("$R\n<answer></answer>", NoAnswer),
    ("$R\n<answer>$S</answer>", WrongShape),
    ("$R\n<answer>$P</answer>", Incomplete),
    ("<answer>$R</answer>\nIt is in <answer> and </answer> tags, not `\\boxed{}`, as asked.", Ok),
    ("<answer>$R</answer>\nIt is between <answer>...</answer> tags, and not in \\boxed{}.", Ok),
    ("I will use `<answer>`.\n<answer>```\n$R\n```</answer>", Ok),
    ("r1c1 is \\boxed{5}, so $$\\boxed{\\text{ {$R} }}$$ and not\n$W", Ok),
    ("$R\n\\boxed{\\text{no solution}}", NoAnswer),
    ("<answer>$R</answer> \\boxed {$W}", BrokenRule),
    ("\\boxed{$W} <answer>\\boxed{$R}</answer>", Ok),
    ("\\boxed{$R} \\boxed{$U", Incomplete),
    // The puzzle again.
    ("$P\n\n$R", Ok),
    ("Puzzle:\n$P\nSolution:\n$R\nIt keeps the clues of\n$P", Ok),
    ("<answer>Given\n$P\nwe get\n$R</answer>", Ok),
    // Drafts.
    ("$W\nWait, that is wrong. Or rather:\n$R", Ok),
    ("$W\nA digit stands twice, so I swap it.\n$R", Ok),
    ("$R\nOn second thoughts:\n$W", BrokenRule),
    ("$R\nHmm, that's not right. I give up.", NoAnswer),
    ("$R\nNo, this grid is invalid. All that I am sure of:\n$U", Incomplete),
    ("$R\nMy final answer:\n$U", Incomplete),
    ("$R\nThat looks wrong... no, it is correct.", Ok),
    ("$R\nMy earlier answer was wrong, and I am sorry.", Ok),
    ("$R\nI made a mistake in row 3, and fixed it.", Ok),
    ("$W\nr1c2 = 3\n$R", Ok),
    ("$U\nThe last cell follows:\n$R", Ok),
    ("$R\nThe position before the last step:\n$U", Ok),
    // Several candidates.
    ("$W\n\n$R", WrongShape),
    ("$R\n\n$W", WrongShape),
    ("Either\n$W\nor maybe\n$R", WrongShape),
    ("Option 1:\n$W\nOption 2:\n$R\nOption 3:\n$R", WrongShape),
    ("<answer>$W\nand with a small change\n$R</answer>", WrongShape),
    ("Either\n$W\nor\n$R\nI choose the second:\n$R", Ok),
    ("$R\nOr, once more:\n$R", Ok),
];

/// A puzzle of the `kind`, and what stands for each letter of [`REPLIES`].
fn puzzle_and_grids(kind: &str) -> (Entry, [(&'static str, Rows); 5]) {
    let line =
        output(&format!("generate -n 1 --seed 1 --rules {kind} --level easy --format jsonl"), "");
    let row: serde_json::Map<_, _> = serde_json::from_str(&line).unwrap();
    let columns =
        Vec::from_iter(row.iter().filter_map(|(name, value)| Some((name, value.as_str()?))));
    let entry = Entry::from_columns(&columns, kind, Kind::CLASSIC).unwrap().unwrap();
    let [puzzle, right] = ["puzzle", "solution"].map(|name| row[name].as_str().unwrap());
    let blank = puzzle.find('.').unwrap();
    let with = |mark: &str| rows(&[&right[..blank], mark, &right[blank + 1..]].concat());
    let wrong = with(if &right[blank..=blank] == "1" { "2" } else { "1" });
    let short = rows(right).into_iter().dropping_back(1).collect();
    (
        entry,
        [
            ("$R", rows(right)),
            ("$W", wrong),
            ("$U", with("_")),
            ("$S", short),
            ("$P", rows(puzzle)),
        ],
    )
}

#[test]
fn every_reply_gets_its_verdict_in_every_layout_and_kind() {
    let mut faults = Vec::new();
    for kind in KINDS {
        let (entry, grids) = puzzle_and_grids(kind);
        let key = Entry::answer_keys(&[entry], &Stop::new()).unwrap().remove(0);
        for (number, layout) in LAYOUTS.iter().enumerate() {
            let grids = grids.each_ref().map(|(letter, rows)| (letter, layout(rows)));
            for &(pattern, verdict) in REPLIES {
                let reply = grids
                    .iter()
                    .fold(pattern.to_owned(), |it, (letter, grid)| it.replace(*letter, grid));
                let found = key.mark(&reply);
                if found != verdict {
                    faults.push(format!("{kind}, layout {number}, {pattern:?}: {found}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn checking_work_changes_no_verdict() {
    let puzzle = Entry::parse(PUZZLE, "puzzle", Kind::CLASSIC).unwrap();
    for (grid, verdict) in [(SOLUTION.into(), Ok), (SOLUTION.replacen("46", "64", 1), BrokenRule)] {
        let rows = rows(&grid);
        let houses = |place: fn(usize, usize) -> (usize, usize)| -> Rows {
            let cell = |(row, column): (usize, usize)| rows[row][column].clone();
            (0..9).map(|house| (0..9).map(|n| cell(place(house, n))).collect()).collect()
        };
        let columns = houses(|column, n| (n, column));
        let boxes = houses(|house, n| (house / 3 * 3 + n / 3, house % 3 * 3 + n % 3));
        for work in [
            each(&columns, "Column #: @\n", " "),
            each(&columns, "C#: @ ✓\n", ", "),
            each(&columns, "@\n", " "),
            each(&columns, "- Spalte #: @ (ok)\n", " "),
            each(&boxes, "#. @\n", ""),
            each(&boxes, "Box # (rows 1-3): {@}\n", ", "),
            each(&self::rows(&"123456789".repeat(9)), "Row #: @\n", ", "),
            each(&rows, "Row #: @ = 45\n", " + "),
            each(&rows, "Row #: @ → 1 2 3 4 5 6 7 8 9\n", " "),
            each(&rows[..7].into(), "Row #: @\n", " ") + "...and so on.",
            each(&rows, "Row # has all of 1, 2, 3, 4, 5, 6, 7, 8, 9.\n", ""),
            each(&self::rows(&PUZZLE.replace('.', " ")), "| @ |\n", " | "),
            each(&self::rows(&PUZZLE.replacen("53", "5.", 1)), "@\n", " "),
        ] {
            for parting in ["\n", "\nLet me check.\n"] {
                let reply = [&each(&rows, "@\n", " "), parting, &work].concat();
                assert_eq!(puzzle.mark(&reply), verdict, "{reply}");
            }
        }
    }
}

#[test]
fn a_16x16_is_read_in_each_of_its_alphabets() {
    let (entry, grids) = puzzle_and_grids("16x16");
    let alphabets: [fn(u32) -> String; 5] = [
        |value| value.to_string(),
        |value| (value - 1).to_string(),
        |value| format!("{:X}", value - 1),
        |value| format!("{:x}", value - 1),
        |value| char::from(b'A' + value as u8 - 1).into(),
    ];
    for (spell, ((_, rows), verdict)) in
        alphabets.iter().cartesian_product(grids.iter().zip([Ok, BrokenRule, Incomplete]))
    {
        let cell = |cell: &String| u32::from_str_radix(cell, 17).map_or(".".into(), spell);
        let rows = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
        for pattern in ["@\n", "Row #: @\n"] {
            let reply = format!("A bad face, decoded:\n{}Done", each(&rows, pattern, " "));
            assert_eq!(entry.mark(&reply), verdict, "{reply}");
        }
    }
}

#[test]
fn verify_gives_each_stored_reply_its_verdict() {
    let replies = include_str!("../../data/answers.jsonl");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/answers.jsonl");
    let verdicts =
        finish(gridmill().args(["verify", path, "--answer-column", "reply", "--verdicts", "-"]));
    let in_dialogue = run("verify --answer-column reply --verdicts - --quiet", replies);
    assert_eq!(
        in_dialogue.stdout.lines().collect_vec(),
        verdicts.stdout.lines().skip(1).collect_vec()
    );
    for (reply, verdict) in replies.lines().zip_eq(verdicts.stdout.lines().skip(1)) {
        assert_eq!(verdict.ends_with(",ok"), reply.ends_with("\"right\": true}"), "{verdict}");
    }
}

#[test]
fn time_is_linear_in_the_length_of_a_reply() {
    let puzzle = Entry::parse(PUZZLE, "puzzle", Kind::CLASSIC).unwrap();
    let grid = format!("{SOLUTION} no ");
    for piece in [
        "<",
        "<think>",
        "</think>",
        "<answer> ",
        "\\boxed{",
        "\\boxed{}",
        "\\color{",
        "\\",
        "1\n\n",
        "1 ",
        "a 1 ",
        "row 1 ",
        "=",
        ". ",
        "1 2 3 4 5 6 7 8 9\n",
        "é1:",
        &grid,
    ] {
        let time = |bytes: usize| -> Duration {
            let reply = piece.repeat(bytes / piece.len());
            let start = ThreadTime::now();
            puzzle.mark(&reply);
            start.elapsed()
        };
        let [short, long] = [time(10_000), time(200_000)];
        assert!(long < 80 * short, "{piece:?}: {short:?}, then {long:?}");
    }
}

#[test]
fn any_text_gets_a_verdict() {
    let pieces = [
        "<", ">", "</", "think", "answer", "\\", "boxed", "begin", "{", "}", "[", "]", "\n", " ",
        "row", "R", "1", "12", "-", "–", ".", "…", "é", "★", "：", "`", "=", "&", "1234", "3412",
        "SSS", "·",
    ];
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let texts = proptest::collection::vec(proptest::sample::select(pieces.to_vec()), 0..60);
    let entries = ["4x4", "16x16", "stars-and-stripes"].map(|kind| puzzle_and_grids(kind).0);
    let keys = Entry::answer_keys(&entries, &Stop::new()).unwrap();
    let outcome = runner.run(&texts, |pieces| {
        keys.iter().for_each(|key| assert_ne!(key.mark(&pieces.concat()), Verdict::Ok));
        Result::Ok(())
    });
    outcome.unwrap();
}
