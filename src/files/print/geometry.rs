//! Lengths and rectangles. The origin is the top left corner, and `y` grows downward.

/// A length in points, of which 72 make an inch.
pub type Points = f32;

/// One inch.
pub const INCH: Points = 72.0;
/// One millimetre.
pub const MILLIMETRE: Points = INCH / 25.4;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: Points,
    pub top: Points,
    pub width: Points,
    pub height: Points,
}

impl Area {
    pub fn square(left: Points, top: Points, side: Points) -> Self {
        Self { left, top, width: side, height: side }
    }

    pub fn right(self) -> Points {
        self.left + self.width
    }

    pub fn bottom(self) -> Points {
        self.top + self.height
    }

    /// Halfway between its left and right edges.
    pub fn centre(self) -> Points {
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
    pub fn down(self, share: f32) -> Points {
        self.top + self.height * share
    }

    /// What is left once `margin` is taken off each side.
    pub fn inset(self, margin: Points) -> Self {
        Self {
            left: self.left + margin,
            top: self.top + margin,
            width: self.width - 2.0 * margin,
            height: self.height - 2.0 * margin,
        }
    }
}

/// An `x` and a `y`.
pub type Point = (Points, Points);

/// A straight line between two points.
pub type Segment = [Point; 2];

/// The width of a picture. It is parsed from a number with `mm`, `cm` or `in`.
#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
#[display("{}mm", (_0 / MILLIMETRE * 10.0).round() / 10.0)]
pub struct Length(pub(super) Points);

impl Length {
    pub(super) const WIDEST: Self = Self(500.0 * MILLIMETRE);

    /// The widths in whole millimetres that are greater than this one, from the least.
    pub(super) fn wider(self) -> impl Iterator<Item = Self> {
        let all = (0..=500_u16).map(|millimetres| Self(f32::from(millimetres) * MILLIMETRE));
        all.filter(move |width| width.0 > self.0)
    }
}

/// A text is not the width of a picture.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("give a width from 30mm to 500mm with its unit, such as 90mm or 3.5in")]
#[non_exhaustive]
pub struct ParseLengthError;

impl std::str::FromStr for Length {
    type Err = ParseLengthError;

    fn from_str(text: &str) -> Result<Self, ParseLengthError> {
        let points = measure(&text.to_lowercase()).and_then(|(number, unit)| Some(number * unit?));
        points
            .filter(|it| (30.0 * MILLIMETRE..=Self::WIDEST.0).contains(it))
            .map(Self)
            .ok_or(ParseLengthError)
    }
}

/// A number, and its unit if it names one.
pub fn measure(text: &str) -> Option<(f32, Option<Points>)> {
    let (number, unit) = [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", INCH)]
        .into_iter()
        .find_map(|(name, unit)| Some((text.trim().strip_suffix(name)?, Some(unit))))
        .unwrap_or((text, None));
    Some((number.trim().parse().ok()?, unit))
}
