//! `gridmill dataset`.

use gridmill::Stop;

use super::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Stop) -> anyhow::Result<Outcome> {
    anyhow::bail!("`dataset` is not built yet")
}
