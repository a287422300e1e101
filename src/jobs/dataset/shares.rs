//! The three splits, and how the puzzles are shared among them.

use std::cmp::Reverse;
use std::str::FromStr;

use crate::runtime::named_enum;

named_enum! {
    /// One of a dataset's three parts.
    #[non_exhaustive]
    pub enum Split {
        /// What a model learns from.
        Train = "train",
        /// What it is tuned on.
        Validation = "validation",
        /// What it is scored on.
        Test = "test",
    }
}

/// The ratio of the splits' sizes, written `80/10/10`, or `90/10` for no validation split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shares([u64; 3]);

/// A text is not a ratio of splits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a ratio such as 80/10/10 (train, validation, test) or 90/10 (train, test)")]
#[non_exhaustive]
pub struct ParseSharesError;

/// `80/10/10`.
impl Default for Shares {
    fn default() -> Self {
        Self([8, 1, 1])
    }
}

impl Shares {
    /// The splits whose share is not zero.
    pub fn splits(self) -> impl Iterator<Item = Split> + Clone {
        Split::ALL.iter().copied().filter(move |&split| self.0[split as usize] > 0)
    }

    /// The shares of the puzzles that are left when the test split is chosen by other means.
    pub(super) fn without_test(self) -> Self {
        let [train, validation, _] = self.0;
        Self([train.max(u64::from(validation == 0)), validation, 0])
    }

    /// The same splits, and the test split.
    pub(super) fn with_test(self) -> Self {
        let [train, validation, _] = self.without_test().0;
        Self([train, validation, 1])
    }

    /// The sizes of the splits of `total` puzzles.
    pub(super) fn sizes(self, total: u64) -> [u64; 3] {
        apportion(total, self.0)
    }
}

impl FromStr for Shares {
    type Err = ParseSharesError;

    fn from_str(text: &str) -> Result<Self, ParseSharesError> {
        let millionths = |part: &str| {
            let share = part.trim().parse::<f64>().ok();
            let share = share.filter(|&it| it == 0.0 || (1e-6..=1e12).contains(&it));
            share.map(|share| (share * 1e6).round() as u64).ok_or(ParseSharesError)
        };
        match text.split('/').map(millionths).collect::<Result<Vec<_>, _>>()?[..] {
            [0, 0] | [0, 0, 0] => Err(ParseSharesError),
            [train, test] => Ok(Self([train, 0, test])),
            [train, validation, test] => Ok(Self([train, validation, test])),
            _ => Err(ParseSharesError),
        }
    }
}

/// Divides `total` in the ratio of `weights`. What rounding down leaves over goes to the largest
/// remainders, so the parts add up and each is off by less than one.
pub(super) fn apportion(total: u64, weights: [u64; 3]) -> [u64; 3] {
    let whole = u128::from(weights.iter().sum::<u64>().max(1));
    let scaled = weights.map(|weight| u128::from(weight) * u128::from(total));
    let mut parts = scaled.map(|scaled| (scaled / whole) as u64);
    let mut by_remainder = [0, 1, 2];
    by_remainder.sort_by_key(|&n| Reverse(scaled[n] % whole));
    let left_over = total - parts.iter().sum::<u64>();
    by_remainder.iter().take(left_over as usize).for_each(|&n| parts[n] += 1);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_way_to_write_a_ratio_gives_sizes_that_add_up() {
        let sizes = |text: &str, total| text.parse::<Shares>().unwrap().sizes(total);
        for text in ["80/10/10", "8/1/1", "0.8/0.1/0.1", "2400000/300000/300000"] {
            assert_eq!(sizes(text, 3_000_000), [2_400_000, 300_000, 300_000]);
        }
        assert_eq!(sizes("80/10/10", 17), [13, 2, 2]);
        assert_eq!(sizes("90/10", 15), [14, 0, 1]);
        assert_eq!(sizes("0/1/1", 1), [0, 1, 0]);
    }

    #[test]
    fn what_is_no_ratio_is_refused() {
        for text in ["", "80", "0/0/0", "1/1/1/1", "80/-10/10", "a/b", "nan/1", "inf/1", "80,20"] {
            assert_eq!(text.parse::<Shares>(), Err(ParseSharesError), "{text}");
        }
    }
}
