//! An order that has been checked, and turned into a spec and a stream for each id.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;

use super::feasible::{self, refuse_if};
use super::identity::level_text;
use super::round_robin::RoundRobin;
use super::turn_specs::TurnSpecs;
use super::turns::Turn;
use super::variant_specs::{self, VariantSpecs};
use super::{Maker, Order, OrderError, Strategy, dates, turns};
use crate::engines::classic::carve::{ClueSource, Method, Spec, Steering};
use crate::engines::classic::fill::Fill;
use crate::engines::classic::hunt::{MOST_BACKTRACKS, SEVENTEENS, Target};
use crate::engines::general::make::{NewSudoku, VariantMaker};
use crate::runtime::{Stop, Stream, scramble};
use crate::vocabulary::{Band, Calendar, Column, Kind, Levels, Rating, Request, Scale};

/// Goes up whenever some order comes to give other puzzles than in the release before.
pub const SEARCH_VERSION: u32 = 3;

/// An order for this many puzzles or more stands for a stream without end.
const ENDLESS: u64 = 1 << 60;
/// An order is guarded against repeats unless the chance of one is below 2 to the minus this.
const SAFETY_BITS: f64 = 24.0;

/// The clue counts that a hunt can be for.
const HUNTED_CLUES: Band<usize> = Band::between(17, 22);

/// What one series of an id is to make, and how.
pub struct Draw<'a> {
    pub spec: &'a Spec,
    pub strategy: Strategy,
    pub stream: Stream,
    /// Whether the series from [`Strategy::patience`] on draw specs of their own.
    pub may_give_up: bool,
}

/// What each turn of an order is to make, as its engine wants that said.
#[derive(Debug)]
enum Specs {
    Classic(Vec<TurnSpecs>),
    General(VariantSpecs),
}

impl Specs {
    fn new(order: &Order, turns: &[Turn<'_>], stop: &Stop) -> Result<Self, OrderError> {
        if !order.rules.is_classic() {
            return variant_specs::specs(order, turns, stop).map(Self::General);
        }
        let specs = turns.iter().map(|&turn| TurnSpecs::new(order, turn));
        let mut specs = specs.collect::<Result<Vec<_>, _>>()?;
        if order.same_clues {
            TurnSpecs::share_clues(&mut specs)?;
        }
        Ok(Self::Classic(specs))
    }

    /// Those of each turn, or none if the puzzles are not classic.
    fn classic(&self) -> &[TurnSpecs] {
        match self {
            Self::Classic(by_turn) => by_turn,
            Self::General(_) => &[],
        }
    }
}

/// A checked order.
#[derive(Debug)]
pub struct Plan {
    pub(super) order: Order,
    fingerprint: u64,
    specs: Specs,
    /// The level and the band of each turn.
    grades: Vec<(Option<String>, Band<Rating>)>,
    turns: RoundRobin,
    pub(super) misses: AtomicU64,
}

impl Plan {
    /// Checks `order`.
    pub fn new(order: Order) -> Result<Self, OrderError> {
        Self::unless_stopped(order, &Stop::new())
    }

    /// Checks `order`. That can take seconds for a variant, whose limits are found by trials.
    pub fn unless_stopped(mut order: Order, stop: &Stop) -> Result<Self, OrderError> {
        dates::complete(&mut order)?;
        feasible::check_options(&order)?;
        let all = turns::turns(&order)?;
        let specs = Specs::new(&order, &all, stop)?;
        let grade = |turn: &Turn<'_>| (turn.level.map(|level| level.name().into()), turn.rating);
        let grades = all.iter().map(grade).collect();
        let turns = turns::round_robin(&order)?;
        dates::check(&order, &turns)?;
        let seventeens =
            specs.classic().iter().enumerate().filter(|(_, it)| it.fewest_clues() == Some(17));
        let count = seventeens.map(|(turn, it)| turns.counts[turn] / it.specs.len() as u64).sum();
        refuse_if(count > SEVENTEENS, OrderError::TooManySeventeens { count })?;
        let fingerprint =
            order.defining_options().bytes().fold(0, |hash, byte| scramble(hash ^ u64::from(byte)));
        Ok(Self { order, fingerprint, specs, grades, turns, misses: AtomicU64::new(0) })
    }

    /// The order's seed.
    pub fn seed(&self) -> u64 {
        self.order.seed
    }

    /// Makes it the same order with another seed.
    pub fn set_seed(&mut self, seed: u64) {
        self.order.seed = seed;
    }

    /// The size and the variant of its puzzles.
    pub fn kind(&self) -> Kind {
        self.order.rules
    }

    /// The columns that its rows have, unless others are chosen.
    pub fn usual_columns(&self) -> &'static [Column] {
        self.order.usual_columns()
    }

