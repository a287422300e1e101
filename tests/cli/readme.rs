//! The README's commands, run as they stand.

use crate::support::{finish, gridmill};

/// Splits a command at the spaces outside double quotes.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('"').enumerate();
    parts
        .flat_map(
            |(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

#[test]
fn every_command_succeeds_and_prints_what_is_shown() {
    run_all(include_str!("../../README.md"));
}

#[test]
fn so_does_every_job_of_the_publishers_guide_at_a_smaller_count() {
    run_all(
        &include_str!("../../docs/publishing.md")
            .replace("-n 180", "-n 12")
            .replace("2027-12-31", "2027-01-07")
            .replace("-n 24", "-n 3")
            .replace("-n 6 ", "-n 2 "),
    );
}

fn run_all(readme: &str) {
    let folder = tempfile::tempdir().unwrap();
    // A block of TOML is a file, whose name follows the language.
    for block in readme.split("```toml ").skip(1) {
        let (name, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let blocks = readme.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("$ gridmill ").skip(1)).collect();
    assert!(examples.len() > 10);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap();
        let run = finish(gridmill().args(words(command)).current_dir(&folder));
        assert_eq!(run.code, 0, "{command}: {}", run.stderr);
        assert!(run.stdout.starts_with(shown), "{command}: {}", run.stdout);
    }
}

#[test]
fn the_first_command_works_at_a_smaller_count() {
    let line = include_str!("../../README.md")
        .lines()
        .find_map(|line| line.strip_prefix("cargo run --release -- "));
    let command = line.unwrap().split('#').next().unwrap().replace("1000000", "100");
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(finish(gridmill().args(words(&command)).current_dir(&folder)).code, 0);
    let csv = std::fs::read_to_string(folder.path().join("puzzles.csv")).unwrap();
    assert_eq!(crate::rows::parse(&csv).len(), 100);
}

#[test]
fn completions_and_the_manual_name_the_commands() {
    for arguments in ["completions bash", "completions zsh", "man"] {
        let text = crate::support::output(arguments, "");
        assert!(text.contains("generate") && text.contains("dedupe"), "{arguments}");
    }
}
