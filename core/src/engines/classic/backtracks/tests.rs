//! Every vector path against the solver of `docs/backtracks.md`, written out word for word.

use super::*;
use crate::engines::classic::solve::{Candidates, Solver};
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet, Grid, House};

/// Three boxes, each as its three triads.
type Band = [[CellSet; 3]; 3];

/// Those that lie across, and then those that run down.
fn bands() -> [Band; 6] {
    let triad = |band: usize, box_place: usize, line: usize| {
        let is_in = |on: usize, along: usize| on == band % 3 * 3 + line && along / 3 == box_place;
        let cells = Cell::all().filter(|cell| match band {
            0..3 => is_in(cell.row(), cell.column()),
            _ => is_in(cell.column(), cell.row()),
        });
        cells.collect()
    };
    [0, 1, 2, 3, 4, 5].map(|band| [0, 1, 2].map(|it| [0, 1, 2].map(|line| triad(band, it, line))))
}

fn digits_in(board: &Candidates, cells: CellSet) -> DigitSet {
    cells.into_iter().flat_map(|cell| board.get(cell)).collect()
}

fn remove(board: &mut Candidates, digits: DigitSet, cells: CellSet) {
    cells.into_iter().for_each(|cell| board.set(cell, board.get(cell) - digits));
}

/// Applies each rule once, and fails on a contradiction.
fn apply_rules(board: &mut Candidates, bands: &[Band]) -> Option<()> {
    for house in (0..27).map(|index| House::from_index(index).cells()) {
        for cell in house {
            let (itself, others) = (CellSet::of(cell), house - CellSet::of(cell));
            lock(board, itself, others)?;
        }
    }
    for &[a, b, c] in bands {
        for (own, mates) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
            for (line, triad) in own.into_iter().enumerate() {
                let rest_of_box = (own[0] | own[1] | own[2]) - triad;
                let rest_of_line = mates[0][line] | mates[1][line];
                remove(board, !digits_in(board, rest_of_box), rest_of_line);
                remove(board, !digits_in(board, rest_of_line), rest_of_box);
                lock(board, triad, rest_of_box)?;
            }
        }
    }
    Some(())
}

/// `part` of a house holds as many digits as it has cells: singles and triples, naked and hidden.
fn lock(board: &mut Candidates, part: CellSet, rest: CellSet) -> Option<()> {
    let (possible, confined) = (digits_in(board, part), !digits_in(board, rest));
    if possible.len() == part.len() {
        remove(board, possible, rest);
    }
    if confined.len() == part.len() {
        remove(board, !confined, part);
    }
    let fits = confined.len() <= part.len() && part.len() <= possible.len();
    (fits && (confined - possible).is_empty()).then_some(())
}

/// The two sides of the guess on `board`, unless it is solved.
fn guess_by_band(board: &Candidates, bands: &[Band]) -> Option<[Candidates; 2]> {
    let candidates =
        |band: &&Band| band.as_flattened().iter().map(|&it| digits_in(board, it).len()).sum();
    let band =
        bands.iter().filter(|band| 27 < candidates(band)).min_by_key::<usize, _>(candidates)?;
    let admits = |triad: CellSet, digit: Digit| digits_in(board, triad).contains(digit);
    let ways = |&digit: &Digit| {
        let lines = (0..27).map(|n| [n / 9, n / 3 % 3, n % 3]);
        let crossings = lines.filter(|[a, b, c]| a != b && b != c && a != c);
        crossings.filter(|lines| (0..3).all(|it| admits(band[it][lines[it]], digit))).count()
    };
    let digit = Digit::all().filter(|digit| ways(digit) > 1).min_by_key(ways)?;
    let places =
        band.map(|triads| Vec::from_iter(triads.into_iter().filter(|&it| admits(it, digit))));
    let triads = places.iter().find(|triads| triads.len() > 1)?;
    let (mut with, mut without) = (*board, *board);
    triads[1..].iter().for_each(|&other| remove(&mut with, DigitSet::of(digit), other));
    remove(&mut without, DigitSet::of(digit), triads[0]);
    Some([with, without])
}

