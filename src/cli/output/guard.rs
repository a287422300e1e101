//! Nothing is lost: no file is overwritten without `--force`, and an input never is.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gridmill::internal::resume::Note;
use same_file::Handle;

/// Decides which files a command may write.
#[derive(Clone, Copy)]
pub struct Guard<'a> {
    force: bool,
    inputs: &'a [PathBuf],
}

impl<'a> Guard<'a> {
    /// `inputs` are the files that the command reads, with `-` for stdin.
    pub fn new(force: bool, inputs: &'a [PathBuf]) -> Self {
        Self { force, inputs }
    }

    /// Refuses `path` if writing it would destroy something. Devices and pipes hold nothing.
    pub fn check(&self, path: &Path) -> anyhow::Result<()> {
        let name = path.display();
        ensure!(!path.is_dir(), "{name} is a folder; name a file");
        if path.is_file() {
            ensure!(
                !Handle::from_path(path).is_ok_and(|file| self.is_input(&file)),
                "{name} is also the input; write to another file"
            );
            ensure!(self.force, "{name} exists; pass --force to overwrite it");
        }
        Ok(())
    }

    /// Refuses `gridmill solve FILE >> FILE`, which would read its own rows for ever.
    pub fn check_stdout(&self) -> anyhow::Result<()> {
        let is_file = |out: &Handle| out.as_file().metadata().is_ok_and(|it| it.is_file());
        ensure!(
            !Handle::stdout().is_ok_and(|out| is_file(&out) && self.is_input(&out)),
            "stdout goes to a file that is also the input; write to another file"
        );
        Ok(())
    }

    /// Checks `path` and opens it empty. It stays locked against other gridmills while it is open.
    pub fn create(&self, path: &Path) -> anyhow::Result<File> {
        self.check(path)?;
        let failed = || format!("cannot create {}", path.display());
        let is_device = path.exists() && !path.is_file();
        let mut options = File::options();
        options.write(true).create(true).truncate(false).create_new(!self.force && !is_device);
        let file = options.open(path).with_context(failed)?;
        if !is_device {
            lock(&file, path)?;
            // The record of the run that wrote the old file must not vouch for the new one.
            let _ = fs::remove_file(Note::path_for(path));
            file.set_len(0).with_context(failed)?;
        }
        Ok(file)
    }

    fn is_input(&self, output: &Handle) -> bool {
        self.inputs.iter().any(|input| match input.to_str() {
            Some("-") => Handle::stdin().is_ok_and(|stdin| stdin == *output),
            // Opening a named pipe would wait for its writer.
            _ => input.is_file() && Handle::from_path(input).is_ok_and(|file| file == *output),
        })
    }
}

/// Keeps other gridmills off `file`. A file system that has no locks is written without one.
pub fn lock(file: &File, path: &Path) -> anyhow::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            bail!("another process is writing {}; wait for it or stop it", path.display())
        }
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

/// Whether `path` is one of the system's names for stdout.
pub(super) fn names_stdout(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name))
}
