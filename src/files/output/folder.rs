//! A folder whose files belong together. They are written aside and moved in at the end, so that a
//! run that fails leaves no half of them, and the old ones stay until the new ones are whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::draft::create_like;
use super::paths::resolved;
use super::{Lock, Output};
use crate::files::FileError;

/// The files wait in a folder whose name is this and six random characters.
const ASIDE: &str = ".unfinished-";

/// A locked folder, and the files that are to move in. Dropping it leaves what was there before.
pub struct Folder<'a> {
    output: &'a Output,
    /// The files that are written, by their paths inside the folder.
    written: Vec<String>,
    // These are dropped in this order, from the inside out.
    aside: TempDir,
    _lock: Lock,
    _made: NewFolders,
}

/// Folders that were made for an output, innermost first. Those that stay empty go again.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        let _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}

impl<'a> Folder<'a> {
    /// Makes the folder if need be, locks it, and clears away what killed runs left in it. Check
    /// the names of the files after this, when no other run can add any.
    pub fn open(output: &'a Output) -> Result<Self, FileError> {
        let (path, failed) = (output.name(), FileError::creating(output.name()));
        let missing = path.ancestors().take_while(|folder| !folder.exists());
        let made = NewFolders(missing.map(PathBuf::from).collect());
        fs::create_dir_all(path).map_err(failed)?;
        let lock = Lock::on_folder(path)?;
        for entry in path.canonicalize().and_then(fs::read_dir).map_err(failed)?.flatten() {
            let name = entry.file_name();
            let random = name.to_str().and_then(|name| name.strip_prefix(ASIDE));
            let holds = |input: &PathBuf| resolved(input).starts_with(entry.path());
            if random.is_some_and(|it| it.len() == 6) && !output.protected.iter().any(holds) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let aside = TempDir::with_prefix_in(ASIDE, path).map_err(FileError::writing(path))?;
        Ok(Self { output, written: Vec::new(), aside, _lock: lock, _made: made })
    }

    /// Where the file with this path inside the folder will be.
    pub fn place(&self, name: &str) -> PathBuf {
        self.output.name().join(name)
    }

    /// Where it is until then.
    pub fn aside(&self, name: &str) -> PathBuf {
        self.aside.path().join(name)
    }

    /// Refuses a file whose moving in would destroy something. Returns whether it replaces an old one.
    #[cfg(feature = "print")]
    pub fn check(&self, name: &str) -> Result<bool, FileError> {
        // Nearly every place is free, and the whole check asks the disk sixteen times.
        if self.place(name).symlink_metadata().is_err() {
            return Ok(false);
        }
        let file = self.output.inside(name);
        file.check().map(|()| file.is_replacement())
    }

    /// Starts the file that will have this path inside the folder.
    pub fn create(&mut self, name: &str) -> Result<File, FileError> {
        self.written.push(name.into());
        let (path, place) = (self.aside(name), self.place(name));
        let file = make_parent(&path).and_then(|()| create_like(&place, &path));
        file.map_err(FileError::writing(&place))
    }

    /// Writes a whole small file.
    pub fn write(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<(), FileError> {
        let written = self.create(name)?.write_all(content.as_ref());
        written.map_err(FileError::writing(&self.place(name)))
    }

    /// Removes the `outdated` files, and then moves the new ones in, in the order of their writing.
    pub fn finish(self, outdated: &[PathBuf]) -> Result<(), FileError> {
        for place in self.written.iter().map(|name| self.place(name)) {
            make_parent(&place).map_err(FileError::creating(&place))?;
        }
        // Freeing a large file is slow, and waits for these. So the exchange takes only a moment.
        let _still_open = Vec::from_iter(outdated.iter().map(File::open));
        for file in outdated {
            fs::remove_file(file).map_err(FileError::writing(file))?;
        }
        self.written.iter().try_for_each(|name| self.move_in(name))
    }

    fn move_in(&self, name: &str) -> Result<(), FileError> {
        let (aside, place) = (self.aside(name), self.place(name));
        let failed = FileError::writing(&place);
        // A link may lead to another disk, or to a device.
        if place.is_symlink() {
            self.output.inside(name).write(File::open(aside).map_err(failed)?)
        } else {
            fs::rename(aside, &place).map_err(failed)
        }
    }
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().filter(|parent| !parent.is_dir()).map_or(Ok(()), fs::create_dir_all)
}

#[cfg(all(test, feature = "print"))]
mod tests {
    use super::*;

    #[test]
    fn only_a_place_that_is_taken_is_refused_or_replaced() {
        let disk = TempDir::new().unwrap();
        for name in ["old", "input"] {
            fs::write(disk.path().join(name), name).unwrap();
        }
        fs::create_dir(disk.path().join("folder")).unwrap();
        for overwrite in [false, true] {
            let output =
                Output::to(disk.path()).overwrite(overwrite).protect([disk.path().join("input")]);
            let folder = Folder::open(&output).unwrap();
            assert!(!folder.check("new").unwrap());
            assert_eq!(folder.check("old").ok(), overwrite.then_some(true));
            assert!(matches!(folder.check("input"), Err(FileError::OutputIsInput(_))));
            assert!(matches!(folder.check("folder"), Err(FileError::OutputIsFolder(_))));
        }
    }
}
