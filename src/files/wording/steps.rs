//! The words of a step, as they stand on a page. They are in English.

use crate::vocabulary::Technique;

/// As in "Hidden pair" or "XY-wing".
pub fn technique_title(technique: Technique) -> String {
    match technique.name().split_once('-') {
        Some((letters, rest)) if letters.bytes().all(|it| it >= b't') => {
            let joint = if technique == Technique::XvSums { ' ' } else { '-' };
            format!("{}{joint}{rest}", letters.to_uppercase())
        }
        _ => capitalised(&technique.name().replace('-', " ")),
    }
}

/// `text` with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    capitalised(text) + "."
}

/// `text` with a capital, unless it starts with the name of a cell.
fn capitalised(text: &str) -> String {
    match text.split_at_checked(1) {
        Some((first, rest)) if !rest.starts_with(|it: char| it.is_ascii_digit()) => {
            first.to_uppercase() + rest
        }
        _ => text.into(),
    }
}
