//! Sudoku in ipuz. Its size, zones and cages become the fields that a table would have, and a member
//! that is not known is refused by name.

use itertools::Itertools;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::values::{Item, cell, scalar};
use crate::files::read::declared::{add_zones, is_description, is_unset};
use crate::files::read::{Doubt, Refusal, Sink, excerpt, is_plain_rules};
use crate::vocabulary::{self, Alphabet, Constraint, Kind, RegionName, Rules, SquareSet};

/// The members that say what the puzzle is.
const USED: [&str; 8] =
    ["kind", "puzzle", "solution", "boxes", "zones", "cages", "charset", "empty"];

/// The members whose sentences may hold a rule.
const PROSE: [&str; 3] = ["intro", "notes", "explanation"];
/// The members that hold no rule. Those that are text are carried along, as is the prose.
const HARMLESS: &str = "version copyright publisher publication uniqueid annotation editor origin \
    block styles checksum saved volatile dimensions displaycharset showoperators cageborder";
/// Just outside the largest grid.
const BEYOND: usize = 17;

/// A zone or a cage. Its places are a column and a row.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Area {
    #[serde(default)]
    cells: Vec<[usize; 2]>,
    rect: Option<[usize; 4]>,
    /// Its first place, the step to the next, and how many there are.
    line: Option<([usize; 2], [i8; 2], usize)>,
    value: Option<Value>,
    operator: Option<String>,
    #[serde(rename = "style")]
    _style: Option<IgnoredAny>,
}

/// Names, and a value for each.
type Fields = (Vec<String>, Vec<String>);

