//! What the rules share whose marks are lines. A line moves as a king does.

use itertools::Itertools;

use super::bond_rule::values;
use super::{
    BondRule, Decoration, FPuzzles, ItemRule, LineStyle, Listing, Relabelling, Room, Rule, Setting,
};
use crate::runtime::Stream;
use crate::vocabulary::{
    Bond, BondSort, BySquare, Item, ItemValue, Kind, Law, Motion, Primitive, Rules, Square,
    SquareSet, Symbol, Technique,
};

/// A line that is made has at least so many cells.
const SHORTEST: usize = 3;
/// How many cells the search for one line may try.
const PATIENCE: usize = 60;
/// The most squares of one bond. A longer line whose law goes from cell to cell is cut into several.
const LONGEST_BOND: usize = 10;
const MOVES: [(isize, isize); 8] =
    [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];

pub struct LineRule {
    pub names: &'static [&'static str; 1],
    pub sort: &'static BondSort,
    pub style: LineStyle,
    pub relabelling: Relabelling,
    pub listing: &'static [Listing; 1],
    pub law: fn(Kind) -> Law,
    /// Whether these digits obey it, in a grid with this side.
    pub holds: fn(&[usize], usize) -> bool,
    /// Whether a line that obeys it could start with these digits, from either end.
    pub may_start: fn(&[usize], usize) -> bool,
    /// The most cells that it can have in a grid with this side.
    pub longest: fn(usize) -> usize,
}

impl LineRule {
    fn lines<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = &'a [Square]> {
        rules.named(self.names).map(|item| &item.squares[..])
    }

    /// Whether its two ends look alike.
    fn is_plain(&self) -> bool {
        matches!(self.style, LineStyle::Solid | LineStyle::Hollow)
    }

    /// The item on `squares`, from whichever end obeys the rule in `solution`.
    fn item(&self, mut squares: Vec<Square>, solution: &BySquare<Symbol>) -> Option<Item> {
        let side = solution.len().isqrt();
        let is_backward = self.is_plain() && squares.first() > squares.last();
        if is_backward || !(self.holds)(&values(&squares, solution), side) {
            squares.reverse();
        }
        let holds = (self.holds)(&values(&squares, solution), side);
        holds.then_some(Item { squares, name: self.names[0], value: ItemValue::None })
    }
}

impl Rule for LineRule {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        FPuzzles::Listed { lists: self.listing, switches: &[] }
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        let law = (self.law)(rules.kind());
        let mut add = |squares: Vec<Square>| {
            primitives.push(Primitive::Bond(Bond { sort: self.sort, law: law.clone(), squares }));
        };
        for line in self.lines(rules) {
            let mut part = Vec::with_capacity(line.len());
            for &square in line {
                let is_repeat = part.contains(&square);
                if matches!(law, Law::Steps(_)) && (is_repeat || part.len() == LONGEST_BOND) {
                    let joint = part[part.len() - 1];
                    add(std::mem::replace(&mut part, vec![joint, square]));
                } else if !is_repeat {
                    part.push(square);
                }
            }
            add(part);
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.extend(self.lines(rules).map(|line| Decoration::Line(line.into(), self.style)));
        decorations.push(Decoration::Words);
    }

    fn relabelling(&self) -> Relabelling {
        self.relabelling
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        self.lines(rules).all(|line| {
            // A cell that a run passes twice counts once.
            let cells = if self.style == LineStyle::Hollow {
                line.iter().copied().unique().collect()
            } else {
                line.to_vec()
            };
            (self.holds)(&values(&cells, grid), rules.kind().side())
        })
    }
}

