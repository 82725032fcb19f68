//! Answers one call. It is given a [`Door`] and a wire, so there is no file or setting that it could reach.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{lines, screen};
use crate::rules::{Seat, Seats};
use crate::runner::{Access, Client, Door, Link};
use crate::ssh::{Call, Purpose, Wire};
use crate::store::{MemoryShelf, Preferences, SharedShelf};
use crate::text::sentence;
use crate::time::{self, Time};

/// A call that is being answered.
pub(super) struct Visit<'a> {
    link: Link,
    pub(super) wire: &'a Wire,
    pub(super) has_a_terminal: bool,
}

/// Answers the calls to one table.
pub(super) struct Desk {
    door: Door,
    /// What each seat's guest has chosen, such as a theme, so that it is there when they come back.
    preferences: BTreeMap<Seat, SharedShelf<Preferences>>,
}

impl Desk {
    pub(super) fn new(door: Door, guests: Seats) -> Self {
        Self { door, preferences: guests.map(|seat| (seat, new_shelf())).collect() }
    }

    pub(super) fn answer(&self, call: Call) {
        let kept =
            if let Access::Play(seat) = call.access { self.preferences.get(&seat).cloned() } else { None };
        answer(&self.door, call, kept.unwrap_or_else(new_shelf));
    }
}

fn new_shelf() -> SharedShelf<Preferences> {
    Arc::new(MemoryShelf::default())
}

fn answer(
    door: &Door,
    Call { access, purpose, variables, wire }: Call,
    preferences: SharedShelf<Preferences>,
) {
    let term = variables.get("TERM").map(String::as_str);
    let access = if matches!(purpose, Purpose::Record(_)) { Access::Record } else { access };
    let client = door.admit(access, wire.waker(), time::now());
    let visit = Visit { link: client.link().clone(), wire: &wire, has_a_terminal: term.is_some() };
    let failure = match (purpose, term) {
        (Purpose::Record(game), _) => print_record(client, game, &visit),
        (_, None | Some("dumb")) => lines::play(client, purpose == Purpose::Rematch, &visit).map(sentence),
        (_, Some(_)) => screen::play(client, &variables, preferences, &visit).map(sentence),
    };
    match &failure {
        Some(words) => visit.remark(words),
        // A long record takes its time on a slow link.
        None => {
            while !wire.has_room() && !wire.is_closed() {
                wire.wait(None);
            }
        }
    }
    wire.finish(failure.is_some().into());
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

    /// Writes a line to standard error, apart from what a script is reading.
    fn remark(&self, words: &str) {
        self.wire.send_diagnostic(self.encode(&format!("{words}\n")));
    }

    /// `ssh` keeps a terminal in raw mode, where a line feed does not go back to the margin.
    fn encode(&self, text: &str) -> Vec<u8> {
        text.replace('\n', if self.has_a_terminal { "\r\n" } else { "\n" }).into()
    }
}

/// Gives a sentence on why it could not.
fn print_record(mut client: Client, game: Option<usize>, visit: &Visit<'_>) -> Option<String> {
    let present = client.state().series.game();
    if let Some(game) = game.filter(|&game| game != present) {
        let record = client.link().earlier_record(game).inspect(|record| visit.print(record));
        return record
            .is_none()
            .then(|| format!("This is game {present}, and there is no record of game {game} here."));
    } else if game.is_none() && present > 1 {
        visit.remark(&format!("This is game {present}. For the one before, ask for: record {}", present - 1));
    }
    if client.session().has_secrets() {
        visit.remark("The record shows the whole deal, so it waits for the game to end.");
    }
    loop {
        // Asked first, since the game may have ended just before the table closed.
        let dismissal = client.dismissal();
        while client.session().has_secrets() && client.next_event(time::now()).is_some() {}
        if let Some(record) = client.record() {
            visit.print(&record);
            return None;
        } else if dismissal.is_some() || !visit.wait(None) {
            return dismissal.map(sentence);
        }
    }
}
