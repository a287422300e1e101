//! The modules use each other only as the table in `docs/architecture.md` allows.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Any module may use these.
const SMALL: [&str; 4] = ["pipeline", "random", "simd", "stop"];

/// The words of `text` that stand in backquotes.
fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The modules that the code under `path` names, outside its tests and its comments.
fn used_by(path: &Path) -> BTreeSet<String> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return BTreeSet::new();
    }
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|file| used_by(&file.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let name = |rest: &str| rest.chars().take_while(char::is_ascii_lowercase).collect();
    lines.flat_map(|line| line.split("crate::").skip(1).map(name)).collect()
}

#[test]
fn imports_follow_the_arrows() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let rows =
        include_str!("../../docs/architecture.md").lines().filter(|it| it.starts_with("| `"));
    let mut above = Vec::new();
    for row in rows {
        let ["", module, _, uses, ""] = Vec::from_iter(row.split('|'))[..] else { continue };
        let module = module.trim().trim_matches('`');
        let listed = BTreeSet::from_iter(quoted(uses));
        assert!(listed.iter().all(|other| above.contains(other)), "{module} uses a later module");
        let mut used = used_by(&source.join(module));
        used.retain(|other| other != module && !SMALL.contains(&other.as_str()));
        assert_eq!(BTreeSet::from_iter(used.iter().map(String::as_str)), listed, "{module}");
        above.push(module);
    }
    for entry in source.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let is_known = above.contains(&name) || SMALL.contains(&name);
        assert!(is_known || ["lib", "main"].contains(&name), "the table lacks {name}");
    }
}
