//! Which puzzles of other sizes and variants are equivalent.

use itertools::{Itertools, iproduct};

use crate::support::output;

/// How many of the puzzles on these `lines` are not equivalent.
fn classes(lines: impl IntoIterator<Item = String>) -> usize {
    output("dedupe", &(lines.into_iter().join("\n") + "\n")).lines().count()
}

/// Every way to finish `grid`, whose boxes are two rows high.
fn solutions(grid: &mut [u8], side: usize) -> Vec<String> {
    let Some(cell) = grid.iter().position(|&it| it == b'.') else {
        return vec![format!("{side}x{side} {}", str::from_utf8(grid).unwrap())];
    };
    let houses = |cell: usize| {
        [cell / side, cell % side, cell / side / 2 * 2 + cell % side / (side / 2)].into_iter()
    };
    let mut found = Vec::new();
    for digit in (b'1'..).take(side) {
        let sees = |other| houses(other).zip(houses(cell)).any(|(a, b)| a == b);
        if !grid.iter().positions(|&it| it == digit).any(sees) {
            grid[cell] = digit;
            found.extend(solutions(grid, side));
            grid[cell] = b'.';
        }
    }
    found
}

#[test]
fn small_grids_have_their_known_numbers_of_classes() {
    let all = solutions(&mut [b'.'; 16], 4);
    assert_eq!((all.len(), classes(all)), (288, 2));
    // Relabelling and moving lines give any 6x6 this first box, and put these lines in rising order.
    let rises = |line: &String| {
        let cell = |place: usize| line.as_bytes()[4 + place];
        [(3, 4), (4, 5), (12, 18), (24, 30), (12, 24)].iter().all(|&(a, b)| cell(a) < cell(b))
    };
    let mut all = solutions(&mut format!("123...456{}", ".".repeat(27)).into_bytes(), 6);
    assert_eq!(all.len() * 720, 28_200_960);
    all.retain(rises);
    assert_eq!(classes(all), 49);
}

#[test]
fn two_4x4s_that_differ_by_a_swap_of_lines_are_one() {
    let kept = output("dedupe --rules 4x4", "..24...1.1..2...\n..42...11....4..\n");
    assert_eq!(kept, "..24...1.1..2...\n");
}

fn lines(kind: &str, options: &str) -> Vec<String> {
    let order = format!("generate --rules {kind} --seed 1 --level easy --format lines {options}");
    output(&order, "").lines().map(String::from).collect()
}

/// The puzzle on `line`, with these pairs of rows and of columns swapped.
fn swapped(line: &str, rows: &[(usize, usize)], columns: &[(usize, usize)]) -> String {
    let (kind, cells) = line.split_once(' ').unwrap();
    let side = cells.len().isqrt();
    let [rows, columns] = [rows, columns].map(|swaps| {
        let mut order = Vec::from_iter(0..side);
        swaps.iter().for_each(|&(a, b)| order.swap(a, b));
        order
    });
    let cell = |(row, column): (usize, usize)| char::from(cells.as_bytes()[row * side + column]);
    format!("{kind} {}", String::from_iter(iproduct!(rows, columns).map(cell)))
}

#[test]
fn bands_stacks_and_their_lines_move_at_every_size() {
    let sizes = [
        ("6x6", 2, 3),
        ("8x8", 2, 4),
        ("12x12", 3, 4),
        ("16x16", 4, 4),
        ("stars-and-stripes", 3, 4),
    ];
    for (kind, tall, wide) in sizes {
        let bands = |size: usize| Vec::from_iter((0..size).map(|line| (line, line + size)));
        let disguises = |line: &String| {
            [
                line.clone(),
                swapped(line, &[(0, 1)], &[]),
                swapped(line, &[], &[(wide, wide + 2)]),
                swapped(line, &bands(tall), &[(0, 1)]),
                swapped(line, &[(tall, tall + 1)], &bands(wide)),
            ]
        };
        assert_eq!(classes(lines(kind, "-n 5").iter().flat_map(disguises)), 5, "{kind}");
    }
}

#[test]
fn a_16x16_with_many_symmetries_is_known_in_disguise() {
    let cell = |(row, column): (usize, usize)| {
        char::from(b"123456789ABCDEFG"[(row * 4 + row / 4 + column) % 16])
    };
    let grid = String::from_iter(iproduct!(0..16, 0..16).map(cell));
    let one_blank = format!("16x16 .{}", &grid[1..]);
    let disguise = swapped(&one_blank, &[(0, 2), (5, 6)], &[(0, 3)]);
    assert_eq!(classes([one_blank, disguise, format!("16x16 ..{}", &grid[2..])]), 2);
}

#[test]
fn a_variant_has_every_move_that_keeps_its_rules_and_no_other() {
    let both_ends = [(0, 1), (7, 8)];
    let diagonal = lines("x", "-n 1").remove(0);
    assert_eq!(classes([swapped(&diagonal, &both_ends, &both_ends), diagonal]), 1);
    let windoku = lines("windoku", "-n 1").remove(0);
    assert_eq!(classes([swapped(&windoku, &[(1, 2)], &[(6, 7)]), windoku]), 1);

    let cages = "10:r2c1r2c2r2c3r2c4/10:r3c1r3c2r3c3r3c4/10:r4c1r4c2r4c3r4c4";
    let killer = |first: &str| format!("4x4+killer 1234341221434321 {first}/{cages}");
    let firsts = ["3:r1c1r1c2/7:r1c3r1c4", "1:r1c1/9:r1c2r1c3r1c4", "10:r1c1r1c2r1c3r1c4"];
    assert_eq!(classes(firsts.map(killer)), 3);
}

#[test]
fn each_grid_of_a_samurai_has_its_own_moves() {
    let puzzles = lines("samurai", "-n 2");
    // Each of the first six rows has 18 cells, and each of the next three 21.
    let swapped = |line: &String, one: usize, other: usize, length: usize| {
        let mut cells = line.clone().into_bytes();
        let first = "samurai ".len();
        (first..first + length).for_each(|it| cells.swap(one + it, other + it));
        String::from_utf8(cells).unwrap()
    };
    let disguises = |line| [swapped(line, 0, 18, 9), swapped(line, 108, 129, 21), line.clone()];
    assert_eq!(classes(puzzles.iter().flat_map(disguises)), 2);
}
