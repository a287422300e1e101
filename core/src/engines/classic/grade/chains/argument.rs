//! The reasoning of a chain step, link by link.

use crate::engines::classic::grade::{Claim, Deduction, Unit};

/// One proof for each case of a step. Each starts with its assumption and ends with its result.
#[derive(Clone, Debug)]
pub struct Argument(pub Vec<Vec<Inference>>);

#[derive(Clone, Debug)]
pub struct Inference {
    pub claim: Claim,
    /// Earlier claims of the same proof.
    pub premises: Vec<Claim>,
    pub ground: Ground,
}

#[derive(Clone, Debug)]
pub enum Ground {
    Assumed,
    /// Another candidate of this unit is on.
    Weak(Unit),
    /// The rest of this unit is off.
    Strong(Unit),
    /// A step of its own that the premises open up, with its argument if it is a chain.
    Step(Box<(Deduction, Option<Argument>)>),
}
