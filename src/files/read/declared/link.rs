//! Links of f-puzzles and SudokuPad. They hold f-puzzles JSON, packed by lz-string into Base64.

use crate::files::read::{MAX_LINE, Refusal, offset};

/// What stands just before the packed text in a link.
const PREFIXES: [&str; 3] = ["load=", "fpuzzles", "fpuz"];
/// The first two characters of any packed text that starts with `{`.
const PACKED_BRACE: &str = "N4";
const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The escapes of Base64 in an address. A `+` that was taken for a space comes back as `%20`.
const ESCAPES: [(&str, &str); 7] = [
    ("%2B", "+"),
    ("%2b", "+"),
    ("%20", "+"),
    ("%2F", "/"),
    ("%2f", "/"),
    ("%3D", ""),
    ("%3d", ""),
];

#[derive(Clone, Copy)]
pub struct Link<'a> {
    /// All of the link.
    pub address: &'a str,
    packed: &'a str,
}

/// The first link in `text` that holds a puzzle.
pub fn find(text: &str) -> Option<Link<'_>> {
    let follows_prefix = |&start: &usize| PREFIXES.iter().any(|it| text[..start].ends_with(it));
    let start = text.match_indices(PACKED_BRACE).map(|(start, _)| start).find(follows_prefix)?;
    let is_outside = |mark: char| mark.is_whitespace() || ",;|\"'<>()[]".contains(mark);
    let head = text[..start].rsplit(is_outside).next()?;
    let address = text[offset(text, head)..].split(is_outside).next()?;
    let is_packed = |mark: char| mark.is_ascii_alphanumeric() || "+/%".contains(mark);
    Some(Link { address, packed: text[start..].split(|mark| !is_packed(mark)).next()? })
}

impl Link<'_> {
    /// The JSON that it holds.
    pub fn unpack(self) -> Result<String, Refusal> {
        let unescape = |text: String, (escape, sign)| str::replace(&text, escape, sign);
        let base64 = ESCAPES.into_iter().fold(self.packed.to_owned(), unescape);
        if unpacked_length(&base64).ok_or(Refusal::DamagedLink)? > MAX_LINE {
            return Err(Refusal::LongPuzzle);
        }
        let units = lz_str::decompress_from_base64(&base64).ok_or(Refusal::DamagedLink)?;
        Ok(String::from_utf16_lossy(&units))
    }
}

/// How long `base64` is once unpacked, or `None` if it is damaged. The length can grow with the square
/// of the packed one, and `lz_str` has no limit, so it is counted first.
///
/// Each code is a new character of 8 or 16 bits, the end, or the number of an earlier phrase. Each but
/// the first adds a phrase that is one character longer than that of the code before it.
fn unpacked_length(base64: &str) -> Option<usize> {
    let sextets = base64.bytes().map_while(|sign| BASE64.iter().position(|&it| it == sign));
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut take =
        |width: u32| (0..width).try_fold(0, |number, bit| Some(number | bits.next()? << bit));
    let mut phrase_lengths = vec![0_usize; 3];
    let mut next_phrase = None;
    let mut total = 0_usize;
    loop {
        let length = match take(phrase_lengths.len().ilog2() + 1)? {
            code @ (0 | 1) => {
                take(8 << code)?;
                phrase_lengths.push(1);
                1
            }
            2 => return Some(total),
            code if code == phrase_lengths.len() => next_phrase?,
            code => *phrase_lengths.get(code)?,
        };
        phrase_lengths.extend(next_phrase);
        next_phrase = Some(length + 1);
        total = total.saturating_add(length);
    }
}
