//! Which file each row came from, so that rows of two files never share an id.

use hashbrown::HashMap;

use super::keep_apart::Fingerprint;
use crate::vocabulary::Id;

/// The files of a dataset's rows. They are numbered from 1, in the order in which they were read.
#[derive(Default)]
pub struct Origins {
    /// The name of each file, and its first row.
    files: Vec<(String, u32)>,
    /// The number of the first file that had each id, until two files share one.
    ids: HashMap<Fingerprint, u32>,
    /// Whether two files share an id.
    pub have_shared_id: bool,
}

impl Origins {
    /// Notes the next `row`.
    pub fn add(&mut self, row: u32, file: &str, id: Fingerprint) {
        if self.files.last().is_none_or(|(last, _)| last != file) {
            self.files.push((file.into(), row));
        }
        let number = self.files.len() as u32;
        if !self.have_shared_id && *self.ids.entry(id).or_insert(number) != number {
            self.have_shared_id = true;
            self.ids = HashMap::new();
        }
    }

    /// The id of `row` in the dataset, if it has this `id` in its file.
    pub fn distinct_id(&self, row: u32, id: Id) -> Id {
        if !self.have_shared_id {
            return id;
        }
        let number = self.files.partition_point(|&(_, first)| first <= row);
        format!("file{number}-{id}").as_str().into()
    }
}
