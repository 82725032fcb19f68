//! The look for an unfinished game or a newcomer, which must not delay the first frame.

use crate::job::Job;
use crate::rules::Game;
use crate::session::Session;
use crate::training::is_newcomer;
use crate::tui::context::Context;

pub(super) enum Reminder {
    Due,
    Looking(Job<Reminder>),
    Unfinished,
    Newcomer,
    Done,
}

impl Reminder {
    /// Once a move is made, none of it matters.
    pub(super) fn update<G: Game>(&mut self, session: &Session<G>, cx: &Context) {
        *self = match (std::mem::replace(self, Self::Done), cx.library.clone()) {
            _ if !session.turns().is_empty() => Self::Done,
            (Self::Due, Some(library)) => {
                let profile = cx.profile.clone();
                Self::Looking(Job::spawn(&cx.waker, move |worker| {
                    if library.has_unfinished(|| worker.go_on().is_continue()) {
                        worker.send(Self::Unfinished);
                    } else if is_newcomer(Some(&library), profile.as_ref()) {
                        worker.send(Self::Newcomer);
                    }
                }))
            }
            (Self::Looking(job), _) => {
                let found = job.results().next();
                found.unwrap_or(Self::Looking(job))
            }
            (found @ (Self::Newcomer | Self::Unfinished), _) => found,
            _ => Self::Done,
        };
    }

    pub(super) const fn words(&self) -> Option<&'static str> {
        match self {
            Self::Unfinished => Some("{saved-games} lists your unfinished games."),
            Self::Newcomer => Some("New here? {cancel} leads to lessons."),
            _ => None,
        }
    }
}
