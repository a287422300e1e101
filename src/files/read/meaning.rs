//! What a field or a link says of a puzzle's rules.
//!
//! Under a name such as `rules`, a value is understood or refused. A name such as `type` serves many other
//! ends, so there a value that is not understood is only a [`Doubt`].

use super::{Role, simplify};
use crate::files::read::{Doubt, Refusal, excerpt, is_null};
use crate::vocabulary::{Kind, ParseKindError};

/// The words of a text that says no more than "normal Sudoku rules apply, and that's it".
const PLAIN: &str = "normal standard classic classical regular usual plain ordinary traditional \
    vanilla basic default sudoku rule rules apply applies hold the and that s thats it only 9x9";
/// Words that often stand in a link, or in a column such as `type`, and name no variant.
const ORDINARY: &str = "easy medium hard expert daily train test puzzle game play solver \
    en s p bd htm html php index";
/// Words that name a variant wherever they stand.
const VARIANTS: &str = "anti antiking antiknight argyle arrow arrows asterisk cage cages \
    consecutive diagonal diagonals disjoint earthquake even futoshiki girandola greater hyper \
    hypersudoku irregular jigsaw killer killersudoku king knight kropki miracle nonconsecutive \
    nonomino odd palindrome renban samurai sandwich skyscraper squiggly stripes sudokux sukaku \
    thermo thermometer whisper whispers windoku xsudoku xv";

pub enum Meaning {
    Nothing,
    Kind(Kind),
    Doubt(Doubt),
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether `value` is how a file says that there is no such thing.
pub fn is_none(value: &str) -> bool {
    let bare = value.trim_matches(|mark: char| !mark.is_alphanumeric());
    is_null(bare) || is_among("none null nan n/a 0 false no", bare)
}

/// Whether `text` adds nothing to the usual rules.
pub fn is_plain_rules(text: &str) -> bool {
    is_none(text) || words(text).all(|word| is_among(PLAIN, word))
}

impl Meaning {
    /// What the field with this `role`, `name` and `value` says.
    pub fn of(role: Role, name: &str, value: &str) -> Result<Self, Refusal> {
        match role {
            Role::Rules => Self::of_rules(name, value),
            Role::PerhapsRules => Self::of_label(name, value),
            Role::Prose if !is_plain_rules(value) => Ok(Self::Doubt(Doubt::Prose)),
            Role::Constraint if !is_none(value) => Err(Refusal::Variant(excerpt(name))),
            _ => Ok(Self::Nothing),
        }
    }

    fn of_rules(name: &str, value: &str) -> Result<Self, Refusal> {
        let is_spelled_as_kind = value.starts_with(|it: char| it.is_ascii_digit())
            && value.contains('+')
            && !value.contains(':');
        match value.trim().parse::<Kind>() {
            Ok(kind) if !is_plain_rules(value) || simplify(name) == "rules" => Ok(Self::Kind(kind)),
            _ if is_plain_rules(value) => Ok(Self::Nothing),
            Err(error) if is_spelled_as_kind || !matches!(error, ParseKindError::Unknown(_)) => {
                Err(error.into())
            }
            _ => Err(Refusal::UnknownRules { name: excerpt(name), value: excerpt(value.trim()) }),
        }
    }

    fn of_label(name: &str, value: &str) -> Result<Self, Refusal> {
        let bare = value.trim_matches(|mark: char| !mark.is_alphanumeric());
        let ipuz_kinds = bare.split("ipuz.org").skip(1);
        let mut ipuz_kinds = ipuz_kinds
            .filter_map(|kind| kind.trim_start_matches(['\\', '/']).split(['#', '"']).next());
        let variant = match name {
            "boxes" if bare.eq_ignore_ascii_case("true") => None,
            "boxes" if bare.eq_ignore_ascii_case("false") => Some("no boxes"),
            _ if is_none(bare) => None,
            "charset" if bare == "123456789" || bare.to_lowercase().starts_with("utf") => None,
            "charset" => Some(bare),
            _ if bare.contains("ipuz.org") => ipuz_kinds.find(|&kind| kind != "sudoku"),
            _ => match value.trim().parse::<Kind>() {
                Ok(kind) if !is_plain_rules(value) => return Ok(Self::Kind(kind)),
                _ => return Self::of_words(name, bare),
            },
        };
        variant.map_or(Ok(Self::Nothing), |variant| Err(Refusal::Variant(excerpt(variant))))
    }

    /// What the words of `text` say, which a message calls `name`.
    pub fn of_words(name: &str, text: &str) -> Result<Self, Refusal> {
        // An `x` between spaces is a sign for "times".
        let is_variant = |word: &&str| {
            is_among(VARIANTS, word) || (word.eq_ignore_ascii_case("x") && !text.contains(" x "))
        };
        if let Some(variant) = words(text).find(is_variant) {
            return Err(Refusal::Variant(variant.to_lowercase()));
        }
        let is_ordinary =
            |word| is_among(PLAIN, word) || is_among(ORDINARY, word) || word.parse::<u64>().is_ok();
        if words(text).all(is_ordinary) {
            return Ok(Self::Nothing);
        }
        Ok(Self::Doubt(Doubt::Sign(format!("{} {:?}", excerpt(name), excerpt(text)))))
    }
}
