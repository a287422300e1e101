//! The steps of a solving path, as the script offers them.
//!
//! The script finds singles and the simpler patterns itself. It offers a step from here only once all the earlier ones
//! have had their effect, and only if the cells that the step speaks of are still as the step found them.

use serde::Serialize;

use super::rules::Region;
use crate::engines::Engine;
use crate::files::wording::{sentence, technique_title};
use crate::runtime::Stop;
use crate::vocabulary::path::{Candidate, Position, Step};
use crate::vocabulary::{ProvenSudoku, Rating, Sudoku, Technique};

/// After a stop, hints give reasons up to this rating. Harder ones can take seconds to find.
const QUICK: Rating = Rating::from_tenths(50);
/// Longer chains are no help in a line of status.
const MOST_CHAIN_LINES: usize = 16;
/// The script finds these on any board.
const SINGLES: [Technique; 4] =
    [Technique::FullHouse, Technique::HiddenSingle, Technique::NakedSingle, Technique::LastInCage];

/// One step that is no single.
#[derive(Serialize)]
pub struct Hint {
    technique: String,
    /// It is in English, so a page in another language has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// The places of its houses among the regions.
    houses: Vec<usize>,
    pattern: Vec<usize>,
    /// The candidates that the reason takes for granted, by cell. A filled cell has none.
    premises: Vec<(usize, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<usize>,
    removes: Vec<(usize, char)>,
    /// Whether it finds the sum of the cells of its pattern, by the rule of 45.
    #[serde(rename = "findsSum", skip_serializing_if = "std::ops::Not::not")]
    finds_sum: bool,
}

/// The solving path, up to the first step that rates above `up_to`.
pub fn steps(
    puzzle: &ProvenSudoku,
    up_to: Option<Rating>,
    engine: &mut Engine,
    stop: &Stop,
) -> Vec<Step> {
    let quick = Some(up_to.map_or(QUICK, |bound| bound.min(QUICK)));
    let path = engine
        .explain(puzzle, up_to, stop)
        .or_else(|_| engine.explain(puzzle, quick, &Stop::new()));
    path.expect("nobody else holds the flag").steps
}

pub fn hints(clues: &Sudoku, steps: &[Step], regions: &[Region], has_reasons: bool) -> Vec<Hint> {
    let mut position = Position::new(clues);
    let mut hints = Vec::new();
    for step in steps {
        if !SINGLES.contains(&step.technique) {
            let hint = hint(clues, &position, step, regions);
            hints.push(if has_reasons { hint } else { Hint { reason: None, ..hint } });
        }
        position.take(step);
    }
    hints
}

fn hint(clues: &Sudoku, position: &Position, step: &Step, regions: &[Region]) -> Hint {
    let kind = clues.kind().standard();
    let sheet = kind.sheet();
    let index = |candidate: &Candidate| sheet.square_at(candidate.cell).index();
    let mut reason = sentence(&step.reason);
    let chains = step.chain_text();
    if (1..=MOST_CHAIN_LINES).contains(&chains.lines().count()) {
        reason = format!("{reason}\n{chains}");
    }
    // The law of leftovers speaks only of the shapes of the regions.
    let has_premises = step.technique != Technique::LawOfLeftovers;
    let named = sheet.squares().filter(|&square| {
        let cell = sheet.coordinates(square);
        has_premises && (step.cells.contains(&cell) || reason.contains(&cell.to_string()))
    });
    let premises = named.map(|square| {
        let marks = position.marks()[square].into_iter().map(|symbol| kind.character(symbol));
        (square.index(), marks.collect())
    });
    let place_of = |name: &String| regions.iter().position(|region| region.name == *name);
    Hint {
        technique: technique_title(step.technique),
        houses: step.houses.iter().filter_map(place_of).collect(),
        pattern: step.cells.iter().map(|&cell| sheet.square_at(cell).index()).collect(),
        premises: premises.collect(),
        reason: Some(reason),
        places: step.placement.as_ref().map(index),
        removes: step
            .removals
            .iter()
            .map(|it| (index(it), kind.character(it.digit.symbol())))
            .collect(),
        finds_sum: step.technique == Technique::RuleOf45,
    }
}
