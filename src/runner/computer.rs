//! Runs the searches that a table asks for.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::bots::{Budget, Memory, Strength, accepts_a_draw};
use crate::job::{Job, Jobs, lock};
use crate::rules::Seat;
use crate::session::{Departure, Session};
use crate::table::{Finding, Search, SearchId};

/// Answers a table's question for a computer of this strength.
pub(crate) fn think(search: &Search, strength: Strength, memory: &mut Memory, stop: &AtomicBool) -> Finding {
    match *search {
        Search::Move { ref problem, budget, seed } => {
            let (start, mv) = (Instant::now(), strength.choose(problem, seed, budget, memory, stop));
            // Like a person's queued move, an instant one is free.
            Finding::Move(mv, if budget == Budget::Instant { Duration::ZERO } else { start.elapsed() })
        }
        Search::Draw { ref problem, seat, sides } => Finding::AcceptsDraw(
            problem.as_ref().is_some_and(|problem| accepts_a_draw(problem, seat, sides, stop)),
        ),
    }
}

#[derive(Default)]
pub(super) struct Computers {
    searches: BTreeMap<SearchId, Job<Finding>>,
    /// What each seat remembers from one move to the next. A search that is stopped lets go of it at once.
    memories: [Arc<Mutex<Memory>>; Seat::MOST],
}

impl Computers {
    pub(super) fn start(&mut self, id: SearchId, search: Search, session: &Session, jobs: &Jobs) {
        let (seat, memory) = match &search {
            Search::Move { problem, .. } => {
                (problem.mover, Arc::clone(&self.memories[problem.mover.index()]))
            }
            Search::Draw { seat, .. } => (*seat, Arc::default()),
        };
        let strength = Strength::Level(session.player(seat).level().unwrap_or_default());
        let job = jobs.spawn(move |worker| {
            worker.send(think(&search, strength, &mut lock(&memory), worker.stop_flag()))
        });
        self.searches.insert(id, job);
    }

    pub(super) fn stop(&mut self, id: SearchId) {
        self.searches.remove(&id);
    }

    /// Lets go of each memory, as soon as any search that has it is done.
    pub(super) fn forget_positions(&mut self) {
        self.memories = Default::default();
    }

    /// Forgets all that was learned, for another game.
    pub(super) fn forget(&mut self) {
        *self = Self::default();
    }

    pub(super) fn take_findings(&mut self) -> Vec<(SearchId, Finding)> {
        let mut findings = Vec::new();
        self.searches.retain(|&id, job| {
            let finding =
                job.results().next().or(job.has_failed().then_some(Finding::Failed(Departure::Abandoned)));
            findings.extend(finding.map(|finding| (id, finding)));
            finding.is_none()
        });
        findings
    }
}
