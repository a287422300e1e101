//! Telling which entries can be graded.

use gridmill::{Puzzle, Solver, Stop, Stopped};

use crate::cli::input::Batch;

/// Each entry of `job` as a proven puzzle, or else its number of solutions: 0, or 2 for several.
/// Those are noted among the job's problems.
pub fn prove(
    solver: &mut Solver,
    job: &mut Batch,
    stop: &Stop,
) -> Result<Vec<Result<Puzzle, u64>>, Stopped> {
    let grids = Vec::from_iter(job.entries.iter().map(|entry| entry.grid));
    let answers = solver.solve_all(&grids, 2, stop)?;
    let proven = answers.iter().zip(&job.entries).map(|(answer, entry)| {
        answer.puzzle().map_err(|flaw| {
            job.problems.push(&entry.place, format_args!("the puzzle {flaw}, so it has no rating"));
            answer.count()
        })
    });
    Ok(proven.collect())
}
