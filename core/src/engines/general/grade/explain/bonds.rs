//! The sentence for a step of a dot, a line or an outside clue.

use itertools::Itertools;

use super::words::{Description, LISTED, Words};
use crate::engines::general::grade::Effect;
use crate::engines::general::grade::patterns::bonds::Look;
use crate::engines::general::model::laws;
use crate::runtime::{all_of, any_of};
use crate::vocabulary::{Bond, Law, Square, SquareSet, Symbol, SymbolSet};

impl Words<'_> {
    pub fn bond(&self, bond: usize) -> String {
        self.0.model.bonds.all[bond].title(self.0.board.sheet)
    }

    /// The bond, what it demands, and the digits that it has already.
    fn demand(&self, number: usize) -> String {
        let position = self.0;
        let Bond { sort, law, squares } = &position.model.bonds.all[number];
        let side = position.board.kind.side();
        let says = match law {
            Law::Total(total) => format!("adds up to {total}"),
            Law::Between(total) => format!("has a sum of {total} between 1 and {side}"),
            Law::Contains(listed) => {
                format!("must have {} around it", all_of(listed.iter().map(|it| it.value())))
            }
            _ => sort.says.replace("{gap}", &side.div_ceil(2).to_string()),
        };
        let filled = squares.iter().filter(|&&square| !position.blanks.contains(square));
        let filled = all_of(
            filled.map(|&it| format!("{}={}", self.cell(it), position.solution[it].value())),
        );
        let has = if filled.is_empty() { filled } else { format!(", and has {filled}") };
        format!("{} {says}{has}", self.bond(number))
    }

    pub fn bond_step(&self, number: usize, look: Look, effect: &Effect) -> Description {
        let position = self.0;
        let bond = &position.model.bonds.all[number];
        let marks = position.bond_marks(number, look);
        let fitting = position.model.bonds.fitting(number, &marks).unwrap_or(marks);
        let spelled = |digits: SymbolSet| any_of(digits.into_iter().map(Symbol::value));
        let changed = match effect {
            Effect::Place(placed) => SquareSet::from_iter([placed.square]),
            Effect::Remove(all) => all.iter().map(|&(square, _)| square).collect(),
        };
        let open = bond
            .squares
            .iter()
            .zip(marks)
            .zip(fitting)
            .filter(|it| position.blanks.contains(*it.0.0));

        let mut clauses = vec![self.demand(number)];
        if look > Look::Plain {
            // One cell's marks are no reason for what goes from them.
            let premises =
                open.clone().filter(|it| changed.len() > 1 || !changed.contains(*it.0.0));
            let premises = premises.filter(|((_, marks), _)| *marks != position.board.digits);
            let premises = premises
                .map(|((&it, marks), _)| format!("{} holds {}", self.cell(it), spelled(marks)));
            clauses.push(premises.take(LISTED).join(", "));
        }
        clauses.extend(self.ways(number, &marks[..bond.squares.len()]));
        let so = match effect {
            Effect::Place(placed) => {
                let fits = open
                    .clone()
                    .find(|it| *it.0.0 == placed.square)
                    .map(|it| it.1)
                    .unwrap_or_default();
                let (cell, digit) = (self.cell(placed.square), placed.symbol.value());
                if fits.has_several() && look == Look::Plain {
                    format!("{cell} is {}, and of those only {digit} is left there", spelled(fits))
                } else {
                    format!("of the candidates of {cell} only {digit} fits")
                }
            }
            Effect::Remove(all) => {
                let verdict = |&(square, lost): &(Square, SymbolSet)| {
                    let fits = open.clone().find(|it| *it.0.0 == square).map_or(!lost, |it| it.1);
                    let (left, barred) = match look {
                        Look::Plain => (fits, position.board.digits - fits),
                        _ => (position.marks[square] - lost, lost),
                    };
                    (verdict(left, barred), self.cell(square))
                };
                let verdicts = all.iter().map(verdict).chunk_by(|(verdict, _)| verdict.clone());
                let sentence = |(verdict, cells)| {
                    format!("{} {verdict}", all_of(Iterator::map(cells, |(_, cell)| cell)))
                };
                verdicts.into_iter().map(sentence).join(", and ")
            }
        };
        if look == Look::Trying {
            clauses.push("its cells that see each other must differ".into());
        }
        clauses.retain(|clause| !clause.is_empty());
        (bond.squares.iter().collect(), format!("{}; so {so}", clauses.join("; ")))
    }

    /// What a player works out on the way, if the law calls for that.
    fn ways(&self, number: usize, marks: &[SymbolSet]) -> Option<String> {
        let bonds = &self.0.model.bonds;
        let sight = &bonds.sights[number];
        let values = |digits: SymbolSet| digits.into_iter().map(Symbol::value);
        let between = |bounds: std::ops::RangeInclusive<u32>| {
            format!("at least {} and at most {}", bounds.start(), bounds.end())
        };
        match bonds.all[number].law {
            Law::FirstIsTotal => {
                let bounds = laws::sum_bounds(&marks[1..], &laws::without_first(sight));
                (marks.len() > 2).then(|| format!("its shaft makes at least {}", bounds.start()))
            }
            Law::Total(_) => {
                Some(format!("its cells make {}", between(laws::sum_bounds(marks, sight))))
            }
            Law::Run => Some(format!(
                "the run is {}",
                any_of(laws::runs(marks).map(|it| values(it.0).join("")))
            )),
            Law::Between(total @ 1..) => {
                let mut fillings = Vec::new();
                laws::each_sandwich(total, marks, |inside, _| {
                    fillings.push(values(inside).join("+"))
                });
                fillings.dedup();
                Some(match fillings.len() {
                    ..=LISTED => format!("that sum can only be {}", any_of(fillings)),
                    count => format!("{count} sets of digits fit"),
                })
            }
            Law::Between(_) | Law::Steps(_) | Law::Contains(_) => None,
        }
    }

    pub fn bond_pointing(&self, number: usize, digit: Symbol) -> Description {
        let squares = SquareSet::from_iter(&self.0.model.bonds.all[number].squares);
        let spots =
            any_of((squares & self.0.holders(digit)).iter().map(|square| self.cell(square)));
        let reason = format!(
            "{}; every way to fill it puts {} in {spots}, so no cell that sees them all can hold it",
            self.demand(number),
            digit.value()
        );
        (squares, reason)
    }
}

/// What is said of a cell that has some digits `left`, and others `barred`. It takes the shortest way to put it.
fn verdict(left: SymbolSet, barred: SymbolSet) -> String {
    let values = |digits: SymbolSet| digits.into_iter().map(Symbol::value);
    match values(left).minmax().into_option() {
        Some((low, high)) if left.len() > 2 && barred.len() > 1 && high - low < left.len() => {
            format!("can only be {low} to {high}")
        }
        _ if left.len() < barred.len() => format!("can only be {}", any_of(values(left))),
        _ => format!("cannot be {}", any_of(values(barred))),
    }
}
