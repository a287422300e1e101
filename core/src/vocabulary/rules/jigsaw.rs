//! Jigsaw: connected regions of any shape, the *pieces*, replace the boxes. To be made, they start as the
//! boxes, and trade squares along their borders.

use std::ops::Range;

use itertools::Itertools;

use super::{Audience, Decoration, FPuzzles, ItemRule, OwnColumn, Relabelling, Rule, Setting};
use crate::runtime::Stream;
use crate::vocabulary::{
    BySquare, Column, Item, ItemValue, Kind, Motion, Primitive, Region, RegionName, Rules,
    RulesError, Sheet, Square, Symbol,
};

const PIECE: &str = "piece";
/// How many trades are tried for each square: before the grid is filled, and then of equal digits.
const TRADES: usize = 5;
const FREE_TRADES: usize = 6;
/// For a beginner, the border of a piece is longer than that of a box by no more than this for every four of
/// its squares. At 9x9 that is 16 edges of a possible 20.
const EASY_SLACK: usize = 2;

pub struct Jigsaw;

impl Rule for Jigsaw {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        FPuzzles::RegionsOfCells
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for (number, piece) in (0..).zip(rules.named(&[PIECE])) {
            let name = RegionName::Piece(number);
            primitives.push(Primitive::Region(Region::house(
                name,
                piece.squares.clone(),
                rules.kind(),
            )));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.extend(rules.named(&[PIECE]).map(|it| Decoration::Border(it.squares.clone())));
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Any
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        rules.named(&[PIECE]).all(|piece| piece.squares.iter().map(|&it| grid[it]).all_unique())
    }
}

impl ItemRule for Jigsaw {
    fn names(&self) -> &'static [&'static str] {
        &[PIECE]
    }

    fn own_column(&self) -> Option<OwnColumn> {
        Some(OwnColumn { column: Column::Regions, example: "aabbaabbccddccdd", write, read })
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let sheet = rules.kind().sheet();
        let wanted = sheet.side();
        let mut pieces = rules.named(&[PIECE]).map(|piece| &piece.squares);
        if let Some(piece) = pieces.clone().find(|piece| piece.len() != wanted) {
            let at = sheet.coordinates(piece[0]);
            let found = piece.len();
            return Err(format!("the region at {at} has {found} cells where {wanted} are wanted"));
        }
        match pieces.find(|piece| !sheet.is_connected(piece.iter().collect())) {
            Some(piece) => {
                Err(format!("the region at {} is not connected", sheet.coordinates(piece[0])))
            }
            None => Ok(()),
        }
    }

    fn moved(&self, _: &Item, mut squares: Vec<Square>, _: &BySquare<Symbol>) -> Item {
        squares.sort_unstable();
        Item { squares, name: PIECE, value: ItemValue::None }
    }

    /// The wilder the pieces, the fewer grids they have. So they get tamer with every try.
    fn cut(&self, setting: Setting, stream: &mut Stream) -> Vec<Item> {
        let mut cutting = Cutting::new(setting, &boxes(setting.kind), None);
        let trades = TRADES * setting.kind.cells() * 8 / (8 + setting.tries.min(24) as usize);
        cutting.shuffle(trades / cutting.motions.len().isqrt(), stream);
        cutting.pieces()
    }

    fn lay(
        &self,
        cut: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        stream: &mut Stream,
    ) -> Option<Vec<Item>> {
        let kind = setting.kind;
        let mut cutting = Cutting::new(setting, &piece_numbers(cut), Some(solution));
        cutting.shuffle(FREE_TRADES * kind.cells(), stream);
        let pieces = cutting.pieces();
        let lies_in = |piece: &Item, house: &dyn Fn(Square) -> usize| {
            piece.squares.iter().map(|&it| house(it)).all_equal()
        };
        let is_line = |piece: &Item| {
            lies_in(piece, &|it| it.index() / kind.side())
                || lies_in(piece, &|it| it.index() % kind.side())
        };
        let plain = pieces.iter().filter(|piece| lies_in(piece, &|it| kind.box_of(it))).count();
        (3 * plain < kind.side() && !pieces.iter().any(is_line)).then_some(pieces)
    }
}

