//! Where the shortest simple chains and cycles start, found for every start at once.
//!
//! Every strong link joins a true candidate and a false one. From a false candidate that is assumed
//! on, the false claims therefore spread in one way only:
//!
//! ```text
//!  false on ──weak──► true off ──strong──► false on ──weak──► true off ...
//! ```
//!
//! A chain from a *source* on to the same source off is two such paths, of i and j strong links,
//! that end in weakly linked candidates. A cycle is one such path that closes. So it is enough to
//! know, for each false candidate with a strong link (a *node*) and each number of links (a
//! *level*), the set of sources that turn it on. One level costs eight vector operations a node.
//!
//! The bound on cycles is not tight: a path can close by crossing itself. Listing the true cycles
//! depth first would tell, but costs more than the walks that it saves.

use super::ANY_LINKS;
use super::numbering::Numbering;
use super::walk::ChainKind;
use super::wide::Wide;
use crate::engines::classic::grade::{CandidateSet, Truth};
use crate::vocabulary::{Cell, CellSet};

/// A set of sources for each of 256 things, so that a byte is an index that needs no check.
type Sources = [Wide; Wide::CAPACITY];

#[derive(Clone, Copy)]
struct Node {
    /// The cells whose true candidate it turns off, and those whose true candidate turns it on.
    blocks: [u8; 4],
    partners: [u8; 4],
    number: u8,
}

pub struct Reach {
    kind: ChainKind,
    /// The nodes, as a set and as a list.
    members: Wide,
    nodes: Vec<Node>,
    /// The pairs of weakly linked nodes.
    rivalries: Vec<(u8, u8)>,
    /// The nodes that may be on a cycle that removes something, with its fewest links.
    on_cycles: Vec<(usize, usize)>,
    /// Level by level, for each node: the sources that turn it on within that many strong links.
    on: Vec<Sources>,
    /// For each cell: the sources that turn its true candidate off, before the last level. The
    /// entry of `NO_LINK` stays empty, and those after it are never read.
    off: Sources,
    /// The last level, and whether no further one could differ from it.
    depth: usize,
    complete: bool,
}

impl Reach {
    pub fn new() -> Self {
        Self {
            kind: ChainKind::Xy,
            members: Wide::EMPTY,
            nodes: Vec::new(),
            rivalries: Vec::new(),
            on_cycles: Vec::new(),
            on: vec![[Wide::EMPTY; Wide::CAPACITY]],
            off: [Wide::EMPTY; Wide::CAPACITY],
            depth: 0,
            complete: false,
        }
    }

    /// Starts at level 0, with the links of `kind` that the false candidates `among` have.
    #[inline(always)]
    pub fn start(&mut self, numbering: &Numbering, kind: ChainKind, among: Wide) {
        (self.kind, self.members) = (kind, numbering.left.linked(kind) & among);
        (self.depth, self.complete) = (0, false);
        self.nodes.clear();
        for number in self.members {
            let [own, a, b, c] = numbering.get(number).blocked;
            let own = if kind == ChainKind::X { own.index() + 128 } else { own.index() };
            let blocks = [own as u8, a.index() as u8, b.index() as u8, c.index() as u8];
            let partners = numbering.left.partners(number, kind);
            self.nodes.push(Node { blocks, partners, number: number as u8 });
            self.on[0][number] = Wide::of(number);
        }
        for (off, &blockers) in self.off.iter_mut().zip(numbering.blockers(kind)) {
            *off = blockers & numbering.left.all;
        }
    }

    #[inline(always)]
    fn level(&self, level: usize) -> &Sources {
        &self.on[level.min(self.depth)]
    }

