//! The groups of cells that a symmetry keeps or erases together, and the counts that they make.

use std::sync::LazyLock;

use crate::board::{CellSet, Symmetry};
use crate::random::Stream;

/// The orbits of one symmetry.
#[derive(Debug)]
pub struct Orbits {
    symmetry: Symmetry,
    orbits: Vec<CellSet>,
}

static TABLE: LazyLock<Vec<Orbits>> = LazyLock::new(|| {
    Symmetry::ALL
        .iter()
        .map(|&symmetry| Orbits { symmetry, orbits: symmetry.orbits().collect() })
        .collect()
});

impl Orbits {
    pub fn of(symmetry: Symmetry) -> &'static Self {
        TABLE.iter().find(|orbits| orbits.symmetry == symmetry).expect("the table has them all")
    }

    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// Whether some of the orbits hold exactly `count` cells together.
    pub fn can_make(&self, count: usize) -> bool {
        self.orbits.iter().fold(Sums::ZERO, |sums, &orbit| sums.or_with(orbit)).has(count)
    }

    /// The orbits among `cells`.
    pub fn among(&self, cells: CellSet) -> impl Iterator<Item = CellSet> + Clone {
        self.orbits.iter().copied().filter(move |&orbit| !(orbit & cells).is_empty())
    }

    /// The orbits among `cells`, in a random order.
    pub fn tour(&self, cells: CellSet, stream: &mut Stream) -> Tour {
        let mut orbits = self.orbits.clone();
        if cells != CellSet::ALL {
            orbits.retain(|&orbit| !(orbit & cells).is_empty());
        }
        stream.shuffle(&mut orbits);
        Tour { orbits, sums: Vec::new() }
    }

    /// The fewest clues that the search is let loose on.
    pub fn search_floor(&self) -> usize {
        match self.symmetry {
            Symmetry::None => 17,
            Symmetry::QuarterTurn | Symmetry::BothMirrors | Symmetry::Full => 20,
            _ => 18,
        }
    }

    /// The fewest clues at which erasing is still the best way to an exact count: it ends at or
    /// below them about once in 600 grids or more often. Orders for this many and more are
    /// promised never to change, so neither may these numbers.
    pub fn erasing_floor(&self) -> usize {
        match self.symmetry {
            Symmetry::None => 22,
            Symmetry::Diagonal | Symmetry::AntiDiagonal => 23,
            Symmetry::BothMirrors => 26,
            Symmetry::Full => 28,
            _ => 24,
        }
    }
}

/// The totals that some choice of orbits can have: bit `n` stands for `n` cells.
#[derive(Clone, Copy)]
struct Sums(u128);

impl Sums {
    const ZERO: Self = Self(1);

    fn or_with(self, orbit: CellSet) -> Self {
        Self(self.0 | self.0 << orbit.len())
    }

    fn has(self, total: usize) -> bool {
        total <= 81 && self.0 >> total & 1 == 1
    }
}

/// Orbits that are visited once each, from the last to the first.
pub struct Tour {
    orbits: Vec<CellSet>,
    /// For each orbit, the totals that those visited after it can make. Filled on first use.
    sums: Vec<Sums>,
}

impl Tour {
    /// The next orbit. With `wanted`, the next after which exactly that many cells in all can
    /// still be taken, so that a half turn, say, keeps its centre for an odd count.
    #[inline(always)]
    pub fn next(&mut self, wanted: Option<usize>) -> Option<CellSet> {
        match wanted {
            None => self.orbits.pop(),
            Some(wanted) => self.next_toward(wanted),
        }
    }

    fn next_toward(&mut self, wanted: usize) -> Option<CellSet> {
        if self.sums.is_empty() {
            let step = |sums: &mut Sums, &orbit| Some(std::mem::replace(sums, sums.or_with(orbit)));
            self.sums = self.orbits.iter().scan(Sums::ZERO, step).collect();
        }
        loop {
            let orbit = self.orbits.pop()?;
            if wanted
                .checked_sub(orbit.len())
                .is_some_and(|rest| self.sums[self.orbits.len()].has(rest))
            {
                return Some(orbit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_makes_four_k_or_one_more() {
        for count in 0..90 {
            assert_eq!(
                Orbits::of(Symmetry::QuarterTurn).can_make(count),
                count % 4 < 2 && count <= 81
            );
        }
    }

    #[test]
    fn a_tour_lands_exactly_on_any_count_that_can_be_made() {
        let mut stream = Stream::new(&[3]);
        for orbits in TABLE.iter() {
            for count in (0..=81).filter(|&count| orbits.can_make(count)) {
                let (mut tour, mut wanted) = (orbits.tour(CellSet::ALL, &mut stream), count);
                while let Some(orbit) = tour.next(Some(wanted)) {
                    wanted -= orbit.len();
                }
                assert_eq!(wanted, 0, "{count} with {}", orbits.symmetry);
            }
        }
    }
}
