//! Closing in on a puzzle whose clues cannot simply be erased: a killer, or clues on given squares.
//!
//! Each step changes the draft near where logic gets stuck, and is kept unless it leaves more to find.

use super::Draft;
use super::caging::{Caging, Style};
use super::maker::{Attempt, DEAD_ENDS, Hit};
use super::setter::layout_motions;
use crate::engines::general::solve::Search;
use crate::runtime::{Stopped, Stream};
use crate::vocabulary::{Constraint, Fit, Square, SquareSet, Technique};

/// How many steps in a row may bring a walk no nearer, for each square.
const IDLE_STEPS: usize = 2;
/// After so many, it surely tries a cage of one square.
const IDLE_STEPS_TO_STAND_ALONE: usize = 100;
/// The usual [`Style::telling`]. More makes puzzles too easy, and less makes them slow to come.
const TELLING: usize = 4;
/// A killer may have a cage of one square for so many of its squares.
const SQUARES_A_LONE_CAGE: usize = 27;

pub struct Walk<'a> {
    attempt: &'a Attempt<'a>,
    style: Style<'a>,
}

/// How near a draft is.
struct Standing {
    fit: Option<Fit>,
    /// Lower is nearer. Any draft that has one solution is nearer than any other.
    distance: usize,
    /// Where a change is likeliest to help.
    trouble: SquareSet,
}

impl<'a> Walk<'a> {
    pub fn new(attempt: &'a Attempt<'a>) -> Self {
        let is_easy = attempt.spec.ceiling() < Technique::DirectPointing.lowest();
        let telling = if is_easy { 8 } else { TELLING };
        // A walk is as long as many tries at a jigsaw.
        let motions = layout_motions(attempt.target.symmetry, 4 * attempt.number);
        Self { attempt, style: Style { motions, telling } }
    }

    pub fn run(&self, mut draft: Draft, stream: &mut Stream) -> Result<Hit, Stopped> {
        let is_killer = draft.board.kind.has(Constraint::Killer);
        if is_killer {
            draft.cages = Caging::new(&draft, &[], self.style).regroup(SquareSet::EMPTY, stream);
        }
        let (mut standing, mut idle) = (self.assess(&draft)?, 0);
        while idle < IDLE_STEPS * draft.board.sheet.len() {
            if let Some(Fit::Met(grade)) = standing.fit {
                return Ok(Some((draft, grade)));
            }
            idle += 1;
            let focus = pick(standing.trouble, stream);
            let next = if is_killer {
                Some(self.recage(&draft, &standing, focus, idle, stream))
            } else {
                self.refill(&draft, focus, stream)?
            };
            let Some(next) = next
                .filter(|next| (&next.cages, &next.solution) != (&draft.cages, &draft.solution))
            else {
                continue;
            };
            let its = self.assess(&next)?;
            if its.distance <= standing.distance {
                idle = if its.distance < standing.distance { 0 } else { idle };
                (draft, standing) = (next, its);
            }
        }
        Ok(None)
    }

    fn most_lone_cages(&self) -> usize {
        let cells = self.attempt.spec.kind.cells();
        // Where so few do not do, more are better than no puzzle.
        cells.div_ceil(SQUARES_A_LONE_CAGE) + self.attempt.number as usize * cells / 400
    }

    fn assess(&self, draft: &Draft) -> Result<Standing, Stopped> {
        const UNPROVEN: usize = 1 << 20;
        let (Attempt { spec, stop, .. }, all) =
            (self.attempt, draft.board.sheet.squares().collect());
        let lone = lone_squares(draft);
        if let excess @ 1.. = lone.len().saturating_sub(self.most_lone_cages()) {
            return Ok(Standing { fit: None, distance: UNPROVEN * (1 + excess), trouble: lone });
        }
        let left = draft.deduce(draft.givens, all, &spec.logic(), stop)?;
        let low = spec.goal.and_then(|goal| goal.rating.low).unwrap_or_default();
        if left.blanks.is_empty() && left.highest < low {
            // The rater has those steps and more, so it would find the draft no harder.
            let fit = Fit::TooEasy((low.tenths() - left.highest.tenths()).into());
            return Ok(Standing {
                fit: Some(fit),
                distance: fit.distance() as usize,
                trouble: all,
            });
        } else if !left.blanks.is_empty() {
            let may_search =
                spec.is_beyond_patterns() || (draft.cages.is_empty() && spec.goal.is_none());
            if !may_search || !draft.count(&draft.model(), DEAD_ENDS, stop)?.is_exactly(1) {
                return Ok(Standing {
                    fit: None,
                    distance: UNPROVEN + left.candidates,
                    trouble: left.blanks,
                });
            }
        }
        let fit = self.attempt.judge(draft)?;
        Ok(Standing { fit: Some(fit), distance: fit.distance() as usize, trouble: all })
    }

    /// Groups anew the cage of `focus` and those beside it. The longer that has been `idle`, the likelier
    /// `focus` is to stand alone.
    fn recage(
        &self,
        draft: &Draft,
        standing: &Standing,
        focus: Square,
        idle: usize,
        stream: &mut Stream,
    ) -> Draft {
        let mut loosened = Vec::from_iter(draft.board.sheet.beside(focus));
        loosened.push(focus);
        let mut spared = lone_squares(draft);
        loosened.iter().for_each(|&square| spared.remove(square));
        if spared.len() < self.most_lone_cages()
            && standing.fit.is_none()
            && stream.below(IDLE_STEPS_TO_STAND_ALONE) < idle
        {
            spared.insert(focus);
        }
        let telling =
            if matches!(standing.fit, Some(Fit::TooEasy(_))) { 0 } else { self.style.telling };
        let cages =
            Caging::new(draft, &loosened, Style { telling, ..self.style }).regroup(spared, stream);
        Draft {
            cages,
            board: draft.board.clone(),
            solution: draft.solution.clone(),
            givens: draft.givens,
        }
    }

    /// A grid with the same clues, but for two that see `focus` and one anywhere.
    fn refill(
        &self,
        draft: &Draft,
        focus: Square,
        stream: &mut Stream,
    ) -> Result<Option<Draft>, Stopped> {
        let mut kept = draft.givens;
        for among in [draft.board.sees[focus], draft.givens, draft.givens]
            .into_iter()
            .take(1 + stream.below(3))
        {
            if !(among & kept).is_empty() {
                kept.remove(pick(among & kept, stream));
            }
        }
        let model = draft.model();
        let search = Search::new(&model, self.attempt.stop).within(DEAD_ENDS).shuffled(stream);
        let Some(solution) = search.count(draft.clues(kept), 1)?.first else { return Ok(None) };
        Ok(Some(Draft { solution, ..draft.clone() }))
    }
}

fn lone_squares(draft: &Draft) -> SquareSet {
    draft.cages.iter().filter(|cage| cage.squares.len() == 1).map(|cage| cage.squares[0]).collect()
}

/// One of `squares`, of which there is at least one.
fn pick(squares: SquareSet, stream: &mut Stream) -> Square {
    squares.iter().nth(stream.below(squares.len())).expect("the set has that many")
}
