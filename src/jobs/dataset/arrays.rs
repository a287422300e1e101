//! A split as NumPy arrays, plain or as the training code of HRM and TRM loads them.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::npy;
use super::splits::DataFile;
use crate::files::output::Folder;
use crate::jobs::{FileError, JobError, Result};
use crate::vocabulary::{Kind, Record};

/// Beside the folders of the splits, for HRM.
pub const IDENTIFIERS: (&str, &str) = ("identifiers.json", r#"["<blank>"]"#);

/// The way in which grids become arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrays {
    /// A byte for each cell, and 0 for a blank.
    Plain,
    /// One more than that, since 0 is the padding. A puzzle and its copies are one group.
    Hrm,
}

impl Arrays {
    /// The files of one split. The first two have the puzzles and the solutions.
    pub fn files(self) -> &'static [&'static str] {
        match self {
            Self::Plain => &["inputs.npy", "labels.npy"],
            Self::Hrm => &[
                "all__inputs.npy",
                "all__labels.npy",
                "all__puzzle_identifiers.npy",
                "all__puzzle_indices.npy",
                "all__group_indices.npy",
                "dataset.json",
            ],
        }
    }

    /// Refuses a puzzle of `kind` that cannot share arrays with one of the kind `first`.
    /// The loader of HRM reads only cells, so its puzzles must all have the very same rules.
    pub fn admit(self, first: Kind, kind: Kind) -> Result<()> {
        if kind.cells() != first.cells() {
            return Err(JobError::MixedSizes([first, kind]));
        }
        if self == Self::Hrm && (kind.has_items() || kind.standard() != first.standard()) {
            return Err(JobError::CellsOnly(kind.max(first)));
        }
        Ok(())
    }

    /// The cells of the puzzles of `records`, and those of their solutions.
    pub fn cells(self, records: &[Record]) -> [Vec<u8>; 2] {
        let mut cells = [Vec::new(), Vec::new()];
        records.iter().for_each(|record| record.push_values(&mut cells));
        cells.iter_mut().flatten().for_each(|value| *value += u8::from(self == Self::Hrm));
        cells
    }

    /// Starts the arrays of `part`, which go to `paths`, and writes those that need no rows.
    pub fn open(
        self,
        part: &DataFile,
        kind: Kind,
        paths: &[String],
        folder: &mut Folder<'_>,
    ) -> Result<ArrayFiles> {
        if let [_, _, identifiers, puzzles, groups, metadata] = paths {
            let rows = i32::try_from(part.rows()).map_err(|_| {
                FileError::Write(
                    folder.place(puzzles),
                    io::Error::other("the layout hrm holds fewer than 2^31 rows"),
                )
            })?;
            let mut list = |path: &String, values: &mut dyn ExactSizeIterator<Item = i32>| {
                let file = folder.create(path)?;
                let written =
                    begin(file, npy::INTEGER, &[values.len() as u64]).and_then(|mut file| {
                        for value in values {
                            file.write_all(&value.to_le_bytes())?;
                        }
                        file.flush()
                    });
                written.map_err(FileError::writing(&folder.place(path)))
            };
            list(identifiers, &mut std::iter::repeat_n(0, rows as usize))?;
            list(puzzles, &mut (0..rows + 1))?;
            let mut starts = vec![0];
            for rows in part.rows_by_puzzle() {
                starts.push(starts[starts.len() - 1] + rows as i32);
            }
            list(groups, &mut starts.into_iter())?;
            folder.write(metadata, hrm_metadata(part, kind).to_string())?;
        }
        let mut grids = |path: &String| {
            let writer =
                begin(folder.create(path)?, npy::BYTE, &[part.rows(), kind.cells() as u64]);
            writer.map_err(FileError::writing(&folder.place(path)))
        };
        Ok(ArrayFiles([grids(&paths[0])?, grids(&paths[1])?]))
    }
}

/// The open arrays of puzzles and of solutions.
pub struct ArrayFiles([BufWriter<File>; 2]);

impl ArrayFiles {
    pub fn write(&mut self, cells: [Vec<u8>; 2]) -> io::Result<()> {
        self.0.iter_mut().zip(cells).try_for_each(|(file, cells)| file.write_all(&cells))
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.into_iter().try_for_each(|mut file| file.flush())
    }
}

fn begin(file: File, value_type: &str, shape: &[u64]) -> io::Result<BufWriter<File>> {
    let mut file = BufWriter::with_capacity(1 << 18, file);
    file.write_all(&npy::header(value_type, shape))?;
    Ok(file)
}

fn hrm_metadata(part: &DataFile, kind: Kind) -> serde_json::Value {
    let puzzles = part.rows_by_puzzle().len();
    json!({
        "pad_id": 0,
        "ignore_label_id": 0,
        "blank_identifier_id": 0,
        "vocab_size": kind.symbols().len() + 2,
        "seq_len": kind.cells(),
        "num_puzzle_identifiers": 1,
        "total_groups": puzzles,
        "mean_puzzle_examples": 1.0,
        "total_puzzles": puzzles,
        "sets": ["all"],
    })
}