    /// Adds levels up to `depth`, unless they stop changing.
    #[inline(always)]
    fn deepen(&mut self, depth: usize) {
        while self.depth < depth && !self.complete {
            if self.on.len() == self.depth + 1 {
                self.on.push([Wide::EMPTY; Wide::CAPACITY]);
            }
            let [last, level, ..] = &mut self.on[self.depth..] else { unreachable!() };
            let (off, mut new) = (&mut self.off, Wide::EMPTY);
            if self.depth > 0 {
                for node in &self.nodes {
                    let sources = last[node.number()];
                    node.blocks.iter().for_each(|&cell| off[usize::from(cell)] |= sources);
                }
            }
            for node in &self.nodes {
                let from = |n: usize| off[usize::from(node.partners[n])];
                let (sources, number) = (from(0) | from(1) | from(2) | from(3), node.number());
                new |= sources - last[number];
                level[number] = sources | last[number];
            }
            (self.depth, self.complete) = (self.depth + 1, new.is_empty());
        }
    }

    #[inline(always)]
    fn list_rivalries(&mut self, numbering: &Numbering) {
        self.rivalries.clear();
        let mut earlier = Wide::EMPTY;
        for node in &self.nodes {
            for rival in numbering.rivals(node.number()) & earlier {
                self.rivalries.push((rival as u8, node.number));
            }
            earlier |= Wide::of(node.number());
        }
    }

    /// The sources that have a chain of at most `links` strong links.
    #[inline(always)]
    fn chains_within(&mut self, numbering: &Numbering, links: usize) -> Wide {
        self.deepen(links);
        let (mut sources, links) = (Wide::EMPTY, links.min(2 * self.depth));
        let level = self.level(links);
        for node in &self.nodes {
            sources |= level[node.number()] & numbering.rivals(node.number());
        }
        for first in links.saturating_sub(self.depth).max(1)..links.min(self.depth + 1) {
            let (first, second) = (self.level(first), self.level(links - first));
            for &(a, b) in &self.rivalries {
                sources |= first[usize::from(a)] & second[usize::from(b)];
            }
        }
        sources
    }

    /// The starts of all chains from on to off that have at most `links` strong links.
    #[inline(always)]
    pub fn all_chains(&mut self, numbering: &Numbering, links: usize) -> Wide {
        self.list_rivalries(numbering);
        self.chains_within(numbering, links)
    }

    /// Whether a bound of so many strong links is known to leave no chain out.
    #[inline(always)]
    pub fn covers_all_with(&self, links: usize) -> bool {
        self.complete && links >= 2 * self.depth
    }

    /// The fewest strong links of any chain from on to off, up to `most`, and those chains' starts.
    #[inline(always)]
    pub fn shortest_chains(&mut self, numbering: &Numbering, most: usize) -> Shortest {
        self.list_rivalries(numbering);
        // A chain of one strong link is pointing or a pair, and those have been used up.
        for links in 2..=most {
            let was_complete = self.complete;
            self.deepen(links);
            if self.complete && !was_complete && self.chains_within(numbering, ANY_LINKS).is_empty()
            {
                return Shortest::None;
            }
            let sources = self.chains_within(numbering, links);
            if !sources.is_empty() {
                return Shortest::Found { links, sources };
            }
        }
        Shortest::TooLong
    }

    /// The cells whose true candidate has strong links to two of `sources`. Only such a candidate
    /// can have a chain from off to on that is as short as theirs.
    #[inline(always)]
    pub fn between(&self, numbering: &Numbering, sources: Wide) -> CellSet {
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for number in sources & self.members {
            let partners = cells_of(numbering.left.partners(number, self.kind));
            twice |= once & partners;
            once |= partners;
        }
        twice
    }

    /// The fewest strong links from the source `from` on to the node `to` on.
    #[inline(always)]
    fn distance(&self, from: usize, to: usize) -> Option<usize> {
        let reaches = |level: usize| self.on[level][to % Wide::CAPACITY].contains(from);
        reaches(self.depth).then(|| (0..self.depth).map(|level| usize::from(!reaches(level))).sum())
    }

