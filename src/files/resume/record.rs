//! The small record that a run keeps beside its file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Checkpoint, ResumeError};
use crate::files::output::{record_draft_path, record_path};
use crate::files::write::Layout;
use crate::vocabulary::Column;

/// Goes up whenever the record's fields change. Every earlier format is still read.
const FORMAT: u32 = 2;
/// Far more than any record.
const LARGEST: u64 = 1 << 20;

/// What a file is to hold, and how much of that it is known to hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResumeRecord {
    format: u32,
    release: String,
    search: u32,
    seed: u64,
    order: String,
    /// The first id and the one after the last.
    ids: [u64; 2],
    layout: String,
    /// How many of the first rows an older search made. Format 1 lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    older_rows: Option<u64>,
    /// Format 1 lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<Checkpoint>,
    /// The length of the file, once it is complete.
    length: Option<u64>,
    /// A digest of the other fields. Without it, a changed digit of the seed would go unseen.
    check: String,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct FormatField {
    format: u32,
}

impl ResumeRecord {
    /// The record of a run that has not started. `order` describes its order, and `search` is the
    /// version of the search that meets it.
    pub fn new(seed: u64, order: String, search: u32, ids: &Range<u64>, layout: &Layout) -> Self {
        Self {
            format: FORMAT,
            release: env!("CARGO_PKG_VERSION").into(),
            search,
            seed,
            order,
            ids: [ids.start, ids.end],
            layout: described(layout),
            older_rows: None,
            written: None,
            length: None,
            check: String::new(),
        }
    }

    /// The record of `file`.
    pub fn load(file: &Path) -> Result<Self, ResumeError> {
        let path = record_path(file);
        let mut text = Vec::new();
        match File::open(&path).and_then(|file| file.take(LARGEST).read_to_end(&mut text)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Err(ResumeError::NoRecord(path));
            }
            result => result?,
        };
        match serde_json::from_slice(&text) {
            Ok(FormatField { format }) if format > FORMAT => Err(ResumeError::OtherFormat(format)),
            _ => (serde_json::from_slice(&text).ok())
                .filter(|record: &Self| record.check == record.digest())
                .ok_or(ResumeError::DamagedRecord(path)),
        }
    }

    /// Puts the record beside `file`, whole or not at all. A `synced` one outlasts a power cut.
    pub fn save(&self, file: &Path, synced: bool) -> io::Result<()> {
        let draft = record_draft_path(file);
        let text = serde_json::to_string_pretty(&Self { check: self.digest(), ..self.clone() })?;
        let mut out = File::create(&draft)?;
        (out.write_all((text + "\n").as_bytes()))
            .and_then(|()| if synced { out.sync_all() } else { Ok(()) })
            .and_then(|()| fs::rename(&draft, record_path(file)))
            .inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    /// Whether the run writes just this `layout`.
    pub fn has_layout(&self, layout: &Layout) -> bool {
        self.layout == described(layout)
    }

    /// The seed of the run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The version of the search that wrote it.
    pub fn search(&self) -> u32 {
        self.search
    }

    /// The release that wrote it.
    pub fn release(&self) -> &str {
        &self.release
    }

    /// How many rows the file is to hold.
    pub fn count(&self) -> u64 {
        self.ids[1] - self.ids[0]
    }

    /// How many of its first rows an older search made.
    pub fn older_rows(&self) -> u64 {
        self.older_rows.unwrap_or(0)
    }

    /// What the run is known to have written.
    pub fn written(&self) -> Checkpoint {
        self.written.unwrap_or_default()
    }

    /// The length of the file, if its checkpoint is at the end of the run.
    pub fn complete_length(&self) -> Option<u64> {
        self.written.and(self.length)
    }

    /// This record for a file whose first `rows` an older search made.
    pub fn after_older(self, rows: u64) -> Self {
        Self { older_rows: Some(rows).filter(|&rows| rows > 0), ..self }
    }

    /// This record for a file that has come as far as `written`.
    pub fn at(self, written: Checkpoint) -> Self {
        let length = (written.rows == self.count() && written.bytes > 0).then_some(written.bytes);
        Self { written: Some(written), length, ..self }
    }

    /// Refuses to go on as `wanted` says, unless that is the same run. Returns whether its search
    /// has changed since, in a way that gives its order other puzzles.
    pub fn admit(&self, wanted: &Self, has_same_puzzles: bool) -> Result<bool, ResumeError> {
        let span = |[start, end]: [u64; 2]| format!("{start} to {}", end.saturating_sub(1));
        let terms = [
            ("seed", self.seed.to_string(), wanted.seed.to_string()),
            ("order", self.order.clone(), wanted.order.clone()),
            ("range of ids", span(self.ids), span(wanted.ids)),
            ("layout", self.layout.clone(), wanted.layout.clone()),
        ];
        match terms.into_iter().find(|(_, then, now)| then != now) {
            Some((what, then, now)) => Err(ResumeError::Differs { what, then, now }),
            None if self.search > wanted.search && !has_same_puzzles => {
                Err(ResumeError::OtherSearch(self.release.clone()))
            }
            None => Ok(self.search != wanted.search && !has_same_puzzles),
        }
    }

    fn digest(&self) -> String {
        let text = serde_json::to_vec(&Self { check: String::new(), ..self.clone() });
        let digest = Sha256::digest(text.expect("a record is plain data"));
        digest[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

fn described(layout: &Layout) -> String {
    let names = Vec::from_iter(layout.headings.iter().map(|heading| heading.name.as_str()));
    let mut wording = String::new();
    if layout.has(Column::Prompt) {
        wording = format!(" language={}", layout.labels().get("play.language"));
    }
    format!(
        "{} columns={} header={} blank={} compression={}{wording}",
        layout.format,
        names.join(","),
        layout.header,
        char::from(layout.blank.byte()),
        layout.compression.name(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write::Format;

    fn record() -> ResumeRecord {
        let layout = Layout::new(Format::Csv, Column::DEFAULT);
        ResumeRecord::new(u64::MAX, "count=10".into(), 1, &(1..11), &layout)
    }

    #[test]
    fn a_later_search_is_refused_unless_the_order_has_same_puzzles() {
        let old = ResumeRecord { search: 2, release: "9.9.9".into(), ..record() };
        assert!(old.admit(&record(), false).unwrap_err().to_string().contains("gridmill 9.9.9"));
        assert!(!old.admit(&record(), true).unwrap());
        assert!(record().admit(&old, false).unwrap());
    }

    #[test]
    fn no_changed_byte_gives_another_record() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.csv");
        let mut tally = crate::files::resume::Tally::default();
        tally.write_all(b"ten rows").unwrap();
        record().after_older(3).at(tally.checkpoint(10)).save(&file, false).unwrap();
        let (saved, text) =
            (ResumeRecord::load(&file).unwrap(), fs::read(record_path(&file)).unwrap());
        assert_eq!((saved.seed(), saved.complete_length()), (u64::MAX, Some(8)));
        for place in 0..text.len() {
            let mut changed = text.clone();
            changed[place] ^= 1;
            fs::write(record_path(&file), changed).unwrap();
            assert!(ResumeRecord::load(&file).is_err(), "byte {place}");
        }
    }
}
