//! Following every false claim at once, to tell where an argument can be.
//!
//! Each claim has a set of the starts that lead to it, and a link is one union of such sets. A start is named
//! by the number of its candidate. They are taken a *batch* at a time, as many as fill a vector.

use super::Cases;
use super::graph::{Graph, Node};
use crate::engines::general::model::{Lists, MOST_SQUARES};
use crate::runtime::tuned;
use crate::vocabulary::set_operators;

const BATCH: usize = 256;

/// Some starts of one batch.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Starts([u64; BATCH / 64]);

set_operators!(Starts, |a, b| a & b, |a, b| a | b, |a, b| a & !b);

impl Starts {
    const ALL: Self = Self([u64::MAX; BATCH / 64]);

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn contains(&self, place: usize) -> bool {
        self.0[place / 64 % self.0.len()] >> (place % 64) & 1 == 1
    }

    /// Their places in the batch.
    fn iter(self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).flat_map(move |word| {
            let rests =
                std::iter::successors(Some(self.0[word]), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * word + rest.trailing_zeros() as usize)
        })
    }
}

/// The false claims of a graph, and the sets of candidates of which some are true.
pub struct Spread<'a> {
    pub graph: &'a Graph<'a>,
    starts: Vec<Node>,
    /// The squares first, and then the groups.
    cases: Vec<Cases>,
    members: Lists<Node>,
    /// The pairs of candidates of which one at least is true: those of squares first, and then those of groups.
    strong_links: Vec<[Node; 2]>,
    links_in_squares: usize,
}

/// A claim that follows from each of some cases.
pub struct Multiple {
    pub cases: Cases,
    pub end: Node,
}

impl<'a> Spread<'a> {
    #[inline(always)]
    pub fn new(graph: &'a Graph<'a>) -> Self {
        let cases = Vec::from_iter(graph.all_cases());
        let mut members = Lists::with_capacity(cases.len(), 3 * graph.nodes());
        let mut strong_links = Vec::with_capacity(cases.len());
        let mut links_in_squares = 0;
        for (number, &its_cases) in cases.iter().enumerate() {
            members.push(graph.starts(its_cases));
            let members = &members[number];
            if members.len() == graph.true_among(its_cases) + 1 {
                for (place, &one) in members.iter().enumerate() {
                    strong_links.extend(members[..place].iter().map(|&other| [one, other]));
                }
                links_in_squares += usize::from(matches!(its_cases, Cases::Square(_)));
            }
        }
        Self {
            graph,
            starts: graph.false_claims().collect(),
            cases,
            members,
            strong_links,
            links_in_squares,
        }
    }

    /// For each claim, itself if it is among the starts of `batch`.
    #[inline(always)]
    fn at_start(&self, batch: &[Node]) -> Vec<Starts> {
        let mut sets = vec![Starts::default(); self.graph.nodes()];
        for (place, start) in batch.iter().enumerate() {
            sets[start.index()].0[place / 64] |= 1 << (place % 64);
        }
        sets
    }

    /// Follows simple links from `batch`, one claim further each round. `look` sees how many claims the longest
    /// chains have and what they reach, and returns whether to go on.
    #[inline(always)]
    fn follow(&self, batch: &[Node], one_digit: bool, mut look: impl FnMut(u8, &[Starts]) -> bool) {
        let links = &self.strong_links[if one_digit { self.links_in_squares } else { 0 }..];
        let mut reached = self.at_start(batch);
        let mut newest = reached.clone();
        let mut next = vec![Starts::default(); reached.len()];
        let mut length = 1;
        while look(length, &reached) && length < u8::MAX {
            for node in self.graph.assumptions() {
                let starts = newest[node.index()];
                if !starts.is_empty() {
                    for denial in self.graph.excluded(node, one_digit) {
                        next[denial.index()] |= starts;
                    }
                }
            }
            for &[one, other] in links {
                next[one.index()] |= newest[other.opposite().index()];
                next[other.index()] |= newest[one.opposite().index()];
            }
            let mut any = Starts::default();
            for ((reached, newest), next) in reached.iter_mut().zip(&mut newest).zip(&mut next) {
                *newest = std::mem::take(next) - *reached;
                *reached |= *newest;
                any |= *newest;
            }
            if any.is_empty() {
                return;
            }
            length += 1;
        }
    }