    /// A lower bound on the strong links of any cycle that removes something, if there may be one
    /// with at most `most`.
    ///
    /// What a cycle removes is a source that sees one of its true candidates, and a node that the
    /// cycle leads on to. So the source turns its own rival on, which is rare, and quick to spot.
    #[inline(always)]
    pub fn shortest_cycle(&mut self, numbering: &Numbering, most: usize) -> Option<usize> {
        self.deepen(most);
        self.on_cycles.clear();
        for number in self.nodes.iter().map(Node::number) {
            let victims = self.level(most)[number] & numbering.rivals(number);
            if victims.is_empty() {
                continue;
            }
            let mut entries = CellSet::EMPTY;
            for victim in victims & numbering.of_digit(numbering.get(number).candidate.digit) {
                entries |= numbering.get(victim).blocked[1..].iter().copied().collect();
            }
            for entry in entries {
                if self.off[entry.index()].contains(number)
                    && let links = self.round_trip(numbering, number, entry)
                    && links <= most
                {
                    self.on_cycles.push((number, links));
                }
            }
        }
        self.on_cycles.iter().map(|&(_, links)| links).min()
    }

    /// A set that holds the candidates of all those cycles that have at most `most` strong links.
    #[inline(always)]
    pub fn cycle_members(&self, numbering: &Numbering, truth: &Truth, most: usize) -> CandidateSet {
        let (mut nodes, mut cells) = (Wide::EMPTY, CellSet::EMPTY);
        for &(number, _) in self.on_cycles.iter().filter(|&&(_, links)| links <= most) {
            for other in self.level(most)[number] & self.members {
                if let Some(there) = self.distance(number, other).filter(|&there| there <= most)
                    && self.level(most - there)[number].contains(other)
                {
                    nodes |= Wide::of(other);
                    cells |= cells_of(numbering.left.partners(other, self.kind));
                }
            }
        }
        while self.prune_dead_ends(numbering, &mut nodes, &mut cells) {}
        let mut members = CandidateSet::EMPTY;
        if self.on_cycles.iter().any(|&(number, _)| nodes.contains(number)) {
            nodes.into_iter().for_each(|number| members.insert(numbering.get(number).candidate));
            cells.into_iter().for_each(|cell| members.insert(truth.of(cell)));
        }
        members
    }

    /// Drops the nodes and the true candidates that are not linked to two of the others, as all
    /// those of a cycle are. Tells whether there were any.
    #[inline(always)]
    fn prune_dead_ends(
        &self,
        numbering: &Numbering,
        nodes: &mut Wide,
        cells: &mut CellSet,
    ) -> bool {
        let (before, mut once, mut twice) = (*nodes, CellSet::EMPTY, CellSet::EMPTY);
        for number in before {
            let blocked = &numbering.get(number).blocked[usize::from(self.kind == ChainKind::X)..];
            let blocked = *cells & blocked.iter().copied().collect();
            let partners = blocked & cells_of(numbering.left.partners(number, self.kind));
            if blocked.len() < 2 || partners.is_empty() {
                *nodes -= Wide::of(number);
            } else {
                (once, twice) = (once | blocked, twice | once & blocked);
            }
        }
        std::mem::replace(cells, twice) != twice
    }

    /// The fewest strong links from the node `number` to the true candidate of `cell` and back.
    /// It is more than `ANY_LINKS` if there is no such way.
    #[inline(always)]
    fn round_trip(&self, numbering: &Numbering, number: usize, cell: Cell) -> usize {
        let (mut there, mut back) = (ANY_LINKS, ANY_LINKS);
        for blocker in numbering.blockers(self.kind)[cell.index()] & self.members {
            there = there.min(self.distance(number, blocker).unwrap_or(ANY_LINKS));
            if cells_of(numbering.left.partners(blocker, self.kind)).contains(cell) {
                back = back.min(self.distance(blocker, number).unwrap_or(ANY_LINKS));
            }
        }
        there + 1 + back
    }
}

/// What the search for the shortest chains found.
pub enum Shortest {
    Found {
        links: usize,
        sources: Wide,
    },
    /// There is none within the bound.
    TooLong,
    /// There is none of any length.
    None,
}

impl Node {
    #[inline(always)]
    fn number(&self) -> usize {
        self.number.into()
    }
}

#[inline(always)]
fn cells_of(partners: [u8; 4]) -> CellSet {
    // The bit of `NO_LINK` is past the cells, and is dropped.
    CellSet::from_bits(partners.into_iter().fold(0, |cells, cell| cells | 1 << (cell % 128)))
}
