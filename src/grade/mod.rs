//! Grading: the technique ladder, levels and explanations.

mod band;
mod levels;
mod rater;
mod rating;
mod scale;
mod technique;

pub use band::{Band, ParseBandError};
pub use levels::{Level, Levels, LevelsError, UnknownLevel};
pub use rater::{Grade, Rater, Request};
pub use rating::{ParseRatingError, Rating};
pub use scale::{Scale, UnknownScale};
pub use technique::{Technique, TechniqueSet, UnknownTechnique};
