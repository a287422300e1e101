//! The orders that repeat only within one search version, pinned to that version.

use std::collections::BTreeSet;
use std::fs;

use sha2::{Digest, Sha256};

use crate::support::{finish, gridmill, output};

/// A line has a search version, a hash and a command. Lines are only ever added: a released
/// version's hashes say what its files hold, so they are never edited.
const PINS: &str = include_str!("../data/search-versions.txt");

struct Pin {
    version: u64,
    hash: &'static str,
    command: &'static str,
}

fn pins() -> impl Iterator<Item = Pin> {
    PINS.lines().map(|line| {
        let (version, rest) = line.split_once(' ').unwrap();
        let (hash, command) = rest.split_once(' ').unwrap();
        Pin { version: version.parse().unwrap(), hash, command }
    })
}

/// The search version that the binary writes into a resume record.
fn version_in_force() -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["generate", "-n", "1", "--resume", "-o"];
    assert_eq!(finish(gridmill().args(arguments).arg(folder.path().join("a.csv"))).code, 0);
    let record = fs::read(folder.path().join("a.csv.gridmill-resume")).unwrap();
    serde_json::from_slice::<serde_json::Value>(&record).unwrap()["search"].as_u64().unwrap()
}

fn hash(command: &str) -> String {
    let puzzles = output(&format!("{command} --seed 1 --columns puzzle"), "");
    // The pins are of the cells alone, without any columns of rules.
    let cells = puzzles.lines().map(|row| row.split(',').next().unwrap().to_owned() + "\n");
    Sha256::digest(String::from_iter(cells))[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn other_puzzles_come_only_with_a_new_search_version() {
    let version = version_in_force();
    assert!(pins().all(|pin| pin.version <= version), "SEARCH_VERSION never goes down");
    let (mut changed, mut unpinned) = (Vec::new(), Vec::new());
    for command in BTreeSet::from_iter(pins().map(|pin| pin.command)) {
        let hash = hash(command);
        match pins().find(|pin| (pin.version, pin.command) == (version, command)) {
            Some(pin) if pin.hash == hash => {}
            Some(_) => changed.push(command),
            None => unpinned.push(format!("{version} {hash} {command}")),
        }
    }
    assert!(
        changed.is_empty(),
        "these give other puzzles than search version {version} did. If that is meant, raise \
         SEARCH_VERSION; do not edit their hashes:\n{}",
        changed.join("\n")
    );
    assert!(
        unpinned.is_empty(),
        "add these lines to tests/data/search-versions.txt:\n{}",
        unpinned.join("\n")
    );
}