    /// How the solved grids are made that its puzzles start from, if they are classic and start from one.
    pub fn fill(&self) -> Option<Fill> {
        let has_fill = self.kind().is_classic() && self.order.method != Some(Method::Scatter);
        has_fill.then(|| self.order.fill.unwrap_or_default())
    }

    /// The days of its puzzles, if they have any.
    pub fn calendar(&self) -> Option<Calendar> {
        self.order.calendar()
    }

    /// The scale of its ratings.
    pub fn scale(&self) -> Scale {
        self.order.scale
    }

    /// The levels that its puzzles are labelled with.
    pub fn levels(&self) -> &Levels {
        &self.order.levels
    }

    /// The ids of the whole order.
    pub fn ids(&self) -> Range<u64> {
        1..self.turns.total() + 1
    }

    /// The levels or the bands that take turns, by name, each with how many of `ids` it has.
    pub fn shares(&self, ids: Range<u64>) -> Vec<(String, u64)> {
        let share =
            |turn| self.turns.share(turn, ids.end - 1) - self.turns.share(turn, ids.start - 1);
        let name = |(level, rating): &(Option<String>, Band<Rating>)| {
            if self.has_bands() { Some(rating.to_string()) } else { level.clone() }
        };
        let grades = self.grades.iter().enumerate();
        grades.filter_map(|(turn, grade)| Some((name(grade)?, share(turn)))).collect()
    }

    /// The level and the band of each turn.
    pub fn grades(&self) -> &[(Option<String>, Band<Rating>)] {
        &self.grades
    }

    /// The place of the level or the band of `id`, among those that take turns.
    pub fn turn_of(&self, id: u64) -> usize {
        self.turns.turn_of(id)
    }

    /// The band of `id` with its place among them, if several take turns.
    pub fn band_of(&self, id: u64) -> Option<(usize, Band<Rating>)> {
        let turn = self.has_bands().then(|| self.turns.turn_of(id))?;
        Some((turn, self.grades[turn].1))
    }

    fn has_bands(&self) -> bool {
        self.order.rating.len() > 1
    }

    /// One of the specs that `id` may draw. They all have the same pattern and the same goal.
    pub(super) fn first_spec(&self, id: u64) -> &Spec {
        &self.specs.classic()[self.turns.turn_of(id)].specs[0][0].0
    }

    /// A text that two plans share only if the same seed gives them the same rows.
    pub fn description(&self) -> String {
        let counts = Vec::from_iter(self.turns.counts.iter().map(u64::to_string));
        let levels = Vec::from_iter(self.levels().as_slice().iter().map(level_text));
        let mut options = self.order.defining_options();
        if let Some(calendar) = self.calendar() {
            options += &format!("dates={calendar} ");
        }
        format!("count={} {options}labels={}:{}", counts.join(","), self.scale(), levels.join(","))
    }

    /// Whether the search of this `version` gives it the puzzles that [`SEARCH_VERSION`] does.
    pub fn is_same_in(&self, version: u32) -> bool {
        // Version 3 makes every other kind in the lanes, and the highest ratings by deep walks.
        let is_deep = |(_, strategy): &(Spec, Strategy)| matches!(strategy, Strategy::Hunt(target) if target.deep_aim(Some(1)).is_some());
        let changed_in_3 = !self.kind().is_classic() || self.specs().any(is_deep);
        version == SEARCH_VERSION || self.is_stable() || (version == 2 && !changed_in_3)
    }

    /// Whether its puzzles are promised to be the same in every release.
    fn is_stable(&self) -> bool {
        self.kind().is_classic()
            && !self.order.same_clues
            && self.specs().all(|(spec, strategy)| {
                *strategy == Strategy::Carve(ClueSource::Method, Steering::None)
                    && (spec.fill, spec.method) == (Default::default(), Method::Erase)
                    && spec.goal.is_none()
                    && !spec.balanced
            })
    }

    /// Whether two of its ids could make the very same variant puzzle, and the later must try again. A stream
    /// without end has to repeat itself.
    pub fn can_repeat(&self) -> bool {
        let count = self.turns.total();
        let Specs::General(VariantSpecs { population_bits, .. }) = self.specs else { return false };
        let pair_bits = 2.0 * (count as f64).log2();
        (2..ENDLESS).contains(&count) && population_bits < pair_bits + SAFETY_BITS
    }

    /// How many repeats in a row show that no puzzle is left for `id`. The last of n equally likely puzzles
    /// takes n tries on average, so the number grows with the id, up to what takes a few seconds.
    pub fn most_repeats(id: u64) -> u64 {
        (1000 + 12 * id).min(200_000)
    }

    /// Whether its classic puzzles have so few clues that two ids may well find equivalent ones.
    pub fn can_collide(&self) -> bool {
        self.specs().any(|(spec, _)| match spec.pattern {
            Some(cells) => cells.len() <= 20,
            None => spec.clues.is_some_and(|clues| clues <= 18),
        })
    }

