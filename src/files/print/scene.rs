//! One step on its board: the pencil marks, the numbers of the rows and columns, a mark for each role, and a legend.

use itertools::Itertools;

use super::figure::{frame, strike};
use super::{
    Align, Area, BookError, Content, DEEP_SHADE, Figure, Mark, Points, SHADE, Shape, Style,
    TextLine, TextStyle,
};
use crate::files::wording::Labels;
use crate::vocabulary::path::{Position, Role, Step};
use crate::vocabulary::{Primitive, Sudoku};

/// The size of the numbers and of the legend, as a share of the scene's width.
const TYPE: f32 = 0.028;
// In sizes of that type: the room for the numbers, and for a line of the legend.
const AXIS: f32 = 1.6;
const LEGEND_LINE: f32 = 2.0;

/// A step, and the position before it.
#[derive(Clone, Debug)]
pub struct Scene {
    pub clues: Sudoku,
    pub position: Position,
    pub step: Step,
}

/// One entry of a legend.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sample {
    Pattern,
    Frame(Role),
    Ring,
    Strike,
}

impl Scene {
    /// Its grid, in a scene that has the top and the width of `area`.
    pub fn figure<'a>(&self, area: Area, style: Style<'a>) -> Figure<'a> {
        let axis = AXIS * type_size(area, style);
        let square = Area::square(area.left + axis, area.top + axis, area.width - axis);
        Figure::new(square, self.clues.kind(), style)
    }

    /// All that is to be painted from the top of `area` down, and how high that is.
    pub fn marks<'a>(
        &self,
        area: Area,
        style: Style<'a>,
        labels: &Labels,
    ) -> Result<(Vec<Mark<'a>>, Points), BookError> {
        let size = type_size(area, style);
        let figure = self.figure(area, style);
        let mut marks = Vec::from_iter(figure.marks(&self.content()));
        marks.extend(figure.parts(&self.step.parts));
        marks.extend(figure.pencil(self.position.marks(), &self.step));
        marks.push(figure.axes((area.left + 0.6 * size, area.top + 0.6 * size), size));

        let side = area.width - AXIS * size;
        let start = area.right() - side;
        let mut left = start;
        let mut top =
            area.top + area.width + side * style.room_below(self.clues.kind()) + 0.7 * size;
        for sample in self.samples() {
            let name =
                TextLine::new(style.fonts, labels.get(&sample.label()), TextStyle::regular(size))?;
            let width = 1.7 * size + name.width();
            if left + width > area.right() {
                left = start;
                top += LEGEND_LINE * size;
            }
            marks.push(sample.mark(Area::square(left, top, 1.25 * size), style.finest_line));
            marks.push(name.at(Align::Left(left + 1.7 * size), top + size));
            left += width + 1.2 * size;
        }
        Ok((marks, top + 1.4 * size - area.top))
    }

    fn samples(&self) -> impl Iterator<Item = Sample> {
        let step = &self.step;
        let frames = step.parts.iter().map(|part| Sample::Frame(part.role)).unique();
        let ring = (step.placement.is_some() || !step.chains.is_empty()).then_some(Sample::Ring);
        let strike = (!step.removals.is_empty()).then_some(Sample::Strike);
        [Sample::Pattern].into_iter().chain(frames).chain(ring).chain(strike)
    }

    /// The cells of the pattern are dark. Its houses are light, unless there are many or the rules use shade.
    fn content(&self) -> Content {
        let mut content =
            Content { symbols: self.position.board(), ..Content::puzzle(&self.clues) };
        let sheet = self.clues.kind().sheet();
        let tints = &mut content.drawing.tints;
        let ink = if tints.len() > 1 { DEEP_SHADE + SHADE } else { DEEP_SHADE };
        if tints.is_empty() && self.step.chains.is_empty() {
            let named = |primitive| match primitive {
                Primitive::Region(region) => Some((region.name.to_string(), region.squares)),
                Primitive::Sum(sum) => Some((sum.title(sheet), sum.squares)),
                Primitive::Bond(bond) => Some((bond.title(sheet), bond.squares)),
                Primitive::Pair(_) | Primitive::Domain(_) => None,
            };
            let all = self.clues.rules().primitives().into_iter().filter_map(named);
            let houses = all.filter(|(name, _)| self.step.houses.contains(name));
            tints.push((SHADE, houses.flat_map(|(_, squares)| squares).collect()));
        }
        let pattern = self.step.cells.iter().map(|&cell| sheet.square_at(cell));
        tints.push((ink, pattern.filter(|&it| content.symbols.get(it).is_none()).collect()));
        content
    }
}

fn type_size(area: Area, style: Style<'_>) -> Points {
    (TYPE * area.width).max(style.least_type)
}

impl Sample {
    fn label(self) -> String {
        let name = match self {
            Self::Pattern => "pattern",
            Self::Frame(role) => role.name(),
            Self::Ring => "holds",
            Self::Strike => "removed",
        };
        format!("steps.{name}")
    }

    fn mark(self, square: Area, line: Points) -> Mark<'static> {
        let stroke =
            |shape| Mark::Stroke { class: "legend", width: line, dash: None, shapes: vec![shape] };
        match self {
            Self::Pattern => Mark::Fill {
                class: "legend",
                ink: DEEP_SHADE,
                shapes: vec![Shape::Rectangle(square)],
            },
            Self::Frame(role) => frame(role, vec![Shape::Rectangle(square)], line),
            Self::Ring => stroke(Shape::Circle(square)),
            Self::Strike => stroke(strike(square)),
        }
    }
}
