//! The native half of the Python package. Each function reads its keywords, and runs one job of the library.

mod book;
mod check;
mod dataset;
mod errors;
mod game;
mod hunt;
mod keywords;
mod order;
mod puzzles;
mod stream;
mod surveys;
mod texts;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        book::book,
        check::{check, score},
        dataset::dataset,
        game::Game,
        hunt::hunt,
        order::{generate, kind},
        puzzles::{explain, row, survey},
        stream::Stream,
        surveys::{dedupe, distinct, draw, stats, svg, verify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
