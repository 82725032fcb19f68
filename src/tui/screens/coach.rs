//! Tips, the live evaluation and the threats, all of the position in view.

use std::time::Duration;

use crate::bots::{self, Analysis, Bot, Breadth, Limits, Memory, Observer, Problem, SearchRequest, Threats};
use crate::job::{Job, Priority};
use crate::rules::Place;
use crate::session::Cursor;
use crate::tui::boards::Note;
use crate::tui::context::Context;

/// After this the coach rests, so that an open game does not keep a core busy.
const THINKING_TIME: Duration = Duration::from_millis(900);
const TIME_FOR_A_PROOF: Duration = Duration::from_secs(4);

struct Study<Move> {
    analysis: Analysis<Move>,
    /// Only the last one has it.
    tip: Option<String>,
}

/// A job, and the latest thing that it has sent.
struct Inquiry<T>(Job<T>, Option<T>);

impl<T: Send + 'static> Inquiry<T> {
    fn follow(inquiry: &mut Option<Self>, start: impl FnOnce() -> Option<Job<T>>) {
        *inquiry = inquiry.take().or_else(|| Some(Self(start()?, None)));
        if let Some(Self(job, latest)) = inquiry {
            *latest = job.results().last().or(latest.take());
        }
    }
}

pub(super) struct Coach<G: Bot> {
    /// The position's fingerprint, and how many moves lead to it.
    subject: Option<(u64, usize)>,
    study: Option<Inquiry<Study<G::Move>>>,
    threats: Option<Inquiry<Threats>>,
    seats: usize,
    pub(super) shows_evaluation: bool,
    pub(super) shows_threats: bool,
    pub(super) owes_a_tip: bool,
}

impl<G: Bot> Coach<G> {
    pub(super) const fn new(seats: usize) -> Self {
        Self {
            subject: None,
            study: None,
            threats: None,
            seats,
            shows_evaluation: false,
            shows_threats: false,
            owes_a_tip: false,
        }
    }

    /// Follows the position in view, if it may be looked at. Gives a tip that was asked for, once it is ready, with
    /// the line that it expects.
    pub(super) fn update(
        &mut self,
        allowed: Option<(&Cursor<G>, Priority)>,
        cx: &Context,
    ) -> Option<(Vec<G::Move>, String)> {
        let subject = allowed.map(|(cursor, _)| (cursor.position().fingerprint(), cursor.turns().len()));
        if std::mem::replace(&mut self.subject, subject) != subject {
            (self.study, self.threats) = (None, None);
        }
        let (cursor, priority) = allowed?;
        Inquiry::follow(&mut self.threats, || {
            self.shows_threats.then(|| threats(cursor.position().clone(), self.seats, priority, cx))
        });
        let is_wanted = self.shows_evaluation || self.owes_a_tip;
        Inquiry::follow(&mut self.study, || {
            Some(study(is_wanted.then(|| Problem::of(cursor.referee()))??, priority, cx))
        });
        let Study { analysis, tip } = self.study.as_ref()?.1.as_ref()?;
        Some((analysis.line.clone(), tip.clone().filter(|_| std::mem::take(&mut self.owes_a_tip))?))
    }

    pub(super) fn evaluation(&self) -> Option<&Analysis<G::Move>> {
        self.latest_study().map(|study| &study.analysis)
    }

    /// The best move and why, once the evaluation on show is final.
    pub(super) fn tip(&self) -> Option<&str> {
        self.latest_study()?.tip.as_deref()
    }

    pub(super) fn threats(&self) -> Option<&Threats> {
        self.threats.as_ref().filter(|_| self.shows_threats)?.1.as_ref()
    }

    pub(super) fn notes(&self) -> Vec<(Place, Note)> {
        self.threats().into_iter().flat_map(|threats| Note::Danger.on(&threats.places)).collect()
    }

    fn latest_study(&self) -> Option<&Study<G::Move>> {
        self.study.as_ref().filter(|_| self.shows_evaluation)?.1.as_ref()
    }
}

fn study<G: Bot>(problem: Problem<G>, priority: Priority, cx: &Context) -> Job<Study<G::Move>> {
    Job::spawn(&cx.waker, move |worker| {
        let request = SearchRequest {
            time_for_a_proof: TIME_FOR_A_PROOF,
            ..SearchRequest::new(Limits::time(THINKING_TIME), Breadth::EveryMove)
        };
        let progress =
            &mut |analysis: &Analysis<G::Move>| worker.send(Study { analysis: analysis.clone(), tip: None });
        let observer = Observer { stop: worker.stop_flag(), progress };
        let search = || G::analyse(&problem, &request, &mut Memory::default(), observer);
        if let Some(analysis) = priority.run(worker.stop_flag(), search) {
            worker.send(Study { tip: Some(bots::tip(&problem, &analysis)), analysis });
        }
    })
}

fn threats<G: Bot>(position: G, seats: usize, priority: Priority, cx: &Context) -> Job<Threats> {
    Job::spawn(&cx.waker, move |worker| {
        if let Some(threats) =
            priority.run(worker.stop_flag(), || bots::threats(&position, seats, worker.stop_flag())).flatten()
        {
            worker.send(threats);
        }
    })
}
