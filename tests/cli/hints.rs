//! The library's `Engine`: one way to solve, grade, explain and give hints, for every kind.

use gridmill::{
    Column, Engine, Factory, Flaw, HintError, Order, Position, ProvenSudoku, Request, Scale, Stop,
};

const KINDS: &str = "classic 4x4 6x6+killer x jigsaw killer anti-knight non-consecutive \
                     even-odd stars-and-stripes earthquake 12x12 samurai";

fn puzzles(kind: &str, level: &str, count: u64) -> Vec<ProvenSudoku> {
    let order = Order::new(3).count(count).rules(kind.parse().unwrap());
    let order = if kind == "4x4" { order } else { order.level(level) };
    let rows = Factory::new(order).unwrap().with_columns(&[Column::Solution]).rows(&Stop::new());
    rows.map(|record| record.unwrap().proven().unwrap().clone()).collect()
}

#[test]
fn a_mixed_batch_is_solved_in_order() {
    let all =
        Vec::from_iter(KINDS.split(' ').chain(["classic"]).flat_map(|it| puzzles(it, "easy", 1)));
    let mut clues = Vec::from_iter(all.iter().map(|it| it.clues().clone()));
    clues.push(gridmill::Grid::EMPTY.into());
    let mut answers = Engine::new(Scale::Se).solve_all(&clues, 5, &Stop::new()).unwrap();
    let open = answers.pop().unwrap();
    assert_eq!((open.count, open.puzzle), (5, Err(Flaw::ManySolutions)));
    assert_eq!(Vec::from_iter(answers.into_iter().map(|it| it.puzzle.unwrap())), all);
}

#[test]
fn hints_solve_every_kind_with_steps_that_are_true_on_the_board() {
    let (mut engine, stop) = (Engine::new(Scale::Se), &Stop::new());
    let hard = ["classic", "x", "killer"].into_iter().flat_map(|it| puzzles(it, "hard", 2));
    for puzzle in KINDS.split(' ').flat_map(|it| puzzles(it, "easy", 1)).chain(hard) {
        let mut position = Position::new(puzzle.clues());
        let first = engine.explain(&puzzle, None, stop).unwrap().steps.remove(0);
        assert_eq!(engine.hint(&puzzle, &position, stop).unwrap(), Some(first));
        while let Some(step) = engine.hint(&puzzle, &position, stop).unwrap() {
            let marks = Vec::from_iter(position.candidates());
            let mut touched = step.removals.iter().chain(&step.placement).peekable();
            assert!(touched.peek().is_some() && touched.all(|it| marks.contains(it)), "{step}");
            position.take(&step);
        }
        assert_eq!(position.board(), *puzzle.solution());
        assert!(engine.grade(&puzzle, &Request::default(), stop).unwrap().is_some());
    }
}

#[test]
fn a_hint_starts_from_the_marks_of_the_player() {
    let (mut engine, stop) = (Engine::new(Scale::Se), &Stop::new());
    for puzzle in ["classic", "jigsaw"].into_iter().flat_map(|it| puzzles(it, "hard", 1)) {
        let mut position = Position::new(puzzle.clues());
        for mark in Vec::from_iter(position.candidates()) {
            let mut without = position.clone();
            assert!(without.remove(mark));
            if without.mistake(puzzle.solution()).is_none() {
                position = without;
            } else {
                assert_eq!(
                    engine.hint(&puzzle, &without, stop),
                    Err(HintError::Mistake(mark.cell))
                );
            }
        }
        // With only the true marks left, singles are enough.
        while let Some(step) = engine.hint(&puzzle, &position, stop).unwrap() {
            assert!(step.placement.is_some(), "{step}");
            position.take(&step);
        }
        assert_eq!(position.board(), *puzzle.solution());
    }
}

#[test]
fn a_wrong_digit_or_another_puzzle_gets_no_hint() {
    let (mut engine, stop) = (Engine::new(Scale::Se), &Stop::new());
    for kind in ["classic", "killer"] {
        let [puzzle, other]: [_; 2] = puzzles(kind, "hard", 2).try_into().unwrap();
        let start = Position::new(puzzle.clues());
        assert_eq!(engine.hint(&other, &start, stop), Err(HintError::OtherPuzzle));
        let refused = start.candidates().filter(|&mark| {
            let mut position = start.clone();
            assert!(position.place(mark));
            matches!(engine.hint(&puzzle, &position, stop), Err(HintError::Mistake(_)))
        });
        let blanks = puzzle.kind().cells() - puzzle.clue_count();
        assert_eq!(refused.count(), start.candidates().count() - blanks);
    }
}
