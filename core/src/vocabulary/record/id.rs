//! What a record is called.

use derive_more::{Display, From};
use serde::Serialize;

/// What a record is called: its number, or whatever its file called it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Display, From, Serialize)]
#[serde(untagged)]
pub enum Id {
    /// A plain number.
    #[from]
    Number(u64),
    /// Anything else, such as `007` or `monday`.
    Text(Box<str>),
}

/// A number, if that prints as the same text again.
impl From<&str> for Id {
    fn from(text: &str) -> Self {
        let padded = text.len() > 1 && text.starts_with(['0', '+']);
        match text.parse() {
            Ok(number) if !padded => Self::Number(number),
            _ => Self::Text(text.into()),
        }
    }
}

impl Id {
    /// Its part of a file's name. Numbers sort as they should.
    #[doc(hidden)]
    pub fn file_stem(&self) -> String {
        /// An id may take this many bytes of the name.
        const LONGEST: usize = 200;
        match self {
            Self::Number(number) => format!("{number:06}"),
            Self::Text(text) => {
                let safe = text.replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "_");
                safe[..safe.floor_char_boundary(LONGEST)].to_owned()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_prints_as_it_was_written() {
        for text in ["0", "7", "007", "+7", "-7", "7.0", "monday", "18446744073709551616"] {
            assert_eq!(Id::from(text).to_string(), text);
        }
        assert_eq!(Id::from("70"), Id::Number(70));
    }
}
