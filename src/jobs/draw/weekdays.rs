//! Levels that are named after weekdays must fall on those days.

use super::index::Row;
use crate::files::print::{BookError, Difficulties};
use crate::files::wording::Labels;
use crate::vocabulary::Date;

/// Refuses the first row whose level, by its name or its title, is another weekday than its date.
pub fn check(
    rows: &[Row],
    first_day: Option<Date>,
    difficulties: &Difficulties<'_>,
    labels: &Labels,
) -> Result<(), BookError> {
    let weekdays = labels.weekdays();
    // The rows that are meant for a weekday, each with how many days too early it would come.
    let meant = Vec::from_iter(rows.iter().filter_map(|row| {
        let levelled = &row.puzzle.levelled;
        let names = [&levelled.level, &difficulties.of(levelled).title];
        let weekday = names.into_iter().find_map(|name| weekdays.get(&name.to_lowercase()))?;
        let date = row.date?;
        Some((&row.puzzle, date, weekday.since(date.0.weekday())))
    }));
    let Some(&(puzzle, date, early)) = meant.iter().find(|(.., early)| *early != 0) else {
        return Ok(());
    };
    let are_in_order = meant.iter().all(|(.., other)| *other == early);
    Err(BookError::WrongWeekday {
        place: puzzle.place.to_string(),
        level: puzzle.levelled.level.clone(),
        date,
        first_day: if are_in_order {
            first_day.and_then(|day| day.after(early as u64))
        } else {
            None
        },
    })
}
