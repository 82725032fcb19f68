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

const WRONG_CODE: &str =
    "That code is not known here, so you have come in as a visitor. Check it against your invitation.";

/// Someone who has logged in.
pub(super) struct Entrant {
    pub(super) identity: Identity,
    pub(super) address: IpAddr,
    /// Whether they are a visitor whose user name looks like a code, and so may take themselves for a member.
    pub(super) has_a_wrong_code: bool,
    pub(super) patience: Duration,
}

pub(super) fn answer(club: &Arc<Club>, entrant: &Entrant, call: Call) {
    let Entrant { address, patience, .. } = *entrant;
    let visit = Visit::new(&call).with_limits(Some(patience), &|| false);
    let outcome = match call.command.as_deref().map(Command::parse).transpose() {
        Ok(command) => contain(|| enter(club, entrant, command, &call)).unwrap_or_else(|reason| {
            club.log(format!("a connection from {address} has failed: {reason}"));
            Err("something went wrong in this connection; your games are kept".into())
        }),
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
fn enter(club: &Arc<Club>, entrant: &Entrant, command: Option<Command>, call: &Call) -> Result<(), String> {
    let (&Entrant { address, patience, .. }, visit) = (entrant, Visit::new(call));
    let stay = match command {
        None => Stay::Lobby,
        Some(Command::Play { .. }) if visit.has_a_screen => Stay::Lobby,
        Some(Command::Play { .. } | Command::Wait) => Stay::Play,
        Some(_) => Stay::Errand,
    };
    let ticket = club
        .enter(entrant.identity.clone(), address, stay, call.wire.waker(), time::now())
        .map_err(|error| {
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
    let outcome = serve(account, command, entrant.has_a_wrong_code.then_some(WRONG_CODE), call, &visit);
    log("leaves");
    match account.farewell() {
        // A command that has been carried out has succeeded, whatever came after.
        _ if stay == Stay::Errand && outcome.is_ok() => Ok(()),
        Some(farewell) => Err(farewell.to_string()),
        None if visit.is_idle() => Err(IDLE.into()),
        None => outcome,
    }
}

fn serve(
    account: &Account,
    command: Option<Command>,
    warning: Option<&str>,
    call: &Call,
    visit: &Visit<'_>,
) -> Result<(), String> {
    let show = |game| {
        let remote = Remote::at_a_club(account, game, |name| call.variables.get(name).cloned(), time::now());
        let mut remote = remote.map_err(|error| error.to_string())?;
        warning.into_iter().for_each(|warning| remote.warn(warning));
        screen::show(remote, visit);
        Ok(())
    };
    match command {
        None if visit.has_a_screen => show(None),
        None => {
            warning.into_iter().for_each(|warning| visit.print(&format!("{warning}\n")));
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
