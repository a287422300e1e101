//! The text that tells one order from another.

use super::options::{Counted, Order, Symmetries};
use crate::vocabulary::{Band, Goal, Level};

impl Order {
    /// The options that decide what a puzzle is, as text, leaving out those at their default.
    ///
    /// Its hash goes into every puzzle's stream, so the spelling of each option is frozen. A new
    /// option must add nothing while it is at its default.
    pub(super) fn defining_options(&self) -> String {
        let Goal { needs, avoid, hardest, .. } = self.techniques();
        let bands = Vec::from_iter(self.rating.iter().map(|Counted(band, _)| band.to_string()));
        let is_rated = !matches!(*self.rating, [] | [Counted(Band { low: None, high: None }, _)]);
        let techniques = [needs, avoid, hardest];
        let is_graded =
            is_rated || !self.level.is_empty() || techniques.iter().any(|it| !it.is_empty());
        let levels = self.level.iter().filter_map(|Counted(name, _)| self.levels.named(name).ok());
        let symmetry = self.symmetry.and_then(|symmetry| match symmetry {
            // A killer has a half turn by default, so there no symmetry is unusual too.
            Symmetries::One(symmetry) if self.rules.needs_no_clues() => Some(symmetry.to_string()),
            Symmetries::One(symmetry) => unusual(Some(symmetry)),
            Symmetries::Random => Some("random".into()),
        });
        let clues = self.clues.as_ref().map(|clues| format!("{}-{}", clues.start(), clues.end()));
        let options = [
            ("clues", clues),
            ("level", levels.map(level_text).reduce(|all, next| format!("{all},{next}"))),
            ("rating", is_rated.then(|| bands.join(","))),
            ("hardest", unusual(Some(hardest))),
            ("needs", unusual(Some(needs))),
            ("avoid", unusual(Some(avoid))),
            ("symmetry", symmetry),
            ("pattern", self.pattern.map(|pattern| pattern.to_string())),
            ("minimal", self.minimal.then(|| "yes".into())),
            ("fill", unusual(self.fill)),
            ("method", unusual(self.method)),
            ("attempts", self.attempts.map(|attempts| attempts.to_string())),
            ("depth", unusual(self.depth)),
            ("scale", unusual(is_graded.then_some(self.scale))),
            ("rules", unusual(Some(self.rules))),
            ("same-clues", self.same_clues.then(|| "yes".into())),
            ("balanced", self.balanced.then(|| "yes".into())),
            ("backtracks", self.backtracks.map(|band| band.to_string())),
        ];
        let given = options.into_iter().filter_map(|(name, value)| Some((name, value?)));
        given.map(|(name, value)| format!("{name}={value} ")).collect()
    }
}

pub(super) fn level_text(level: &Level) -> String {
    format!("{}({}/{}/{})", level.name(), level.rating(), level.effort(), level.clues())
}

/// The text of `option`, unless it is at its default.
fn unusual<T: Default + PartialEq + ToString>(option: Option<T>) -> Option<String> {
    option.filter(|value| *value != T::default()).map(|value| value.to_string())
}
