//! Puzzles of any size and variant. A [`Kind`] is what an order asks for, and [`Rules`] add the [`Item`]s that
//! one puzzle has of its own. The engines see only the [`Primitive`]s that those give.

mod alphabet;
mod balance;
mod bond;
mod breach;
mod combinations;
mod disguise;
mod kind;
mod primitives;
mod relaxation;
mod rules;
mod sheet;
mod spelling;
mod square;
mod sudoku;
mod symbol;

pub use alphabet::Alphabet;
pub use balance::Imbalance;
pub use bond::{Bond, BondSort, Law, Successors};
pub(crate) use combinations::combinations;
pub use disguise::Disguise;
pub use kind::{Kind, ParseKindError};
use primitives::grid_name;
pub use primitives::{Domain, Pair, Primitive, Region, RegionName, Relation, Sum};
pub use relaxation::Relaxation;
pub use rules::{Item, ItemValue, Rules, RulesError};
pub use sheet::{Coordinates, Sheet};
pub(crate) use spelling::{cell_list, numbered_lists};
pub use square::{BySquare, Square, SquareSet};
pub use sudoku::{ProvenSudoku, Sudoku};
pub use symbol::{Symbol, SymbolSet};