    /// The first start with the shortest simple chain to its opposite, and how many claims that has.
    pub fn shortest_chain(&self, one_digit: bool) -> Option<(u8, Node)> {
        let mut best: Option<(u8, Node)> = None;
        for batch in self.starts.chunks(BATCH) {
            tuned!(self.follow(
                batch,
                one_digit,
                #[inline(always)]
                |length, reached| {
                    if best.is_some_and(|(least, _)| length >= least) {
                        return false;
                    }
                    // A claim and its opposite lie an odd number of links apart.
                    let is_refuted = |&(place, start): &(usize, &Node)| {
                        reached[start.opposite().index()].contains(place)
                    };
                    if length % 2 == 0
                        && let Some((_, &start)) = batch.iter().enumerate().find(is_refuted)
                    {
                        best = Some((length, start));
                    }
                    true
                }
            ));
        }
        best
    }

    /// The claim that follows from all of some cases by the fewest claims. Of equals it is that of the first
    /// cases, and then the first claim.
    ///
    /// A link holds backward too. So the claim is the opposite of a start that denies all those cases.
    pub fn shortest_multiple(&self) -> Option<Multiple> {
        let mut best = None;
        for batch in self.starts.chunks(BATCH) {
            // What denies each candidate, after each round.
            let mut rounds = Vec::new();
            tuned!(self.follow(
                batch,
                false,
                #[inline(always)]
                |_, reached| {
                    rounds.extend(reached.iter().step_by(2).copied());
                    true
                }
            ));
            let rounds = Vec::from_iter(rounds.chunks(self.starts.len()));
            let last = rounds[rounds.len() - 1];
            for number in 0..self.cases.len() {
                let members = &self.members[number];
                for place in
                    members.iter().fold(Starts::ALL, |all, it| all & last[it.candidate()]).iter()
                {
                    let length = |member: &Node| {
                        1 + rounds.partition_point(|it| !it[member.candidate()].contains(place))
                    };
                    let size: usize = members.iter().map(length).sum();
                    let found = (size, number, batch[place].opposite().index());
                    best = Some(best.map_or(found, |best: (_, _, _)| best.min(found)));
                }
            }
        }
        best.map(|(_, number, end)| Multiple { cases: self.cases[number], end: Node::new(end) })
    }

    /// The starts that lead to a contradiction, when what they rule out is built on.
    pub fn contradictory(&self, one_digit: bool) -> Vec<Node> {
        let of_batch = |batch: &[Node]| {
            Vec::from_iter(tuned!(self.clashing(batch, one_digit)).iter().map(|it| batch[it]))
        };
        self.starts.chunks(BATCH).flat_map(of_batch).collect()
    }

    #[inline(always)]
    fn clashing(&self, batch: &[Node], one_digit: bool) -> Starts {
        let mut reached = self.at_start(batch);
        let mut followed = vec![Starts::default(); reached.len() / 2];
        let mut clashing = Starts::default();
        let first_case = if one_digit { self.graph.position.blanks.len() } else { 0 };
        loop {
            for number in first_case..self.cases.len() {
                let members = &self.members[number];
                let (enough, too_many) = match self.graph.true_among(self.cases[number]) {
                    1 => leaving_more::<2>(members, &reached, 1),
                    wanted => leaving_more::<{ MOST_SQUARES + 1 }>(members, &reached, wanted),
                };
                clashing |= Starts::ALL - enough;
                for &member in members {
                    let is_forced = Starts::ALL - too_many - reached[member.opposite().index()];
                    reached[member.index()] |= is_forced;
                }
            }
            let mut any = Starts::default();
            for (node, followed) in self.graph.assumptions().zip(&mut followed) {
                clashing |= reached[node.index()] & reached[node.opposite().index()];
                let starts = reached[node.index()] - *followed - clashing;
                if !starts.is_empty() {
                    *followed |= starts;
                    any |= starts;
                    for denial in self.graph.excluded(node, one_digit) {
                        reached[denial.index()] |= starts;
                    }
                }
            }
            if any.is_empty() {
                return clashing;
            }
        }
    }
}

/// The starts that leave at least the `wanted` number of `members`, which is below `TOP`, and those that leave
/// more.
#[inline(always)]
fn leaving_more<const TOP: usize>(
    members: &[Node],
    reached: &[Starts],
    wanted: usize,
) -> (Starts, Starts) {
    let mut more_than = [Starts::default(); TOP];
    for member in members {
        let left = Starts::ALL - reached[member.opposite().index()];
        for count in (1..=wanted).rev() {
            more_than[count] |= more_than[count - 1] & left;
        }
        more_than[0] |= left;
    }
    (more_than[wanted - 1], more_than[wanted])
}
