//! Generated rows, checked by the independent solver and rated afresh.

use gridmill::internal::solve::dlx::Dlx;
use gridmill::{Cell, Grade, Grid, Puzzle, Rater, Scale, Stop};

use crate::support::output;

pub struct Row {
    pub puzzle: Puzzle,
    pub clues: usize,
    pub level: String,
}

impl Row {
    pub fn grade(&self, scale: Scale) -> Grade {
        Rater::new(scale).grade(&self.puzzle)
    }

    pub fn tenths(&self) -> u8 {
        self.grade(Scale::Se).rating.tenths()
    }

    pub fn is_minimal(&self) -> bool {
        let mut dlx = Dlx::new();
        Cell::all().filter(|&cell| self.puzzle.clues().get(cell).is_some()).all(|cell| {
            let mut fewer = *self.puzzle.clues();
            fewer.set(cell, None);
            dlx.search(&fewer, 2, &Stop::new()).unwrap().count == 2
        })
    }
}

/// The rows of a command that writes the default columns. Each has its id, exactly one solution,
/// and true `solution` and `clues` fields.
pub fn checked(arguments: &str) -> Vec<Row> {
    parse(&output(arguments, ""))
}

pub fn parse(csv: &str) -> Vec<Row> {
    let mut lines = csv.lines();
    assert_eq!(lines.next(), Some("id,puzzle,solution,clues,level,rating,technique"));
    let mut dlx = Dlx::new();
    let row = |(id, line): (u64, &str)| {
        let fields: Vec<_> = line.split(',').collect();
        assert_eq!(fields.len(), 7, "{line}");
        let grid: Grid = fields[1].parse().unwrap();
        let puzzle = dlx.search(&grid, 2, &Stop::new()).unwrap().puzzle(&grid).expect(line);
        assert_eq!(fields[0], id.to_string());
        assert_eq!(fields[2], puzzle.solution().to_string());
        assert_eq!(fields[3], grid.clue_count().to_string());
        Row { puzzle, clues: grid.clue_count(), level: fields[4].into() }
    };
    (1..).zip(lines).map(row).collect()
}
