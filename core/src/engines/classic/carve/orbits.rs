//! The groups of cells that a symmetry keeps or erases together, and the counts that they make.

use std::sync::LazyLock;

use crate::runtime::Stream;
use crate::vocabulary::{Cell, CellSet, Symmetry};

/// The orbits of one symmetry.
#[derive(Debug)]
pub struct Orbits {
    symmetry: Symmetry,
    /// The first cell of each orbit, which names it.
    firsts: Vec<Cell>,
    /// The orbit of each cell, and its size.
    of_cell: [CellSet; 81],
    sizes: [u8; 81],
}

static TABLE: LazyLock<Vec<Orbits>> = LazyLock::new(|| {
    let orbits = |&symmetry: &Symmetry| {
        let of_cell = std::array::from_fn(|index| symmetry.orbit(Cell::new(index)));
        let firsts = symmetry.orbits().filter_map(CellSet::first).collect();
        Orbits { symmetry, firsts, of_cell, sizes: of_cell.map(|orbit| orbit.len() as u8) }
    };
    Symmetry::ALL.iter().map(orbits).collect()
});

impl Default for &'static Orbits {
    fn default() -> Self {
        Orbits::of(Symmetry::None)
    }
}

impl Orbits {
    pub fn of(symmetry: Symmetry) -> &'static Self {
        TABLE.iter().find(|orbits| orbits.symmetry == symmetry).expect("the table has them all")
    }

    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The orbit of `cell`.
    #[inline(always)]
    pub fn around(&self, cell: Cell) -> CellSet {
        self.of_cell[cell.index()]
    }

    /// The size of that orbit. Counting its bits is slow on the baseline CPU.
    #[inline(always)]
    fn size(&self, cell: Cell) -> usize {
        self.sizes[cell.index()].into()
    }

    /// Whether some of the orbits hold exactly `count` cells together.
    pub fn can_make(&self, count: usize) -> bool {
        self.firsts.iter().map(|&first| self.size(first)).fold(Sums::ZERO, Sums::or_with).has(count)
    }

    /// The orbits among `cells`.
    pub fn among(&self, cells: CellSet) -> impl Iterator<Item = CellSet> + Clone {
        let firsts = self.firsts.iter().filter(move |&&first| self.meets(first, cells));
        firsts.map(|&first| self.around(first))
    }

    /// Whether the orbit of `cell` has any of `cells`.
    #[inline(always)]
    fn meets(&self, cell: Cell, cells: CellSet) -> bool {
        !(self.around(cell) & cells).is_empty()
    }

    /// The orbits among `cells`, in a random order.
    pub fn tour(&'static self, cells: CellSet, stream: &mut Stream) -> Tour {
        let mut firsts = self.firsts.clone();
        if cells != CellSet::ALL {
            // `retain` would mispredict at every other cell.
            let mut kept = 0;
            for &first in &self.firsts {
                firsts[kept] = first;
                kept += usize::from(self.meets(first, cells));
            }
            firsts.truncate(kept);
        }
        stream.shuffle(&mut firsts);
        Tour { orbits: self, firsts, sums: Vec::new() }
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

    fn or_with(self, size: usize) -> Self {
        Self(self.0 | self.0 << size)
    }

    fn has(self, total: usize) -> bool {
        total <= 81 && self.0 >> total & 1 == 1
    }
}

/// Orbits that are visited once each, from the last to the first.
pub struct Tour {
    orbits: &'static Orbits,
    firsts: Vec<Cell>,
    /// For each orbit, the totals that those visited after it can make. Filled on first use.
    sums: Vec<Sums>,
}

impl Tour {
    /// The next orbit. With `wanted`, the next after which exactly that many cells in all can
    /// still be taken, so that a half turn, say, keeps its centre for an odd count.
    #[inline(always)]
    pub fn next(&mut self, wanted: Option<usize>) -> Option<CellSet> {
        match wanted {
            None => self.firsts.pop().map(|first| self.orbits.around(first)),
            Some(wanted) => self.next_toward(wanted),
        }
    }

    /// The first cell of each orbit that is left, from the last to be visited.
    pub fn into_firsts(self) -> Vec<Cell> {
        self.firsts
    }

    fn next_toward(&mut self, wanted: usize) -> Option<CellSet> {
        if wanted == 0 {
            return None;
        }
        if self.sums.is_empty() {
            let mut sums = Sums::ZERO;
            self.sums.extend(self.firsts.iter().map(|&first| {
                let more = sums.or_with(self.orbits.size(first));
                std::mem::replace(&mut sums, more)
            }));
        }
        loop {
            let first = self.firsts.pop()?;
            let rest = wanted.checked_sub(self.orbits.size(first));
            if rest.is_some_and(|rest| self.sums[self.firsts.len()].has(rest)) {
                return Some(self.orbits.around(first));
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
