//! The column `prompt`.

use std::fs;

use super::{MIXED, column, rows};
use crate::support::{finish, gridmill, output, run};

const MARKED: [&str; 6] = [
    "6x6+kropki-pairs+thermo",
    "6x6+consecutive+arrow",
    "6x6+xv-pairs+renban",
    "6x6+greater-than+even-odd",
    "6x6+whispers+quadruple",
    "6x6+sandwich+little-killer",
];

/// The grid of a `prompt`, with its blanks filled from `solution`.
fn answer_in_its_layout(prompt: &str, solution: &str) -> String {
    let paragraphs = Vec::from_iter(prompt.split("\n\n"));
    let (_, grid) = paragraphs[paragraphs.len() - 2].split_once('\n').unwrap();
    let mut digits = solution.chars();
    let filled =
        grid.chars().map(|it| if it.is_whitespace() { it } else { digits.next().unwrap() });
    format!("<answer>\n{}\n</answer>", String::from_iter(filled))
}

#[test]
fn an_answer_in_the_form_that_a_prompt_asks_for_is_right() {
    let mut replies = String::new();
    for mut row in rows(&output("solve --columns puzzle,solution,prompt", &MIXED)) {
        assert!(row["prompt"].ends_with("between <answer> and </answer>."));
        row.insert("reply".into(), answer_in_its_layout(&row["prompt"], &row["solution"]));
        replies += &(serde_json::to_string(&row).unwrap() + "\n");
    }
    output("verify --answer-column reply", &replies);
}

#[test]
fn a_prompt_lists_every_mark_in_every_language() {
    let made = |kind| output(&format!("generate --rules {kind} -n 1 --seed 1 --format jsonl"), "");
    let puzzles = String::from_iter(MARKED.map(made));
    for language in ["en", "de", "es", "fr", "it", "nl", "pt"] {
        for row in
            rows(&output(&format!("solve --columns puzzle,prompt --lang {language}"), &puzzles))
        {
            let marks = row["prompt"].lines().filter(|line| line.starts_with("- "));
            assert_eq!(marks.count(), row["constraints"].split('/').count());
            assert_eq!(row["prompt"].starts_with("Solve this"), language == "en");
            assert!(!row["prompt"].contains('{'));
        }
    }
}

#[test]
fn a_prompt_shows_what_a_picture_would() {
    let prompts = column(&output("solve --columns prompt", &MIXED), "prompt").join("\n");
    for words in [
        "Each box is 2 rows high and 3 columns wide.",
        "- Shaded diagonal: r1c1 r2c2 r3c3 r4c4 r5c5 r6c6 r7c7 r8c8 r9c9\n",
        "- Shaded window: r2c2 r2c3 r2c4 r3c2 r3c3 r3c4 r4c2 r4c3 r4c4\n",
        "- Cage with the sum ",
        "- Fault with the symbols ",
        "have the same letter:\na ",
        "r1c1, r1c13, r7c7, r13c1, r13c13",
        "S stands for a star.",
    ] {
        assert!(prompts.contains(words), "{words}");
    }
    assert!(
        run("generate --columns prompt --format lines", "").stderr.contains("no room for a prompt")
    );
}

#[test]
fn a_file_of_prompts_is_read_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.csv");
    let words = "generate -n 6 --seed 1 --rules 6x6+killer --columns prompt,id,puzzle --resume";
    let generate =
        |more: &[&str]| finish(gridmill().args(words.split(' ')).args(more).arg("-o").arg(&path));
    assert_eq!(generate(&[]).code, 0);
    let whole = fs::read_to_string(&path).unwrap();
    output("verify", &whole);
    output("verify", &output("generate -n 2 --columns prompt,puzzle,solution", ""));
    fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    assert_eq!(generate(&["--lang", "de"]).code, 2);
    assert_eq!(generate(&[]).code, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), whole);
}

#[test]
fn a_prompt_alone_is_never_taken_for_a_classic_puzzle() {
    for kind in ["x", "killer", "anti-king"] {
        let prompts =
            output(&format!("generate -n 2 --rules {kind} --columns prompt,solution"), "");
        assert_ne!(run("solve", &prompts).code, 0, "{kind}");
    }
}
