//! What any layer may use, and what knows nothing of Sudoku.

mod naming;
mod prose;
mod random;
pub(crate) mod simd;
mod stop;
pub mod typed;
mod workers;

pub use prose::{all_of, any_of};
pub use random::{Stream, scramble};
pub use simd::{Simd, SimdError, has_avx2, once};
pub use stop::{Stop, Stopped};
pub use workers::Workers;

pub use crate::{named_enum, tuned};
