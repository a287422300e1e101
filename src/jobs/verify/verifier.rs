//! Checking a puzzle, and what its file says of it: with Dancing Links if it is classic, and else with a
//! SAT solver.

use super::defect::Defect;
use super::level_sets::LevelSets;
use super::{Verify, WantedSymmetry};
use crate::engines::any::AnyEngine;
use crate::engines::classic::solve::dlx::Dlx;
use crate::engines::general::check;
use crate::files::read::{AnswerKey, Entry};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{
    AnyPuzzle, Cell, Coordinates, Request, Scale, Square, SquareSet, Symmetry, VariantGrid,
    VariantPuzzle, Verdict,
};

/// Makes the checks of a job. Each worker has its own.
pub struct Verifier<'a> {
    checks: &'a Verify,
    stop: &'a Stop,
    dlx: Dlx,
    grader: Option<(AnyEngine, &'a LevelSets)>,
}

impl<'a> Verifier<'a> {
    pub fn new(checks: &'a Verify, level_sets: &'a LevelSets, stop: &'a Stop) -> Self {
        let grader = || (AnyEngine::new(checks.survey.scale), level_sets);
        Self { checks, stop, dlx: Dlx::new(), grader: checks.grades.then(grader) }
    }

    /// Everything that is wrong with the grid of `entry` and the claims about it.
    pub fn faults(&mut self, entry: &Entry) -> Result<Vec<Defect>, Stopped> {
        let (puzzle, claims) = (self.prove(entry)?, entry.claims());
        let mut faults = Vec::from_iter(puzzle.as_ref().err().cloned());
        if let (Ok(puzzle), Some(answer)) = (&puzzle, entry.answer()) {
            match AnswerKey::of(puzzle).mark(answer) {
                Verdict::Ok => {}
                verdict => faults.push(Defect::Answer(verdict)),
            }
        }
        if puzzle.as_ref().map_or(true, |puzzle| entry.has_wrong_solution(puzzle)) {
            faults.extend(solution_fault(entry));
        }
        faults.extend(claims.clues.as_deref().and_then(|claimed| count_fault(entry, claimed)));
        faults.extend(
            self.checks.symmetry.and_then(|wanted| symmetry_fault(&entry.general_grid(), wanted)),
        );
        if let Ok(puzzle) = puzzle {
            if self.checks.minimal {
                faults.extend(self.spare_clues(entry)?);
            }
            if let Some(cells) =
                entry.variant().filter(|it| it.kind().has_fault()).and_then(VariantGrid::as_classic)
            {
                faults.extend(
                    self.dlx
                        .search(&cells, 2, self.stop)?
                        .second
                        .is_none()
                        .then_some(Defect::IdleFault),
                );
            }
            faults.extend(
                self.checks.balanced.then(|| balance_fault(&puzzle.to_general())).flatten(),
            );
            faults.extend(self.grade_faults(&puzzle, entry)?);
        }
        Ok(faults)
    }

    fn prove(&mut self, entry: &Entry) -> Result<Result<AnyPuzzle, Defect>, Stopped> {
        let solutions = match entry.variant() {
            Some(grid) => check::solutions(grid, 2, self.stop)?,
            None => {
                let found = self.dlx.search(&entry.grid, 2, self.stop)?;
                if let Ok(puzzle) = found.puzzle(&entry.grid) {
                    return Ok(Ok(puzzle.into()));
                }
                found.first.iter().chain(&found.second).map(VariantGrid::from).collect()
            }
        };
        Ok(match &solutions[..] {
            [] => Err(entry.clash().map_or(Defect::NoSolution, Defect::Clash)),
            [only] => {
                Ok(VariantPuzzle::proven(entry.general_grid(), only.clues().map(|it| it.1)).into())
            }
            [one, other, ..] => Err(Defect::ManySolutions([one.clone(), other.clone()].into())),
        })
    }

    fn spare_clues(&mut self, entry: &Entry) -> Result<Option<Defect>, Stopped> {
        let (grid, mut spare) = (entry.general_grid(), SquareSet::EMPTY);
        for square in grid.filled().iter() {
            let is_needed = match entry.variant() {
                None => self.dlx.needs_clue(&entry.grid, Cell::new(square.index()), self.stop)?,
                Some(_) => check::solutions(&without(&grid, square), 2, self.stop)?.len() > 1,
            };
            if !is_needed {
                spare.insert(square);
            }
        }
        Ok((!spare.is_empty()).then(|| Defect::SpareClues(places(&grid, spare))))
    }

    fn grade_faults(&mut self, puzzle: &AnyPuzzle, entry: &Entry) -> Result<Vec<Defect>, Stopped> {
        let claims = entry.claims();
        let claimed = claims.rating.is_some() || claims.level.is_some();
        let Some((engine, level_sets)) = self.grader.as_mut().filter(|_| claimed) else {
            return Ok(Vec::new());
        };
        let levels = level_sets.of(entry);
        let request = Request { path: levels.needs_effort(), ..Request::default() };
        let grade = engine.grade(puzzle, &request, self.stop)?.expect("it has no bound");
        let scale = if puzzle.kind().is_classic() { self.checks.survey.scale } else { Scale::Se };
        let level = levels.level_of_kind(&grade, puzzle.clue_count(), puzzle.kind());
        let rating = claims.rating.as_ref().filter(|text| number(text) != Some(grade.rating));
        let named = claims.level.as_ref().filter(|text| {
            level.is_none_or(|level| !level.name().eq_ignore_ascii_case(text.trim()))
        });
        let level = level.map(|level| level.name().to_owned());
        let rating = rating.map(|text| Defect::Rating(text.clone(), grade.rating, scale));
        Ok(rating.into_iter().chain(named.map(|text| Defect::Level(text.clone(), level))).collect())
    }
}

fn without(grid: &VariantGrid, erased: Square) -> VariantGrid {
    grid.with_cells(grid.cells().entries().map(|(square, clue)| clue.filter(|_| square != erased)))
}

fn places(grid: &VariantGrid, squares: SquareSet) -> Vec<Coordinates> {
    squares.iter().map(|square| grid.kind().sheet().coordinates(square)).collect()
}

/// Why the solution that the file gives does not solve `entry`, if it does not.
fn solution_fault(entry: &Entry) -> Option<Defect> {
    let (grid, claimed) = (entry.general_grid(), entry.claimed_solution()?);
    match grid.clues().find(|&(square, clue)| claimed.get(square) != Some(clue)) {
        Some((square, _)) => Some(Defect::ForeignSolution(grid.kind().sheet().coordinates(square))),
        None => claimed.clash().map(Defect::InvalidSolution),
    }
}

fn balance_fault(puzzle: &VariantPuzzle) -> Option<Defect> {
    let imbalances = puzzle.clues().rules().imbalances(&puzzle.symbols(), puzzle.clues().filled());
    (!imbalances.is_empty()).then_some(Defect::Unbalanced(imbalances))
}

fn count_fault(entry: &Entry, claimed: &str) -> Option<Defect> {
    let count = entry.variant().map_or_else(|| entry.grid.clue_count(), VariantGrid::clue_count);
    (number(claimed) != Some(count as f64)).then(|| Defect::ClueCount(claimed.into(), count))
}

fn symmetry_fault(grid: &VariantGrid, wanted: WantedSymmetry) -> Option<Defect> {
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
