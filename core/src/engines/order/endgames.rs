//! The proof that a few blanks never need more than hidden singles in boxes, by trying them all.
//!
//! The candidates and the solutions of a position depend only on its blanks and their digits. Where
//! no house is down to one blank, ten blanks span five rows and five columns at most.

use std::array::from_fn;

use super::feasible::MOST_BLANKS_IF_TRIVIAL;

/// The band of each of five rows, or the stack of each of five columns, in every way that differs.
const SPREADS: [[usize; 5]; 3] = [[0, 0, 0, 1, 1], [0, 0, 0, 1, 2], [0, 0, 1, 1, 2]];

/// A blank's box, row and column, numbered from 0, 9 and 14.
type Blank = [usize; 3];
/// The digits that each house lacks, as bits.
type Lacking = [u16; 19];

/// Visits each set of blanks that has no full house.
fn each_shape(rows: &[[Blank; 5]], blanks: &mut Vec<Blank>, visit: &mut impl FnMut(&[Blank])) {
    let Some((row, rest)) = rows.split_first() else {
        let mut counts = [0; 19];
        blanks.iter().flatten().for_each(|&house| counts[house] += 1);
        if !blanks.is_empty() && !counts.contains(&1) {
            visit(blanks);
        }
        return;
    };
    let before = blanks.len();
    for choice in 0..32_u32 {
        if choice.count_ones() != 1
            && before + choice.count_ones() as usize <= MOST_BLANKS_IF_TRIVIAL
        {
            blanks.extend((0..5).filter(|n| choice >> n & 1 == 1).map(|n| row[n]));
            each_shape(rest, blanks, visit);
            blanks.truncate(before);
        }
    }
}

/// Visits each way to give the blanks digits, up to relabelling. A digit that is missing only once
/// is a single, so there are five at most.
fn each_filling(blanks: &[Blank], lacking: Lacking, used: u32, visit: &mut impl FnMut(Lacking)) {
    let Some((blank, rest)) = blanks.split_first() else { return visit(lacking) };
    for digit in 0..=used.min(4) {
        if blank.iter().all(|&house| lacking[house] >> digit & 1 == 0) {
            each_filling(rest, toggled(lacking, blank, digit), used.max(digit + 1), visit);
        }
    }
}

fn toggled(mut lacking: Lacking, blank: &Blank, digit: u32) -> Lacking {
    blank.iter().for_each(|&house| lacking[house] ^= 1 << digit);
    lacking
}

fn candidates(blank: &Blank, lacking: &Lacking) -> u16 {
    lacking[blank[0]] & lacking[blank[1]] & lacking[blank[2]]
}

fn solutions(blanks: &[Blank], lacking: Lacking) -> usize {
    let Some((blank, rest)) = blanks.split_first() else { return 1 };
    let digits = (0..5).filter(|digit| candidates(blank, &lacking) >> digit & 1 == 1);
    digits.map(|digit| solutions(rest, toggled(lacking, blank, digit))).sum()
}

fn has_single_in_box(blanks: &[Blank], lacking: &Lacking) -> bool {
    let (mut once, mut twice) = ([0; 9], [0; 9]);
    for blank in blanks {
        twice[blank[0]] |= once[blank[0]] & candidates(blank, lacking);
        once[blank[0]] |= candidates(blank, lacking);
    }
    once != twice
}

#[test]
#[ignore = "it takes seconds, and rests on no code that can change"]
fn few_blanks_with_no_single_in_a_box_have_several_solutions() {
    let mut stuck = 0;
    for (bands, stacks) in SPREADS.iter().flat_map(|it| SPREADS.map(|stacks| (it, stacks))) {
        let blank = |row: usize, col: usize| [3 * bands[row] + stacks[col], 9 + row, 14 + col];
        let rows: [_; 5] = from_fn(|row| from_fn(|column| blank(row, column)));
        each_shape(&rows, &mut Vec::new(), &mut |blanks| {
            each_filling(blanks, [0; 19], 0, &mut |lacking| {
                if !has_single_in_box(blanks, &lacking) {
                    assert!(solutions(blanks, lacking) > 1, "{blanks:?} lacking {lacking:?}");
                    stuck += 1;
                }
            });
        });
    }
    assert!(stuck > 0);
}
