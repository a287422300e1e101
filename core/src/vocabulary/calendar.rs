//! The days on which puzzles appear.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use jiff::civil::Weekday;

/// The weekdays from Monday, as options and levels spell them.
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/// A weekday may be shortened to so many letters.
const SHORTEST_NAME: usize = 3;

/// A day, as in `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Date(#[doc(hidden)] pub jiff::civil::Date);

/// A text is not a day.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("give a day of the calendar as YYYY-MM-DD, such as 2027-01-31")]
#[non_exhaustive]
pub struct ParseDateError;

impl Date {
    /// The day that is so many `days` later, unless that is past the year 9999.
    pub fn after(self, days: u64) -> Option<Self> {
        let span = jiff::Span::new().try_days(i64::try_from(days).ok()?).ok()?;
        self.0.checked_add(span).ok().map(Self)
    }

    /// The day in a field of a table. Spreadsheets and data frames may write slashes, or add a time.
    pub fn in_field(field: &str) -> Result<Self, ParseDateError> {
        let day = field.trim().split([' ', 'T']).next().unwrap_or_default();
        let parts = day.split(['-', '/', '.']).collect_tuple();
        let (year, month, day) = parts.ok_or(ParseDateError)?;
        format!("{year}-{month:0>2}-{day:0>2}").parse()
    }

    /// Whether a `field` is meant as a day. One without a figure holds something else.
    pub fn is_meant_by(field: &str) -> bool {
        field.contains(|character: char| character.is_ascii_digit())
    }

    /// Its weekday, as in `monday`.
    pub fn weekday_name(self) -> &'static str {
        WEEKDAYS[place_in_week(self.0.weekday())]
    }
}

impl FromStr for Date {
    type Err = ParseDateError;

    fn from_str(text: &str) -> Result<Self, ParseDateError> {
        text.parse().ok().map(Self).filter(|date| date.to_string() == text).ok_or(ParseDateError)
    }
}

fn place_in_week(weekday: Weekday) -> usize {
    weekday.to_monday_zero_offset() as usize
}

/// Whether `name` is that of a weekday.
pub fn is_weekday(name: &str) -> bool {
    WEEKDAYS.iter().any(|weekday| weekday.eq_ignore_ascii_case(name))
}

/// One weekday or more. It is parsed from names and ranges, as in `mon-fri,sun`. The default is all seven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weekdays([bool; 7]);

/// A text is not a list of weekdays.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no weekday; write them like sat, mon,sat or mon-fri")]
pub struct ParseWeekdaysError(String);

impl Default for Weekdays {
    fn default() -> Self {
        Self([true; 7])
    }
}

impl Weekdays {
    /// The days of either.
    pub(crate) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|day| self.0[day] || other.0[day]))
    }
}

impl FromStr for Weekdays {
    type Err = ParseWeekdaysError;

    fn from_str(text: &str) -> Result<Self, ParseWeekdaysError> {
        let place = |name: &str| {
            let start = name.trim().to_lowercase();
            let is_meant = |day: &&str| start.len() >= SHORTEST_NAME && day.starts_with(&start);
            WEEKDAYS.iter().position(is_meant).ok_or_else(|| ParseWeekdaysError(name.into()))
        };
        let mut days = [false; 7];
        for range in text.split(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let first = place(first)?;
            let further_days = (place(last)? + 7 - first) % 7;
            (first..=first + further_days).for_each(|day| days[day % 7] = true);
        }
        Ok(Self(days))
    }
}

impl fmt::Display for Weekdays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let days = (0..7).filter(|&day| self.0[day]).map(|day| &WEEKDAYS[day][..SHORTEST_NAME]);
        write!(f, "{}", days.format(","))
    }
}

/// Some days of every week, from a date on.
#[derive(Clone, Copy, Debug, derive_more::Display)]
#[display("{from}/{days}")]
pub struct Calendar {
    pub from: Date,
    pub days: Weekdays,
}

impl Calendar {
    /// How long after its start each day of its first week comes.
    fn first_week(self) -> impl Iterator<Item = u64> {
        let start = place_in_week(self.from.0.weekday());
        (0..7).filter(move |&later| self.days.0[(start + later as usize) % 7])
    }

    pub fn days_in_a_week(self) -> u64 {
        self.first_week().count() as u64
    }

    /// The day that has so many `earlier` ones, unless that is past the year 9999.
    pub fn day(self, earlier: u64) -> Option<Date> {
        let weeks = earlier / self.days_in_a_week();
        let within = self.first_week().nth((earlier % self.days_in_a_week()) as usize)?;
        self.from.after(weeks.checked_mul(7)?.checked_add(within)?)
    }

    /// How many of its days there are up to the `last` one, which counts too.
    pub fn days_until(self, last: Date) -> u64 {
        let Ok(span) = u64::try_from((last.0 - self.from.0).get_days()) else { return 0 };
        self.first_week().filter_map(|later| Some(span.checked_sub(later)? / 7 + 1)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calendar(from: &str, days: &str) -> Calendar {
        Calendar { from: from.parse().unwrap(), days: days.parse().unwrap() }
    }

    #[test]
    fn each_puzzle_takes_the_next_such_day() {
        // The year 2027 starts on a Friday.
        let calendar = calendar("2027-01-01", "Mon, saturday");
        let days = [0, 1, 2, 3].map(|earlier| calendar.day(earlier).unwrap().to_string());
        assert_eq!(days, ["2027-01-02", "2027-01-04", "2027-01-09", "2027-01-11"]);
        assert_eq!(calendar.day(u64::MAX), None);
        for (last, count) in
            [("2026-12-31", 0), ("2027-01-01", 0), ("2027-01-04", 2), ("2027-12-31", 104)]
        {
            assert_eq!(calendar.days_until(last.parse().unwrap()), count);
        }
    }

    #[test]
    fn a_range_of_weekdays_may_pass_sunday() {
        assert_eq!("sat-mon,wed".parse::<Weekdays>().unwrap().to_string(), "mon,wed,sat,sun");
        for text in ["", "t", "mon,", "mon-", "weekend"] {
            assert!(text.parse::<Weekdays>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_field_is_read_only_if_its_year_comes_first() {
        for field in ["2027-01-04", " 2027/1/4", "2027-01-04 00:00:00", "2027-01-04T06:00Z"] {
            assert_eq!(Date::in_field(field), "2027-01-04".parse(), "{field}");
        }
        for field in ["4/1/2027", "01/04/27", "2027-02-29", "46391", "Monday"] {
            assert_eq!(Date::in_field(field), Err(ParseDateError), "{field}");
        }
    }
}
