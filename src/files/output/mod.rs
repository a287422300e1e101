//! The one way to write a file. None is overwritten unless that is allowed, an input never is, and
//! an old file stays until the new one is whole.
//!
//! An [`Output`] is checked, and then opened as a [`Draft`] or a [`Folder`], under a [`Lock`].

mod draft;
mod folder;
mod lock;
mod name;
mod paths;
mod row_file;
mod row_format;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

pub use draft::{Draft, Growth};
pub use folder::Folder;
pub use lock::Lock;
pub use name::Suffixes;
pub use paths::{record_draft_path, record_path};
pub use row_file::{EndedRows, RowFile};
pub use row_format::{RowFormat, RowFormatBuilder};
use same_file::Handle;

use super::FileError;
use super::input::is_stdin;
use super::write::Layout;

type Sink = Box<dyn Write + Send>;

/// Where a job writes: a file, the folder of a job that writes several, or stdout.
#[derive(Clone, Debug)]
#[must_use]
pub struct Output {
    path: Option<PathBuf>,
    overwrite: bool,
    protected: Vec<PathBuf>,
}

impl Output {
    /// This file or folder.
    pub fn to(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..Self::stdout() }
    }

    /// The standard output of the process.
    pub fn stdout() -> Self {
        Self { path: None, overwrite: false, protected: Vec::new() }
    }

    /// Whether files that exist may be replaced, once the new ones are whole. By default they may
    /// not.
    pub fn overwrite(self, overwrite: bool) -> Self {
        Self { overwrite, ..self }
    }

    /// Adds files that are never replaced, such as the one that the levels came from. A job adds
    /// its own inputs.
    pub fn protect(mut self, paths: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.protected.extend(paths.into_iter().map(Into::into));
        self
    }

    /// Its path, unless it is stdout.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> &Path {
        self.path().unwrap_or(Path::new("stdout"))
    }

    /// Another file, under the same permission and protection.
    pub(crate) fn beside(&self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self.clone() }
    }

    /// The file of this name in its folder.
    pub(crate) fn inside(&self, name: impl AsRef<Path>) -> Self {
        self.beside(self.name().join(name))
    }

    /// Its path, if that is a regular file or is free to become one. Anything else is a stream.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.path().filter(|it| !paths::is_descriptor(it) && (it.is_file() || !it.exists()))
    }

    /// Refuses a path that cannot be a folder. A new one may be named like a file only if it is
    /// to hold files with that `extension`.
    pub(crate) fn check_folder(&self, extension: &str) -> Result<(), FileError> {
        match self.path() {
            Some(path) if path.is_dir() => Ok(()),
            Some(path) if !path.exists() => self.check_name("a folder", extension),
            _ => Err(FileError::NotAFolder(self.name().into())),
        }
    }

    /// Refuses a name that promises anything but `what` is written, which has this `extension`.
    pub(crate) fn check_name(&self, what: &'static str, extension: &str) -> Result<(), FileError> {
        let promised = name::extension(self.name());
        if promised != extension && name::is_promise(&promised) {
            Err(FileError::MisleadingName(promised, what))
        } else {
            Ok(())
        }
    }

    /// Refuses to show a terminal `what`, which is not text.
    pub(crate) fn check_binary(&self, what: &'static str) -> Result<(), FileError> {
        let is_terminal = self.path.is_none() && io::stdout().is_terminal();
        if is_terminal { Err(FileError::NotText(what)) } else { Ok(()) }
    }

    /// Refuses an output whose writing would destroy something. Devices and pipes hold nothing.
    pub(crate) fn check(&self) -> Result<(), FileError> {
        let is_input = |file: Option<Handle>| {
            file.is_some_and(|file| self.inputs().any(|input| input == file))
        };
        let side_input = self.side_files().find(|path| is_input(regular_file(path)));
        Err(match (self.path(), side_input) {
            (None, _) if is_input(self.handle()) => FileError::StdoutIsInput,
            (Some(path), _) if paths::is_folder(path) => FileError::OutputIsFolder(path.into()),
            (Some(path), _) if is_input(self.handle()) => FileError::OutputIsInput(path.into()),
            (_, Some(path)) => FileError::OutputIsInput(path),
            _ if self.is_replacement() && !self.overwrite => FileError::Exists(self.name().into()),
            _ => return Ok(()),
        })
    }

    /// Whether there is an old file in its place.
    pub(crate) fn is_replacement(&self) -> bool {
        self.file().is_some_and(Path::exists)
    }

    /// Whether writing it and writing `other` would touch one file, by whatever names.
    pub(crate) fn collides_with(&self, other: &Self) -> bool {
        let touched = |it: &Self| {
            let files = it.file().map(PathBuf::from).into_iter().chain(it.side_files());
            Vec::from_iter(files.map(|path| paths::resolved(&path)))
        };
        let (ours, theirs) = (touched(self), touched(other));
        ours.iter().any(|path| theirs.contains(path))
            || self.handle().is_some_and(|file| Some(file) == other.handle())
    }

    /// Opens it for rows, and writes their header.
    pub(crate) fn open_rows(&self, layout: &Layout) -> Result<RowFile, FileError> {
        let growth = if layout.format.is_text() { Growth::Visible } else { Growth::Hidden };
        let (out, draft) = self.open(growth)?;
        RowFile::new(out, self.name(), layout).map(|rows| rows.of(draft))
    }

    /// Makes `content` all that it holds.
    pub(crate) fn write(&self, mut content: impl Read) -> Result<(), FileError> {
        let (mut out, draft) = self.open(Growth::Hidden)?;
        let written = io::copy(&mut content, &mut out).and_then(|_| out.flush());
        written.map_err(FileError::writing(self.name()))?;
        draft.map_or(Ok(()), Draft::finish)
    }

    /// Checks it and opens it. Only a regular file has a draft.
    fn open(&self, growth: Growth) -> Result<(Sink, Option<Draft>), FileError> {
        if self.file().is_some() {
            let (file, draft) = Draft::begin(self, growth)?;
            return Ok((Box::new(file), Some(draft)));
        }
        self.check()?;
        let Some(path) = self.path() else { return Ok((Box::new(io::stdout()), None)) };
        let stream = File::options().append(true).open(path);
        Ok((Box::new(stream.map_err(FileError::creating(path))?), None))
    }

    /// The regular file that it leads to now, if there is one.
    fn handle(&self) -> Option<Handle> {
        let is_file = |out: &Handle| out.as_file().metadata().is_ok_and(|it| it.is_file());
        self.path().map_or_else(|| Handle::stdout().ok().filter(is_file), regular_file)
    }

    /// The files beside it that writing it makes or removes.
    fn side_files(&self) -> impl Iterator<Item = PathBuf> {
        self.file().into_iter().flat_map(paths::side_files)
    }

    fn inputs(&self) -> impl Iterator<Item = Handle> {
        self.protected.iter().filter_map(|path| {
            if is_stdin(path) { Handle::stdin().ok() } else { regular_file(path) }
        })
    }
}

/// The file at `path`, unless it is a device or a named pipe, whose opening could wait.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
