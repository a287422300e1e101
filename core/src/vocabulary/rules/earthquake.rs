//! Earthquake: the digits on a line are listed, but not their places. That line, the *fault*, is jagged, and
//! runs from one edge of the grid to another.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Decoration, FPuzzles, ItemRule, OwnColumn, Relabelling, Rule, Setting};
use crate::runtime::Stream;
use crate::vocabulary::{
    BySquare, Column, Coordinates, Item, ItemValue, Kind, Motion, Primitive, Region, RegionName,
    Rules, RulesError, Sheet, Square, Symbol, cell_list, numbered_lists,
};

const FAULT: &str = "fault";
/// The solvers keep a region's squares in 16 bits.
const LONGEST: usize = 16;
/// The lengths of a fault that is made.
const LENGTHS: RangeInclusive<usize> = 8..=14;
const FEWEST_BENDS: usize = 4;
/// It steps as a king does.
const STEPS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub struct Earthquake;

impl Rule for Earthquake {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        FPuzzles::Unknown
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for fault in rules.named(&[FAULT]) {
            let mut counts = [0; Symbol::MOST];
            fault.symbols().iter().for_each(|digit| counts[digit.index()] += 1);
            let squares = fault.squares.clone();
            primitives.push(Primitive::Region(Region { name: RegionName::Fault, squares, counts }));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        for fault in rules.named(&[FAULT]) {
            decorations.push(Decoration::Shade(fault.squares.iter().collect()));
            decorations.push(Decoration::List(fault.symbols().into()));
        }
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Any
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        rules.named(&[FAULT]).all(|fault| *fault == along(fault.squares.clone(), grid))
    }
}

impl ItemRule for Earthquake {
    fn names(&self) -> &'static [&'static str] {
        &[FAULT]
    }

    fn own_column(&self) -> Option<OwnColumn> {
        Some(OwnColumn { column: Column::Fault, example: "3446689:r1c4r2c4r2c5...", write, read })
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        for fault in rules.named(&[FAULT]) {
            let cells = fault.squares.len();
            let digits = fault.symbols().len();
            if let Some(&square) = fault.squares.iter().duplicates().next() {
                let at = rules.kind().sheet().coordinates(square);
                return Err(format!("the fault passes {at} twice"));
            } else if cells > LONGEST {
                return Err(format!("the fault has {cells} cells, and the limit is {LONGEST}"));
            } else if cells != digits {
                return Err(format!(
                    "the fault has {cells} cells, but its list has {digits} digits"
                ));
            }
        }
        Ok(())
    }

    fn moved(&self, _: &Item, squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
        along(squares, solution)
    }

    fn lay(
        &self,
        _: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        stream: &mut Stream,
    ) -> Option<Vec<Item>> {
        let sheet = setting.kind.sheet();
        // A line can have only one of the motions of a symmetry, which takes it end to end.
        let motion = setting.symmetry.motions().get(1).copied();
        let mut lines = std::iter::repeat_with(|| wander(sheet, motion, stream)).flatten();
        Some(vec![along(lines.find(|line| is_fault(sheet, line))?, solution)])
    }
}

impl Rules {
    /// The text of its `fault` column, if it is an earthquake.
    pub fn fault(&self) -> Option<String> {
        self.column(Column::Fault)
    }
}

/// The fault that `squares` make in `solution`.
fn along(squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
    let digits = squares.iter().map(|&square| solution[square]).sorted().collect();
    Item { squares, name: FAULT, value: ItemValue::Symbols(digits) }
}

fn write(rules: &Rules) -> String {
    let spelled = |fault: &Item| {
        let digits = fault.symbols().iter().map(|digit| digit.value()).format("");
        cell_list(digits, &fault.squares, rules.kind().sheet())
    };
    rules.named(&[FAULT]).map(spelled).collect()
}

fn read(kind: Kind, text: &str) -> Result<Vec<Item>, RulesError> {
    let unreadable = || RulesError::Unreadable(Column::Fault);
    let lists = numbered_lists(kind, Column::Fault, text)?;
    let (digits, squares) = lists.into_iter().exactly_one().map_err(|_| unreadable())?;
    let digits =
        digits.bytes().sorted().map(|digit| Symbol::new(char::from(digit).to_digit(10)? as u8));
    let digits = digits.collect::<Option<_>>().ok_or_else(unreadable)?;
    Ok(vec![Item { squares, name: FAULT, value: ItemValue::Symbols(digits) }])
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
