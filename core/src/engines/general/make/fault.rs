//! Drawing an earthquake's fault: a jagged line from one edge of the grid to another.

use std::ops::RangeInclusive;

use crate::runtime::Stream;
use crate::vocabulary::{Coordinates, Motion, Sheet, Square, Symmetry};

const LENGTHS: RangeInclusive<usize> = 8..=14;
const FEWEST_BENDS: usize = 4;
/// It steps as a king does.
const STEPS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A line can have only one of the motions of a symmetry, which takes it end to end.
pub fn draw(sheet: Sheet, symmetry: Symmetry, stream: &mut Stream) -> Vec<Square> {
    let motion = symmetry.motions().get(1).copied();
    std::iter::repeat_with(|| wander(sheet, motion, stream))
        .flatten()
        .find(|line| is_fault(sheet, line))
        .expect("the tries never end")
}

/// A bit for each edge that `square` lies on.
fn edges(sheet: Sheet, square: Square) -> u8 {
    let (Coordinates { row, column }, last) = (sheet.coordinates(square), sheet.side() - 1);
    [row == 0, row == last, column == 0, column == last]
        .into_iter()
        .fold(0, |all, it| all << 1 | u8::from(it))
}

fn offset(sheet: Sheet, from: Square, to: Square) -> (isize, isize) {
    let [from, to] = [from, to].map(|square| sheet.coordinates(square));
    (to.row as isize - from.row as isize, to.column as isize - from.column as isize)
}

/// Walks from an edge to an edge or, with a `motion`, to a square that it fixes and on by the image.
fn wander(sheet: Sheet, motion: Option<Motion>, stream: &mut Stream) -> Option<Vec<Square>> {
    let mut line =
        vec![Some(Square::new(stream.below(sheet.len()))).filter(|&it| edges(sheet, it) != 0)?];
    while line.len() <= *LENGTHS.end() {
        let last = line[line.len() - 1];
        let next = STEPS.iter().filter_map(|&step| sheet.step(last, step));
        let next = Vec::from_iter(next.filter(|&square| is_clear(sheet, &line, square)));
        let square = *next.get(stream.below(next.len().max(1)))?;
        line.push(square);
        match motion {
            Some(motion) if sheet.moved(square, motion) == square => {
                let back =
                    Vec::from_iter(line.iter().rev().skip(1).map(|&it| sheet.moved(it, motion)));
                return Some([line, back].concat());
            }
            _ if edges(sheet, square) != 0 => return motion.is_none().then_some(line),
            _ => {}
        }
    }
    None
}

/// Whether `line` can go on to `square` without touching itself, but for the corner of a bend.
fn is_clear(sheet: Sheet, line: &[Square], square: Square) -> bool {
    line.iter().rev().enumerate().skip(1).all(|(back, &earlier)| {
        let (down, right) = offset(sheet, earlier, square);
        down.abs().max(right.abs()) > 1 || (back == 1 && down != 0 && right != 0)
    })
}

fn is_fault(sheet: Sheet, line: &[Square]) -> bool {
    let steps = Vec::from_iter(line.windows(2).map(|pair| offset(sheet, pair[0], pair[1])));
    LENGTHS.contains(&line.len())
        && edges(sheet, line[0]) & edges(sheet, line[line.len() - 1]) == 0
        && steps.windows(2).filter(|pair| pair[0] != pair[1]).count() >= FEWEST_BENDS
        && (1..line.len()).all(|length| is_clear(sheet, &line[..length], line[length]))
}
