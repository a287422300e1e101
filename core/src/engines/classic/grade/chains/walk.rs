//! Simple chains and cycles from one start, breadth first, in the order of the scale.

use crate::engines::classic::grade::{Candidate, CandidateSet, Claim, HouseSet, Marks, Unit};
use crate::vocabulary::{CellSet, Digit, DigitSet};

/// Which links a simple chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChainKind {
    /// Links within houses, so on one digit.
    X,
    /// Any weak link, and strong links within cells.
    Y,
    /// Any link.
    Xy,
}

/// Where the strong links are.
#[derive(Default)]
pub struct Links {
    /// For each digit, the houses where it has two spots.
    pub pairs: [HouseSet; 9],
    /// The candidates of those pairs.
    pub paired: CandidateSet,
    pub bivalue: CellSet,
    /// The spots from which `pairs` and `paired` were worked out.
    spots: CandidateSet,
}

impl Links {
    #[inline(always)]
    pub fn update(&mut self, marks: &Marks) {
        self.bivalue = marks.census().two;
        for digit in Digit::all() {
            if self.spots[digit] != marks.spots(digit) {
                let places = *marks.places(digit);
                self.spots[digit] = marks.spots(digit);
                self.pairs[digit.index()] = places.pairs();
                self.paired[digit] = places.only_pairs().cells();
            }
        }
    }

    /// The spots of `digit` that have a strong link in `kind`.
    #[inline(always)]
    pub fn linked(&self, kind: ChainKind, digit: Digit) -> CellSet {
        match kind {
            ChainKind::X => self.paired[digit],
            ChainKind::Y => self.bivalue & self.spots[digit],
            ChainKind::Xy => self.paired[digit] | self.bivalue & self.spots[digit],
        }
    }

    /// Shows `visit` the other end of each strong link of `off`: cell, box, row, column.
    #[inline(always)]
    fn follow(
        &self,
        marks: &Marks,
        kind: ChainKind,
        off: Candidate,
        mut visit: impl FnMut(Candidate),
    ) {
        let Candidate { cell, digit } = off;
        if kind != ChainKind::X
            && self.bivalue.contains(cell)
            && let Some(digit) = (marks.digits(cell) - DigitSet::of(digit)).first()
        {
            visit(Candidate { cell, digit });
        }
        for house in cell.houses() {
            if kind != ChainKind::Y
                && self.pairs[digit.index()].contains(house)
                && let Some(cell) =
                    ((marks.spots(digit) & house.cells()) - CellSet::of(cell)).first()
            {
                visit(Candidate { cell, digit });
            }
        }
    }
}

/// The place of the weak link from `on` to `off` among those of `on`, if `kind` has it.
#[inline(always)]
fn weak_link(kind: ChainKind, on: Candidate, off: Candidate) -> Option<(usize, Candidate)> {
    let in_cell = on.cell == off.cell && on.digit != off.digit && kind != ChainKind::X;
    let in_house = on.digit == off.digit && on.cell.peers().contains(off.cell);
    (in_cell | in_house).then(|| (on.units().iter().take_while(|u| !u.contains(off)).count(), off))
}

/// An on candidate, and how it was first reached: from an earlier hop, by way of an off candidate.
#[derive(Clone, Copy)]
struct Hop {
    on: Candidate,
    off: Candidate,
    from: usize,
    /// The strong links between the start and here.
    links: usize,
}

/// The search, with its working memory.
#[derive(Default)]
pub struct Walker {
    pub links: Links,
    /// The first hop is the start, even if that is off.
    hops: Vec<Hop>,
    /// The claims along the last chain or cycle that was traced, from its start.
    path: Vec<Claim>,
}

impl Walker {
    /// Reaches all that follows from `start` within `most_links` strong links, by turning off only
    /// candidates of `among`.
    #[inline(always)]
    pub fn explore(
        &mut self,
        marks: &Marks,
        kind: ChainKind,
        start: Claim,
        most_links: usize,
        among: &CandidateSet,
    ) {
        let (links, hops, first) = (&self.links, &mut self.hops, start.candidate);
        let mut fresh_off = CandidateSet::from_fn(|digit| links.linked(kind, digit) & among[digit]);
        let mut reached = CandidateSet::EMPTY;
        if start.holds {
            reached.insert(first);
        }
        hops.clear();
        hops.push(Hop { on: first, off: first, from: 0, links: 0 });
        let mut from = 0;
        while let Some(&Hop { on, links: so_far, .. }) =
            hops.get(from).filter(|h| h.links < most_links)
        {
            let mut offs = [Candidate::FIRST; 28];
            let count = if from == 0 && !start.holds {
                offs[0] = first;
                fresh_off[first.digit].remove(first.cell);
                1
            } else {
                take_weak_links(marks, kind, on, &mut fresh_off, &mut offs)
            };
            for &off in &offs[..count] {
                links.follow(marks, kind, off, |on| {
                    if !reached.contains(on) {
                        reached.insert(on);
                        hops.push(Hop { on, off, from, links: so_far + 1 });
                    }
                });
            }
            from += 1;
        }
    }

