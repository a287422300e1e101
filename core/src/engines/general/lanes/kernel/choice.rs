//! Where each lane guesses: in a square with the fewest candidates, and among those in the one that is tied
//! to the most others.
//!
//! Two cleverer choices were measured and lost: squares whose guesses have often failed, and squares whose
//! houses are the most open.

use super::sliced::Sliced;
use crate::runtime::simd::Vector;

impl<V: Vector> Sliced<'_, V> {
    /// The number of that square in each lane that has an open one. Five candidates count as any more do. A
    /// square counts as having more by its handicap, if there are any.
    #[inline(always)]
    pub fn choose(&self, handicaps: &[u16]) -> V {
        let one = V::splat(1);
        let filled = V::splat(u16::MAX);
        let mut least = filled;
        let mut chosen = V::splat(0);
        for &square in &self.tables.by_ties {
            let from_second = self.get(square).without_lowest();
            let from_third = from_second.without_lowest();
            let from_fourth = from_third.without_lowest();
            let lacking = one.where_none(from_third)
                + one.where_none(from_fourth)
                + one.where_none(from_fourth.without_lowest());
            let most = V::splat(5 + handicaps.get(square.index()).copied().unwrap_or(0));
            let lower = least.min((most - lacking) | filled.where_none(from_second));
            let number = V::splat(square.index() as u16);
            chosen = number ^ (number ^ chosen).where_none(lower ^ least);
            least = lower;
        }
        chosen
    }
}
