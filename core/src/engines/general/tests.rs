//! The general engine against known answers, against the classic engine, and against itself.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use itertools::Itertools;

use super::lanes::Lanes;
use super::make::{ClueAim, ClueTarget, Reach, VariantMaker, VariantSpec};
use super::{GeneralEngine, check};
use crate::engines::classic::solve::Solver;
use crate::engines::key;
use crate::engines::order::{Order, Plan};
use crate::runtime::simd::Vectors;
use crate::runtime::{Simd, Stop, Stream};
use crate::vocabulary::{
    Column, Constraint, Disguise, Goal, Item, Kind, Levels, ProvenSudoku, Relaxation, Request,
    Rules, Square, Sudoku, Symmetry, TechniqueSet,
};

const KINDS: &str = "4x4 6x6 8x8 12x12 16x16 x windoku jigsaw killer anti-knight anti-king non-consecutive \
                     samurai stars-and-stripes earthquake 6x6+x+jigsaw+killer 8x8+killer+anti-king x+windoku \
                     even-odd 6x6+jigsaw+killer+even-odd kropki kropki-pairs consecutive xv xv-pairs greater-than \
                     thermo arrow whispers renban quadruple sandwich 6x6+little-killer 6x6+killer+thermo+xv-pairs";

/// A row of the reference file.
struct Reference {
    grid: Sudoku,
    /// Up to 1,000.
    solutions: u64,
    solution: Option<Sudoku>,
    solo_level: String,
}

fn references() -> impl Iterator<Item = Reference> {
    let files = [
        include_str!("../../../tests/data/variants.csv"),
        include_str!("../../../tests/data/constraints.csv"),
    ];
    let row = |(header, line): (&'static str, &'static str)| {
        let field = |name: &str| {
            header.split(',').zip(line.split(',')).find(|it| it.0 == name).map_or("", |it| it.1)
        };
        let [kind, clues, solutions, solution, solo_level] =
            ["rules", "puzzle", "solutions", "solution", "solo_level"].map(field);
        let parts = Column::OF_ITEMS.map(|column| (column, field(column.name())));
        let mut rules = Rules::bare(kind.parse().unwrap());
        for (part, text) in parts.into_iter().filter(|(_, text)| !text.is_empty()) {
            rules = rules.with_column(part, text).unwrap();
        }
        let (kind, rules) = (rules.kind(), Arc::new(rules.checked().unwrap()));
        let symbol = |cell| kind.symbols().into_iter().find(|&it| kind.character(it) == cell);
        let grid = |cells: &str| Sudoku::new(rules.clone(), cells.chars().map(symbol));
        Reference {
            grid: grid(clues),
            solutions: solutions.parse().unwrap(),
            solution: (!solution.is_empty()).then(|| grid(solution)),
            solo_level: solo_level.into(),
        }
    };
    files
        .into_iter()
        .flat_map(|file| itertools::iproduct!(file.lines().take(1), file.lines().skip(1)))
        .map(row)
}

fn count(grid: &Sudoku, limit: u64) -> u64 {
    GeneralEngine::default().solve(grid, limit, &Stop::new()).unwrap().count
}

fn proven(grid: &Sudoku) -> Option<ProvenSudoku> {
    GeneralEngine::default().solve(grid, 2, &Stop::new()).unwrap().puzzle.ok()
}

/// The lanes of every vector path that this CPU has, and plain ones of the greatest width.
fn every_path() -> impl Iterator<Item = Lanes> {
    Simd::supported().map(Vectors::of).chain([Vectors::WIDEST_PORTABLE]).map(Lanes::on)
}

/// The spec of puzzles of `kind` with as few clues as erasing leaves.
fn bare_spec(kind: &str) -> VariantSpec {
    VariantSpec {
        kind: kind.parse().unwrap(),
        targets: vec![ClueTarget::new(0, Symmetry::None)],
        clues: ClueAim::Nearest,
        layout: None,
        pattern: None,
        minimal: false,
        balanced: false,
        goal: None,
    }
}

