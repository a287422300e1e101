//! The shapes of dots, lines and outside clues. All differ in form, so that they need no colour.

use itertools::Itertools;

use super::{Area, Drawing, FULL_INK, Paint, Point, Shape, Text, TextRole};
use crate::vocabulary::{EdgeSign, LineStyle, Sheet, Square, Symbol};

// Lengths are in cells, and inks are of 255.
const DOT: f32 = 0.125;
const BAR: [f32; 2] = [0.3, 0.06];
const LETTER: f32 = 0.1;
/// How far apart several marks on one edge stand.
const SPACING: f32 = 0.32;
const LINE_INK: u8 = 56;
const BULB: f32 = 0.39;
const TUBE: f32 = 0.15;
const SOLID_LINE: f32 = 0.1;
const SOLID_INK: u8 = 84;
const HOLLOW_LINE: [f32; 2] = [0.3, 0.26];
const HOLLOW_INK: u8 = 120;
const ARROW_CIRCLE: f32 = 0.4;
const ARROW_LINE: f32 = 0.032;
const ARROW_HEAD: f32 = 0.24;
const CORNER_CIRCLE: f32 = 0.31;
/// The distance between two rows of digits in a circle.
const CORNER_LEADING: f32 = 0.25;

fn middle(sheet: Sheet, square: Square) -> Point {
    let at = sheet.coordinates(square);
    (at.column as f32 + 0.5, at.row as f32 + 0.5)
}

fn circle((x, y): Point, radius: f32) -> Shape {
    Shape::Circle(Area::square(x - radius, y - radius, 2.0 * radius))
}

/// A point with a direction, from which others are measured.
#[derive(Clone, Copy)]
struct Axis {
    origin: Point,
    /// A step of length 1.
    ahead: Point,
}

impl Axis {
    fn new(origin: Point, toward: Point) -> Self {
        let (right, down) = (toward.0 - origin.0, toward.1 - origin.1);
        let length = right.hypot(down);
        Self { origin, ahead: (right / length, down / length) }
    }

    fn at(self, ahead: f32, aside: f32) -> Point {
        let (x, y) = self.ahead;
        (self.origin.0 + ahead * x - aside * y, self.origin.1 + ahead * y + aside * x)
    }
}

/// A line with round ends and joints, which reaches `radius` to each side. All its shapes run clockwise, so that they
/// add up where they overlap.
fn stroke(points: &[Point], radius: f32) -> Vec<Shape> {
    let straight = |(&from, &to): (&Point, &Point)| {
        let [start, end] = [Axis::new(from, to), Axis::new(to, from)];
        Shape::Polygon(
            [start, end].iter().flat_map(|it| [it.at(0.0, radius), it.at(0.0, -radius)]).collect(),
        )
    };
    let joints = points.iter().map(|&point| circle(point, radius));
    points.iter().tuple_windows().map(straight).chain(joints).collect()
}

/// The two barbs of an arrow's head, whose tip is the origin of an `axis` that points back.
fn barbs(axis: Axis, length: f32, radius: f32) -> Vec<Shape> {
    let [left, right] = [1.0, -1.0].map(|side| axis.at(0.8 * length, 0.6 * length * side));
    stroke(&[left, axis.origin, right], radius)
}

impl Drawing {
    /// The mark with this `place` among so many on the edge between two `squares`.
    pub(super) fn add_edge(
        &mut self,
        sheet: Sheet,
        squares: [Square; 2],
        sign: EdgeSign,
        (place, count): (usize, usize),
    ) {
        let [from, to] = squares.map(|square| middle(sheet, square));
        let shift = SPACING * (place as f32 - (count - 1) as f32 / 2.0);
        let (right, down) = if from.0 == to.0 { (shift, 0.0) } else { (0.0, shift) };
        let centre @ (x, y) = ((from.0 + to.0) / 2.0 + right, (from.1 + to.1) / 2.0 + down);
        let axis = Axis { origin: centre, ..Axis::new(from, to) };
        let outline = match sign {
            EdgeSign::WhiteDot => circle(centre, DOT),
            EdgeSign::BlackDot => {
                return self.add("black-dots", Paint::Fill(FULL_INK), vec![circle(centre, DOT)]);
            }
            EdgeSign::Bar => {
                let [long, short] = BAR;
                let corners = [(short, long), (-short, long), (-short, -long), (short, -long)];
                Shape::Polygon(
                    corners
                        .map(|(ahead, aside)| {
                            axis.at(ahead, aside * 1.0_f32.min(1.2 / count as f32))
                        })
                        .into(),
                )
            }
            EdgeSign::X | EdgeSign::V | EdgeSign::Greater => {
                let [left, right] = [x - 0.8 * LETTER, x + 0.8 * LETTER];
                let [top, foot] = [y - LETTER, y + LETTER];
                let lines = match sign {
                    EdgeSign::X => {
                        vec![vec![(left, top), (right, foot)], vec![(right, top), (left, foot)]]
                    }
                    EdgeSign::V => vec![vec![(left, top), (x, foot), (right, top)]],
                    _ => {
                        vec![vec![axis.at(-0.06, 0.11), axis.at(0.07, 0.0), axis.at(-0.06, -0.11)]]
                    }
                };
                self.add("gaps", Paint::Fill(0), vec![circle(centre, 1.55 * LETTER)]);
                let shapes = lines.iter().flat_map(|line| stroke(line, 0.2 * LETTER));
                return self.add("letters", Paint::Fill(FULL_INK), shapes.collect());
            }
        };
        self.add("dots", Paint::Fill(0), vec![outline.clone()]);
        self.add("dot-outlines", Paint::Thin, vec![outline]);
    }

