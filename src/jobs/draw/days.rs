//! The days of pictures: each puzzle's date, and whose answer it shows.

use std::collections::HashMap;

use crate::files::read::Place;
use crate::jobs::printable::Printable;
use crate::jobs::{JobError, Result};
use crate::vocabulary::{Column, Date, Kind};

/// The date of each puzzle: a day for each record `from` some date on, or else that in its column `date`. Either all
/// have one, or none has.
pub fn dates(puzzles: &[Printable], from: Option<Date>) -> Result<Option<Vec<Date>>> {
    if let Some(first) = from {
        let date =
            |puzzle: &Printable| first.after(puzzle.position as u64).ok_or(JobError::LastDay);
        return puzzles.iter().map(date).collect::<Result<_>>().map(Some);
    }
    if !puzzles.iter().any(|puzzle| Date::is_meant_by(field(puzzle))) {
        return Ok(None);
    }
    let mut taken = HashMap::<(Date, Kind), &Place>::new();
    let mut dates = Vec::new();
    for puzzle @ Printable { place, levelled, .. } in puzzles {
        let unfit = |_| JobError::BadDate { place: place.clone(), field: field(puzzle).into() };
        let date = Date::in_field(field(puzzle)).map_err(unfit)?;
        let kind = levelled.puzzle.kind();
        if let Some(other) = taken.insert((date, kind), place) {
            return Err(JobError::SameDay { places: [other.clone(), place.clone()], kind, date });
        }
        dates.push(date);
    }
    Ok(Some(dates))
}

pub fn is_date(column: &str) -> bool {
    column.trim().eq_ignore_ascii_case(Column::Date.name())
}

fn field(puzzle: &Printable) -> &str {
    puzzle.fields.iter().find(|(name, _)| is_date(name)).map_or("", |(_, value)| value.trim())
}

/// For puzzles in the order of their `days`, the place of the puzzle whose answer each shows. That is one of the last
/// day that had any, and of its own kind if there is one. If none of that day's is left, it is the last of its own
/// kind whose answer has not been shown.
pub fn answers_shown(days: &[(Date, Kind)]) -> Vec<Option<usize>> {
    let mut shown = vec![None; days.len()];
    let mut unshown = Vec::<usize>::new();
    let mut day_before = 0..0;
    for day in days.chunk_by(|a, b| a.0 == b.0) {
        let today = day_before.end..day_before.end + day.len();
        for (needs_day, needs_kind) in [(true, true), (true, false), (false, true)] {
            for place in today.clone() {
                let suits = |other: &usize| {
                    (!needs_day || day_before.contains(other))
                        && (!needs_kind || days[*other].1 == days[place].1)
                };
                if shown[place].is_none() {
                    shown[place] = unshown.iter().rposition(suits).map(|at| unshown.remove(at));
                }
            }
        }
        unshown.extend(today.clone());
        day_before = today;
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(days: &[(u64, &str)]) -> Vec<Option<usize>> {
        let first: Date = "2027-01-01".parse().unwrap();
        let day =
            |&(later, kind): &(u64, &str)| (first.after(later).unwrap(), kind.parse().unwrap());
        answers_shown(&Vec::from_iter(days.iter().map(day)))
    }

    #[test]
    fn one_puzzle_a_day_shows_the_answer_of_the_one_before() {
        assert_eq!(shown(&[(0, "9x9"), (1, "killer"), (3, "9x9")]), [None, Some(0), Some(1)]);
    }

    #[test]
    fn a_second_puzzle_on_saturdays_shows_the_last_of_its_kind() {
        let days = [(0, "killer"), (0, "9x9"), (1, "9x9"), (7, "killer"), (7, "9x9")];
        assert_eq!(shown(&days), [None, None, Some(1), Some(0), Some(2)]);
    }
}
