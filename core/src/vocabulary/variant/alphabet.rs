//! The characters that digits are written in.

/// Only a 16x16 has a choice. It keeps the alphabet that it was read in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Alphabet {
    /// `1` to `9`, and then `A` to `G`.
    #[default]
    Standard,
    /// `0` to `9`, and then `A` to `F`.
    Hexadecimal,
    /// `A` to `P`.
    Letters,
}

impl Alphabet {
    pub const ALL: [Self; 3] = [Self::Standard, Self::Hexadecimal, Self::Letters];

    /// Its characters, from the lowest digit up.
    pub const fn characters(self) -> &'static str {
        match self {
            Self::Standard => "123456789ABCDEFG",
            Self::Hexadecimal => "0123456789ABCDEF",
            Self::Letters => "ABCDEFGHIJKLMNOP",
        }
    }
}
