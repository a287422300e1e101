//! The options of every command that reads, and the batches that they give.

mod live;
mod report;
mod rows;

use std::fs::File;
use std::io::{self, IsTerminal, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridmill::internal::read::{Entry, InputFormat, Keep, Options, Origin, Scanner, Shape};
use gridmill::{Stop, Stopped};
pub use report::{Problems, Report};
pub use rows::RowArgs;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Puzzle files in any common layout, plain or compressed [default: stdin]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The column that holds the puzzles, by name or number, when that is not clear
    #[arg(long, value_name = "NAME")]
    pub puzzle_column: Option<String>,

    /// lines, grid, csv, jsonl, json, xml, xlsx or parquet [default: detected from the content]
    #[arg(long, value_name = "FORMAT")]
    pub input_format: Option<InputFormat>,
}

impl InputArgs {
    /// The files to read, with `-` for stdin.
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// Opens the files. One that cannot be read at all fails here, before anything is written.
    pub fn open(&self, keep: Keep, stop: &Stop) -> anyhow::Result<Input> {
        let puzzle_column = self.puzzle_column.clone();
        Input::new(self.paths(), Options { format: self.input_format, puzzle_column, keep }, stop)
    }
}

/// Some puzzles of one file, and what was wrong among them.
pub struct Batch {
    pub entries: Vec<Entry>,
    pub problems: Problems,
    /// How many records all the files are likely to hold.
    pub expected: Option<u64>,
}

/// Files that are ready to be read, one after the other. Their records are numbered as one.
pub struct Input {
    paths: Vec<PathBuf>,
    options: Options,
    stop: Stop,
    current: Source,
    /// How many files have been opened.
    opened: usize,
    /// The layout of each file that could be looked into.
    shapes: Vec<Option<Shape>>,
    /// The bytes in the files that have been read, and in all, if all are regular files.
    bytes_done: u64,
    bytes: Option<u64>,
}

impl Input {
    /// Opens `paths`, and detects their layouts.
    pub fn open(paths: &[PathBuf], keep: Keep, stop: &Stop) -> anyhow::Result<Self> {
        InputArgs { files: paths.to_vec(), ..InputArgs::default() }.open(keep, stop)
    }

    fn new(paths: Vec<PathBuf>, options: Options, stop: &Stop) -> anyhow::Result<Self> {
        let mut current = Source::open(&paths[0], &options, 0, stop)?;
        let (mut shapes, mut bytes) = (vec![current.shape(stop)?], current.size());
        for path in &paths[1..] {
            // A pipe can be read only once, so it must wait for its turn.
            if is_stdin(path) || (path.exists() && !path.is_file() && !path.is_dir()) {
                shapes.push(None);
                bytes = None;
            } else {
                let mut source = Source::open(path, &options, 0, stop)?;
                shapes.push(source.shape(stop)?);
                bytes = bytes.zip(source.size()).map(|(sum, size)| sum + size);
            }
        }
        let stop = stop.clone();
        Ok(Self { paths, options, stop, current, opened: 1, shapes, bytes_done: 0, bytes })
    }

    /// The files, with `-` for stdin.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The layout that all the files share, if they do.
    pub fn shape(&self) -> Option<Shape> {
        self.shapes[0].clone().filter(|_| self.shapes.iter().all(|it| *it == self.shapes[0]))
    }

    /// The size of all the files, if that is known.
    pub fn bytes(&self) -> Option<u64> {
        self.bytes
    }

    /// Batches of at most `size` puzzles. One is cut short rather than wait for a slow pipe.
    pub fn batches(mut self, size: usize) -> impl Iterator<Item = Batch> + Send {
        std::iter::from_fn(move || self.next_batch(size))
    }

    fn next_batch(&mut self, size: usize) -> Option<Batch> {
        let mut problems = Problems::default();
        while self.current.scanner.is_done() {
            let path = self.paths.get(self.opened)?;
            self.opened += 1;
            self.bytes_done += self.current.size().unwrap_or(0);
            match Source::open(path, &self.options, self.current.scanner.last_number(), &self.stop)
            {
                Ok(source) => self.current = source,
                Err(error) => {
                    problems.push_unreadable(&error);
                    return Some(Batch { entries: Vec::new(), problems, expected: None });
                }
            }
        }
        let scanner = &mut self.current.scanner;
        scanner.scan(size, self.current.file.is_none());
        if self.stop.is_raised() {
            return None;
        }
        let (entries, errors) = scanner.take(size);
        problems.extend(errors, scanner.take_notes());
        Some(Batch { entries, problems, expected: self.expected() })
    }

    fn expected(&self) -> Option<u64> {
        let done = self.bytes_done + self.current.file.as_ref()?.stream_position().ok()?;
        let share = done as f64 / self.bytes? as f64;
        let known = self.current.scanner.last_number() as f64;
        // The reader runs ahead of what it has counted, so a guess from a few records is too low.
        (known >= 1000.0 || self.current.scanner.is_done()).then(|| (known / share) as u64)
    }
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// One open file.
struct Source {
    scanner: Scanner,
    /// If it is a regular file, a second handle that shows how far it has been read.
    file: Option<File>,
}

impl Source {
    fn open(path: &Path, options: &Options, last_number: u64, stop: &Stop) -> anyhow::Result<Self> {
        let name = if is_stdin(path) { "stdin".into() } else { path.to_string_lossy() };
        let failed = || format!("cannot read {name}");
        let (origin, file) = if is_stdin(path) {
            if io::stdin().is_terminal() {
                super::say("reading puzzles from the terminal; end with Ctrl-D");
            }
            (live::origin(|| Ok(io::stdin()), stop), None)
        } else if path.metadata().with_context(failed)?.is_file() {
            let file = File::open(path).with_context(failed)?;
            (Origin::File(file.try_clone().with_context(failed)?), Some(file))
        } else {
            ensure!(!path.is_dir(), "{name} is a folder; name the files in it");
            let path = path.to_owned();
            (live::origin(|| File::open(path), stop), None)
        };
        Ok(Self { scanner: Scanner::new(origin, &name, options, last_number), file })
    }

    fn size(&self) -> Option<u64> {
        Some(self.file.as_ref()?.metadata().ok()?.len())
    }

    fn shape(&mut self, stop: &Stop) -> anyhow::Result<Option<Shape>> {
        let shape = self.scanner.shape();
        if stop.is_raised() { Err(Stopped.into()) } else { Ok(shape?) }
    }
}
