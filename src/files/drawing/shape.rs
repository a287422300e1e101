//! Rectangles and other shapes. The origin is the top left corner, and `y` grows downward.

use itertools::Itertools;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn square(left: f32, top: f32, side: f32) -> Self {
        Self { left, top, width: side, height: side }
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    /// Halfway between its left and right edges.
    pub fn centre(self) -> f32 {
        self.left + self.width / 2.0
    }

    pub fn middle(self) -> Point {
        (self.centre(), self.down(0.5))
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [
            (self.left, self.top),
            (self.right(), self.top),
            (self.right(), self.bottom()),
            (self.left, self.bottom()),
        ]
    }

    /// The height that lies this share of the way down it.
    pub fn down(self, share: f32) -> f32 {
        self.top + self.height * share
    }

    /// What is left once `margin` is taken off each side.
    pub fn inset(self, margin: f32) -> Self {
        Self {
            left: self.left + margin,
            top: self.top + margin,
            width: self.width - 2.0 * margin,
            height: self.height - 2.0 * margin,
        }
    }
}

/// An `x` and a `y`.
pub type Point = (f32, f32);

/// A straight line between two points.
pub type Segment = [Point; 2];

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line(Segment),
    Rectangle(Area),
    Polygon(Vec<Point>),
    /// The one that fills a square.
    Circle(Area),
    /// From the first point to the last, bent toward the second.
    Arc([Point; 3]),
}

/// A length that prints with at most two decimals.
#[derive(derive_more::Display)]
#[display("{}", (_0 * 100.0).round() / 100.0)]
pub struct Short(pub f32);

/// One command of an SVG path, with its points.
pub fn command(letter: char, points: &[Point]) -> String {
    format!("{letter}{}", points.iter().flat_map(|&(x, y)| [Short(x), Short(y)]).format(" "))
}

impl Shape {
    /// Its outline as the data of an SVG path.
    pub fn path(&self) -> String {
        match *self {
            Self::Line([from, to]) => command('M', &[from]) + &command('L', &[to]),
            Self::Arc([from, toward, to]) => command('M', &[from]) + &command('Q', &[toward, to]),
            Self::Rectangle(Area { left, top, width, height }) => {
                let [left, top, width, height] = [left, top, width, height].map(Short);
                format!("M{left} {top}h{width}v{height}h-{width}z")
            }
            Self::Polygon(ref corners) => {
                let lines = corners[1..].iter().map(|&corner| command('L', &[corner]));
                command('M', &corners[..1]) + &String::from_iter(lines) + "Z"
            }
            Self::Circle(square) => {
                // SVG widens a radius that is too short. One that is rounded up would flatten a small circle.
                let radius = Short(square.width / 2.0 - 0.01);
                let half = |end| format!("A{radius} {radius} 0 0 1{}", command(' ', &[end]));
                let left = (square.left, square.down(0.5));
                command('M', &[left]) + &half((square.right(), left.1)) + &half(left) + "Z"
            }
        }
    }

    /// The same shape in a drawing that is `scale` times as large, and has its origin at `corner`.
    pub fn placed(&self, corner: Point, scale: f32) -> Self {
        let point = |(x, y): Point| (corner.0 + scale * x, corner.1 + scale * y);
        let area = |area: Area| {
            let (left, top) = point((area.left, area.top));
            Area { left, top, width: scale * area.width, height: scale * area.height }
        };
        match *self {
            Self::Line(ends) => Self::Line(ends.map(point)),
            Self::Arc(points) => Self::Arc(points.map(point)),
            Self::Rectangle(it) => Self::Rectangle(area(it)),
            Self::Circle(it) => Self::Circle(area(it)),
            Self::Polygon(ref corners) => {
                Self::Polygon(corners.iter().copied().map(point).collect())
            }
        }
    }
}
