//! What keeps a small file from taking much memory or time. Each has a refusal that names it.

use super::{Halt, Refusal};

/// The longest line, and the longest row of a table or a sheet.
pub const MAX_LINE: usize = 1 << 20;
/// The longest document that must be read whole.
pub const MAX_DOCUMENT: usize = 256 << 20;
/// The deepest nesting in JSON and XML.
pub const MAX_DEPTH: usize = 64;
/// The most fields in a record.
pub const MAX_COLUMNS: usize = 2000;
/// A file may hold this much text, and so much more for each puzzle that it has given.
pub const FREE_TEXT: u64 = 64 << 20;
pub const TEXT_PER_PUZZLE: u64 = 256 << 10;

/// Judges a part of a file that another crate may unpack whole. Real ones grow some tenfold.
pub fn check_packing(packed: u64, unpacked: u64) -> Result<(), Halt> {
    if unpacked > FREE_TEXT && unpacked / 200 > packed {
        Err(Refusal::Packed.at(0))
    } else {
        Ok(())
    }
}
