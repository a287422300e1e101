//! The engine for classic 9x9 Sudoku. Its speed comes from knowing that there are 81 cells.

pub mod backtracks;
pub mod canon;
pub mod carve;
pub mod fill;
pub mod grade;
pub mod hunt;
pub mod solve;
