//! Reviewing the player's finished games in the background, for their accuracy and their errors.
//!
//! A game waits in the progress until its review is kept, so one that is cut short is done again later.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use jiff::civil::Date;

use super::own_errors;
use crate::bots::{Judgement, Reviewer, accuracy};
use crate::job::{Job, Jobs, lock};
use crate::record::{Notes, Record};
use crate::session::Session;
use crate::store::{GameId, GameResult, Kept, Progress, SharedShelf, Shelf};

/// The numbers of moves for which a game is reviewed. A longer game is not worth the wait.
pub(super) const LENGTHS_TO_REVIEW: RangeInclusive<usize> = 2..=300;

/// A person's progress, and the job that works through its games. That stops when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct Reviews {
    shelf: SharedShelf<Progress>,
    jobs: Jobs,
    job: Arc<Mutex<Option<Job<()>>>>,
}

impl Reviews {
    pub(crate) fn new(shelf: SharedShelf<Progress>, jobs: Jobs) -> Self {
        Self { shelf, jobs, job: Arc::default() }
    }

    pub(crate) fn shelf(&self) -> &dyn Shelf<Progress> {
        &*self.shelf
    }

    /// Starts on whatever is waiting. It judges a move at a time, so that other jobs get their turn.
    pub(crate) fn go_on(&self) {
        let (shelf, mut current) = (self.shelf.clone(), None::<GameReview>);
        let job = self.jobs.spawn_in_steps(move |worker| {
            let Some(mut review) = current.take().or_else(|| GameReview::next(&*shelf)) else {
                return ControlFlow::Break(());
            };
            if review.step(worker.stop_flag()).is_continue() {
                current = Some(review);
            } else if review.keep(&*shelf, worker.stop_flag()).is_none_or(|kept| kept.failure.is_some()) {
                // While the file cannot be written, the same game would come up for ever.
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        *lock(&self.job) = Some(job);
    }
}

/// One game's review, under way.
pub(crate) struct GameReview {
    id: GameId,
    session: Session,
    date: Date,
    reviewer: Reviewer,
    /// From the last move backwards.
    judgements: Vec<Judgement>,
}

impl GameReview {
    pub(super) fn new(id: GameId, session: Session, date: Date) -> Self {
        let reviewer = Reviewer::new(&session, session.live().clone());
        Self { id, session, date, reviewer, judgements: Vec::new() }
    }

    /// The review of the latest game that is waiting. A record that no longer reads is passed over.
    pub(crate) fn next(shelf: &dyn Shelf<Progress>) -> Option<Self> {
        let mut waiting = Vec::from_iter(shelf.read().content.unreviewed);
        waiting.sort_by_key(|(_, game)| game.date);
        waiting.into_iter().rev().find_map(|(id, game)| {
            let (session, _) = Record::parse(game.record.as_bytes()).ok()?.open().ok()?;
            Some(Self::new(id, session, game.date))
        })
    }

    /// Does all of it, and gives the progress with its findings. `None` if it was stopped.
    pub(crate) fn finish(mut self, shelf: &dyn Shelf<Progress>, stop: &AtomicBool) -> Option<Kept<Progress>> {
        while self.step(stop).is_continue() {}
        self.keep(shelf, stop)
    }

    fn step(&mut self, stop: &AtomicBool) -> ControlFlow<()> {
        let judgement = self.reviewer.judge_next(stop);
        judgement.map_or(ControlFlow::Break(()), |judgement| {
            self.judgements.push(judgement);
            ControlFlow::Continue(())
        })
    }

    fn keep(self, shelf: &dyn Shelf<Progress>, stop: &AtomicBool) -> Option<Kept<Progress>> {
        let Self { id, session, date, judgements, .. } = self;
        let seat = session.review_subject();
        let figure = accuracy(&Vec::from_iter(judgements.iter().rev()), seat, session.players().len());
        let is_fair = GameResult::of(&session, &Notes::default()).is_some_and(|result| !result.assisted);
        let errors = judgements.iter().filter(|error| error.turn.seat == seat && error.makes_a_puzzle());
        let errors = Vec::from_iter(errors.map(|error| own_errors::of(&session, error, date)));
        let keep = &mut |progress: &mut Progress| {
            progress.unreviewed.remove(&id);
            progress.accuracy.extend(is_fair.then(|| (id.clone(), (figure * 10.0).round() / 10.0)));
            for (position, error) in errors.iter().cloned() {
                progress.errors.entry(position).or_insert(error);
            }
        };
        (!stop.load(Ordering::Relaxed)).then(|| shelf.update(keep))
    }
}
