//! The file of a run, and the record beside it that `--resume` goes by.

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridmill::internal::canon::KeySet;
use gridmill::internal::factory::Plan;
use gridmill::internal::resume::{self, Note, ResumeError, Sound};
use gridmill::internal::write::Layout;
use gridmill::{Stop, Stopped};

use super::Start;
use crate::cli::output::{Guard, Output, lock};

/// A file this long is synced before it is recorded as complete, and then believed. A shorter one
/// is looked through again instead, which spares short runs the wait for the disk.
const LONG_FILE: u64 = 64 << 20;

/// Whether `path` is a regular file, or will be one.
pub fn can_have_note(path: &Path) -> bool {
    path.is_file() || !path.exists()
}

/// The file of an earlier run, locked and not yet changed.
pub struct Earlier {
    path: PathBuf,
    file: File,
    note: Note,
}

impl Earlier {
    /// The run that wrote `path`. There is none if it did not get as far as its record.
    pub fn find(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        Guard::new(true, inputs).check(path)?;
        let file =
            File::options().read(true).write(true).open(path).with_context(|| refusal(path))?;
        lock(&file, path)?;
        match Note::load(path) {
            Err(ResumeError::NoNote(_)) if file.metadata()?.len() == 0 => Ok(None),
            note => Ok(Some(Self {
                note: note.with_context(|| refusal(path))?,
                file,
                path: path.into(),
            })),
        }
    }

    pub fn seed(&self) -> u64 {
        self.note.seed()
    }

    /// Checks that the file is a part of this run, and only then trims it to its whole rows.
    /// A complete file is left alone, and gives `None`.
    pub fn take_up(
        mut self,
        plan: &Plan,
        ids: Range<u64>,
        layout: &Layout,
        stop: &Stop,
    ) -> anyhow::Result<Option<Start>> {
        let note = Note::new(plan, &ids, layout);
        let found = self.examine(&note, plan, &ids, layout, stop);
        ensure!(!stop.is_raised(), Stopped);
        let Some((sound, keys)) = found.with_context(|| refusal(&self.path))? else {
            return Ok(None);
        };
        let kept = Kept::start(&self.path, &self.file, note)?;
        self.file.set_len(sound.bytes).with_context(|| refusal(&self.path))?;
        self.file.seek(SeekFrom::End(0))?;
        let output = match sound.bytes {
            0 => Output::new(self.file, &self.path, layout)?,
            _ => Output::continuing(self.file, &self.path, layout),
        };
        Ok(Some(Start {
            ids: ids.start + sound.rows..ids.end,
            written: keys,
            kept: Some(kept),
            output,
        }))
    }

    /// What can stay, or `None` if the file is complete.
    fn examine(
        &mut self,
        wanted: &Note,
        plan: &Plan,
        ids: &Range<u64>,
        layout: &Layout,
        stop: &Stop,
    ) -> Result<Option<(Sound, KeySet)>, ResumeError> {
        self.note.admit(wanted, plan.is_stable())?;
        let length = self.file.metadata()?.len();
        let seems_complete = self.note.length() == Some(length);
        if seems_complete && length >= LONG_FILE {
            return Ok(None);
        }
        let sound = resume::scan(&self.file, layout, ids, stop)?;
        if seems_complete && sound == (Sound { bytes: length, rows: ids.end - ids.start }) {
            return Ok(None);
        }
        self.file.rewind()?;
        let keys = match plan.can_collide() {
            true => resume::keys(self.file.try_clone()?, sound, stop)?,
            false => KeySet::new(),
        };
        Ok(Some((sound, keys)))
    }
}

fn refusal(path: &Path) -> String {
    format!("cannot resume {}", path.display())
}

/// The record of the run under way. It holds the file's lock until it is dropped.
pub struct Kept {
    path: PathBuf,
    file: File,
    note: Note,
}

impl Kept {
    /// Saves `note` beside `file`, before any row is written.
    pub fn start(path: &Path, file: &File, note: Note) -> anyhow::Result<Self> {
        let saved = note.save(path).with_context(|| unsaved(path))?;
        // A run that ends before the disk answers has nothing left to resume.
        std::thread::spawn(move || saved.sync_all());
        Ok(Self { path: path.into(), file: file.try_clone()?, note })
    }

    /// Records that the file has all its rows.
    pub fn complete(self) -> anyhow::Result<()> {
        let length = self.file.metadata()?.len();
        if length >= LONG_FILE {
            self.file
                .sync_data()
                .with_context(|| format!("cannot write {}", self.path.display()))?;
        }
        let saved = self.note.completed(length).save(&self.path);
        saved
            .and_then(|saved| if length >= LONG_FILE { saved.sync_all() } else { Ok(()) })
            .with_context(|| unsaved(&self.path))
    }
}

fn unsaved(path: &Path) -> String {
    format!("cannot write {}", Note::path_for(path).display())
}
