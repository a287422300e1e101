//! Setting a puzzle of dots, lines or outside clues, as a person would: solve it until logic is stuck, add a mark
//! there, and go on from the same position. A clue is given only where no mark helps. What turns out to be spare
//! then goes again.

use super::carve::DEAD_ENDS;
use super::erase::Proof;
use super::{Attempt, ClueAim, Draft, Workshop};
use crate::engines::general::grade::{self, Deduced};
use crate::engines::general::lanes::Logic;
use crate::engines::general::model::{Bonds, split};
use crate::runtime::Stopped;
use crate::vocabulary::{
    BondRule, Fit, Item, Room, Rules, Setting, Square, SquareSet, SymbolSet, Symmetry,
};

/// Of so many marks that fit, the most telling is added. So many places are tried for them.
const CHOICES: usize = 5;
const PLACES: usize = 24;
/// Each rule starts with a mark for every so many squares, whether logic needs it or not.
const SQUARES_A_FIRST_MARK: usize = 27;

/// At first a puzzle may have a clue in one of so many cells, and with each try one more.
const CELLS_A_CLUE: usize = 10;

/// The dead ends that a search may meet on the way to a minimal puzzle. Many marks and few clues can defeat any
/// search, so each try at such a puzzle adds half as many marks as the one before, and later ones are more patient.
const PATIENCE_FOR_MINIMAL: u64 = 300;

pub struct Grower<'a, 'o, 'w> {
    attempt: &'a mut Attempt<'o>,
    workshop: &'a mut Workshop<'w>,
    setting: Setting,
    /// The rules that can take more marks, and whose turn it is.
    rules: Vec<&'static dyn BondRule>,
    turn: usize,
}

/// Where an item is, and the names of its rule's items.
struct Mark {
    names: &'static [&'static str],
    squares: Vec<Square>,
}

impl<'a, 'o, 'w> Grower<'a, 'o, 'w> {
    pub fn new(attempt: &'a mut Attempt<'o>, workshop: &'a mut Workshop<'w>) -> Self {
        let setting = attempt.spec.setting(attempt.target, attempt.number);
        let rules = setting.kind.bond_rules().filter(|rule| !rule.shows_all()).collect();
        Self { attempt, workshop, setting, rules, turn: 0 }
    }

    /// Gives each rule its first marks. Returns whether each has some.
    pub fn sow(&mut self) -> bool {
        let kind = self.setting.kind;
        let all = SquareSet::first(kind.cells());
        let marks = kind.sheet().table(kind.digits());
        let is_bare =
            |rule: &dyn BondRule, draft: &Draft| draft.rules.named(rule.names()).next().is_none();
        let bare = self.rules.iter().filter(|&&rule| is_bare(rule, &self.attempt.draft));
        let bare = Vec::from_iter(bare.copied());
        let rounds = (kind.cells() / SQUARES_A_FIRST_MARK / bare.len().max(1)).max(1);
        for &rule in bare.iter().cycle().take(rounds * bare.len()) {
            self.add_mark(rule, all, &marks);
        }
        !bare.iter().any(|&rule| is_bare(rule, &self.attempt.draft))
    }

    /// Leaves the attempt a hit, if it gets there.
    pub fn run(mut self) -> Result<(), Stopped> {
        let Attempt { spec, target, draft, orbits, .. } = self.attempt;
        let spec = *spec;
        for orbit in &*orbits {
            if draft.givens.len() >= target.clues + orbit.len() {
                draft.givens -= orbit.iter().collect();
            }
        }
        draft.givens = spec.pattern.unwrap_or(draft.givens);
        if !self.sow() || !self.grow()? {
            return Ok(());
        }
        if spec.minimal {
            self.attempt.start_over();
            let patience = PATIENCE_FOR_MINIMAL << (self.attempt.number / 2).min(32);
            let proof = if self.rules.is_empty() {
                Proof::EXACT
            } else {
                Proof::Search(Logic::Search, patience)
            };
            self.workshop.erase(vec![self.attempt.erasure(0, usize::MAX)], proof)?;
            if self.attempt.draft.has_undecided_clues {
                return Ok(());
            }
        } else {
            self.take_spare_clues()?;
            if self.has_too_many_clues() {
                return Ok(());
            }
            self.give_clues_back();
            self.take_spare_marks()?;
        }
        self.attempt.fit = self.attempt.judge(&self.attempt.draft, self.workshop)?;
        self.harden()
    }

