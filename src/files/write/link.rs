//! A link that opens a puzzle in SudokuPad. It holds the whole puzzle, in the JSON of f-puzzles.

use serde_json::{Value, json};

use crate::files::read::fpuzzles_ruleset;
use crate::vocabulary::{
    Constraint, FPuzzles, Item, ListShape, Listing, ProvenSudoku, RegionName, Rules, Sheet, Square,
};

const START: &str = "https://sudokupad.app/fpuzzles";

/// There is none if that format cannot say all the rules, since it would open another puzzle.
pub fn link(puzzle: &ProvenSudoku) -> Option<String> {
    let clues = puzzle.clues();
    let rules = as_said(clues.rules())?;
    let kind = rules.kind();
    let (sheet, houses) = (kind.sheet(), rules.houses());
    let cell = |square| {
        let mut cell = clues
            .get(square)
            .map_or(json!({}), |clue| json!({ "value": clue.value(), "given": true }));
        // Boxes and pieces are the first houses. Only those of a 9x9 go without saying.
        if !kind.has_boxes() || kind.side() != 9 {
            cell["region"] = houses.iter().position(|house| house.squares.contains(&square)).into();
        }
        cell
    };
    let cells = Vec::from_iter(sheet.squares().map(cell));
    let rows = Vec::from_iter(cells.chunks(kind.side()));
    // SudokuPad draws nothing for some rules, such as anti-knight, so the player needs them in words.
    let mut data = json!({ "size": kind.side(), "ruleset": fpuzzles_ruleset(kind), "grid": rows });
    // SudokuPad keeps one character for each cell of a solution, and makes `?` of a number above 9.
    if kind.side() <= 9 {
        data["solution"] = puzzle.solution().values().into();
    }
    for form in kind.constraints().map(|constraint| constraint.rule().fpuzzles()) {
        for switch in form.switches() {
            match switch.split_once(' ') {
                Some((list, word)) => push(&mut data, list, word.into()),
                None => data[switch] = true.into(),
            }
        }
        for listing in form.lists() {
            rules.named(&[listing.name]).for_each(|item| add_item(&mut data, listing, item, sheet));
        }
        if form == FPuzzles::ExtraRegions {
            for window in houses.iter().filter(|it| matches!(it.name, RegionName::Window(_))) {
                push(&mut data, "extraregion", json!({ "cells": names(&window.squares, sheet) }));
            }
        }
    }
    let packed = lz_str::compress_to_base64(data.to_string().as_str());
    Some(format!("{START}{}", packed.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D")))
}

/// `rules`, with each that the format says by another in that one's place. There are none if it would open another
/// puzzle.
fn as_said(rules: &Rules) -> Option<Rules> {
    let mut kind = Some(rules.kind()).filter(|kind| kind.is_plain_size())?;
    let mut items = rules.items().to_vec();
    for constraint in rules.kind().constraints() {
        match constraint.rule().fpuzzles() {
            FPuzzles::Unknown => return None,
            FPuzzles::Backward(other) => {
                kind = kind.without(constraint).with(other).ok()?;
                let names = constraint.rule().items()?.names();
                for item in items.iter_mut().filter(|item| names.contains(&item.name)) {
                    item.squares.reverse();
                    item.name = other.rule().items()?.names()[0];
                }
            }
            FPuzzles::Switches(keys) => {
                // Beside dots, `nonconsecutive` means something else.
                let mut forms = Constraint::ALL.iter().map(|it| it.rule().fpuzzles());
                let has_items = |form: FPuzzles| {
                    form.lists().iter().any(|it| rules.named(&[it.name]).count() > 0)
                };
                if forms.any(|form| form.switches().contains(&keys[0]) && has_items(form)) {
                    return None;
                }
            }
            FPuzzles::Listed { .. } | FPuzzles::ExtraRegions | FPuzzles::RegionsOfCells => {}
        }
    }
    Some(Rules::bare(kind).with_items(items))
}

fn name(square: Square, sheet: Sheet) -> String {
    sheet.coordinates(square).to_string().to_uppercase()
}

fn names(squares: &[Square], sheet: Sheet) -> Value {
    squares.iter().map(|&square| name(square, sheet)).collect()
}

fn push(data: &mut Value, key: &str, value: Value) {
    match data[key].as_array_mut() {
        Some(list) => list.push(value),
        None => data[key] = json!([value]),
    }
}

/// Adds `item` to the list of `listing`.
fn add_item(data: &mut Value, listing: &Listing, item: &Item, sheet: Sheet) {
    let cells = names(&item.squares, sheet);
    let number = item.number().map(|number| number.to_string());
    let outside = || {
        let ((row, column), heading) = sheet.before(&item.squares);
        (format!("R{}C{}", row + 1, column + 1), heading)
    };
    let object = match listing.shape {
        ListShape::Cell => json!({ "cell": cells[0] }),
        ListShape::Edge { is_usual: true, .. } => json!({ "cells": cells }),
        ListShape::Edge { value, .. } => json!({ "cells": cells, "value": value }),
        ListShape::Numbered => json!({ "cells": cells, "value": number }),
        ListShape::Digits => {
            json!({ "cells": cells, "values": Vec::from_iter(item.symbols().iter().map(|it| it.value())) })
        }
        ListShape::Lines => json!({ "lines": [cells] }),
        ListShape::DrawnLines(colour) => {
            let drawn = json!({ "lines": [cells], "outlineC": colour, "width": 0.3, "isNewConstraint": true });
            push(data, "line", drawn);
            json!({ "lines": [cells] })
        }
        ListShape::Arrows => json!({ "cells": [cells[0]], "lines": [cells] }),
        ListShape::BesideLine => json!({ "cell": outside().0, "value": number }),
        ListShape::Diagonal => {
            let (cell, (down, right)) = outside();
            let direction =
                [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat();
            json!({ "cell": cell, "direction": direction, "cells": cells, "value": number })
        }
    };
    push(data, listing.key, object);
}
