//! A random first row; the rest of the top band, and then of the left stack, by choosing and
//! permuting triples; the last four boxes by a search that backs up at a clash.

use super::shuffled_digits;
use crate::engines::classic::solve::{Candidates, DigitOrder, Lane};
use crate::runtime::Stream;
use crate::vocabulary::{Cell, Digit, Grid};

type Triples = [[Digit; 3]; 3];

pub async fn fill(lane: Lane<'_>, stream: &mut Stream) -> Option<Grid> {
    let digits = shuffled_digits(stream);
    let first_row: Triples = std::array::from_fn(|n| digits.as_chunks().0[n]);
    let [second_row, third_row] = complete(first_row, stream);
    let band = [first_row, second_row, third_row];
    let first_box: Triples = std::array::from_fn(|column| band.map(|row| row[0][column]));
    let boxes_below = complete(first_box, stream);

    let mut grid = Grid::EMPTY;
    for n in 0..9 {
        for (row, triples) in band.iter().enumerate() {
            grid.set(Cell::at(row, n), Some(triples[n / 3][n % 3]));
        }
        for (below, columns) in boxes_below.iter().enumerate() {
            grid.set(Cell::at(3 + 3 * below + n % 3, n / 3), Some(columns[n / 3][n % 3]));
        }
    }
    lane.first(&Candidates::of(&grid), DigitOrder::random(stream)).await
}

/// Two more sets of triples, so that each set, and each place across the three sets, holds every
/// digit. In the first of them, each triple takes `k` digits from the next triple of `given`, and
/// the rest from the one after; the second takes what is left. There are 1, 27, 27 and 1 ways for
/// `k` from 0 to 3.
fn complete(mut given: Triples, stream: &mut Stream) -> [Triples; 2] {
    let k = match stream.below(56) {
        0 => 0,
        1..28 => 1,
        28..55 => 2,
        _ => 3,
    };
    given.iter_mut().for_each(|triple| stream.shuffle(triple));
    [(1, 2), (2, 1)].map(|(head, tail)| {
        std::array::from_fn(|place| {
            let mut triple =
                std::array::from_fn(|n| given[(place + if n < k { head } else { tail }) % 3][n]);
            stream.shuffle(&mut triple);
            triple
        })
    })
}
