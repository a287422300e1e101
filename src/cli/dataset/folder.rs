//! A dataset's folder. Its files are written aside and moved in together, so that a run that fails
//! or is stopped leaves no half of a dataset, and an old one stays whole until the new one is.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridmill::{Stop, Stopped};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::names::{BY_LEVEL, CHECKSUMS, is_data_file};
use crate::cli::output::Guard;

pub struct Folder {
    path: PathBuf,
    aside: TempDir,
    /// The files that are written, by their paths inside the folder.
    written: Vec<String>,
    /// The data files of the dataset that is being replaced.
    old: Vec<PathBuf>,
}

impl Folder {
    /// Checks that `guard` lets each of `names` be written, and makes the folder if need be.
    pub fn open(path: &Path, names: &[String], guard: Guard<'_>) -> anyhow::Result<Self> {
        ensure!(path.is_dir() || !path.exists(), "{} is a file; name a folder", path.display());
        let old = listed_files(path);
        for file in names.iter().map(|name| path.join(name)).chain(old.iter().cloned()) {
            guard.check(&file)?;
        }
        let aside = fs::create_dir_all(path)
            .and_then(|()| TempDir::with_prefix_in(".unfinished-", path))
            .with_context(|| format!("cannot write in {}", path.display()))?;
        Ok(Self { path: path.into(), aside, written: Vec::new(), old })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Starts the file that will have this path inside the folder.
    pub fn create(&mut self, name: &str) -> anyhow::Result<File> {
        self.written.push(name.into());
        let path = self.aside.path().join(name);
        make_parent(&path).and_then(|()| File::create(&path)).with_context(|| self.failed(name))
    }

    /// Writes a whole small file.
    pub fn write(&mut self, name: &str, text: &str) -> anyhow::Result<()> {
        self.create(name)?.write_all(text.as_bytes()).with_context(|| self.failed(name))
    }

    /// Puts the files in their places. The old dataset's go first: its test file could share
    /// grids with the new training file.
    pub fn finish(self) -> anyhow::Result<()> {
        for file in &self.old {
            fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
        }
        // It stays if anything else is in it.
        let _ = fs::remove_dir(self.path.join(BY_LEVEL));
        self.written.iter().try_for_each(|name| {
            let place = self.path.join(name);
            make_parent(&place)
                .and_then(|()| fs::rename(self.aside.path().join(name), &place))
                .with_context(|| self.failed(name))
        })
    }

    /// The SHA-256 of a file that was written, in hexadecimal.
    pub fn checksum(&self, name: &str, stop: &Stop) -> anyhow::Result<String> {
        let failed = || format!("cannot read back {}", self.path.join(name).display());
        let mut file = File::open(self.aside.path().join(name)).with_context(failed)?;
        let (mut hash, mut block) = (Sha256::new(), vec![0; 1 << 18]);
        while let length @ 1.. = file.read(&mut block).with_context(failed)? {
            ensure!(!stop.is_raised(), Stopped);
            hash.update(&block[..length]);
        }
        Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }

    fn failed(&self, name: &str) -> String {
        format!("cannot write {}", self.path.join(name).display())
    }
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// The data files that an earlier dataset in `folder` lists as its own. Anything else that a
/// checksum file names is not ours to remove.
fn listed_files(folder: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(folder.join(CHECKSUMS)).unwrap_or_default();
    let names = text.lines().filter_map(|line| Some(line.split_once("  ")?.1));
    let ours = names.filter(|name| is_data_file(name));
    ours.map(|name| folder.join(name)).filter(|path| path.is_file()).collect()
}
