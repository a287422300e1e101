//! The small text files that options name: levels, patterns, labels and pages.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use super::OptionsError;

const MOST_MEGABYTES: usize = 1;

/// What `parse` makes of the text of the file at `path`. `kind` is what messages call the file.
pub fn parse<T, E: Error + Send + Sync + 'static>(
    path: &Path,
    kind: &'static str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, OptionsError> {
    let text = read(path).map_err(|cause| OptionsError::Read(kind, path.into(), cause))?;
    parse(&text).map_err(|cause| OptionsError::Content(kind, path.into(), cause.into()))
}

fn read(path: &Path) -> io::Result<String> {
    let most = MOST_MEGABYTES * 1_000_000;
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {MOST_MEGABYTES} MB"
        )));
    }
    io::read_to_string(DecodeReaderBytes::new(&bytes[..]))
}
