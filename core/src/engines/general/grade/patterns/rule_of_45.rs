//! The rule of 45. The total of some houses is known. Take away the sums that lie wholly inside, and the
//! total of the squares that are left, the *innies*, is known too. So is that of the *outies*, the squares
//! that their sums have outside. A filled square counts on neither side.

use super::{Effect, Evidence, Finding, Memo, Position};
use crate::engines::general::model::{Overhang, SpanSet};
use crate::runtime::tuned;
use crate::vocabulary::{Square, Symbol, SymbolSet};

/// The most squares whose sum is used.
const MOST: usize = 4;

/// A lone innie or outie of no more than so many `houses`.
pub fn single(position: &mut Position<'_>, memo: Memo, houses: usize) -> Option<Finding> {
    position.after_placement(memo, |position| {
        let sides = tuned!(with_count::<2>(position, 1));
        let (span, side) =
            [0, 1].into_iter().filter_map(|side| Some((sides[side].iter().next()?, side))).min()?;
        let is_narrow = position.board.spans().all[span].houses.len() <= houses;
        let Rest { squares, total } = is_narrow.then(|| Rest::new(position, span, side))?;
        let effect = Effect::place(squares[0], Symbol::new(total as u8)?);
        Some(effect.because(Evidence::RuleOf45 { span, are_inside: side == 0, squares, total }))
    })
}

/// Just `count` innies or outies, which lose the digits that cannot make their sum.
pub fn several(position: &mut Position<'_>, count: usize) -> Option<Finding> {
    position.idle_overhangs.resize(position.board.spans().all.len(), [0; 2]);
    let sides = tuned!(with_count::<{ MOST + 1 }>(position, count));
    for (span, side) in
        [0, 1].into_iter().flat_map(|side| sides[side].iter().map(move |span| (span, side)))
    {
        let rest = Rest::new(position, span, side);
        let candidates = rest.squares.iter().map(|&it| position.marks[it].len() as u16).sum();
        if std::mem::replace(&mut position.idle_overhangs[span][side], candidates) == candidates {
            continue;
        }
        let mut fitting = [SymbolSet::EMPTY; MOST];
        rest.try_all(position, &mut Vec::new(), rest.total, &mut fitting);
        if let Some(effect) =
            position.removal(rest.squares.iter().copied().zip(fitting.map(|it| !it)))
        {
            let Rest { squares, total } = rest;
            return Some(effect.because(Evidence::RuleOf45 {
                span,
                are_inside: side == 0,
                squares,
                total,
            }));
        }
    }
    None
}

/// The spans that have just `count` innies, and those that have so many outies. It counts for all the
/// spans at once, up to `TOP`.
#[inline(always)]
fn with_count<const TOP: usize>(position: &Position<'_>, count: usize) -> [SpanSet; 2] {
    let of_square = &position.board.spans().of_square;
    // For each side, the spans that have more than 0, 1, 2... squares there.
    let mut above = [[SpanSet::default(); TOP]; 2];
    for (sum, state) in position.sums.iter().enumerate() {
        let squares = position.model.sums.at(sum, state.open);
        let (mut touched, mut around) = (SpanSet::default(), SpanSet::ALL);
        for square in squares.clone() {
            (touched, around) = (touched | of_square[square], around & of_square[square]);
        }
        for square in squares {
            for (above, spans) in
                above.iter_mut().zip([of_square[square] - around, touched - of_square[square]])
            {
                for level in (1..TOP).rev() {
                    above[level] |= above[level - 1] & spans;
                }
                above[0] |= spans;
            }
        }
    }
    above.map(|above| above[count - 1] - above[count])
}

/// The innies or the outies of a span.
struct Rest {
    squares: Vec<Square>,
    total: usize,
}

impl Rest {
    fn new(position: &Position<'_>, span: usize, side: usize) -> Self {
        let (board, span) = (position.board, &position.board.spans().all[span]);
        let filled =
            (span.squares - position.blanks).iter().map(|square| position.solution[square].value());
        let whole = span.houses.len() * board.digits.sum() - filled.sum::<usize>();
        let sums = position.model.sums.sets.iter().zip(&position.sums);
        let open = sums.map(|(&squares, state)| (squares & position.blanks, state.total));
        let Overhang { squares, total } = span.overhangs(open, whole)[side];
        Self { squares: squares.iter().collect(), total: total as usize }
    }

    /// Adds to `fitting` each way to go on from the digits `so_far` with squares that make `total`.
    fn try_all(
        &self,
        position: &Position<'_>,
        so_far: &mut Vec<Symbol>,
        total: usize,
        fitting: &mut [SymbolSet; MOST],
    ) {
        let square = self.squares[so_far.len()];
        let sees = position.model.sees(square);
        let taken = self.squares.iter().zip(so_far.iter()).filter(|(it, _)| sees.contains(**it));
        let free = position.marks[square] - taken.map(|(_, &digit)| digit).collect();
        if so_far.len() + 1 < self.squares.len() {
            for digit in free.into_iter().take_while(|digit| digit.value() < total) {
                so_far.push(digit);
                self.try_all(position, so_far, total - digit.value(), fitting);
                so_far.pop();
            }
        } else if let Some(last) = free.into_iter().find(|digit| digit.value() == total) {
            fitting
                .iter_mut()
                .zip(so_far.iter().chain([&last]))
                .for_each(|(all, &it)| all.insert(it));
        }
    }
}