    /// Whether another try is likely to do with fewer clues, where the marks are to carry the solve.
    fn has_too_many_clues(&self) -> bool {
        let Attempt { spec, target, draft, number, .. } = &*self.attempt;
        let most = spec.kind.cells() / CELLS_A_CLUE + *number as usize;
        spec.clues == ClueAim::Usual
            && target.clues == 0
            && draft.givens.len() > most * self.room_for_clues()
    }

    /// Clues that come in groups, or that must keep a balance, are more.
    fn room_for_clues(&self) -> usize {
        1 + usize::from(
            self.attempt.spec.balanced || self.attempt.target.symmetry != Symmetry::None,
        )
    }

    /// Adds marks and clues until logic solves the draft. Returns whether it does.
    fn grow(&mut self) -> Result<bool, Stopped> {
        let steps = self.attempt.spec.steps();
        let mut left = self.attempt.draft.deduce(&steps, self.workshop.stop)?;
        let Attempt { spec, number, .. } = *self.attempt;
        // After some tries the halving starts again.
        let mut marks_left =
            if spec.minimal { (spec.kind.cells() / 3) >> (number % 4) } else { usize::MAX };
        while !left.blanks.is_empty() {
            let rules = if marks_left > 0 { self.rules.len() } else { 0 };
            marks_left = marks_left.saturating_sub(1);
            let has_mark = (0..rules).any(|_| {
                self.turn += 1;
                self.add_mark(self.rules[self.turn % self.rules.len()], left.blanks, &left.marks)
            });
            if !has_mark && !self.add_clue(&left) {
                return Ok(false);
            }
            let draft = &self.attempt.draft;
            left = grade::deduce_on(
                &draft.model(),
                &draft.solution,
                draft.givens,
                left,
                &steps,
                self.workshop.stop,
            )?;
        }
        Ok(true)
    }

    /// Adds the mark of `rule` at one of the `blanks` that rules out the most of these `marks`, if any does.
    fn add_mark(&mut self, rule: &dyn BondRule, blanks: SquareSet, marks: &[SymbolSet]) -> bool {
        let Attempt { draft, stream, .. } = self.attempt;
        let room = Room::new(&draft.rules, &draft.solution, self.setting);
        let mut places = Vec::from_iter(blanks.iter());
        stream.shuffle(&mut places);
        let proposals =
            places.iter().cycle().take(PLACES).filter_map(|&it| rule.propose(it, &room, stream));
        let weighed = proposals.map(|items| (telling(&items, draft, marks), items));
        let Some((_, items)) = weighed.filter(|it| it.0 > 0).take(CHOICES).max_by_key(|it| it.0)
        else {
            return false;
        };
        *draft = draft.with_rules(draft.rules.clone().with_items(items));
        true
    }

    /// Gives the orbit whose first blank has the most candidates.
    fn add_clue(&mut self, left: &Deduced) -> bool {
        let Attempt { spec, draft, orbits, .. } = self.attempt;
        let candidates = |orbit: &&&Vec<_>| {
            orbit.iter().map(|&it| left.marks[it].len() - 1).sum::<usize>() * 8 / orbit.len()
        };
        match orbits.iter().max_by_key(candidates) {
            Some(orbit) if spec.pattern.is_none() => draft.givens |= orbit.iter().collect(),
            _ => return false,
        }
        true
    }

    fn is_solved_by_logic(&self, draft: &Draft) -> Result<bool, Stopped> {
        Ok(draft.deduce(&self.attempt.spec.steps(), self.workshop.stop)?.blanks.is_empty())
    }

    /// Erases the clues above the target that logic does without.
    fn take_spare_clues(&mut self) -> Result<(), Stopped> {
        self.attempt.start_over();
        for orbit in std::mem::take(&mut self.attempt.pending) {
            let before = self.attempt.draft.givens;
            if before.len() > self.attempt.target.clues {
                self.attempt.draft.givens -= orbit.iter().collect();
                if !self.is_solved_by_logic(&self.attempt.draft)? {
                    self.attempt.draft.givens = before;
                }
            }
        }
        Ok(())
    }

    fn give_clues_back(&mut self) {
        let Attempt { draft, orbits, target, .. } = self.attempt;
        for orbit in orbits.iter().rev() {
            let more = draft.givens | orbit.iter().collect();
            if more.len() <= target.clues {
                draft.givens = more;
            }
        }
    }

