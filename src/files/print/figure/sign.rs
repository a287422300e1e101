//! What stands for a symbol on paper: a digit, a letter, a shape or a star.

use std::f32::consts::{PI, TAU};

use crate::files::print::Point;
use crate::files::wording::Symbols;
use crate::vocabulary::{Kind, Symbol};

/// How many straight pieces make a whole curve.
const SMOOTH: u8 = 60;

/// How one symbol looks.
pub enum Sign {
    Character(char),
    /// Its corners, within one unit of the origin.
    Shape(Vec<Point>),
}

impl Symbols {
    pub(super) fn sign(self, kind: Kind, symbol: Symbol, alphabet: &str) -> Sign {
        match self {
            _ if Some(symbol) == kind.star() => Sign::Shape(star()),
            Self::Shapes => Sign::Shape(shape(symbol)),
            _ => Sign::Character(
                alphabet.chars().nth(symbol.index()).expect("each digit has a character"),
            ),
        }
    }
}

fn star() -> Vec<Point> {
    let corner =
        |n: u8| polar(if n.is_multiple_of(2) { 1.12 } else { 0.45 }, f32::from(n) * TAU / 10.0);
    (0..10).map(corner).map(|(x, y)| (x, y + 0.1)).collect()
}

/// The shapes that small grids use are the easiest to draw.
fn shape(symbol: Symbol) -> Vec<Point> {
    let curve = |point: fn(f32) -> Point| {
        (0..SMOOTH).map(|n| point(f32::from(n) * TAU / f32::from(SMOOTH))).collect()
    };
    let fourfold = |quarter: &[Point]| {
        let turned = |turns| {
            quarter.iter().map(move |&point| (0..turns).fold(point, |(x, y): Point, _| (-y, x)))
        };
        (0..4).flat_map(turned).collect()
    };
    match symbol.value() {
        1 => curve(|angle| polar(0.92, angle)),
        2 => fourfold(&[(0.8, -0.8)]),
        3 => vec![(0.0, -0.86), (0.98, 0.82), (-0.98, 0.82)],
        4 => curve(heart),
        5 => fourfold(&[(-0.3, -0.92), (0.3, -0.92), (0.3, -0.3)]),
        6 => curve(moon),
        7 => vec![(0.0, -1.0), (0.68, 0.0), (0.0, 1.0), (-0.68, 0.0)],
        8 => vec![
            (-0.92, -0.3),
            (0.1, -0.3),
            (0.1, -0.8),
            (0.98, 0.0),
            (0.1, 0.8),
            (0.1, 0.3),
            (-0.92, 0.3),
        ],
        _ => {
            vec![(-0.72, -0.9), (0.72, -0.9), (0.14, 0.0), (0.72, 0.9), (-0.72, 0.9), (-0.14, 0.0)]
        }
    }
}

/// The point at this distance, so far clockwise from the top.
fn polar(radius: f32, angle: f32) -> Point {
    (radius * angle.sin(), -radius * angle.cos())
}

fn heart(angle: f32) -> Point {
    let wave = |turns: f32| (turns * angle).cos();
    let height = 13.0 * wave(1.0) - 5.0 * wave(2.0) - 2.0 * wave(3.0) - wave(4.0);
    (0.96 * angle.sin().powi(3), -0.06 * height - 0.14)
}

/// A half circle, and the way back along a flatter arc, tilted.
fn moon(angle: f32) -> Point {
    let (x, y) = polar(0.95, angle);
    let x = 0.4 - x.abs() * if angle < PI { 1.1 } else { 0.42 };
    (0.94 * x + 0.34 * y, 0.94 * y - 0.34 * x - 0.04)
}
