//! A difficulty on the Sudoku Explainer scale.

use std::fmt;
use std::str::FromStr;

/// A difficulty on the Sudoku Explainer scale, exact to a tenth. It prints with one decimal.
///
/// ```
/// use gridmill::Rating;
///
/// let rating: Rating = "7.2".parse()?;
/// assert_eq!(rating.tenths(), 72);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Debug, serde::Serialize,
)]
#[debug("{self}")]
#[serde(into = "f64")]
pub struct Rating(u8);

/// A text is not a rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rating; write a number from 0 to 20 with one decimal at most, such as 7.2")]
pub struct ParseRatingError(String);

impl Rating {
    /// 0.0, the rating of a full grid.
    pub const ZERO: Self = Self(0);
    /// 20.0, the rating of a puzzle that no technique can finish. None is known.
    pub const MAX: Self = Self(200);

    /// The rating of this many tenths.
    #[inline(always)]
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    #[inline(always)]
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// This rating raised by some tenths.
    #[inline(always)]
    pub(crate) const fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }

    /// This rating lowered by some tenths.
    #[inline(always)]
    pub(crate) const fn minus(self, tenths: usize) -> Self {
        Self(self.0 - tenths as u8)
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, ParseRatingError> {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, "0"));
        let tenths = || {
            let (&tenth, padding) = decimals.as_bytes().split_first()?;
            let plain = whole.bytes().chain([tenth]).all(|byte| byte.is_ascii_digit())
                && padding.iter().all(|&byte| byte == b'0');
            plain.then(|| whole.parse::<u8>().ok()?.checked_mul(10)?.checked_add(tenth - b'0'))?
        };
        tenths()
            .map(Self)
            .filter(|&rating| rating <= Self::MAX)
            .ok_or_else(|| ParseRatingError(text.into()))
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, tenth) = (self.0 / 10, self.0 % 10);
        match f.width() {
            Some(_) => f.pad(&format!("{whole}.{tenth}")),
            None => write!(f, "{whole}.{tenth}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rating_round_trips() {
        for rating in (0..=200).map(Rating::from_tenths) {
            assert_eq!(rating.to_string().parse(), Ok(rating));
        }
        assert_eq!("9".parse(), Ok(Rating(90)));
        assert_eq!("2.50".parse(), Ok(Rating(25)));
    }

    #[test]
    fn what_is_not_a_tenth_from_0_to_20_is_refused() {
        for text in ["", ".", "7.", ".5", "7.25", "-1", "+1", "20.1", "26", "1e1", "7,2", "7.é"] {
            assert!(text.parse::<Rating>().is_err(), "{text}");
        }
    }
}
