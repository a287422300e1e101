//! Arguments from an assumption. Each search first follows all starts at once, to tell where a step can
//! be. Of those it takes the argument with the fewest claims. That number sets its bonus, as on Sudoku Explainer's scale.

mod graph;
mod run;
mod spread;

pub use self::graph::Graph;
pub use self::run::{Ground, Inference};
use self::run::{Logic, Run};
use self::spread::Multiple;
pub use self::spread::Spread;
use super::{Candidate, Effect, Evidence, Finding, Position};
use crate::runtime::{Stop, Stopped, tuned};
use crate::vocabulary::{Square, Symbol, SymbolSet, Technique};

/// That a candidate is true or false.
#[derive(Clone, Copy)]
pub struct Claim {
    pub candidate: Candidate,
    pub holds: bool,
}

/// Why a claim is true.
pub struct Argument {
    pub conclusion: Claim,
    pub cases: Cases,
    /// One for each case, or two that end in opposite claims.
    pub proofs: Vec<Vec<Inference>>,
}

#[derive(Clone, Copy)]
pub enum Cases {
    /// Its opposite leads to it.
    Opposite,
    /// Its opposite leads to some claim and to the opposite of that.
    Contradiction,
    /// Each candidate of the square leads to it.
    Square(Square),
    /// Each spot of the symbol in the group does.
    Group(usize, Symbol),
}

type Searched = Result<Option<Finding>, Stopped>;

/// The tenths that an argument with `size` claims adds.
fn bonus(size: usize, technique: Technique) -> usize {
    let bounds = (1..12).flat_map(|power| [2 << power, 3 << power]);
    let most = technique.band().high.map_or(0, |high| high.tenths() - technique.lowest().tenths());
    bounds.take_while(|&bound| size > bound + 2).count().min(most.into())
}

impl Argument {
    fn finding(self, technique: Technique) -> Finding {
        let Claim { candidate: Candidate { square, symbol }, holds } = self.conclusion;
        let effect = if holds {
            Effect::place(square, symbol)
        } else {
            Effect::Remove(vec![(square, SymbolSet::of(symbol))])
        };
        let bonus = bonus(self.proofs.iter().map(Vec::len).sum(), technique);
        effect.because(Evidence::Chains(self)).rated(technique, bonus)
    }
}

/// A chain from a claim to its opposite, on one digit or on several.
pub fn simple(spread: &Spread<'_>, _: &Stop) -> Searched {
    let shortest = |technique, one_digit| {
        let (size, start) = spread.shortest_chain(one_digit)?;
        let mut run = Run::new(spread.graph, Logic { one_digit, is_dynamic: false });
        run.follow(start, size);
        let conclusion = spread.graph.claim(start.opposite());
        let proofs = vec![run.proof(start.opposite())];
        Some(Argument { conclusion, cases: Cases::Opposite, proofs }.finding(technique))
    };
    let rating = |finding: &Finding| finding.own_rating.map(|(it, bonus)| it.lowest().plus(bonus));
    // A chain on one digit is a chain on several too.
    let Some(general) = shortest(Technique::ForcingChain, false) else { return Ok(None) };
    Ok(shortest(Technique::XChain, true).into_iter().chain([general]).min_by_key(rating))
}

/// An assumption that leads to a contradiction on its own digit.
pub fn nishio(spread: &Spread<'_>, stop: &Stop) -> Searched {
    contradiction(spread, Technique::Nishio, Logic { one_digit: true, is_dynamic: true }, stop)
}

pub fn dynamic(spread: &Spread<'_>, stop: &Stop) -> Searched {
    contradiction(
        spread,
        Technique::DynamicChains,
        Logic { one_digit: false, is_dynamic: true },
        stop,
    )
}

fn contradiction(spread: &Spread<'_>, technique: Technique, logic: Logic, stop: &Stop) -> Searched {
    let mut run = Run::new(spread.graph, logic);
    let mut best = None;
    for start in spread.contradictory(logic.one_digit) {
        stop.check()?;
        let Some(clash) = tuned!(run.follow(start, u8::MAX)) else { continue };
        let least = best.map_or(usize::MAX, |(least, _)| least);
        if let Some(size) = run.size_below(least, clash) {
            best = Some((size, start));
        }
    }
    Ok(best.and_then(|(_, start)| {
        let clash = run.follow(start, u8::MAX)?;
        let conclusion = spread.graph.claim(start.opposite());
        let proofs = vec![run.proof(clash), run.proof(clash.opposite())];
        Some(Argument { conclusion, cases: Cases::Contradiction, proofs }.finding(technique))
    }))
}

/// A claim that follows from each candidate of a square, or from each spot of a symbol in a group.
pub fn multiple(spread: &Spread<'_>, _: &Stop) -> Searched {
    let Some(Multiple { cases, end }) = spread.shortest_multiple() else { return Ok(None) };
    let graph = spread.graph;
    let mut run = Run::new(graph, Logic { one_digit: false, is_dynamic: false });
    let proof = |start| {
        run.follow(start, u8::MAX);
        run.proof(end)
    };
    let proofs = graph.starts(cases).map(proof).collect();
    let is_of_square = matches!(cases, Cases::Square(_));
    let technique = if is_of_square { Technique::CellChains } else { Technique::RegionChains };
    Ok(Some(Argument { conclusion: graph.claim(end), cases, proofs }.finding(technique)))
}

/// The last resort. The puzzle has one solution, so trying any other candidate must fail in the end.
pub fn trial(position: &Position<'_>) -> Option<Finding> {
    let square = position.blanks.iter().min_by_key(|&square| position.marks[square].len())?;
    let wrong = (position.marks[square] - SymbolSet::of(position.solution[square])).first()?;
    Some(Effect::Remove(vec![(square, SymbolSet::of(wrong))]).because(Evidence::Trial))
}
