//! The hot paths, each on its own and on one thread: `cargo bench [FILTER]`.
//!
//! Set `GRIDMILL_SIMD` to force a vector path. `scripts/bench.sh` measures whole processes.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::path::Path;
use std::{fs, io};

use cpu_time::ThreadTime;
use criterion::{Criterion, SamplingMode, Throughput};
use gridmill::jobs::{Output, RowFormat, Solve, Survey};
use gridmill::{
    Column, Compression, Factory, Fill, Format, Grid, Method, Order, Puzzle, Rater, Record,
    Request, Scale, Simd, Solver, Stop, Writer,
};

/// How many puzzles one iteration handles: enough to keep every lane full.
const COUNT: usize = 1000;
/// How many times that many pass through the writer in one iteration.
const REPEATS: usize = 100;

fn order() -> Order {
    Order::new(1).count(COUNT as u64)
}

fn factory(order: Order, columns: &[Column]) -> Factory {
    Factory::new(order).unwrap().with_columns(columns).with_threads(NonZeroUsize::MIN)
}

fn records(factory: &Factory) -> Vec<Record> {
    let mut records = Vec::new();
    let keep = |record| {
        records.push(record);
        Ok(())
    };
    factory.run(&Stop::new(), keep).unwrap();
    records
}

/// Times `work`, which handles `COUNT` puzzles.
fn time<T>(criterion: &mut Criterion, group: &str, name: &str, mut work: impl FnMut() -> T) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(COUNT as u64));
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn solve(criterion: &mut Criterion, grids: &[Grid]) {
    let (mut solver, stop) = (Solver::new(), Stop::new());
    time(criterion, "solve", "lanes", || solver.solve_all(black_box(grids), 2, &stop));
}

fn make(criterion: &mut Criterion) {
    for &fill in Fill::ALL {
        // With one clue to erase, nearly all of the time goes into the grid.
        let factory = factory(order().fill(fill).clues(80..=80), &[Column::Puzzle]);
        time(criterion, "fill", fill.name(), || records(&factory));
    }
    for &method in Method::ALL {
        let factory = factory(order().method(method), &[Column::Puzzle]);
        time(criterion, "fill-and-carve", method.name(), || records(&factory));
    }
}

fn grade(criterion: &mut Criterion, puzzles: &[Puzzle]) {
    let (mut rater, stop) = (Rater::new(Scale::Se), Stop::new());
    for (name, path) in [("rating", false), ("exact-path", true)] {
        let mut request = Request::default();
        request.path = path;
        time(criterion, "grade", name, || rater.grade_all(puzzles, &request, &stop));
    }
    time(criterion, "canon", "form", || Vec::from_iter(puzzles.iter().map(gridmill::canonical)));
}

/// The extensions that ask for each format.
fn extensions() -> impl Iterator<Item = &'static str> {
    let all = ["csv", "jsonl", "csv.gz", "csv.zst", "parquet", "xlsx"].into_iter();
    all.filter(|&name| name != "parquet" || cfg!(feature = "parquet"))
}

/// Formatting and compressing the default columns.
fn encode(criterion: &mut Criterion, records: &[Record]) {
    for name in extensions() {
        let (format, compression) = name.split_once('.').unwrap_or((name, ""));
        time(criterion, "encode", name, || {
            let mut writer =
                Writer::new(io::sink(), Format::from_extension(format).unwrap(), Column::DEFAULT)
                    .with_compression(Compression::from_extension(compression));
            records.iter().try_for_each(|record| writer.write(record.clone())).unwrap();
            writer.finish().unwrap();
        });
    }
}

/// What is left for the one writer, which caps a large machine: taking ready chunks from the
/// workers, in order, into a file. That is the CPU time of the thread that runs a job.
fn write(criterion: &mut Criterion, grids: &[Grid]) {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("puzzles.txt");
    let lines = String::from_iter(grids.iter().map(|grid| format!("{grid}\n")));
    fs::write(&input, lines.repeat(REPEATS)).unwrap();
    let writers_time = |output: &Path| {
        let survey = Survey::builder([&input]).threads(NonZeroUsize::MIN).build();
        let rows = RowFormat::builder().columns([Column::Id, Column::Puzzle, Column::Solution]);
        let job = Solve::builder(survey, Output::to(output)).row_format(rows.build());
        let start = ThreadTime::now();
        job.build().unwrap().run(&Stop::new(), |_| {}).unwrap();
        let took = start.elapsed();
        fs::remove_file(output).unwrap();
        took
    };
    let mut group = criterion.benchmark_group("write");
    group.throughput(Throughput::Elements((REPEATS * COUNT) as u64));
    group.sampling_mode(SamplingMode::Flat);
    for name in extensions() {
        let output = folder.path().join("rows").with_extension(name);
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|times| (0..times).map(|_| writers_time(&output)).sum());
        });
    }
}

fn main() {
    if let Ok(name) = std::env::var("GRIDMILL_SIMD") {
        let path = Simd::ALL.iter().find(|path| path.name() == name);
        path.expect("GRIDMILL_SIMD names a vector path").force().unwrap();
    }
    let records = records(&factory(order(), Column::DEFAULT));
    let grids = Vec::from_iter(records.iter().map(|record| *record.puzzle.classic().unwrap()));
    let mut solver = Solver::new();
    let puzzles = Vec::from_iter(grids.iter().map(|grid| solver.prove(grid).unwrap()));

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    solve(&mut criterion, &grids);
    make(&mut criterion);
    grade(&mut criterion, &puzzles);
    encode(&mut criterion, &records);
    write(&mut criterion, &grids);
    criterion.final_summary();
}
