//! Checking a puzzle, and what its file says of it.

use super::defect::Defect;
use super::level_sets::LevelSets;
use super::{Verify, WantedSymmetry};
use crate::engines::{Checker, Engine};
use crate::files::read::{AnswerKey, Entry};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{
    Coordinates, ProvenSudoku, Relaxation, Request, SquareSet, Sudoku, Symmetry, Verdict,
};

/// Makes the checks of a job. Each worker has its own.
pub struct Verifier<'a> {
    checks: &'a Verify,
    stop: &'a Stop,
    checker: Checker,
    grader: Option<(Engine, &'a LevelSets)>,
}

impl<'a> Verifier<'a> {
    pub fn new(checks: &'a Verify, level_sets: &'a LevelSets, stop: &'a Stop) -> Self {
        let grader = || (Engine::new(checks.survey.scale), level_sets);
        Self { checks, stop, checker: Checker::default(), grader: checks.grades.then(grader) }
    }

    /// Everything that is wrong with the grid of `entry` and the claims about it.
    pub fn defects(&mut self, entry: &Entry) -> Result<Vec<Defect>, Stopped> {
        let (puzzle, claims) = (self.prove(entry)?, entry.claims());
        let mut defects = Vec::from_iter(puzzle.as_ref().err().cloned());
        if let (Ok(puzzle), Some(answer)) = (&puzzle, entry.answer()) {
            match AnswerKey(Ok(puzzle.clone())).mark(answer) {
                Verdict::Ok => {}
                verdict => defects.push(Defect::Answer(verdict)),
            }
        }
        if puzzle.as_ref().map_or(true, |puzzle| entry.has_wrong_solution(puzzle)) {
            defects.extend(solution_defect(entry));
        }
        defects.extend(claims.clues.as_deref().and_then(|claimed| count_defect(entry, claimed)));
        defects
            .extend(self.checks.symmetry.and_then(|wanted| symmetry_defect(&entry.grid, wanted)));
        if let Ok(puzzle) = puzzle {
            if self.checks.minimal {
                defects.extend(self.spare_clues(&puzzle)?);
            }
            // An earthquake that does without its list is none, whatever was asked.
            if self.checks.rules_needed || puzzle.kind().has_fault() {
                defects.extend(self.idle_rule(&puzzle)?);
            }
            defects.extend(self.checks.balanced.then(|| balance_defect(&puzzle)).flatten());
            defects.extend(self.grade_defects(&puzzle, entry)?);
        }
        Ok(defects)
    }

    fn prove(&mut self, entry: &Entry) -> Result<Result<ProvenSudoku, Defect>, Stopped> {
        let proof = self.checker.prove(&entry.grid, self.stop)?;
        Ok(proof.map_err(|solutions| match solutions.try_into() {
            Ok(two) => Defect::ManySolutions(two),
            Err(_) => entry.grid.clash().map_or(Defect::NoSolution, Defect::Clash),
        }))
    }

    fn idle_rule(&mut self, puzzle: &ProvenSudoku) -> Result<Option<Defect>, Stopped> {
        for relaxation in Relaxation::all(puzzle.kind()) {
            if !self.checker.needs_rule(puzzle, relaxation, self.stop)? {
                return Ok(Some(Defect::IdleRule(relaxation)));
            }
        }
        Ok(None)
    }

    fn spare_clues(&mut self, puzzle: &ProvenSudoku) -> Result<Option<Defect>, Stopped> {
        let grid = puzzle.clues();
        let mut spare = SquareSet::EMPTY;
        for square in grid.filled().iter() {
            if !self.checker.needs_clue(puzzle, square, self.stop)? {
                spare.insert(square);
            }
        }
        Ok((!spare.is_empty()).then(|| Defect::SpareClues(places(grid, spare))))
    }

    fn grade_defects(
        &mut self,
        puzzle: &ProvenSudoku,
        entry: &Entry,
    ) -> Result<Vec<Defect>, Stopped> {
        let claims = entry.claims();
        let claimed = claims.rating.is_some() || claims.level.is_some();
        let Some((engine, level_sets)) = self.grader.as_mut().filter(|_| claimed) else {
            return Ok(Vec::new());
        };
        let levels = level_sets.of(entry);
        let request = Request::default().with_path(levels.needs_effort());
        let grade = engine.grade(puzzle, &request, self.stop)?.expect("it has no bound");
        let scale = engine.scale_for(puzzle.kind());
        let level = levels.level_of(&grade, puzzle.clue_count(), puzzle.kind());
        let rating = claims.rating.as_ref().filter(|text| number(text) != Some(grade.rating));
        let named = claims.level.as_ref().filter(|text| {
            level.is_none_or(|level| !level.name().eq_ignore_ascii_case(text.trim()))
        });
        let level = level.map(|level| level.name().to_owned());
        let rating = rating.map(|text| Defect::Rating(text.clone(), grade.rating, scale));
        Ok(rating.into_iter().chain(named.map(|text| Defect::Level(text.clone(), level))).collect())
    }
}

fn places(grid: &Sudoku, squares: SquareSet) -> Vec<Coordinates> {
    squares.iter().map(|square| grid.kind().sheet().coordinates(square)).collect()
}

/// Why the solution that the file gives does not solve `entry`, if it does not.
fn solution_defect(entry: &Entry) -> Option<Defect> {
    let grid = &entry.grid;
    let claimed = entry.claims().solution.as_ref()?;
    match grid.clues().find(|&(square, clue)| claimed.get(square) != Some(clue)) {
        Some((square, _)) => Some(Defect::ForeignSolution(grid.kind().sheet().coordinates(square))),
        None => claimed.clash().map(Defect::InvalidSolution),
    }
}

fn balance_defect(puzzle: &ProvenSudoku) -> Option<Defect> {
    let imbalances = puzzle.clues().rules().imbalances(&puzzle.symbols(), puzzle.clues().filled());
    (!imbalances.is_empty()).then_some(Defect::Unbalanced(imbalances))
}

fn count_defect(entry: &Entry, claimed: &str) -> Option<Defect> {
    let count = entry.grid.clue_count();
    (number(claimed) != Some(count as f64)).then(|| Defect::ClueCount(claimed.into(), count))
}

fn symmetry_defect(grid: &Sudoku, wanted: WantedSymmetry) -> Option<Defect> {
    let (sheet, filled) = (grid.kind().sheet(), grid.filled());
    match wanted {
        WantedSymmetry::This(symmetry) => sheet.unmatched(filled, symmetry).map(|square| {
            Defect::Asymmetry(
                symmetry,
                sheet.coordinates(square),
                places(grid, sheet.orbit(square, symmetry) - filled),
            )
        }),
        WantedSymmetry::Any => {
            let holds =
                |&it: &Symmetry| it != Symmetry::None && sheet.unmatched(filled, it).is_none();
            (!Symmetry::ALL.iter().any(holds)).then_some(Defect::NoSymmetry)
        }
    }
}

/// A number as a spreadsheet may have saved it: `24.0`, or `4,2` with a decimal comma.
fn number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.trim().replace(',', ".").parse().ok()
}
