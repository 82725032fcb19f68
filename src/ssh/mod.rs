//! The SSH server. It checks codes and carries bytes, and knows no game.
//!
//! All connections share one thread. Each that asks for a session becomes a [`Call`], with a thread of its own.

mod addresses;
mod code;
mod connection;
mod gate;
mod handler;
mod inbox;
mod key;
#[cfg(test)]
mod tests;
mod wire;

use std::collections::BTreeMap;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

pub(crate) use addresses::addresses;
pub(crate) use code::Code;
pub(crate) use key::HostKey;
use russh::server::Config;
use russh::{MethodKind, MethodSet};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
pub(crate) use wire::{UNREAD_INPUT_DROPPED, Wire};

use self::gate::Gate;
use crate::job::spawn_vital;
use crate::runner::Access;

/// What a connection has asked for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Purpose {
    Play,
    /// To play, having asked for a rematch of a game that is over.
    Rematch,
    /// The record of the game being played, or of the table's game with this number.
    Record(Option<usize>),
}

impl Purpose {
    /// What the words after `ssh CODE@HOST` ask for, if it is anything.
    fn of_command(command: &[u8]) -> Option<Self> {
        match String::from_utf8_lossy(command).to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["record"] => Some(Self::Record(None)),
            ["record", game] => Some(Self::Record(Some(game.parse().ok()?))),
            ["rematch"] => Some(Self::Rematch),
            _ => None,
        }
    }
}

pub(crate) struct Call {
    pub(crate) access: Access,
    pub(crate) purpose: Purpose,
    /// Those of the caller's environment that `ssh` sent. `TERM` is there if they have a terminal.
    pub(crate) variables: BTreeMap<String, String>,
    pub(crate) wire: Wire,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeouts {
    /// To begin speaking SSH.
    greeting: Duration,
    /// To give a code and ask for a session. A person may first be reading `ssh`'s question about the host's key.
    code: Duration,
    /// A link that answers nothing for this long is dropped.
    silence: Duration,
    /// For the last words to arrive.
    goodbye: Duration,
}

impl Timeouts {
    pub(crate) const USUAL: Self = Self {
        greeting: Duration::from_secs(10),
        code: Duration::from_secs(120),
        silence: Duration::from_secs(28),
        goodbye: Duration::from_secs(1),
    };
}

/// What every connection shares.
struct Service {
    config: Arc<Config>,
    codes: Vec<(Code, Access)>,
    gate: Gate,
    timeouts: Timeouts,
    answer: Box<dyn Fn(Call) + Send + Sync>,
}

/// Serves until it is dropped, which waits a moment for the calls to end.
pub(crate) struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Server {
    pub(crate) fn start(
        listener: TcpListener,
        key: HostKey,
        codes: Vec<(Code, Access)>,
        timeouts: Timeouts,
        answer: impl Fn(Call) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let gate = Gate::new(codes.iter().map(|&(_, access)| access));
        let service = Service { config: config(key).into(), answer: Box::new(answer), codes, gate, timeouts };
        let (stop, stopped) = oneshot::channel();
        let serve = move || runtime.block_on(accept(listener, service.into(), stopped));
        Ok(Self(Some((stop, spawn_vital("ssh", serve)?))))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn config(key: HostKey) -> Config {
    let mut config = Config::default();
    config.keys = vec![key.0];
    config.methods = MethodSet::from(&[MethodKind::KeyboardInteractive][..]);
    config.auth_rejection_time = Duration::from_secs(1);
    config.max_auth_attempts = 3;
    config.max_channels = 1;
    // Its own timers would run while a first-time guest reads about the key, so each connection keeps the time.
    (config.keepalive_interval, config.inactivity_timeout) = (None, None);
    config
}

async fn accept(
    listener: tokio::net::TcpListener,
    service: Arc<Service>,
    mut stopped: oneshot::Receiver<()>,
) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            _ = &mut stopped => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => {
                    connections.spawn(connection::run(stream, service.gate.arrive(peer.ip()), Arc::clone(&service)));
                    // In a flood, the others get their turn, and whoever was displaced gives up their socket.
                    tokio::task::yield_now().await;
                }
                // Such as having no file descriptor to spare, which passes.
                Err(_) => sleep(Duration::from_millis(100)).await,
            },
        }
    }
    drop(listener);
    service.gate.turn_strangers_away();
    let _ =
        timeout(service.timeouts.goodbye, async { while connections.join_next().await.is_some() {} }).await;
}
