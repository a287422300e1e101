//! Every solved grid with the same chance.
//!
//! The three bands of a grid meet only through the digits that each has in each column. So a draw first
//! settles those *column sets*, and only then the bands:
//!
//! 1. Draw a top band, and keep just its column sets.
//! 2. In each stack, draw the column sets of the middle band. The bottom band has the digits that are left.
//! 3. Keep the draw with a chance in proportion to the number of middle bands that have those column sets,
//!    times the number of bottom bands. About one draw in 75 is kept.
//! 4. Draw each band among all that have its column sets.
//!
//! Steps 1 and 3 give column sets a chance in proportion to the number of grids that have them, and step 4
//! shares that chance evenly among those grids. The first box always has the columns 123, 456 and 789, and the
//! other boxes have theirs in a fixed order. The caller's random transform undoes both.

use std::array::from_fn;
use std::sync::LazyLock;

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};

use crate::runtime::Stream;
use crate::vocabulary::{Cell, Digit, DigitSet, Grid};

/// The digits of a box, shared out among its three rows or its three columns.
type Triples = [DigitSet; 3];
/// A way to share out the digits among three columns in no order, by its place in [`Tables::splits`].
type Split = u16;
/// The row sets of the three boxes of a band, by their place in [`Tables::forms`].
type Form = usize;

const SPLITS: usize = 280;
/// The ways to fill the next box of a band or a stack, as far as its lines go.
const CHOICES: usize = 56;
/// The ways to give each line of a box one digit from each of three lines across it, in no order.
const CROSSINGS: usize = 36;
const FORMS: usize = CROSSINGS * CHOICES;
/// No column sets fit more forms. Each form is six bands, one for each order of its rows.
const MOST_FORMS: usize = 288;

const FIRST_COLUMNS: Triples =
    [DigitSet::from_bits(0o007), DigitSet::from_bits(0o070), DigitSet::from_bits(0o700)];

/// They take a few milliseconds to work out.
static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

type FormSet = [u64; FORMS.div_ceil(64)];

struct Tables {
    splits: Vec<Triples>,
    numbers: HashMap<Triples, Split>,
    /// The row sets of every band whose first box has [`FIRST_COLUMNS`], with its rows in a fixed order.
    forms: Vec<[Triples; 3]>,
    /// For each form, its row sets in the second and the third box, in no order.
    form_rows: Vec<[Split; 2]>,
    /// For each split, those that cross it.
    crossings: Vec<[Split; CROSSINGS]>,
    /// For each split, the forms whose second box it crosses, and those whose third box it does.
    fitting: Vec<[FormSet; 2]>,
    /// How many forms fit each split in the second box and each in the third.
    form_counts: Vec<[u16; SPLITS]>,
    /// For each split of a top box and each choice, the splits of the middle and the bottom box.
    below: Vec<[[Split; 2]; CHOICES]>,
    /// For each choice in the first stack and each split: that split, relabelled so that the first box of the
    /// middle band has [`FIRST_COLUMNS`], and so that the first box of the bottom band has.
    relabelled: Vec<[[Split; 2]; SPLITS]>,
}

/// Column sets for a whole grid.
struct Draw {
    /// Those of the second and the third box of the top band.
    top: [Split; 2],
    /// For each stack, which of the ways to go on below its top box it takes.
    choices: [usize; 3],
}

pub fn fill(stream: &mut Stream) -> Grid {
    let tables = &*TABLES;
    let draw = loop {
        if let Some(draw) = tables.try_draw(stream) {
            break draw;
        }
    };
    let mut grid = Grid::EMPTY;
    for (band, columns) in tables.column_sets(&draw).into_iter().enumerate() {
        for (row, digits) in tables.draw_band(columns, stream).into_iter().enumerate() {
            for (column, digit) in digits.into_iter().enumerate() {
                grid.set(Cell::at(3 * band + row, column), Some(digit));
            }
        }
    }
    grid
}

