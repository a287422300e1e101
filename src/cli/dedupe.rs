//! `gridmill dedupe`.

use gridmill::Stop;

use super::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Stop) -> anyhow::Result<Outcome> {
    anyhow::bail!("`dedupe` is not built yet")
}
