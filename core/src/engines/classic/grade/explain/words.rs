//! The sentence for each pattern and each link.

use crate::engines::classic::grade::chains::{Cases, ChainShape, Finding, Ground, Inference};
use crate::engines::classic::grade::patterns::bug::BugKind;
use crate::engines::classic::grade::patterns::loops::Escape;
use crate::engines::classic::grade::patterns::{
    Bug, Intersection, LargeWing, LinkChain, Loop, Subset,
};
use crate::engines::classic::grade::{Candidate, Deduction, Effect, Evidence, Unit};
use crate::runtime::{all_of, any_of};
use crate::vocabulary::{Cell, CellSet, Digit, Technique};

/// The cells of a step's pattern, and the reason for the step.
pub fn describe(step: &Deduction, proofs: &[Vec<Inference>]) -> (CellSet, String) {
    let first = match &step.effect {
        Effect::Place(candidate) => Some(*candidate),
        Effect::Remove(candidates) => candidates.iter().next(),
    };
    let Candidate { cell, digit } = first.expect("a step does something");
    let own = CellSet::of(cell);
    let leaves = |house| format!(", which leaves {cell} as the only place for {digit} in {house}");
    match step.evidence {
        Evidence::FullHouse(house) => (own, format!("{cell} is the last empty cell of {house}")),
        Evidence::HiddenSingle(house) => {
            (own, format!("{cell} is the only place for {digit} in {house}"))
        }
        Evidence::NakedSingle => (own, format!("{digit} is the only candidate left in {cell}")),
        Evidence::Intersection(found) => intersection(found, ""),
        Evidence::DirectPointing(found, house) => intersection(found, &leaves(house)),
        Evidence::NakedSet(Subset { house, cells, digits }) => {
            let (those, digits) = (all_of(cells), all_of(digits));
            (cells, format!("{those} hold {digits} between them, so no other cell of {house} can"))
        }
        Evidence::HiddenSet(Subset { house, cells, digits }) => {
            let so = match step.effect {
                Effect::Place(_) => leaves(house),
                Effect::Remove(_) => ", so those cells hold no other digit".into(),
            };
            (cells, format!("in {house}, {} fit only in {}{so}", all_of(digits), all_of(cells)))
        }
        Evidence::Fish { digit, bases, covers } => (
            bases.cells() & covers.cells(),
            format!(
                "in {}, {digit} fits only in {}, so no other cell of those can hold it",
                all_of(bases.iter()),
                all_of(covers.iter())
            ),
        ),
        Evidence::Wing { pivot, pincers } => wing(step, pivot, pincers, digit),
        Evidence::StrongLinks(chain) => strong_links(&chain),
        Evidence::LargeWing(wing) => large_wing(wing, digit),
        Evidence::Loop(found) => unique_loop(found),
        Evidence::Bug(found) => bug(&found),
        Evidence::Exclusion { base, excluders } => (
            base | excluders,
            format!(
                "every way to fill {} that uses a removed candidate repeats a digit in a house or \
                 leaves {} with no candidate",
                all_of(base),
                any_of(excluders)
            ),
        ),
        Evidence::Simple(chain) => (CellSet::EMPTY, simple_chain(chain.shape, proofs)),
        Evidence::Forcing(finding) => (CellSet::EMPTY, forcing(finding, proofs)),
    }
}

fn intersection(
    Intersection { digit, base, cover }: Intersection,
    then: &str,
) -> (CellSet, String) {
    let reason = format!(
        "in {base}, {digit} fits only in {cover}, so no other cell of {cover} can hold it{then}"
    );
    (base.cells() & cover.cells(), reason)
}

fn wing(step: &Deduction, pivot: Cell, [a, b]: [Cell; 2], digit: Digit) -> (CellSet, String) {
    let reason = match step.technique {
        Technique::XyWing => format!(
            "either digit of {pivot} makes {a} or {b} a {digit}, so no cell that sees both can hold it"
        ),
        _ => format!(
            "either {pivot} is a {digit} or it makes {a} or {b} one, so no cell that sees all three can hold it"
        ),
    };
    (CellSet::from_iter([pivot, a, b]), reason)
}

