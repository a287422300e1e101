//! Dots, lines and outside clues, from the order to the picture.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use itertools::Itertools;

use super::{column, rows};
use crate::support::{output, run};

const RULES: &str = "kropki kropki-pairs consecutive xv xv-pairs greater-than even-odd thermo arrow whispers renban \
                     quadruple sandwich little-killer thermo+arrow+kropki-pairs";
const WHOLE: &str = "--columns rules,puzzle,constraints,solution,clues,level,rating";

/// An easy, a medium and a hard puzzle of each.
static MADE: LazyLock<String> = LazyLock::new(|| {
    let three = |rule| {
        output(
            &format!("generate --rules {rule} -n 3 --level easy,medium,hard --seed 1 {WHOLE}"),
            "",
        )
    };
    let mut tables = RULES.split(' ').map(three);
    let first = tables.next().unwrap();
    tables.fold(first, |all, table| all + table.split_once('\n').unwrap().1)
});

/// The row and the column of each cell of an item, from 1.
fn cells(item: &str) -> Vec<(u8, u8)> {
    let names = item.split_once(':').unwrap().1.as_bytes().chunks(4);
    names.map(|name| (name[1] - b'0', name[3] - b'0')).collect()
}

#[test]
fn every_kind_has_three_levels_and_needs_its_rules() {
    output("verify --grades --rules-needed", &MADE);
    for three in rows(&MADE).chunks(3) {
        assert_eq!(three.iter().map(|it| &it["level"]).collect_vec(), ["easy", "medium", "hard"]);
        let most = if three[0]["rules"].ends_with("even-odd") { 20 } else { 13 };
        assert!(
            three[1..].iter().all(|it| it["clues"].parse::<u8>().unwrap() <= most),
            "{three:?}"
        );
    }
}

#[test]
fn lines_neither_meet_nor_cross_and_have_the_symmetry() {
    for rule in ["thermo", "arrow", "whispers", "renban", "thermo+renban"] {
        let made = output(
            &format!("generate --rules {rule} -n 4 --level medium --symmetry half-turn --seed 2"),
            "",
        );
        output("verify --symmetry half-turn", &made);
        for items in column(&made, "constraints") {
            let lines = items.split('/').map(cells).collect_vec();
            assert!(lines.iter().flatten().all_unique(), "{items}");
            let moves = lines.iter().flat_map(|line| line.iter().tuple_windows());
            assert!(moves.map(|(a, b)| (a.0 + b.0, a.1 + b.1)).all_unique(), "{items}");
            let sets = BTreeSet::from_iter(lines.into_iter().map(BTreeSet::from_iter));
            let turned =
                |set: &BTreeSet<(u8, u8)>| set.iter().map(|it| (10 - it.0, 10 - it.1)).collect();
            assert_eq!(BTreeSet::from_iter(sets.iter().map(turned)), sets, "{items}");
        }
    }
}

#[test]
fn the_options_of_an_order_apply() {
    let generate = |options: &str| output(&format!("generate -n 2 --seed 3 {options}"), "");
    assert_eq!(column(&generate("--rules thermo --clues 20 --level hard"), "clues"), ["20"; 2]);
    assert_eq!(column(&generate("--rules quadruple --clues 0"), "clues"), ["0"; 2]);
    assert_eq!(
        column(&generate("--rules arrow --hardest arrow-sum"), "technique"),
        ["arrow-sum"; 2]
    );
    output("verify --minimal", &generate("--rules 6x6+little-killer --minimal"));
    output("verify --balanced", &generate("--rules xv --balanced"));
    output("verify --rules-needed", &generate("--rules thermo --pattern data/patterns/heart.txt"));
    output(
        "verify --grades --level-set kids",
        &generate("--rules 4x4+kropki --level-set kids --level easy"),
    );
    output("verify --rules-needed", &generate("--rules killer+kropki"));
    for (options, reason) in [
        ("whispers --clues 0", "fewer than 1"),
        ("xv --clues 0", "does not reach"),
        ("kropki+consecutive", "cannot be combined"),
        ("consecutive+non-consecutive", "cannot be combined"),
        ("16x16+thermo", "up to 9x9"),
    ] {
        let refused = run(&format!("generate --rules {options}"), "");
        assert!(
            refused.code == 2 && refused.stderr.contains(reason),
            "{options}: {}",
            refused.stderr
        );
    }
}