pub struct Puzzle<'a>(&'a [Item<'a>]);

impl<'a> Puzzle<'a> {
    /// The object with these `members`, if it is an ipuz Sudoku.
    pub fn of(members: &'a [Item<'a>]) -> Option<Self> {
        let kind = members.iter().find(|item| item.name == "kind")?.value;
        let is_sudoku = kind.replace('\\', "").contains("ipuz.org/sudoku");
        (is_sudoku && kind.starts_with('[')).then_some(Self(members))
    }

    /// Its fields, or `None` if it is classic and can be read as any other object. `sink` is told of
    /// any doubt.
    pub fn read(&self, sink: &mut Sink) -> Result<Option<Fields>, Refusal> {
        for Item { name, value } in self.0 {
            if PROSE.contains(&&**name) {
                if !is_plain_rules(value) {
                    sink.doubt.get_or_insert(Doubt::Prose);
                }
            } else if name == "puzzle" && value.contains("\"style\"") {
                sink.doubt = Some(Doubt::Sign("styled cells".into()));
            } else if !is_known(name) && !serde_json::from_str(value).is_ok_and(|it| is_unset(&it))
            {
                return Err(Refusal::Variant(excerpt(name)));
            }
        }
        let kinds: Vec<String> = self.member("kind")?.unwrap_or_default();
        let variants = Vec::from_iter(kinds.iter().map(|kind| {
            let variant = kind.split_once("ipuz.org/sudoku").map_or(&**kind, |(_, rest)| rest);
            variant.split('#').next().unwrap_or_default().trim_start_matches('/')
        }));
        let is_plain = variants.iter().all(|variant| variant.is_empty())
            && self.0.iter().all(|it| it.name != "zones" && it.name != "cages");
        let rows = self.member::<Vec<Vec<IgnoredAny>>>("puzzle").ok().flatten().unwrap_or_default();
        // A classic puzzle that has lost a row is reported as any other grid.
        let is_square = rows.iter().any(|row| row.len() == rows.len());
        if !is_square || (is_plain && rows.len() == 9) {
            return Ok(None);
        }
        self.fields(rows.len(), &variants).map(Some)
    }

    fn member<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let value = self
            .0
            .iter()
            .find(|item| item.name == name)
            .map(|item| serde_json::from_str(item.value));
        value.transpose().map_err(|error| Refusal::Invalid {
            format: "ipuz",
            cause: format!("in {name}, {error}"),
        })
    }

    fn fields(&self, side: usize, variants: &[&str]) -> Result<Fields, Refusal> {
        let mut kind =
            Kind::of_side(side).ok_or_else(|| Refusal::Variant(format!("{side}x{side}")))?;
        for &variant in variants {
            kind = match variant {
                "" => kind,
                "diagonalsudoku" => kind.with(Constraint::Diagonals)?,
                "hypersudoku" => kind.with(Constraint::Windoku)?,
                "jigsawsudoku" => kind.with(Constraint::Jigsaw)?,
                "killersudoku" => kind.with(Constraint::Killer)?,
                other => return Err(Refusal::Variant(excerpt(other))),
            };
        }
        // Writers disagree on whether places count from 1 or from 0.
        let rules =
            self.zones(kind, 1).or_else(|refusal| self.zones(kind, 0).map_err(|_| refusal))?;
        let cages = self.cages(side)?;
        kind =
            if cages.is_empty() { rules.kind() } else { rules.kind().with(Constraint::Killer)? };
        let own = [
            ("rules", kind.to_string()),
            ("puzzle", self.grid("puzzle", side)?),
            ("regions", rules.regions().unwrap_or_default()),
            ("cages", cages),
            ("solution", self.grid("solution", side)?),
        ];
        let others = self.0.iter().filter(|item| !USED.contains(&&*item.name));
        let others =
            others.filter_map(|item| Some((item.name.to_string(), scalar(item.value)?.into())));
        Ok(own.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(others).unzip())
    }

    /// The cells of the member `name`, in rows.
    fn grid(&self, name: &str, side: usize) -> Result<String, Refusal> {
        let blank =
            self.0.iter().find(|item| item.name == "empty").and_then(|item| scalar(item.value));
        let charset =
            self.member::<String>("charset")?.filter(|charset| charset.chars().count() == side);
        // Our own alphabets stay as they are, and any other becomes the standard one.
        let own = Alphabet::ALL.into_iter().find(|it| Some(it.characters()) == charset.as_deref());
        let written = own.unwrap_or_default().characters();
        let sign = |value: &Value| {
            let sign = cell(value, blank.as_deref().unwrap_or_default()).unwrap_or('#');
            let listed = charset
                .as_ref()
                .filter(|_| !value.is_number())
                .and_then(|it| it.chars().position(|it| it == sign));
            match listed.and_then(|place| written.chars().nth(place)) {
                None if sign == '0' => '.',
                listed => listed.unwrap_or(sign).to_ascii_uppercase(),
            }
        };
        let rows: Vec<Vec<Value>> = self.member(name)?.unwrap_or_default();
        Ok(Vec::from_iter(rows.iter().map(|row| String::from_iter(row.iter().map(sign)))).join(" "))
    }

    /// `kind` with the constraints that its zones add, and with its pieces if it is a jigsaw. Places
    /// count from `first`.
    fn zones(&self, kind: Kind, first: usize) -> Result<Rules, Refusal> {
        let (sheet, unknown) = (kind.sheet(), || Refusal::Variant("zones".into()));
        let squares = |zone: &Area| {
            zone.places()
                .map(|[column, row]| sheet.at(row.wrapping_sub(first), column.wrapping_sub(first)))
                .collect()
        };
        let zones: Option<Vec<SquareSet>> =
            self.member::<Vec<_>>("zones")?.iter().flatten().map(squares).collect();
        let mut zones = zones.ok_or_else(unknown)?;
        let houses = |kind| {
            Rules::bare(kind)
                .houses()
                .into_iter()
                .map(|it| (it.name, SquareSet::from_iter(it.squares)))
        };
        let kind = add_zones(kind, &zones);
        let is_jigsaw = kind.has(Constraint::Jigsaw) || self.member("boxes")? == Some(false);
        let is_implied = |name| !is_jigsaw || !matches!(name, RegionName::Box(..));
        zones.retain(|&zone| !houses(kind).any(|(name, house)| house == zone && is_implied(name)));
        if !is_jigsaw {
            return if zones.is_empty() { Ok(Rules::bare(kind)) } else { Err(unknown()) };
        } else if zones.len() != kind.side() {
            return Err(Refusal::Variant("no boxes".into()));
        }
        let zone_of = |square| zones.iter().position(|zone| zone.contains(square));
        let pieces = vocabulary::Item::pieces(sheet.squares().map(zone_of));
        Ok(Rules::bare(kind.with(Constraint::Jigsaw)?).with_items(pieces))
    }

    /// The cages, as their column spells them.
    fn cages(&self, side: usize) -> Result<String, Refusal> {
        let cages: Vec<Area> = self.member("cages")?.unwrap_or_default();
        let shift = 1 - self.first_place(&cages, side)?;
        let name = |place: [usize; 2]| {
            let [column, row] = place.map(|it| it.saturating_add(shift));
            format!("r{row}c{column}")
        };
        let cage = |cage: &Area| {
            if cage.operator.as_deref().is_some_and(|operator| operator != "+") {
                return Err(Refusal::Variant("a cage that is no sum".into()));
            }
            let sum = cage.value.as_ref().map_or("?".into(), Value::to_string);
            Ok(format!("{sum}:{}", String::from_iter(cage.places().map(name))))
        };
        Ok(cages.iter().map(cage).collect::<Result<Vec<_>, Refusal>>()?.join("/"))
    }

    /// Whether the places of `cages` count from 0 or from 1. One at an edge shows it, or else the solution does.
    fn first_place(&self, cages: &[Area], side: usize) -> Result<usize, Refusal> {
        let numbers = || cages.iter().flat_map(Area::places).flatten();
        if numbers().any(|number| number == 0) {
            return Ok(0);
        }
        if cages.is_empty() || numbers().any(|number| number >= side) {
            return Ok(1);
        }
        let solution = self.grid("solution", side)?;
        let rows = Vec::from_iter(solution.split(' '));
        let fits = |cage: &Area, first: usize| {
            let digit = |[column, row]: [usize; 2]| {
                rows.get(row - first)?.chars().nth(column - first)?.to_digit(BEYOND as u32)
            };
            let digits: Option<Vec<u32>> = cage.places().map(digit).collect();
            digits.is_some_and(|digits| {
                let sum: u32 = digits.iter().sum();
                digits.iter().all_unique() && cage.value.as_ref().is_none_or(|it| *it == sum)
            })
        };
        let first = [1, 0].into_iter().find(|&first| cages.iter().all(|cage| fits(cage, first)));
        first.ok_or_else(|| Refusal::Invalid {
            format: "ipuz",
            cause: "neither its cages nor a solution show whether places count from 0 or from 1"
                .into(),
        })
    }
}

fn is_known(name: &str) -> bool {
    USED.contains(&name) || HARMLESS.split(' ').any(|it| it == name) || is_description(name)
}

impl Area {
    fn places(&self) -> impl Iterator<Item = [usize; 2]> {
        let rect = self.rect.into_iter().flat_map(|[left, top, right, bottom]| {
            (top..=bottom.min(BEYOND))
                .flat_map(move |row| (left..=right.min(BEYOND)).map(move |column| [column, row]))
        });
        let line = self.line.into_iter().flat_map(|(start, step, length)| {
            (0..length.min(BEYOND) as isize).map(move |n| {
                [0, 1].map(|axis| start[axis].wrapping_add_signed(n * isize::from(step[axis])))
            })
        });
        self.cells.iter().copied().chain(rect).chain(line)
    }
}