    pub(super) fn add_line(&mut self, sheet: Sheet, squares: &[Square], style: LineStyle) {
        let mut points = Vec::from_iter(squares.iter().map(|&square| middle(sheet, square)));
        match style {
            LineStyle::Thermometer => {
                let shapes = stroke(&points, TUBE).into_iter().chain([circle(points[0], BULB)]);
                self.add_below("thermometers", LINE_INK, shapes.collect());
            }
            LineStyle::Solid => self.add_below("whispers", SOLID_INK, stroke(&points, SOLID_LINE)),
            LineStyle::Hollow => {
                self.add_below("renbans", HOLLOW_INK, stroke(&points, HOLLOW_LINE[0]));
                self.add_below("renban-insides", 0, stroke(&points, HOLLOW_LINE[1]));
            }
            LineStyle::Arrow => {
                let start = Axis::new(points[0], points[1]);
                self.add_below(
                    "arrow-circles",
                    HOLLOW_INK,
                    vec![circle(start.origin, ARROW_CIRCLE + ARROW_LINE)],
                );
                self.add_below(
                    "arrow-insides",
                    0,
                    vec![circle(start.origin, ARROW_CIRCLE - ARROW_LINE)],
                );
                let last = points.len() - 1;
                let mut tip = Axis::new(points[last], points[last - 1]);
                tip.origin = tip.at(-0.25, 0.0);
                points[0] = start.at(ARROW_CIRCLE, 0.0);
                points[last] = tip.origin;
                let shapes = [stroke(&points, ARROW_LINE), barbs(tip, ARROW_HEAD, ARROW_LINE)];
                self.add_below("arrows", HOLLOW_INK, shapes.concat());
            }
        }
    }

    /// A circle with `digits` on the bottom right corner of `square`.
    pub(super) fn add_corner(&mut self, sheet: Sheet, square: Square, digits: &[Symbol]) {
        let (x, y) = middle(sheet, square);
        let centre = (x + 0.5, y + 0.5);
        self.add("circles", Paint::Fill(0), vec![circle(centre, CORNER_CIRCLE)]);
        self.add("circle-outlines", Paint::Thin, vec![circle(centre, CORNER_CIRCLE)]);
        let rows = digits.chunks(2);
        let top = centre.1 - CORNER_LEADING * (rows.len() - 1) as f32 / 2.0;
        for (row, digits) in rows.enumerate() {
            let text = digits.iter().map(|digit| digit.value()).join("");
            let middle = (centre.0, top + CORNER_LEADING * row as f32);
            self.texts.push(Text { role: TextRole::InCircle, text, middle });
        }
    }

    /// A `number` in the row and the column of a `place` outside the grid.
    pub(super) fn add_outside(
        &mut self,
        place: (isize, isize),
        number: usize,
        heading: Option<(isize, isize)>,
    ) {
        let mut middle = (place.1 as f32 + 0.5, place.0 as f32 + 0.5);
        if let Some((down, right)) = heading {
            let corner = (middle.0 + 0.5 * right as f32, middle.1 + 0.5 * down as f32);
            let mut tip = Axis::new(corner, middle);
            middle = tip.at(0.74, 0.0);
            tip.origin = tip.at(0.1, 0.0);
            let shapes = [stroke(&[tip.origin, tip.at(0.28, 0.0)], 0.018), barbs(tip, 0.14, 0.018)];
            self.add("pointers", Paint::Fill(FULL_INK), shapes.concat());
        }
        self.texts.push(Text { role: TextRole::Outside, text: number.to_string(), middle });
    }
}
