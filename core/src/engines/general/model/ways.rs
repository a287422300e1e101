//! The ways in which some squares can make a sum with different digits.

use super::MOST_SQUARES;
use crate::vocabulary::{Symbol, SymbolSet, combinations};

/// What the combinations that fit some squares have between them.
#[derive(Clone, Copy, Default)]
pub struct Ways {
    pub count: usize,
    /// The digits that all of them have.
    pub needed: SymbolSet,
    /// For each square, its candidates that some combination uses.
    pub fitting: [SymbolSet; MOST_SQUARES],
}

impl Ways {
    /// The ways for squares with these `marks` to make `sum` with different digits.
    pub fn new(marks: &[SymbolSet], sum: usize) -> Self {
        if let &[a, b] = marks {
            return Self::of_pair(a, b, sum);
        }
        let among = marks.iter().fold(SymbolSet::EMPTY, |all, &mark| all | mark);
        let mut ways = Self { needed: among, ..Self::default() };
        for digits in combinations(marks.len(), sum, among) {
            if let Some(fitting) = Self::deal(digits, marks) {
                ways.count += 1;
                ways.needed &= digits;
                ways.fitting.iter_mut().zip(fitting).for_each(|(all, more)| *all |= more);
            }
        }
        ways
    }

    /// Most sums have two squares, and those need no table.
    fn of_pair(a: SymbolSet, b: SymbolSet, sum: usize) -> Self {
        let rests = |digits: SymbolSet| {
            let mirrored = u32::from(digits.bits()).reverse_bits();
            SymbolSet::from_bits(
                mirrored.checked_shr(33_u32.wrapping_sub(sum as u32)).unwrap_or(0) as u16
            )
        };
        let half = if sum.is_multiple_of(2) { Symbol::new(sum as u8 / 2) } else { None };
        let half = SymbolSet::from_iter(half);
        let mut ways = Self::default();
        ways.fitting[0] = (a & rests(b)) - half;
        ways.fitting[1] = rests(ways.fitting[0]);
        let used = ways.fitting[0] | ways.fitting[1];
        ways.count = used.len() / 2;
        Self { needed: if ways.count == 1 { used } else { SymbolSet::EMPTY }, ..ways }
    }

    /// Where `digits` can go, as far as singles tell. That is exact for up to three squares.
    #[inline]
    pub fn deal(digits: SymbolSet, marks: &[SymbolSet]) -> Option<[SymbolSet; MOST_SQUARES]> {
        let mut all = [SymbolSet::EMPTY; MOST_SQUARES];
        let fitting = &mut all[..marks.len()];
        fitting.iter_mut().zip(marks).for_each(|(fitting, &mark)| *fitting = mark & digits);
        loop {
            let [mut once, mut twice, mut fixed] = [SymbolSet::EMPTY; 3];
            for &mark in fitting.iter() {
                if !mark.has_several() {
                    if mark.is_empty() || mark.meets(fixed) {
                        return None;
                    }
                    fixed |= mark;
                }
                (once, twice) = (once | mark, twice | once & mark);
            }
            let (hidden, mut is_settled) = (once - twice - fixed, true);
            if once != digits {
                return None;
            }
            for mark in fitting.iter_mut().filter(|it| it.has_several() && it.meets(hidden | fixed))
            {
                *mark = if mark.meets(hidden) { *mark & hidden } else { *mark - fixed };
                if mark.has_several() && mark.meets(hidden) {
                    return None;
                }
                is_settled = false;
            }
            if is_settled {
                return Some(all);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(digits: &[u8]) -> SymbolSet {
        digits.iter().copied().filter_map(Symbol::new).collect()
    }

    #[test]
    fn the_well_known_sums_have_one_way() {
        let all = SymbolSet::lowest(9);
        for (sum, digits) in [(3, &[1, 2][..]), (17, &[8, 9]), (7, &[1, 2, 4]), (29, &[5, 7, 8, 9])]
        {
            let ways = Ways::new(&vec![all; digits.len()], sum);
            assert_eq!((ways.count, ways.needed), (1, set(digits)));
        }
        assert_eq!(Ways::new(&[all; 3], 15).count, 8);
    }

    #[test]
    fn candidates_narrow_the_ways() {
        let ways = Ways::new(&[set(&[1, 2, 6]), set(&[4, 5, 9]), set(&[1, 2, 3, 4])], 9);
        assert_eq!(ways.fitting[..3], [set(&[1, 2]), set(&[4, 5]), set(&[3])]);
        assert_eq!((ways.count, ways.needed), (2, set(&[3])));
    }
}
