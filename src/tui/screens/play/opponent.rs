//! The computer's turns, thought out off the screen's thread.

use std::time::Duration;

use crate::bots::{Bot, Contestant, Problem};
use crate::session::Session;
use crate::tui::context::Context;
use crate::tui::job::Job;

/// An answer that came sooner would be hard to follow.
const SHORTEST_TURN: Duration = Duration::from_millis(300);
const SPINNER: [&str; 4] = [".", "..", "...", ""];
const SPINNER_STEP: Duration = Duration::from_millis(250);

struct Thought<Move> {
    job: Job<Move>,
    answer: Option<Move>,
    /// The game's revision when it began. An answer to any other is late.
    revision: u64,
    began: Duration,
}

pub(super) struct Opponent<G: Bot> {
    thought: Option<Thought<G::Move>>,
    pub(super) is_paused: bool,
}

impl<G: Bot> Opponent<G> {
    pub(super) const fn new() -> Self {
        Self { thought: None, is_paused: false }
    }

    /// Starts thinking when it is a computer's turn, and gives the move once it is due and `may_move`.
    pub(super) fn update(&mut self, session: &Session<G>, may_move: bool, cx: &Context) -> Option<G::Move> {
        let level = session.computer_to_move().filter(|_| !self.is_paused);
        self.thought.take_if(|thought| thought.revision != session.revision() || level.is_none());
        if let (None, Some(level), 0) = (&self.thought, level, session.moves_ahead()) {
            let (problem, seed) = (Problem::of(session.referee())?, cx.seed);
            let job = Job::spawn(&cx.waker, move |worker| {
                worker.send(Contestant::Level(level).choose(&problem, seed, worker.stop_flag()));
            });
            self.thought = Some(Thought { job, answer: None, revision: session.revision(), began: cx.now });
        }
        let thought = self.thought.as_mut()?;
        thought.answer = thought.answer.or_else(|| thought.job.results().next());
        let is_due = may_move && session.moves_ahead() == 0 && cx.now >= thought.began + shortest_turn(cx);
        self.thought.take_if(|thought| is_due && thought.answer.is_some())?.answer
    }

    /// The dots that show that it is thinking.
    pub(super) fn spinner(&self, cx: &Context) -> &'static str {
        let steps = self.thought.as_ref().map_or(0, |thought| steps(thought, cx));
        SPINNER[steps as usize % SPINNER.len()]
    }

    pub(super) fn wake_at(&self, cx: &Context) -> Option<Duration> {
        let thought = self.thought.as_ref()?;
        match thought.answer {
            None => Some(thought.began + SPINNER_STEP * (steps(thought, cx) + 1)),
            Some(_) => Some(thought.began + shortest_turn(cx)).filter(|&due| due > cx.now),
        }
    }
}

fn steps<Move>(thought: &Thought<Move>, cx: &Context) -> u32 {
    cx.now.saturating_sub(thought.began).div_duration_f32(SPINNER_STEP) as u32
}

fn shortest_turn(cx: &Context) -> Duration {
    cx.speed().map_or(SHORTEST_TURN, |speed| SHORTEST_TURN.div_f32(speed.factor()))
}
