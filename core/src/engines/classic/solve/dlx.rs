//! Dancing Links: the second opinion. It shares nothing with the lane engine.
//!
//! Sudoku is an exact cover. Each *option*, a digit in a cell, meets four of 324 *constraints*:
//! its cell is filled, and its row, column and box have its digit. A solution is a set of options
//! that meets each constraint once. The options of a constraint hang in a doubly linked ring, from
//! which a node can be unlinked and later linked back by its own two links (Knuth's Algorithm X).
//!
//! ```text
//!   nodes   0 ... 323 | 324 325 326 327 | 328 329 330 331 | ...
//!           ring heads   first option      second option
//! ```
//!
//! An option's four nodes differ only in their two low bits, so no sideways links are stored.
//!
//! Branching on the shortest ring alone can take minutes on a sparse grid with no solution: it
//! refutes one corner again for every way to fill the rest. So each constraint counts the dead
//! ends it has caused, and the search branches where those are many for the ring's length
//! (the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais).

use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{Cell, Digit, Flaw, Grid, Puzzle};

const CONSTRAINTS: usize = 4 * 81;

/// Added to the length of a ring whose constraint is met, so that it is never the shortest.
const MET: u8 = 0x80;

/// What a search found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// How many solutions there are, capped at the limit.
    pub count: u64,
    /// The first solution met.
    pub first: Option<Grid>,
    /// The second, if the limit allowed it.
    pub second: Option<Grid>,
}

