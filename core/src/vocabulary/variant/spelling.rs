//! Rules as the text of their columns.

use itertools::Itertools;

use super::{Coordinates, Item, ItemValue, Kind, Rules, RulesError, Sheet, Square, Symbol};
use crate::vocabulary::{Column, ItemForm, ItemRule, OwnColumn};

impl Column {
    /// How the one rule that has this column to itself spells its items.
    fn own_spelling(self) -> Option<OwnColumn> {
        let rules = Kind::CLASSIC.wider().flat_map(Kind::item_rules);
        rules.filter_map(|rule| rule.own_column()).find(|own| own.column == self)
    }

    /// Some items, as this column spells them.
    pub(super) fn example(self) -> &'static str {
        self.own_spelling().map_or("even:r1c1/odd:r4c4", |own| own.example)
    }
}

impl Rules {
    /// The text of its `constraints` column, if it has any.
    pub fn constraints(&self) -> Option<String> {
        self.column(Column::Constraints)
    }

    /// The text of one of the columns that hold rules, unless it has nothing for that.
    pub fn column(&self, column: Column) -> Option<String> {
        self.has(column).then(|| self.spelled(column))
    }
}

#[doc(hidden)]
impl Rules {
    fn items_in(&self, column: Column) -> impl Iterator<Item = &Item> {
        let rules = self.kind().item_rules().filter(move |rule| rule.column() == column);
        rules.flat_map(|rule| self.named(rule.names()))
    }

    pub fn has(&self, column: Column) -> bool {
        column == Column::Rules || self.items_in(column).next().is_some()
    }

    pub fn spelled(&self, column: Column) -> String {
        if column == Column::Rules {
            return self.kind().to_string();
        }
        let mut own = self.kind().item_rules().filter_map(|rule| rule.own_column());
        if let Some(own) = own.find(|own| own.column == column) {
            return (own.write)(self);
        }
        let sheet = self.kind().sheet();
        let rules = self.kind().item_rules().filter(|rule| rule.column() == column);
        rules
            .flat_map(|rule| self.named(rule.names()).map(|it| it.spelled(rule.form(), sheet)))
            .join("/")
    }

    /// Adds the items that `text` spells in `column`. The result is not checked.
    pub fn with_column(self, column: Column, text: &str) -> Result<Self, RulesError> {
        let kind = self.kind();
        let Some(rule) = kind.item_rules().find(|rule| rule.column() == column) else {
            return Err(RulesError::Spare(kind, column));
        };
        let items = match rule.own_column() {
            Some(own) => (own.read)(kind, text)?,
            None => item_texts(text).map(|text| item(kind, text)).try_collect()?,
        };
        Ok(self.with_items(items))
    }
}

#[doc(hidden)]
impl Kind {
    /// This kind, with the rule of each item that `text` spells in the column `constraints`. The error is the
    /// name of an item that no rule has.
    pub fn with_rules_of_items(self, text: &str) -> Result<Self, &str> {
        item_texts(text).map(item_name).try_fold(self, |kind, name| {
            // Dots do not tell whether all of them are shown, so that is never assumed.
            let assumes_more = |wider: Self| {
                let showing_all =
                    |kind: Self| kind.bond_rules().filter(|it| it.shows_all()).count();
                showing_all(wider) > showing_all(kind)
            };
            kind.wider()
                .find(|&wider| wider.known_item(name).is_some() && !assumes_more(wider))
                .ok_or(name)
        })
    }

    /// This kind with the rule that has `column` to itself, if the two go together.
    pub fn with_rule_of(self, column: Column) -> Option<Self> {
        self.wider().find(|wider| wider.columns().contains(&column))
    }

    /// The name of one of the items in its column `constraints`, in capitals or not, and the rule that has it.
    fn known_item(self, name: &str) -> Option<(&'static str, &'static dyn ItemRule)> {
        let rules = self.item_rules().filter(|rule| rule.column() == Column::Constraints);
        let mut all = rules.flat_map(|rule| rule.names().iter().map(move |&known| (known, rule)));
        all.find(|(known, _)| known.eq_ignore_ascii_case(name))
    }
}

impl Item {
    /// As the column `constraints` has it.
    pub fn spelled(&self, form: ItemForm, sheet: Sheet) -> String {
        let label = match &self.value {
            ItemValue::None => self.name.into(),
            ItemValue::Number(number) => format!("{}={number}", self.name),
            ItemValue::Symbols(digits) => {
                format!("{}={}", self.name, digits.iter().map(|digit| digit.value()).format(""))
            }
        };
        if form != ItemForm::NumberAndLine {
            return cell_list(label, &self.squares, sheet);
        }
        match sheet.before(&self.squares) {
            ((row, -1), _) => format!("{label}:r{}", row + 1),
            ((_, column), _) => format!("{label}:c{}", column + 1),
        }
    }
}

