//! A link that opens a puzzle in SudokuPad. It holds the whole puzzle, in the JSON of f-puzzles.

use serde_json::{Value, json};

use crate::files::read::fpuzzles_ruleset;
use crate::vocabulary::{FPuzzles, Item, ProvenSudoku, RegionName, Square};

const START: &str = "https://sudokupad.app/fpuzzles";

/// There is none if that format cannot say all the rules, since it would open another puzzle.
pub fn link(puzzle: &ProvenSudoku) -> Option<String> {
    let (clues, kind) = (puzzle.clues(), Some(puzzle.kind()).filter(|kind| kind.is_plain_size())?);
    let (sheet, houses) = (kind.sheet(), clues.rules().houses());
    let names = |squares: &[Square]| {
        Value::from_iter(squares.iter().map(|&it| sheet.coordinates(it).to_string().to_uppercase()))
    };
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
    for rule in kind.constraints().map(|constraint| constraint.rule()) {
        match rule.fpuzzles() {
            FPuzzles::Switches(keys) => keys.iter().for_each(|&key| data[key] = true.into()),
            FPuzzles::Numbered(key) => {
                let item = |item: &Item| json!({ "cells": names(&item.squares), "value": item.number().map(|it| it.to_string()) });
                data[key] = clues.rules().named(rule.items()?.names()).map(item).collect();
            }
            FPuzzles::ExtraRegions => {
                let windows = houses.iter().filter(|it| matches!(it.name, RegionName::Window(_)));
                data["extraregion"] =
                    windows.map(|it| json!({ "cells": names(&it.squares) })).collect();
            }
            FPuzzles::RegionsOfCells => {}
            FPuzzles::Unknown => return None,
        }
    }
    let packed = lz_str::compress_to_base64(data.to_string().as_str());
    Some(format!("{START}{}", packed.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D")))
}
