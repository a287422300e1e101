//! A puzzle's drawing, as the script paints it.

use serde::Serialize;

use super::rules::is_bordered;
use crate::files::drawing::{Drawing, Layer, Paint, Shape, Text, margins, outlines};
use crate::files::wording::Labels;
use crate::vocabulary::{Square, Sudoku};

/// The puzzle's [`Drawing`], with its shapes as SVG paths.
#[derive(Serialize)]
pub struct Figure {
    /// The cells of each shade, from the lightest.
    tints: Vec<Vec<usize>>,
    borders: String,
    below: Vec<(Paint, String)>,
    layers: Vec<(Paint, String)>,
    numbers: Vec<(usize, usize)>,
    texts: Vec<Text>,
    /// The room before the grid and after it, in cells.
    margins: [f32; 2],
    /// What a screen reader says of each dot, line and outside clue, with its cells.
    spoken: Vec<(String, Vec<usize>)>,
}

pub fn figure(grid: &Sudoku, labels: &Labels) -> Figure {
    let Drawing { tints, below, layers, numbers, texts, .. } = Drawing::of(grid.rules());
    let path = |shapes: &[Shape]| String::from_iter(shapes.iter().map(Shape::path));
    let painted = |Layer { paint, shapes, .. }: &Layer| (*paint, path(shapes));
    let bordered = grid.rules().houses().into_iter().filter(|house| is_bordered(house.name));
    Figure {
        tints: tints
            .iter()
            .map(|(_, squares)| squares.iter().map(Square::index).collect())
            .collect(),
        borders: bordered
            .map(|it| path(&outlines(grid.kind().sheet(), &it.squares, 0.0)))
            .collect(),
        below: below.iter().map(painted).collect(),
        layers: layers.iter().map(painted).collect(),
        texts,
        margins: margins(grid.kind()),
        spoken: spoken_marks(grid, labels),
        numbers: numbers.into_iter().map(|(square, number)| (square.index(), number)).collect(),
    }
}

fn spoken_marks(grid: &Sudoku, labels: &Labels) -> Vec<(String, Vec<usize>)> {
    let mut spoken = Vec::new();
    for constraint in grid.kind().constraints() {
        let Some(rule) = constraint.rule().items().filter(|rule| rule.bonding().is_some()) else {
            continue;
        };
        let word = labels.get(&format!("kinds.{constraint}"));
        for item in grid.rules().named(rule.names()) {
            let text = format!("{word} ({})", item.spelled(rule.form(), grid.kind().sheet()));
            spoken.push((text, item.squares.iter().map(|square| square.index()).collect()));
        }
    }
    spoken
}
