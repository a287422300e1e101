//! Telling which built-in set the levels of a file belong to.

use std::collections::BTreeMap;

use crate::engines::Engine;
use crate::files::read::Entry;
use crate::jobs::Survey;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{Grade, LevelSet, Levels, ProvenSudoku, Rating, Request, Technique};

/// Only the standard set has a level above this, so the sample is graded no further.
const HIGHEST: Rating = Rating::from_tenths(80);

/// The levels that rows are checked against.
pub struct LevelSets {
    /// The user's own, or else each of [`LevelSet::ALL`].
    sets: Vec<Levels>,
    /// The place among them of each file's set.
    by_file: BTreeMap<String, usize>,
}

impl LevelSets {
    /// Unless `survey` has levels of its own, gives each file the set that most of its rows in `sample` fit.
    pub fn recognise(survey: &Survey, sample: &[Entry], stop: &Stop) -> Result<Self, Stopped> {
        if let Some(own) = &survey.levels {
            return Ok(Self { sets: vec![own.clone()], by_file: BTreeMap::new() });
        }
        let sets = Vec::from_iter(LevelSet::ALL.iter().map(|&set| Levels::from(set)));
        let mut engine = Engine::new(survey.scale);
        let request = Request::default().with_path(true).with_up_to(Some(HIGHEST));
        let mut votes = BTreeMap::<String, Vec<usize>>::new();
        for entry in sample {
            let Ok(puzzle) = engine.solve(&entry.grid, 2, stop)?.puzzle else { continue };
            let Some(grade) = engine.grade(&puzzle, &request, stop)? else { continue };
            let file = entry.place.file().into();
            let votes = votes.entry(file).or_insert_with(|| vec![0; sets.len()]);
            for ((&set, levels), votes) in LevelSet::ALL.iter().zip(&sets).zip(votes) {
                *votes += usize::from(fits(entry, &puzzle, &grade, (set, levels)));
            }
        }
        let by_file = votes.into_iter().map(|(file, votes)| (file, winner(&votes))).collect();
        Ok(Self { sets, by_file })
    }

    /// The sets of the files, but for the standard one.
    pub fn recognised(&self) -> Vec<LevelSet> {
        let is_used = |&place: &usize| self.by_file.values().any(|&it| it == place);
        (1..self.sets.len()).filter(is_used).map(|place| LevelSet::ALL[place]).collect()
    }

    /// The levels of the file of `entry`. If those lack its level, the first built-in set that has it.
    pub fn of(&self, entry: &Entry) -> &Levels {
        let usual = &self.sets[self.by_file.get(entry.place.file()).copied().unwrap_or(0)];
        let name = entry.claims().level.as_deref().unwrap_or_default();
        [usual].into_iter().chain(&self.sets).find(|it| it.named(name).is_ok()).unwrap_or(usual)
    }
}

/// Whether an order from this set could have made `puzzle` under the level that `entry` gives it.
fn fits(
    entry: &Entry,
    puzzle: &ProvenSudoku,
    grade: &Grade,
    (set, levels): (LevelSet, &Levels),
) -> bool {
    if set == LevelSet::Kids && grade.rating > Technique::NakedSingle.lowest() {
        return false;
    }
    let level = levels.level_of(grade, puzzle.clue_count(), puzzle.kind());
    let claimed = entry.claims().level.as_deref().unwrap_or_default();
    level.is_some_and(|level| level.name().eq_ignore_ascii_case(claimed))
}

/// The place of the set with the most `votes`, or of the first such set. The children's levels have the
/// standard names, so one row that fits them is more likely a mistake, and they must lead by two.
fn winner(votes: &[usize]) -> usize {
    let score = |place: usize| votes[place] + usize::from(LevelSet::ALL[place] != LevelSet::Kids);
    (0..votes.len()).rev().max_by_key(|&place| score(place)).unwrap_or(0)
}
