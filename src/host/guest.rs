//! Answers the calls to one table. Each is given a [`Door`] and a wire, so there is no file or setting that it could reach.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use super::visit::Visit;
use super::{lines, screen};
use crate::code::TableCode;
use crate::key::Credential;
use crate::rules::{Seat, Seats};
use crate::runner::{Access, Client, Door};
use crate::ssh::{Call, Pass, Porter};
use crate::store::{MemoryShelf, Preferences, SharedShelf};
use crate::text::sentence;
use crate::time;
use crate::tui::Remote;

const WRONG_CODE: &str = "That code does not open this table. \
    Check what stands before the @ against your invitation.";
const NO_SUCH_COMMAND: &str = "No command runs here. To play, put nothing after the address. \
    For the game's record, put the word record.";

/// What a connection has asked for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Purpose {
    Play,
    /// To play, having asked for a rematch of a game that is over.
    Rematch,
    /// The record of the game being played, or of the table's game with this number.
    Record(Option<usize>),
}

impl Purpose {
    /// What the words after `ssh CODE@HOST` ask for, if it is anything.
    fn of_command(command: &str) -> Option<Self> {
        match command.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["record"] => Some(Self::Record(None)),
            ["record", game] => Some(Self::Record(Some(game.parse().ok()?))),
            ["rematch"] => Some(Self::Rematch),
            _ => None,
        }
    }
}

pub(super) struct Desk {
    door: Door,
    codes: Vec<(TableCode, Access)>,
    /// What each seat's guest has chosen, such as a theme, so that it is there when they come back.
    preferences: BTreeMap<Seat, SharedShelf<Preferences>>,
}

impl Desk {
    pub(super) fn new(door: Door, codes: Vec<(TableCode, Access)>, guests: Seats) -> Self {
        Self { door, codes, preferences: guests.map(|seat| (seat, new_shelf())).collect() }
    }
}

impl Porter for Desk {
    /// The code is the user name. Every code is compared, so that the time tells nothing of which was near.
    fn admit(&self, user: &str, _: Credential<'_>, _: IpAddr) -> Result<Pass, String> {
        let given: TableCode = user.parse().map_err(|_| WRONG_CODE)?;
        let access = self
            .codes
            .iter()
            .fold(None, |found, &(code, access)| code.matches(given).then_some(access).or(found))
            .ok_or(WRONG_CODE)?;
        let kept = if let Access::Play(seat) = access { self.preferences.get(&seat).cloned() } else { None };
        let door = self.door.clone();
        let answer = move |call: Call| {
            let visit = Visit::new(&call);
            let status = visit.conclude(answer(&door, access, &call, kept.unwrap_or_else(new_shelf), &visit));
            call.wire.finish(status);
        };
        Ok(Pass { access: Some(access), answer: Box::new(answer) })
    }
}

fn new_shelf() -> SharedShelf<Preferences> {
    Arc::new(MemoryShelf::default())
}

/// Gives a sentence on why it failed, if it did.
fn answer(
    door: &Door,
    access: Access,
    call: &Call,
    preferences: SharedShelf<Preferences>,
    visit: &Visit<'_>,
) -> Option<String> {
    let admit = |access| door.admit(access, call.wire.waker(), time::now());
    match call.command.as_deref().map_or(Some(Purpose::Play), Purpose::of_command) {
        None => Some(NO_SUCH_COMMAND.into()),
        Some(Purpose::Record(game)) => print_record(admit(Access::Record), game, visit),
        Some(_) if visit.has_a_screen => {
            let remote = Remote::new(
                admit(access),
                |name| call.variables.get(name).cloned(),
                preferences,
                time::now(),
            );
            screen::show(remote.ok()?, visit).map(sentence)
        }
        Some(purpose) => {
            lines::play(admit(access), purpose == Purpose::Rematch, &mut lines::Reader::new(visit))
                .map(sentence)
        }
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
        } else if dismissal.is_some() || !visit.wait(None, None) {
            return dismissal.map(sentence);
        }
    }
}
