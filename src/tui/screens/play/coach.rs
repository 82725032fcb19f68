//! Tips and the live evaluation, both from one analysis of the position in view.

use std::time::Duration;

use crate::bots::{self, Analysis, Bot, Breadth, Limits, Memory, Observer, Problem, SearchRequest};
use crate::job::{Job, Priority};
use crate::session::Cursor;
use crate::tui::context::Context;

/// After this the coach rests, so that an open game does not keep a core busy.
const THINKING_TIME: Duration = Duration::from_millis(900);
const TIME_FOR_A_PROOF: Duration = Duration::from_secs(4);

enum Report<Move> {
    Progress(Analysis<Move>),
    /// With the tip's sentence.
    Final(Analysis<Move>, String),
}

struct Study<Move> {
    job: Job<Report<Move>>,
    /// The position's fingerprint, and how many moves lead to it.
    subject: (u64, usize),
    analysis: Option<Analysis<Move>>,
    tip: Option<String>,
}

pub(super) struct Coach<G: Bot> {
    study: Option<Study<G::Move>>,
    pub(super) shows_evaluation: bool,
    pub(super) owes_a_tip: bool,
}

impl<G: Bot> Coach<G> {
    pub(super) const fn new() -> Self {
        Self { study: None, shows_evaluation: false, owes_a_tip: false }
    }

    /// Follows the position in view, if it may be looked at. Gives a tip that was asked for, once it is ready.
    pub(super) fn update(
        &mut self,
        allowed: Option<(&Cursor<G>, Priority)>,
        cx: &Context,
    ) -> Option<(G::Move, String)> {
        let (cursor, priority) = allowed.unzip();
        let subject = cursor.map(|cursor| (cursor.position().fingerprint(), cursor.turns().len()));
        self.study.take_if(|study| Some(study.subject) != subject);
        if self.study.is_none() && (self.shows_evaluation || self.owes_a_tip) {
            let (job, subject) = (study(Problem::of(cursor?.referee())?, priority?, cx), subject?);
            self.study = Some(Study { job, subject, analysis: None, tip: None });
        }
        let study = self.study.as_mut()?;
        match study.job.results().last() {
            Some(Report::Progress(analysis)) => study.analysis = Some(analysis),
            Some(Report::Final(analysis, tip)) => (study.analysis, study.tip) = (Some(analysis), Some(tip)),
            None => {}
        }
        let tip = study.tip.clone().filter(|_| std::mem::take(&mut self.owes_a_tip))?;
        Some((study.analysis.as_ref()?.best().0, tip))
    }

    pub(super) fn evaluation(&self) -> Option<&Analysis<G::Move>> {
        self.study.as_ref().filter(|_| self.shows_evaluation)?.analysis.as_ref()
    }
}

fn study<G: Bot>(problem: Problem<G>, priority: Priority, cx: &Context) -> Job<Report<G::Move>> {
    Job::spawn(&cx.waker, move |worker| {
        let request = SearchRequest {
            time_for_a_proof: TIME_FOR_A_PROOF,
            ..SearchRequest::new(Limits::time(THINKING_TIME), Breadth::EveryMove)
        };
        let progress = &mut |analysis: &Analysis<G::Move>| worker.send(Report::Progress(analysis.clone()));
        let observer = Observer { stop: worker.stop_flag(), progress };
        let search = || G::analyse(&problem, &request, &mut Memory::default(), observer);
        if let Some(analysis) = priority.run(worker.stop_flag(), search) {
            let tip = bots::tip(&problem, &analysis);
            worker.send(Report::Final(analysis, tip));
        }
    })
}