impl Tables {
    fn new() -> Self {
        let splits = Vec::from_iter(all_triples().filter(|&it| it == in_order(it)));
        let numbers = HashMap::<_, _>::from_iter(splits.iter().copied().zip(0..));
        let number = |triples| numbers[&in_order(triples)];
        let all_crossing = |split: Triples| splits.iter().filter(move |&&it| crosses(it, split));

        let continued = |&first: &Triples| {
            continuations(first).into_iter().map(move |[second, third]| [first, second, third])
        };
        let forms = Vec::from_iter(all_crossing(FIRST_COLUMNS).flat_map(continued));
        let form_rows = Vec::from_iter(forms.iter().map(|it| [number(it[1]), number(it[2])]));
        let crossings: Vec<[Split; CROSSINGS]> = (splits.iter())
            .map(|&split| all_crossing(split).map(|&it| number(it)).collect_vec())
            .map(|all| all.try_into().expect("every split has as many crossings"))
            .collect();

        let mut fitting = vec![[FormSet::default(); 2]; SPLITS];
        let mut form_counts = vec![[0; SPLITS]; SPLITS];
        for (form, rows) in form_rows.iter().enumerate() {
            let [seconds, thirds] = rows.map(|it| crossings[usize::from(it)].map(usize::from));
            for (second, third) in iproduct!(seconds, thirds) {
                form_counts[second][third] += 1;
            }
            for (place, all) in [seconds, thirds].into_iter().enumerate() {
                all.into_iter().for_each(|it| fitting[it][place][form / 64] |= 1 << (form % 64));
            }
        }

        let below_each = |&split| continuations(split).map(|boxes| boxes.map(number));
        let relabelled_by = |firsts: [Triples; 2]| {
            let labels = firsts.map(Labels::for_first_box);
            from_fn(|split| labels.each_ref().map(|it| number(it.apply(splits[split]))))
        };
        let below = splits.iter().map(below_each).collect();
        let relabelled =
            continuations(FIRST_COLUMNS).map(|it| it.map(in_order)).map(relabelled_by).into();
        Self {
            splits,
            numbers,
            forms,
            form_rows,
            crossings,
            fitting,
            form_counts,
            below,
            relabelled,
        }
    }

    /// Steps 1 to 3, once.
    #[inline]
    fn try_draw(&self, stream: &mut Stream) -> Option<Draw> {
        let draw = self.draw(stream);
        let [middle, bottom] = self.lower_form_counts(&draw);
        (stream.below(MOST_FORMS * MOST_FORMS) < middle * bottom).then_some(draw)
    }

    #[inline]
    fn draw(&self, stream: &mut Stream) -> Draw {
        let rows = self.form_rows[stream.below(FORMS)];
        let top = rows.map(|rows| self.crossings[usize::from(rows)][stream.below(CROSSINGS)]);
        Draw { top, choices: from_fn(|_| stream.below(CHOICES)) }
    }

    /// How many forms fit the middle band of `draw`, and how many its bottom band.
    #[inline]
    fn lower_form_counts(&self, draw: &Draw) -> [usize; 2] {
        let relabelled = &self.relabelled[draw.choices[0]];
        let seconds = self.below[usize::from(draw.top[0])][draw.choices[1]];
        let thirds = self.below[usize::from(draw.top[1])][draw.choices[2]];
        from_fn(|band| {
            let second = relabelled[usize::from(seconds[band])][band];
            let third = relabelled[usize::from(thirds[band])][band];
            self.form_counts[usize::from(second)][usize::from(third)].into()
        })
    }

    /// For each band, the column sets of each of its boxes.
    fn column_sets(&self, draw: &Draw) -> [[Triples; 3]; 3] {
        let [second, third] = draw.top.map(|split| self.splits[usize::from(split)]);
        let top = [FIRST_COLUMNS, second, third];
        let below: [_; 3] = from_fn(|stack| continuation(top[stack], draw.choices[stack]));
        [top, below.map(|it| it[0]), below.map(|it| it[1])]
    }

    /// The rows of one of the bands whose boxes have these `columns`.
    fn draw_band(&self, columns: [Triples; 3], stream: &mut Stream) -> [[Digit; 9]; 3] {
        let labels = Labels::for_first_box(columns[0]);
        let columns = columns.map(|triples| labels.apply(triples));
        let fitting = |place: usize| {
            &self.fitting[usize::from(self.numbers[&in_order(columns[place + 1])])][place]
        };
        let (second, third) = (fitting(0), fitting(1));
        let form = &self.forms[draw_member(from_fn(|word| second[word] & third[word]), stream)];
        let mut rows = from_fn(|row| {
            from_fn(|column| {
                labels.original(form[column / 3][row] & columns[column / 3][column % 3])
            })
        });
        stream.shuffle(&mut rows);
        rows
    }
}

/// A relabelling. It holds the digit that becomes 1, then the one that becomes 2, and so on.
struct Labels([Digit; 9]);

impl Labels {
    /// One that turns `columns` into [`FIRST_COLUMNS`].
    fn for_first_box(columns: Triples) -> Self {
        let mut digits = columns.into_iter().flatten();
        Self(from_fn(|_| digits.next().expect("a box has nine digits")))
    }

    fn apply(&self, triples: Triples) -> Triples {
        triples.map(|set| {
            let bit = |place: usize| u16::from(set.contains(self.0[place])) << place;
            DigitSet::from_bits((0..9).map(bit).sum())
        })
    }

    /// The digit that became the only one in `set`.
    fn original(&self, set: DigitSet) -> Digit {
        self.0[set.first().expect("a row and a column of a box share a digit").index()]
    }
}

