//! A range whose ends may be left open.

use std::fmt;
use std::str::FromStr;

/// The values from `low` to `high`, both included. It is written `2.5-4.9`, `9.0-`, `-4.9`, or
/// `4.2` for one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Band<T> {
    /// The least value, unless that end is open.
    pub low: Option<T>,
    /// The greatest value, unless that end is open.
    pub high: Option<T>,
}

/// A text is not a range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a range such as A-B, A- or -B: {cause}")]
pub struct ParseBandError {
    text: String,
    cause: String,
}

impl<T: Copy + Ord> Band<T> {
    /// Every value.
    pub const ANY: Self = Self { low: None, high: None };

    /// The values from `low` to `high`.
    pub const fn between(low: T, high: T) -> Self {
        Self { low: Some(low), high: Some(high) }
    }

    /// Whether both ends are open.
    pub const fn is_any(&self) -> bool {
        self.low.is_none() && self.high.is_none()
    }

    /// Whether it holds `value`.
    #[inline]
    pub fn contains(&self, value: T) -> bool {
        self.low.is_none_or(|low| low <= value) && self.high.is_none_or(|high| value <= high)
    }

    /// The values that both hold, if there are any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let low = self.low.max(other.low);
        let high = self.high.into_iter().chain(other.high).min();
        low.zip(high).is_none_or(|(low, high)| low <= high).then_some(Self { low, high })
    }
}

impl<T: Copy + Ord> Default for Band<T> {
    fn default() -> Self {
        Self::ANY
    }
}

impl<T: Copy + Ord + FromStr<Err: fmt::Display>> FromStr for Band<T> {
    type Err = ParseBandError;

    fn from_str(text: &str) -> Result<Self, ParseBandError> {
        let error = |cause: &str| ParseBandError { text: text.into(), cause: cause.into() };
        let end = |end: &str| match end.trim() {
            "" => Ok(None),
            end => end.parse().map(Some).map_err(|cause: T::Err| error(&cause.to_string())),
        };
        let (low, high) = text.split_once('-').unwrap_or((text, text));
        match (end(low)?, end(high)?) {
            (None, None) => Err(error("it has neither end")),
            (Some(low), Some(high)) if low > high => Err(error("the lower end must come first")),
            (low, high) => Ok(Self { low, high }),
        }
    }
}

impl<T: PartialEq + fmt::Display> fmt::Display for Band<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.low, &self.high) {
            (Some(low), Some(high)) if low == high => write!(f, "{low}"),
            (Some(low), Some(high)) => write!(f, "{low}-{high}"),
            (Some(low), None) => write!(f, "{low}-"),
            (None, Some(high)) => write!(f, "-{high}"),
            (None, None) => f.write_str("any"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn band(text: &str) -> Band<u32> {
        text.parse().unwrap()
    }

    #[test]
    fn every_form_round_trips() {
        for text in ["3-7", "3-", "-7", "5"] {
            assert_eq!(band(text).to_string(), text);
            assert!(band(text).contains(5));
        }
        for text in ["", "-", "7-3", "a-3", "1-2-3"] {
            assert!(text.parse::<Band<u32>>().is_err(), "{text}");
        }
    }

    #[test]
    fn bands_meet_only_where_both_hold_a_value() {
        assert_eq!(band("3-").intersection(&band("-7")), Some(band("3-7")));
        assert_eq!(band("3-5").intersection(&band("5-9")), Some(band("5")));
        assert_eq!(band("3-4").intersection(&band("5-")), None);
    }
}
