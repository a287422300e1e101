//! Roughly how many puzzles a spec has, to tell whether an order could make one twice.
//!
//! Counts are given as their logarithms to base 2, and err on the low side.

use super::{ClueAim, Reach, VariantSpec, orbits};
use crate::vocabulary::{Kind, Pair, Rules, SquareSet, SymbolSet};

/// The sets of clues that leave one solution are fewer than all sets of their size. They have about this
/// share of the bits.
const SOUND_SHARE: f64 = 0.75;

/// The bits of the number of puzzles that the scarcest target of `spec` has. `reaches` has its symmetries.
pub fn population_bits(spec: &VariantSpec, reaches: &[Reach]) -> f64 {
    let grids = grid_bits(spec.kind);
    if spec.pattern.is_some() {
        return grids;
    }
    let mut layouts = f64::INFINITY;
    for reach in reaches {
        let orbits = orbits(spec.kind.sheet(), reach.symmetry).len();
        for target in spec.targets.iter().filter(|target| target.symmetry == reach.symmetry) {
            let clues = if spec.clues == ClueAim::Exact {
                target.clues
            } else {
                target.clues.max(reach.floor)
            };
            let blanks = spec.kind.cells().saturating_sub(clues);
            let chosen = clues.min(blanks) * orbits / spec.kind.cells();
            layouts = layouts.min(binomial_bits(orbits, chosen));
        }
    }
    grids + SOUND_SHARE * layouts
}

/// The bits of the number of solved grids: those of the plain size, less what each further house and
/// each pair rules out.
fn grid_bits(kind: Kind) -> f64 {
    let side = kind.side();
    let plain = match side {
        4 => 8.0,
        6 => 24.0,
        8 => 54.0,
        9 => 72.0,
        _ => 150.0,
    };
    let rules = Rules::bare(kind);
    let houses = Vec::from_iter(rules.houses().iter().map(|it| SquareSet::from_iter(&it.squares)));
    let further_houses = houses.len().saturating_sub(3 * side * kind.sheet().corners().len());
    let cost_of_pair = |Pair { squares: [a, b], relation }| {
        let must_differ = houses.iter().any(|house| house.contains(a) && house.contains(b));
        let mut all = 0;
        let mut allowed = 0;
        for digit in kind.digits() {
            let mut others = kind.digits();
            if must_differ {
                others -= SymbolSet::of(digit);
            }
            all += others.len();
            allowed += (others - relation.forbidden(digit)).len();
        }
        (all as f64 / allowed as f64).log2()
    };
    let cost_of_pairs: f64 = rules.pairs().map(cost_of_pair).sum();
    (plain - (further_houses * side) as f64 - cost_of_pairs).max(0.0)
}

/// The bits of the number of ways to choose some items of `all`.
fn binomial_bits(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|taken| ((all - taken) as f64 / (taken + 1) as f64).log2()).sum()
}
