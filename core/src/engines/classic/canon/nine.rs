//! Nine small numbers in one register.

/// Nine values below 16, such as a row of digits from 0, or an order of the columns. Each takes
/// four bits, the first place highest, so that two compare as they read:
///
/// ```text
///   place    0    1    2    3    4    5    6    7    8
///   bits   35-32  ...                               3-0
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nine(u64);

impl Nine {
    /// Greater than any row.
    pub const MAX: Self = Self(u64::MAX);

    /// The nine with `value(place)` at each place.
    #[inline(always)]
    pub fn from_fn(value: impl Fn(usize) -> usize) -> Self {
        let mut bits = 0;
        for place in 0..9 {
            bits |= (value(place) as u64) << shift(place);
        }
        Self(bits)
    }

    /// Its value at `place`.
    #[inline(always)]
    pub fn at(self, place: usize) -> usize {
        (self.0 >> shift(place) & 0xF) as usize
    }

    /// Its values at each of `places`. For permutations this is `self ∘ places`.
    #[inline(always)]
    pub fn gather(self, places: Self) -> Self {
        Self::from_fn(|n| self.at(places.at(n)))
    }

    /// The place of each value in a permutation.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        let mut bits = 0;
        for place in 0..9 {
            bits |= (place as u64) << shift(self.at(place));
        }
        Self(bits)
    }
}

#[inline(always)]
const fn shift(place: usize) -> usize {
    32 - 4 * place
}
