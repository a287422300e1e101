//! A day of the calendar.

use std::str::FromStr;

/// A day, as in `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Date(pub(crate) jiff::civil::Date);

/// A text is not a day.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("give a day of the calendar as YYYY-MM-DD, such as 2027-01-31")]
#[non_exhaustive]
pub struct ParseDateError;

impl Date {
    /// The day that is so many `days` later, unless that is past the year 9999.
    pub(crate) fn after(self, days: usize) -> Option<Self> {
        let span = jiff::Span::new().try_days(i64::try_from(days).ok()?).ok()?;
        self.0.checked_add(span).ok().map(Self)
    }
}

impl FromStr for Date {
    type Err = ParseDateError;

    fn from_str(text: &str) -> Result<Self, ParseDateError> {
        text.parse().ok().map(Self).filter(|date| date.to_string() == text).ok_or(ParseDateError)
    }
}
