//! Answers one call. It is given a [`Door`] and a wire, so there is no file or setting that it could reach.

use super::{lines, screen};
use crate::plain::PlainGame;
use crate::ssh::{Call, Purpose, Wire};
use crate::table::{Client, Dismissal, Door, Visitor};
use crate::text::sentence;
use crate::time;
use crate::tui::FullScreenGame;

/// A call that is being answered.
pub(super) struct Visit<'a, G: PlainGame> {
    door: &'a Door<G>,
    visitor: Visitor,
    pub(super) wire: &'a Wire,
    pub(super) has_a_terminal: bool,
}

pub(super) fn answer<G: PlainGame + FullScreenGame>(
    door: &Door<G>,
    Call { visitor, purpose, variables, wire }: Call,
) {
    let term = variables.get("TERM").map(String::as_str);
    let visitor = if purpose == Purpose::Record { Visitor::Onlooker } else { visitor };
    let visit = Visit { door, visitor, wire: &wire, has_a_terminal: term.is_some() };
    let client = door.admit(visitor, wire.waker(), time::now());
    let dismissal = match (purpose, term) {
        (Purpose::Record, _) => print_record(client, &visit),
        (Purpose::Play, None | Some("dumb")) => lines::play(client, &visit),
        (Purpose::Play, Some(_)) => screen::play(client, &variables, &visit),
    };
    match dismissal {
        Some(dismissal) => wire.send_diagnostic(visit.encode(&(sentence(dismissal) + "\n"))),
        // A long record takes its time on a slow link.
        None => {
            while !wire.has_room() && !wire.is_closed() {
                wire.wait(None);
            }
        }
    }
    wire.finish(dismissal.is_some().into());
}

impl<G: PlainGame> Visit<'_, G> {
    /// Sleeps until there is something to do. False once the caller has gone.
    pub(super) fn wait(&self, deadline: Option<std::time::Duration>) -> bool {
        self.wire.wait(deadline);
        if let Some(round_trip) = self.wire.take_round_trip() {
            self.door.report_lag(self.visitor, round_trip, time::now());
        }
        !self.wire.is_closed()
    }

    pub(super) fn is_watching(&self) -> bool {
        self.visitor == Visitor::Watcher
    }

    pub(super) fn print(&self, text: &str) {
        self.wire.send(self.encode(text));
    }

    /// `ssh` keeps a terminal in raw mode, where a line feed does not go back to the margin.
    fn encode(&self, text: &str) -> Vec<u8> {
        text.replace('\n', if self.has_a_terminal { "\r\n" } else { "\n" }).into()
    }
}

fn print_record<G: PlainGame>(mut client: Client<G>, visit: &Visit<'_, G>) -> Option<Dismissal> {
    if client.session().has_secrets() {
        visit.wire.send_diagnostic(
            visit.encode("The record shows the whole deal, so it waits for the game to end.\n"),
        );
    }
    loop {
        // Asked first, since the game may have ended just before the table closed.
        let dismissal = client.dismissal();
        while client.session().has_secrets() && client.next_event(time::now()).is_some() {}
        if let Some(record) = client.record() {
            visit.print(&record);
            return None;
        } else if dismissal.is_some() || !visit.wait(None) {
            return dismissal;
        }
    }
}
