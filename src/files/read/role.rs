//! What a column is taken to hold, from its name.

use crate::files::read::Claims;
use crate::vocabulary::{Column, Constraint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// A name that often means the puzzle, and sometimes its number or its solution.
    PerhapsPuzzle,
    Solution,
    /// `solutions`: the solution in some sets, and how many there are in others.
    PerhapsSolution,
    Canonical,
    Id,
    Clues,
    Rating,
    Level,
    Technique,
    /// It names the rules.
    Rules,
    /// A name such as `type`, under which some files name a variant.
    PerhapsRules,
    /// The rules in sentences, beside a puzzle whose other fields were all understood.
    Prose,
    /// A link that may hold the puzzle.
    Link,
    /// The column that one rule has to itself.
    Items(Column),
    /// A constraint that only a variant has.
    Constraint,
    Other,
}

/// The column in which the `ruleset` of an f-puzzles file is carried along.
pub const PROSE_COLUMN: &str = "ruleset_text";

/// The start of `name`, in lower case and without spaces and punctuation.
pub fn simplify(name: &str) -> String {
    let letters = name.chars().filter(|mark| mark.is_alphanumeric());
    letters.take(200).flat_map(char::to_lowercase).collect()
}

impl Role {
    pub fn of(name: &str) -> Self {
        let simple = simplify(name);
        match simple.as_str() {
            "puzzle" => Self::Puzzle,
            "puzzles" | "quiz" | "quizzes" | "question" | "questions" | "problem" | "sudoku"
            | "grid" | "board" | "mission" | "unsolved" | "prompt" => Self::PerhapsPuzzle,
            "solution" | "answer" => Self::Solution,
            "solutions" | "answers" | "solved" => Self::PerhapsSolution,
            "canonical" => Self::Canonical,
            "id" => Self::Id,
            "clues" | "givens" | "cluecount" => Self::Clues,
            "rating" => Self::Rating,
            "level" => Self::Level,
            "technique" => Self::Technique,
            "rules" | "rule" | "ruleset" | "variant" | "variants" | "constraints"
            | "constraint" => Self::Rules,
            "kind" | "type" | "mode" | "gametype" | "puzzletype" | "sudokutype" | "boxes"
            | "charset" => Self::PerhapsRules,
            "rulesettext" => Self::Prose,
            "link" => Self::Link,
            "zones" | "extraregion" | "diagonals" | "thermometer" | "thermometers" | "thermos"
            | "arrows" | "inequalities" => Self::Constraint,
            // These keys of f-puzzles are ordinary names for a column.
            "difference" | "ratio" | "even" | "odd" => Self::Other,
            _ if [name, &simple].into_iter().any(Constraint::has_fpuzzles_key) => Self::Constraint,
            _ => Column::OF_ITEMS
                .into_iter()
                .find(|it| it.name() == simple)
                .map_or(Self::Other, Self::Items),
        }
    }

    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle | Self::PerhapsPuzzle)
    }

    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution | Self::PerhapsSolution)
    }

    pub fn is_grid(self) -> bool {
        self.is_puzzle() || self.is_solution() || self == Self::Canonical
    }

    /// Whether a row that has this name is a header.
    pub fn marks_header(self) -> bool {
        self.is_grid() || self == Self::Link
    }

    /// Notes what a field of this role says, unless it is a grid.
    pub fn claim(self, value: &str, claims: &mut Claims) {
        let value = value.trim();
        let (claim, value) = match self {
            _ if value.is_empty() => return,
            Self::Clues => (&mut claims.clues, value.into()),
            Self::Rating => (&mut claims.rating, value.replace(',', ".")),
            Self::Level => (&mut claims.level, value.into()),
            Self::Technique => (&mut claims.technique, value.into()),
            _ => return,
        };
        claim.get_or_insert(value);
    }
}
