//! Several files, read as one in batches.

mod live;
mod preview;

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use self::preview::{Contents, Preview};
use super::FileError;
use super::read::{Entry, Options, Origin, Place, ReadError, Scanner, Shape, Stretch};
use super::write::{Kept, Layout};
use crate::runtime::Stop;

/// So many records of a file are read ahead, to see which kinds of puzzle and which columns it has.
const LOOKAHEAD: usize = 1024;

/// Some records of one file.
pub struct Records {
    pub entries: Vec<Entry>,
    /// Each with how many of the entries come before it.
    pub errors: Vec<(usize, ReadError)>,
    /// Whether they start with the header of a dialogue.
    pub has_header: bool,
    /// Choices that were made for the user.
    pub notes: Vec<(Place, String)>,
    /// How many records all the files are likely to hold.
    pub expected: Option<u64>,
}

/// Some records of one file, which may still have to be read.
pub enum Portion {
    Read(Records),
    /// With how many records all the files are likely to hold.
    Unread(Box<Stretch>, Option<u64>),
}

impl Portion {
    pub fn into_records(self) -> Records {
        match self {
            Self::Read(records) => records,
            Self::Unread(stretch, expected) => {
                Records::taken(&mut stretch.read(), usize::MAX, expected)
            }
        }
    }
}

impl Records {
    fn taken(scanner: &mut Scanner, size: usize, expected: Option<u64>) -> Self {
        let (entries, errors) = scanner.take(size);
        Self {
            entries,
            errors,
            notes: scanner.take_notes(),
            has_header: scanner.take_header(),
            expected,
        }
    }
}

/// Files that are ready to be read, one after the other. Their records are numbered as one.
pub struct Input {
    waiting: std::vec::IntoIter<PathBuf>,
    current: OpenFile,
    options: Options,
    stop: Stop,
    /// The layout of each file that could be looked into.
    shapes: Vec<Option<Shape>>,
    preview: Preview,
    /// The bytes that have come through pipes.
    piped: Arc<AtomicU64>,
    /// The layout of the rows, if some record may yet bring a column that it has no place for.
    fixed_layout: Option<Layout>,
    /// The bytes in the files that have been read, and in all, if all are regular files.
    bytes_done: u64,
    bytes: Option<u64>,
}

impl Input {
    /// Opens `first`, and detects the layouts of all. A file that cannot be read at all fails
    /// here, before anything is written.
    pub fn open(
        first: &Path,
        rest: &[PathBuf],
        options: Options,
        stop: &Stop,
    ) -> Result<Self, FileError> {
        let mut preview = Preview::default();
        let piped = Arc::default();
        let mut look_into = |path: &Path| {
            if !is_stdin(path) && path.is_dir() {
                return Err(FileError::InputIsFolder(path.into()));
            }
            let bytes = bytes_of(path, &options, &piped, stop)
                .map_err(|it| FileError::Read(path.into(), it))?;
            let mut file = OpenFile::new(path, bytes, &options, 0);
            let shape = file.scanner.shape()?;
            // The sender of a pipe may wait for its rows. It gets none from a job that reads claims.
            let may_wait = file.handle.is_some() || options.keep.claims;
            if !options.is_dialogue {
                file.scanner.scan(LOOKAHEAD, !may_wait);
            }
            preview.add(&file.scanner, file.handle.is_some());
            Ok((shape, file))
        };
        let (shape, current) = look_into(first)?;
        let (mut shapes, mut bytes) = (vec![shape], current.size());
        for path in rest {
            // A pipe can be read only once, so it must wait for its turn.
            let is_pipe = is_stdin(path) || (path.exists() && !path.is_file() && !path.is_dir());
            let (shape, file) = (!is_pipe).then(|| look_into(path)).transpose()?.unzip();
            shapes.push(shape.flatten());
            bytes = bytes.and_then(|sum| Some(sum + file?.size()?));
        }
        let (waiting, stop) = (Vec::from(rest).into_iter(), stop.clone());
        Ok(Self {
            waiting,
            current,
            options,
            stop,
            shapes,
            preview,
            piped,
            fixed_layout: None,
            bytes_done: 0,
            bytes,
        })
    }

    /// Entries that have been read already.
    pub fn of_entries(entries: Vec<Entry>, stop: &Stop) -> Self {
        let current = OpenFile { scanner: Scanner::of_entries(entries), handle: None };
        let mut preview = Preview::default();
        preview.add(&current.scanner, false);
        let (waiting, options, stop) = (Vec::new().into_iter(), Options::default(), stop.clone());
        Self {
            waiting,
            current,
            options,
            stop,
            shapes: vec![None],
            preview,
            piped: Arc::default(),
            fixed_layout: None,
            bytes_done: 0,
            bytes: None,
        }
    }

    /// The layout that all the files share, if they do.
    pub fn shape(&self) -> Option<Shape> {
        self.shapes[0].clone().filter(|_| self.shapes.iter().all(|it| *it == self.shapes[0]))
    }

