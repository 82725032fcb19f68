//! The coach's searches, the same for every front end.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::bots::{
    self, Analysis, Breadth, Judgement, Limits, Memory, Observer, Problem, Reviewer, SearchRequest, Threats,
    review_nodes,
};
use crate::job::{Job, Jobs};
use crate::rules::Message;
use crate::session::{Cursor, Session};

/// After this the coach rests, so that an open game does not keep a core busy.
const THINKING_TIME: Duration = Duration::from_millis(900);
const TIME_FOR_A_PROOF: Duration = Duration::from_secs(4);

/// A table's leave to use the coach. Only [`super::Link::ask_for`] gives one.
#[derive(Clone)]
pub(crate) struct Permit(Jobs);

/// How hard the coach looks at a position.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// For about a second, for someone who is watching it.
    Timed,
    /// At a fixed number of positions, so that a script always gets the same answer.
    Repeatable,
}

/// What the coach has found so far.
pub(crate) struct Study {
    pub(crate) analysis: Analysis,
    /// The best move and why. Only the last study of a position has it.
    pub(crate) tip: Option<Message>,
}

impl Permit {
    pub(super) const fn new(jobs: Jobs) -> Self {
        Self(jobs)
    }

    /// Weighs every move. `None` if the game is over at the cursor.
    pub(crate) fn study(&self, cursor: &Cursor, effort: Effort) -> Option<Job<Study>> {
        let problem = Problem::of(cursor.referee())?;
        let request = match effort {
            Effort::Timed => SearchRequest {
                time_for_a_proof: TIME_FOR_A_PROOF,
                ..SearchRequest::new(Limits::time(THINKING_TIME), Breadth::EveryMove)
            },
            Effort::Repeatable => SearchRequest {
                weighs_nodes: true,
                time_for_a_proof: Duration::MAX,
                ..SearchRequest::new(Limits::nodes(4 * review_nodes(problem.kind())), Breadth::EveryMove)
            },
        };
        Some(self.0.spawn(move |worker| {
            let progress =
                &mut |analysis: &Analysis| worker.send(Study { analysis: analysis.clone(), tip: None });
            let observer = Observer { stop: worker.stop_flag(), progress };
            let analysis = problem.analyse(&request, &mut Memory::default(), observer);
            worker.send(Study { tip: Some(bots::tip(&problem, &analysis)), analysis });
        }))
    }

    /// Finds what the next seat would do. The result is `None` if no other seat could move.
    pub(crate) fn threats(&self, cursor: &Cursor, seats: usize) -> Job<Option<Threats>> {
        let position = cursor.position().clone();
        self.0.spawn(move |worker| worker.send(bots::threats(&position, seats, worker.stop_flag())))
    }

    /// Judges each move of a game, from the last to the first.
    pub(crate) fn review(&self, session: &Session) -> Job<Judgement> {
        let mut reviewer = Reviewer::new(session, session.live().clone());
        self.0.spawn_in_steps(move |worker| match reviewer.judge_next(worker.stop_flag()) {
            Some(judgement) => {
                worker.send(judgement);
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        })
    }
}
