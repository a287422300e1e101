//! A program that uses the jobs and the variants of the library by their public names alone.

use std::error::Error;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use gridmill::jobs::{
    Book, BookDesign, Cover, Dataset, Dedupe, Draw, Event, Explain, ExplainFormat, FileError, Font,
    Generate, Hunt, JobError, Labels, Language, Output, Paper, PictureFormat, Preset, Printer,
    ProblemKind, PuzzleSource, Rate, RowFormat, Shard, Solve, SortOrder, Split, Stats, StepRows,
    Survey, Symbols, Target, Topic, Verify, WantedSymmetry,
};
use gridmill::{
    Blank, Column, Compression, Entry, Factory, Format, Id, InputFormat, Kind, LevelSet, Levels,
    Order, Reader, Record, Scale, Stop, Symmetry, Technique, Verdict,
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A folder with `a.csv`: three easy puzzles and three hard ones.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Outcome<Self> {
        let desk = Self(tempfile::tempdir()?);
        let order = Order::new(1)
            .count(12)
            .level("easy")
            .level("hard")
            .symmetry(Symmetry::HalfTurn)
            .balanced();
        let job = Generate::builder(Factory::new(order)?, desk.output("a.csv"))
            .shard(Shard::new(0, 2).unwrap());
        let made = job.resume(true).time_limit(Duration::MAX).build()?.run(&Stop::new(), |_| {})?;
        assert_eq!((made.seed, made.made, made.missing.is_empty()), (1, 1..7, true));
        Ok(desk)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn output(&self, name: &str) -> Output {
        Output::to(self.path(name))
    }

    fn survey(&self) -> Survey {
        Survey::of(self.path("a.csv"))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn an_engine_makes_what_a_factory_does_from_an_order_that_serde_has_read() -> Outcome {
    let stop = Stop::new();
    // The second has so few puzzles that some ids must try again.
    for json in [
        r#"{"seed": 3, "level": ["easy:2", "hard:3"], "symmetry": "half-turn"}"#,
        r#"{"seed": 3, "count": 200, "rules": "4x4", "clues": "15"}"#,
    ] {
        let order: Order = serde_json::from_str(json)?;
        let rows = Factory::new(order.clone())?.rows(&stop).map(|record| record.unwrap().puzzle);
        let made = gridmill::Engine::make(order, &stop)?;
        assert!(made.len() >= 5 && rows.eq(made.iter().map(|it| it.clues().clone())), "{json}");
    }
    assert!(serde_json::from_str::<Order>(r#"{"levle": ["easy"]}"#).is_err());
    Ok(())
}

#[test]
fn rows_of_any_kind_are_pulled_and_marked() -> Outcome {
    let (kind, stop): (Kind, _) = ("6x6+killer".parse()?, Stop::new());
    let order = Order::new(1).count(8).rules(kind).levels(LevelSet::Newspaper.into());
    let mut rows =
        Factory::new(order)?.with_shard(Shard::new(1, 2).unwrap()).starting_at(8).rows(&stop);
    while !rows.wait(Duration::from_secs(1)) {}
    let record: Record = rows.next().unwrap()?;
    let Record { puzzle, solution, .. } = record.clone();
    assert_eq!(
        (&record.id, record.kind(), record.clue_count()),
        (&Id::Number(8), kind, puzzle.clue_count())
    );
    let mut values = [Vec::new(), Vec::new()];
    record.push_values(&mut values);
    assert_eq!((&values[0][..], values[1].len()), (puzzle.values(), kind.cells()));

    let line = format!("{kind} {puzzle} {}", puzzle.rules().cages().unwrap());
    let entry = Entry::parse(&line, "killer", Kind::CLASSIC)?;
    assert_eq!(
        (entry.mark(&solution.unwrap().to_string()), entry.mark("")),
        (Verdict::Ok, Verdict::NoAnswer)
    );
    let mut reader =
        Reader::new(std::io::Cursor::new(line), "killer").with_encoding("latin1".parse()?);
    assert_eq!(reader.next().unwrap()?.grid, puzzle);
    let solved =
        Survey::of_entries(vec![entry]).build().rows(&[Column::Solution], &stop).next().unwrap()?;
    assert_eq!((solved.puzzle, solved.solution), (record.puzzle, record.solution));

    let bands = Order::new(1)
        .rating_band_with_count("2.0-2.3".parse()?, 1)
        .same_clues()
        .hardest(Technique::NakedSingle);
    assert_eq!(Factory::new(bands)?.rows(&stop).count(), 1);
    let hunt = Hunt::builder(Target::Clues(21), 1).count(2).build()?;
    assert!(
        hunt.rows(&[Column::Puzzle], &stop).map(|record| record.unwrap().clue_count()).eq([21, 21])
    );
    Ok(())
}

#[test]
fn files_are_surveyed() -> Outcome {
    let (desk, stop) = (Desk::new()?, &Stop::new());
    let survey =
        Survey::builder([desk.path("a.csv")]).format(InputFormat::Csv).puzzle_column("puzzle");
    let survey = survey
        .rules(Kind::CLASSIC)
        .scale(Scale::Se)
        .levels(Levels::default())
        .threads(NonZeroUsize::MIN)
        .build();
    let rows =
        RowFormat::builder().format(Format::Csv).compression(Compression::None).blank(Blank::Zero);
    let rows = rows.columns([Column::Solutions]).header(false).keep_columns(false).build();
    let solve =
        |output| Solve::builder(survey.clone(), output).row_format(rows.clone()).limit(5).build();
    assert_eq!(solve(desk.output("b"))?.run(stop, |_| {})?.proven, 6);
    assert_eq!(desk.read("b"), "1\n".repeat(6));
    assert!(matches!(solve(desk.output("b")), Err(JobError::File(FileError::Exists(_)))));
    let rate = Rate::builder(
        desk.survey(),
        desk.output("b").overwrite(true).protect([desk.path("a.csv")]),
    );
    assert_eq!(rate.up_to("2.4".parse()?).build()?.run(stop, |_| {})?.too_hard, 3);

    let steps = ExplainFormat::Rows(
        StepRows::builder().format(Format::Csv).board(true).candidates(false).compact(true).build(),
    );
    Explain::builder(desk.survey(), desk.output("c"))
        .format(steps)
        .hardest(false)
        .build()?
        .run(stop, |_| {})?;
    assert!(desk.read("c").starts_with("id,step,cell,digit,board\n"));
    let verify =
        Verify::builder(desk.survey()).symmetry(WantedSymmetry::Any).balanced(true).grades(true);
    let (verify, mut kinds) =
        (verify.answer_column("level").verdicts(desk.output("d")).build()?, Vec::new());
    let found = verify.run(stop, |event| {
        if let Event::Problem(problem) = event {
            kinds.push(problem.kind);
        }
    })?;
    assert_eq!((found.grids, found.faulty, kinds), (6, 6, vec![ProblemKind::WrongAnswer; 6]));
    assert!(desk.read("d").starts_with("id,verdict\n1,no-answer\n"));
    let twice = Survey::builder([desk.path("a.csv"), desk.path("a.csv")]).build();
    let dedupe =
        Dedupe::builder(twice, desk.output("e.csv")).dropped(desk.path("f.csv")).build()?;
    assert_eq!((dedupe.run(stop, |_| {})?.dropped, desk.read("e.csv")), (6, desk.read("a.csv")));
    let stats =
        Stats::builder(desk.survey()).topics(&[Topic::Levels]).build()?.run(stop, |_| {})?;
    assert_eq!(stats.histograms.puzzles(), 6);

    let dataset = Dataset::builder(PuzzleSource::Files(desk.survey()), desk.output("g"))
        .preset(Preset::Hrm)
        .arrays(true);
    let dataset = dataset
        .shares("1/1".parse()?)
        .test_levels(vec!["hard".into()])
        .test_ratings(vec!["9.0-".parse()?]);
    let made =
        dataset.group_by("puzzle").augment(1).by_level(true).seed(1).build()?.run(stop, |_| {})?;
    assert_eq!((made.puzzles, made.rows[Split::Train as usize]), ([3, 0, 3], 6));
    Ok(())
}

#[test]
fn books_and_pictures_are_printed() -> Outcome {
    let (desk, stop) = (Desk::new()?, &Stop::new());
    let labels = Labels::from(Language::named("es").unwrap());
    let design = BookDesign::builder()
        .title("Uno")
        .subtitle("Dos")
        .author("Tres")
        .copyright("Cuatro")
        .trim("a5".parse()?);
    let design = design
        .paper(Paper::Cream)
        .printer(Printer::Lulu)
        .sort(SortOrder::Ramp)
        .symbols(Symbols::Digits);
    let design = design
        .labels(labels.clone())
        .front_pages(vec!["# Hola".into()])
        .puzzles_per_page(NonZeroUsize::MIN);
    let cover = Cover::builder().blurb("Cinco").colour("teal".parse()?).build();
    let book = Book::builder(desk.survey(), desk.output("a.pdf"))
        .design(design.build())
        .font(Font::default());
    let book =
        book.cover(cover, desk.output("cover.pdf")).regrade(true).build()?.run(stop, |_| {})?;
    assert_eq!((book.puzzles, book.pages % 2, book.repeats.len()), (6, 0, 0));

    let draw =
        Draw::builder(desk.survey(), desk.output("days")).format(PictureFormat::Png).labels(labels);
    let draw = draw.size("40mm".parse()?).dpi(72).from_date("2027-01-04".parse()?).build()?;
    assert_eq!(draw.run(stop, |_| {})?.drawn, 6);
    assert!(desk.read("days/index.csv").contains("2027-01-09"));
    Ok(())
}
