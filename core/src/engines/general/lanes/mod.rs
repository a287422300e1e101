//! The general engine's lanes: one search in each 16-bit lane of a vector, under any primitives.
//!
//! A search keeps its boards in plain order, where guessing is cheap. For deduction the top boards of all
//! lanes are transposed, so that a vector holds one square of every board:
//!
//! ```text
//!   boards (`search`)                         vectors (`kernel`)
//!   lane 0  [square 0, square 1, ...]  ◄──►   square 0  [lane 0, lane 1, ...]
//!   lane 1  [square 0, square 1, ...]         square 1  [lane 0, lane 1, ...]
//! ```
//!
//! All lanes walk the same [`Tables`]. So they hold different puzzles where those share a layout, and else
//! different questions about one puzzle, or different branches of one count.
//!
//! An answer never depends on the number of lanes. Every deduction is monotone, so it leads to one fixed
//! point in any order, and a search guesses only there. Only a count that is exact is shared out.

mod kernel;
mod search;
mod tables;

use self::kernel::{Room, Step};
use self::search::{Lane, Turn};
pub use self::tables::{SumTable, Tables};
use super::model::Model;
use crate::runtime::simd::{LaneSet, Vectors};
use crate::runtime::{Simd, Stop, Stopped, Stream};
use crate::vocabulary::{BySquare, SquareSet, Symbol};

/// The candidates of each square, as bits.
pub type Marks = [u16];

/// What the lanes deduce. Each has all that comes before it, but for `Search`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Logic {
    Singles,
    /// Where two houses cross, and what a square's candidates bar from its neighbours.
    Intersections,
    /// Naked and hidden pairs.
    Pairs,
    /// What pays in a search, whether a player would see it or not.
    Search,
}

pub enum Question {
    /// Whether logic fills all these squares. The marks must have a solution.
    Fills(SquareSet),
    /// How many solutions there are.
    Count(Count),
}

/// A search for solutions.
pub struct Count {
    pub limit: u64,
    /// It gives up after so many dead ends in a row.
    pub patience: u64,
    pub guesses: Guesses,
    /// Whether idle lanes may take over some branches. Whether it gives up, and which solution is the last, then
    /// depend on the lanes.
    pub is_shared: bool,
}

pub enum Guesses {
    Lowest,
    /// The favourite symbol goes last.
    Favourite,
    Random(Stream),
}

/// What a question came to.
#[derive(Clone, Copy, Default)]
pub struct Answer {
    /// How many solutions were found. If squares were to be filled, it is 1 if they are.
    pub count: u64,
    pub gave_up: bool,
    pub dead_ends: u64,
}

/// An answer, and its last solution if it has any.
pub type Found = (Answer, Option<BySquare<Symbol>>);

impl Question {
    /// A count that comes to the same answer and the same solution on any lanes.
    pub fn count(limit: u64, patience: u64, guesses: Guesses) -> Self {
        Self::Count(Count { limit, patience, guesses, is_shared: false })
    }
}

impl Answer {
    /// Whether it is certain that there are just so many solutions, which is below the limit.
    pub fn is_exactly(self, count: u64) -> bool {
        self.count == count && !self.gave_up
    }
}

/// Has questions for the lanes. It tells them apart by its tags.
pub trait Client {
    type Tag: Copy;

    /// Sets up its next question in `marks`, and in `favourites` if it has any. With `None` it is asked again
    /// after the next answer.
    fn ask(&mut self, marks: &mut Marks, favourites: &mut Marks) -> Option<(Self::Tag, Question)>;

    /// `last` is the last solution that was found, if any was.
    fn hear(&mut self, tag: Self::Tag, answer: Answer, last: &Marks);
}

/// A question under way. It has the number of a lane, but need not be in that one.
struct Job<Tag> {
    tag: Tag,
    answer: Answer,
    limit: u64,
    patience: u64,
    /// The dead ends since its last solution.
    fruitless: u64,
    lanes: LaneSet,
}

/// The lanes of one thread.
pub struct Lanes {
    vectors: Vectors,
    lanes: Vec<Lane>,
    /// The last solution of each job.
    lasts: Vec<Vec<u16>>,
    room: Room,
}

impl Default for Lanes {
    fn default() -> Self {
        Self::on(Vectors::of(Simd::current()))
    }
}

impl Lanes {
    pub fn on(vectors: Vectors) -> Self {
        let lanes = Vec::from_iter((0..vectors.lanes()).map(|_| Lane::default()));
        Self { vectors, lasts: vec![Vec::new(); lanes.len()], lanes, room: Room::default() }
    }

