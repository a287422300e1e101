//! `generate --rules`.

use std::fs;

use super::{KINDS, column, rows};
use crate::support::{output, run};

fn generate(options: &str) -> String {
    output(&format!("generate --seed 3 {options}"), "")
}

#[test]
fn every_kind_from_6x6_up_has_three_levels_that_the_checker_confirms() {
    for kind in &KINDS[2..] {
        let made =
            generate(&format!("--rules {kind} -n 3 --level easy,medium,hard --symmetry half-turn"));
        assert_eq!(column(&made, "level"), ["easy", "medium", "hard"], "{kind}");
        assert_eq!(column(&made, "rules"), [*kind; 3]);
        output("verify --grades --symmetry half-turn", &made);
    }
}

#[test]
fn the_default_columns_have_just_the_rules_that_the_kind_needs() {
    for (kind, own) in [
        ("classic", "puzzle"),
        ("x", "rules,puzzle"),
        ("killer+jigsaw", "rules,puzzle,regions,cages"),
        ("earthquake", "rules,puzzle,fault"),
    ] {
        let header = format!("id,{own},solution,clues,level,rating,technique\n");
        assert!(
            generate(&format!("--rules {kind} -n 1 --level easy")).starts_with(&header),
            "{kind}"
        );
    }
    assert_eq!(generate("--rules 9x9"), generate(""));
}

#[test]
fn clues_ratings_and_techniques_are_as_ordered() {
    assert_eq!(column(&generate("--rules 8x8 -n 3 --clues 20"), "clues"), ["20"; 3]);
    assert_eq!(column(&generate("--rules 6x6+killer -n 2"), "clues"), ["0"; 2]);
    assert_eq!(column(&generate("--rules killer -n 2 --clues 6 --level easy"), "clues"), ["6"; 2]);
    assert_eq!(column(&generate("--rules x -n 2 --rating 2.6-2.6"), "rating"), ["2.6"; 2]);
    assert_eq!(
        column(&generate("--rules jigsaw -n 2 --hardest law-of-leftovers"), "technique"),
        ["law-of-leftovers"; 2]
    );
    let paths =
        generate("--rules killer -n 2 --needs rule-of-45 --avoid pointing --columns techniques");
    assert!(
        column(&paths, "techniques")
            .iter()
            .all(|it| it.contains("rule-of-45") && !it.contains("+pointing"))
    );
    output("verify --minimal", &generate("--rules 6x6+jigsaw -n 5 --minimal"));
}

#[test]
fn kids_levels_go_by_clues() {
    for size in ["4x4", "6x6"] {
        let made =
            generate(&format!("--rules {size} --level-set kids --level easy,medium,hard -n 30"));
        let clues = |level: &str| {
            Vec::from_iter(
                rows(&made)
                    .iter()
                    .filter(|it| it["level"] == level)
                    .map(|it| it["clues"].parse::<u8>().unwrap()),
            )
        };
        assert!(clues("easy").iter().min() > clues("medium").iter().max());
        assert!(clues("medium").iter().min() > clues("hard").iter().max());
        output("verify --grades --level-set kids", &made);
    }
}

#[test]
fn a_pattern_has_the_size_of_its_kind() {
    let (folder, pattern) =
        (tempfile::tempdir().unwrap(), "xx..xx\nx....x\n..xx..\n..xx..\nx....x\nxx..xx\n");
    let path = folder.path().join("pattern.txt");
    fs::write(&path, pattern).unwrap();
    for puzzle in
        column(&generate(&format!("--rules 6x6 -n 3 --pattern {}", path.display())), "puzzle")
    {
        assert_eq!(puzzle.replace(|it| it != '.', "x"), pattern.replace('\n', ""));
    }
    let wrong = run(&format!("generate --rules 8x8 --pattern {}", path.display()), "");
    assert!(wrong.code == 2 && wrong.stderr.contains("64"), "{}", wrong.stderr);
}

#[test]
fn a_symmetry_holds_for_the_layout_too() {
    for regions in
        column(&generate("--rules jigsaw -n 5 --level easy --symmetry half-turn"), "regions")
    {
        let is_joined =
            |cell: usize, step| regions.as_bytes()[cell] == regions.as_bytes()[cell + step];
        assert!((0..72).all(|cell| is_joined(cell, 9) == is_joined(71 - cell, 9)), "{regions}");
    }
}

#[test]
fn rows_depend_on_neither_threads_shards_nor_a_break() {
    let folder = tempfile::tempdir().unwrap();
    for (kind, format) in
        [("6x6+killer", "csv"), ("jigsaw", "jsonl"), ("12x12", "grid"), ("earthquake", "lines")]
    {
        let order =
            format!("--rules {kind} -n 6 --level easy,medium --format {format} --no-header");
        let whole = generate(&format!("{order} --threads 1"));
        let shards =
            (0..3).map(|shard| generate(&format!("{order} --threads 3 --shard {shard}/3")));
        assert_eq!(String::from_iter(shards), whole, "{kind}");

        let path = folder.path().join(format!("{format}.txt"));
        let resume = format!("{order} --resume -o {}", path.display());
        generate(&resume);
        fs::write(&path, &whole[..whole.len() * 3 / 5]).unwrap();
        generate(&resume);
        assert_eq!(fs::read_to_string(&path).unwrap(), whole, "{kind}");
        assert_eq!(run(&format!("generate --seed 3 {}", resume.replace(kind, "8x8")), "").code, 2);
    }
}

#[test]
fn an_impossible_order_is_refused_with_its_reason() {
    for (command, reason) in [
        ("generate --rules 4x4+anti-king", "no grid meets the rules"),
        ("generate --rules 4x4 --level expert", "too small"),
        ("generate --rules 6x6+windoku", "9x9 only"),
        ("generate --rules 6x6 --clues 37", "only 36 cells"),
        ("generate --rules 6x6 --clues 4", "fewer than 8 clues"),
        ("generate --rules x --needs rule-of-45", "no 9x9+x puzzle"),
        ("generate --rules x --method deduce", "only classic"),
        ("generate --rules x --columns canonical", "classic puzzles only"),
        ("hunt --rules x --clues 17", "classic puzzles only"),
    ] {
        let refused = run(command, "");
        assert!(
            refused.code == 2 && refused.stderr.contains(reason),
            "{command}: {}",
            refused.stderr
        );
    }
}
