//! One puzzle as ipuz.

use std::io;

use serde_json::{Value, json};

use crate::engines::Engine;
use crate::runtime::Stop;
use crate::vocabulary::{Alphabet, Constraint, Item, Kind, Record, RegionName, Square, Sudoku};

const SUDOKU: &str = "http://ipuz.org/sudoku";

/// It has the solution if there is just one. A kind that ipuz has no word for is an error.
pub(super) fn document(record: &Record, engine: &mut Engine) -> io::Result<String> {
    let grid = &record.puzzle;
    let kind = grid.kind();
    let (rules, sheet) = (grid.rules(), kind.sheet());
    let kinds = kinds(kind).ok_or_else(|| {
        io::Error::other(format!("ipuz cannot hold {kind}; end the name with .json"))
    })?;
    let is_standard = kind.alphabet() == Alphabet::Standard;
    let rows = |grid: &Sudoku| {
        let cells = if is_standard {
            Vec::from_iter(grid.values().iter().copied().map(Value::from))
        } else {
            Vec::from_iter(grid.to_string().chars().map(|it| json!(it)))
        };
        json!(Vec::from_iter(cells.chunks(sheet.side())))
    };
    let places = |squares: &[Square]| {
        Value::from_iter(
            squares
                .iter()
                .map(|&it| sheet.coordinates(it))
                .map(|at| json!([at.column + 1, at.row + 1])),
        )
    };

    let mut ipuz = json!({ "version": "http://ipuz.org/v2", "kind": kinds, "uniqueid": record.id.to_string() });
    record.known_level().iter().for_each(|level| ipuz["difficulty"] = json!(level));
    ipuz["charset"] =
        String::from_iter(kind.symbols().into_iter().map(|it| kind.character(it))).into();
    if !is_standard {
        ipuz["empty"] = ".".into();
    }
    ipuz["boxes"] = json!(kind.has_boxes());
    let is_zone =
        |name| !matches!(name, RegionName::Box(..) | RegionName::Row(..) | RegionName::Column(..));
    let zones = Vec::from_iter(
        rules
            .houses()
            .iter()
            .filter(|it| is_zone(it.name))
            .map(|it| json!({ "cells": places(&it.squares) })),
    );
    if !zones.is_empty() {
        ipuz["zones"] = zones.into();
    }
    if kind.has(Constraint::Killer) {
        (ipuz["cageborder"], ipuz["showoperators"]) = ("dashed".into(), false.into());
        let cage = |cage: &Item| match cage.number() {
            Some(sum) => json!({ "cells": places(&cage.squares), "value": sum }),
            None => json!({ "cells": places(&cage.squares) }),
        };
        ipuz["cages"] = rules.named(&["cage"]).map(cage).collect();
    }
    ipuz["puzzle"] = rows(grid);
    if let Some(puzzle) = engine.prove(record, &Stop::new()).map_err(io::Error::other)? {
        ipuz["solution"] = rows(puzzle.solution());
    }
    Ok(ipuz.to_string())
}

fn kinds(kind: Kind) -> Option<Vec<String>> {
    let variant = |constraint| match constraint {
        Constraint::Diagonals => Some("/diagonalsudoku"),
        Constraint::Windoku => Some("/hypersudoku"),
        Constraint::Jigsaw => Some("/jigsawsudoku"),
        Constraint::Killer => Some("/killersudoku"),
        _ => None,
    };
    let all =
        [kind.is_plain_size().then_some("")].into_iter().chain(kind.constraints().map(variant));
    all.map(|variant| Some(format!("{SUDOKU}{}#1", variant?))).collect()
}
