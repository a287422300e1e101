//! Pencil marks, and what one step does with them.

use itertools::Itertools;

use super::{BLACK, Figure, Mark, Shape};
use crate::files::drawing::outlines;
use crate::files::print::{Area, FINEST_LINE, Point, Points, Weight};
use crate::vocabulary::path::{Candidate, Part, Role, Step};
use crate::vocabulary::{BySquare, Constraint, Square, Symbol, SymbolSet};

/// How far an arrow bends, as a share of its length, and how long its head is, in marks.
const BEND: f32 = 0.14;
const HEAD: f32 = 0.42;
/// How far inside its cells the frame of a part runs, in cells.
const FRAME_INSET: f32 = 0.1;

impl<'a> Figure<'a> {
    /// The candidates of every blank. What `step` places has a disc around it, what it removes is struck
    /// out, and each link of its chains is an arrow: solid to what holds, and dashed to what does not.
    pub fn pencil(
        &self,
        marks: &BySquare<SymbolSet>,
        step: &Step,
    ) -> impl Iterator<Item = Mark<'a>> {
        let size = self.mark_size();
        let spots = marks.entries().flat_map(|(square, symbols)| {
            symbols.into_iter().map(move |it| (self.spot(square, it), it))
        });
        let spot =
            |it: &Candidate| self.spot(self.kind.sheet().square_at(it.cell), it.digit.symbol());
        let links = step.chains.iter().flatten();
        let held = links
            .clone()
            .filter(|link| link.claim.holds)
            .map(|link| &link.claim.candidate)
            .chain(&step.placement);
        let rings = Vec::from_iter(held.map(|it| Shape::Circle(spot(it).inset(-0.04 * size))));
        let strikes = step.removals.iter().map(|it| strike(spot(it)));

        let fine = (0.6 * self.thin).max(FINEST_LINE);
        let stroke = |class, width, dash, shapes| Mark::Stroke { class, width, dash, shapes };
        let mut all = vec![
            Mark::Fill { class: "held", ink: 0, shapes: rings.clone() },
            stroke("held", fine, None, rings),
        ];
        for (holds, dash) in [(true, None), (false, Some(0.2 * size))] {
            let ends = links
                .clone()
                .filter(|link| link.claim.holds == holds)
                .flat_map(|link| link.premises.iter().map(|from| [from, &link.claim]));
            let ends = ends
                .filter(|[from, to]| from.candidate.cell != to.candidate.cell)
                .unique_by(|[from, to]| format!("{from}{to}"));
            let (shafts, heads) =
                ends.map(|ends| arrow(ends.map(|it| spot(&it.candidate).middle()), size)).unzip();
            all.extend([
                stroke("links", fine, dash, shafts),
                Mark::Fill { class: "links", ink: BLACK, shapes: heads },
            ]);
        }
        all.extend(self.signs("marks", Weight::Regular, (size, None), spots));
        all.push(stroke("removed", (0.9 * self.thin).max(fine), None, strikes.collect()));
        all.into_iter().filter(|mark| !mark.is_empty())
    }

    /// A frame around each part of a pattern.
    pub fn parts(&self, parts: &[Part]) -> Vec<Mark<'a>> {
        let sheet = self.kind.sheet();
        let framed = |Part { role, cells }: &Part| {
            let squares = Vec::from_iter(cells.iter().map(|&cell| sheet.square_at(cell)));
            // A house has one frame, and other parts have one for each cell.
            let size = if matches!(role, Role::Base | Role::Cover) { squares.len() } else { 1 };
            let shapes = squares.chunks(size).flat_map(|it| outlines(sheet, it, FRAME_INSET));
            frame(*role, self.placed(&Vec::from_iter(shapes)), self.thin)
        };
        parts.iter().map(framed).collect()
    }

    /// The size of the type of pencil marks.
    pub fn mark_size(&self) -> Points {
        0.98 * self.spot(Square::new(0), Symbol::from_index(0)).width
    }

    /// Where the mark of `symbol` stands. A killer keeps the top of each cell for its sums, and dots need the edges.
    fn spot(&self, square: Square, symbol: Symbol) -> Area {
        let (cell, columns) = (self.cell(square), (self.kind.symbols().len() - 1).isqrt() + 1);
        let (margin, drop) = match (self.kind.has(Constraint::Killer), self.kind.has_bonds()) {
            (true, _) => (0.2, 0.075),
            (false, true) => (0.16, 0.0),
            (false, false) => (0.135, 0.0),
        };
        let (room, place) = (cell.inset(margin * cell.width), symbol.index());
        let side = room.width / columns as f32;
        Area::square(
            room.left + side * (place % columns) as f32,
            room.top + drop * cell.width + side * (place / columns) as f32,
            side,
        )
    }
}

/// The frame of the cells that have this `role`, beside lines that are so `thin`. Each pattern has a part that its
/// reasoning starts from, whose frame is solid. That of the other is dashed.
pub fn frame(role: Role, shapes: Vec<Shape>, thin: Points) -> Mark<'static> {
    let is_first = matches!(role, Role::Pivot | Role::Roof | Role::Base | Role::Start);
    let dash = if is_first { None } else { Some(2.6 * thin) };
    Mark::Stroke { class: role.name(), width: 1.5 * thin, dash, shapes }
}

/// The line through a mark that is removed.
pub fn strike(spot: Area) -> Shape {
    let [_, high, _, low] = spot.corners();
    Shape::Line([low, high])
}

/// The shaft and the head of an arrow that keeps clear of two marks of this `size`.
fn arrow([from, to]: [Point; 2], size: f32) -> (Shape, Shape) {
    let bend = (
        (from.0 + to.0) / 2.0 + BEND * (to.1 - from.1),
        (from.1 + to.1) / 2.0 - BEND * (to.0 - from.0),
    );
    let short_of = |end: Point, gap: f32| {
        let share = gap * size / (bend.0 - end.0).hypot(bend.1 - end.1);
        (end.0 + share * (bend.0 - end.0), end.1 + share * (bend.1 - end.1))
    };
    let (tip, neck) = (short_of(to, 0.6), short_of(to, 0.6 + HEAD));
    let across = (0.45 * (tip.1 - neck.1), -0.45 * (tip.0 - neck.0));
    let head =
        vec![tip, (neck.0 + across.0, neck.1 + across.1), (neck.0 - across.0, neck.1 - across.1)];
    (Shape::Arc([short_of(from, 0.6), bend, neck]), Shape::Polygon(head))
}
