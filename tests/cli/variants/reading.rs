//! Rules in files: gridmill's own formats, other programs', and what is refused.

mod cages;
mod fpuzzles;
mod strictness;

use super::{MIXED, WHOLE, cells_of};
use crate::support::{output, run};

/// The rows that `input` holds, with all their rules.
#[track_caller]
fn read(options: &str, input: &str) -> String {
    output(&format!("solve {options} {WHOLE} --no-header"), input)
}

/// A classic puzzle with one solution, and that solution.
const SOUND: &str =
    ".....381........43.5.............354.84..6...7....5...91.5......7.3..1.63...89.7.";
const SOLVED: &str =
    "497653812168792543253418967629871354584936721731245689912567438875324196346189275";

/// Those clues without their 3s, which leaves several solutions.
fn unsound() -> String {
    SOUND.replace('3', ".")
}

/// Checks that `input` gives no puzzle, and a message with these `words`.
#[track_caller]
fn assert_refused(input: &str, words: &str) {
    let run = run("solve --columns puzzle --no-header", input);
    assert!(run.code != 0 && run.stdout.is_empty(), "{input} gave {}", run.stdout);
    assert!(run.stderr.contains(words), "{words:?} is not in {}", run.stderr);
}

fn in_rows(cells: &str, width: usize, cell: impl Fn(char) -> String) -> String {
    let cells = Vec::from_iter(cells.chars().map(cell));
    cells.chunks(width).map(|row| row.concat() + "\n").collect()
}

#[test]
fn every_format_carries_the_rules_of_a_mixed_file() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["csv", "lines", "jsonl", "grid", "parquet", "xlsx"] {
        for blank in [".", "0"] {
            let path = folder.path().join(format!("mixed{blank}.{format}"));
            output(
                &format!("rate --format {format} --blank {blank} -o {}", path.display()),
                &MIXED,
            );
            assert_eq!(
                output(&format!("solve {WHOLE} {}", path.display()), ""),
                *MIXED,
                "{format}"
            );
        }
    }
}

#[test]
fn a_variant_after_thousands_of_classic_rows_keeps_its_rules() {
    let lines = output("generate -n 3000 --seed 1 --format lines", "")
        + &output("rate --format lines", &MIXED);
    let again = output(&format!("solve {WHOLE}"), &output("solve", &lines));
    assert!(again.ends_with(MIXED.split_once('\n').unwrap().1));
}

#[test]
fn solo_game_ids_are_read() {
    for (id, row) in [
        ("2x2:2_3k1a4", "4x4,23...........1.4,,,"),
        ("2x2x:c1a4_3i", "4x4+x,...1.43.........,,,"),
        ("4j:a4_1g2e,_c___caaa_aaa", "4x4+jigsaw,.41.......2.....,abbbaacbdaccdddc,,"),
        (
            "2x2k:p,aaa_ab_a______aa,3a9a5_5c5a4_9c",
            "4x4+killer,................,,3:r1c1r1c2/9:r1c3r1c4r2c4/5:r2c1r3c1/5:r2c2r2c3/5:r3c2r3c3/4:r3c4r4c4/9:r4c1r4c2r4c3,",
        ),
    ] {
        assert_eq!(read("", id).trim_end(), row);
    }
}

