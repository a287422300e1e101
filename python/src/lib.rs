//! The native half of the Python package. Each function reads its keywords, and runs one job of the library.

mod book;
mod check;
mod dataset;
mod errors;
mod keywords;
mod order;
mod puzzles;
mod stream;
mod texts;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        book::book,
        check::check,
        dataset::dataset,
        order::{generate, kind},
        puzzles::{explain, row, survey},
        stream::Stream,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