fn guess_by_cell(board: &Candidates) -> Option<[Candidates; 2]> {
    let open = CellSet::from_iter(Cell::all().filter(|&cell| board.get(cell).len() > 1));
    let rank = |&cell: &Cell| (9 - board.get(cell).len(), (cell.peers() & open).len());
    let cell = open.into_iter().max_by_key(rank)?;
    let lowest = DigitSet::of(board.get(cell).first()?);
    let (mut with, mut without) = (*board, *board);
    with.set(cell, lowest);
    without.set(cell, board.get(cell) - lowest);
    Some([with, without])
}

/// Whether `board` has a solution, and the mean guesses until that or its lack is known.
fn search(mut board: Candidates, guessing: Guessing, bands: &[Band]) -> (bool, f64) {
    let mut before = Candidates::NONE;
    while board != before {
        before = board;
        if apply_rules(&mut board, bands).is_none() {
            return (false, 0.0);
        }
    }
    let sides = match guessing {
        Guessing::ByBand => guess_by_band(&board, bands),
        Guessing::ByCell => guess_by_cell(&board),
    };
    let Some(sides) = sides else { return (true, 0.0) };
    let [heads, tails] = sides.map(|side| search(side, guessing, bands));
    let in_turn = |(solved, first), (_, second)| if solved { first } else { first + second };
    (heads.0 || tails.0, 1.0 + (in_turn(heads, tails) + in_turn(tails, heads)) / 2.0)
}

/// Puzzles that need from no guess to dozens.
fn puzzles() -> Vec<Puzzle> {
    let some_of = |text: &'static str, every| {
        text.lines().filter(|line| !line.starts_with('#')).step_by(every)
    };
    let lines = some_of(include_str!("../../../../../data/puzzles/18-clue.txt"), 150)
        .chain(some_of(include_str!("../../../../../data/puzzles/hardest.txt"), 40));
    let mut solver = Solver::new();
    lines.map(|line| solver.prove(&line[..81].parse().unwrap()).unwrap()).collect()
}

#[test]
fn every_path_gives_what_the_definition_does() {
    let (puzzles, bands) = (Vec::from_iter(puzzles().into_iter().step_by(2)), bands());
    let by_definition = |puzzle: &Puzzle| {
        let mean = |grid: Grid| search(Candidates::of(&grid), Guessing::ByBand, &bands).1;
        let means = DISGUISES.map(|disguise| mean(disguise.apply(&canonical(puzzle))));
        (means.iter().sum::<f64>() / means.len() as f64).round() as u32
    };
    let expected = Vec::from_iter(puzzles.iter().map(by_definition));
    let has = |range: std::ops::Range<u32>| expected.iter().any(|it| range.contains(it));
    assert!(has(0..1) && has(1..10) && has(10..999), "{expected:?}");
    for engine in LaneEngine::on_every_path() {
        assert_eq!(backtracks(&engine, &Stop::new(), &puzzles).unwrap(), expected);
    }
}

#[test]
fn every_path_counts_each_guess_of_either_rule() {
    let (mut stream, bands) = (Stream::new(&[1]), bands());
    let disguise = |puzzle: &Puzzle| Transform::random(&mut stream).apply(puzzle.clues());
    let grids = Vec::from_iter(puzzles().iter().map(disguise));
    for guessing in [Guessing::ByBand, Guessing::ByCell] {
        let by_definition = |grid| search(Candidates::of(grid), guessing, &bands).1;
        let expected = Vec::from_iter(grids.iter().map(by_definition));
        for engine in LaneEngine::on_every_path() {
            let mut means = vec![0.0; grids.len()];
            let note = |place: usize, count| means[place] = count as f64 / 2.0;
            engine.count_guesses(&Stop::new(), guessing, grids.iter().copied(), note).unwrap();
            assert_eq!(means, expected, "{guessing:?}");
        }
    }
}
