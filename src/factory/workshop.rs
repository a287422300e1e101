//! One worker: from ids to finished records.

use std::cell::RefCell;
use std::ops::Range;

use super::Plan;
use crate::board::Symmetry;
use crate::canon::canonical;
use crate::carve::{self, Made, Recipe, Shop};
use crate::grade::Rater;
use crate::hunt;
use crate::record::{Needs, Record};
use crate::simd::Simd;
use crate::solve::Engine;
use crate::stop::{Stop, Stopped};

pub struct Workshop<'a> {
    plan: &'a Plan,
    needs: Needs,
    stop: &'a Stop,
    engine: Engine,
    rater: RefCell<Rater>,
}

impl<'a> Workshop<'a> {
    pub fn new(plan: &'a Plan, needs: Needs, stop: &'a Stop) -> Self {
        let rater = RefCell::new(Rater::new(plan.scale()));
        Self { plan, needs, stop, engine: Engine::new(Simd::current()), rater }
    }

    /// The records of `ids`. If the work is stopped, those of as many first ids as were finished.
    pub fn make(&self, ids: Range<u64>, repeats: u64) -> Vec<Record> {
        let mut made = self.carve(ids.clone(), repeats);
        if self.grade(&mut made).is_err() {
            made.clear();
        }
        ids.zip(made).map(|(id, made)| self.record(id, &made)).collect()
    }

    /// Most ids take one lane each. One that walks down to few clues then takes all the lanes.
    fn carve(&self, ids: Range<u64>, repeats: u64) -> Vec<Made> {
        let shop = Shop { rater: &self.rater, stop: self.stop, misses: &self.plan.misses };
        let mut made = vec![None; (ids.end - ids.start) as usize];
        let task = |lane, id| async move {
            let (recipe, mut stream) = self.plan.job(id, repeats);
            match descent_to(recipe) {
                Some(_) => None,
                None => carve::make(lane, &mut stream, recipe, shop).await.ok(),
            }
        };
        // Being stopped shows as gaps in `made`.
        let _ = self.engine.run(self.stop, ids.clone(), task, |place, output| made[place] = output);

        let descend = |id| {
            let (recipe, mut stream) = self.plan.job(id, repeats);
            hunt::descend(&self.engine, &mut stream, recipe, descent_to(recipe)?, shop).ok()
        };
        made.into_iter().zip(ids).map_while(|(made, id)| made.or_else(|| descend(id))).collect()
    }

    /// Grades the puzzles whose steering did not find all that the columns need.
    fn grade(&self, made: &mut [Made]) -> Result<(), Stopped> {
        let Some(request) = self.needs.grading else { return Ok(()) };
        let lacks =
            |made: &Made| made.grade.is_none_or(|grade| request.path && grade.effort.is_none());
        let puzzles: Vec<_> =
            made.iter().filter(|made| lacks(made)).map(|made| made.puzzle).collect();
        let grades = self.rater.borrow_mut().grade_all(&puzzles, &request, self.stop)?;
        made.iter_mut()
            .filter(|made| lacks(made))
            .zip(grades)
            .for_each(|(made, grade)| made.grade = grade);
        Ok(())
    }

    fn record(&self, id: u64, made: &Made) -> Record {
        let mut record = Record::solved(id, &made.puzzle);
        if let Some(grade) = made.grade {
            record.set_grade(grade, self.plan.levels());
        }
        record.canonical = self.needs.canonical.then(|| canonical(&made.puzzle));
        record
    }
}

/// The clue count of a recipe that is best reached by swapping single clues.
fn descent_to(recipe: &Recipe) -> Option<usize> {
    let is_free = recipe.pattern.is_none() && recipe.orbits.symmetry() == Symmetry::None;
    recipe.clues.filter(|_| is_free && recipe.is_sparse())
}
