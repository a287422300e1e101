//! What the dates of an order decide: its count, and the level of each weekday.

use super::feasible::refuse_if;
use super::options::Counted;
use super::round_robin::RoundRobin;
use super::{Order, OrderError};
use crate::vocabulary::{Calendar, Weekdays, is_weekday};

impl Order {
    /// The days of its puzzles, if they have any.
    pub(super) fn calendar(&self) -> Option<Calendar> {
        let days = self.days.iter().copied().reduce(Weekdays::union).unwrap_or_default();
        Some(Calendar { from: self.from_date?, days })
    }
}

/// Gives `order` the count that its last day implies. Unless it names levels, each day gets the level of its weekday,
/// where the set has such levels.
pub fn complete(order: &mut Order) -> Result<(), OrderError> {
    let Some(calendar) = order.calendar() else {
        return refuse_if(
            !order.days.is_empty() || order.to_date.is_some(),
            OrderError::NoFirstDay,
        );
    };
    if let Some(last) = order.to_date.take() {
        refuse_if(order.has_count(), OrderError::CountAndLastDay)?;
        let count = calendar.days_until(last);
        refuse_if(count == 0, OrderError::NoDay)?;
        order.count = Some(count);
    }
    let week = (0..calendar.days_in_a_week()).filter_map(|earlier| calendar.day(earlier));
    let names = Vec::from_iter(week.map(|date| date.weekday_name()));
    if order.level.is_empty() && names.iter().all(|name| order.levels.named(name).is_ok()) {
        order.level = names.into_iter().map(|name| Counted(name.into(), None)).collect();
    }
    Ok(())
}

/// Refuses days past the end of the calendar, and a weekday's level on another weekday.
pub fn check(order: &Order, turns: &RoundRobin) -> Result<(), OrderError> {
    let Some(calendar) = order.calendar() else { return Ok(()) };
    let day_of = |id: u64| calendar.day(id.saturating_sub(1)).ok_or(OrderError::PastLastDay);
    day_of(turns.total())?;
    if !order.level.iter().any(|Counted(name, _)| is_weekday(name)) {
        return Ok(());
    }
    for id in 1..=turns.total() {
        // Where bands of ratings take turns, there is one level for all.
        let Counted(level, _) = &order.level[turns.turn_of(id).min(order.level.len() - 1)];
        let date = day_of(id)?;
        if is_weekday(level) && !level.eq_ignore_ascii_case(date.weekday_name()) {
            return Err(OrderError::WrongWeekday { level: level.clone(), date });
        }
    }
    Ok(())
}
