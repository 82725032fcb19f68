//! The look for an unfinished game or a newcomer, which must not delay the first frame.

use crate::job::Job;
use crate::session::Session;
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
    pub(super) fn update(&mut self, session: &Session, cx: &Context) {
        *self = match std::mem::replace(self, Self::Done) {
            _ if !session.turns().is_empty() => Self::Done,
            Self::Due if cx.services.saved_games.is_lasting() => {
                let services = cx.services.clone();
                Self::Looking(cx.services.jobs.spawn(move |worker| {
                    if services.saved_games.has_unfinished(&|| worker.go_on().is_continue()) {
                        worker.send(Self::Unfinished);
                    } else if services.is_newcomer() {
                        worker.send(Self::Newcomer);
                    }
                }))
            }
            Self::Looking(job) => {
                let found = job.results().next();
                found.unwrap_or(Self::Looking(job))
            }
            found @ (Self::Newcomer | Self::Unfinished) => found,
            Self::Due | Self::Done => Self::Done,
        };
    }

    pub(super) const fn words(&self) -> Option<&'static str> {
        match self {
            Self::Unfinished => Some("{saved-games} lists unfinished games."),
            Self::Newcomer => Some("New? {cancel} leads to lessons."),
            _ => None,
        }
    }
}
