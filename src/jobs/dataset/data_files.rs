//! Writing the data files of a dataset.

use std::io;

use super::arrays::{ArrayFiles, Arrays};
use super::splits::{DataFile, Splits, Version};
use super::{checksums, names};
use crate::files::output::{Folder, RowFile};
use crate::files::write::{Encoder, Format, Layout, link};
use crate::jobs::{FileError, JobError, Monitor, Result};
use crate::runtime::{Pipeline, Workers};
use crate::vocabulary::{Column, Record};

/// A part, as it lies on disk.
pub struct WrittenPart {
    pub part: DataFile,
    /// The path of each file inside the dataset's folder, and its SHA-256 in hexadecimal. The first has rows.
    pub files: Vec<(String, String)>,
}

pub struct PartWriter<'a, 'm> {
    pub splits: &'a Splits<'a>,
    pub layout: &'a Layout,
    pub arrays: Option<Arrays>,
    pub pipeline: &'a Pipeline,
    pub monitor: &'a Monitor<'m>,
}

impl PartWriter<'_, '_> {
    /// Writes the id and the family of each row of `part`, which is a whole split, and returns the file's path and
    /// its checksum.
    pub fn write_families(
        &self,
        part: &DataFile,
        folder: &mut Folder<'_>,
    ) -> Result<(String, String)> {
        let layout = &Layout::new(Format::Csv, &[Column::Id, Column::Family]);
        let path = names::families_file(part.split);
        let name = &folder.place(&path);
        let mut rows = RowFile::new(Box::new(folder.create(&path)?), name, layout)?;
        let mut encoder = Encoder::new(layout);
        for slice in part.slices() {
            self.monitor.stop.check()?;
            let records = slice.into_iter().map(|version| self.splits.record(version));
            let records =
                records.collect::<io::Result<Vec<_>>>().map_err(FileError::writing(name))?;
            rows.write(encoder.encode(records))?;
        }
        self.monitor.end(rows)?;
        let sum = checksums::of(folder, &path, &self.monitor.stop)?;
        Ok((path, sum))
    }

    pub fn write(&self, part: DataFile, folder: &mut Folder<'_>) -> Result<WrittenPart> {
        let Self { splits, layout, arrays, pipeline, monitor } = *self;
        let paths = names::data_files(part.split, part.level.as_deref(), layout, arrays);
        let (name, stop) = (&folder.place(&paths[0]), &monitor.stop);
        let (mut rows, failed) = (
            RowFile::new(Box::new(folder.create(&paths[0])?), name, layout)?,
            FileError::writing(name),
        );
        let kind = splits
            .rows
            .histograms
            .kinds()
            .max_by_key(|kind| kind.symbols().len())
            .unwrap_or_default();
        let mut grids = arrays.map(|it| it.open(&part, kind, &paths[1..], folder)).transpose()?;
        let worker = || {
            let (mut encoder, has_link) = (Encoder::new(layout), layout.has(Column::Link));
            let mut encode = move |mut records: Vec<Record>| {
                for record in records.iter_mut().filter(|_| has_link) {
                    record.link = record.proven().and_then(link);
                }
                (arrays.map(|it| it.cells(&records)), encoder.encode(records))
            };
            move |slice: Vec<Version>| {
                let records = slice.into_iter().map(|version| splits.record(version));
                Ok(records.collect::<io::Result<_>>().map(&mut encode))
            }
        };
        pipeline.run(stop, part.slices(), worker, |encoded| {
            let (cells, chunk) = encoded.map_err(failed)?;
            grids
                .as_mut()
                .zip(cells)
                .map_or(Ok(()), |(grids, cells)| grids.write(cells))
                .map_err(failed)?;
            monitor.advance(chunk.rows, None);
            rows.write(chunk)
        })?;
        stop.check()?;
        grids.map_or(Ok(()), ArrayFiles::finish).map_err(failed)?;
        monitor.end(rows)?;
        let summed = |path: String| checksums::of(folder, &path, stop).map(|sum| (path, sum));
        Ok(WrittenPart {
            part,
            files: paths.into_iter().map(summed).collect::<Result<_, JobError>>()?,
        })
    }
}