fn made(spec: &VariantSpec, seeds: Range<u64>, lanes: Lanes) -> Vec<ProvenSudoku> {
    let stop = Stop::new();
    let misses = AtomicU64::new(0);
    let streams = seeds.map(|seed| Stream::new(&[seed]));
    let made =
        VariantMaker::new(spec.kind, &stop, &misses).on(lanes).make(spec, None, streams, u64::MAX);
    made.into_iter().map(|it| it.unwrap().puzzle).collect()
}

/// So many puzzles of each kind.
fn fresh(each: u64) -> impl Iterator<Item = ProvenSudoku> {
    KINDS.split(' ').flat_map(move |kind| made(&bare_spec(kind), 0..each, Lanes::default()))
}

/// A minimal 6x6 for each two rules that go together at that size.
fn of_every_two_rules() -> impl Iterator<Item = ProvenSudoku> {
    let puzzle = |(one, other): (&Constraint, &Constraint)| {
        let kind = Kind::of_side(6)?.with(*one).ok()?.with(*other).ok()?;
        // Some jigsaws take seconds to show that they have no grid.
        if *one == Constraint::Jigsaw && other.rule().items().is_none() {
            return None;
        }
        Reach::all(kind, std::iter::empty(), &Stop::new()).ok()?;
        let targets = vec![ClueTarget { needs_rules: false, ..ClueTarget::new(0, Symmetry::None) }];
        let spec = VariantSpec { kind, targets, minimal: true, ..bare_spec("6x6") };
        made(&spec, 0..1, Lanes::default()).pop()
    };
    Constraint::ALL.iter().tuple_combinations().filter_map(puzzle)
}

/// `puzzle` with a random change that leaves it no solution, one or many.
fn damaged(puzzle: &ProvenSudoku, stream: &mut Stream) -> Sudoku {
    let kind = puzzle.kind();
    let mut cells = puzzle.clues().cells();
    let mut rules = puzzle.clues().rules().clone();
    for _ in 0..=stream.below(3) {
        let square = Square::new(stream.below(cells.len()));
        match stream.below(4) {
            0 => cells[square] = kind.symbols().random(stream),
            1 if kind.needs_no_clues() => {
                // A cage goes, or loses its sum.
                let mut items = rules.items().to_vec();
                if let Some(place) =
                    items.iter().position(|it| it.name == "cage" && it.squares.contains(&square))
                {
                    let lost = items.remove(place);
                    items.extend((stream.below(2) == 0).then(|| Item::cage(lost.squares, None)));
                }
                rules = Rules::bare(kind).with_items(items);
            }
            _ => {
                if let Some(clue) =
                    cells.iter_mut().skip(square.index()).find(|cell| cell.is_some())
                {
                    *clue = None;
                }
            }
        }
    }
    Sudoku::new(rules.into(), cells.iter().copied())
}

