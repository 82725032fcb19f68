//! Answers one call to a club. It is given an [`Account`] and a wire, so there is no file that it could reach.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use super::command::{Command, NoCommand};
use super::{lobby, obey};
use crate::club::{Account, Club, Identity, Stay};
use crate::host::lines::Reader;
use crate::host::screen;
use crate::host::visit::Visit;
use crate::job::contain;
use crate::ssh::Call;
use crate::text::sentence;
use crate::time;
use crate::tui::Remote;

const IDLE: &str = "no key has been pressed for an hour, so this connection has been closed; \
    your games are kept, and the same command brings you back";

pub(super) fn answer(club: &Arc<Club>, identity: Identity, address: IpAddr, patience: Duration, call: Call) {
    let visit = Visit::new(&call).with_limits(Some(patience), &|| false);
    let outcome = match call.command.as_deref().map(Command::parse).transpose() {
        Ok(command) => {
            contain(|| enter(club, identity, address, command, patience, &call)).unwrap_or_else(|reason| {
                club.log(format!("a connection from {address} has failed: {reason}"));
                Err("something went wrong in this connection; your games are kept".into())
            })
        }
        Err(NoCommand::Help(text)) => {
            visit.print(&text);
            Ok(())
        }
        Err(NoCommand::Mistake(clause)) => Err(clause),
    };
    let status = visit.conclude(outcome.err().map(sentence));
    call.wire.finish(status);
}

/// A failure is a clause.
fn enter(
    club: &Arc<Club>,
    identity: Identity,
    address: IpAddr,
    command: Option<Command>,
    patience: Duration,
    call: &Call,
) -> Result<(), String> {
    let visit = Visit::new(call);
    let stay = match command {
        None => Stay::Lobby,
        Some(Command::Play { .. }) if visit.has_a_screen => Stay::Lobby,
        Some(Command::Play { .. } | Command::Wait) => Stay::Play,
        Some(_) => Stay::Errand,
    };
    let ticket = club.enter(identity, address, stay, call.wire.waker(), time::now()).map_err(|error| {
        club.log(format!("a connection from {address} is refused: {error}"));
        error.to_string()
    })?;
    let account = &ticket.0;
    let is_sent_away = || account.farewell().is_some();
    // A script may wait for days, and has no key to press.
    let visit =
        visit.with_limits(Some(patience).filter(|_| !matches!(command, Some(Command::Wait))), &is_sent_away);
    let log = |words: &str| {
        let who = account.name().map_or("a visitor".into(), |name| name.to_string());
        (stay == Stay::Lobby).then(|| club.log(format!("{who} {words}")))
    };
    log(&format!("arrives from {address}"));
    let outcome = serve(account, command, call, &visit);
    log("leaves");
    match account.farewell() {
        // A command that has been carried out has succeeded, whatever came after.
        _ if stay == Stay::Errand && outcome.is_ok() => Ok(()),
        Some(farewell) => Err(farewell.to_string()),
        None if visit.is_idle() => Err(IDLE.into()),
        None => outcome,
    }
}

fn serve(account: &Account, command: Option<Command>, call: &Call, visit: &Visit<'_>) -> Result<(), String> {
    let show = |game| {
        let remote = Remote::at_a_club(account, game, |name| call.variables.get(name).cloned(), time::now());
        screen::show(remote.map_err(|error| error.to_string())?, visit);
        Ok(())
    };
    match command {
        None if visit.has_a_screen => show(None),
        None => {
            lobby::run(account, &mut Reader::new(visit));
            Ok(())
        }
        Some(Command::Play { id }) if visit.has_a_screen => {
            show(Some(account.open(id, time::now()).map_err(|error| error.to_string())?))
        }
        Some(command) => obey::obey(command, account, obey::Place::Alone, &mut Reader::new(visit))
            .map_err(|error| error.to_string()),
    }
}
