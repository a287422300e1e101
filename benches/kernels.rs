//! The hot paths, each on its own and on one thread: `cargo bench [FILTER]`.
//!
//! Set `GRIDMILL_SIMD` to force a vector path. `scripts/bench.sh` measures whole processes.

use std::fs::File;
use std::hint::black_box;
use std::num::NonZeroUsize;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use gridmill::internal::pipeline::Pipeline;
use gridmill::internal::solve::dlx::Dlx;
use gridmill::internal::write::{ChunkWriter, Encoder, Layout};
use gridmill::{
    Column, Compression, Factory, Fill, Format, Grid, Method, Order, Puzzle, Rater, Record,
    Request, Scale, Simd, Solver, Stop,
};

/// How many puzzles one iteration handles: enough to keep every lane full.
const COUNT: usize = 1000;
/// How many of the chunks that workers make pass through the writer in one iteration.
const CHUNKS: usize = 100;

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
    let (mut solver, mut dlx, stop) = (Solver::new(), Dlx::new(), Stop::new());
    time(criterion, "solve", "lanes", || solver.solve_all(black_box(grids), 2, &stop));
    time(criterion, "solve", "dancing-links", || {
        Vec::from_iter(grids.iter().map(|grid| dlx.search(grid, 2, &stop)))
    });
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

/// The default columns in each format, under the extension that asks for it.
fn layouts() -> impl Iterator<Item = (&'static str, Layout)> {
    let layout = |name: &'static str| {
        let (format, compression) = name.split_once('.').unwrap_or((name, ""));
        let layout = Layout::new(Format::from_extension(format).unwrap(), Column::DEFAULT);
        (name, Layout { compression: Compression::from_extension(compression), ..layout })
    };
    let names = ["csv", "jsonl", "csv.gz", "csv.zst", "parquet", "xlsx"].into_iter();
    names.filter(|&name| name != "parquet" || cfg!(feature = "parquet")).map(layout)
}

/// What each worker does to its rows.
fn encode(criterion: &mut Criterion, records: &[Record]) {
    for (name, layout) in layouts() {
        let mut encoder = Encoder::new(&layout);
        time(criterion, "encode", name, || encoder.encode(records));
    }
}

/// What is left for the one writer, which caps a large machine: taking ready chunks from the
/// channel, in order, into a file.
fn write(criterion: &mut Criterion, records: &[Record]) {
    let pipeline = Pipeline::new(Some(NonZeroUsize::MIN)).unwrap();
    let mut group = criterion.benchmark_group("write");
    group
        .throughput(Throughput::Elements((CHUNKS * COUNT) as u64))
        .sampling_mode(SamplingMode::Flat);
    for (name, layout) in layouts() {
        let mut encoder = Encoder::new(&layout);
        let mut prepare = || {
            let chunks = Vec::from_iter((0..CHUNKS).map(|_| encoder.encode(records)));
            (chunks, tempfile::tempfile().unwrap())
        };
        // The file is handed back, so that deleting it is not timed.
        let write_all = |(chunks, file): (Vec<_>, File)| {
            let mut writer = ChunkWriter::new(&file, &layout).unwrap();
            pipeline.run(&Stop::new(), chunks.into_iter(), || Ok, |it| writer.write(it)).unwrap();
            writer.finish().unwrap();
            file
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched(&mut prepare, write_all, BatchSize::PerIteration);
        });
    }
}

fn main() {
    if let Ok(name) = std::env::var("GRIDMILL_SIMD") {
        let path = Simd::ALL.iter().find(|path| path.name() == name);
        path.expect("GRIDMILL_SIMD names a vector path").force().unwrap();
    }
    let records = records(&factory(order(), Column::DEFAULT));
    let grids = Vec::from_iter(records.iter().map(|record| record.puzzle));
    let mut solver = Solver::new();
    let puzzles = Vec::from_iter(grids.iter().map(|grid| solver.prove(grid).unwrap()));

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    solve(&mut criterion, &grids);
    make(&mut criterion);
    grade(&mut criterion, &puzzles);
    encode(&mut criterion, &records);
    write(&mut criterion, &records);
    criterion.final_summary();
}
