//! Locked triples. A triad has three cells, so it holds exactly three digits:
//!
//! - If only three can be in it, they all are, and so they leave the rest of the box.
//! - If three can be nowhere else in the box, they fill it, and so all others leave it.
//!
//! This doubles the cost of a sweep, which an ordinary search does not win back.

use super::sweep::Triads;
use crate::runtime::simd::Vector;

/// Applies both rules to the six triads of a box.
#[inline(always)]
pub fn locked_triples<V: Vector>(cells: &mut [V; 9], clashes: &mut V) {
    let triads = Triads::of(cells);
    let (rows, columns) = (shut_out(triads.rows, clashes), shut_out(triads.columns, clashes));
    for (place, cell) in cells.iter_mut().enumerate() {
        *cell = cell.without(rows[place / 3] | columns[place % 3]);
    }
}

/// The digits that must leave each of three parallel triads.
#[inline(always)]
fn shut_out<V: Vector>(triads: [V; 3], clashes: &mut V) -> [V; 3] {
    let roaming = V::majority(triads);
    let (mut naked, mut crowded_out) = (triads, triads);
    let mut scarcest = V::splat(u16::MAX);
    for (line, possible) in triads.into_iter().enumerate() {
        let third_possible = from_third(possible);
        let third_confined = from_third(possible.without(roaming));
        naked[line] = possible ^ possible.where_any(third_possible.without_lowest());
        crowded_out[line] = roaming.where_any(third_confined);
        scarcest = scarcest.min(third_possible);
        // Four digits do not fit.
        *clashes = *clashes | third_confined.without_lowest();
    }
    // Two do not fill it.
    *clashes = *clashes | (V::splat(1) ^ V::splat(1).where_any(scarcest));
    let ([a, b, c], [not_a, not_b, not_c]) = (naked, crowded_out);
    [not_a | b | c, a | not_b | c, a | b | not_c]
}

/// Each set without its two lowest digits: empty unless it has three or more.
#[inline(always)]
fn from_third<V: Vector>(digits: V) -> V {
    digits.without_lowest().without_lowest()
}
