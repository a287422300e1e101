//! Giving up: on a puzzle that is too hard, on an avoided technique, and when stopped.

use std::time::{Duration, Instant};

use super::{rows, shuffled};
use crate::engines::classic::grade::Rater;
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Grade, Rating, Request, Scale, Technique, TechniqueSet};

fn without_path(grade: Grade) -> Grade {
    Grade { techniques: None, effort: None, ..grade }
}

#[test]
fn a_request_gets_the_exact_paths_grade_unless_that_breaks_its_bounds() {
    let mut stream = Stream::new(&[2]);
    for &scale in Scale::ALL {
        let mut rater = Rater::new(scale);
        for puzzle in shuffled(scale, 2) {
            let exact = rater.grade(&puzzle);
            let mut ask = |up_to, avoid| {
                let request = Request { up_to, avoid, path: false };
                rater.grade_with(&puzzle, &request, &Stop::new()).unwrap()
            };
            let (grade, clues) = (Some(without_path(exact)), puzzle.clues());
            let just_below = Rating::from_tenths(exact.rating.tenths() - 1);
            assert_eq!(ask(Some(exact.rating), TechniqueSet::EMPTY), grade, "{clues}");
            assert_eq!(ask(Some(just_below), TechniqueSet::EMPTY), None, "{clues}");
            let technique = Technique::ALL[stream.below(Technique::ALL.len())];
            let taken = exact.techniques.unwrap().contains(technique);
            let found = ask(None, TechniqueSet::from_iter([technique]));
            assert_eq!(found, grade.filter(|_| !taken), "{clues} avoiding {technique}");
        }
    }
}

#[test]
fn a_stop_ends_nested_chains_at_once_and_leaves_the_rater_sound() {
    let (mut rater, stop, rows) = (Rater::new(Scale::Se), Stop::new(), rows(Scale::Se));
    let hardest = [rows.last().unwrap().puzzle; 1000];
    let start = Instant::now();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(30));
            stop.raise();
        });
        assert_eq!(rater.grade_all(&hardest, &Request::default(), &stop), Err(Stopped));
    });
    assert!(start.elapsed() < Duration::from_secs(5));
    let puzzle = &rows[rows.len() - 10].puzzle;
    assert_eq!(rater.grade(puzzle), Rater::new(Scale::Se).grade(puzzle));
}
