//! A puzzle that is being played, move by move.

use super::{Candidate, Position};
use crate::runtime::named_enum;
use crate::vocabulary::ProvenSudoku;

named_enum! {
    /// What a move was.
    #[derive(PartialOrd, Ord)]
    pub enum MoveVerdict {
        /// It agrees with the solution.
        Ok = "ok",
        /// It breaks no rule in plain sight, but the solution is otherwise. It was made.
        Wrong = "wrong",
        /// Its cell is filled, or its digit breaks a rule in plain sight. It was not made.
        Illegal = "illegal",
    }
}

/// A [`Position`] that judges each move, and can take it back. `Engine::hint` gives the next step from it.
///
/// ```
/// use gridmill::{Candidate, Engine, Entry, Game, MoveVerdict, Scale, Stop};
///
/// let entry = Entry::parse("1.3..4.22.4..3.1", "puzzle", "4x4".parse()?)?;
/// let mut game = Game::new(Engine::new(Scale::Se).solve(&entry.grid, 2, &Stop::new())?.puzzle?);
/// let digit = |digit| Candidate::parse("r1c2", digit, entry.grid.kind()).unwrap();
/// assert_eq!(game.play(Some(digit("3")), &[]), MoveVerdict::Illegal);
/// assert_eq!(game.play(Some(digit("2")), &[]), MoveVerdict::Ok);
/// assert!(game.undo() && !game.undo());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: ProvenSudoku,
    position: Position,
    /// The moves that led there, each a placement and removals.
    moves: Vec<(Option<Candidate>, Vec<Candidate>)>,
}

impl Game {
    /// The start of `puzzle`, with all the marks that its clues allow.
    pub fn new(puzzle: ProvenSudoku) -> Self {
        Self { position: Position::new(puzzle.clues()), puzzle, moves: Vec::new() }
    }

    /// Its puzzle.
    pub fn puzzle(&self) -> &ProvenSudoku {
        &self.puzzle
    }

    /// Its board and its marks.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether its board is the solution.
    pub fn is_solved(&self) -> bool {
        self.position.board() == *self.puzzle.solution()
    }

    /// Rubs out the marks in `removals` and writes in the `placement`, as one move.
    pub fn play(&mut self, placement: Option<Candidate>, removals: &[Candidate]) -> MoveVerdict {
        let of_removals = removals.iter().map(|&it| self.judge_removal(it));
        let verdicts = of_removals.chain(placement.map(|it| self.judge_placement(it)));
        let verdict = verdicts.max().unwrap_or(MoveVerdict::Illegal);
        if verdict != MoveVerdict::Illegal {
            make(&mut self.position, placement, removals);
            self.moves.push((placement, removals.into()));
        }
        verdict
    }

    /// Takes back the latest move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let had_move = self.moves.pop().is_some();
        self.position = Position::new(self.puzzle.clues());
        for (placement, removals) in &self.moves {
            make(&mut self.position, *placement, removals);
        }
        had_move
    }

    fn judge_placement(&self, Candidate { cell, digit }: Candidate) -> MoveVerdict {
        let board = self.position.board();
        let Some(square) = board.kind().sheet().at(cell.row, cell.column) else {
            return MoveVerdict::Illegal;
        };
        let mut cells = board.cells();
        let was_filled = cells[square].replace(digit.symbol()).is_some();
        let is_symbol = board.kind().symbols().contains(digit.symbol());
        if was_filled || !is_symbol || board.with_cells(cells.iter().copied()).clash().is_some() {
            MoveVerdict::Illegal
        } else if self.puzzle.solution().get(square) == Some(digit.symbol()) {
            MoveVerdict::Ok
        } else {
            MoveVerdict::Wrong
        }
    }

    /// A mark that is gone already may be rubbed out again, so that a step still applies after later ones.
    fn judge_removal(&self, Candidate { cell, digit }: Candidate) -> MoveVerdict {
        let solution = self.puzzle.solution();
        let Some(square) = solution.kind().sheet().at(cell.row, cell.column) else {
            return MoveVerdict::Illegal;
        };
        if self.position.symbol(square) == Some(digit.symbol()) {
            MoveVerdict::Illegal
        } else if solution.get(square) == Some(digit.symbol()) {
            MoveVerdict::Wrong
        } else {
            MoveVerdict::Ok
        }
    }
}

fn make(position: &mut Position, placement: Option<Candidate>, removals: &[Candidate]) {
    for &removal in removals {
        position.remove(removal);
    }
    if let Some(placement) = placement {
        position.write(placement);
    }
}
