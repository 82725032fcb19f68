//! Opens a table to guests, or a club to its members: the server, the invitations, and a front end for each who calls.

#[cfg(feature = "club")]
pub(crate) mod club;
mod guest;

mod lines;
mod screen;
mod teletype;
mod throttle;
mod timekeeper;
mod unattended;
mod visit;

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use self::guest::Desk;
use self::timekeeper::Timekeeper;
pub(crate) use self::unattended::wait_for_the_end;
use crate::code::TableCode;
use crate::job::{Jobs, Waker, lock};
use crate::person::PersonId;
use crate::runner::{self, Access, Client, GameFiles, Invitations, Plan, Reception, Runner};
use crate::ssh::{self, HostKey, Policy, Server};
use crate::store::{Autosave, FileError, Home, HostedGame, HostingFolder, Library, ListenAddress, OpenGame};
use crate::table::{SHORTEST_TURN, Table, TableOptions, Venue, guest_in};
use crate::time;

#[derive(Debug, thiserror::Error)]
pub(crate) enum HostError {
    #[error("port {} is taken, perhaps by a club or another hosted game; listen on another, or on 0 for any free one", .0.port())]
    PortTaken(SocketAddr),
    #[error("port {} is kept for the system; listen on one above 1023", .0.port())]
    PortForbidden(SocketAddr),
    #[error("{0} is not an address of this machine; give a port alone to listen on all of them")]
    NotOurAddress(std::net::IpAddr),
    #[error("there is no home folder to keep the host's key in")]
    NoHome,
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the server could not start: {0}")]
    System(#[from] io::Error),
}

/// It remembers its socket, so that one hosted game can follow another on the same port.
#[derive(Default)]
pub(crate) struct Host(Mutex<Weak<TcpListener>>);

impl Host {
    /// `earlier` is the file that holds the codes, if the game has been hosted before.
    pub(crate) fn open(
        &self,
        OpenGame { session, notes, home, .. }: OpenGame,
        Plan { hosting, listen }: Plan,
        earlier: Option<(PathBuf, HostedGame)>,
        seed: u64,
        jobs: &Jobs,
    ) -> Result<Client, HostError> {
        let folder = HostingFolder::locate().ok_or(HostError::NoHome)?;
        let (listener, key) = (self.bind(listen)?, HostKey::load(&folder)?);
        let (path, earlier) =
            earlier.map_or_else(|| (folder.new_path(), None), |(path, game)| (path, Some(game)));
        let code = |kept: Option<&String>| match kept {
            Some(text) => text.parse().map_err(|error| HostError::from(FileError::content(&path, error))),
            None => Ok(TableCode::random()?),
        };
        let watch_code = code(earlier.as_ref().map(|game| &game.watch))?;
        let (mut codes, mut guest_codes) = (vec![(watch_code, Access::Watch)], BTreeMap::new());
        for seat in hosting.guests {
            let code = code(earlier.as_ref().and_then(|game| game.seats.get(seat.index())?.as_ref()))?;
            codes.push((code, Access::Play(seat)));
            guest_codes.insert(guest_in(seat), code.to_string());
        }
        let invitations = Invitations {
            addresses: ssh::addresses(listen.0.ip()),
            listen: ListenAddress(listener.local_addr()?),
            fingerprint: key.fingerprint(),
            watch_code: watch_code.to_string(),
            guest_codes,
        };

        let options = TableOptions {
            venue: Venue::Hosted(hosting),
            seed,
            shortest_turn: SHORTEST_TURN,
            has_given_moves: false,
        };
        let autosave = Autosave::new(&session, notes, home, Library::locate());
        let table =
            Table::new(session, options, earlier.map(|game| game.table).unwrap_or_default(), time::now());
        let (files, waker) =
            (GameFiles::hosted(autosave, &table, invitations.clone(), path)?, Waker::default());
        let runner = Runner::new(table, files, Jobs::new(jobs.pool().clone(), PersonId::HOST, waker.clone()));
        let (client, desk) =
            (runner.sit_down(jobs.clone(), time::now()), Desk::new(runner.door(), codes, hosting.guests));
        let policy = Policy::for_a_table(hosting.guests.map(Access::Play).collect());
        let timekeeper = Timekeeper::start(runner, &waker)?;
        let server = Server::start(listener.try_clone()?, key, policy, Box::new(desk))?;
        Ok(client
            .with_reception(Reception { invitations, _server: Box::new((listener, timekeeper, server)) }))
    }

    fn bind(&self, ListenAddress(address): ListenAddress) -> Result<Arc<TcpListener>, HostError> {
        let ours =
            lock(&self.0).upgrade().filter(|listener| listener.local_addr().is_ok_and(|own| own == address));
        let listener = ours.map_or_else(|| bind(address).map(Arc::new), Ok)?;
        *lock(&self.0) = Arc::downgrade(&listener);
        Ok(listener)
    }
}

fn bind(address: SocketAddr) -> Result<TcpListener, HostError> {
    TcpListener::bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => HostError::PortTaken(address),
        ErrorKind::PermissionDenied if address.port() < 1024 => HostError::PortForbidden(address),
        ErrorKind::AddrNotAvailable => HostError::NotOurAddress(address.ip()),
        _ => error.into(),
    })
}

impl runner::HostedTables for Host {
    fn host(&self, game: OpenGame, plan: Plan, seed: u64, jobs: &Jobs) -> Result<Client, Box<dyn Error>> {
        let earlier = earlier_table(&game);
        Ok(self.open(game, plan, earlier, seed, jobs)?)
    }

    fn earlier_plan(&self, game: &OpenGame) -> Option<Plan> {
        earlier_table(game).map(|(_, table)| Plan::from(&table))
    }
}

/// The file of the table that an unfinished game was last hosted at, and what it says.
pub(crate) fn earlier_table(game: &OpenGame) -> Option<(PathBuf, HostedGame)> {
    match &game.home {
        Home::Opened { path, .. } if !game.session.status().is_over() => {
            HostingFolder::locate()?.table_of(path)
        }
        _ => None,
    }
}