    /// The size of all the files, if that is known.
    pub fn bytes(&self) -> Option<u64> {
        self.bytes
    }

    /// The names of the files' other columns, each once, as their first puzzles show them.
    pub fn columns(&self) -> Vec<Arc<str>> {
        self.preview.contents.columns().cloned().collect()
    }

    /// How the files are read.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What the start of each file has shown.
    pub fn preview(&self) -> &Preview {
        &self.preview
    }

    /// How many bytes have come through pipes.
    pub fn piped_bytes(&self) -> u64 {
        self.piped.load(Ordering::Relaxed)
    }

    /// Whether some file has shown no puzzle yet, as a pipe that waits for its turn has not.
    pub fn has_unseen_file(&self) -> bool {
        self.shapes.contains(&None)
    }

    /// Makes room in `layout` for the input's ids, rules and kept columns. `rest` is what the files hold
    /// beyond their starts, as far as that is known.
    pub fn extend_layout(&mut self, layout: &mut Layout, rest: Contents) {
        layout.text_ids = self.current.scanner.has_text_id();
        layout.set_given_kind(self.options.rules);
        self.preview.contents.extend(rest);
        self.preview.extend_layout(layout);
        let may_gain_columns = self.preview.has_open_pipe || self.has_unseen_file();
        if may_gain_columns && layout.kept != Kept::Nothing && !layout.names_columns_in_rows() {
            self.fixed_layout = Some(layout.clone());
        }
    }

    /// The layout of the rows, if some record may yet bring a column that it has no place for.
    pub fn fixed_layout(&self) -> Option<&Layout> {
        self.fixed_layout.as_ref()
    }

    /// At most `size` records. They are cut short rather than wait for a slow pipe.
    pub fn next(&mut self, size: usize) -> Option<Portion> {
        while self.current.scanner.is_done() {
            let (path, number) = (self.waiting.next()?, self.current.scanner.last_number());
            self.bytes_done += self.current.size().unwrap_or(0);
            // A file that has gone since the start is one whose first read fails.
            let gone = |cause| {
                (live::origin(|| Err::<File, _>(cause), false, &self.piped, &self.stop), None)
            };
            let bytes =
                bytes_of(&path, &self.options, &self.piped, &self.stop).unwrap_or_else(gone);
            self.current = OpenFile::new(&path, bytes, &self.options, number);
        }
        let (scanner, is_pipe) = (&mut self.current.scanner, self.current.handle.is_none());
        if let Some(stretch) = scanner.stretch(size, is_pipe) {
            return Some(Portion::Unread(stretch.into(), self.expected()));
        }
        scanner.scan(size, is_pipe);
        self.stop.check().ok()?;
        let records = Records::taken(scanner, size, None);
        Some(Portion::Read(Records { expected: self.expected(), ..records }))
    }

    fn expected(&self) -> Option<u64> {
        let done = self.bytes_done + self.current.handle.as_ref()?.stream_position().ok()?;
        let share = done as f64 / self.bytes? as f64;
        let known = self.current.scanner.last_number() as f64;
        // The reader runs ahead of what it has counted, so a guess from a few records is too low.
        (known >= 1000.0 || self.current.scanner.is_done()).then(|| (known / share) as u64)
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether `path` leads to a pipe or a terminal, whose sender may wait for a reply.
pub fn is_live(path: &Path) -> bool {
    let stdin = || same_file::Handle::stdin()?.as_file().metadata();
    let metadata = if is_stdin(path) { stdin() } else { path.metadata() };
    metadata.is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// The bytes of `path` and, if it is a regular file, a second handle on it.
fn bytes_of(
    path: &Path,
    options: &Options,
    piped: &Arc<AtomicU64>,
    stop: &Stop,
) -> io::Result<(Origin, Option<File>)> {
    if is_stdin(path) {
        Ok((live::origin(|| Ok(io::stdin()), options.is_dialogue, piped, stop), None))
    } else if path.metadata()?.is_file() {
        let file = File::open(path)?;
        Ok((Origin::File(file.try_clone()?), Some(file)))
    } else {
        let path = path.to_owned();
        Ok((live::origin(|| File::open(path), options.is_dialogue, piped, stop), None))
    }
}

struct OpenFile {
    scanner: Scanner,
    /// Shows how far a regular file has been read.
    handle: Option<File>,
}

impl OpenFile {
    fn new(path: &Path, bytes: (Origin, Option<File>), options: &Options, number: u64) -> Self {
        let name = if is_stdin(path) { "stdin".into() } else { path.to_string_lossy() };
        Self { scanner: Scanner::new(bytes.0, &name, options, number), handle: bytes.1 }
    }

    fn size(&self) -> Option<u64> {
        Some(self.handle.as_ref()?.metadata().ok()?.len())
    }
}
