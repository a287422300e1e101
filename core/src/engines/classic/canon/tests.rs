//! The canonical form against its definition.

use std::collections::HashMap;

use super::second_row::line_orders;
use super::*;
use crate::engines::classic::solve::dlx::Dlx;
use crate::runtime::{Stop, Stream};
use crate::vocabulary::{Cell, CellSet, Transform};

/// The solved grid with the most automorphisms: 648.
const MOST_SYMMETRIC: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

fn puzzle(text: &str) -> Puzzle {
    let clues = text.parse().unwrap();
    let found = Dlx::new().search(&clues, 2, &Stop::new()).unwrap();
    assert_eq!(found.count, 1);
    Puzzle::proven(clues, found.first.unwrap())
}

/// The solution of the least image, which is the canonical form of the solved grid alone.
fn canonical_solution(puzzle: &Puzzle) -> Grid {
    least::Image { pattern: u128::MAX, ..least::image(puzzle) }.clues()
}

fn random_solution(stream: &mut Stream) -> Grid {
    let mut values = [0; 81];
    for corner in [0, 30, 60] {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        stream.shuffle(&mut digits);
        (0..9).for_each(|n| values[corner + n / 3 * 9 + n % 3] = digits[n]);
    }
    let boxes = Grid::from_values(values).unwrap();
    Dlx::new().search(&boxes, 1, &Stop::new()).unwrap().first.unwrap()
}

/// A solved grid with many automorphisms: each row is the first one, rotated.
fn rotated_rows() -> Grid {
    Grid::from_values(std::array::from_fn(|n| ((n / 9 * 3 + n / 27 + n % 9) % 9 + 1) as u8))
        .unwrap()
}

/// Blanks cells of `solution` in a random order, wherever one solution remains.
fn carved(solution: Grid, stream: &mut Stream) -> Puzzle {
    let (mut dlx, mut clues, mut cells) = (Dlx::new(), solution, Vec::from_iter(Cell::all()));
    stream.shuffle(&mut cells);
    for &cell in &cells[..50] {
        if !dlx.needs_clue(&clues, cell, &Stop::new()).unwrap() {
            clues.set(cell, None);
        }
    }
    Transform::random(stream).apply_to_puzzle(&Puzzle::proven(clues, solution))
}

/// The definition, with all 3,359,232 arrangements of the cells tried. For each, the least
/// relabelling is the one that puts the first row in order.
fn by_definition(puzzle: &Puzzle) -> ([u8; 81], [u8; 81]) {
    let orders: Vec<[usize; 9]> =
        Vec::from_iter(line_orders().map(|order| std::array::from_fn(|n| order.at(n))));
    let (solution, clues) = (puzzle.solution().values(), puzzle.clues().values());
    let mut least = ([9; 81], [9; 81]);
    for (row_stride, column_stride) in [(9, 1), (1, 9)] {
        for (rows, columns) in orders.iter().flat_map(|r| orders.iter().map(move |c| (r, c))) {
            let source = |n: usize| rows[n / 9] * row_stride + columns[n % 9] * column_stride;
            let mut labels = [0; 10];
            (0..9).for_each(|n| labels[usize::from(solution[source(n)])] = n as u8 + 1);
            let at = |grid: &[u8; 81], n| labels[usize::from(grid[source(n)])];
            if (9..81).map(|n| at(solution, n)).le(least.0[9..].iter().copied()) {
                let whole = |grid| std::array::from_fn(|n| at(grid, n));
                least = least.min((whole(solution), whole(clues)));
            }
        }
    }
    least
}

#[test]
fn it_is_the_least_of_all_transforms() {
    let mut stream = Stream::new(&[4]);
    let mut solutions = vec![MOST_SYMMETRIC.parse().unwrap(), rotated_rows()];
    solutions.extend((0..6).map(|_| random_solution(&mut stream)));
    for solution in solutions {
        let puzzle = carved(solution, &mut stream);
        let found = (*canonical_solution(&puzzle).values(), *canonical(&puzzle).values());
        assert_eq!(found, by_definition(&puzzle), "{puzzle:?}");
    }
}

#[test]
fn a_random_transform_changes_nothing() {
    let mut stream = Stream::new(&[5]);
    for round in 0..300 {
        let solution = match round % 10 {
            0 => MOST_SYMMETRIC.parse().unwrap(),
            1 => rotated_rows(),
            _ => random_solution(&mut stream),
        };
        let original = carved(solution, &mut stream);
        let form = canonical(&original);
        assert_eq!(puzzle(&form.to_string()).solution(), &canonical_solution(&original));
        for _ in 0..5 {
            let disguise = Transform::random(&mut stream).apply_to_puzzle(&original);
            assert_eq!((canonical(&disguise), key(&disguise)), (form, key(&original)));
        }
    }
}

#[test]
fn keys_are_equal_exactly_when_forms_are() {
    let mut stream = Stream::new(&[6]);
    let (mut forms, mut solutions) = (HashMap::new(), HashMap::new());
    for _ in 0..40 {
        let solution = random_solution(&mut stream);
        for cell in Cell::all() {
            let puzzle = Puzzle::proven(solution.only(!CellSet::of(cell)), solution);
            assert_eq!(forms.insert(key(&puzzle), canonical(&puzzle)), None);
            let form = canonical_solution(&puzzle);
            assert_eq!(*solutions.entry(key(&puzzle).grid()).or_insert(form), form);
        }
    }
    assert_eq!((forms.len(), solutions.len()), (40 * 81, 40));
}

#[test]
fn automorphisms_make_every_cell_of_the_most_symmetric_grid_alike() {
    let solution: Grid = MOST_SYMMETRIC.parse().unwrap();
    for cell in Cell::all() {
        let puzzle = Puzzle::proven(solution.only(!CellSet::of(cell)), solution);
        assert_eq!(canonical(&puzzle).to_string(), MOST_SYMMETRIC.replacen('1', ".", 1));
    }
}

/// Users keep these strings in their databases. If this test fails, the code is wrong.
#[test]
fn released_forms_never_change() {
    for line in include_str!("../../../../tests/data/canonical.csv").lines().skip(1) {
        let (text, form) = line.split_once(',').unwrap();
        assert_eq!(canonical(&puzzle(text)).to_string(), form);
    }
}
