//! The rule of 45. The total of some houses is known. Take away the sums that lie wholly inside, and the
//! total of the squares that are left, the *innies*, is known too. So is that of the *outies*, the squares
//! that their sums have outside. A filled square counts on neither side. A blank that is in no sum is
//! an innie.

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
        let fitting = rest.fitting(position);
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
    let mut add = |side: usize, spans: SpanSet| {
        let above = &mut above[side];
        for level in (1..TOP).rev() {
            above[level] |= above[level - 1] & spans;
        }
        above[0] |= spans;
    };
    let mut with_loose = SpanSet::default();
    for square in (position.model.sums.loose & position.blanks).iter() {
        add(0, of_square[square]);
        with_loose |= of_square[square];
    }
    for (sum, state) in position.sums.iter().enumerate().filter(|(_, it)| it.total.is_some()) {
        let squares = position.model.sums.at(sum, state.open);
        let (mut touched, mut around) = (SpanSet::default(), SpanSet::ALL);
        for square in squares.clone() {
            (touched, around) = (touched | of_square[square], around & of_square[square]);
        }
        for square in squares {
            add(0, of_square[square] - around);
            add(1, touched - of_square[square]);
        }
    }
    let [innies, outies] = above.map(|above| above[count - 1] - above[count]);
    [innies, outies - with_loose]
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
        let open =
            sums.filter_map(|(&squares, state)| Some((squares & position.blanks, state.total?)));
        let Overhang { squares, total } =
            span.overhangs(open, position.model.sums.loose & position.blanks, whole)[side]
                .expect("that side was counted");
        Self { squares: squares.iter().collect(), total: total as usize }
    }

    /// For each square, its digits in all the ways to make the total.
    fn fitting(&self, position: &Position<'_>) -> [SymbolSet; MOST] {
        let mut marks = [SymbolSet::EMPTY; MOST];
        let mut sees = [[false; MOST]; MOST];
        for (place, &square) in self.squares.iter().enumerate() {
            marks[place] = position.marks[square];
            let seen = position.model.sees(square);
            self.squares
                .iter()
                .zip(&mut sees[place])
                .for_each(|(&it, sees)| *sees = seen.contains(it));
        }
        let mut ways =
            AllWays { sees, last: self.squares.len() - 1, fitting: [SymbolSet::EMPTY; MOST] };
        ways.extend(0, marks, self.total);
        ways.fitting
    }
}

/// Goes through the ways in which a few squares make a total. Those that see each other differ.
struct AllWays {
    sees: [[bool; MOST]; MOST],
    last: usize,
    fitting: [SymbolSet; MOST],
}

impl AllWays {
    /// Notes each way in which the squares from `place` on, with these `marks`, make `total`. Returns whether
    /// there is any.
    fn extend(&mut self, place: usize, marks: [SymbolSet; MOST], total: usize) -> bool {
        if place == self.last {
            let digit = u8::try_from(total).ok().and_then(Symbol::new);
            let fitting = marks[place] & SymbolSet::from_iter(digit);
            self.fitting[place] |= fitting;
            return !fitting.is_empty();
        }
        let mut has_way = false;
        for digit in marks[place].into_iter().take_while(|digit| digit.value() < total) {
            let left = |it: usize| {
                if self.sees[place][it] { marks[it] - SymbolSet::of(digit) } else { marks[it] }
            };
            if self.extend(place + 1, std::array::from_fn(left), total - digit.value()) {
                self.fitting[place].insert(digit);
                has_way = true;
            }
        }
        has_way
    }
}