    /// Answers all the questions of `client`, about puzzles that have the rules of `model`.
    pub fn run<C: Client>(
        &mut self,
        model: &Model<'_>,
        logic: Logic,
        client: &mut C,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let tables = model.board.tables();
        let sums = SumTable::all(model);
        self.lanes.iter_mut().for_each(|lane| lane.fit(tables));
        let all = LaneSet::first(self.lanes.len());
        let mut jobs: [Option<Job<C::Tag>>; LaneSet::MOST] = Default::default();
        let mut running = LaneSet::default();
        let mut busy = LaneSet::default();
        let mut searching = LaneSet::default();
        loop {
            stop.check()?;
            for (lane, job) in (all - busy).into_iter().zip(all - running) {
                let Some((tag, question)) = self.lanes[lane].ask(client, tables) else { break };
                let (limit, patience) = self.lanes[lane].begin(job, question);
                let lanes = LaneSet(1 << lane);
                jobs[job] = Some(Job {
                    tag,
                    answer: Answer::default(),
                    limit,
                    patience,
                    fruitless: 0,
                    lanes,
                });
                running |= LaneSet(1 << job);
                busy |= lanes;
                searching = if self.lanes[lane].is_searching() {
                    searching | lanes
                } else {
                    searching - lanes
                };
            }
            if busy.is_empty() {
                return Ok(());
            }
            let takers = self.share_branches(busy & searching, all - busy, &mut jobs);
            busy |= takers;
            searching |= takers;
            let step = Step {
                lanes: &mut self.lanes,
                busy,
                searching,
                tables,
                sums: &sums,
                bonds: &model.bonds,
                logic,
                room: &mut self.room,
            };
            for lane in self.vectors.run(step) {
                // A job that has just ended has freed all its lanes.
                if !busy.contains(lane) {
                    continue;
                }
                let number = self.lanes[lane].job;
                let job = jobs[number].as_mut().expect("a busy lane has a job");
                let before = job.lanes;
                job.note(lane, &mut self.lanes[lane], &mut self.lasts[number]);
                busy -= before - job.lanes;
                if job.lanes.is_empty() {
                    client.hear(job.tag, job.answer, &self.lasts[number]);
                    running.remove(number);
                }
            }
        }
    }

    /// Gives `idle` lanes the oldest open branches of `busy` ones, and returns those that got one.
    fn share_branches<Tag>(
        &mut self,
        busy: LaneSet,
        idle: LaneSet,
        jobs: &mut [Option<Job<Tag>>],
    ) -> LaneSet {
        let mut takers = LaneSet::default();
        let mut idle = idle.into_iter().peekable();
        for giver in busy {
            let Some(&taker) = idle.peek() else { break };
            let [from, to] =
                self.lanes.get_disjoint_mut([giver, taker]).expect("a busy lane is not idle");
            if to.take_branch_of(from)
                && let Some(job) = &mut jobs[from.job]
            {
                job.lanes |= LaneSet(1 << taker);
                takers |= LaneSet(1 << taker);
                idle.next();
            }
        }
        takers
    }

    /// Asks one question about each of `items`, and returns the answers with their last solutions.
    /// `set_up` gets the item, its marks and its favourites.
    pub fn ask_each<T>(
        &mut self,
        model: &Model<'_>,
        logic: Logic,
        items: impl IntoIterator<Item = T>,
        set_up: impl FnMut(T, &mut Marks, &mut Marks) -> Question,
        stop: &Stop,
    ) -> Result<Vec<Found>, Stopped> {
        let mut each = Each { items: items.into_iter(), set_up, answers: Vec::new() };
        self.run(model, logic, &mut each, stop)?;
        Ok(each.answers)
    }
}

impl<Tag> Job<Tag> {
    /// Takes in what one of its lanes has come to, and lets go of the lanes that have no more to do.
    fn note(&mut self, number: usize, lane: &mut Lane, last: &mut Vec<u16>) {
        match lane.turn {
            Turn::Solution => {
                last.clear();
                last.extend_from_slice(lane.top());
                self.answer.count += 1;
                self.fruitless = 0;
            }
            Turn::DeadEnd => {
                self.answer.dead_ends += 1;
                self.fruitless += 1;
            }
            Turn::Filled(is_filled) => {
                last.clear();
                self.answer.count = is_filled.into();
            }
        }
        if !lane.backtrack() {
            self.lanes.remove(number);
        }
        self.answer.gave_up = self.fruitless > self.patience && !self.lanes.is_empty();
        if self.answer.count >= self.limit || self.answer.gave_up {
            self.lanes = LaneSet::default();
        }
    }
}

/// The client of [`Lanes::ask_each`].
struct Each<Items, SetUp> {
    items: Items,
    set_up: SetUp,
    answers: Vec<Found>,
}

impl<Items: Iterator, SetUp: FnMut(Items::Item, &mut Marks, &mut Marks) -> Question> Client
    for Each<Items, SetUp>
{
    type Tag = usize;

    fn ask(&mut self, marks: &mut Marks, favourites: &mut Marks) -> Option<(usize, Question)> {
        let question = (self.set_up)(self.items.next()?, marks, favourites);
        self.answers.push(Default::default());
        Some((self.answers.len() - 1, question))
    }

    fn hear(&mut self, place: usize, answer: Answer, last: &Marks) {
        let symbol = |bits: &u16| Symbol::from_index(bits.trailing_zeros() as usize);
        let has_solution = answer.count > 0 && !last.is_empty();
        self.answers[place] = (answer, has_solution.then(|| last.iter().map(symbol).collect()));
    }
}
