//! What can be asked of a rater, and what it answers.

use super::{Rating, Technique, TechniqueSet};

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade {
    /// The rating of the hardest step.
    pub rating: Rating,
    /// The rating of the hardest step up to the first placement.
    pub pearl: Rating,
    /// The rating of the first step.
    pub diamond: Rating,
    /// The technique of the first step that has the top rating. A full grid has none.
    pub technique: Option<Technique>,
    /// Every technique on the path, if [`Request::path`] asked for it.
    pub techniques: Option<TechniqueSet>,
    /// The sum of the squares of the steps' ratings, rounded, if [`Request::path`] asked for it.
    pub effort: Option<u32>,
}

/// What to find out about a puzzle, and when to give up on it. The default asks for the three
/// ratings and the technique, however hard the puzzle is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, derive_setters::Setters)]
#[setters(prefix = "with_")]
#[non_exhaustive]
pub struct Request {
    /// Give up as soon as the puzzle is known to rate above this.
    pub up_to: Option<Rating>,
    /// Give up as soon as the path takes one of these.
    pub avoid: TechniqueSet,
    /// Also find [`Grade::techniques`] and [`Grade::effort`], which is slower.
    pub path: bool,
}

/// The grade of the steps so far.
#[derive(Default)]
pub struct GradeSoFar {
    pub grade: Grade,
    pub has_placed: bool,
    techniques: TechniqueSet,
    /// The sum of the squares of the steps' ratings, in hundredths.
    work: u32,
}

impl GradeSoFar {
    /// Adds a step, which `places` a digit or else removes candidates.
    #[inline(always)]
    pub fn add(&mut self, technique: Technique, rating: Rating, places: bool) {
        let grade = &mut self.grade;
        if grade.technique.is_none() {
            grade.diamond = rating;
        }
        if rating > grade.rating {
            (grade.rating, grade.technique) = (rating, Some(technique));
        }
        if !self.has_placed {
            (grade.pearl, self.has_placed) = (grade.rating, places);
        }
        self.techniques.insert(technique);
        self.work += u32::from(rating.tenths()).pow(2);
    }

    /// Notes that no rung has a step.
    pub fn give_up(&mut self) {
        let grade = &mut self.grade;
        grade.diamond = if grade.technique.is_none() { Rating::MAX } else { grade.diamond };
        grade.pearl = if self.has_placed { grade.pearl } else { Rating::MAX };
        (grade.rating, grade.technique) = (Rating::MAX, None);
    }

    /// The grade, with its techniques and its effort if the `path` was asked for.
    pub fn finish(self, path: bool) -> Grade {
        let effort = (self.work + 50) / 100;
        Grade {
            techniques: path.then_some(self.techniques),
            effort: path.then_some(effort),
            ..self.grade
        }
    }
}
