//! A puzzle that Python plays.

use std::sync::{Mutex, PoisonError};

use gridmill::jobs::{Draw, FileError};
use gridmill::{Candidate, Engine, Kind, MoveVerdict, Scale};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::puzzles::parse;
use crate::waiting::interruptibly;

/// A cell such as `r4c7`, and a digit.
type Mark = (String, String);

/// The engines that no game is using. One is too large for each game to keep its own.
static IDLE_ENGINES: Mutex<Vec<Engine>> = Mutex::new(Vec::new());

fn with_engine<T>(scale: Scale, work: impl FnOnce(&mut Engine) -> T) -> T {
    let idle = || IDLE_ENGINES.lock().unwrap_or_else(PoisonError::into_inner);
    let waiting = idle().pop_if(|engine| engine.scale_for(Kind::CLASSIC) == scale);
    let mut engine = waiting.unwrap_or_else(|| Engine::new(scale));
    let output = work(&mut engine);
    idle().push(engine);
    output
}

#[pyclass]
pub struct Game {
    game: gridmill::Game,
    scale: Scale,
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, text: &str, keywords: Keywords<'_>) -> PyResult<Self> {
        let rules = keywords.one("rules")?.unwrap_or_default();
        let scale = keywords.one("scale")?.unwrap_or_default();
        keywords.finish()?;
        let entry = parse(text, 0, rules).map_err(|it| exception(FileError::from(it)))?;
        let solved =
            interruptibly(py, |stop| with_engine(scale, |it| it.solve(&entry.grid, 2, stop)))?;
        let puzzle = solved.map_err(exception)?.puzzle;
        let puzzle = puzzle.map_err(|flaw| PyValueError::new_err(format!("the puzzle {flaw}")))?;
        Ok(Self { game: gridmill::Game::new(puzzle), scale })
    }

    fn board(&self) -> String {
        self.game.position().board().to_string()
    }

    fn is_solved(&self) -> bool {
        self.game.is_solved()
    }

    /// The pencil marks of all the blanks, as JSON.
    fn candidates(&self) -> String {
        let all = Vec::from_iter(self.game.position().candidates());
        serde_json::to_string(&all).expect("candidates are plain data")
    }

    /// The easiest step as JSON, which is `null` if the puzzle is solved.
    fn hint(&self, py: Python<'_>) -> PyResult<String> {
        let (puzzle, position) = (self.game.puzzle(), self.game.position());
        let step = interruptibly(py, |stop| {
            with_engine(self.scale, |it| it.hint(puzzle, position, stop))
        })?;
        let step = step.map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok(serde_json::to_string(&step).expect("a step is plain data"))
    }

    /// The verdict on one move. A cell or a digit that the grid does not have makes it illegal.
    fn play(&mut self, placement: Option<Mark>, removals: Vec<Mark>) -> &'static str {
        let kind = self.game.puzzle().kind();
        let read = |marks: &[Mark]| -> Option<Vec<_>> {
            marks.iter().map(|(cell, digit)| Candidate::parse(cell, digit, kind)).collect()
        };
        match (read(placement.as_slice()), read(&removals)) {
            (Some(mut placement), Some(removals)) => {
                self.game.play(placement.pop(), &removals).name()
            }
            _ => MoveVerdict::Illegal.name(),
        }
    }

    fn undo(&mut self) -> bool {
        self.game.undo()
    }

    fn svg(&self) -> PyResult<String> {
        Draw::svg(self.game.puzzle().clues(), &self.game.position().board()).map_err(exception)
    }
}