    /// Takes away clues and then marks, as long as the puzzle is too easy and keeps its one solution.
    fn harden(&mut self) -> Result<(), Stopped> {
        let spec = self.attempt.spec;
        if !self.attempt.is_too_easy() {
            return Ok(());
        }
        if spec.clues == ClueAim::Usual && spec.pattern.is_none() {
            self.attempt.start_over();
            for orbit in std::mem::take(&mut self.attempt.pending) {
                let mut harder = self.attempt.draft.clone();
                harder.givens -= orbit.iter().collect();
                self.offer(harder)?;
            }
        }
        for mark in self.marks_of(|_| true) {
            if self.attempt.is_too_easy()
                && let Some(harder) = self.without(&mark)
            {
                self.offer(harder)?;
            }
        }
        Ok(())
    }

    fn take_spare_marks(&mut self) -> Result<(), Stopped> {
        for mark in self.marks_of(|rule| rule.is_sparing()) {
            if let Some(leaner) = self.without(&mark)
                && self.is_solved_by_logic(&leaner)?
            {
                self.attempt.draft = leaner;
            }
        }
        Ok(())
    }

    /// The marks of some of the rules that need not show all, in a random order.
    fn marks_of(&mut self, wanted: fn(&dyn BondRule) -> bool) -> Vec<Mark> {
        let mut marks = Vec::new();
        for &rule in self.rules.iter().filter(|&&rule| wanted(rule)) {
            let items = self.attempt.draft.rules.named(rule.names());
            marks.extend(
                items.map(|item| Mark { names: rule.names(), squares: item.squares.clone() }),
            );
        }
        self.attempt.stream.shuffle(&mut marks);
        marks
    }

    /// The draft without `mark` and its images, unless those are gone or are the last of their rule.
    fn without(&self, Mark { names, squares }: &Mark) -> Option<Draft> {
        let draft = &self.attempt.draft;
        let image = |&motion| {
            SquareSet::from_iter(squares.iter().map(|&it| draft.board.sheet.moved(it, motion)))
        };
        let images = Vec::from_iter(self.setting.motions().iter().map(image));
        let stays = |it: &&Item| {
            !names.contains(&it.name) || !images.contains(&it.squares.iter().collect())
        };
        let rules = Rules::bare(draft.rules.kind())
            .with_items(draft.rules.items().iter().filter(stays).cloned());
        let is_leaner =
            rules.items().len() < draft.rules.items().len() && rules.named(names).next().is_some();
        is_leaner.then(|| draft.with_rules(rules))
    }

    /// Takes a `harder` draft in place of one that is too easy, if it has one solution and is not too hard.
    fn offer(&mut self, harder: Draft) -> Result<(), Stopped> {
        let spec = self.attempt.spec;
        if !self.attempt.is_too_easy() {
            return Ok(());
        }
        let left = harder.deduce(&spec.steps(), self.workshop.stop)?;
        let fit = if left.blanks.is_empty() && left.highest < spec.floor() {
            self.attempt.fit
        } else if left.blanks.is_empty()
            || (spec.is_beyond_patterns()
                && self.workshop.count(&[&harder], DEAD_ENDS)?[0].is_exactly(1))
        {
            self.attempt.judge(&harder, self.workshop)?
        } else {
            return Ok(());
        };
        if let Fit::Met(_) | Fit::TooEasy(_) = fit {
            self.attempt.draft = harder;
            self.attempt.fit = fit;
        }
        Ok(())
    }
}

/// How much some new `items` of `draft` tell by themselves, where its squares have these `marks`.
fn telling(items: &[Item], draft: &Draft, marks: &[SymbolSet]) -> usize {
    let (_, overlay) = split(&Rules::bare(draft.rules.kind()).with_items(items.iter().cloned()));
    let bonds = Bonds::new(&draft.board, &overlay.bonds);
    let mut told = 0;
    for number in (0..bonds.all.len()).filter(|&it| bonds.all[it].sort.is_drawn) {
        let before = bonds.gather(number, |square| marks[square.index()]);
        let after = bonds.fitting(number, &before).expect("the solution obeys the items");
        for (before, after) in before.into_iter().zip(after).filter(|it| it.0.has_several()) {
            // A bond on blanks may tell later what it does not now.
            told += 1 + 16 * (before.len() - after.len()) / after.len().max(2);
        }
    }
    told
}
