//! What the law of a bond leaves of the candidates of its squares.
//!
//! Each function keeps every digit that some way to obey the law has, and decides a bond that is full. With fewer
//! candidates it never keeps more, so the lanes come to one fixed point in any order.

use std::ops::RangeInclusive;

use super::{MOST_SQUARES, Ways};
use crate::vocabulary::{Law, Successors, Symbol, SymbolSet, combinations, ones};

/// Some candidates for each square of a bond.
pub type Fitting = [SymbolSet; MOST_SQUARES];
/// For each square of a bond, the places of the others that it sees.
pub type Sight = [u16; MOST_SQUARES];

/// A set of sums, with a bit for each.
type Sums = u128;

/// The squares of a sum are taken so many at a time, where they see each other.
const MOST_IN_SIGHT: usize = 3;

/// Those of `marks` that fit `law`, unless it cannot be obeyed.
pub fn fitting(law: &Law, marks: &[SymbolSet], sight: &Sight) -> Option<Fitting> {
    let mut fitting = Fitting::default();
    let own = &mut fitting[..marks.len()];
    match law {
        Law::Steps(table) => steps(table, marks, own),
        Law::Total(total) => _ = addends(marks, sight, 1 << total, own),
        Law::FirstIsTotal => {
            let sight = without_first(sight);
            let totals = addends(&marks[1..], &sight, as_sums(marks[0]), &mut own[1..]);
            own[0] = SymbolSet::from_bits((totals >> 1) as u16);
        }
        Law::Run => runs(marks).for_each(|(_, dealt)| add(own, &dealt)),
        Law::Contains(listed) => place_listed(listed, 0, &mut marks_of(marks), sight, own),
        Law::Between(total) => each_sandwich(*total, marks, |_, dealt| add(own, dealt)),
    }
    own.iter().all(|marks| !marks.is_empty()).then_some(fitting)
}

/// What the squares after the first see of each other.
pub fn without_first(sight: &Sight) -> Sight {
    std::array::from_fn(|place| sight.get(place + 1).map_or(0, |seen| seen >> 1))
}

fn marks_of(marks: &[SymbolSet]) -> Fitting {
    std::array::from_fn(|place| marks.get(place).copied().unwrap_or_default())
}

fn add(all: &mut [SymbolSet], more: &[SymbolSet]) {
    all.iter_mut().zip(more).for_each(|(all, &more)| *all |= more);
}

fn union(marks: &[SymbolSet]) -> SymbolSet {
    marks.iter().fold(SymbolSet::EMPTY, |all, &mark| all | mark)
}

fn steps(table: &Successors, marks: &[SymbolSet], fitting: &mut [SymbolSet]) {
    fitting[0] = marks[0];
    for place in 1..marks.len() {
        fitting[place] = marks[place] & table.after_any(fitting[place - 1]);
    }
    for place in (1..marks.len()).rev() {
        fitting[place - 1] &= table.before_any(fitting[place]);
    }
}

fn as_sums(digits: SymbolSet) -> Sums {
    Sums::from(digits.bits()) << 1
}

/// The sums that different digits of `marks` make, without those that are `used`.
fn sums_of(marks: &[SymbolSet], used: SymbolSet) -> Sums {
    match marks {
        [] => 1,
        [last] => as_sums(*last - used),
        [first, rest @ ..] => (*first - used).into_iter().fold(0, |all, digit| {
            all | sums_of(rest, used | SymbolSet::of(digit)) << digit.value()
        }),
    }
}

/// The places of `marks` in groups of neighbours that all see each other.
fn groups<'a>(
    marks: &'a [SymbolSet],
    sight: &'a Sight,
) -> impl Iterator<Item = std::ops::Range<usize>> + 'a {
    let mut start = 0;
    std::iter::from_fn(move || {
        let sees_those_before =
            |&place: &usize| (start..place).all(|other| sight[place] >> other & 1 == 1);
        let size = (start..marks.len()).take(MOST_IN_SIGHT).take_while(sees_those_before).count();
        start += size;
        (size > 0).then(|| start - size..start)
    })
}

/// The sums that `marks` can make, from the least to the most.
pub fn sum_bounds(marks: &[SymbolSet], sight: &Sight) -> RangeInclusive<u32> {
    let all = groups(marks, sight).map(|group| sums_of(&marks[group], SymbolSet::EMPTY));
    let (least, most) = all.fold((0, 0), |(least, most), sums| {
        (least + sums.trailing_zeros(), most + sums.checked_ilog2().unwrap_or(0))
    });
    least..=most
}

/// Notes the digits with which `marks` make one of the `wanted` sums, and returns the sums that they make.
fn addends(
    marks: &[SymbolSet],
    sight: &Sight,
    mut wanted: Sums,
    fitting: &mut [SymbolSet],
) -> Sums {
    // For each group: its places, the sums that it makes, and those that the groups before it make.
    let mut stages = [(0, 0, 0, 0); MOST_SQUARES];
    let mut count = 0;
    let mut so_far: Sums = 1;
    for group in groups(marks, sight) {
        let own = sums_of(&marks[group.clone()], SymbolSet::EMPTY) as u32;
        stages[count] = (group.start, group.end, own, so_far);
        count += 1;
        so_far = ones(own).fold(0, |all, sum| all | so_far << sum);
    }
    let made = so_far & wanted;
    for &(start, end, own, before) in stages[..count].iter().rev() {
        let useful = ones(own).filter(|sum| before << sum & wanted != 0);
        let useful: Sums = useful.fold(0, |all, sum| all | 1 << sum);
        let mut group = marks_of(&marks[start..end]);
        for (turn, fitting) in fitting[start..end].iter_mut().enumerate() {
            group.swap(0, turn);
            let others = &group[1..end - start];
            let fits = |&digit: &Symbol| {
                sums_of(others, SymbolSet::of(digit)) << digit.value() & useful != 0
            };
            *fitting = group[0].into_iter().filter(fits).collect();
        }
        wanted = ones(own).fold(0, |all, sum| all | wanted >> sum);
    }
    made
}

