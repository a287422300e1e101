//! Fields with spaces between.

use super::text::push_word;
use crate::board::Blank;
use crate::record::Field;

#[inline(always)]
pub(super) fn push_row<'a>(
    out: &mut Vec<u8>,
    fields: impl Iterator<Item = Field<'a>>,
    blank: Blank,
) {
    for (place, field) in fields.enumerate() {
        if place > 0 {
            out.push(b' ');
        }
        push_word(out, field, blank);
    }
    out.push(b'\n');
}
