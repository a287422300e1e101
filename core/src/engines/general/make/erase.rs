//! Taking clues away in the lanes, an orbit at a time, while the solution stays the only one.
//!
//! Each draft visits its orbits in order, and erases every one that is spare. Drafts that share a board take
//! a lane each. Lanes that are left over look ahead, since a clue that is needed now is needed for good.

use std::rc::Rc;

use super::{Draft, Orbit, Workshop};
use crate::engines::general::lanes::{Answer, Client, Count, Guesses, Logic, Marks, Question};
use crate::engines::general::model::Model;
use crate::runtime::Stopped;
use crate::vocabulary::{SquareSet, SymbolSet};

/// What shows that clues are spare.
#[derive(Clone, Copy)]
pub enum Proof {
    /// This logic puts them back.
    Logic(Logic),
    /// A search with this logic finds no other solution, and meets no more than so many dead ends.
    Search(Logic, u64),
}

impl Proof {
    /// A search to the end.
    pub const EXACT: Self = Self::Search(Logic::Search, u64::MAX);
}

/// A draft that is to lose clues.
pub struct Erasure<'a, 'o> {
    pub draft: &'a mut Draft,
    /// The orbits to visit. Those that it does not come to are left.
    pub pending: &'a mut Vec<&'o Orbit>,
    /// It goes no lower than so many clues, and erases no more than so many orbits.
    pub fewest_clues: usize,
    pub most_orbits: usize,
}

impl Workshop<'_> {
    /// An orbit on which a search gives up stays, and its draft says so.
    pub fn erase(&mut self, erasures: Vec<Erasure<'_, '_>>, proof: Proof) -> Result<(), Stopped> {
        let (Proof::Logic(logic) | Proof::Search(logic, _)) = proof;
        let mut erasers = Vec::from_iter(erasures.into_iter().map(Eraser::new));
        for erasers in erasers.chunk_by_mut(|a, b| a.draft().shares_rules_with(b.draft())) {
            let board = Rc::clone(&erasers[0].draft().board);
            let overlay = erasers[0].draft().overlay.clone();
            let ready = (0..erasers.len()).rev().collect();
            let unfinished = (0..erasers.len()).collect();
            let mut client = Erasers { erasers, proof, ready, unfinished };
            self.lanes.run(&Model::new(&board, &overlay), logic, &mut client, self.stop)?;
        }
        erasers.into_iter().for_each(Eraser::finish);
        Ok(())
    }
}

/// What is known of one pending orbit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unknown,
    Asked,
    /// It was spare when the draft had so many clues.
    SpareAmong(u16),
    /// A search for another solution gave up when the draft had so many clues.
    UndecidedAmong(u16),
    /// It is needed, or has been erased.
    Settled,
}

struct Eraser<'a, 'o> {
    erasure: Erasure<'a, 'o>,
    /// The marks of its clues and its blanks, and then those of its solution.
    marks: Vec<u16>,
    statuses: Vec<Status>,
    clues: usize,
    /// The place of the orbit whose turn it is.
    next: usize,
    /// How far it has looked ahead since the last orbit was erased.
    ahead: usize,
    /// How many orbits are tried at once. Most of the first ones are spare.
    run: usize,
}

/// Some orbits of one eraser, and how many clues that had when they were tried.
#[derive(Clone, Copy)]
struct Probe {
    eraser: usize,
    first: usize,
    orbits: usize,
    clues: u16,
}

impl<'a, 'o> Eraser<'a, 'o> {
    fn new(erasure: Erasure<'a, 'o>) -> Self {
        let Draft { solution, givens, board, .. } = &*erasure.draft;
        let mut marks = Vec::with_capacity(2 * solution.len());
        marks.extend_from_slice(&board.tables().start);
        marks.extend(solution.iter().map(|&symbol| SymbolSet::of(symbol).bits()));
        erasure.draft.give_clues(&mut marks);
        let clues = givens.len();
        let is_full = clues == solution.len();
        let run =
            if is_full { (erasure.pending.len() / 4).clamp(1, erasure.most_orbits) } else { 1 };
        let statuses = vec![Status::Unknown; erasure.pending.len()];
        let mut eraser = Self { erasure, marks, statuses, clues, next: 0, ahead: 0, run };
        eraser.move_on();
        eraser
    }

    fn draft(&self) -> &Draft {
        self.erasure.draft
    }

    fn room(&self) -> usize {
        if self.erasure.most_orbits == 0 {
            0
        } else {
            self.clues.saturating_sub(self.erasure.fewest_clues)
        }
    }

    /// Acts on all that is known of the next orbits. Returns whether the next one is still to be asked about.
    fn move_on(&mut self) -> bool {
        while self.room() > 0
            && let Some(&status) = self.statuses.get(self.next)
        {
            match status {
                _ if self.erasure.pending[self.next].len() > self.room() => {}
                Status::Settled => {}
                Status::Asked => return false,
                Status::SpareAmong(clues) if usize::from(clues) == self.clues => self.erase_next(),
                Status::UndecidedAmong(clues) if usize::from(clues) == self.clues => {
                    self.statuses[self.next] = Status::Settled;
                    self.erasure.draft.has_undecided_clues = true;
                }
                _ => return true,
            }
            self.next += 1;
        }
        self.next = self.statuses.len();
        false
    }

    fn erase_next(&mut self) {
        let draft = &mut *self.erasure.draft;
        for &square in self.erasure.pending[self.next] {
            draft.givens.remove(square);
            self.marks[square.index()] = draft.board.tables().start[square.index()];
            self.clues -= 1;
        }
        self.statuses[self.next] = Status::Settled;
        self.erasure.most_orbits -= 1;
        self.ahead = 0;
    }

