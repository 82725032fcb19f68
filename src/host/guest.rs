//! Answers one call. It is given a [`Door`] and a wire, so there is no file or setting that it could reach.

use super::{lines, screen};
use crate::runner::{Access, Client, Dismissal, Door, Link};
use crate::ssh::{Call, Purpose, Wire};
use crate::text::sentence;
use crate::time::{self, Time};

/// A call that is being answered.
pub(super) struct Visit<'a> {
    link: Link,
    pub(super) wire: &'a Wire,
    pub(super) has_a_terminal: bool,
}

pub(super) fn answer(door: &Door, Call { access, purpose, variables, wire }: Call) {
    let term = variables.get("TERM").map(String::as_str);
    let client = door.admit(
        if purpose == Purpose::Record { Access::Record } else { access },
        wire.waker(),
        time::now(),
    );
    let visit = Visit { link: client.link().clone(), wire: &wire, has_a_terminal: term.is_some() };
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

impl Visit<'_> {
    /// Sleeps until there is something to do. False once the caller has gone.
    pub(super) fn wait(&self, deadline: Option<Time>) -> bool {
        self.wire.wait(deadline);
        if let Some(round_trip) = self.wire.take_round_trip() {
            self.link.report_lag(round_trip, time::now());
        }
        !self.wire.is_closed()
    }

    pub(super) fn print(&self, text: &str) {
        self.wire.send(self.encode(text));
    }

    /// `ssh` keeps a terminal in raw mode, where a line feed does not go back to the margin.
    fn encode(&self, text: &str) -> Vec<u8> {
        text.replace('\n', if self.has_a_terminal { "\r\n" } else { "\n" }).into()
    }
}

fn print_record(mut client: Client, visit: &Visit<'_>) -> Option<Dismissal> {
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