    /// How many puzzles were tried so far that missed the order.
    pub fn misses(&self) -> u64 {
        self.misses.load(Ordering::Relaxed)
    }

    /// One `series` of `id`. `repeats` counts its puzzles that collided with an earlier id's.
    pub(super) fn draw(&self, id: u64, repeats: u64, series: u64) -> Draw<'_> {
        let (turn, mut stream) = self.turn_and_stream(id);
        let specs = &self.specs.classic()[turn];
        let mut drawn = if self.order.same_clues {
            specs.deal(self.turns.share(turn, id), &mut stream)
        } else {
            specs.draw(&mut stream)
        };
        if repeats > 0 {
            stream = Stream::new(&[stream.word(), repeats]);
        }
        if series > 0 {
            stream = Stream::new(&[stream.word(), series, 0]);
        }
        let may_give_up = specs.may_give_up(drawn);
        if may_give_up && series >= drawn.1.patience() {
            drawn = specs.draw_again(&mut stream);
        }
        Draw { spec: &drawn.0, strategy: drawn.1, stream, may_give_up }
    }

    #[inline]
    fn turn_and_stream(&self, id: u64) -> (usize, Stream) {
        let turn = self.turns.turn_of(id);
        (turn, Stream::new(&[self.order.seed, self.fingerprint, turn as u64, id]))
    }

    /// One worker. It makes the puzzles of some ids, with all that `grading` asks for; after a stop, those
    /// of as many first ids as were finished. It is also told how many earlier puzzles of these ids were repeats.
    pub fn maker<'a>(
        &'a self,
        grading: Option<Request>,
        stop: &'a Stop,
    ) -> Box<dyn FnMut(Range<u64>, u64) -> Vec<NewSudoku> + 'a> {
        let Specs::General(specs) = &self.specs else {
            let maker = Maker::new(self, grading, stop);
            return Box::new(move |ids, repeats| {
                maker.make(ids, repeats).iter().map(Into::into).collect()
            });
        };
        let mut maker = VariantMaker::new(self.kind(), stop, &self.misses);
        Box::new(move |ids, repeats| {
            let mut made = Vec::from_iter(ids.clone().map(|_| None));
            let turns = ids.clone().into_group_map_by(|&id| self.turns.turn_of(id));
            for (turn, own) in turns.into_iter().sorted() {
                let stream = |&id: &u64| {
                    let (_, mut stream) = self.turn_and_stream(id);
                    if repeats > 0 { Stream::new(&[stream.word(), repeats]) } else { stream }
                };
                let puzzles =
                    maker.make(&specs.by_turn[turn], grading, own.iter().map(stream), u64::MAX);
                own.iter().zip(puzzles).for_each(|(id, new)| made[(id - ids.start) as usize] = new);
            }
            made.into_iter().map_while(|new| new).collect()
        })
    }

    pub(super) fn specs(&self) -> impl Iterator<Item = &(Spec, Strategy)> {
        self.specs.classic().iter().flat_map(|it| it.specs.iter().flatten())
    }
}

/// Checks that a hunt can find `count` puzzles of `target`, or any number if it has no count.
pub fn check_target(target: Target, scale: Scale, count: Option<u64>) -> Result<(), OrderError> {
    match (target, count) {
        // What no order can ask for, no hunt can find.
        (Target::Rating(band), _) => {
            Plan::new(Order::new(0).scale(scale).rating_band(band).minimal()).map(drop)
        }
        (Target::Backtracks(band), _) => {
            let within = Band::between(0, MOST_BACKTRACKS);
            refuse_if(
                band.intersection(&within).is_none(),
                OrderError::HuntBacktracks { band, within },
            )
        }
        (Target::Clues(17), Some(count)) => {
            refuse_if(count > SEVENTEENS, OrderError::HuntCount { count })
        }
        (Target::Clues(clues), _) => {
            let within = HUNTED_CLUES;
            refuse_if(!within.contains(clues), OrderError::HuntClues { clues, within })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hunt_is_refused_just_beyond_what_exists() {
        let refusal = |target, count| {
            check_target(target, Scale::Se, count).err().map(|error| error.to_string())
        };
        for (clues, count) in [(17, None), (17, Some(49_158)), (18, Some(u64::MAX)), (22, None)] {
            assert_eq!(refusal(Target::Clues(clues), count), None);
        }
        assert_eq!(
            refusal(Target::Clues(17), Some(49_159)).unwrap(),
            "only 49158 puzzles with 17 clues exist; ask for fewer, or for 18 clues"
        );
        for clues in [16, 23] {
            let text = format!("a hunt is for 17-22 clues, not for {clues}");
            assert_eq!(refusal(Target::Clues(clues), None), Some(text));
        }
        let rated = |band: &str| refusal(Target::Rating(band.parse().unwrap()), None);
        assert_eq!(rated("11.9-"), None);
        assert!(rated("12.0-").unwrap().contains("the nearest rating is 11.9"));
    }
}