#[test]
fn every_format_and_a_link_give_them_back() {
    const BACK: &str = "solve --columns rules,puzzle,constraints,solution";
    let wanted = output(BACK, &MADE);
    let folder = tempfile::tempdir().unwrap();
    for format in ["lines", "grid", "jsonl", "parquet", "xlsx"] {
        let path = folder.path().join(format!("marks.{format}"));
        output(&format!("{BACK} --format {format} -o {}", path.display()), &MADE);
        assert_eq!(output(&format!("{BACK} {}", path.display()), ""), wanted, "{format}");
    }
    let linked = output(BACK, &output("solve --columns link --no-header", &MADE));
    for (row, wanted) in rows(&linked).iter().zip_eq(rows(&wanted)) {
        if wanted["rules"] == "9x9+greater-than" {
            assert_eq!((&*row["rules"], &row["solution"]), ("9x9+thermo", &wanted["solution"]));
        } else {
            assert_eq!(*row, wanted);
        }
    }
}

#[test]
fn dots_without_a_kind_are_not_taken_to_be_all_there_are() {
    let read = output(
        "solve --rules 4x4 --columns rules --no-header",
        "puzzle,constraints\n1...............,white:r1c1r1c2/v:r2c1r2c2\n",
    );
    assert_eq!(read, "4x4+kropki-pairs+xv-pairs\n");
}

#[test]
fn a_bad_item_is_named_with_its_place() {
    for (rule, item, words) in [
        ("thermo", "thermo:r1c1r1c3", "jumps from r1c1 to r1c3"),
        ("thermo", "thermo:r1c1r1c2r1c3r1c4r2c4", "from r1c1 to r2c4 is too long"),
        ("arrow", "arrow:r1c1r1c2r1c1", "passes r1c1 twice"),
        ("renban", "renban:r2c2", "at r2c2 has only one cell"),
        ("kropki", "white:r1c1r2c2", "from r1c1 to r2c2 must join two cells that share a side"),
        ("xv", "v=3:r1c1r1c2", "write it like v:r1c1r1c2"),
        ("quadruple", "quadruple=12:r1c1r1c2r1c3r1c4", "four cells that meet"),
        ("quadruple", "quadruple=15:r1c1r1c2r2c1r2c2", "lists 5"),
        ("sandwich", "sandwich=4:c2", "from r1c2 to r4c2 cannot make its sum of 4"),
        ("sandwich", "sandwich=2:c5", "write it like sandwich=7:c2"),
        ("sandwich", "sandwich=2:c1/sandwich=3:c1", "two sums"),
        ("little-killer", "little-killer=9:r1c2r2c1", "from r1c2 to r2c1 cannot make its sum of 9"),
        ("little-killer", "little-killer=5:r1c1r2c2", "from edge to edge"),
    ] {
        let read = run(
            "solve",
            &format!("rules,puzzle,constraints\n4x4+{rule},{},{item}\n", ".".repeat(16)),
        );
        assert!(
            read.code == 1 && read.stderr.contains("line 2") && read.stderr.contains(words),
            "{}",
            read.stderr
        );
    }
}

#[test]
fn a_step_speaks_of_its_mark() {
    let steps = output("explain", &MADE);
    for words in [
        "joins a digit and its double; so",
        "by the lack of a dot,",
        "rises from its bulb",
        "its shaft makes at least",
        "keeps its neighbours 5 or more apart",
        "the run is",
        "between 1 and 9",
    ] {
        assert!(steps.contains(words), "{words}");
    }
}

#[test]
fn pictures_and_books_show_the_marks_and_their_rules() {
    let folder = tempfile::tempdir().unwrap();
    output(&format!("draw -o {}/all", folder.path().display()), &MADE);
    let classes = "black-dots dots dots letters letters letters signs thermometers arrows whispers renbans circled outside pointers";
    for (place, class) in classes.split(' ').enumerate() {
        let path = folder.path().join(format!("all/puzzle-{:06}.svg", 3 * place + 2));
        let picture = fs::read_to_string(path).unwrap();
        assert!(
            picture.contains(&format!("class=\"{class}\"")) && picture.contains("class=\"words\""),
            "{class}"
        );
    }
    output(&format!("book --title Marks --lang de -o {}/book.pdf", folder.path().display()), &MADE);
}
