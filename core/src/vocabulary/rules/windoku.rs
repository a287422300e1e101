//! Windoku: four more boxes are houses.

use itertools::Itertools;

use super::{Decoration, FPuzzles, ItemRule, Relabelling, Rule};
use crate::vocabulary::{
    BySquare, Kind, ParseKindError, Primitive, Region, RegionName, Rules, Square, Symbol,
};

pub struct Windoku;

impl Rule for Windoku {
    fn check_size(&self, size: Kind) -> Result<(), ParseKindError> {
        if size.side() == 9 { Ok(()) } else { Err(ParseKindError::WindokuSize(size.base_name())) }
    }

    fn items(&self) -> Option<&dyn ItemRule> {
        None
    }

    fn fpuzzles(&self) -> FPuzzles {
        FPuzzles::ExtraRegions
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for (number, squares) in windows().enumerate() {
            let window = Region::house(RegionName::Window(number), squares, rules.kind());
            primitives.push(Primitive::Region(window));
        }
    }

    fn draw(&self, _: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.push(Decoration::Shade(windows().flatten().collect()));
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Any
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        let sheet = rules.kind().sheet();
        let in_windows = grid.entries().filter_map(|(square, symbol)| {
            let at = sheet.coordinates(square);
            let is_inside = !at.row.is_multiple_of(4) && !at.column.is_multiple_of(4);
            is_inside.then_some((at.row / 4, at.column / 4, symbol))
        });
        in_windows.duplicates().next().is_none()
    }
}

fn windows() -> impl Iterator<Item = Vec<Square>> {
    [(1, 1), (1, 5), (5, 1), (5, 5)].into_iter().map(|corner| Kind::CLASSIC.box_at(corner))
}
