//! Records out.
//!
//! ```text
//!  records ──► Encoder ──► Chunk ──► ChunkWriter ──► file
//!             (workers)              (one thread)
//! ```
//!
//! Formatting and compressing happen in the encoders, so the one writer only copies bytes.
//! [`Writer`] joins the two halves for use on one thread.

mod carrying;
mod chunk_writer;
mod compress;
mod csv;
mod document;
mod encoder;
mod format;
mod grid;
mod ipuz;
mod jsonl;
mod layout;
mod lines;
mod link;
mod page;
#[cfg(feature = "parquet")]
mod parquet;
mod text;
mod writer;
mod xlsx;

pub use carrying::{Kept, RulesPlace};
pub use chunk_writer::ChunkWriter;
pub use compress::Compression;
#[cfg(feature = "print")]
pub use csv::push_text as push_csv_text;
pub use document::TooManyRows;
pub use encoder::{Chunk, Encoder};
pub use format::{Format, UnknownFormat};
pub(crate) use grid::lines as grid_lines;
pub use layout::{Heading, Layout, Source, ValueType, integer_id};
pub use link::link;
pub use writer::Writer;
pub use xlsx::CutCells;
