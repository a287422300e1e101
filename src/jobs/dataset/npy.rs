//! The start of a NumPy array file, in version 1.0 of that format. The values follow it, row by row.

use itertools::Itertools;

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The values start at a multiple of this.
const ALIGNMENT: usize = 64;

/// NumPy's names for a byte, and for a little-endian `i32`.
pub const BYTE: &str = "|u1";
pub const INTEGER: &str = "<i4";

pub fn header(value_type: &str, shape: &[u64]) -> Vec<u8> {
    let shape = shape.iter().map(|length| format!("{length}, ")).join("");
    let fields =
        format!("{{'descr': '{value_type}', 'fortran_order': False, 'shape': ({shape}), }}");
    let start = MAGIC.len() + size_of::<u16>();
    let width = (start + fields.len() + 1).next_multiple_of(ALIGNMENT) - start - 1;
    let text = format!("{fields:width$}\n");
    [MAGIC, &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}
