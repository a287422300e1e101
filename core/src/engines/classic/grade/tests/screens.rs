//! A screen keeps the puzzles that meet its order, and stops the others.

use super::shuffled;
use crate::engines::classic::grade::{Rater, Screen};
use crate::runtime::Stop;
use crate::vocabulary::{Band, Grade, Puzzle, Rating, Scale, Technique, TechniqueSet};

fn graded(rater: &mut Rater) -> Vec<(Puzzle, Grade)> {
    shuffled(rater.scale(), 6).into_iter().map(|it| (it, rater.grade(&it))).collect()
}

#[test]
fn a_band_of_patterns_passes_exactly_its_own_puzzles() {
    for &scale in Scale::ALL {
        let mut rater = Rater::new(scale);
        for (puzzle, grade) in graded(&mut rater) {
            for text in ["2.5-4.9", "3.0", "3.5-3.9", "4.5", "5.0-5.4", "6.0-6.4"] {
                let band: Band<Rating> = text.parse().unwrap();
                let screen = Screen::new(band, TechniqueSet::EMPTY).unwrap();
                let passes = rater.passes(&puzzle, screen, &Stop::new()).unwrap();
                assert_eq!(passes, band.contains(grade.rating), "{text}: {}", puzzle.clues());
            }
        }
    }
}

#[test]
fn a_needed_pattern_passes_exactly_the_paths_that_take_it() {
    use Technique::{Bug, HiddenTriple, Jellyfish, Swordfish, UniqueLoop, XWing};
    let mut rater = Rater::new(Scale::Se);
    for (puzzle, grade) in graded(&mut rater) {
        for needed in [XWing, Swordfish, HiddenTriple, UniqueLoop, Jellyfish, Bug] {
            let band = Band { low: Some(needed.lowest()), high: None };
            let screen = Screen::new(band, TechniqueSet::from_iter([needed])).unwrap();
            let passes = rater.passes(&puzzle, screen, &Stop::new()).unwrap();
            assert_eq!(passes, grade.techniques.unwrap().contains(needed), "{}", puzzle.clues());
        }
    }
}

#[test]
fn a_floor_among_the_chains_is_nearly_always_right() {
    let mut rater = Rater::new(Scale::Se);
    let graded = graded(&mut rater);
    for low in [73, 75, 80, 84].map(Rating::from_tenths) {
        let screen = Screen::new(Band { low: Some(low), high: None }, TechniqueSet::EMPTY).unwrap();
        let mut counts = [[0; 2]; 2];
        for (puzzle, grade) in &graded {
            let passes = rater.passes(puzzle, screen, &Stop::new()).unwrap();
            counts[usize::from(grade.rating >= low)][usize::from(passes)] += 1;
        }
        let [[stopped, let_in], [lost, kept]] = counts;
        assert!(20 * let_in < stopped && 10 * lost < kept, "{low}: {counts:?}");
    }
}
