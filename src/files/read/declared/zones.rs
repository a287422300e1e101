//! Extra regions that a file lists cell by cell.

use crate::vocabulary::{Constraint, Kind, Rules, SquareSet};

/// `kind` with the diagonals and the windows that are all among the `zones`.
pub fn add_zones(mut kind: Kind, zones: &[SquareSet]) -> Kind {
    for constraint in [Constraint::Diagonals, Constraint::Windoku] {
        let Ok(wider) = kind.with(constraint) else { continue };
        let known = houses(kind);
        if houses(wider).iter().all(|house| zones.contains(house) || known.contains(house)) {
            kind = wider;
        }
    }
    kind
}

/// The houses of `kind`, with boxes in place of any jigsaw pieces.
fn houses(kind: Kind) -> Vec<SquareSet> {
    Rules::bare(kind).houses().into_iter().map(|house| house.squares.iter().collect()).collect()
}
