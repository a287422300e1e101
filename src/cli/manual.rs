//! `gridmill completions` and `gridmill man`, both made from the options' own definitions.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::Outcome;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridmill completions bash > ~/.local/share/bash-completion/completions/gridmill
  gridmill completions fish > ~/.config/fish/completions/gridmill.fish")]
pub struct CompletionsArgs {
    /// Your shell
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridmill man | man -l -
  gridmill man --dir ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write gridmill.1 and a page for each command into this folder, replacing earlier ones
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

pub fn completions(args: CompletionsArgs, mut command: clap::Command) -> anyhow::Result<Outcome> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "gridmill", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Done)
}

pub fn man(args: ManArgs, command: clap::Command) -> anyhow::Result<Outcome> {
    match args.dir {
        None => clap_mangen::Man::new(command).render(&mut io::stdout())?,
        Some(dir) => std::fs::create_dir_all(&dir)
            .and_then(|()| clap_mangen::generate_to(command, &dir))
            .with_context(|| format!("cannot write the pages into {}", dir.display()))?,
    }
    Ok(Outcome::Done)
}
