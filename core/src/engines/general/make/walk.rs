//! Closing in on a puzzle whose clues cannot simply be erased: a killer, or clues on given squares.
//!
//! Each step changes the draft near where logic gets stuck, and is kept unless it leaves more to find.

use super::carve::DEAD_ENDS;
use super::{Attempt, Draft, Workshop};
use crate::engines::general::lanes::{Guesses, Logic, Question};
use crate::runtime::{Stopped, Stream};
use crate::vocabulary::{Change, Fit, Item, LeadingRule, Rules, Setting, Square, SquareSet, Wish};

/// How many steps in a row may bring a walk no nearer, for each square.
const IDLE_STEPS: usize = 2;

pub struct Walk<'a, 'o, 'w> {
    attempt: &'a mut Attempt<'o>,
    workshop: &'a mut Workshop<'w>,
    /// The rule whose items change. Without one, the grid does.
    leading: Option<&'static dyn LeadingRule>,
}

/// How near a draft is.
struct Standing {
    fit: Option<Fit>,
    /// Lower is nearer. Any draft that has one solution is nearer than any other.
    distance: usize,
    /// Where a change is likeliest to help.
    trouble: SquareSet,
}

impl<'a, 'o, 'w> Walk<'a, 'o, 'w> {
    pub fn new(attempt: &'a mut Attempt<'o>, workshop: &'a mut Workshop<'w>) -> Self {
        Self { leading: attempt.spec.kind.leading_rule(), attempt, workshop }
    }

    /// Leaves the attempt a hit, if it gets there.
    pub fn run(mut self) -> Result<(), Stopped> {
        let Attempt { spec, target, draft, orbits, .. } = self.attempt;
        // The clues that are still too many go, whatever that does to the solution.
        for orbit in orbits {
            if draft.givens.len() >= target.clues + orbit.len() {
                draft.givens -= orbit.iter().collect();
            }
        }
        draft.givens = spec.pattern.unwrap_or(draft.givens);
        if draft.givens.len() != target.clues {
            return Ok(());
        }
        let mut draft = draft.clone();
        let mut standing = self.assess(&draft)?;
        let mut idle = 0;
        while idle < IDLE_STEPS * draft.board.sheet.len() {
            if let Some(met @ Fit::Met(_)) = standing.fit {
                self.attempt.draft = draft;
                self.attempt.fit = met;
                break;
            }
            idle += 1;
            let focus = pick(standing.trouble, &mut self.attempt.stream);
            let wish = match standing.fit {
                None => Wish::Progress(idle),
                Some(Fit::TooEasy(_)) => Wish::Harder,
                Some(_) => Wish::Easier,
            };
            let next = match self.leading {
                Some(rule) => self.relay(rule, &draft, Change { focus, wish }),
                None => self.refill(&draft, focus)?,
            };
            let Some(next) = next else { continue };
            let its = self.assess(&next)?;
            if its.distance < standing.distance {
                idle = 0;
            }
            if its.distance <= standing.distance {
                draft = next;
                standing = its;
            }
        }
        Ok(())
    }

    fn setting(&self) -> Setting {
        self.attempt.spec.setting(self.attempt.target, self.attempt.number)
    }

    fn assess(&mut self, draft: &Draft) -> Result<Standing, Stopped> {
        const UNPROVEN: usize = 1 << 20;
        let spec = self.attempt.spec;
        let all = draft.board.sheet.squares().collect();
        if let Some(rule) = self.leading
            && let (excess @ 1.., trouble) = rule.blemishes(&draft.rules, self.setting())
        {
            return Ok(Standing { fit: None, distance: UNPROVEN * (1 + excess), trouble });
        }
        let left = draft.deduce(&spec.steps(), self.workshop.stop)?;
        let fit = if !left.blanks.is_empty() {
            let may_search = spec.is_beyond_patterns()
                || (self.leading.is_none() && spec.working_goal().is_none());
            if !may_search || !self.workshop.count(draft, DEAD_ENDS)?.is_exactly(1) {
                return Ok(Standing {
                    fit: None,
                    distance: UNPROVEN + left.candidates(),
                    trouble: left.blanks,
                });
            }
            self.attempt.judge(draft, self.workshop)?
        } else if left.highest < spec.floor() {
            // The rater has those steps and more, so it would find the draft no harder.
            Fit::TooEasy((spec.floor().tenths() - left.highest.tenths()).into())
        } else {
            self.attempt.judge(draft, self.workshop)?
        };
        Ok(Standing { fit: Some(fit), distance: fit.distance() as usize, trouble: all })
    }

    /// The same grid and clues with other items, unless `rule` lays the same again.
    fn relay(&mut self, rule: &dyn LeadingRule, draft: &Draft, change: Change) -> Option<Draft> {
        let laid = rule.relay(
            &draft.rules,
            &draft.solution,
            self.setting(),
            change,
            &mut self.attempt.stream,
        );
        let is_other = |item: &&Item| !rule.names().contains(&item.name);
        let others = draft.rules.items().iter().filter(is_other).cloned();
        let rules = Rules::bare(draft.rules.kind()).with_items(others.chain(laid));
        if rules == draft.rules {
            return None;
        }
        Some(draft.with_rules(rules))
    }

    /// Another grid with the same clues, but for one that sees `focus` and up to two anywhere.
    fn refill(&mut self, draft: &Draft, focus: Square) -> Result<Option<Draft>, Stopped> {
        let stream = &mut self.attempt.stream;
        let mut next = draft.clone();
        for among in [draft.board.sees[focus], draft.givens, draft.givens]
            .into_iter()
            .take(1 + stream.below(3))
        {
            if !(among & next.givens).is_empty() {
                next.givens.remove(pick(among & next.givens, stream));
            }
        }
        let ask = |seed, marks: &mut _, _: &mut _| {
            next.give_clues(marks);
            Question::count(1, DEAD_ENDS, Guesses::Random(Stream::new(&[seed])))
        };
        let Workshop { lanes, stop, .. } = self.workshop;
        let (_, solution) =
            lanes.ask_each(&draft.model(), Logic::Search, [stream.word()], ask, stop)?.remove(0);
        Ok(solution.filter(|it| *it != draft.solution).map(|solution| Draft {
            solution,
            givens: draft.givens,
            ..next
        }))
    }
}

/// One of `squares`, of which there is at least one.
fn pick(squares: SquareSet, stream: &mut Stream) -> Square {
    squares.iter().nth(stream.below(squares.len())).expect("the set has that many")
}
