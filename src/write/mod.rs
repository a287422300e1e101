//! Records out.
//!
//! ```text
//!  records ──► Encoder ──► Chunk ──► ChunkWriter ──► file
//!             (workers)              (one thread)
//! ```
//!
//! Formatting and compressing happen in the encoders, so the one writer only copies bytes.
//! [`Writer`] joins the two halves for use on one thread.

mod chunk;
mod compress;
mod csv;
mod format;
mod grid;
mod jsonl;
mod layout;
mod lines;
#[cfg(feature = "parquet")]
mod parquet;
mod text;
mod writer;
mod xlsx;

pub use chunk::{Chunk, ChunkWriter, Draft, Encoder};
pub use compress::Compression;
pub use format::{Format, UnknownFormat};
pub(crate) use grid::LINES as GRID_LINES;
pub use layout::{Heading, Layout, Source};
pub use writer::Writer;
pub use xlsx::is_caught_panic;
