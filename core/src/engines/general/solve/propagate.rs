//! What follows from some marks without a guess.

use super::sums::Overhangs;
use crate::engines::general::model::{Board, Group, Model};
use crate::vocabulary::{BySquare, Relation, Square, Symbol, SymbolSet};

/// The weight of a square that has seen no dead end. The higher, the less each one counts.
const FIRST_WEIGHT: u32 = 8;

/// The marks contradict the rules.
pub struct DeadEnd;

pub type Outcome = Result<(), DeadEnd>;

/// The candidates of every square. One that has a single candidate is solved.
#[derive(Clone)]
pub struct Marks {
    pub symbols: BySquare<SymbolSet>,
    /// How many candidates each sum had when it was last looked at.
    pub seen: Vec<u16>,
}

impl Marks {
    pub fn solution(&self) -> BySquare<Symbol> {
        self.symbols.iter().filter_map(|symbols| symbols.single()).collect()
    }
}

pub struct Propagator<'a> {
    pub model: &'a Model<'a>,
    board: &'a Board,
    overhangs: Option<Overhangs>,
    /// The solved squares whose peers do not know it yet.
    solved: Vec<Square>,
    has_changed: bool,
    /// Grows with the dead ends that each square takes part in.
    pub weights: BySquare<u32>,
}

impl<'a> Propagator<'a> {
    pub fn new(model: &'a Model<'a>) -> Self {
        let (board, overhangs) = (model.board, Overhangs::new(model));
        let (solved, weights) =
            (Vec::with_capacity(board.sheet.len()), board.sheet.table(FIRST_WEIGHT));
        Self { model, board, overhangs, solved, has_changed: false, weights }
    }

    /// The marks of an empty grid.
    pub fn start(&self) -> Marks {
        Marks {
            symbols: self.board.sheet.table(self.board.symbols),
            seen: vec![0; self.model.sums.all.len()],
        }
    }

    /// Leaves `square` with `symbols`, which are some of its candidates and at least one.
    #[inline(always)]
    pub fn narrow(&mut self, marks: &mut Marks, square: Square, symbols: SymbolSet) {
        (marks.symbols[square], self.has_changed) = (symbols, true);
        if !symbols.has_several() {
            self.solved.push(square);
        }
    }

    /// Takes all candidates but `symbols` from `square`.
    #[inline(always)]
    pub fn keep(&mut self, marks: &mut Marks, square: Square, symbols: SymbolSet) -> Outcome {
        let (before, after) = (marks.symbols[square], marks.symbols[square] & symbols);
        if after.is_empty() {
            return self.fail(&[square]);
        } else if after != before {
            self.narrow(marks, square, after);
        }
        Ok(())
    }

    /// Notes that `squares` contradict each other.
    #[cold]
    pub fn fail(&mut self, squares: &[Square]) -> Outcome {
        squares.iter().for_each(|&it| self.weights[it] = self.weights[it].saturating_add(1));
        Err(DeadEnd)
    }

    /// Deduces until nothing changes. The cheap rules go first, and again after any change.
    pub fn settle(&mut self, marks: &mut Marks) -> Outcome {
        let stages = [Self::houses, Self::counts, Self::neighbours, Self::leftovers, Self::sums];
        let mut deduce = || 'again: loop {
            self.tell_peers(marks)?;
            self.has_changed = false;
            for stage in stages {
                stage(self, marks)?;
                if self.has_changed {
                    continue 'again;
                }
            }
            return Ok(());
        };
        deduce().inspect_err(|_| self.solved.clear())
    }

    fn tell_peers(&mut self, marks: &mut Marks) -> Outcome {
        let board = self.board;
        while let Some(square) = self.solved.pop() {
            let digit = marks.symbols[square] & board.digits;
            for &peer in &board.peers[square] {
                let (before, after) = (marks.symbols[peer], marks.symbols[peer] - digit);
                marks.symbols[peer] = after;
                // Most peers lose nothing or keep several, and one test covers both.
                if (after != before) & !after.has_several() {
                    if after.is_empty() {
                        return self.fail(&[square, peer]);
                    }
                    self.solved.push(peer);
                }
            }
        }
        Ok(())
    }

    /// Hidden singles.
    fn houses(&mut self, marks: &mut Marks) -> Outcome {
        let board = self.board;
        for Group { squares, .. } in &board.groups[board.houses()] {
            let [mut once, mut twice, mut solved] = [SymbolSet::EMPTY; 3];
            for &square in squares {
                let symbols = marks.symbols[square];
                (once, twice) = (once | symbols, twice | once & symbols);
                solved |= if symbols.has_several() { SymbolSet::EMPTY } else { symbols };
            }
            if once != board.symbols {
                return self.fail(squares);
            }
            let hidden = (once - twice - solved) & board.digits;
            if hidden.is_empty() {
                continue;
            }
            for &square in squares {
                match marks.symbols[square] & hidden {
                    SymbolSet::EMPTY => {}
                    several if several.has_several() => return self.fail(squares),
                    digit => self.narrow(marks, square, digit),
                }
            }
        }
        Ok(())
    }

    /// A symbol that a group has often enough goes nowhere else in it, and one that has just enough
    /// spots takes them all.
    fn counts(&mut self, marks: &mut Marks) -> Outcome {
        let board = self.board;
        for &(group, symbol) in &board.counted {
            let (Group { squares, counts, .. }, only) =
                (&board.groups[group], SymbolSet::of(symbol));
            let (mut solved, mut spots, wanted) = (0, 0, counts[symbol.index()]);
            for &square in squares {
                solved += u8::from(marks.symbols[square] == only);
                spots += u8::from(marks.symbols[square].meets(only));
            }
            if solved > wanted || spots < wanted {
                return self.fail(squares);
            } else if solved < spots && (wanted == solved || wanted == spots) {
                for &square in squares {
                    let symbols = marks.symbols[square];
                    if symbols.meets(only) && symbols != only {
                        self.narrow(
                            marks,
                            square,
                            if wanted == spots { only } else { symbols - only },
                        );
                    }
                }
            }
        }
        Ok(())
    }

    /// A digit that is equal or next to every candidate of a square is in none of its neighbours.
    fn neighbours(&mut self, marks: &mut Marks) -> Outcome {
        let board = self.board;
        if !board.has_neighbours {
            return Ok(());
        }
        for square in board.sheet.squares() {
            let forbidden = marks.symbols[square].near_all();
            if forbidden.is_empty() {
                continue;
            }
            for &(other, relation) in &board.partners[square] {
                if relation == Relation::NotConsecutive {
                    self.keep(marks, other, !forbidden).or_else(|_| self.fail(&[square]))?;
                }
            }
        }
        Ok(())
    }

    fn leftovers(&mut self, marks: &mut Marks) -> Outcome {
        for leftovers in self.board.leftovers() {
            let possible = |side: &Vec<_>| {
                side.iter().fold(SymbolSet::EMPTY, |all, &it| all | marks.symbols[it])
            };
            let [inner, outer] = leftovers.sides.each_ref().map(possible);
            if inner != outer {
                let mut squares = leftovers.sides.iter().flatten();
                squares.try_for_each(|&square| self.keep(marks, square, inner & outer))?;
            }
        }
        Ok(())
    }

    fn sums(&mut self, marks: &mut Marks) -> Outcome {
        let Some(overhangs) = self.overhangs.take() else { return Ok(()) };
        let outcome = overhangs.apply(self, marks);
        self.overhangs = Some(overhangs);
        outcome
    }
}
