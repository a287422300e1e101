//! What the words of a reply say of the grid before them. They are read as English.

const SUBJECTS: [&str; 7] = ["that", "this", "it", "above", "grid", "answer", "solution"];
/// `s` is what is left of `that's`.
const VERBS: [&str; 5] = ["is", "s", "was", "looks", "seems"];
const RIGHT: [&str; 3] = ["right", "correct", "valid"];
const WRONG: [&str; 3] = ["wrong", "incorrect", "invalid"];
const WITHDRAWALS: [&str; 12] = [
    "scratch that",
    "ignore that",
    "ignore the above",
    "disregard",
    "i withdraw",
    "i retract",
    "i give up",
    "start over",
    "start again",
    "made a mistake",
    "puzzle has no solution",
    "cannot be solved",
];
/// A sentence with one of these words is a condition, or speaks of another grid.
const ASIDES: [&str; 12] = [
    "if",
    "whether",
    "unless",
    "nothing",
    "without",
    "earlier",
    "previous",
    "first",
    "other",
    "otherwise",
    "fixed",
    "corrected",
];
const OFFERS: [&str; 6] =
    ["or", "alternatively", "alternative", "option", "candidate", "possibility"];
/// Words of headers, keys and fences, which say nothing of a grid.
const FURNITURE: [&str; 10] =
    ["r", "c", "row", "col", "column", "grid", "solution", "text", "json", "python"];
/// The most words that offer another grid. More of them are reasoning toward it.
const LONGEST_OFFER: usize = 8;

fn words(text: &str) -> Vec<String> {
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether `text` withdraws the grid before it or stands by it, if it does either. Its last word on that counts.
pub fn withdraws(text: &str) -> Option<bool> {
    let sentences = text.split_inclusive(['.', '!', '?', '\n']);
    sentences.rev().filter(|it| !it.ends_with('?')).find_map(|sentence| {
        let words = words(sentence);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        if words.iter().any(|word| ASIDES.contains(word)) {
            return None;
        }
        (0..words.len()).rev().find_map(|start| starts_by_withdrawing(&words[start..]))
    })
}

fn starts_by_withdrawing(words: &[&str]) -> Option<bool> {
    let starts_with =
        |phrase: &str| (phrase.split(' ').enumerate()).all(|(n, it)| words.get(n) == Some(&it));
    match words {
        _ if WITHDRAWALS.into_iter().any(starts_with) => Some(true),
        [subject, ..] if !SUBJECTS.contains(subject) => None,
        [_, "is" | "s", "not", word, ..] | [_, "isn", "t", word, ..] => {
            RIGHT.contains(word).then_some(true)
        }
        [_, verb, word, ..] if VERBS.contains(verb) && WRONG.contains(word) => Some(true),
        [_, verb, word, ..] if VERBS.contains(verb) && RIGHT.contains(word) => Some(false),
        _ => None,
    }
}

/// The words of `text` but for numbers and furniture.
fn telling_words(text: &str) -> Vec<String> {
    let is_telling = |word: &String| {
        let stem = word.trim_end_matches(char::is_numeric);
        !stem.is_empty() && !FURNITURE.contains(&stem)
    };
    words(text).into_iter().filter(is_telling).collect()
}

/// Whether the `text` between two grids leaves the choice to the reader.
pub fn offers_both(text: &str) -> bool {
    let words = telling_words(text);
    words.is_empty()
        || words.len() <= LONGEST_OFFER && words.iter().any(|it| OFFERS.contains(&&**it))
}

/// Whether `text` ends by calling the next grid final.
pub fn announces_the_answer(text: &str) -> bool {
    telling_words(text).iter().rev().take(LONGEST_OFFER).any(|word| word == "final")
}
