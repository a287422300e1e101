//! The `sudoku` crate as a command, for `scripts/bench.sh`.
//!
//! | Arguments | One line for each puzzle |
//! |---|---|
//! | `generate COUNT` | A new minimal puzzle |
//! | `solve FILE` | Its count of solutions up to 2, then the solution if there is one only |
//! | `canonical FILE` | Its canonical form |

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use sudoku::{Sudoku, Symmetry};

type Done = Result<(), Box<dyn Error>>;

fn main() -> Done {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["generate", count] => (0..count.parse::<u64>()?)
            .try_for_each(|_| write_grid(&mut out, Sudoku::generate_with_symmetry(Symmetry::None))),
        ["solve", path] => each_puzzle(path, |puzzle| solve(&mut out, puzzle)),
        ["canonical", path] => each_puzzle(path, |puzzle| {
            let (form, _automorphisms) = puzzle.canonicalized().ok_or("no single solution")?;
            write_grid(&mut out, form)
        }),
        _ => Err("usage: sudoku-crate generate COUNT | solve FILE | canonical FILE".into()),
    }?;
    Ok(out.flush()?)
}

fn each_puzzle(path: &str, mut work: impl FnMut(Sudoku) -> Done) -> Done {
    let (mut file, mut line) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), String::new());
    while file.read_line(&mut line)? > 0 {
        work(Sudoku::from_str_line(line.trim_end()).map_err(|error| error.to_string())?)?;
        line.clear();
    }
    Ok(())
}

fn solve(out: &mut impl Write, puzzle: Sudoku) -> Done {
    let mut solutions = [[0; 81]; 2];
    match puzzle.solutions_up_to_buffer(&mut solutions, 2) {
        1 => {
            out.write_all(b"1 ")?;
            out.write_all(&solutions[0].map(|digit| b'0' + digit))?;
            Ok(out.write_all(b"\n")?)
        }
        count => Ok(writeln!(out, "{count}")?),
    }
}

fn write_grid(out: &mut impl Write, grid: Sudoku) -> Done {
    out.write_all(grid.to_str_line().as_bytes())?;
    Ok(out.write_all(b"\n")?)
}
