//! How much of a broken run's file is sound.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use super::{ResumeError, RowShape};
use crate::files::write::{Compression, Layout};
use crate::vocabulary::Kind;

/// Far more than any row, and than any compressed piece, that a run writes.
const LONGEST_ROW: u64 = 1 << 16;
const LARGEST_PIECE: u64 = 16 << 20;
/// Disks write whole blocks of at least this many bytes.
const BLOCK: u64 = 512;

/// The start of a file that can stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WholeRows {
    /// Its length. If that is not 0, it has the header.
    pub bytes: u64,
    /// How many rows it has.
    pub rows: u64,
}

/// What a run writes.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub ids: &'a Range<u64>,
    pub layout: &'a Layout,
    pub kind: Kind,
}

/// What a file holds.
#[derive(Debug)]
pub struct Scanned {
    pub whole: WholeRows,
    /// The start of one more row.
    pub torn: Vec<u8>,
}

/// Shows `visit` each whole row of `file` after the `known` ones.
pub fn scan(
    mut file: impl Read + Seek,
    known: WholeRows,
    Run { ids, layout, kind }: Run<'_>,
    visit: &mut dyn FnMut(&[u8]) -> Result<(), ResumeError>,
) -> Result<Scanned, ResumeError> {
    file.seek(SeekFrom::Start(known.bytes))?;
    let mut file = BufReader::with_capacity(256 << 10, file);
    let header = if known.bytes == 0 { layout.preamble() } else { Vec::new() };
    let (shape, ids) = (RowShape::new(layout, kind), ids.clone());
    let mut rows = RowCounter { shape, header, ids, sound: known, torn: Vec::new(), visit };
    let whole = match layout.compression {
        Compression::None => rows.read(&mut file).map(|()| rows.sound)?,
        compression => scan_pieces(&mut file, compression, &mut rows)?,
    };
    Ok(Scanned { whole, torn: rows.torn })
}

/// Each piece ends on a whole row and has a checksum, so the file is sound up to its first bad one.
fn scan_pieces(
    file: &mut (impl BufRead + Seek),
    compression: Compression,
    rows: &mut RowCounter<'_>,
) -> Result<WholeRows, ResumeError> {
    let magic: &[u8] = if compression == Compression::Gzip { b"\x1F\x8B" } else { b"\x28\xB5" };
    let (mut sound, mut text) = (rows.sound, Vec::new());
    while let start @ [_, ..] = file.fill_buf()? {
        if start.iter().zip(magic).any(|(&byte, &wanted)| byte != wanted && byte != 0) {
            return Err(rows.foreign());
        }
        text.clear();
        let piece: Box<dyn Read> = match compression {
            Compression::Gzip => Box::new(flate2::bufread::GzDecoder::new(&mut *file)),
            _ => Box::new(zstd::Decoder::with_buffer(&mut *file)?.single_frame()),
        };
        match piece.take(LARGEST_PIECE).read_to_end(&mut text) {
            Err(error) if error.raw_os_error().is_some() => return Err(error.into()),
            Err(_) => break,
            Ok(length) => {
                let end = rows.sound.bytes + length as u64;
                rows.read(&mut &text[..])?;
                if rows.sound.bytes != end || length as u64 == LARGEST_PIECE {
                    return Err(rows.foreign());
                }
            }
        }
        sound = WholeRows { bytes: file.stream_position()?, rows: rows.sound.rows };
    }
    Ok(sound)
}

/// Counts rows, and checks that each could be the run's.
struct RowCounter<'a> {
    shape: RowShape,
    /// The header, while that is still to come.
    header: Vec<u8>,
    ids: Range<u64>,
    sound: WholeRows,
    torn: Vec<u8>,
    visit: &'a mut dyn FnMut(&[u8]) -> Result<(), ResumeError>,
}

