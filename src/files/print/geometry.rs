//! Lengths on paper.

/// A length in points, of which 72 make an inch.
pub type Points = f32;

/// One inch.
pub const INCH: Points = 72.0;
/// One millimetre.
pub const MILLIMETRE: Points = INCH / 25.4;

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
