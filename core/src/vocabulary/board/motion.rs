//! The eight ways to turn and mirror a square.

/// A transposition or none, and then either mirror, both or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    transposes: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Motion {
    pub const STAY: Self = Self::new(false, false, false);
    pub const HALF_TURN: Self = Self::new(false, true, true);
    pub const LEFT_TURN: Self = Self::new(true, true, false);
    pub const RIGHT_TURN: Self = Self::new(true, false, true);
    pub const LEFT_RIGHT: Self = Self::new(false, false, true);
    pub const TOP_BOTTOM: Self = Self::new(false, true, false);
    pub const DIAGONAL: Self = Self::new(true, false, false);
    pub const ANTI_DIAGONAL: Self = Self::new(true, true, true);
    pub const ALL: [Self; 8] = [
        Self::STAY,
        Self::HALF_TURN,
        Self::LEFT_TURN,
        Self::RIGHT_TURN,
        Self::LEFT_RIGHT,
        Self::TOP_BOTTOM,
        Self::DIAGONAL,
        Self::ANTI_DIAGONAL,
    ];

    const fn new(transposes: bool, flips_rows: bool, flips_columns: bool) -> Self {
        Self { transposes, flips_rows, flips_columns }
    }

    /// Whether it makes rows into columns.
    pub fn swaps_axes(self) -> bool {
        self.transposes
    }

    /// The motion that undoes it.
    pub fn inverse(self) -> Self {
        match self {
            Self::LEFT_TURN => Self::RIGHT_TURN,
            Self::RIGHT_TURN => Self::LEFT_TURN,
            other => other,
        }
    }

    /// Where it takes a row and a column of a square with this `side`.
    #[inline]
    pub fn apply(self, side: usize, row: usize, column: usize) -> (usize, usize) {
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        let flip = |line, flips| if flips { side - 1 - line } else { line };
        (flip(row, self.flips_rows), flip(column, self.flips_columns))
    }
}
