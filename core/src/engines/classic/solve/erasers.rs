//! Erasing clues one by one, which is most of what the lanes ever do.
//!
//! A task could do that itself, and await a search for one clue in three. But resuming it costs nearly as
//! much as the quickest of those. So it hands its draft to the engine, and is resumed only at the end.

use super::kernel::LaneSet;
use super::search::Search;
use super::{DraftPuzzle, Outlook};
use crate::runtime::tuned;
use crate::vocabulary::Cell;

/// The drafts that tasks have handed over.
#[derive(Default)]
pub(super) struct Erasers {
    each: Box<[Option<Eraser>; LaneSet::MOST]>,
    /// The lanes that are erasing.
    pub lanes: LaneSet,
    /// Those of them that have had no search yet.
    fresh: LaneSet,
}

pub(super) struct Eraser {
    pub draft: DraftPuzzle,
    /// The clues that are still to be tried, from the last.
    pub cells: Vec<Cell>,
    /// It ends at this many clues, or as soon as that is out of reach.
    pub stop_at: Option<usize>,
}

impl Erasers {
    #[inline(always)]
    pub fn hand_over(&mut self, lane: usize, eraser: Eraser) {
        self.each[lane] = Some(eraser);
        self.lanes.insert_if(lane, true);
        self.fresh.insert_if(lane, true);
    }

    #[inline(always)]
    pub fn hand_back(&mut self, lane: usize) -> DraftPuzzle {
        self.each[lane].take().expect("the lane was given a draft").draft
    }

    /// Forgets the lanes of a run that was stopped.
    pub fn abandon(&mut self) {
        (self.lanes, self.fresh) = Default::default();
    }

    /// Goes on in the lanes whose searches `ended`, and in the fresh ones, until each has a new search.
    /// Returns those that have finished instead.
    #[inline(always)]
    pub fn advance(&mut self, searches: &mut [Search], ended: LaneSet) -> LaneSet {
        let (fresh, mut finished) = (std::mem::take(&mut self.fresh), LaneSet::default());
        if !(ended | fresh).is_empty() {
            tuned!(for lane in ended | fresh {
                let eraser = self.each[lane].as_mut().expect("the lane was given a draft");
                let search = &mut searches[lane];
                let is_needed = ended.contains(lane).then_some(search.count > 0);
                finished.insert_if(lane, !eraser.goes_on(is_needed, search));
            });
        }
        self.lanes -= finished;
        finished
    }
}

impl Eraser {
    /// Settles clues as far as one that takes a search, and starts that. Returns whether there was one.
    /// `is_needed` is what the latest search found out about the last of the cells.
    #[inline(always)]
    fn goes_on(&mut self, is_needed: Option<bool>, search: &mut Search) -> bool {
        let Self { draft, cells, stop_at } = self;
        if let Some(is_needed) = is_needed
            && let Some(clue) = cells.pop()
            && !is_needed
        {
            draft.blank(clue);
        }
        for (others, &clue) in cells.iter().enumerate().rev() {
            if stop_at.is_some_and(|end| !(end + 1..=end + 1 + others).contains(&draft.count())) {
                break;
            }
            match draft.outlook(clue) {
                Outlook::Spare => draft.blank(clue),
                Outlook::Needed => {}
                Outlook::Unclear => {
                    draft.seek_other_solution(search, clue);
                    cells.truncate(others + 1);
                    return true;
                }
            }
        }
        false
    }
}