fn item_texts(text: &str) -> impl Iterator<Item = &str> {
    text.split(['/', ';']).map(str::trim).filter(|it| !it.is_empty())
}

fn item_name(text: &str) -> &str {
    text.split([':', '=']).next().unwrap_or(text).trim()
}

/// The item that `text` spells, such as `even:r1c1`.
fn item(kind: Kind, text: &str) -> Result<Item, RulesError> {
    let name = item_name(text);
    let foreign = || RulesError::ForeignItem(kind, name.chars().take(40).collect());
    let (known, rule) = kind.known_item(name).ok_or_else(foreign)?;
    let form = rule.form();
    let unreadable = || {
        let rest = match form {
            ItemForm::Cells => ":r1c1r1c2",
            ItemForm::NumberAndCells => "=13:r2c1r1c2",
            ItemForm::DigitsAndCells => "=226:r1c1r1c2r2c1r2c2",
            ItemForm::NumberAndLine => "=7:c2",
        };
        RulesError::UnreadableItem(text.chars().take(40).collect(), format!("{known}{rest}"))
    };
    let (label, mut place) = text.split_once(':').ok_or_else(unreadable)?;
    let value = value(form, label.split_once('=').map(|(_, value)| value.trim()));
    let mut squares = if form == ItemForm::NumberAndLine {
        line(kind.sheet(), std::mem::take(&mut place)).unwrap_or_default()
    } else {
        take_squares(kind, Column::Constraints, &mut place)?
    };
    if squares.is_empty() || !place.is_empty() {
        return Err(unreadable());
    }
    if !rule.has_order() {
        squares.sort_unstable();
    }
    Ok(Item { name: known, squares, value: value.ok_or_else(unreadable)? })
}

/// What stands after the `=` of an item, if that suits its `form`.
fn value(form: ItemForm, text: Option<&str>) -> Option<ItemValue> {
    match form {
        ItemForm::Cells => text.is_none().then_some(ItemValue::None),
        ItemForm::NumberAndCells | ItemForm::NumberAndLine => {
            Some(ItemValue::Number(text?.parse::<u16>().ok()?.into()))
        }
        ItemForm::DigitsAndCells => {
            let figures = text?.chars().filter(|mark| ![' ', ','].contains(mark)).sorted();
            let digits = figures.map(|figure| Symbol::new(figure.to_digit(10)? as u8));
            digits.collect::<Option<_>>().map(ItemValue::Symbols)
        }
    }
}

/// The squares of the row or the column that `text` names, such as `c2`. There are none outside the grid.
fn line(sheet: Sheet, text: &str) -> Option<Vec<Square>> {
    let (letter, number) = text.trim().split_at_checked(1)?;
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    match letter {
        "r" | "R" => Some(sheet.row(index)),
        "c" | "C" => Some(sheet.column(index)),
        _ => None,
    }
}

/// As in `12:r1c1r1c2`.
pub fn cell_list(label: impl std::fmt::Display, squares: &[Square], sheet: Sheet) -> String {
    format!("{label}:{}", squares.iter().map(|&square| sheet.coordinates(square)).format(""))
}

/// Each number or `?` in `text`, with the cells after it. Any punctuation may stand between them.
pub fn numbered_lists(
    kind: Kind,
    column: Column,
    mut text: &str,
) -> Result<Vec<(&str, Vec<Square>)>, RulesError> {
    let mut lists = Vec::new();
    skip_punctuation(&mut text);
    while !text.is_empty() || lists.is_empty() {
        let length = text.bytes().take_while(|&it| it.is_ascii_digit() || it == b'?').count();
        let number;
        (number, text) = text.split_at(length);
        let squares = take_squares(kind, column, &mut text)?;
        if number.is_empty() || squares.is_empty() {
            return Err(RulesError::Unreadable(column));
        }
        lists.push((number, squares));
    }
    Ok(lists)
}

/// Takes the cells at the start of `text`, and the punctuation around them.
fn take_squares(kind: Kind, within: Column, text: &mut &str) -> Result<Vec<Square>, RulesError> {
    let mut squares = Vec::new();
    skip_punctuation(text);
    while text.starts_with(['r', 'R']) {
        let mut take = |letters: [char; 2]| {
            *text = text.strip_prefix(letters)?;
            usize::from(take_digits(text).parse::<u16>().ok()?).checked_sub(1)
        };
        let place = take(['r', 'R']).zip(take(['c', 'C']));
        let (row, column) = place.ok_or(RulesError::Unreadable(within))?;
        let outside = RulesError::Outside(within, Coordinates { row, column });
        squares.push(kind.sheet().at(row, column).ok_or(outside)?);
        skip_punctuation(text);
    }
    Ok(squares)
}

fn skip_punctuation(text: &mut &str) {
    *text = text.trim_start_matches(|mark: char| !mark.is_alphanumeric() && mark != '?');
}

fn take_digits<'a>(text: &mut &'a str) -> &'a str {
    let digits;
    (digits, *text) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    digits
}
