//! Every vector path against known counts and a slow, plainly correct solver.

use super::*;
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Cell, Digit, DigitSet, Flaw, Grid};

fn allowed(grid: &Grid, cell: Cell) -> DigitSet {
    !cell.peers().into_iter().filter_map(|peer| grid.get(peer)).collect::<DigitSet>()
}

/// Adds the solutions of a grid without clashes to `found`, up to `limit`. With an order it takes
/// cells and digits in that order; without, the cell with the fewest digits first.
fn naive(mut grid: Grid, order: Option<DigitOrder>, limit: usize, found: &mut Vec<Grid>) {
    let mut blanks = (!grid.filled()).into_iter();
    let next = match order {
        Some(_) => blanks.next(),
        None => blanks.min_by_key(|&cell| allowed(&grid, cell).len()),
    };
    let Some(cell) = next else { return found.push(grid) };
    let mut digits = allowed(&grid, cell);
    while let Some(lowest) = digits.first().filter(|_| found.len() < limit) {
        let digit = order.map_or(lowest, |order| order.first(cell, digits));
        digits.remove(digit);
        grid.set(cell, Some(digit));
        naive(grid, order, limit, found);
    }
}

fn naive_solutions(grid: &Grid, order: Option<DigitOrder>, limit: usize) -> Vec<Grid> {
    let mut found = Vec::new();
    if grid.clash().is_none() {
        naive(*grid, order, limit, &mut found);
    }
    found
}

/// Parts of solved grids with `fewest` to 81 clues; a third of them with one digit overwritten.
fn samples(count: usize, fewest: usize) -> Vec<Grid> {
    let mut stream = Stream::new(&[count as u64]);
    let sample = |n| {
        let solution = naive_solutions(&Grid::EMPTY, Some(DigitOrder::random(&mut stream)), 1)[0];
        let mut cells: Vec<_> = Cell::all().collect();
        stream.shuffle(&mut cells);
        let clues = fewest + stream.below(if n % 8 == 0 { 82 - fewest } else { 14 });
        let mut grid = solution.only(cells[..clues].iter().copied().collect());
        if n % 3 == 0 {
            grid.set(cells[stream.below(cells.len())], Some(Digit::from_index(stream.below(9))));
        }
        grid
    };
    (0..count).map(sample).collect()
}

#[test]
fn every_path_agrees_with_the_naive_solver() {
    let grids = samples(600, 27);
    let expected: Vec<_> = grids.iter().map(|grid| naive_solutions(grid, None, 12)).collect();
    for kind in [0, 1, 12] {
        assert!(expected.iter().filter(|solutions| solutions.len() == kind).count() > 40);
    }
    for engine in LaneEngine::on_every_path() {
        let answers = Solver { engine }.solve_all(&grids, 12, &Stop::new()).unwrap();
        for ((grid, answer), solutions) in grids.iter().zip(answers).zip(&expected) {
            assert_eq!(answer.count(), solutions.len() as u64, "{grid}");
            let only = match solutions[..] {
                [] => Err(Flaw::NoSolution),
                [only] => Ok(only),
                _ => Err(Flaw::ManySolutions),
            };
            assert_eq!(answer.puzzle().map(|puzzle| *puzzle.solution()), only, "{grid}");
        }
    }
}

#[test]
fn every_path_finds_the_same_first_solution() {
    let grids = samples(150, 30);
    let order = DigitOrder::random(&mut Stream::new(&[5]));
    let expected: Vec<_> =
        grids.iter().map(|grid| naive_solutions(grid, Some(order), 1).pop()).collect();
    for engine in LaneEngine::on_every_path() {
        let first = async |lane: Lane<'_>, grid| lane.first(&Candidates::of(grid), order).await;
        assert_eq!(engine.map(&Stop::new(), &grids, first).unwrap(), expected);
    }
}

#[test]
fn every_path_deduces_the_same_and_keeps_every_solution() {
    let grids = samples(200, 27);
    let deduce = async |lane: Lane<'_>, grid| lane.deduce(Candidates::of(grid)).await;
    let results: Vec<_> = LaneEngine::on_every_path()
        .map(|engine| engine.map(&Stop::new(), &grids, deduce).unwrap())
        .collect();
    assert!(results.iter().all(|result| *result == results[0]));
    for (grid, board) in grids.iter().zip(&results[0]) {
        for solution in naive_solutions(grid, None, 5) {
            assert!((Candidates::of(&solution) - board.unwrap()).is_empty(), "{grid}");
        }
    }
}

#[test]
fn known_counts_are_met() {
    let rows = include_str!("../../../../tests/data/counts.csv").lines().skip(1);
    let rows =
        rows.map(|row| (row[..81].parse::<Grid>().unwrap(), row[82..].parse::<u64>().unwrap()));
    // The largest counts would take long on the slow paths, so only the best path gets them.
    for (engine, most) in LaneEngine::on_every_path().zip([u64::MAX, 300, 300, 300]) {
        let (grids, counts): (Vec<_>, Vec<_>) = rows.clone().filter(|row| row.1 <= most).unzip();
        let answers = Solver { engine }.solve_all(&grids, u64::MAX, &Stop::new()).unwrap();
        assert_eq!(answers.iter().map(Answer::count).collect::<Vec<_>>(), counts);
    }
}

#[test]
fn sparse_grids_get_an_answer() {
    let clash = format!("11{}", ".".repeat(79));
    let pigeonhole =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    for mut solver in LaneEngine::on_every_path().map(|engine| Solver { engine }) {
        assert_eq!(solver.prove(&clash.parse().unwrap()), Err(Flaw::NoSolution));
        assert_eq!(solver.prove(&pigeonhole.parse().unwrap()), Err(Flaw::NoSolution));
        assert_eq!(solver.prove(&Grid::EMPTY), Err(Flaw::ManySolutions));
    }
}

#[test]
fn a_limit_of_one_still_tells_one_solution_from_many() {
    let answer = Solver::new().solve_all(&[Grid::EMPTY], 1, &Stop::new()).unwrap()[0];
    assert_eq!((answer.count(), answer.puzzle()), (1, Err(Flaw::ManySolutions)));
}

#[test]
fn an_endless_count_can_be_stopped() {
    let stop = Stop::new();
    std::thread::scope(|scope| {
        scope.spawn(|| stop.raise());
        assert_eq!(Solver::new().solve_all(&[Grid::EMPTY], u64::MAX, &stop), Err(Stopped));
    });
}
