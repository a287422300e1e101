//! What `book` and `draw` share.

mod fonts;
mod proofs;

pub use fonts::FontArgs;
pub use proofs::{Proof, SourceArgs};
