//! The look for something to say when the program opens, which must not delay the first frame.

use crate::job::Job;
use crate::rules::Seat;
use crate::runner::Reminder;
use crate::session::Session;
use crate::training::today;
use crate::tui::context::Context;

pub(super) enum Greeting {
    Due,
    Looking(Job<Reminder>),
    Found(Reminder),
    Done,
}

impl Greeting {
    /// Starts or follows the search for a reminder, and drops it once a move has been made.
    pub(super) fn update(&mut self, session: &Session, cx: &Context) {
        *self = match std::mem::replace(self, Self::Done) {
            _ if !session.turns().is_empty() => Self::Done,
            // The computer's first move would sweep away the day's only reminder.
            Self::Due if session.player(Seat::P1).is_computer() => Self::Done,
            Self::Due if cx.services.saved_games.is_lasting() => {
                let services = cx.services.clone();
                Self::Looking(cx.services.jobs.spawn(move |worker| {
                    services.reminder(today()).into_iter().for_each(|reminder| worker.send(reminder));
                }))
            }
            Self::Looking(job) => {
                let found = job.results().next();
                found.map_or(Self::Looking(job), Self::Found)
            }
            found @ Self::Found(_) => found,
            Self::Due | Self::Done => Self::Done,
        };
    }

    /// The reminder in words, short enough to follow whose move it is on a phone's message line.
    pub(super) fn words(&self) -> Option<&'static str> {
        let Self::Found(reminder) = self else { return None };
        Some(match reminder {
            Reminder::Newcomer => "New? {cancel} leads to lessons.",
            Reminder::Unfinished => "Unfinished game? Press {cancel}.",
            Reminder::ErrorsDue(_) => "Errors to retry? Press {cancel}.",
        })
    }
}
