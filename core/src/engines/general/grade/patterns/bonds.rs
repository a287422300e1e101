//! What one dot, line or outside clue says of its digits. Each rule has its own technique, and the same looks.

use super::{Effect, Evidence, Finding, Position};
use crate::engines::general::model::Fitting;
use crate::vocabulary::{Bond, Law, Symbol, SymbolSet, Technique, ones};

/// A cell that its bond leaves no more digits than this is filled without pencil marks.
const FEW: usize = 3;

/// A way to look at a bond, from the easiest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    /// At the bond and its filled cells, but at no pencil marks.
    Plain,
    /// At the marks of two cells at a time.
    Pairs,
    Triples,
    /// For a digit that it must hold, which no cell can hold that sees all its spots.
    Pointing,
    /// At the marks of all its cells.
    Whole,
    /// At each candidate in turn, with what that takes from the cells of the bond that it sees.
    Trying,
}

impl Look {
    /// Each look, with the tenths that its steps rate.
    pub const ALL: [(Self, u8); 6] = [
        (Self::Plain, 13),
        (Self::Pairs, 16),
        (Self::Triples, 21),
        (Self::Pointing, 24),
        (Self::Whole, 27),
        (Self::Trying, 29),
    ];

    /// The least look that takes in the marks of `bond`.
    fn for_marks(position: &Position<'_>, Bond { sort, law, squares }: &Bond) -> Self {
        let is_open = |square: &&_| position.blanks.contains(**square);
        let open = squares.iter().filter(is_open).count();
        let at_once = match law {
            _ if !sort.is_drawn => usize::MAX,
            Law::Steps(_) | Law::Run => open.min(3),
            Law::Total(_) | Law::FirstIsTotal => open,
            Law::Contains(_) => 2,
            Law::Between(_) => {
                let is_crust =
                    |square: &&_| [1, squares.len()].contains(&position.solution[**square].value());
                2 + squares.iter().filter(is_open).filter(is_crust).count()
            }
        };
        match at_once {
            ..=2 => Self::Pairs,
            3 => Self::Triples,
            _ => Self::Whole,
        }
    }
}

/// The first step of this `look`, in a bond that has this `technique`.
pub fn find(position: &mut Position<'_>, technique: Technique, look: Look) -> Option<Finding> {
    let bit = 1 << look as u8;
    for (number, bond) in position.model.bonds.all.iter().enumerate() {
        if position.bonds[number].searched & bit == 0 && bond.sort.technique == technique {
            if bond.squares.iter().any(|&square| position.blanks.contains(square))
                && let Some(finding) = look_at(position, number, look)
            {
                return Some(finding);
            }
            position.bonds[number].searched |= bit;
        }
    }
    None
}

fn look_at(position: &mut Position<'_>, number: usize, look: Look) -> Option<Finding> {
    let bonds = &position.model.bonds;
    let bond = &bonds.all[number];
    let fitting = match look {
        Look::Plain | Look::Pointing if !bond.sort.is_drawn => return None,
        Look::Plain => match position.bonds[number].plain {
            Some(known) => known,
            None => {
                let fitting = bonds.fitting(number, &position.bond_marks(number, look))?;
                *position.bonds[number].plain.insert(fitting)
            }
        },
        Look::Pointing => return pointing(position, number),
        Look::Trying => tried(position, number)?,
        _ if Look::for_marks(position, bond) != look => return None,
        _ => bonds.fitting(number, &position.bond_marks(number, look))?,
    };
    let fitting = bond.squares.iter().copied().zip(fitting);
    let placement = fitting.clone().find_map(|(square, digits)| {
        let is_evident = digits.len() <= FEW.min(position.board.digits.len() / 2);
        let digit = (digits & position.marks[square]).single()?;
        // A naked single that the bond has no part in is no step of the bond.
        let has_part = position.marks[square].has_several() || (look == Look::Plain && is_evident);
        (has_part && (is_evident || look > Look::Plain)).then_some(Effect::place(square, digit))
    });
    let effect =
        placement.or_else(|| position.removal(fitting.map(|(square, it)| (square, !it))))?;
    Some(effect.because(Evidence::Bond { bond: number, look }))
}

fn pointing(position: &Position<'_>, number: usize) -> Option<Finding> {
    let bonds = &position.model.bonds;
    let bond @ Bond { law, squares, .. } = &bonds.all[number];
    // A sandwich's house holds every digit, so that is plain pointing. No player sees it in a long sum.
    if matches!(law, Law::Between(_)) || Look::for_marks(position, bond) == Look::Whole {
        return None;
    }
    let marks = position.bond_marks(number, Look::Whole);
    let open = squares.iter().fold(SymbolSet::EMPTY, |all, &square| all | position.marks[square]);
    open.into_iter().find_map(|digit| {
        let spots =
            squares.iter().copied().filter(|&square| position.marks[square].contains(digit));
        if position.model.seeing_all(spots.clone(), position.holders(digit)).is_empty() {
            return None;
        }
        let mut without = marks;
        for (marks, &square) in without.iter_mut().zip(squares) {
            *marks -= SymbolSet::of(digit) & position.marks[square];
        }
        if bonds.fitting(number, &without).is_some() {
            return None;
        }
        Some(
            position
                .removal_around(digit, spots)?
                .because(Evidence::BondPointing { bond: number, digit }),
        )
    })
}

/// The candidates of a line that leave it a way, once no two cells that see each other hold the same digit.
fn tried(position: &Position<'_>, number: usize) -> Option<Fitting> {
    let bonds = &position.model.bonds;
    let Bond { law, squares, .. } = &bonds.all[number];
    if squares.len() < 3 || !matches!(law, Law::Steps(_) | Law::FirstIsTotal) {
        return None;
    }
    let marks = position.bond_marks(number, Look::Trying);
    let has_way = |place: usize, digit: Symbol| {
        let mut left = marks;
        left[place] = SymbolSet::of(digit);
        while let Some(fitting) = bonds.fitting(number, &left) {
            left = fitting;
            for (marks, &sight) in fitting.into_iter().zip(&bonds.sights[number]) {
                if !marks.has_several() {
                    ones(sight).for_each(|other| left[other] -= marks);
                }
            }
            if left == fitting {
                return true;
            }
        }
        false
    };
    Some(std::array::from_fn(|place| {
        let is_kept =
            |&digit: &Symbol| position.solution[squares[place]] == digit || has_way(place, digit);
        marks[place].into_iter().filter(is_kept).collect()
    }))
}