impl RowCounter<'_> {
    /// Reads up to a torn row, or to the zeros that a power cut leaves for blocks never written.
    fn read(&mut self, text: &mut impl BufRead) -> Result<(), ResumeError> {
        let mut row = Vec::new();
        loop {
            row.clear();
            let mut lines_left = if self.header.is_empty() { self.shape.lines } else { 1 };
            while lines_left > 0 || self.shape.is_open(&row) {
                lines_left = lines_left.saturating_sub(1);
                let room = LONGEST_ROW - row.len() as u64;
                let length = text.take(room).read_until(b'\n', &mut row)?;
                if length == 0 || !row.ends_with(b"\n") || memchr::memchr(0, &row).is_some() {
                    return self.tear(row);
                }
            }
            let id = self.ids.start + self.sound.rows;
            if self.header.is_empty() && id < self.ids.end && self.shape.admits(id, &row) {
                (self.visit)(&row)?;
                self.sound.rows += 1;
            } else if row == self.header {
                self.header.clear();
            } else {
                return Err(self.foreign());
            }
            self.sound.bytes += row.len() as u64;
        }
    }

    /// Takes `rest` for the row at which the run broke off, if it could be that.
    fn tear(&mut self, mut rest: Vec<u8>) -> Result<(), ResumeError> {
        let length = memchr::memchr(0, &rest).unwrap_or(rest.len());
        // A hole ends with a block. The zeros of UTF-16 do not.
        let after_hole = rest[length..].iter().position(|&byte| byte != 0);
        let is_hole = after_hole
            .is_none_or(|zeros| (self.sound.bytes + (length + zeros) as u64).is_multiple_of(BLOCK));
        rest.truncate(length);
        let could_be_ours = match &self.header[..] {
            [] if self.ids.start + self.sound.rows == self.ids.end => rest.is_empty(),
            [] => (length as u64) < LONGEST_ROW && self.shape.admits_start(&rest),
            header => header.starts_with(&rest),
        };
        self.torn = if self.header.is_empty() { rest } else { Vec::new() };
        if is_hole && could_be_ours { Ok(()) } else { Err(self.foreign()) }
    }

    fn foreign(&self) -> ResumeError {
        if self.header.is_empty() {
            self.shape.foreign(self.sound.rows)
        } else {
            ResumeError::Foreign(1)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::files::write::{ChunkWriter, Encoder, Format};
    use crate::runtime::Stop;
    use crate::vocabulary::{Column, Grid, Record};

    const IDS: Range<u64> = 9..12;

    /// A file of the first `rows` rows, with a piece for each.
    fn file(layout: &Layout, rows: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        ChunkWriter::new(&mut bytes, layout).unwrap().finish(&Stop::new()).unwrap().unwrap();
        for id in IDS.take(rows) {
            let mut writer = ChunkWriter::continuing(&mut bytes, layout);
            writer.write(Encoder::new(layout).encode([Record::new(id, Grid::EMPTY)])).unwrap();
            writer.finish(&Stop::new()).unwrap().unwrap();
        }
        bytes
    }

    fn sound(bytes: &[u8], layout: &Layout) -> Result<WholeRows, ResumeError> {
        let scanned = scan(
            Cursor::new(bytes),
            WholeRows::default(),
            Run { ids: &IDS, layout, kind: Kind::CLASSIC },
            &mut |_| Ok(()),
        );
        scanned.map(|it| it.whole)
    }

    #[test]
    fn a_file_cut_at_any_byte_keeps_exactly_its_whole_rows() {
        for format in [Format::Csv, Format::Lines, Format::Jsonl, Format::Grid] {
            for compression in [Compression::None, Compression::Gzip, Compression::Zstd] {
                let layout =
                    Layout { compression, ..Layout::new(format, &[Column::Id, Column::Puzzle]) };
                let ends = [0, 1, 2, 3].map(|rows| file(&layout, rows).len());
                let whole = file(&layout, 3);
                for cut in 0..=whole.len() {
                    let wanted = ends.iter().rposition(|&end| end <= cut).map_or(
                        WholeRows::default(),
                        |rows| WholeRows { bytes: ends[rows] as u64, rows: rows as u64 },
                    );
                    assert_eq!(
                        sound(&whole[..cut], &layout).unwrap(),
                        wanted,
                        "{format} {compression:?} {cut}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_hole_of_zeros_ends_what_is_sound() {
        let layout = Layout::new(Format::Csv, &[Column::Id, Column::Puzzle]);
        let mut bytes = file(&layout, 3);
        bytes.splice(110..130, [0; BLOCK as usize - 110]);
        assert_eq!(sound(&bytes, &layout).unwrap(), WholeRows { bytes: 94, rows: 1 });
    }

    #[test]
    fn an_edited_file_is_refused() {
        let layout = Layout::new(Format::Csv, &[Column::Id, Column::Puzzle]);
        let text = String::from_utf8(file(&layout, 3)).unwrap();
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        for (kept, line) in [(&[1, 2][..], 1), (&[0, 1, 3], 3), (&[0, 1, 2, 3, 3], 5)] {
            let edited: String = kept.iter().map(|&place| lines[place]).collect();
            assert!(
                matches!(sound(edited.as_bytes(), &layout), Err(ResumeError::Foreign(at)) if at == line)
            );
        }
    }
}
