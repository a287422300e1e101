//! Arguments from an assumption. Each search tries every start that can lead somewhere, and takes the
//! argument with the fewest claims. That number sets its bonus, as on Sudoku Explainer's scale.

mod graph;
mod run;

use self::graph::{Graph, Node};
pub use self::run::{Ground, Inference};
use self::run::{Logic, Run};
use super::{Candidate, Effect, Evidence, Finding, Position};
use crate::runtime::{Stop, Stopped};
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
pub fn simple(position: &Position<'_>, stop: &Stop) -> Searched {
    let graph = &Graph::new(position);
    let shortest = |technique, one_digit| {
        let (mut run, mut best) = (Run::new(graph, Logic { one_digit, is_dynamic: false }), None);
        for start in graph.false_claims() {
            stop.check()?;
            let longest = best.map_or(u8::MAX, |(size, _)| size - 1);
            run.follow(start, longest);
            best = run.depth(start.opposite()).map(|size| (size, start)).or(best);
        }
        Ok(best.map(|(size, start)| {
            run.follow(start, size);
            let (conclusion, proofs) =
                (graph.claim(start.opposite()), vec![run.proof(start.opposite())]);
            Argument { conclusion, cases: Cases::Opposite, proofs }.finding(technique)
        }))
    };
    let rating = |finding: &Finding| finding.own_rating.map(|(it, bonus)| it.lowest().plus(bonus));
    match shortest(Technique::XChain, true)? {
        Some(found) if rating(&found) <= Some(Technique::ForcingChain.lowest()) => Ok(Some(found)),
        long => {
            Ok(long.into_iter().chain(shortest(Technique::ForcingChain, false)?).min_by_key(rating))
        }
    }
}

/// An assumption that leads to a contradiction on its own digit.
pub fn nishio(position: &Position<'_>, stop: &Stop) -> Searched {
    contradiction(position, Technique::Nishio, Logic { one_digit: true, is_dynamic: true }, stop)
}

pub fn dynamic(position: &Position<'_>, stop: &Stop) -> Searched {
    contradiction(
        position,
        Technique::DynamicChains,
        Logic { one_digit: false, is_dynamic: true },
        stop,
    )
}

fn contradiction(
    position: &Position<'_>,
    technique: Technique,
    logic: Logic,
    stop: &Stop,
) -> Searched {
    let graph = &Graph::new(position);
    let (mut run, mut best) = (Run::new(graph, logic), None::<(usize, Argument)>);
    for start in graph.false_claims() {
        stop.check()?;
        let Some(clash) = run.follow(start, u8::MAX) else { continue };
        let ends = [clash, clash.opposite()];
        let size = ends.iter().map(|&end| run.ancestors(end).len()).sum();
        if best.as_ref().is_none_or(|(least, _)| size < *least) {
            let (conclusion, proofs) =
                (graph.claim(start.opposite()), ends.map(|it| run.proof(it)).into());
            best = Some((size, Argument { conclusion, cases: Cases::Contradiction, proofs }));
        }
    }
    Ok(best.map(|(_, argument)| argument.finding(technique)))
}

/// A claim that follows from each candidate of a square, or from each spot of a symbol in a group.
pub fn multiple(position: &Position<'_>, stop: &Stop) -> Searched {
    let graph = &Graph::new(position);
    let mut run = Run::new(graph, Logic { one_digit: false, is_dynamic: false });
    let mut depths = Vec::new();
    for start in graph.assumptions() {
        stop.check()?;
        run.follow(start, u8::MAX);
        depths.push(run.depths().to_vec());
    }
    let (mut best, mut sizes) = (None, Vec::new());
    for cases in graph.all_cases() {
        sizes.clear();
        sizes.resize(graph.nodes(), 0_u16);
        for start in graph.starts(cases) {
            let add = |(size, &depth): (&mut u16, &u8)| {
                *size = if depth == 0 { u16::MAX } else { size.saturating_add(depth.into()) };
            };
            sizes.iter_mut().zip(&depths[start.candidate()]).for_each(add);
        }
        let least = sizes.iter().copied().min().unwrap_or(u16::MAX);
        if least < best.map_or(u16::MAX, |(size, _, _)| size) {
            best = sizes
                .iter()
                .position(|&size| size == least)
                .map(|end| (least, cases, Node::new(end)));
        }
    }
    Ok(best.map(|(_, cases, end)| {
        let proof = |start| {
            run.follow(start, u8::MAX);
            run.proof(end)
        };
        let proofs = graph.starts(cases).into_iter().map(proof).collect();
        let is_of_square = matches!(cases, Cases::Square(_));
        let technique = if is_of_square { Technique::CellChains } else { Technique::RegionChains };
        Argument { conclusion: graph.claim(end), cases, proofs }.finding(technique)
    }))
}

/// The last resort. The puzzle has one solution, so trying any other candidate must fail in the end.
pub fn trial(position: &Position<'_>) -> Option<Finding> {
    let square = position.blanks.iter().min_by_key(|&square| position.marks[square].len())?;
    let wrong = (position.marks[square] - SymbolSet::of(position.solution[square])).first()?;
    Some(Effect::Remove(vec![(square, SymbolSet::of(wrong))]).because(Evidence::Trial))
}
