//! Opens a club to its members: the server, the log, and a front end for each who calls.

mod call;
mod command;
mod lobby;
mod log;
mod notify;
mod obey;
mod reports;
#[cfg(test)]
mod tests;

use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use self::call::Entrant;
use self::log::Log;
use self::notify::Notifier;
use super::{HostError, bind};
use crate::bots::all_cores;
use crate::club::{Club, Event, FolderLock, Identity, Organiser, Signboard, Surroundings, true_chance};
use crate::job::{Pool, Waker};
use crate::key::Credential;
use crate::ssh::{HostKey, Pass, Policy, Porter, Server};
use crate::store::{FileError, HostingFolder, ListenAddress};
use crate::text::sentence;
use crate::time;

/// How long someone may go without pressing a key, while no clock runs.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60 * 60);

const NOT_KNOWN: &str = "This club does not know you. Put the code from your invitation before the @, \
    or come with a key that you have added. The organiser can give you a new code.";

/// What the organiser chooses about the server.
pub(crate) struct Settings {
    pub(crate) listen: ListenAddress,
    pub(crate) is_open: bool,
    pub(crate) name: Option<String>,
    /// A command for the shell.
    pub(crate) notify: Option<String>,
    pub(crate) patience: Duration,
}

/// A club that is accepting connections. [`Self::run`] must follow, since that keeps its time.
pub(crate) struct ClubServer {
    pub(crate) address: SocketAddr,
    pub(crate) fingerprint: String,
    pub(crate) club: Arc<Club>,
    waker: Waker,
    wakes: Receiver<()>,
    server: Server,
    log: Log,
    _lock: FolderLock,
}

/// The key of the club in a folder. It is made the first time, unless a backup has brought one.
pub(crate) fn host_key(folder: &Path, organiser: &Organiser) -> Result<HostKey, FileError> {
    let kept = organiser.key_from_a_backup().map_err(|error| FileError::content(folder, error))?;
    HostKey::load_or_restore(&HostingFolder::at(folder.into()), kept)
}

impl ClubServer {
    pub(crate) fn start(
        folder: &Path,
        Settings { listen, is_open, name, notify, patience }: Settings,
    ) -> Result<Self, HostError> {
        let lock = FolderLock::take(folder)?;
        let (key, listener) = (host_key(folder, &Organiser::open(folder)?)?, bind(listen.0)?);
        let (address, log) = (listener.local_addr()?, Log::start()?);
        let (sender, wakes) = mpsc::sync_channel(1);
        let (own_log, waker) = (log.clone(), Waker::new(move || _ = sender.try_send(())));
        let notifier = notify.map(|command| Notifier::start(command, log.clone())).transpose()?;
        let surroundings = Surroundings {
            signboard: Signboard { name, listen: Some(ListenAddress(address)) },
            is_open,
            pool: Pool::for_a_club(all_cores().get()),
            chance: true_chance(),
            listener: Box::new(move |event| match (event, &notifier) {
                (Event::Log(line), _) => own_log.write(&line),
                (Event::Alert(alert), Some(notifier)) => notifier.send(alert),
                (Event::Alert(_), None) => {}
            }),
            waker: waker.clone(),
        };
        let club = Club::open(folder, &lock, surroundings, time::now())?;
        allow_many_connections();
        let (fingerprint, porter) = (key.fingerprint(), Doorkeeper { club: Arc::clone(&club), patience });
        let server = Server::start(listener, key, Policy::for_a_club(), Box::new(porter))?;
        Ok(Self { address, fingerprint, club, waker, wakes, server, log, _lock: lock })
    }

    /// Makes [`Self::run`] ask again whether to stop.
    pub(crate) fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Keeps the club's time until it is to stop, and then sends everyone away.
    pub(crate) fn run(self, is_to_stop: impl Fn() -> bool) {
        self.log.write(&format!("open on {}", self.address));
        while !is_to_stop() {
            time::receive_by(&self.wakes, Some(self.club.tick(time::now())));
        }
        self.club.close(time::now());
        drop(self.server);
        self.log.write("closed");
        self.log.flush();
    }
}

/// Each connection is an open file, and the usual limit on those is about a thousand. If it cannot be raised, the
/// server takes as many as it can.
fn allow_many_connections() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        const ENOUGH: u64 = 4096;
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let wanted = current.map(|current| current.max(ENOUGH.min(maximum.unwrap_or(ENOUGH))));
        let _ = setrlimit(Resource::Nofile, Rlimit { current: wanted, maximum });
    }
}

struct Doorkeeper {
    club: Arc<Club>,
    patience: Duration,
}

impl Porter for Doorkeeper {
    fn admit(&self, user: &str, credential: Credential<'_>, address: IpAddr) -> Result<Pass, String> {
        let identity = self.club.identify(user, credential).map_err(sentence)?.ok_or(NOT_KNOWN)?;
        let has_a_wrong_code = matches!(identity, Identity::Visitor(_)) && user.matches('-').count() >= 3;
        let (club, entrant) = (
            Arc::clone(&self.club),
            Entrant { identity, address, has_a_wrong_code, patience: self.patience },
        );
        Ok(Pass { access: None, answer: Box::new(move |call| call::answer(&club, &entrant, call)) })
    }
}
