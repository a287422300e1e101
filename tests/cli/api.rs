//! A program that uses the library by its public names alone.

use std::error::Error;
use std::io::Cursor;
use std::num::{NonZeroU32, NonZeroUsize};

use gridmill::{
    Answer, Band, Blank, Candidate, Cell, Claim, Claims, Column, Compression, Depth, Digit, Entry,
    Explanation, Factory, Fill, Flaw, Format, Grade, Grid, Id, InputFormat, Kind, Level, Levels,
    LevelsError, Link, Method, Order, OrderError, ParseBandError, ParseGridError,
    ParsePatternError, ParseRatingError, Pattern, Place, Puzzle, Rater, Rating, ReadError, Reader,
    Record, Request, Scale, Simd, SimdError, Solver, Step, Stop, Stopped, Symmetry, Technique,
    TechniqueSet, UnknownColumn, UnknownFormat, UnknownInputFormat, UnknownLevel, UnknownScale,
    UnknownTechnique, Writer, canonical,
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const CHAINED: &str =
    "....8..64...9......27...5...8.45.3..3.1...4.........2..4.....3..156.2...7...9...8";

fn make(order: Order, columns: &[Column]) -> Outcome<Vec<Record>> {
    let factory = Factory::new(order)?.with_columns(columns).with_threads(NonZeroUsize::MIN);
    let mut records = Vec::new();
    let count: u64 = factory.run(&Stop::new(), |record| {
        records.push(record);
        Ok(())
    })?;
    assert_eq!(count, records.len() as u64);
    Ok(records)
}

#[test]
fn orders_are_met() -> Outcome {
    let order = Order::new(1).count(2).scale(Scale::Se).levels(Levels::default());
    let pointing = order.clone().level("hard").needs(Technique::Pointing).avoid(Technique::XWing);
    for record in make(pointing.rating_band("2.6-3.0".parse()?).minimal(), Column::ALL)? {
        let used: TechniqueSet = record.grade.and_then(|grade| grade.techniques).unwrap();
        assert!(used.contains(Technique::Pointing) && record.canonical.is_some());
    }
    let gentle = order.clone().method(Method::Deduce).depth(Depth::Positions).fill(Fill::Bands);
    let gentle = make(gentle.clues(50..=50).symmetry(Symmetry::Diagonal), &[Column::Puzzle])?;
    assert_eq!((gentle[0].puzzle.clue_count(), gentle[0].grade), (50, None));
    let pattern: Pattern = gentle[0].puzzle.to_string().parse()?;
    let drawn = make(order.clone().pattern(pattern), Column::DEFAULT)?;
    assert!(
        Symmetry::Diagonal.holds_for(drawn[1].puzzle.classic().unwrap())
            && drawn[1].id == Id::Number(2)
    );
    let quick = order.attempts(NonZeroU32::MIN).random_symmetry().level_with_count("easy", 2);
    assert_eq!(make(quick, Column::DEFAULT)?[0].level.as_deref(), Some("easy"));
    Ok(())
}

#[test]
fn grids_are_solved_graded_and_explained() -> Outcome {
    let (mut solver, mut rater, stop) = (Solver::new(), Rater::new(Scale::Se), Stop::new());
    let mut loose: Grid = CHAINED.parse()?;
    assert_eq!(loose.get(Cell::at(0, 4)), Digit::new(8));
    loose.set(Cell::new(4), None);
    let answers: Vec<Answer> = solver.solve_all(&[CHAINED.parse()?, loose], 3, &stop)?;
    assert_eq!((answers[0].count(), answers[1].puzzle()), (1, Err(Flaw::ManySolutions)));
    let puzzle: Puzzle = answers[0].puzzle()?;
    assert_eq!(Grid::from_values(*puzzle.solution().values()), Some(*puzzle.solution()));
    assert_eq!(canonical(&solver.prove(&canonical(&puzzle))?), canonical(&puzzle));

    let grade: Grade = rater.grade(&puzzle);
    assert_eq!((grade.rating, f64::from(grade.rating)), (Rating::from_tenths(73), 7.3));
    let levels = Levels::default();
    assert_eq!(levels.level_of(&grade, 24, Kind::CLASSIC).map(Level::name), Some("expert"));
    assert_eq!(levels.named("easy")?.clues(), Band::between(36, 40));
    let mut request = Request::default();
    request.up_to = Some("7.2".parse()?);
    assert_eq!(rater.grade_all(&[puzzle], &request, &stop)?, [None]);

    let explanation: Explanation = rater.explain(&puzzle, None, &stop)?;
    let chain: &Step = explanation.steps.iter().find(|step| step.rating == grade.rating).unwrap();
    let assumed: &Link = &chain.chains[0][0];
    let Claim { candidate: Candidate { cell, digit }, holds } = assumed.claim;
    let solved = puzzle.solution().get(Cell::at(cell.row, cell.column)).unwrap();
    assert_ne!(usize::from(solved.value()) == digit.value(), holds);

    stop.raise();
    assert_eq!(rater.grade_with(&puzzle, &request, &stop), Err(Stopped));
    Ok(())
}

#[test]
fn records_are_written_and_read_back() -> Outcome {
    let puzzle = Solver::new().prove(&CHAINED.parse()?)?;
    let mut record = Record::solved("monday", puzzle);
    record.set_grade(Rater::new(Scale::Se).grade(&puzzle), &Levels::default());
    let mut bytes = Vec::new();
    let writer = Writer::new(&mut bytes, Format::Jsonl, Column::DEFAULT);
    let mut writer = writer.with_blank(Blank::Zero).with_compression(Compression::Gzip);
    writer.write(record)?;
    writer.finish()?;

    let reader = Reader::new(Cursor::new(bytes), "week").with_format(InputFormat::Jsonl);
    let entries: Result<Vec<Entry>, ReadError> = reader.with_puzzle_column("puzzle").collect();
    let entry = entries?.remove(0);
    let (place, claims): (&Place, &Claims) = (&entry.place, entry.claims());
    assert_eq!((place.file(), place.line()), ("week", Some(1)));
    assert_eq!(
        (claims.rating.as_deref(), claims.solution.clone()),
        (Some("7.3"), Some((*puzzle.solution()).into()))
    );
    let record: Record = entry.into_record();
    assert_eq!((record.id, record.puzzle), (Id::from("monday"), (*puzzle.clues()).into()));
    Ok(())
}

#[test]
fn errors_name_what_they_refuse() {
    fn says<E: Error + Send + Sync + 'static>(error: Option<E>, words: &str) {
        let message = error.expect(words).to_string();
        assert!(message.contains(words), "{message}");
    }
    says::<OrderError>(Factory::new(Order::new(1).clues(16..=16)).err(), "17");
    says::<ParseGridError>("123".parse::<Grid>().err(), "3 cells");
    says::<ParsePatternError>("X.X".parse::<Pattern>().err(), "3 marks");
    says::<ParseRatingError>("odd".parse::<Rating>().err(), "odd");
    says::<ParseBandError>("odd".parse::<Band<Rating>>().err(), "odd");
    says::<LevelsError>("".parse::<Levels>().err(), "no level");
    says::<UnknownLevel>(Levels::default().named("odd").err(), "odd");
    says::<UnknownScale>("odd".parse::<Scale>().err(), "odd");
    says::<UnknownTechnique>("odd".parse::<Technique>().err(), "odd");
    says::<UnknownColumn>("odd".parse::<Column>().err(), "odd");
    says::<UnknownFormat>("odd".parse::<Format>().err(), "odd");
    says::<UnknownInputFormat>("odd".parse::<InputFormat>().err(), "odd");
    let lacking = Simd::ALL.iter().find(|path| !path.is_supported()).unwrap();
    says::<SimdError>(lacking.force().err(), lacking.name());
}