fn strong_links(chain: &LinkChain) -> (CellSet, String) {
    let (links, digit) = (chain.links(), chain.digit);
    let group = |cells: CellSet| Vec::from_iter(cells.into_iter().map(|c| c.to_string())).join("/");
    let each = links
        .iter()
        .map(|link| format!("{} or {} in {}", group(link.end(0)), group(link.end(1)), link.house));
    let (first, last) = (group(links[0].end(0)), group(links[links.len() - 1].end(1)));
    let so = if chain.ring {
        "in a ring, so one of the two ends at every joint holds it".into()
    } else {
        format!("at their inner ends, so {first} or {last} holds it")
    };
    let cells = links.iter().fold(CellSet::EMPTY, |cells, link| cells | link.end(0) | link.end(1));
    (cells, format!("{digit} is in {}; these links see each other {so}", all_of(each)))
}

fn large_wing(LargeWing { body, tip, restricted }: LargeWing, digit: Digit) -> (CellSet, String) {
    let so = match restricted.len() {
        1 => format!("so {tip} or one of them holds {digit}"),
        _ => format!("so together with {tip} they hold each of their digits once"),
    };
    let (those, linked) = (all_of(body), all_of(restricted));
    let reason = format!(
        "{those} have one digit more than cells, and {tip} sees all their spots for {linked}, {so}"
    );
    (body | CellSet::of(tip), reason)
}

fn unique_loop(Loop { cells, digits, roof, escape }: Loop) -> (CellSet, String) {
    let (either, both) = (any_of(roof), all_of(roof));
    let so = match escape {
        Escape::OneCell => format!("{either} holds neither"),
        Escape::OneDigit(digit) => format!("{either} holds {digit}"),
        Escape::NakedSet(set) => format!("{either} holds another digit, and {}", naked_with(set)),
        Escape::HiddenSet(Subset { house, cells, digits }) => format!(
            "{both} hold one of them at most, and the rest of {} in {house} must fill {}",
            all_of(digits),
            all_of(cells)
        ),
        Escape::Locked(house, digit) => {
            format!("{both}, which hold the {digit} of {house}, cannot hold the other too")
        }
    };
    let (number, those, pair) = (escape.number(), all_of(cells), all_of(digits));
    (
        cells,
        format!("if {those} held only {pair}, the two could be swapped, so {so} (type {number})"),
    )
}

fn naked_with(Subset { house, cells, digits }: Subset) -> String {
    format!("that cell uses up {} in {house} together with {}", all_of(digits), all_of(cells))
}

fn bug(Bug { extras, kind }: &Bug) -> (CellSet, String) {
    let (number, then) = match *kind {
        BugKind::OneCell => (1, String::new()),
        BugKind::OneDigit => (2, String::new()),
        BugKind::NakedSet(set) => (3, format!(", and {}", naked_with(set))),
        BugKind::Locked(digit) => (4, format!(", and the other of the two cells holds {digit}")),
    };
    let reason = format!(
        "a grid with two candidates in every cell and two spots for every digit cannot have \
         exactly one solution, so {} is true{then} (type {number})",
        any_of(extras.iter())
    );
    (extras.cells(), reason)
}

fn simple_chain(shape: ChainShape, proofs: &[Vec<Inference>]) -> String {
    let start = proofs[0][0].claim;
    match shape {
        ChainShape::Cycle => format!(
            "{start} leads back to itself, so every second candidate of the loop is true, and a \
             cell that sees a digit in both halves cannot hold it"
        ),
        ChainShape::FromOn | ChainShape::FromOff => format!("{start} leads to its own opposite"),
    }
}

fn forcing(Finding { cases, conclusion, .. }: Finding, proofs: &[Vec<Inference>]) -> String {
    match cases {
        Cases::Double(Candidate { cell, digit }) => {
            format!("{conclusion} follows whether {cell} is {digit} or not")
        }
        Cases::Each(Unit::Cell(cell)) => {
            format!("{conclusion} follows from each candidate of {cell}")
        }
        Cases::Each(Unit::Region(house, digit)) => {
            format!("{conclusion} follows from each place for {digit} in {house}")
        }
        Cases::Contradiction => {
            let ends = proofs.iter().filter_map(|proof| Some(proof.last()?.claim));
            format!("{} leads to both {}", conclusion.opposite(), all_of(ends))
        }
    }
}

/// Why a claim follows from its premises.
pub fn justify(inference: &Inference) -> String {
    match &inference.ground {
        Ground::Assumed => "assumed".into(),
        Ground::Weak(Unit::Cell(cell)) => format!("{cell} holds one digit"),
        Ground::Weak(Unit::Region(house, digit)) => format!("{house} holds one {digit}"),
        Ground::Strong(Unit::Cell(cell)) => format!("the last candidate of {cell}"),
        Ground::Strong(Unit::Region(house, digit)) => {
            format!("the last place for {digit} in {house}")
        }
        Ground::Step(inner) => inner.0.technique.to_string(),
    }
}
