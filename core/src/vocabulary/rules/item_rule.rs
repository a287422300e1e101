//! What a rule has to say if its marks differ from puzzle to puzzle.

use super::BondRule;
use crate::runtime::Stream;
use crate::vocabulary::{
    BySquare, Column, Item, Kind, Motion, Rules, RulesError, Square, SquareSet, Symbol, Symmetry,
};

/// After so many tries, a layout makes do with a half turn, and after twice as many with no symmetry.
const TRIES_IF_SYMMETRIC: u64 = 200;

/// A rule that has [`Item`]s.
pub trait ItemRule {
    /// The names of its items.
    fn names(&self) -> &'static [&'static str];

    /// How it spells its items, unless they are in the column `constraints`.
    fn own_column(&self) -> Option<OwnColumn> {
        None
    }

    /// What one of its items has in the column `constraints`, beside its name.
    fn form(&self) -> ItemForm {
        ItemForm::Cells
    }

    /// Whether the order of an item's squares means something. Else they are kept in reading order.
    fn has_order(&self) -> bool {
        false
    }

    /// The column that its items are in.
    fn column(&self) -> Column {
        self.own_column().map_or(Column::Constraints, |own| own.column)
    }

    /// Says what is wrong with its items among `rules`, if no puzzle could have them.
    fn check(&self, rules: &Rules) -> Result<(), String>;

    /// What `item` becomes when a turn takes it to `squares`, and the grid is relabelled to `solution`.
    fn moved(&self, item: &Item, squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item;

    /// Random items that a grid must be filled around, since they cannot be laid on any grid.
    fn cut(&self, _: Setting, _: &mut Stream) -> Vec<Item> {
        Vec::new()
    }

    /// Random items that `solution` obeys, or `None` if that grid does not suit. It was filled under the
    /// rules `cut`.
    fn lay(
        &self,
        cut: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        stream: &mut Stream,
    ) -> Option<Vec<Item>>;

    /// What more it says, if its items can take the place of every clue.
    fn leading(&self) -> Option<&dyn LeadingRule> {
        None
    }

    /// What more it says, if its items are bonds.
    fn bonding(&self) -> Option<&dyn BondRule> {
        None
    }
}

/// How an item is spelled in the column `constraints`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemForm {
    /// As in `white:r1c1r1c2`.
    Cells,
    /// As in `little-killer=13:r2c1r1c2`.
    NumberAndCells,
    /// As in `quadruple=226:r1c1r1c2r2c1r2c2`.
    DigitsAndCells,
    /// As in `sandwich=7:c2`.
    NumberAndLine,
}

/// A rule whose items take the place of clues. The maker changes them until they leave one solution.
pub trait LeadingRule: ItemRule {
    /// Its items among `rules`, laid anew around one square.
    fn relay(
        &self,
        rules: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        change: Change,
        stream: &mut Stream,
    ) -> Vec<Item>;

    /// How many of its items among `rules` a setter would not leave as they are, and where to mend that.
    fn blemishes(&self, rules: &Rules, setting: Setting) -> (usize, SquareSet);
}

/// How a rule spells its items in a column that it has to itself.
#[derive(Clone, Copy)]
pub struct OwnColumn {
    pub column: Column,
    pub example: &'static str,
    pub write: fn(&Rules) -> String,
    pub read: fn(Kind, &str) -> Result<Vec<Item>, RulesError>,
}

/// What items are laid for.
#[derive(Clone, Copy)]
pub struct Setting {
    pub kind: Kind,
    pub symmetry: Symmetry,
    pub audience: Audience,
    /// How many layouts came to nothing before. The more, the less a rule should insist on.
    pub tries: u64,
}

/// Whom a puzzle is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Beginner,
    Anyone,
    /// It must take more than singles, and the sums that are as easy.
    Expert,
}

/// Where a layout is to change, and why.
#[derive(Clone, Copy)]
pub struct Change {
    pub focus: Square,
    pub wish: Wish,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    /// Logic is stuck at the focus, and so many changes in a row have not helped.
    Progress(usize),
    Easier,
    Harder,
}

impl Setting {
    /// The turns and mirrors under which a layout stays the same.
    pub fn motions(self) -> &'static [Motion] {
        let wanted = self.symmetry.motions();
        match self.tries / TRIES_IF_SYMMETRIC {
            0 => wanted,
            1 if wanted.contains(&Motion::HALF_TURN) => Symmetry::HalfTurn.motions(),
            _ => Symmetry::None.motions(),
        }
    }
}
