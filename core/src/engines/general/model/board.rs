//! The primitives of some rules as tables: all but the sums and the bonds.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::{Leftovers, Lists, Spans};
use crate::engines::general::lanes::Tables;
use crate::vocabulary::{
    BySquare, Domain, Kind, Pair, Primitive, Region, RegionName, Relation, Rules, Sheet, Square,
    SquareSet, Symbol, SymbolSet, ones,
};

/// A region that holds each symbol a known number of times: a house, or the fault.
pub struct Group {
    pub name: RegionName,
    pub squares: Vec<Square>,
    pub set: SquareSet,
    pub counts: [u8; Symbol::MOST],
}

/// Where a square is in one of its groups.
#[derive(Clone, Copy)]
pub struct Seat {
    group: u8,
    place: u8,
}

pub struct Board {
    rules: Rules,
    pub kind: Kind,
    pub sheet: Sheet,
    /// The symbols that each house holds once, and all of them.
    pub digits: SymbolSet,
    pub symbols: SymbolSet,
    /// Boxes and their like, then lines, then any fault.
    pub groups: Vec<Group>,
    pub boxes: Range<usize>,
    pub lines: Range<usize>,
    pub seats: Lists<Seat>,
    /// The squares that cannot have the same digit, as a set and as a list.
    pub sees: BySquare<SquareSet>,
    pub peers: Lists<Square>,
    /// The other square of each pair.
    pub partners: Lists<(Square, Relation)>,
    /// Whether any pair may not be consecutive.
    pub has_neighbours: bool,
    pub domains: Vec<Domain>,
    /// The symbols of groups that peers do not keep count of: stars, and all those of a fault.
    pub counted: Vec<(usize, Symbol)>,
    spans: OnceCell<Spans>,
    tables: OnceCell<Tables>,
    leftovers: OnceCell<Vec<Leftovers>>,
}

impl Group {
    /// Its squares at `places`, which has a bit for each.
    #[inline(always)]
    pub fn at(&self, places: u16) -> impl Iterator<Item = Square> + Clone {
        ones(places).map(|place| self.squares[place])
    }
}

impl Seat {
    #[inline(always)]
    pub fn group(self) -> usize {
        self.group.into()
    }

    /// Its place, as a set of one.
    #[inline(always)]
    pub fn bit(self) -> u16 {
        1 << self.place
    }
}

impl Board {
    pub fn new(rules: Rules) -> Self {
        let (kind, sheet) = (rules.kind(), rules.kind().sheet());
        let (mut groups, mut pairs, mut domains) = (Vec::new(), Vec::new(), Vec::new());
        for primitive in rules.primitives() {
            match primitive {
                Primitive::Region(Region { name, squares, counts }) => {
                    groups.push(Group { name, set: squares.iter().collect(), squares, counts });
                }
                // Those belong to the overlay.
                Primitive::Sum(_) | Primitive::Bond(_) => {}
                Primitive::Pair(pair) => pairs.push(pair),
                Primitive::Domain(domain) => domains.push(domain),
            }
        }
        let boxes = 0..groups.partition_point(|group| group.name.is_compact());
        let lines = boxes.end..groups.partition_point(|group| group.name.is_house());

        let (mut seats, mut sees) = (Vec::new(), sheet.table(SquareSet::EMPTY));
        for (group, Group { squares, set, .. }) in (0..).zip(&groups) {
            for (place, &square) in (0..).zip(squares) {
                seats.push((square, Seat { group, place }));
                if usize::from(group) < lines.end {
                    sees[square] |= *set;
                }
            }
        }
        let mut partners = Vec::new();
        for Pair { squares: [a, b], relation } in pairs {
            for (square, other) in [(a, b), (b, a)] {
                partners.push((square, (other, relation)));
                if relation == Relation::Differ {
                    sees[square].insert(other);
                }
            }
        }
        let mut peers = Lists::new();
        for square in sheet.squares() {
            sees[square].remove(square);
            peers.push(sees[square].iter());
        }
        let stars = (0..lines.end).filter_map(|house| Some((house, kind.star()?)));
        let listed = (lines.end..groups.len())
            .flat_map(|fault| kind.digits().into_iter().map(move |digit| (fault, digit)));
        Self {
            rules,
            kind,
            sheet,
            digits: kind.digits(),
            symbols: kind.symbols(),
            counted: stars.chain(listed).collect(),
            groups,
            boxes,
            lines,
            seats: Lists::by_square(sheet.len(), seats),
            sees,
            peers,
            has_neighbours: partners.iter().any(|(_, (_, it))| *it == Relation::NotConsecutive),
            domains,
            partners: Lists::by_square(sheet.len(), partners),
            spans: OnceCell::new(),
            tables: OnceCell::new(),
            leftovers: OnceCell::new(),
        }
    }

    /// The board of `rules`, which is the `known` one if that serves.
    pub fn shared(rules: Rules, known: &Rc<Self>) -> Rc<Self> {
        if known.rules == rules { known.clone() } else { Self::new(rules).into() }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline(always)]
    pub fn houses(&self) -> Range<usize> {
        0..self.lines.end
    }

    pub fn has_pairs(&self) -> bool {
        !self.partners.is_empty()
    }

    /// The group of the fault, if there is one.
    pub fn faults(&self) -> Range<usize> {
        self.lines.end..self.groups.len()
    }

    /// The rows and the columns of each of its grids.
    pub fn crossing_lines(&self) -> impl Iterator<Item = [Range<usize>; 2]> {
        let (side, grids) = (self.kind.side(), self.sheet.corners().len());
        let nth = move |n: usize| self.lines.start + n * side..self.lines.start + (n + 1) * side;
        (0..grids).map(move |grid| [nth(grid), nth(grids + grid)])
    }

    pub fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::new(self))
    }

    pub fn spans(&self) -> &Spans {
        self.spans.get_or_init(|| Spans::new(self))
    }

    /// What the law of leftovers says of a jigsaw.
    pub fn leftovers(&self) -> &[Leftovers] {
        let find = || if self.kind.has_boxes() { Vec::new() } else { Leftovers::all(self) };
        self.leftovers.get_or_init(find)
    }
}
