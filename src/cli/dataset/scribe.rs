//! Writing a dataset's files.

use gridmill::internal::collection::dataset::{Card, Dataset, Part, WrittenPart, histogram_svg};
use gridmill::internal::pipeline::Pipeline;
use gridmill::internal::write::{Encoder, Layout};
use gridmill::{Stop, Stopped};

use super::folder::Folder;
use super::names;
use crate::cli::output::Output;
use crate::cli::progress::Progress;

/// What writing the data files takes.
pub struct Scribe<'a> {
    pub dataset: &'a Dataset<'a>,
    pub layout: &'a Layout,
    pub pipeline: &'a Pipeline,
    pub progress: Progress,
    pub stop: &'a Stop,
}

impl Scribe<'_> {
    pub fn write(self, by_level: bool, folder: &mut Folder) -> anyhow::Result<Vec<WrittenPart>> {
        let parts = self.dataset.parts(by_level);
        self.progress.set_total(Some(parts.iter().map(Part::rows).sum()));
        parts.into_iter().map(|part| self.write_part(part, folder)).collect()
    }

    fn write_part(&self, part: Part, folder: &mut Folder) -> anyhow::Result<WrittenPart> {
        let Self { dataset, layout, stop, .. } = *self;
        let path = names::data_file(part.split, part.level.as_deref(), layout);
        let mut out = Output::new(folder.create(&path)?, &folder.path().join(&path), layout)?;
        let worker = || {
            let mut encoder = Encoder::new(layout);
            move |slice| Ok(dataset.records(slice).map(|records| encoder.encode(records)))
        };
        self.pipeline.run(stop, part.slices(), worker, |chunk| {
            out.write(chunk.inspect(|chunk| self.progress.advance(chunk.rows()))?)
        })?;
        anyhow::ensure!(!stop.is_raised(), Stopped);
        out.finish()?;
        Ok(WrittenPart { part, checksum: folder.checksum(&path, stop)?, path })
    }
}

/// Writes the card, and the two files that go with it.
pub fn write_card(card: &Card<'_>, folder: &mut Folder) -> anyhow::Result<()> {
    let sums = card.files.iter().map(|file| format!("{}  {}\n", file.checksum, file.path));
    folder.write(names::CHECKSUMS, &String::from_iter(sums))?;
    folder.write(card.picture, &histogram_svg(card.dataset.stats()))?;
    folder.write(names::CARD, &card.to_string())
}
