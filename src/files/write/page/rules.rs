//! A puzzle's rules, as the script marks clashes and finds hints by them.

use std::iter::repeat_n;
use std::ops::Not;

use serde::Serialize;

use crate::vocabulary::{Law, Primitive, RegionName, Relation, Square, Sudoku, Symbol};

#[derive(Default, Serialize)]
pub struct Primitives {
    pub regions: Vec<Region>,
    /// Cells that differ, and cells that are not consecutive.
    pairs: [Vec<[usize; 2]>; 2],
    /// Each cell that may hold only some symbols, with those.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    domains: Vec<(usize, String)>,
    /// Each law, with the cells of each bond that has it, and whether those bonds are drawn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bonds: Vec<(PageLaw, Vec<Vec<usize>>, bool)>,
}

/// A [`Law`], as a name and its numbers.
#[derive(PartialEq, Serialize)]
#[serde(tag = "name", content = "numbers", rename_all = "camelCase")]
enum PageLaw {
    /// For each digit, a bit for each that may follow it.
    Steps(Vec<u16>),
    Total(usize),
    FirstIsTotal,
    Run,
    Contains(Vec<usize>),
    Between(usize),
}

impl From<Law> for PageLaw {
    fn from(law: Law) -> Self {
        match law {
            Law::Steps(table) => Self::Steps(table.after.map(|digits| digits.bits()).into()),
            Law::Total(total) => Self::Total(total),
            Law::FirstIsTotal => Self::FirstIsTotal,
            Law::Run => Self::Run,
            Law::Contains(listed) => Self::Contains(listed.iter().map(|it| it.value()).collect()),
            Law::Between(total) => Self::Between(total),
        }
    }
}

#[derive(Default, Serialize)]
pub struct Region {
    cells: Vec<usize>,
    /// Whether it is a box or a piece, which a screen reader names.
    #[serde(skip_serializing_if = "Not::not")]
    bordered: bool,
    /// What steps call it.
    #[serde(skip)]
    pub name: String,
    /// Its number from 1, if it is a box of the only grid.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    box_number: Option<usize>,
    /// Whether it is a cage, which need not hold every symbol.
    #[serde(skip_serializing_if = "Not::not")]
    cage: bool,
    /// Each symbol as often as it is there, unless that is all of a house.
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<usize>,
}

pub fn is_bordered(name: RegionName) -> bool {
    matches!(name, RegionName::Box(..) | RegionName::Piece(_))
}

pub fn primitives(grid: &Sudoku) -> Primitives {
    let kind = grid.kind();
    let region = |squares: Vec<Square>| Region {
        cells: squares.into_iter().map(Square::index).collect(),
        ..Region::default()
    };
    let mut all = Primitives::default();
    for primitive in grid.rules().primitives() {
        match primitive {
            Primitive::Region(it) => {
                let listed = |symbol: Symbol| {
                    repeat_n(kind.character(symbol), it.counts[symbol.index()].into())
                };
                let list = (!it.name.is_house())
                    .then(|| kind.symbols().into_iter().flat_map(listed).collect());
                all.regions.push(Region {
                    bordered: is_bordered(it.name),
                    name: it.name.to_string(),
                    box_number: if let RegionName::Box(number, None) = it.name {
                        Some(number + 1)
                    } else {
                        None
                    },
                    list,
                    ..region(it.squares)
                });
            }
            Primitive::Sum(it) => {
                all.regions.push(Region { cage: true, sum: it.total, ..region(it.squares) })
            }
            Primitive::Pair(pair) => {
                let forbidden_gap = match pair.relation {
                    Relation::Differ => 0,
                    Relation::NotConsecutive => 1,
                };
                all.pairs[forbidden_gap].push(pair.squares.map(Square::index));
            }
            Primitive::Bond(bond) => {
                let law = PageLaw::from(bond.law);
                let cells = region(bond.squares).cells;
                match all.bonds.iter_mut().find(|it| it.0 == law && it.2 == bond.sort.is_drawn) {
                    Some((_, all_cells, _)) => all_cells.push(cells),
                    None => all.bonds.push((law, vec![cells], bond.sort.is_drawn)),
                }
            }
            Primitive::Domain(domain) => {
                let symbols = domain.symbols.into_iter().map(|it| kind.standard().character(it));
                all.domains.push((domain.square.index(), symbols.collect()));
            }
        }
    }
    all
}
