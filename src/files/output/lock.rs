//! Keeping other gridmills off an output.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::paths::lock_path;
use crate::files::FileError;

/// A locked, empty file that stands for an output, and goes when it is dropped. The output itself
/// is not locked, since on Windows that would keep readers out too.
///
/// A file system that has no locks is written without one.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// The lock of the file `output`. If that exists, it must be writable.
    pub fn on_file(output: &Path) -> Result<Self, FileError> {
        let lock = Self::at(lock_path(output), output)?;
        match File::options().read(true).write(true).open(output) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(FileError::Write(output.into(), cause))
            }
            _ => Ok(lock),
        }
    }

    /// The lock of the folder `output`.
    pub(super) fn on_folder(output: &Path) -> Result<Self, FileError> {
        Self::at(output.join(".gridmill-lock"), output)
    }

    fn at(path: PathBuf, output: &Path) -> Result<Self, FileError> {
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let held = file.and_then(Handle::from_file).map_err(FileError::creating(output))?;
        // If the path leads elsewhere now, its holder has removed it since it was opened here.
        let is_current = || Handle::from_path(&path).is_ok_and(|current| current == held);
        let is_taken = matches!(held.as_file().try_lock(), Err(TryLockError::WouldBlock));
        if is_taken || !is_current() {
            return Err(FileError::Locked(output.into()));
        }
        Ok(Self { path, _held: held })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