impl Item {
    /// The pieces of a jigsaw in which squares with equal labels lie together.
    pub fn pieces<T: PartialEq>(labels: impl IntoIterator<Item = T>) -> Vec<Self> {
        let mut pieces = Vec::<(T, Vec<Square>)>::new();
        for (index, label) in labels.into_iter().enumerate() {
            match pieces.iter_mut().find(|(known, _)| *known == label) {
                Some((_, squares)) => squares.push(Square::new(index)),
                None => pieces.push((label, vec![Square::new(index)])),
            }
        }
        let item = |(_, squares)| Self { squares, name: PIECE, value: ItemValue::None };
        pieces.into_iter().map(item).collect()
    }
}

impl Rules {
    /// The text of its `regions` column, if it is a jigsaw.
    pub fn regions(&self) -> Option<String> {
        self.column(Column::Regions)
    }
}

/// The piece of each square. They count from 0, in order of first appearance.
fn piece_numbers(rules: &Rules) -> BySquare<usize> {
    let mut numbers = rules.kind().sheet().table(0);
    for (number, piece) in rules.named(&[PIECE]).enumerate() {
        piece.squares.iter().for_each(|&square| numbers[square] = number);
    }
    numbers
}

fn boxes(kind: Kind) -> BySquare<usize> {
    kind.sheet().squares().map(|square| kind.box_of(square)).collect()
}

fn write(rules: &Rules) -> String {
    piece_numbers(rules).iter().map(|&number| char::from(b'a' + number as u8)).collect()
}

fn read(kind: Kind, text: &str) -> Result<Vec<Item>, RulesError> {
    let labels = text.chars().filter(|it| it.is_alphanumeric());
    let found = labels.clone().count();
    let wanted = kind.cells();
    if found != wanted {
        return Err(RulesError::Unsound(format!(
            "the regions have {found} cells where {wanted} are wanted; give each cell a letter"
        )));
    }
    Ok(Item::pieces(labels))
}

/// A cell of a grid that has a margin all round, numbered in reading order.
type Place = usize;

/// How wide that grid is.
const WIDTH: usize = 18;
/// The steps to the eight cells around one, clockwise from above. Every other one shares an edge.
const RING: [isize; 8] = {
    let row = WIDTH as isize;
    [-row, -row + 1, 1, row + 1, row, row - 1, -1, -row - 1]
};
const MARGIN: u8 = u8::MAX;

/// Pieces under way. Each is connected, and has the right size.
struct Cutting {
    sheet: Sheet,
    /// The turns and mirrors under which it stays the same.
    motions: Vec<Motion>,
    piece_of: [u8; WIDTH * WIDTH],
    /// The places of one piece after another.
    members: Vec<Place>,
    /// How long the border of each piece is, and how long it may get.
    borders: [usize; Symbol::MOST],
    longest_border: usize,
    /// The digit in each place, or 0 in all if there are none yet. Only equal ones are traded.
    digits: [u8; WIDTH * WIDTH],
}

impl Cutting {
    fn new(
        setting: Setting,
        pieces: &BySquare<usize>,
        solution: Option<&BySquare<Symbol>>,
    ) -> Self {
        let kind = setting.kind;
        let (tall, wide) = kind.box_shape();
        let slack = if setting.audience == Audience::Beginner {
            EASY_SLACK * (kind.side() / 4).max(1)
        } else {
            usize::from(u8::MAX)
        };
        let mut cutting = Self {
            sheet: kind.sheet(),
            motions: setting.motions().iter().copied().filter(|&it| kind.keeps_boxes(it)).collect(),
            piece_of: [MARGIN; WIDTH * WIDTH],
            members: Vec::with_capacity(kind.cells()),
            borders: [0; Symbol::MOST],
            longest_border: 2 * (tall + wide) + slack,
            digits: [0; WIDTH * WIDTH],
        };
        for (square, &piece) in pieces.entries() {
            let place = cutting.place(square);
            cutting.piece_of[place] = piece as u8;
            cutting.digits[place] = solution.map_or(0, |it| it[square].value() as u8);
            cutting.members.push(place);
        }
        cutting.members.sort_unstable_by_key(|&place| (cutting.piece_of[place], place));
        for &place in &cutting.members {
            let piece = cutting.piece_of[place];
            cutting.borders[usize::from(piece)] += 4 - edges(cutting.ring(place, piece));
        }
        cutting
    }

    fn place(&self, square: Square) -> Place {
        let at = self.sheet.coordinates(square);
        (at.row + 1) * WIDTH + at.column + 1
    }

