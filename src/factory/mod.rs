//! An order, its workers, and the rows that they make.

mod facade;
mod feasible;
mod labeller;
mod line;
mod order;
mod pattern;
mod plan;
mod rota;
mod run;
mod workshop;

pub use facade::Factory;
pub use feasible::OrderError;
pub use labeller::Labeller;
pub use order::Order;
pub use pattern::{ParsePatternError, Pattern};
pub use plan::{Plan, SEARCH_VERSION, Shard};
pub use run::Run;
