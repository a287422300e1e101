//! Lists as English writes them.

use std::fmt::Display;

/// `a`, `a and b`, or `a, b and c`.
pub fn all_of(items: impl IntoIterator<Item: Display>) -> String {
    list(items, "and")
}

/// `a`, `a or b`, or `a, b or c`.
pub fn any_of(items: impl IntoIterator<Item: Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item: Display>, word: &str) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}
