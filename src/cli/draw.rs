//! `gridmill draw`.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gridmill::Stop;
use gridmill::internal::print::{Artist, Lettering};
use gridmill::internal::record::Id;

use super::Outcome;
use super::input::Report;
use super::output::Guard;
use super::printing::{FontArgs, Proof, SourceArgs};
use super::progress::Progress;

const INDEX: &str = "index.csv";
/// InDesign's data merge takes a column whose name starts with `@` for the paths of pictures.
const INDEX_HEADER: [&str; 6] = ["id", "level", "rating", "clues", "@puzzle", "@solution"];
/// An id may take this many bytes of a file's name.
const LONGEST_STEM: usize = 200;

const EXAMPLES: &str = "\
Examples:
  gridmill draw vol1.csv -o pictures
  gridmill draw vol1.csv --font House.otf --bold-font House-Bold.otf -o pictures
  gridmill generate -n 7 --level medium | gridmill draw --outlines -o week";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, next_help_heading = "Output")]
pub struct Args {
    /// The folder for puzzle-ID.svg, solution-ID.svg and index.csv. It is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,

    /// Overwrite files that exist
    #[arg(long)]
    force: bool,

    /// Draw digits as shapes, which look the same everywhere, instead of text. --font implies it
    #[arg(long)]
    outlines: bool,

    /// Number the pictures from 1, instead of by the rows' ids
    #[arg(long)]
    renumber: bool,

    #[command(flatten)]
    fonts: FontArgs,

    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let folder = args.output.as_path();
    ensure!(folder.is_dir() || !folder.exists(), "{} is a file; name a folder", folder.display());
    let font_files = args.fonts.read()?;
    let outlines = args.outlines || args.fonts.paths().next().is_some();
    let lettering = if outlines { Lettering::Outlines } else { Lettering::Text };
    let artist = Artist::new(font_files.parse()?, lettering);
    let source = args.source.open(stop)?;
    let inputs = source.paths();
    let guard = Guard::new(args.force, &inputs);
    guard.check(&folder.join(INDEX))?;

    let quiet = args.source.run.quiet;
    let mut report = Report::new().quiet(quiet);
    let mut proofs = source.read(&mut report, &Progress::new("checking", None, quiet), stop)?;
    let outcome = report.finish()?;
    ensure!(!proofs.is_empty(), "there is no puzzle to draw");
    if args.renumber {
        (1u64..).zip(&mut proofs).for_each(|(number, proof)| proof.id = number.into());
    }
    check_names(&proofs, folder, guard)?;

    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let progress = Progress::new("drawing", Some(proofs.len() as u64), quiet);
    let save = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        let written = guard.create(&path)?.write_all(bytes);
        written.with_context(|| format!("cannot write {}", path.display()))
    };
    let mut drawn = 0;
    for Proof { id, labelled, .. } in proofs.iter().take_while(|_| !stop.is_raised()) {
        let ([puzzle_file, solution_file], puzzle) = (file_names(id), &labelled.puzzle);
        save(&puzzle_file, artist.puzzle(puzzle, &format!("Sudoku {id}")).as_bytes())?;
        save(&solution_file, artist.solution(puzzle, &format!("Solution {id}")).as_bytes())?;
        progress.advance(1);
        drawn += 1;
    }
    save(INDEX, &index(&proofs[..drawn])?)?;
    progress.finish("drew", drawn as u64, format_args!(" into {}", folder.display()));
    Ok(outcome)
}

/// The files of a puzzle and its solution. They depend on the id alone, and sort as numbers do.
fn file_names(id: &Id) -> [String; 2] {
    let stem = match id {
        Id::Number(number) => format!("{number:06}"),
        Id::Text(text) => {
            let safe = text.replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "_");
            safe[..safe.floor_char_boundary(LONGEST_STEM)].to_owned()
        }
    };
    ["puzzle", "solution"].map(|kind| format!("{kind}-{stem}.svg"))
}

/// Refuses, before anything is written, a picture that would replace another or an older file.
fn check_names(proofs: &[Proof], folder: &Path, guard: Guard) -> anyhow::Result<()> {
    let mut taken = HashMap::new();
    for Proof { id, place, .. } in proofs {
        let names = file_names(id);
        // Some file systems do not tell capitals from small letters.
        if let Some(other) = taken.insert(names[0].to_lowercase(), place) {
            bail!("{other} and {place} would both be {}; pass --renumber", names[0]);
        }
        names.iter().try_for_each(|name| guard.check(&folder.join(name)))?;
    }
    Ok(())
}

fn index(proofs: &[Proof]) -> anyhow::Result<Vec<u8>> {
    let mut index = csv::Writer::from_writer(Vec::new());
    index.write_record(INDEX_HEADER)?;
    for Proof { id, labelled, .. } in proofs {
        let [puzzle, solution] = file_names(id);
        let (rating, clues) = (labelled.rating, labelled.puzzle.clues().clue_count());
        let level = labelled.level.clone();
        index.write_record([
            id.to_string(),
            level,
            rating.to_string(),
            clues.to_string(),
            puzzle,
            solution,
        ])?;
    }
    Ok(index.into_inner()?)
}
