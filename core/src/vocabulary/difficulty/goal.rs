//! How hard a puzzle must be, and how far one is from that.

use super::{Band, Grade, Rating, Request, TechniqueSet};

/// What an order asks of a puzzle's grade.
#[derive(Clone, Copy, Debug, Default)]
pub struct Goal {
    pub rating: Band<Rating>,
    pub effort: Band<u32>,
    pub needs: TechniqueSet,
    pub avoid: TechniqueSet,
    /// The hardest step uses one of these, unless there are none.
    pub hardest: TechniqueSet,
}

/// How a puzzle stands to what is asked of it. A wrong grade carries the size of the miss, in
/// about tenths of a rating.
#[derive(Clone, Copy, Debug)]
pub enum Fit {
    /// It is all that was asked, and has this grade if that was asked about.
    Met(Option<Grade>),
    /// Too low a rating, too little effort, or a wanted technique is missing.
    TooEasy(u32),
    /// Too high a rating, too much effort, or an avoided technique is used.
    TooHard(u32),
    /// It has the wrong number of clues, or clues to spare; by this much.
    WrongClues(u32),
}

impl Fit {
    /// Lower is nearer. Any wrong grade is nearer than any wrong clues.
    pub fn distance(self) -> u32 {
        match self {
            Self::Met(_) => 0,
            Self::TooEasy(miss) | Self::TooHard(miss) => miss.min(9_999),
            Self::WrongClues(miss) => 10_000 + miss,
        }
    }
}

/// The size of a miss that the rater gave up on.
const FAR: u32 = 30;

impl Goal {
    /// What to ask of a rater: it need go no further than the goal's top rating.
    pub fn request(&self) -> Request {
        let path = !self.needs.is_empty() || !self.avoid.is_empty() || !self.effort.is_any();
        Request { up_to: self.rating.high, avoid: self.avoid, path }
    }

    /// How the rater's answer to that request stands to the goal.
    pub fn weigh(&self, grade: Option<Grade>) -> Fit {
        let Some(grade) = grade else { return Fit::TooHard(FAR) };
        let (effort, used) = (grade.effort.unwrap_or(0), grade.techniques.unwrap_or_default());
        if let Some(most) = self.effort.high.filter(|&most| effort > most) {
            return Fit::TooHard((effort - most).div_ceil(10));
        }
        let rating =
            self.rating.low.map_or(0, |low| low.tenths().saturating_sub(grade.rating.tenths()));
        let effort = self.effort.low.map_or(0, |low| low.saturating_sub(effort).div_ceil(10));
        let techniques = self.needs.iter().filter(|&needed| !used.contains(needed)).count() as u32;
        let has_hardest =
            self.hardest.is_empty() || grade.technique.is_some_and(|it| self.hardest.contains(it));
        match u32::from(rating) + effort + 10 * techniques + u32::from(!has_hardest) {
            0 => Fit::Met(Some(grade)),
            miss => Fit::TooEasy(miss),
        }
    }
}
