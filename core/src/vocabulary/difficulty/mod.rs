//! How hard a puzzle is: ratings and their scales, techniques, grades and named levels.

mod band;
mod goal;
mod grade;
mod level_sets;
mod levels;
mod rating;
mod scale;
mod technique;
mod technique_set;

pub use band::{Band, ParseBandError};
pub use goal::{Fit, Goal};
pub use grade::{Grade, GradeSoFar, Request};
pub use level_sets::LevelSet;
pub use levels::{ClueRule, Level, Levels, LevelsError, UnknownLevel};
pub use rating::{ParseRatingError, Rating};
pub use scale::{Scale, UnknownScale};
pub use technique::{Technique, UnknownTechnique};
pub use technique_set::TechniqueSet;