impl Found {
    /// The puzzle that `clues` make, if a search of them with a limit of 2 or more found this.
    pub fn puzzle(&self, clues: &Grid) -> Result<Puzzle, Flaw> {
        match (self.first, self.second) {
            (Some(solution), None) => Ok(Puzzle::proven(*clues, solution)),
            (None, _) => Err(Flaw::NoSolution),
            _ => Err(Flaw::ManySolutions),
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    up: u16,
    down: u16,
    constraint: u16,
}

/// A Dancing Links solver. Keep one for many grids, since it reuses its memory.
pub struct Dlx {
    nodes: Vec<Node>,
    /// The cell and digit of each option.
    options: Vec<(Cell, Digit)>,
    lengths: [u8; CONSTRAINTS],
    dead_ends: [u32; CONSTRAINTS],
    /// The clues and the options chosen so far. Other cells hold leftovers.
    grid: Grid,
    found: Found,
    /// All the solutions so far, while they are being listed.
    listed: Option<Vec<Grid>>,
}

impl Default for Dlx {
    fn default() -> Self {
        Self::new()
    }
}

impl Dlx {
    /// A solver.
    pub fn new() -> Self {
        Self {
            nodes: Vec::new(),
            options: Vec::new(),
            lengths: [0; CONSTRAINTS],
            dead_ends: [0; CONSTRAINTS],
            grid: Grid::EMPTY,
            found: Found::default(),
            listed: None,
        }
    }

    /// Counts the solutions of `grid` up to `limit`, and keeps the first two.
    pub fn search(&mut self, grid: &Grid, limit: u64, stop: &Stop) -> Result<Found, Stopped> {
        self.search_without(grid, None, limit, stop)
    }

    /// The first solutions of `grid`, up to `limit`.
    pub fn list(mut self, grid: &Grid, limit: usize, stop: &Stop) -> Result<Vec<Grid>, Stopped> {
        self.listed = Some(Vec::new());
        self.search(grid, limit as u64, stop)?;
        Ok(self.listed.unwrap_or_default())
    }

    /// Whether blanking the clue in `cell` lets in a solution with another digit there.
    pub fn needs_clue(&mut self, grid: &Grid, cell: Cell, stop: &Stop) -> Result<bool, Stopped> {
        let mut rest = *grid;
        rest.set(cell, None);
        let banned = grid.get(cell).map(|digit| (cell, digit));
        Ok(self.search_without(&rest, banned, 1, stop)?.count > 0)
    }

    fn search_without(
        &mut self,
        grid: &Grid,
        banned: Option<(Cell, Digit)>,
        limit: u64,
        stop: &Stop,
    ) -> Result<Found, Stopped> {
        self.reset(grid);
        if limit > 0 && self.meet_clues() {
            self.link_options(banned);
            self.descend(limit, stop)?;
        }
        Ok(self.found)
    }

    fn reset(&mut self, grid: &Grid) {
        let empty_ring = |head| Node { up: head, down: head, constraint: head };
        self.nodes.clear();
        self.nodes.extend((0..CONSTRAINTS as u16).map(empty_ring));
        self.options.clear();
        self.lengths.fill(0);
        self.dead_ends.fill(0);
        (self.grid, self.found) = (*grid, Found::default());
    }

    /// Marks the constraints that the clues meet. `false` if two clues meet the same one.
    fn meet_clues(&mut self) -> bool {
        let mut met = self.grid.clues().flat_map(|(cell, digit)| constraints(cell, digit));
        met.all(|constraint| std::mem::replace(&mut self.lengths[constraint], MET) == 0)
    }

    /// Links in every option that no clue rules out.
    fn link_options(&mut self, banned: Option<(Cell, Digit)>) {
        for cell in !self.grid.filled() {
            for digit in Digit::all() {
                let four = constraints(cell, digit);
                let lengths =
                    four.iter().fold(0, |all, &constraint| all | self.lengths[constraint]);
                if lengths < MET && banned != Some((cell, digit)) {
                    self.options.push((cell, digit));
                    four.into_iter().for_each(|constraint| self.append_node(constraint));
                }
            }
        }
    }

    fn append_node(&mut self, constraint: usize) {
        let (new, head) = (self.nodes.len() as u16, constraint as u16);
        let last = std::mem::replace(&mut self.nodes[constraint].up, new);
        self.node_mut(last).down = new;
        self.nodes.push(Node { up: last, down: head, constraint: head });
        self.lengths[constraint] += 1;
    }

    /// Counts every way to meet the remaining constraints. At the limit it leaves the links as they
    /// are, since the next search rebuilds them.
    fn descend(&mut self, limit: u64, stop: &Stop) -> Result<(), Stopped> {
        let Some(head) = self.choose() else {
            self.record();
            return Ok(());
        };
        if self.node(head).down == head {
            let dead_ends = &mut self.dead_ends[usize::from(head)];
            *dead_ends = dead_ends.saturating_add(1);
            return Ok(());
        }
        stop.check()?;
        self.cover(head);
        let mut node = self.node(head).down;
        while node != head {
            let (cell, digit) = self.options[(usize::from(node) - CONSTRAINTS) / 4];
            self.grid.set(cell, Some(digit));
            for other in siblings(node) {
                self.cover(self.node(other).constraint);
            }
            self.descend(limit, stop)?;
            if self.found.count == limit {
                return Ok(());
            }
            for other in siblings(node).into_iter().rev() {
                self.uncover(self.node(other).constraint);
            }
            node = self.node(node).down;
        }
        self.uncover(head);
        Ok(())
    }

    /// The constraint to branch on, or `None` when all are met.
    fn choose(&self) -> Option<u16> {
        let shortest = self.lengths.iter().fold(MET, |least, &length| least.min(length));
        if shortest == MET {
            return None;
        }
        let mut best = memchr::memchr(shortest, &self.lengths)?;
        if shortest > 1 {
            let weight = |constraint: usize| u64::from(self.dead_ends[constraint]) + 1;
            for (other, &length) in self.lengths.iter().enumerate() {
                let cheaper = u64::from(length) * weight(best)
                    < u64::from(self.lengths[best]) * weight(other);
                if cheaper && length < MET {
                    best = other;
                }
            }
        }
        Some(best as u16)
    }

    fn record(&mut self) {
        match self.found.count {
            0 => self.found.first = Some(self.grid),
            1 => self.found.second = Some(self.grid),
            _ => {}
        }
        if let Some(listed) = &mut self.listed {
            listed.push(self.grid);
        }
        self.found.count += 1;
    }

    /// Marks a constraint as met, and unlinks its options from their other rings.
    #[inline]
    fn cover(&mut self, head: u16) {
        self.lengths[usize::from(head)] += MET;
        let mut node = self.node(head).down;
        while node != head {
            for other in siblings(node) {
                let Node { up, down, constraint } = self.node(other);
                self.node_mut(up).down = down;
                self.node_mut(down).up = up;
                self.lengths[usize::from(constraint)] -= 1;
            }
            node = self.node(node).down;
        }
    }

    /// Undoes `cover`, last option first.
    #[inline]
    fn uncover(&mut self, head: u16) {
        let mut node = self.node(head).up;
        while node != head {
            for other in siblings(node) {
                let Node { up, down, constraint } = self.node(other);
                self.node_mut(up).down = other;
                self.node_mut(down).up = other;
                self.lengths[usize::from(constraint)] += 1;
            }
            node = self.node(node).up;
        }
        self.lengths[usize::from(head)] -= MET;
    }

    #[inline]
    fn node(&self, index: u16) -> Node {
        self.nodes[usize::from(index)]
    }

    #[inline]
    fn node_mut(&mut self, index: u16) -> &mut Node {
        &mut self.nodes[usize::from(index)]
    }
}

/// The four constraints that `digit` in `cell` meets.
#[inline]
fn constraints(cell: Cell, digit: Digit) -> [usize; 4] {
    let of_house = |kind: usize, house: usize| kind * 81 + house * 9 + digit.index();
    [
        cell.index(),
        of_house(1, cell.row()),
        of_house(2, cell.column()),
        of_house(3, cell.box_index()),
    ]
}

/// The other three nodes of an option.
#[inline]
fn siblings(node: u16) -> [u16; 3] {
    [node ^ 1, node ^ 2, node ^ 3]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Stream;
    use crate::vocabulary::Transform;

    const HIDDEN_CONTRADICTION: &str =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

    fn search(grid: &Grid, limit: u64) -> Found {
        Dlx::new().search(grid, limit, &Stop::new()).unwrap()
    }

    #[test]
    fn counts_are_exact_and_solutions_fit() {
        for line in include_str!("../../../../tests/data/counts.csv").lines().skip(1) {
            let (grid, count) = line.split_once(',').unwrap();
            let (grid, count): (Grid, u64) = (grid.parse().unwrap(), count.parse().unwrap());
            let found = search(&grid, 2000);
            assert_eq!(found.count, count.min(2000), "{grid}");
            assert_eq!((found.first.is_some(), found.second.is_some()), (count > 0, count > 1));
            assert!(count == 0 || found.first != found.second);
            for solution in found.first.iter().chain(&found.second) {
                assert_eq!((solution.clue_count(), solution.clash()), (81, None));
                assert_eq!(solution.only(grid.filled()), grid);
            }
            for limit in 0..4 {
                assert_eq!(search(&grid, limit).count, count.min(limit));
            }
        }
    }

    #[test]
    fn clashing_empty_and_full_grids_are_answered() {
        assert_eq!(search(&format!("11{}", ".".repeat(79)).parse().unwrap(), 2).count, 0);
        let found = search(&Grid::EMPTY, 2);
        assert_eq!(found.count, 2);
        assert_eq!(search(&found.first.unwrap(), 2), Found { count: 1, second: None, ..found });
    }

    #[test]
    fn a_hidden_contradiction_takes_few_dead_ends_in_any_disguise() {
        let (mut dlx, mut stream) = (Dlx::new(), Stream::new(&[2]));
        let mut grid: Grid = HIDDEN_CONTRADICTION.parse().unwrap();
        for _ in 0..50 {
            assert_eq!(dlx.search(&grid, 2, &Stop::new()).unwrap().count, 0);
            assert!(dlx.dead_ends.iter().sum::<u32>() < 5000, "{grid}");
            grid = Transform::random(&mut stream).apply(&grid);
        }
    }

    #[test]
    fn a_clue_is_needed_exactly_when_blanking_it_adds_solutions() {
        let (mut dlx, mut cells) = (Dlx::new(), Vec::from_iter(Cell::all()));
        let mut grid = search(&Grid::EMPTY, 1).first.unwrap();
        Stream::new(&[3]).shuffle(&mut cells);
        for cell in cells {
            let mut rest = grid;
            rest.set(cell, None);
            let needed = dlx.needs_clue(&grid, cell, &Stop::new()).unwrap();
            assert_eq!(needed, search(&rest, 2).count == 2);
            grid = if needed { grid } else { rest };
        }
        assert!((17..35).contains(&grid.clue_count()));
    }

    #[test]
    fn an_endless_count_can_be_stopped() {
        let stop = Stop::new();
        std::thread::scope(|scope| {
            let counting = scope.spawn(|| Dlx::new().search(&Grid::EMPTY, u64::MAX, &stop));
            std::thread::sleep(std::time::Duration::from_millis(20));
            stop.raise();
            assert_eq!(counting.join().unwrap(), Err(Stopped));
        });
    }
}
