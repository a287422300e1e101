//! Many grids, as Python hands them over.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

/// A text for each grid.
#[derive(FromPyObject)]
pub enum Texts {
    /// An array, `width` cells to a grid. Each is a place in `symbols`, whose last stands for any higher number.
    Array {
        cells: PyBackedBytes,
        width: usize,
        symbols: PyBackedBytes,
    },
    List(Vec<PyBackedStr>),
}

impl Texts {
    pub fn len(&self) -> usize {
        match self {
            Self::Array { cells, width, .. } => cells.len() / width,
            Self::List(texts) => texts.len(),
        }
    }

    /// The bytes of one grid as they came, by which a repeat is known.
    pub fn bytes(&self, place: usize) -> &[u8] {
        match self {
            Self::Array { cells, width, .. } => &cells[place * width..][..*width],
            Self::List(texts) => texts[place].as_bytes(),
        }
    }

    pub fn at(&self, place: usize) -> Cow<'_, str> {
        match self {
            Self::Array { symbols, .. } => {
                let symbol = |&cell: &u8| symbols[usize::from(cell).min(symbols.len() - 1)];
                let text = self.bytes(place).iter().map(symbol).collect();
                String::from_utf8(text).expect("the symbols are ASCII").into()
            }
            Self::List(texts) => Cow::Borrowed(&texts[place]),
        }
    }
}
