//! Grids that belong to a puzzle above them, and are no puzzles: its solution, right after it or
//! in a list at the end, and a position of its game.

use super::Role;
use crate::files::read::entry::Details;
use crate::files::read::{Cells, Found, Keep, Refusal, Sink};
use crate::vocabulary::Grid;

/// Any full grid fits a handful of clues, so a fit says something only from this many on.
const TELLING_CLUES: usize = 17;
/// So many puzzles are remembered, to know a list of their solutions by.
const REMEMBERED: usize = 10_000;

/// How a grid was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    OneLine,
    Drawn,
    /// Among empty cells that do not show where it ends.
    Placed,
    Pencilled,
}

/// Whether the file gives each solution right after its puzzle.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Habit {
    #[default]
    Unknown,
    Pairs,
    Singles,
}

/// The record before the one in hand.
#[derive(Clone, Default)]
enum Last {
    #[default]
    Nothing,
    Unsolved(Cells, Style),
    Bad,
    Complete,
}

#[derive(Default)]
pub struct Pairing {
    /// Whether every grid on one line is a puzzle.
    strict: bool,
    habit: Habit,
    last: Last,
    /// A puzzle that waits to see whether its solution follows.
    held: Option<Found>,
    /// A grid with the last puzzle's clues, which is a position if its candidates follow.
    position: Option<Found>,
    /// The first of the records since the last list of solutions, how many there are, and how
    /// many of their solutions have come.
    unsolved: Vec<Cells>,
    asked: usize,
    answered: usize,
    /// Whether a heading has spoken of solutions since the last puzzle.
    under_solutions: bool,
    /// Whether the last puzzle is not classic, so that it may have few clues or none.
    is_variant: bool,
}

impl Pairing {
    /// Whether `later` keeps the clues of `puzzle`, and those are enough to tell.
    fn continues(&self, puzzle: &Cells, later: &Cells) -> bool {
        let mut cells = puzzle.values().iter().zip(later.values());
        puzzle.values().len() == later.values().len()
            && cells.all(|(&clue, &digit)| clue == 0 || clue == digit)
            && (self.is_variant || puzzle.clue_count() >= TELLING_CLUES)
    }

    pub fn new(strict: bool) -> Self {
        Self {
            strict,
            habit: if strict { Habit::Singles } else { Habit::Unknown },
            ..Self::default()
        }
    }

    /// Whether [`Self::lets_pass`] can stand in for [`Self::offer`].
    pub fn is_out_of_play(&self) -> bool {
        let holds = self.held.is_some() || self.position.is_some();
        self.habit == Habit::Singles && !holds && !self.under_solutions && self.answered == 0
    }

    /// Whether grids that `are_full` or are not can go straight to the sink, each from a line of its own.
    pub fn lets_pass(&self, are_full: bool) -> bool {
        !are_full || self.strict || self.asked == 0
    }

    /// Notes that such `grids` have.
    pub fn pass(
        &mut self,
        mut grids: impl ExactSizeIterator<Item = Grid> + DoubleEndedIterator + Clone,
        are_full: bool,
    ) {
        if !are_full {
            let asked = self.asked + grids.len();
            let remembered = grids.clone().take(REMEMBERED.saturating_sub(self.asked));
            remembered.for_each(|grid| self.ask(&Cells::Nine(grid)));
            self.asked = asked;
        }
        if let Some(grid) = grids.next_back() {
            self.last = if are_full {
                Last::Complete
            } else {
                Last::Unsolved(Cells::Nine(grid), Style::OneLine)
            };
        }
    }

    fn ask(&mut self, puzzle: &Cells) {
        self.asked += 1;
        if self.asked <= REMEMBERED && (self.asked == 1 || !self.strict) {
            self.unsolved.push(puzzle.clone());
        }
    }

    pub fn heading(&mut self, text: &str) {
        let mut words = text.split(|mark: char| !mark.is_alphabetic()).filter(|it| !it.is_empty());
        self.under_solutions |= self.asked > 0
            && !text.contains('=')
            && words.next().is_some_and(|first| Role::of(first).is_solution());
    }

    pub fn offer(&mut self, found: Found, style: Style, sink: &mut Sink) {
        let is_position = style != Style::OneLine
            && found.id.is_none()
            && !found.cells.is_full()
            && matches!(&self.last, Last::Unsolved(puzzle, Style::OneLine | Style::Drawn) if self.continues(puzzle, &found.cells));
        match self.position.take() {
            earlier if is_position && style == Style::Pencilled => {
                let line = earlier.map_or(found.line, |position| position.line);
                sink.note_once(line, "positions of the puzzle above are skipped, here and below");
            }
            Some(earlier) => {
                self.accept(earlier, Style::Drawn, sink);
                self.offer(found, style, sink);
            }
            None if is_position => self.position = Some(found),
            None => self.accept(found, style, sink),
        }
    }