impl ItemRule for LineRule {
    fn names(&self) -> &'static [&'static str] {
        self.names
    }

    fn has_order(&self) -> bool {
        true
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let sheet = rules.kind().sheet();
        let longest = (self.longest)(sheet.side());
        for item in rules.named(self.names) {
            let places = item.squares.iter().map(|&square| sheet.coordinates(square));
            let jump = places
                .clone()
                .tuple_windows()
                .find(|(a, b)| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) != 1);
            let cause = if let Some((from, to)) = jump {
                format!("jumps from {from} to {to}")
            } else if item.squares.len() < 2 {
                "has only one cell".into()
            } else if places.clone().unique().count() > longest {
                format!("is too long; it can have {longest} cells")
            } else if let Some(twice) = places.duplicates().next()
                && !self.is_plain()
            {
                format!("passes {twice} twice")
            } else {
                continue;
            };
            return Err(item.unsound(sheet, &cause));
        }
        Ok(())
    }

    fn moved(&self, item: &Item, squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
        if self.is_plain() {
            return Item { squares, ..item.clone() };
        }
        self.item(squares, solution).expect("the relabelling keeps the rule")
    }

    fn lay(
        &self,
        _: &Rules,
        _: &BySquare<Symbol>,
        _: Setting,
        _: &mut Stream,
    ) -> Option<Vec<Item>> {
        Some(Vec::new())
    }

    fn bonding(&self) -> Option<&dyn BondRule> {
        Some(self)
    }
}

impl BondRule for LineRule {
    fn technique(&self) -> Technique {
        self.sort.technique
    }

    fn tells_high_from_low(&self) -> bool {
        !self.is_plain()
    }

    fn propose(&self, focus: Square, room: &Room<'_>, stream: &mut Stream) -> Option<Vec<Item>> {
        if room.is_full_of_lines() {
            return None;
        }
        let mut search = Search {
            rule: self,
            room,
            motions: room.mirrors(),
            line: Vec::new(),
            wanted: (room.sheet.side() * 2 / 3).max(SHORTEST) + stream.below(2),
            best: Vec::new(),
            patience: PATIENCE,
        };
        search.extend(focus, (0, 0), room.lined, room.crossed | room.circled, stream);
        (!search.best.is_empty()).then_some(search.best)
    }
}

/// A search for a long line that crosses nothing, and whose images obey the rule too.
struct Search<'a> {
    rule: &'a LineRule,
    room: &'a Room<'a>,
    motions: &'static [Motion],
    line: Vec<Square>,
    /// It ends at a line of so many cells.
    wanted: usize,
    /// The longest line so far, and its images.
    best: Vec<Item>,
    patience: usize,
}

impl Search<'_> {
    /// Tries the line with `square` next, which it comes to by this `heading`. It keeps off the squares and the
    /// corners that are taken.
    fn extend(
        &mut self,
        square: Square,
        heading: (isize, isize),
        mut squares: SquareSet,
        mut corners: SquareSet,
        stream: &mut Stream,
    ) {
        let Room { sheet, solution, .. } = *self.room;
        for &motion in self.motions {
            let image = |&square: &Square| sheet.moved(square, motion);
            let to = image(&square);
            if squares.contains(to) {
                return;
            }
            squares.insert(to);
            let digits = self.line.iter().map(image).chain([to]).map(|it| solution[it].value());
            if !(self.rule.may_start)(&digits.collect_vec(), sheet.side()) {
                return;
            }
            let Some(from) = self.line.last().map(image) else { continue };
            match self.room.corner_between(from, to) {
                Some(corner) if !corners.contains(corner) => corners.insert(corner),
                None if self.room.has_edge_free(from, to) => {}
                _ => return,
            }
        }
        self.line.push(square);
        self.offer();
        let mut moves = MOVES;
        // Straight moves come first, since they are the easier to follow.
        moves.chunks_mut(4).for_each(|moves| stream.shuffle(moves));
        for step in moves {
            let turns_back = step.0 * heading.0 + step.1 * heading.1 < 0;
            if self.patience > 0
                && self.line.len() < self.wanted
                && !turns_back
                && let Some(next) = sheet.step(square, step)
            {
                self.patience -= 1;
                self.extend(next, step, squares, corners, stream);
            }
        }
        self.line.pop();
    }

    /// Keeps the line, if it is whole and the longest so far.
    fn offer(&mut self) {
        let longest = self.best.first().map_or(SHORTEST - 1, |item| item.squares.len());
        if self.line.len() <= longest {
            return;
        }
        let images = self.room.images(&self.line, self.motions).into_iter();
        if let Some(items) = images.map(|it| self.rule.item(it, self.room.solution)).collect() {
            self.best = items;
            if self.line.len() == self.wanted {
                self.patience = 0;
            }
        }
    }
}
