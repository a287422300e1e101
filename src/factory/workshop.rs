//! One worker: from ids to finished records.

use std::cell::RefCell;
use std::ops::Range;

use super::Plan;
use crate::board::Symmetry;
use crate::canon::canonical;
use crate::carve::{self, Made, Method, Recipe, Shop};
use crate::grade::{Rater, Rating};
use crate::hunt::{Quarry, walk_alone};
use crate::record::{Needs, Record};
use crate::simd::Simd;
use crate::solve::Engine;
use crate::stop::Stop;

/// Fewer than one random puzzle in 10,000 rates this high.
const HUNTED_FROM: Rating = Rating::from_tenths(91);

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
        if carve::complete_grades(&mut made, self.needs.grading, self.shop()).is_err() {
            made.clear();
        }
        ids.zip(made).map(|(id, made)| self.record(id, &made)).collect()
    }

    /// Most ids take one lane each. One that needs a hunt of its own then takes all the lanes.
    fn carve(&self, ids: Range<u64>, repeats: u64) -> Vec<Made> {
        let shop = self.shop();
        let mut made = vec![None; (ids.end - ids.start) as usize];
        let task = |lane, id| async move {
            let (recipe, mut stream) = self.plan.job(id, repeats);
            match quarry(recipe) {
                Some(_) => None,
                None => carve::make(lane, &mut stream, recipe, shop).await.ok(),
            }
        };
        // Being stopped shows as gaps in `made`.
        let _ = self.engine.run(self.stop, ids.clone(), task, |place, output| made[place] = output);

        let walk = |id| {
            let (recipe, mut stream) = self.plan.job(id, repeats);
            walk_alone(&self.engine, stream.word(), quarry(recipe)?, recipe, shop).ok()
        };
        made.into_iter().zip(ids).map_while(|(made, id)| made.or_else(|| walk(id))).collect()
    }

    fn shop(&self) -> Shop<'_> {
        Shop { rater: &self.rater, stop: self.stop, misses: &self.plan.misses }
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

/// What to hunt for, if `recipe` is best met by a hunt: that is if its clues may stand anywhere,
/// and it asks for very few of them or for a very high rating.
fn quarry(recipe: &Recipe) -> Option<Quarry> {
    if recipe.pattern.is_some() || recipe.orbits.symmetry() != Symmetry::None {
        return None;
    }
    if recipe.clues.is_some() {
        return recipe.clues.filter(|_| recipe.is_sparse()).map(Quarry::Clues);
    }
    let ends_minimal =
        recipe.attempts.is_none() && (recipe.method == Method::Erase || recipe.minimal);
    let rating = recipe.goal?.rating;
    (ends_minimal && rating.low >= Some(HUNTED_FROM)).then_some(Quarry::Rating(rating))
}
