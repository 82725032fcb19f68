//! The search for an unfinished game to mention, which must not delay the first frame.

use crate::job::Job;
use crate::rules::Game;
use crate::session::Session;
use crate::tui::context::Context;

pub(super) enum Reminder {
    Due,
    Looking(Job<()>),
    Done,
}

impl Reminder {
    /// Whether one has just been found. Once a move is made it no longer matters.
    pub(super) fn update<G: Game>(&mut self, session: &Session<G>, cx: &Context) -> bool {
        match (&*self, cx.library.clone()) {
            _ if !session.turns().is_empty() => *self = Self::Done,
            (Self::Due, Some(library)) => {
                *self = Self::Looking(Job::spawn(&cx.waker, move |worker| {
                    if library.has_unfinished(|| worker.go_on().is_continue()) {
                        worker.send(());
                    }
                }));
            }
            (Self::Looking(job), _) if job.results().next().is_some() => {
                *self = Self::Done;
                return true;
            }
            _ => {}
        }
        false
    }
}