    /// How many orbits from the next one on are tried together.
    fn next_run(&self) -> usize {
        let mut room = self.room();
        let orbits = self.erasure.pending[self.next..].iter().take(self.run);
        orbits
            .take_while(|orbit| room.checked_sub(orbit.len()).map(|left| room = left).is_some())
            .count()
    }

    /// The place of a later orbit that is worth asking about.
    fn look_ahead(&mut self) -> Option<usize> {
        let clues = self.clues as u16;
        let is_open = |&place: &usize| match self.statuses[place] {
            Status::Unknown => true,
            Status::SpareAmong(then) | Status::UndecidedAmong(then) => then != clues,
            Status::Asked | Status::Settled => false,
        };
        let place = (self.ahead.max(self.next + 1)..self.statuses.len()).find(is_open);
        self.ahead = place.unwrap_or(self.statuses.len());
        place
    }

    fn ask(
        &mut self,
        probe: Probe,
        proof: Proof,
        marks: &mut Marks,
        favourites: &mut Marks,
    ) -> Question {
        let start = &self.erasure.draft.board.tables().start;
        let (clues, solution) = self.marks.split_at(marks.len());
        marks.copy_from_slice(clues);
        let orbits = &self.erasure.pending[probe.first..][..probe.orbits];
        let mut erased = SquareSet::EMPTY;
        for &square in orbits.iter().copied().flatten() {
            marks[square.index()] = start[square.index()];
            erased.insert(square);
        }
        self.statuses[probe.first] = Status::Asked;
        let (Proof::Search(_, patience), [orbit]) = (proof, orbits) else {
            return Question::Fills(erased);
        };
        if let [square] = orbit[..] {
            // Any solution that is left is another one.
            marks[square.index()] &= !solution[square.index()];
        }
        favourites.copy_from_slice(solution);
        Question::Count(Count {
            limit: own_solutions(orbit) + 1,
            patience,
            guesses: Guesses::Favourite,
            is_shared: patience == u64::MAX,
        })
    }

    fn hear(&mut self, probe: Probe, proof: Proof, answer: Answer) {
        if probe.orbits > 1 {
            let is_spare = answer.count == 1;
            self.statuses[probe.first] = Status::Unknown;
            self.run = if is_spare { self.run * 5 / 8 } else { probe.orbits / 2 }.max(1);
            if is_spare {
                for _ in 0..probe.orbits {
                    self.erase_next();
                    self.next += 1;
                }
                self.run = self.run.min(self.erasure.most_orbits).max(1);
            }
            return;
        }
        let is_spare = match proof {
            Proof::Logic(_) => answer.count == 1,
            Proof::Search(..) => answer.count <= own_solutions(self.erasure.pending[probe.first]),
        };
        self.statuses[probe.first] = match (is_spare, answer.gave_up) {
            (false, _) => Status::Settled,
            (true, true) => Status::UndecidedAmong(probe.clues),
            (true, false) => Status::SpareAmong(probe.clues),
        };
    }

    fn finish(self) {
        let mut statuses = self.statuses.into_iter();
        self.erasure.pending.retain(|_| statuses.next() != Some(Status::Settled));
    }
}

/// How often a search without the clues of `orbit` finds the draft's own solution. For one square that is
/// ruled out.
fn own_solutions(orbit: &Orbit) -> u64 {
    u64::from(orbit.len() > 1)
}

struct Erasers<'e, 'a, 'o> {
    erasers: &'e mut [Eraser<'a, 'o>],
    proof: Proof,
    /// The erasers whose next orbit may be still to be asked about. The last goes first.
    ready: Vec<usize>,
    unfinished: Vec<usize>,
}

impl Erasers<'_, '_, '_> {
    fn next_probe(&mut self) -> Option<Probe> {
        while let Some(number) = self.ready.pop() {
            let eraser = &mut self.erasers[number];
            if eraser.move_on() {
                let orbits = eraser.next_run();
                if orbits == 1 {
                    eraser.run = 1;
                }
                return Some(Probe {
                    eraser: number,
                    first: eraser.next,
                    orbits,
                    clues: eraser.clues as u16,
                });
            }
        }
        self.unfinished
            .retain(|&number| self.erasers[number].next < self.erasers[number].statuses.len());
        // The eraser that has looked ahead least goes first.
        let lead = |&&number: &&usize| {
            self.erasers[number].ahead.saturating_sub(self.erasers[number].next)
        };
        let open = self.unfinished.iter().filter(|&&it| {
            self.erasers[it].run == 1 && self.erasers[it].ahead < self.erasers[it].statuses.len()
        });
        let &number = open.min_by_key(lead)?;
        let eraser = &mut self.erasers[number];
        match eraser.look_ahead() {
            Some(first) => {
                Some(Probe { eraser: number, first, orbits: 1, clues: eraser.clues as u16 })
            }
            None => self.next_probe(),
        }
    }
}

impl Client for Erasers<'_, '_, '_> {
    type Tag = Probe;

    fn ask(&mut self, marks: &mut Marks, favourites: &mut Marks) -> Option<(Probe, Question)> {
        let probe = self.next_probe()?;
        Some((probe, self.erasers[probe.eraser].ask(probe, self.proof, marks, favourites)))
    }

    fn hear(&mut self, probe: Probe, answer: Answer, _: &Marks) {
        self.erasers[probe.eraser].hear(probe, self.proof, answer);
        self.ready.push(probe.eraser);
    }
}
