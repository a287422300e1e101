//! Closing in on a puzzle whose clues cannot simply be erased: a killer, or clues on given squares.
//!
//! Each step changes the draft near where logic gets stuck, and is kept unless it leaves more to find.

use super::carve::DEAD_ENDS;
use super::{Attempt, Draft, Workshop};
use crate::engines::general::lanes::{Guesses, Logic, Marks, Question};
use crate::runtime::{Stopped, Stream};
use crate::vocabulary::{
    Change, Fit, Item, LeadingRule, Rules, Setting, Square, SquareSet, SymbolSet, Wish,
};

/// How many steps in a row may bring a walk no nearer, for each square.
const IDLE_STEPS: usize = 2;

/// So many other grids are filled and counted at once, since one alone would leave most lanes idle.
const REFILLS: usize = 8;

pub struct Walk<'a, 'o, 'w> {
    attempt: &'a mut Attempt<'o>,
    workshop: &'a mut Workshop<'w>,
    /// The rule whose items change. Without one, the grid does.
    leading: Option<&'static dyn LeadingRule>,
    /// Other grids that are still to be tried, each with whether a search has failed to show it sound.
    refills: Vec<(Draft, bool)>,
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
        Self { leading: attempt.spec.kind.leading_rule(), refills: Vec::new(), attempt, workshop }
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
        let mut standing = self.assess(&draft, false)?;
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
                Some(rule) => {
                    self.relay(rule, &draft, Change { focus, wish }).map(|next| (next, false))
                }
                None => {
                    if self.refills.is_empty() {
                        self.refill(&draft, standing.trouble)?;
                    }
                    self.refills.pop()
                }
            };
            let Some((next, is_loose)) = next else { continue };
            let its = self.assess(&next, is_loose)?;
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

    /// Whether a draft that logic does not solve may still do.
    fn may_search(&self) -> bool {
        let spec = self.attempt.spec;
        spec.is_beyond_patterns() || (self.leading.is_none() && spec.working_goal().is_none())
    }

    /// No search is spent on a draft that `is_loose`, since one has failed on it.
    fn assess(&mut self, draft: &Draft, is_loose: bool) -> Result<Standing, Stopped> {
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
            if is_loose
                || !self.may_search()
                || !self.workshop.count(&[draft], DEAD_ENDS)?[0].is_exactly(1)
            {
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

    /// Finds other grids with the same clues, but for one that sees some square in `trouble` and up to two anywhere.
    fn refill(&mut self, draft: &Draft, trouble: SquareSet) -> Result<(), Stopped> {
        let stream = &mut self.attempt.stream;
        let ask = |_, marks: &mut Marks, _: &mut _| {
            let mut kept = draft.givens;
            let choices = [draft.board.sees[pick(trouble, stream)], draft.givens, draft.givens];
            for among in choices.into_iter().take(1 + stream.below(3)) {
                if !(among & kept).is_empty() {
                    kept.remove(pick(among & kept, stream));
                }
            }
            kept.iter().for_each(|it| marks[it.index()] = SymbolSet::of(draft.solution[it]).bits());
            Question::count(1, DEAD_ENDS, Guesses::Random(Stream::new(&[stream.word()])))
        };
        let Workshop { lanes, stop, .. } = self.workshop;
        let found = lanes.ask_each(&draft.model(), Logic::Search, 0..REFILLS, ask, stop)?;
        let grids =
            found.into_iter().filter_map(|(_, grid)| grid).filter(|grid| *grid != draft.solution);
        self.refills.extend(grids.map(|solution| (Draft { solution, ..draft.clone() }, false)));
        if self.may_search() && !self.refills.is_empty() {
            let counts = self
                .workshop
                .count(&Vec::from_iter(self.refills.iter().map(|it| &it.0)), DEAD_ENDS)?;
            self.refills
                .iter_mut()
                .zip(counts)
                .for_each(|(refill, count)| refill.1 = !count.is_exactly(1));
        }
        Ok(())
    }
}

/// One of `squares`, of which there is at least one.
fn pick(squares: SquareSet, stream: &mut Stream) -> Square {
    squares.iter().nth(stream.below(squares.len())).expect("the set has that many")
}
