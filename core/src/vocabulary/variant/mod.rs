//! Other sizes and variants. A [`Kind`] is what an order asks for, and [`Rules`] add the jigsaw pieces,
//! cages or fault of one puzzle. Solvers and pictures see only the regions and pairs that those give.

mod alphabet;
mod balance;
mod disguise;
mod kind;
mod regions;
mod rules;
mod sheet;
mod spelling;
mod square;
mod sudoku;
mod symbol;

pub use alphabet::Alphabet;
pub use balance::Imbalance;
pub use disguise::Disguise;
pub use kind::{Constraint, Kind, ParseKindError};
pub use regions::{Holds, Pair, Region, RegionName, Relation};
pub use rules::{Cage, FaultLine, Pieces, Rules, RulesError};
pub use sheet::{Coordinates, Sheet};
pub use spelling::RulesPart;
pub use square::{BySquare, Square, SquareSet};
pub use sudoku::{ProvenSudoku, Sudoku};
pub use symbol::{Symbol, SymbolSet};