    /// The shortest path that `explore` found from `start` to its opposite.
    #[inline(always)]
    pub fn chain(&mut self, kind: ChainKind, start: Claim) -> Option<&[Claim]> {
        let first = start.candidate;
        let closes = |hop: &Hop| {
            if start.holds { weak_link(kind, hop.on, first).is_some() } else { hop.on == first }
        };
        let last = 1 + self.hops[1..].iter().position(closes)?;
        self.trace(last, start.holds);
        if start.holds {
            self.path.push(start.opposite());
        }
        Some(&self.path)
    }

    /// Shows `visit` each cycle through the on start of `explore`, smallest first, until it says no.
    #[inline(always)]
    pub fn cycles(
        &mut self,
        marks: &Marks,
        kind: ChainKind,
        mut visit: impl FnMut(&[Claim]) -> bool,
    ) {
        let (mut closers, mut count) = ([Candidate::FIRST; 4], 0);
        self.links.follow(marks, kind, self.hops[0].on, |off| {
            if !closers[..count].contains(&off) {
                closers[count] = off;
                count += 1;
            }
        });
        let mut closing = CandidateSet::EMPTY;
        for off in &closers[..count] {
            closing[off.digit] |= off.cell.peers();
            if kind != ChainKind::X {
                closing.insert_unit(Unit::Cell(off.cell));
            }
        }
        for last in 1..self.hops.len() {
            let on = self.hops[last].on;
            if !closing.contains(on) {
                continue;
            }
            let mut ways = [None; 4];
            for (way, &off) in ways.iter_mut().zip(&closers[..count]) {
                *way = weak_link(kind, on, off).filter(|_| !self.passes_off(last, off));
            }
            while let Some(way) = ways.iter_mut().filter(|way| way.is_some()).min()
                && let Some((_, off)) = way.take()
            {
                self.trace(last, true);
                self.path.push(off.claim(false));
                if !visit(&self.path) {
                    return;
                }
            }
        }
    }

    /// Whether the path to a hop has `off` as an off candidate.
    #[inline(always)]
    fn passes_off(&self, mut hop: usize, off: Candidate) -> bool {
        while hop != 0 && self.hops[hop].off != off {
            hop = self.hops[hop].from;
        }
        hop != 0
    }

    fn trace(&mut self, mut hop: usize, start_is_on: bool) {
        self.path.clear();
        while hop != 0 {
            let Hop { on, off, from, .. } = self.hops[hop];
            self.path.extend([on.claim(true), off.claim(false)]);
            hop = from;
        }
        if start_is_on {
            self.path.push(self.hops[0].on.claim(true));
        }
        self.path.reverse();
    }
}

/// Moves the candidates that `on` turns off from `fresh` to `offs`, in order, and counts them.
#[inline(always)]
fn take_weak_links(
    marks: &Marks,
    kind: ChainKind,
    Candidate { cell, digit }: Candidate,
    fresh: &mut CandidateSet,
    offs: &mut [Candidate; 28],
) -> usize {
    let mut count = 0;
    if kind != ChainKind::X {
        for digit in marks.digits(cell) - DigitSet::of(digit) {
            offs[count] = Candidate { cell, digit };
            count += usize::from(fresh[digit].contains(cell));
            fresh[digit].remove(cell);
        }
    }
    let mut peers = fresh[digit] & cell.peers();
    fresh[digit] -= peers;
    for house in cell.houses() {
        for cell in peers & house.cells() {
            offs[count] = Candidate { cell, digit };
            count += 1;
        }
        peers -= house.cells();
    }
    count
}

/// What a cycle removes. Its on candidates are all true or its off ones are, so a candidate that
/// sees one of each is false. The scale spares the cycle's own cells.
#[inline(always)]
pub fn cycle_removals(marks: &Marks, cycle: &[Claim]) -> CandidateSet {
    let (mut seeing, mut own) = ([CandidateSet::EMPTY; 2], CellSet::EMPTY);
    for &Claim { candidate: Candidate { cell, digit }, holds } in cycle {
        seeing[usize::from(holds)][digit] |= cell.peers();
        own.insert(cell);
    }
    CandidateSet::from_fn(|digit| (marks.spots(digit) & seeing[0][digit] & seeing[1][digit]) - own)
}