#[test]
fn ipuz_variants_are_read() {
    let ipuz = |variant: &str, rest: &str| {
        format!(
            r#"{{"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/sudoku#1", "http://ipuz.org/sudoku/{variant}#1"], {rest}}}"#
        )
    };
    let diagonal = ipuz("diagonalsudoku", r#""puzzle": [[0,0,0,1],[0,4,3,0],[0,0,0,0],[0,0,0,0]]"#);
    assert_eq!(read("", &diagonal), "4x4+x,...1.43.........,,,\n");
    let zones = r#""boxes": false, "puzzle": [[0,4,1,0],[0,0,0,0],[0,0,2,0],[0,0,0,0]], "zones": [
        {"cells": [[1,1],[1,2],[2,2],[2,3]]}, {"cells": [[2,1],[3,1],[4,1],[4,2]]},
        {"cells": [[3,2],[3,3],[4,3],[4,4]]}, {"cells": [[1,3],[1,4],[2,4],[3,4]]}]"#;
    assert_eq!(
        read("", &ipuz("jigsawsudoku", zones)),
        "4x4+jigsaw,.41.......2.....,abbbaacbdaccdddc,,\n"
    );
    let cages = (1..=4).map(|row| format!(r#"{{"rect": [1,{row},4,{row}], "value": 10}}"#));
    let cages = format!(
        r#""puzzle": [[2,3,0,0],[0,0,0,0],[0,0,0,0],[0,1,0,4]], "cages": [{}]"#,
        Vec::from_iter(cages).join(",")
    );
    assert!(
        read("", &ipuz("killersudoku", &cages))
            .starts_with("4x4+killer,23...........1.4,,10:r1c1r1c2r1c3r1c4/")
    );
}

#[test]
fn large_grids_are_read_in_every_usual_alphabet() {
    let cells = cells_of("16x16");
    let value = |cell: char| cell.to_digit(17).unwrap_or(0);
    let lettered =
        |alphabet: &'static str| move |cell| alphabet[value(cell) as usize..][..1].to_owned();
    for text in [
        in_rows(&cells, 16, lettered(".123456789ABCDEFG")),
        in_rows(&cells, 256, lettered("0123456789abcdefg")),
        in_rows(&cells, 16, |cell| format!("{:3}", value(cell))),
        in_rows(&cells, 256, |cell| format!("{},", value(cell))),
    ] {
        assert_eq!(read("--rules 16x16", &text), format!("16x16,{cells},,,\n"), "{text}");
    }
    for alphabet in [".0123456789ABCDEF", "-ABCDEFGHIJKLMNOP"] {
        let kept = String::from_iter(cells.chars().map(lettered(alphabet))).replace('-', ".");
        let text = in_rows(&cells, 16, lettered(alphabet));
        assert_eq!(read("--rules 16x16", &text), format!("16x16,{kept},,,\n"), "{text}");
    }
    let cells = cells_of("12x12");
    assert_eq!(
        read("--rules 12x12", &in_rows(&cells, 12, |cell| format!("{:3}", value(cell)))),
        format!("12x12,{cells},,,\n")
    );
}

#[test]
fn a_samurai_is_read_as_a_sheet_or_as_five_grids() {
    let cells = cells_of("samurai");
    let exists = |row: usize, column: usize| {
        (row % 12 < 9 && column % 12 < 9) || (row.abs_diff(10) < 5 && column.abs_diff(10) < 5)
    };
    let mut given = cells.chars();
    let sheet = String::from_iter(
        (0..441).map(|n| if exists(n / 21, n % 21) { given.next().unwrap() } else { ' ' }),
    );
    let grid = |(top, left): (usize, usize)| {
        String::from_iter((top..top + 9).map(|row| format!("{}\n", &sheet[21 * row + left..][..9])))
    };
    for text in [
        cells.clone(),
        in_rows(&sheet, 21, String::from),
        in_rows(&sheet.replace('.', "0").replace(' ', "."), 21, String::from),
        [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)].map(grid).join("\n"),
    ] {
        assert_eq!(read("--rules samurai", &text), format!("samurai,{cells},,,\n"), "{text}");
    }
}

#[test]
fn rules_are_declared_and_never_guessed() {
    for kind in ["4x4", "6x6", "16x16", "samurai"] {
        let refused = run("solve", &cells_of(kind));
        assert!(
            refused.code != 0 && refused.stderr.contains(&format!("--rules {kind}")),
            "{}",
            refused.stderr
        );
    }
    let cells = cells_of("9x9+x");
    assert!(
        read("", &cells).starts_with("9x9,") && read("--rules x", &cells).starts_with("9x9+x,")
    );
    assert_eq!(
        output(&format!("solve --rules 8x8 {WHOLE}"), &MIXED),
        *MIXED,
        "a row's own rules come first"
    );
}

#[test]
fn a_bad_record_names_its_place_and_the_rest_are_read() {
    let (empty, rest) =
        (".".repeat(16), "10:r2c1r2c2r2c3r2c4/10:r3c1r3c2r3c3r3c4/10:r4c1r4c2r4c3r4c4");
    for (row, reason) in [
        (format!("4x4+killer,{empty},,3:r1c1r1c2/9:r1c2r1c3r1c4/{rest}"), "overlap at r1c2"),
        (
            format!("4x4+killer,{empty},,2:r1c1r1c2/7:r1c3r1c4/{rest}"),
            "cage at r1c1 cannot make its sum",
        ),
        (format!("4x4+killer,{empty},,3:r1c1r1c5/{rest}"), "r1c5"),
        (format!("4x4+killer,{empty},,"), "needs its cages"),
        (format!("4x4+jigsaw,{empty},aabbaabbccddcddd,"), "region at r3c1 has 3 cells"),
        (format!("4x4+jigsaw,{empty},abbaabbaccddccdd,"), "region at r1c1 is not connected"),
        ("4x4,23....5......1.4,,".into(), "column 7 holds '5'"),
        ("4x4,23...........1.,,".into(), "15"),
        (format!("4x4+windoku,{empty},,"), "9x9 only"),
    ] {
        let read = run(
            "solve --columns id --no-header",
            &format!("rules,puzzle,regions,cages\n{row}\n4x4,23...........1.4,,\n"),
        );
        assert_eq!((read.code, read.stdout.as_str()), (1, "2\n"), "{row}: {}", read.stderr);
        assert!(
            read.stderr.contains("line 2") && read.stderr.contains(reason),
            "{row}: {}",
            read.stderr
        );
    }
}