    fn moved(&self, place: Place, motion: Motion) -> Place {
        let (row, column) = motion.apply(self.sheet.side(), place / WIDTH - 1, place % WIDTH - 1);
        (row + 1) * WIDTH + column + 1
    }

    fn pieces(&self) -> Vec<Item> {
        Item::pieces(self.sheet.squares().map(|square| self.piece_of[self.place(square)]))
    }

    /// A bit for each cell around `place` that is in `piece`.
    fn ring(&self, place: Place, piece: u8) -> u8 {
        let is_in = |step| u8::from(self.piece_of[place.wrapping_add_signed(step)] == piece);
        RING.into_iter().rev().fold(0, |ring, step| ring << 1 | is_in(step))
    }

    fn members_of(&self, piece: u8) -> Range<usize> {
        usize::from(piece) * self.sheet.side()..usize::from(piece + 1) * self.sheet.side()
    }

    /// Tries so many trades.
    fn shuffle(&mut self, tries: usize, stream: &mut Stream) {
        for _ in 0..tries {
            let draw = stream.below(4 * self.members.len());
            let given = self.members[draw / 4];
            let from = self.piece_of[given];
            let to = self.piece_of[given.wrapping_add_signed(RING[draw % 4 * 2])];
            if to == from || to == MARGIN || !is_spare(self.ring(given, from)) {
                continue;
            }
            let others = &self.members[self.members_of(to)];
            let (before, after) = others.split_at(stream.below(others.len()));
            let fits = |&&it: &&Place| {
                self.digits[it] == self.digits[given] && edges(self.ring(it, from)) > 0
            };
            if let Some(&taken) = after.iter().chain(before).find(fits) {
                self.trade([given, taken]);
            }
        }
    }

    /// Swaps the pieces of two places, and of their images, if that leaves a sound jigsaw.
    fn trade(&mut self, places: [Place; 2]) {
        let mut pairs = [places; 8];
        let mut count = 0;
        for &motion in &self.motions {
            let [a, b] = places.map(|place| self.moved(place, motion));
            if !pairs[..count].contains(&[a, b]) && !pairs[..count].contains(&[b, a]) {
                let is_taken = pairs[..count].as_flattened().iter().any(|&it| it == a || it == b);
                if is_taken || self.digits[a] != self.digits[b] {
                    return;
                }
                pairs[count] = [a, b];
                count += 1;
            }
        }
        let borders = self.borders;
        let pieces = pairs.map(|pair| pair.map(|place| self.piece_of[place]));
        let trades = || pairs.into_iter().zip(pieces).take(count);
        let is_sound = trades()
            .all(|([a, b], [of_a, of_b])| self.hand_over(a, of_b) && self.hand_over(b, of_a));
        if is_sound && self.borders.iter().all(|&border| border <= self.longest_border) {
            for ([a, b], [of_a, of_b]) in trades() {
                let slot =
                    |place, piece| self.members_of(piece).find(|&it| self.members[it] == place);
                if let (Some(a), Some(b)) = (slot(a, of_a), slot(b, of_b)) {
                    self.members.swap(a, b);
                }
            }
            return;
        }
        self.borders = borders;
        for (pair, pieces) in trades() {
            pair.into_iter().zip(pieces).for_each(|(place, piece)| self.piece_of[place] = piece);
        }
    }

    /// Moves `place` into the piece `to`, if both pieces then hang together.
    fn hand_over(&mut self, place: Place, to: u8) -> bool {
        let from = self.piece_of[place];
        let [old, new] = [from, to].map(|piece| self.ring(place, piece));
        if !is_spare(old) || edges(new) == 0 {
            return false;
        }
        self.piece_of[place] = to;
        self.borders[usize::from(from)] = self.borders[usize::from(from)] + 2 * edges(old) - 4;
        self.borders[usize::from(to)] = self.borders[usize::from(to)] + 4 - 2 * edges(new);
        true
    }
}

/// How many cells of a `ring` share an edge with its middle.
fn edges(ring: u8) -> usize {
    (ring & 0b0101_0101).count_ones() as usize
}

/// Whether a piece hangs together without the cell that has this `ring`: its neighbours are joined round it.
fn is_spare(ring: u8) -> bool {
    let corners = ring & ring.rotate_right(1) & ring.rotate_right(2);
    edges(ring) == edges(corners) + 1
}