/// Each run of digits that fits `marks`, and where its digits can go.
pub fn runs(marks: &[SymbolSet]) -> impl Iterator<Item = (SymbolSet, Fitting)> {
    let among = union(marks);
    let lowest = SymbolSet::lowest(marks.len()).bits();
    let all = among.into_iter().map(move |first| SymbolSet::from_bits(lowest << first.index()));
    all.filter(move |&run| (run - among).is_empty())
        .filter_map(|run| Some((run, Ways::deal(run, marks)?)))
}

/// Tries each way to give the `listed` digits a square of their own, beside those that are `taken`.
fn place_listed(
    listed: &[Symbol],
    taken: u16,
    marks: &mut Fitting,
    sight: &Sight,
    fitting: &mut [SymbolSet],
) {
    let Some((&digit, rest)) = listed.split_first() else {
        if marks[..fitting.len()].iter().all(|marks| !marks.is_empty()) {
            add(fitting, marks);
        }
        return;
    };
    for place in 0..fitting.len() {
        if taken >> place & 1 == 0 && marks[place].contains(digit) {
            let before = *marks;
            ones(sight[place]).for_each(|other| marks[other].remove(digit));
            marks[place] = SymbolSet::of(digit);
            place_listed(rest, taken | 1 << place, marks, sight, fitting);
            *marks = before;
        }
    }
}

/// Shows `take` each set of digits between the crusts that fits `marks`, and where all digits then go.
pub fn each_sandwich(total: usize, marks: &[SymbolSet], mut take: impl FnMut(SymbolSet, &Fitting)) {
    let side = marks.len();
    let crusts = SymbolSet::from_bits(1 | 1 << (side - 1));
    let middle = SymbolSet::lowest(side) - crusts;
    for size in 0..=middle.len() {
        for inside in combinations(size, total, middle) {
            for first in 0..side - size - 1 {
                let last = first + size + 1;
                if (marks[first] | marks[last]) & crusts != crusts {
                    continue;
                }
                let mut dealt = marks_of(marks);
                let mut is_possible = true;
                for (place, marks) in dealt[..side].iter_mut().enumerate() {
                    *marks &= match place {
                        _ if place == first || place == last => crusts,
                        _ if first < place && place < last => inside,
                        _ => middle - inside,
                    };
                    is_possible &= !marks.is_empty();
                }
                if is_possible && let Some(dealt) = Ways::deal(middle | crusts, &dealt[..side]) {
                    take(inside, &dealt);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::runtime::Stream;

    /// Holds each law against all the ways to fill a few squares.
    #[test]
    fn a_law_keeps_the_digits_of_every_way_and_decides_a_full_bond() {
        let stream = &mut Stream::new(&[26]);
        let digits = SymbolSet::lowest(6);
        for round in 0..3000 {
            let digit = |stream: &mut Stream| Symbol::from_index(stream.below(6));
            let (law, squares) = match round % 6 {
                0 => (Law::Steps(Successors::new(digits, |a, b| a.abs_diff(b) >= 3)), 4),
                1 => (Law::Total(5 + stream.below(20)), 5),
                2 => (Law::FirstIsTotal, 2 + stream.below(3)),
                3 => (Law::Run, 2 + stream.below(4)),
                4 => (Law::Contains((0..=stream.below(4)).map(|_| digit(stream)).collect()), 4),
                _ => (Law::Between(stream.below(15)), 6),
            };
            let mut sight = Sight::default();
            for (a, b) in (0..squares).tuple_combinations() {
                if matches!(law, Law::Between(_)) || stream.below(2) == 0 {
                    sight[a] |= 1 << b;
                    sight[b] |= 1 << a;
                }
            }
            let marks =
                (0..squares).map(|_| (0..=stream.below(6)).map(|_| digit(stream)).collect());
            let marks: Vec<SymbolSet> = marks.collect();
            let differ =
                |way: &Vec<Symbol>| (0..squares).all(|a| ones(sight[a]).all(|b| way[a] != way[b]));
            let kept = fitting(&law, &marks, &sight);
            for way in marks
                .iter()
                .map(|&marks| marks.into_iter())
                .multi_cartesian_product()
                .filter(differ)
            {
                let full = way.iter().map(|&digit| SymbolSet::of(digit)).collect_vec();
                assert_eq!(
                    fitting(&law, &full, &sight).is_some(),
                    law.holds(&way),
                    "{law:?} {way:?}"
                );
                let is_kept =
                    kept.is_some_and(|kept| way.iter().zip(kept).all(|(&a, b)| b.contains(a)));
                assert!(is_kept || !law.holds(&way), "{law:?} {marks:?} {way:?}");
            }
        }
    }
}