fn all_triples() -> impl Iterator<Item = Triples> {
    let sets = (0..512).map(DigitSet::from_bits).filter(|set| set.len() == 3);
    let pairs = iproduct!(sets.clone(), sets).filter(|&(a, b)| (a & b).is_empty());
    pairs.map(|(a, b)| [a, b, !(a | b)])
}

fn in_order(mut triples: Triples) -> Triples {
    triples.sort_unstable_by_key(|set| set.bits());
    triples
}

/// Whether a box can have these `rows` and these `columns`.
fn crosses(rows: Triples, columns: Triples) -> bool {
    rows.iter().all(|&row| columns.iter().all(|&column| !(row & column).is_empty()))
}

fn continuations(first: Triples) -> [[Triples; 2]; CHOICES] {
    from_fn(|choice| continuation(first, choice))
}

/// One way for two more boxes to complete the lines of the `first`. In the second box, equally many digits of
/// each line move on to the next line, and the others to the one after it. For none and for three there is one
/// way, and for one and for two there are 27.
fn continuation(first: Triples, choice: usize) -> [Triples; 2] {
    let one_of = |line: usize, ways: usize| {
        let digit = first[line].into_iter().nth(ways / 3_usize.pow(line as u32) % 3);
        DigitSet::of(digit.expect("a line of a box has three digits"))
    };
    let moving: Triples = from_fn(|line| match choice {
        0 => DigitSet::EMPTY,
        1..28 => one_of(line, choice - 1),
        28..55 => first[line] - one_of(line, choice - 28),
        _ => first[line],
    });
    let second: Triples = from_fn(|line| {
        let (before, after) = ((line + 2) % 3, (line + 1) % 3);
        moving[before] | (first[after] - moving[after])
    });
    [second, from_fn(|line| !(first[line] | second[line]))]
}

fn draw_member(set: FormSet, stream: &mut Stream) -> Form {
    let mut rest = stream.below(set.iter().map(|word| word.count_ones() as usize).sum());
    for (place, mut word) in set.into_iter().enumerate() {
        if let Some(beyond) = rest.checked_sub(word.count_ones() as usize) {
            rest = beyond;
            continue;
        }
        (0..rest).for_each(|_| word &= word - 1);
        return 64 * place + word.trailing_zeros() as usize;
    }
    unreachable!("all column sets fit some form")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counted by Felgenhauer and Jarvis.
    const GRIDS: f64 = 6_670_903_752_021_072_936_960.0;
    const BANDS: u64 = 948_109_639_680;

    #[test]
    fn the_tables_count_every_band() {
        let counts = || TABLES.form_counts.iter().flatten().map(|&it| usize::from(it));
        // The first box has 1,680 column sets, the other two have six orders each, and so have the rows.
        assert_eq!(counts().sum::<usize>() as u64 * 1680 * 6 * 6 * 6, BANDS);
        assert_eq!(counts().max(), Some(MOST_FORMS));
    }

    #[test]
    fn the_share_of_draws_that_is_kept_implies_the_known_count_of_grids() {
        let (stream, draws) = (&mut Stream::new(&[1]), 3_000_000);
        let kept = (0..draws).filter_map(|_| TABLES.try_draw(stream)).count();
        let most_bands = (6 * MOST_FORMS) as f64;
        let if_all_were_kept = BANDS as f64 * CHOICES.pow(3) as f64 * most_bands * most_bands;
        let implied = if_all_were_kept * kept as f64 / f64::from(draws);
        // The standard error is half a percent.
        assert!((implied / GRIDS - 1.0).abs() < 0.015, "{implied}");
    }

    /// The rectangles of four cells in two boxes whose two digits could trade places.
    fn rectangles(grid: &Grid) -> usize {
        let at = |row, column| grid.get(Cell::at(row, column));
        let pairs = || (0..9).tuple_combinations::<(usize, usize)>();
        let corners = iproduct!(pairs(), pairs()).filter(|&((top, bottom), (left, right))| {
            top / 3 == bottom / 3 || left / 3 == right / 3
        });
        let trades = |&((top, bottom), (left, right)): &_| {
            at(top, left) == at(bottom, right) && at(top, right) == at(bottom, left)
        };
        corners.filter(trades).count()
    }

    #[test]
    fn grids_have_as_many_rectangles_as_all_grids_do() {
        let (stream, grids) = (&mut Stream::new(&[2]), 20_000);
        let total: usize = (0..grids).map(|_| rectangles(&fill(stream))).sum();
        // The standard error is 0.03, and the other fills are 0.5 short.
        assert!((total as f64 / f64::from(grids) - 11.579).abs() < 0.09, "{total}");
    }
}
