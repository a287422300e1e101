//! Checking a puzzle, and what its file says of it: with Dancing Links if it is classic, and else with a
//! SAT solver.

use super::defect::Defect;
use super::level_sets::LevelSets;
use super::{Verify, WantedSymmetry};
use crate::engines::Engine;
use crate::engines::classic::solve::dlx::Dlx;
use crate::engines::general::check;
use crate::files::read::{AnswerKey, Entry};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{
    Cell, Coordinates, ProvenSudoku, Request, Scale, Square, SquareSet, Sudoku, Symmetry, Verdict,
};

/// Makes the checks of a job. Each worker has its own.
pub struct Verifier<'a> {
    checks: &'a Verify,
    stop: &'a Stop,
    dlx: Dlx,
    grader: Option<(Engine, &'a LevelSets)>,
}

impl<'a> Verifier<'a> {
    pub fn new(checks: &'a Verify, level_sets: &'a LevelSets, stop: &'a Stop) -> Self {
        let grader = || (Engine::new(checks.survey.scale), level_sets);
        Self { checks, stop, dlx: Dlx::new(), grader: checks.grades.then(grader) }
    }

    /// Everything that is wrong with the grid of `entry` and the claims about it.
    pub fn faults(&mut self, entry: &Entry) -> Result<Vec<Defect>, Stopped> {
        let (puzzle, claims) = (self.prove(entry)?, entry.claims());
        let mut faults = Vec::from_iter(puzzle.as_ref().err().cloned());
        if let (Ok(puzzle), Some(answer)) = (&puzzle, entry.answer()) {
            match AnswerKey(Ok(puzzle.clone())).mark(answer) {
                Verdict::Ok => {}
                verdict => faults.push(Defect::Answer(verdict)),
            }
        }
        if puzzle.as_ref().map_or(true, |puzzle| entry.has_wrong_solution(puzzle)) {
            faults.extend(solution_fault(entry));
        }
        faults.extend(claims.clues.as_deref().and_then(|claimed| count_fault(entry, claimed)));
        faults.extend(self.checks.symmetry.and_then(|wanted| symmetry_fault(&entry.grid, wanted)));
        if let Ok(puzzle) = puzzle {
            if self.checks.minimal {
                faults.extend(self.spare_clues(entry)?);
            }
            if puzzle.kind().has_fault()
                && let Some(cells) = entry.grid.nine_by_nine()
                && self.dlx.search(&cells, 2, self.stop)?.second.is_none()
            {
                faults.push(Defect::IdleFault);
            }
            faults.extend(self.checks.balanced.then(|| balance_fault(&puzzle)).flatten());
            faults.extend(self.grade_faults(&puzzle, entry)?);
        }
        Ok(faults)
    }

    fn prove(&mut self, entry: &Entry) -> Result<Result<ProvenSudoku, Defect>, Stopped> {
        let solutions = match entry.grid.classic() {
            None => check::solutions(&entry.grid, 2, self.stop)?,
            Some(grid) => {
                let found = self.dlx.search(grid, 2, self.stop)?;
                if let Ok(puzzle) = found.puzzle(grid) {
                    return Ok(Ok(puzzle.into()));
                }
                found.first.into_iter().chain(found.second).map(Sudoku::from).collect()
            }
        };
        Ok(match &solutions[..] {
            [] => Err(entry.grid.clash().map_or(Defect::NoSolution, Defect::Clash)),
            [only] => Ok(ProvenSudoku::proven(entry.grid.clone(), only.clues().map(|it| it.1))),
            [one, other, ..] => Err(Defect::ManySolutions([one.clone(), other.clone()].into())),
        })
    }

    fn spare_clues(&mut self, entry: &Entry) -> Result<Option<Defect>, Stopped> {
        let grid = &entry.grid;
        let mut spare = SquareSet::EMPTY;
        for square in grid.filled().iter() {
            let is_needed = match grid.classic() {
                Some(classic) => {
                    self.dlx.needs_clue(classic, Cell::new(square.index()), self.stop)?
                }
                None => check::solutions(&without(grid, square), 2, self.stop)?.len() > 1,
            };
            if !is_needed {
                spare.insert(square);
            }
        }
        Ok((!spare.is_empty()).then(|| Defect::SpareClues(places(grid, spare))))
    }

    fn grade_faults(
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
        let scale = if puzzle.kind().is_classic() { self.checks.survey.scale } else { Scale::Se };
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

fn without(grid: &Sudoku, erased: Square) -> Sudoku {
    let mut cells = grid.cells();
    cells[erased] = None;
    grid.with_cells(cells.iter().copied())
}

fn places(grid: &Sudoku, squares: SquareSet) -> Vec<Coordinates> {
    squares.iter().map(|square| grid.kind().sheet().coordinates(square)).collect()
}

/// Why the solution that the file gives does not solve `entry`, if it does not.
fn solution_fault(entry: &Entry) -> Option<Defect> {
    let grid = &entry.grid;
    let claimed = entry.claims().solution.as_ref()?;
    match grid.clues().find(|&(square, clue)| claimed.get(square) != Some(clue)) {
        Some((square, _)) => Some(Defect::ForeignSolution(grid.kind().sheet().coordinates(square))),
        None => claimed.clash().map(Defect::InvalidSolution),
    }
}

fn balance_fault(puzzle: &ProvenSudoku) -> Option<Defect> {
    let imbalances = puzzle.clues().rules().imbalances(&puzzle.symbols(), puzzle.clues().filled());
    (!imbalances.is_empty()).then_some(Defect::Unbalanced(imbalances))
}

fn count_fault(entry: &Entry, claimed: &str) -> Option<Defect> {
    let count = entry.grid.clue_count();
    (number(claimed) != Some(count as f64)).then(|| Defect::ClueCount(claimed.into(), count))
}

fn symmetry_fault(grid: &Sudoku, wanted: WantedSymmetry) -> Option<Defect> {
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
