//! The computer's moves and its answers to offers, thought out on other threads.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::clock::TurnClock;
use super::ugi::{EngineFault, Question};
use super::{Holder, TableOptions};
use crate::bots::{Bot, Budget, Memory, Problem, accepts_a_draw};
use crate::job::Job;
use crate::rules::{Numbering, Seat, Seats, scramble};
use crate::session::Session;

pub(super) struct Answer<Move> {
    pub(super) choice: Result<Move, EngineFault>,
    /// On the choice alone: neither saving nor showing a move costs anyone time.
    pub(super) spent: Duration,
}

/// A job about the game at one revision. An answer to any other is late.
struct Thought<T> {
    job: Job<T>,
    answer: Option<T>,
    revision: u64,
    seat: Seat,
    began: Duration,
}

pub(super) struct Computers<G: Bot> {
    options: TableOptions,
    choosing: Option<Thought<Answer<G::Move>>>,
    /// Whether to accept a draw.
    deciding: Option<Thought<bool>>,
    /// By seat. A search that has been dropped lets go of its own at once.
    memories: [Arc<Mutex<Memory>>; Seat::MOST],
}

impl<G: Bot> Computers<G> {
    pub(super) fn new(options: TableOptions) -> Self {
        Self { options, choosing: None, deciding: None, memories: Default::default() }
    }

    /// For another game, in which the computer should not play the same moves again.
    pub(super) fn next_seed(&mut self) -> u64 {
        self.memories = Default::default();
        self.options.seed = scramble(self.options.seed);
        self.options.seed
    }

    /// Starts whatever thinking the game calls for, and drops any that it does not.
    pub(super) fn follow(
        &mut self,
        session: &Session<G>,
        holders: &[Holder],
        offered_a_draw: Seats,
        clock: &TurnClock,
    ) {
        let is_a_program = |seat: &Seat| holders[seat.index()].party().is_none();
        let mover = session.status().to_move().filter(|_| !clock.is_paused()).filter(is_a_program);
        let decider = offered_a_draw.into_iter().find(is_a_program);
        Thought::follow(&mut self.choosing, mover, session, clock, |seat| {
            choose(session, &holders[seat.index()], &self.memories[seat.index()], &self.options)
        });
        Thought::follow(&mut self.deciding, decider, session, clock, |seat| {
            Some(decide(session, seat, &self.options))
        });
    }

    pub(super) fn take_decision(&mut self) -> Option<(Seat, bool)> {
        let thought = self.deciding.take_if(|thought| thought.answer.is_some())?;
        Some((thought.seat, thought.answer?))
    }

    /// An offer is answered before the move is made.
    pub(super) fn take_answer(&mut self, clock: &TurnClock) -> Option<Answer<G::Move>> {
        let is_due = !self.is_deciding() && self.due_at(clock).is_some_and(|time| time <= clock.now());
        self.choosing.take_if(|_| is_due)?.answer
    }

    /// When a move that has been chosen may be played.
    pub(super) fn due_at(&self, clock: &TurnClock) -> Option<Duration> {
        let thought = self.choosing.as_ref().filter(|thought| thought.answer.is_some())?;
        Some((thought.began + self.options.pace).max(clock.screens_are_still_at()))
    }

    pub(super) fn thinking_since(&self) -> Option<Duration> {
        self.choosing.as_ref().map(|thought| thought.began)
    }

    pub(super) fn time_taken(&self) -> Option<Duration> {
        Some(self.choosing.as_ref()?.answer.as_ref()?.spent)
    }

    pub(super) const fn is_deciding(&self) -> bool {
        self.deciding.is_some()
    }
}

impl<T: Send + 'static> Thought<T> {
    fn follow<G: Bot>(
        current: &mut Option<Self>,
        wanted: Option<Seat>,
        session: &Session<G>,
        clock: &TurnClock,
        start: impl FnOnce(Seat) -> Option<Job<T>>,
    ) {
        let revision = session.revision();
        current.take_if(|thought| thought.revision != revision || Some(thought.seat) != wanted);
        if let (None, Some(seat)) = (&current, wanted) {
            *current = start(seat).map(|job| Self { job, answer: None, revision, seat, began: clock.now() });
        }
        if let Some(thought) = current.as_mut().filter(|thought| thought.answer.is_none()) {
            thought.answer = thought.job.results().next();
        }
    }
}

fn choose<G: Bot>(
    session: &Session<G>,
    holder: &Holder,
    memory: &Arc<Mutex<Memory>>,
    options: &TableOptions,
) -> Option<Job<Answer<G::Move>>> {
    let (problem, seed) = (Problem::of(session.referee())?, options.seed);
    match holder.clone() {
        Holder::Keyboard | Holder::Guest(..) => None,
        Holder::Computer(contestant) => {
            let clock = session.clock(problem.mover).zip(session.terms().clock);
            let budget = clock
                .map_or(Budget::Unlimited, |(left, control)| Budget::of(left.duration(), control.increment));
            let memory = Arc::clone(memory);
            Some(Job::spawn(&options.waker, move |worker| {
                let memory = &mut memory.lock().unwrap_or_else(PoisonError::into_inner);
                let (start, choice) =
                    (Instant::now(), contestant.choose(&problem, seed, budget, memory, worker.stop_flag()));
                // Like a person's queued move, an instant one is free.
                let spent = if budget == Budget::Instant { Duration::ZERO } else { start.elapsed() };
                worker.send(Answer { choice: Ok(choice), spent });
            }))
        }
        Holder::Engine(engine) => {
            let (question, position) =
                (Question::about(session, engine.move_time()), session.live().position().clone());
            Some(Job::spawn(&options.waker, move |worker| {
                let (reply, spent) = engine.ask(&question, worker.stop_flag());
                let read = |text: String| {
                    position
                        .read_move(Numbering::FromZero, &text)
                        .map_err(|error| EngineFault::illegal(text, &error))
                };
                worker.send(Answer { choice: reply.and_then(read), spent });
            }))
        }
    }
}

/// Where the mover's chances say nothing of this seat's, it goes by how things stood on its own last turn.
fn decide<G: Bot>(session: &Session<G>, seat: Seat, options: &TableOptions) -> Job<bool> {
    let is_plain =
        session.status().to_move() == Some(seat) || session.players().len() == 2 && !G::HAS_SECRETS;
    let own_last = || session.turns().iter().rposition(|turn| turn.seat == seat);
    let problem = match is_plain {
        true => Problem::of(session.referee()),
        false => own_last().and_then(|moves| Problem::of(session.cursor_at(moves).referee())),
    };
    let sides = session.sides();
    Job::spawn(&options.waker, move |worker| {
        worker.send(problem.is_some_and(|problem| accepts_a_draw(&problem, seat, sides, worker.stop_flag())));
    })
}