#[test]
fn the_lanes_of_every_path_count_as_the_sat_checker_does() {
    const LIMIT: usize = 12;
    let stop = Stop::new();
    let stream = &mut Stream::new(&[25]);
    let mut engines = Vec::from_iter(every_path().map(GeneralEngine::on));
    let mut outcomes = [0; 3];
    for kind in KINDS.split(' ') {
        let spec = VariantSpec { clues: ClueAim::Usual, ..bare_spec(kind) };
        let puzzles = made(&spec, 0..2, Lanes::default());
        let grids = Vec::from_iter(puzzles.iter().cycle().take(8).map(|it| damaged(it, stream)));
        for grids in grids.iter().collect_vec().chunk_by(|a, b| a.rules() == b.rules()) {
            let truths =
                Vec::from_iter(grids.iter().map(|it| check::solutions(it, LIMIT, &stop).unwrap()));
            for engine in &mut engines {
                let answers = engine.solve_all(grids, LIMIT as u64, &stop, |_| {}).unwrap();
                for ((answer, truth), grid) in answers.into_iter().zip(&truths).zip(grids) {
                    assert_eq!(answer.count, truth.len() as u64, "{grid:?}");
                    if let Ok(puzzle) = answer.puzzle {
                        assert_eq!(std::slice::from_ref(puzzle.solution()), truth, "{grid:?}");
                    }
                }
            }
            for (truth, grid) in truths.iter().zip(grids) {
                outcomes[truth.len().min(2)] += 1;
                // Cages that leave cells out, or have no sum, come only here. A false step would panic.
                if grid.kind().needs_no_clues()
                    && let Some(puzzle) = proven(grid)
                {
                    assert!(engines[0].explain(&puzzle, None, &stop).unwrap().grade.is_some());
                }
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count >= 10), "{outcomes:?}");
}

#[test]
fn a_puzzle_is_the_same_on_every_path_and_in_any_batch_and_needs_its_rules() {
    let levels = Levels::default();
    let goal =
        |level| Some(Goal { rating: levels.named(level).unwrap().rating(), ..Goal::default() });
    for (kinds, goal, minimal, clues, symmetry) in [
        ("x samurai anti-king+windoku killer", goal("easy"), false, 36, Symmetry::None),
        ("6x6 earthquake stars-and-stripes", goal("medium"), false, 0, Symmetry::HalfTurn),
        ("8x8 jigsaw anti-knight", goal("hard"), false, 0, Symmetry::None),
        ("thermo xv 6x6+arrow+quadruple", goal("hard"), false, 0, Symmetry::HalfTurn),
        ("6x6+sandwich 6x6+renban", None, true, 0, Symmetry::None),
        ("x even-odd", goal("expert"), false, 0, Symmetry::HalfTurn),
        ("6x6+x windoku 6x6+jigsaw", None, true, 0, Symmetry::None),
    ] {
        for kind in kinds.split(' ') {
            let spec = bare_spec(kind);
            let clues = if spec.kind.needs_no_clues() { 0 } else { clues * spec.kind.cells() / 81 };
            let targets = vec![ClueTarget::new(clues, symmetry)];
            let spec = VariantSpec { goal, minimal, targets, clues: ClueAim::Usual, ..spec };
            let together = made(&spec, 0..4, Lanes::default());
            for (seed, lanes) in (0..4).zip(every_path()) {
                assert_eq!(
                    made(&spec, seed..seed + 1, lanes)[0],
                    together[seed as usize],
                    "{kind}"
                );
            }
            for (puzzle, relaxation) in
                itertools::iproduct!(&together, Relaxation::all(spec.kind).collect_vec())
            {
                let solutions =
                    check::solutions(&relaxation.apply(puzzle.clues()), 2, &Stop::new());
                assert_eq!(solutions.unwrap().len(), 2, "{relaxation}: {:?}", puzzle.clues());
            }
        }
    }
}

#[test]
fn both_solvers_give_every_count_and_solution_of_the_reference() {
    assert_eq!(references().count(), 381 + 88);
    for Reference { grid, solutions, solution, .. } in references() {
        let answer = GeneralEngine::default().solve(&grid, 1000, &Stop::new()).unwrap();
        assert_eq!(
            (answer.count, answer.puzzle.ok().map(|it| it.solution().clone())),
            (solutions, solution.clone()),
            "{grid:?}"
        );
        let checked = check::solutions(&grid, 2, &Stop::new()).unwrap();
        assert_eq!(checked.len() as u64, solutions.min(2), "{grid:?}");
        assert!(solution.is_none_or(|solution| checked == [solution]), "{grid:?}");
    }
}

#[test]
fn full_grids_are_as_many_as_is_known() {
    let known = [
        ("4x4", 288),
        ("4x4+x", 48),
        ("4x4+anti-knight", 24),
        ("4x4+anti-king", 0),
        ("4x4+non-consecutive", 0),
        ("6x6", 28_200_960),
        ("6x6+x", 8_640),
        ("6x6+anti-knight", 11_520),
        ("6x6+anti-king", 74_160),
        ("6x6+non-consecutive", 48),
    ];
    for (kind, grids) in known {
        // Where digits are only labels, each order of the first row has as many grids.
        let kind: Kind = kind.parse().unwrap();
        let given = if kind.has_arithmetic() { 0 } else { kind.side() as u8 };
        let values = Vec::from_iter((1..=given).pad_using(kind.cells(), |_| 0));
        let found = count(&Sudoku::from_values(Rules::bare(kind).into(), &values), u64::MAX);
        assert_eq!(found * (1..=u64::from(given)).product::<u64>(), grids, "{kind}");
    }
}

#[test]
fn classic_puzzles_get_the_counts_and_the_levels_of_the_classic_engine() {
    const PUZZLES: u64 = 600;
    let (plan, levels, stop) =
        (Plan::new(Order::new(5).count(PUZZLES)).unwrap(), Levels::default(), Stop::new());
    let (mut engine, mut same) = (GeneralEngine::default(), 0);
    for made in plan.maker(Some(Request::default()), &stop)(plan.ids(), 0) {
        let puzzle = proven(made.puzzle.clues()).unwrap();
        assert_eq!(puzzle, made.puzzle);
        let grade = engine.grade(&puzzle, &Request::default(), &stop).unwrap().unwrap();
        let level = |grade| levels.level_of(&grade, 0, Kind::CLASSIC);
        same += u64::from(level(grade) == level(made.grade.unwrap()));

        let mut loose = *puzzle.clues().classic().unwrap();
        loose.set(loose.filled().first().unwrap(), None);
        assert_eq!(count(&loose.into(), 30), Solver::new().count(&loose, 30), "{loose}");
    }
    assert!(100 * same >= 99 * PUZZLES, "{same} of {PUZZLES}");
}

#[test]
fn no_step_removes_a_digit_of_the_solution() {
    let (mut engine, mut used) = (GeneralEngine::default(), TechniqueSet::default());
    for puzzle in
        fresh(4).chain(of_every_two_rules()).chain(references().filter_map(|it| proven(&it.grid)))
    {
        let (sheet, solution) = (puzzle.kind().sheet(), puzzle.solution().to_string());
        let explanation = engine.explain(&puzzle, None, &Stop::new()).unwrap();
        for step in &explanation.steps {
            for (candidate, is_true) in step
                .removals
                .iter()
                .map(|it| (it, false))
                .chain(step.placement.iter().map(|it| (it, true)))
            {
                let square = sheet.at(candidate.cell.row, candidate.cell.column).unwrap();
                assert_eq!(
                    solution[square.index()..].starts_with(&candidate.digit.to_string()),
                    is_true,
                    "{step} in {:?}",
                    puzzle.clues()
                );
            }
            used.insert(step.technique);
        }
        let placed = explanation.steps.iter().filter(|step| step.placement.is_some()).count();
        assert_eq!(placed + puzzle.clues().clue_count(), sheet.len());
    }
    let own = "last-in-cage cage-combination cage-pointing rule-of-45 law-of-leftovers fault-list counting-stars non-consecutive \
               dot-pairs xv-sums inequality thermo-bounds arrow-sum whisper-gap renban-run quadruple-digits \
               sandwich-combination diagonal-sum";
    assert_eq!(own.split(' ').find(|name| !used.contains(name.parse().unwrap())), None);
}

#[test]
fn ratings_rise_with_the_levels_of_solo() {
    let (mut engine, mut tenths) = (GeneralEngine::default(), BTreeMap::<_, Vec<_>>::new());
    for Reference { grid, solo_level, .. } in
        references().filter(|it| it.grid.rules().cages().is_none())
    {
        let grade = proven(&grid)
            .and_then(|it| engine.grade(&it, &Request::default(), &Stop::new()).unwrap());
        tenths.entry(solo_level).or_default().extend(grade.map(|it| f64::from(it.rating.tenths())));
    }
    let means = ["dt", "db", "di", "da", "de", "du"]
        .map(|level| tenths[level].iter().sum::<f64>() / tenths[level].len() as f64);
    assert!(means.is_sorted_by(|a, b| a < b), "{means:?}");
}

#[test]
fn a_disguise_keeps_a_puzzle_sound_and_keeps_its_key() {
    let (mut stream, mut keys) = (Stream::new(&[1]), Vec::new());
    for puzzle in fresh(2).filter(|it| it.kind().side() > 4) {
        let original = key(&puzzle);
        for _ in 0..3 {
            let disguised = Disguise::random(puzzle.kind(), &mut stream).apply(&puzzle);
            assert_eq!(
                check::solutions(disguised.clues(), 2, &Stop::new()).unwrap(),
                [disguised.solution().clone()]
            );
            assert_eq!(key(&disguised), original, "{:?}", puzzle.clues());
        }
        keys.push(original);
    }
    assert!(keys.iter().all_unique());
}

#[test]
fn layouts_are_shaped_as_a_publisher_prints_them() {
    let mut sizes = Vec::new();
    for puzzle in fresh(6).filter(|it| it.kind().side() <= 9) {
        let (rules, sheet) =
            (puzzle.clues().rules().clone().checked().unwrap(), puzzle.kind().sheet());
        let places =
            |squares: &[_]| Vec::from_iter(squares.iter().map(|&it| sheet.coordinates(it)));
        for piece in rules.named(&["piece"]) {
            let places = places(&piece.squares);
            assert!(
                !places.iter().map(|it| it.row).all_equal()
                    && !places.iter().map(|it| it.column).all_equal()
            );
        }
        assert!(
            rules.named(&["cage"]).all(|cage| sheet.is_connected(cage.squares.iter().collect()))
        );
        sizes.extend(rules.named(&["cage"]).map(|cage| cage.squares.len()));
        for fault in rules.named(&["fault"]) {
            let line = places(&fault.squares);
            let is_on_edge =
                |place: usize| [line[place].row, line[place].column].iter().any(|it| it % 8 == 0);
            assert!((8..=14).contains(&line.len()) && is_on_edge(0) && is_on_edge(line.len() - 1));
            assert!(
                line.iter().tuple_windows().all(|(a, b)| a
                    .row
                    .abs_diff(b.row)
                    .max(a.column.abs_diff(b.column))
                    == 1)
            );
            assert_eq!(
                count(&puzzle.clues().nine_by_nine().unwrap().into(), 2),
                2,
                "it needs its list"
            );
        }
    }
    let percent = |range: std::ops::RangeInclusive<usize>| {
        100 * sizes.iter().filter(|it| range.contains(it)).count() / sizes.len()
    };
    assert!(percent(2..=4) >= 85 && percent(1..=1) <= 1 && percent(5..=7) >= 3, "{sizes:?}");
}

#[test]
fn each_rule_judges_a_full_grid_as_its_primitives_do() {
    let puzzles = Vec::from_iter(fresh(2).filter(|it| it.kind().cells() == 81));
    let mut refused = 0;
    for (puzzle, other) in itertools::iproduct!(&puzzles, &puzzles) {
        let rules = puzzle.clues().rules();
        let grid = puzzle.clues().with_cells(other.solution().cells().iter().copied());
        // The plain boxes are no rule, and a jigsaw's grid breaks them.
        if other.solution().nine_by_nine().unwrap().clash().is_none() {
            let is_obeyed = rules.are_obeyed_by(&other.symbols());
            assert_eq!(is_obeyed, count(&grid, 2) == 1, "{grid:?}");
            refused += usize::from(!is_obeyed);
        }
    }
    assert!(refused > puzzles.len() * puzzles.len() / 2, "{refused}");
}
