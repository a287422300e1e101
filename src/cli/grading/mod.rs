//! The options of every command that grades.

mod pace;
mod prove;

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridmill::{Levels, Scale};
pub use pace::Pace;
pub use prove::prove;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Grading")]
pub struct GradingArgs {
    /// The rating scale: Sudoku Explainer's classic one, or Sukaku Explainer's, which adds
    /// skyscrapers, kites, empty rectangles and larger wings
    #[arg(long, value_name = "S", default_value_t, value_parser = scale_parser())]
    pub scale: Scale,

    /// A TOML file of your own levels, by rating, effort and clues
    #[arg(long, value_name = "FILE")]
    pub levels_file: Option<PathBuf>,
}

fn scale_parser() -> impl TypedValueParser<Value = Scale> {
    PossibleValuesParser::new(Scale::ALL.iter().map(|scale| scale.name()))
        .try_map(|name| name.parse::<Scale>())
}

impl GradingArgs {
    /// The scale and the levels, with the levels file read and checked.
    pub fn resolve(&self) -> anyhow::Result<(Scale, Levels)> {
        let Some(path) = &self.levels_file else { return Ok((self.scale, Levels::default())) };
        let name = path.display();
        let text = fs::read_to_string(path)
            .with_context(|| format!("cannot read the levels file {name}"))?;
        let levels = text.parse().with_context(|| format!("cannot use the levels file {name}"))?;
        Ok((self.scale, levels))
    }
}
