//! The SSH server. It lets in whoever its [`Porter`] admits, carries bytes, and knows no game.
//!
//! All connections share one thread. Each that asks for a session becomes a [`Call`], with a thread of its own.

mod addresses;
mod connection;
mod gate;
mod handler;
mod inbox;
mod key;
mod porter;
#[cfg(test)]
pub(crate) mod tests;
mod wire;

use std::collections::BTreeMap;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

pub(crate) use addresses::addresses;
pub(crate) use key::HostKey;
pub(crate) use porter::{Pass, Porter};
use russh::server::Config;
use russh::{MethodKind, MethodSet};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
pub(crate) use wire::{UNREAD_INPUT_DROPPED, Wire};

use self::gate::Gate;
use crate::job::spawn_vital;
use crate::runner::Access;

pub(crate) struct Call {
    /// The words after the address, if there are any.
    pub(crate) command: Option<String>,
    /// Those of the caller's environment that `ssh` sent. `TERM` is there if they have a terminal.
    pub(crate) variables: BTreeMap<String, String>,
    pub(crate) wire: Wire,
}

/// How a server treats its callers.
#[derive(Clone, Debug)]
pub(crate) struct Policy {
    /// Whether callers are asked for their keys. A refusal is then quick, since a client tries each of its keys in turn.
    asks_for_keys: bool,
    /// How many may be connected who have not yet logged in.
    most_strangers: usize,
    /// Each of these has a place kept for them.
    guests: Vec<Access>,
    /// Columns and rows. A larger one is drawn at this size.
    largest_window: (u32, u32),
    /// To begin speaking SSH.
    greeting: Duration,
    /// To give a code and ask for a session. A person may first be reading `ssh`'s question about the host's key.
    code: Duration,
    /// A link that answers nothing for this long is dropped.
    silence: Duration,
    /// For the last words to arrive.
    goodbye: Duration,
}

impl Policy {
    pub(crate) const fn for_a_table(guests: Vec<Access>) -> Self {
        Self {
            asks_for_keys: false,
            most_strangers: 16,
            guests,
            largest_window: (500, 200),
            greeting: Duration::from_secs(10),
            code: Duration::from_secs(120),
            silence: Duration::from_secs(28),
            goodbye: Duration::from_secs(1),
        }
    }

    /// Its links are asked for a sign of life less often, since there may be thousands.
    pub(crate) fn for_a_club() -> Self {
        Self {
            asks_for_keys: true,
            most_strangers: 64,
            largest_window: (300, 100),
            silence: Duration::from_secs(100),
            ..Self::for_a_table(Vec::new())
        }
    }
}

/// How long a wrong code waits for its answer.
const REFUSAL_TIME: Duration = Duration::from_secs(1);

/// What every connection shares.
struct Service {
    config: Arc<Config>,
    porter: Box<dyn Porter>,
    gate: Gate,
    policy: Policy,
}

/// Serves until it is dropped, which waits a moment for the calls to end.
pub(crate) struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Server {
    pub(crate) fn start(
        listener: TcpListener,
        key: HostKey,
        policy: Policy,
        porter: Box<dyn Porter>,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let gate = Gate::new(policy.guests.clone(), policy.most_strangers);
        let service = Service { config: config(key, &policy).into(), porter, gate, policy };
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

fn config(key: HostKey, policy: &Policy) -> Config {
    let mut config = Config::default();
    config.keys = vec![key.0];
    (config.methods, config.auth_rejection_time, config.max_auth_attempts) = match policy.asks_for_keys {
        true => (
            MethodSet::from(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive][..]),
            Duration::ZERO,
            24,
        ),
        false => (MethodSet::from(&[MethodKind::KeyboardInteractive][..]), REFUSAL_TIME, 3),
    };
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
                    connections.spawn(connection::run(stream, peer.ip(), service.gate.arrive(peer.ip()), Arc::clone(&service)));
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
    let _ = timeout(service.policy.goodbye, async { while connections.join_next().await.is_some() {} }).await;
}
