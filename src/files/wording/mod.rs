//! Every word that is printed or shown to a player. The words themselves are in `data/labels`.

mod labels;
mod prompt;
mod rules;
mod steps;
mod symbols;

pub use labels::{Labels, LabelsError, Language};
pub use steps::{sentence, technique_title};
pub use symbols::{Lettering, Symbols};
