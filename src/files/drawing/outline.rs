//! The line around some cells.

use std::collections::HashSet;

use super::Shape;
use crate::vocabulary::{Sheet, Square, SquareSet};

/// So many rows down and columns right.
type Heading = (isize, isize);

/// One side of a square, which faces outward.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    square: Square,
    outward: Heading,
}

/// Each closed line around `squares`, which runs `inset` inside their edge. Lengths are
/// in cells. The squares need not hang together, and may have holes.
pub fn outlines(sheet: Sheet, squares: &[Square], inset: f32) -> Vec<Shape> {
    let members = SquareSet::from_iter(squares);
    let member = |square, heading| sheet.step(square, heading).filter(|&it| members.contains(it));
    let (mut lines, mut walked) = (Vec::new(), HashSet::new());
    for (&square, outward) in itertools::iproduct!(squares, [(-1, 0), (0, 1), (1, 0), (0, -1)]) {
        let (mut edge, mut corners) = (Edge { square, outward }, Vec::new());
        while member(edge.square, edge.outward).is_none() && walked.insert(edge) {
            let Edge { square, outward } = edge;
            let ahead = (outward.1, -outward.0);
            let (at, out) = (sheet.coordinates(square), 0.5 - inset);
            let mut turn = |along: f32| {
                let x = at.column as f32 + 0.5 + out * outward.1 as f32 + along * ahead.1 as f32;
                let y = at.row as f32 + 0.5 + out * outward.0 as f32 + along * ahead.0 as f32;
                corners.push((x, y));
            };
            edge = match member(square, ahead).map(|next| (next, member(next, outward))) {
                None => {
                    turn(0.5 - inset);
                    Edge { square, outward: ahead }
                }
                Some((_, Some(square))) => {
                    turn(0.5 + inset);
                    Edge { square, outward: (-ahead.0, -ahead.1) }
                }
                Some((square, None)) => Edge { square, outward },
            };
        }
        lines.extend((!corners.is_empty()).then_some(Shape::Polygon(corners)));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(squares: &[usize]) -> Vec<Shape> {
        outlines(Sheet::square(4), &Vec::from_iter(squares.iter().map(|&it| Square::new(it))), 0.25)
    }

    #[test]
    fn an_l_has_six_corners_that_all_lie_inside_it() {
        let corners =
            [(0.75, 0.25), (0.75, 1.25), (1.75, 1.25), (1.75, 1.75), (0.25, 1.75), (0.25, 0.25)];
        assert_eq!(around(&[0, 4, 5]), [Shape::Polygon(corners.into())]);
    }

    #[test]
    fn a_hole_and_a_cell_apart_have_lines_of_their_own() {
        assert_eq!(around(&[0, 1, 2, 4, 6, 8, 9, 10]).len(), 2);
        assert_eq!(around(&[0, 5]).len(), 2);
    }
}
