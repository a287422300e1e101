//! What each kind of puzzle is called, and how its rules are told.

use itertools::Itertools;

use super::labels::capitalised;
use super::{Labels, Symbols};
use crate::vocabulary::{Alphabet, Constraint, Kind};

impl Labels {
    /// As in "6×6 jigsaw killer".
    pub(crate) fn kind(&self, kind: Kind) -> String {
        let word = |name: &str| self.get(&format!("kinds.{name}"));
        let base = match kind.without_constraints() {
            Kind::CLASSIC if kind.is_classic() => word("classic").into(),
            Kind::CLASSIC => String::new(),
            Kind::STARS_AND_STRIPES | Kind::SAMURAI | Kind::EARTHQUAKE => {
                word(&kind.to_string()).into()
            }
            _ => format!("{0}×{0}", kind.side()),
        };
        capitalised(&format!("{base} {}", kind.constraints().map(|it| word(it.name())).join(" ")))
    }

    /// The name of `kind`, unless that goes without saying.
    pub(crate) fn variant(&self, kind: Kind) -> Option<String> {
        (!kind.is_classic()).then(|| self.kind(kind))
    }

    /// All the rules of `kind`.
    pub(crate) fn rules(&self, kind: Kind, symbols: Symbols) -> String {
        let alphabet = symbols.alphabet(kind);
        let each = match symbols {
            Symbols::Shapes => "rules.each-shape",
            Symbols::Letters => "rules.each-letter",
            Symbols::Digits if kind.alphabet() == Alphabet::Letters => "rules.each-letter",
            Symbols::Digits if alphabet.len() > 9 => "rules.each-large",
            Symbols::Digits => "rules.each-digit",
        };
        let mut each = self
            .fill(each, &[("last", &&alphabet[alphabet.len() - 1..]), ("count", &alphabet.len())]);
        if alphabet.starts_with('0') {
            // In every language the label starts its count with the figure 1.
            each = each.replacen('1', "0", 1);
        }
        let houses = self.fill(
            if kind.has(Constraint::Jigsaw) { "rules.jigsaw" } else { "rules.boxes" },
            &[("each", &each)],
        );
        let own = match kind {
            Kind::STARS_AND_STRIPES | Kind::SAMURAI | Kind::EARTHQUAKE => Some(kind.to_string()),
            _ => letter_values(kind).map(String::from),
        };
        let constraints =
            kind.constraints().filter(|&it| it != Constraint::Jigsaw).map(|it| it.to_string());
        [houses]
            .into_iter()
            .chain(constraints.chain(own).map(|name| self.rule(&name, kind)))
            .join(" ")
    }

    /// The sentence of the rule with this `name`, with the numbers that it has in `kind`.
    fn rule(&self, name: &str, kind: Kind) -> String {
        self.fill(
            &format!("rules.{name}"),
            &[("last", &kind.side()), ("gap", &kind.side().div_ceil(2))],
        )
    }

    /// The rules of `kind` that no line, shade or number of its figure shows, if it has any.
    #[cfg(feature = "print")]
    pub(crate) fn unseen_rules(&self, kind: Kind, symbols: Symbols) -> Option<String> {
        use crate::vocabulary::{Decoration, Rules};
        if kind.star().is_some() {
            // The sentence about the stars makes sense only after the one about the houses.
            return Some(self.rules(kind, symbols.for_kind(kind)));
        }
        let unseen = kind.constraints().filter(|constraint| {
            let mut decorations = Vec::new();
            constraint.rule().draw(&Rules::bare(kind), &mut decorations);
            decorations.contains(&Decoration::Words)
        });
        let names = unseen.map(Constraint::name).chain(letter_values(kind));
        let text = names.map(|name| self.rule(name, kind)).join(" ");
        if text.is_empty() { None } else { Some(text) }
    }

    /// Where a beginner should look first.
    #[cfg(feature = "print")]
    pub(crate) fn advice(&self, kind: Kind, symbols: Symbols) -> String {
        if kind.has(Constraint::Killer) {
            self.fill("rules.advice-killer", &[("sum", &kind.digits().sum())])
        } else if kind.has_bonds() {
            self.get("rules.advice-marks").into()
        } else if symbols == Symbols::Digits && kind.side() <= 9 && kind.has_boxes() {
            self.get("rules.advice").into()
        } else {
            self.get("rules.advice-symbols").into()
        }
    }
}

/// The name of the rule that gives letters their values, if `kind` calculates with any.
fn letter_values(kind: Kind) -> Option<&'static str> {
    let is_mixed = kind.digits().len() > 9 && kind.alphabet() != Alphabet::Letters;
    (kind.has_arithmetic() && is_mixed).then_some("letter-values")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_is_named_as_a_publisher_would() {
        let names = ["9x9", "killer+x", "6x6+jigsaw", "stars-and-stripes"]
            .map(|it| Labels::default().kind(it.parse().unwrap()));
        assert_eq!(names, ["Classic", "Diagonal killer", "6×6 jigsaw", "Stars & Stripes"]);
    }
}
