//! Opens a table to guests: the server, the invitations, and a front end for each who calls.

mod guest;
mod keeper;
mod lines;
mod screen;
mod teletype;
mod unattended;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, ErrorKind};
use std::net::TcpListener;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use self::keeper::Keeper;
pub(crate) use self::unattended::wait_for_the_end;
use crate::games::with_game;
use crate::job::Waker;
use crate::plain::PlainGame;
use crate::record::Record;
use crate::ssh::{self, Code, HostKey, Server, Timeouts};
use crate::store::{Autosave, FileError, Home, HostedGame, HostingFolder, Library, ListenAddress, OpenGame};
use crate::table::{GuestId, Invitations, Owner, Plan, Reception, TableOptions, Visitor};
use crate::time;
use crate::tui::{self, Context, FullScreenGame, GameScreen};

#[derive(Debug, thiserror::Error)]
pub(crate) enum HostError {
    #[error("port {0} is taken, perhaps by another hosted game; listen on another, or on 0 for any free one")]
    PortTaken(u16),
    #[error("port {0} is kept for the system; listen on one above 1023")]
    PortForbidden(u16),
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
pub(crate) struct Host(RefCell<Weak<TcpListener>>);

impl Host {
    /// `earlier` is the file that holds the codes, if the game has been hosted before.
    pub(crate) fn open<G: PlainGame + FullScreenGame>(
        &self,
        OpenGame { session, notes, home, .. }: OpenGame<G>,
        Plan { hosting, listen }: Plan,
        earlier: Option<(PathBuf, HostedGame)>,
        seed: u64,
    ) -> Result<(Owner<G>, Reception), HostError> {
        let folder = HostingFolder::locate().ok_or(HostError::NoHome)?;
        let (listener, key) = (self.bind(listen)?, HostKey::load(&folder)?);
        let (path, earlier) =
            earlier.map_or_else(|| (folder.new_path(), None), |(path, game)| (path, Some(game)));
        let code = |kept: Option<&String>| match kept {
            Some(text) => text.parse().map_err(|error| HostError::from(FileError::content(&path, error))),
            None => Ok(Code::random()?),
        };
        let watch_code = code(earlier.as_ref().map(|game| &game.watch))?;
        let (mut codes, mut guest_codes) = (vec![(watch_code, Visitor::Watcher)], BTreeMap::new());
        for seat in hosting.guests {
            let code = code(earlier.as_ref().and_then(|game| game.seats.get(seat.index())?.as_ref()))?;
            codes.push((code, Visitor::Guest(GuestId(seat))));
            guest_codes.insert(GuestId(seat), code.to_string());
        }
        let invitations = Invitations {
            addresses: ssh::addresses(listen.0.ip()),
            listen: ListenAddress(listener.local_addr()?),
            fingerprint: key.fingerprint(),
            watch_code: watch_code.to_string(),
            guest_codes,
        };

        let (autosave, waker) =
            (Autosave::new(&session, notes, home, Library::locate()).hosted(), Waker::default());
        let options = TableOptions {
            seed,
            pace: tui::SHORTEST_TURN,
            waker: waker.clone(),
            hosting: Some(hosting),
            profile: None,
        };
        let owner = Owner::new(session, autosave, options, time::now());
        let (keeper, door) = (Keeper::start(&owner, &waker, invitations.clone(), path)?, owner.door());
        let server = Server::start(listener.try_clone()?, key, codes, Timeouts::USUAL, move |call| {
            guest::answer(&door, call)
        })?;
        Ok((owner, Reception { invitations, _server: Box::new((listener, keeper, server)) }))
    }

    fn bind(&self, ListenAddress(address): ListenAddress) -> Result<Rc<TcpListener>, HostError> {
        let ours = self
            .0
            .borrow()
            .upgrade()
            .filter(|listener| listener.local_addr().is_ok_and(|own| own == address));
        let listener =
            ours.map_or_else(|| TcpListener::bind(address).map(Rc::new), Ok).map_err(|error| match error
                .kind()
            {
                ErrorKind::AddrInUse => HostError::PortTaken(address.port()),
                ErrorKind::PermissionDenied if address.port() < 1024 => {
                    HostError::PortForbidden(address.port())
                }
                ErrorKind::AddrNotAvailable => HostError::NotOurAddress(address.ip()),
                _ => error.into(),
            })?;
        self.0.replace(Rc::downgrade(&listener));
        Ok(listener)
    }
}

impl tui::Host for Host {
    fn start(
        &self,
        record: &Record,
        plan: Plan,
        cx: &Context,
    ) -> Result<Box<dyn GameScreen>, Box<dyn Error>> {
        with_game!(record.kind, G => {
            let game = OpenGame::<G>::new(record, Home::Library, &mut |_| ControlFlow::Continue(()))?;
            let (owner, reception) = self.open(game, plan, None, cx.next_seed())?;
            Ok(tui::host_screen(record, owner, reception, cx))
        })
    }
}
