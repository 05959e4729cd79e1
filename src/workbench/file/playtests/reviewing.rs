//! The solver's work on the attempts at the level on show, and the map that it makes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::analysis::{LevelResults, Review, intended};
use crate::editor::{Entry, Revision};
use crate::grid::Cell;
use crate::i18n::t;
use crate::picture::{LegendEntry, Mark};
use crate::puzzle::Level;
use crate::workbench::{Job, Services, Urgency};

pub(crate) struct Reviewing {
    level: Arc<Level>,
    results: Arc<LevelResults>,
    job: Job<Review>,
    review: Review,
    /// For each cell, how many fatal pushes went from it in each direction.
    counts: FxHashMap<Cell, [u32; 4]>,
    /// Changes whenever a mark does.
    revision: Revision,
}

impl Reviewing {
    pub(super) fn start(entry: &Entry, results: Arc<LevelResults>, services: &Services) -> Self {
        let (level, tested) = (entry.level.clone(), results.clone());
        let known = services.knowledge.of(entry.board_id()).verdict;
        let time = services.settings.time_limit();
        let job = services.scheduler.spawn(Urgency::Bulk, move |worker| {
            let Ok(puzzle) = level.board.check() else { return };
            let budget = &worker.budget(time);
            let meant = intended(&level, &puzzle, budget);
            let show = &mut |review: &Review| worker.send(review.clone());
            worker.send(Review::of(&puzzle, &tested.records, meant.as_deref(), &known, budget, show));
        });
        let (review, counts) = Default::default();
        Self { level: entry.level.clone(), results, job, review, counts, revision: Revision::fresh() }
    }

    /// The level's solutions count too, since one of them is the intended one.
    pub(super) fn is_of(&self, entry: &Entry, results: &Arc<LevelResults>) -> bool {
        Arc::ptr_eq(&self.level, &entry.level) && Arc::ptr_eq(&self.results, results)
    }

    pub(crate) fn review(&self) -> &Review {
        &self.review
    }

    pub(crate) fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// `None` while there is no mark.
    pub(crate) fn marks_version(&self) -> Option<Revision> {
        (!self.counts.is_empty()).then_some(self.revision)
    }

    pub(crate) fn mark(&self, cell: Cell) -> Option<Mark> {
        self.counts.get(&cell).copied().map(Mark::Fatal)
    }

    pub(crate) fn legend() -> LegendEntry {
        let twice_to_the_right = Mark::Fatal([0, 0, 2, 0]);
        (vec![twice_to_the_right], t!("legend-fatal"))
    }

    pub(super) fn stop(&self) {
        self.job.stop();
    }

    pub(super) fn update(&mut self) {
        let Some(review) = self.job.poll().pop() else { return };
        for fatal in &review.fatal_pushes {
            let count = u32::try_from(fatal.count).unwrap_or(u32::MAX);
            self.counts.entry(fatal.push.from).or_default()[fatal.push.direction as usize] = count;
        }
        self.review = review;
        self.revision = Revision::fresh();
    }
}
