//! Closing in on a puzzle whose clues cannot simply be erased: a killer, or clues on given squares.
//!
//! Each step changes the draft near where logic gets stuck, and is kept unless it leaves more to find.

use super::Draft;
use super::maker::{Attempt, DEAD_ENDS, Hit};
use crate::engines::general::solve::Search;
use crate::runtime::{Stopped, Stream};
use crate::vocabulary::{Change, Fit, Item, LeadingRule, Rules, Square, SquareSet, Wish};

/// How many steps in a row may bring a walk no nearer, for each square.
const IDLE_STEPS: usize = 2;

pub struct Walk<'a> {
    attempt: &'a Attempt<'a>,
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

impl<'a> Walk<'a> {
    pub fn new(attempt: &'a Attempt<'a>) -> Self {
        Self { attempt, leading: attempt.spec.kind.leading_rule() }
    }

    pub fn run(&self, mut draft: Draft, stream: &mut Stream) -> Result<Hit, Stopped> {
        let (mut standing, mut idle) = (self.assess(&draft)?, 0);
        while idle < IDLE_STEPS * draft.board.sheet.len() {
            if let Some(Fit::Met(grade)) = standing.fit {
                return Ok(Some((draft, grade)));
            }
            idle += 1;
            let focus = pick(standing.trouble, stream);
            let wish = match standing.fit {
                None => Wish::Progress(idle),
                Some(Fit::TooEasy(_)) => Wish::Harder,
                Some(_) => Wish::Easier,
            };
            let next = match self.leading {
                Some(rule) => self.relay(rule, &draft, Change { focus, wish }, stream),
                None => self.refill(&draft, focus, stream)?,
            };
            let Some(next) = next else { continue };
            let its = self.assess(&next)?;
            if its.distance <= standing.distance {
                idle = if its.distance < standing.distance { 0 } else { idle };
                (draft, standing) = (next, its);
            }
        }
        Ok(None)
    }

    fn assess(&self, draft: &Draft) -> Result<Standing, Stopped> {
        const UNPROVEN: usize = 1 << 20;
        let (Attempt { spec, stop, .. }, all) =
            (self.attempt, draft.board.sheet.squares().collect());
        if let Some(rule) = self.leading
            && let (excess @ 1.., trouble) = rule.blemishes(&draft.rules, self.attempt.setting())
        {
            return Ok(Standing { fit: None, distance: UNPROVEN * (1 + excess), trouble });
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
                spec.is_beyond_patterns() || (self.leading.is_none() && spec.goal.is_none());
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

    /// The same grid and clues with other items, unless `rule` lays the same again.
    fn relay(
        &self,
        rule: &dyn LeadingRule,
        draft: &Draft,
        change: Change,
        stream: &mut Stream,
    ) -> Option<Draft> {
        let laid =
            rule.relay(&draft.rules, &draft.solution, self.attempt.setting(), change, stream);
        let is_other = |item: &&Item| !rule.names().contains(&item.name);
        let others = draft.rules.items().iter().filter(is_other).cloned();
        let rules = Rules::bare(draft.rules.kind()).with_items(others.chain(laid));
        if rules == draft.rules {
            return None;
        }
        let mut next = Draft::full(rules, draft.solution.clone(), &draft.board);
        next.givens = draft.givens;
        Some(next)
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
        let solution = search.count(draft.clues(kept), 1)?.first;
        Ok(solution
            .filter(|it| *it != draft.solution)
            .map(|solution| Draft { solution, ..draft.clone() }))
    }
}

/// One of `squares`, of which there is at least one.
fn pick(squares: SquareSet, stream: &mut Stream) -> Square {
    squares.iter().nth(stream.below(squares.len())).expect("the set has that many")
}