    fn accept(&mut self, found: Found, style: Style, sink: &mut Sink) {
        let (full, drawn) = (found.cells.is_full(), style != Style::OneLine);
        // A grid with rules of its own is a record of its own.
        let may_answer = full && found.rules.is_none();
        if may_answer && self.is_solution(&found.cells, drawn) {
            return self.pair(found, drawn, sink);
        }
        self.release(sink);
        if may_answer && (self.under_solutions || self.is_next_in_list(&found.cells)) {
            self.last = Last::Complete;
            return sink.note_once(found.line, "the solutions of the puzzles above are skipped");
        }
        let is_unsolved = !full && found.solution.is_none();
        let repeats = matches!(
            (&self.last, is_unsolved),
            (Last::Unsolved(..), true) | (Last::Complete, false)
        );
        if repeats && self.habit == Habit::Unknown {
            self.habit = Habit::Singles;
        }
        if !full && (self.under_solutions || self.answered > 0) {
            (self.unsolved, self.asked, self.answered) = (Vec::new(), 0, 0);
        }
        if !full {
            self.ask(&found.cells);
        }
        self.is_variant =
            !found.rules.as_ref().map_or(sink.usual_kind(), |it| it.kind()).is_classic();
        self.under_solutions = false;
        self.last =
            if is_unsolved { Last::Unsolved(found.cells.clone(), style) } else { Last::Complete };
        if is_unsolved
            && sink.options.keep_outside_tables() != Keep::NOTHING
            && (drawn || self.habit != Habit::Singles)
        {
            self.held = Some(found)
        } else {
            sink.puzzle(found)
        }
    }

    /// Whether the full `grid` starts or goes on with a list of the solutions, in their order.
    fn is_next_in_list(&mut self, grid: &Cells) -> bool {
        let is_asked = !self.strict && self.answered < self.asked;
        let fits =
            is_asked && self.unsolved.get(self.answered).is_none_or(|it| self.continues(it, grid));
        self.answered += usize::from(fits || self.answered > 0);
        fits
    }

    fn is_solution(&self, grid: &Cells, drawn: bool) -> bool {
        match (&self.last, self.habit) {
            (Last::Unsolved(..) | Last::Bad, Habit::Pairs) => true,
            (Last::Unsolved(..), Habit::Unknown) if self.under_solutions => true,
            (Last::Unsolved(puzzle, _), habit) => {
                (drawn || habit == Habit::Unknown) && self.continues(puzzle, grid)
            }
            _ => false,
        }
    }

    fn pair(&mut self, solution: Found, drawn: bool, sink: &mut Sink) {
        if self.habit == Habit::Unknown && !drawn {
            let note = "taken for the solution of the puzzle above, as are the like lines below; \
                        --input-format lines reads every line as a puzzle";
            sink.note(solution.line, note);
        }
        if self.habit == Habit::Unknown {
            self.habit = Habit::Pairs;
        }
        if let Some(Found { details, solution: held, .. }) = &mut self.held {
            let Found { cells, details: Details { text, .. }, .. } = solution;
            if sink.options.keep.text {
                details
                    .text
                    .get_or_insert_default()
                    .push_str(&text.unwrap_or_else(|| format!("{cells}\n")));
            }
            details
                .fields
                .extend(sink.options.keep.fields.then(|| ("solution".into(), cells.to_string())));
            *held = Some(cells);
        }
        self.release(sink);
        self.last = Last::Complete;
    }

    pub fn bad(&mut self, line: u64, refusal: Refusal, sink: &mut Sink) {
        self.release(sink);
        if let (Last::Unsolved(..), Habit::Pairs) = (&self.last, self.habit) {
            self.last = Last::Complete;
            return sink.refuse(line, refusal.in_solution());
        }
        match self.answered {
            0 if self.asked > 0 => self.ask(&Cells::Nine(Grid::EMPTY)),
            0 => {}
            _ => self.answered += 1,
        }
        self.last = Last::Bad;
        sink.bad(line, refusal);
    }

    /// Passes on the puzzles that wait, if any.
    pub fn release(&mut self, sink: &mut Sink) {
        self.held.take().into_iter().chain(self.position.take()).for_each(|it| sink.puzzle(it));
    }
}
