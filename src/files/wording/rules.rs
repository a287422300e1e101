//! What each kind of puzzle is called, and how its rules are told.

use itertools::Itertools;

use super::labels::capitalised;
use super::{Labels, Lettering, Symbols};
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

    /// The name of `kind`, which may be a wordoku.
    #[cfg(feature = "print")]
    pub(crate) fn kind_in(&self, kind: Kind, lettering: Lettering) -> String {
        if !lettering.has_word(kind) {
            return self.kind(kind);
        }
        capitalised(&format!(
            "{} {}",
            self.variant(kind).unwrap_or_default(),
            self.get("words.name")
        ))
    }

    /// All the rules of `kind`.
    pub(crate) fn rules(&self, kind: Kind, lettering: Lettering) -> String {
        let symbols = lettering.symbols(kind);
        let alphabet = symbols.alphabet(kind);
        let each = match symbols {
            _ if lettering.has_word(kind) => "words.each",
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
        let (adults, children) = if kind.has(Constraint::Jigsaw) {
            ("rules.jigsaw", "children.jigsaw")
        } else {
            ("rules.boxes", "children.boxes")
        };
        let houses =
            if lettering.is_for_children() { self.for_children(children, adults) } else { adults };
        let houses = self.fill(houses, &[("each", &each)]);
        let own = match kind {
            Kind::STARS_AND_STRIPES | Kind::SAMURAI | Kind::EARTHQUAKE => Some(kind.to_string()),
            _ => letter_values(kind).map(String::from),
        };
        let constraints =
            kind.constraints().filter(|&it| it != Constraint::Jigsaw).map(|it| it.to_string());
        [houses]
            .into_iter()
            .chain(constraints.chain(own).map(|name| self.rule(&name, kind)))
            .chain(self.word_rule(kind, lettering))
            .join(" ")
    }

    fn word_rule(&self, kind: Kind, lettering: Lettering) -> Option<String> {
        lettering.has_word(kind).then(|| self.get("words.rule").into())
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
    pub(crate) fn unseen_rules(&self, kind: Kind, lettering: Lettering) -> Option<String> {
        use crate::vocabulary::{Decoration, Rules};
        if kind.star().is_some() {
            // The sentence about the stars makes sense only after the one about the houses.
            return Some(self.rules(kind, lettering));
        }
        let unseen = kind.constraints().filter(|constraint| {
            let mut decorations = Vec::new();
            constraint.rule().draw(&Rules::bare(kind), &mut decorations);
            decorations.contains(&Decoration::Words)
        });
        let names = unseen.map(Constraint::name).chain(letter_values(kind));
        let text = names
            .map(|name| self.rule(name, kind))
            .chain(self.word_rule(kind, lettering))
            .join(" ");
        if text.is_empty() { None } else { Some(text) }
    }

    /// Where a beginner should look first.
    #[cfg(feature = "print")]
    pub(crate) fn advice(&self, kind: Kind, lettering: Lettering) -> String {
        let symbols = lettering.symbols(kind);
        if kind.has(Constraint::Killer) {
            self.fill("rules.advice-killer", &[("sum", &kind.digits().sum())])
        } else if kind.has_bonds() {
            self.get("rules.advice-marks").into()
        } else if lettering.is_for_children() && lettering.has_key(kind) {
            self.get(self.for_children("children.advice", "rules.advice-symbols")).into()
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
