//! What a host sends to the people that they want at the table.

use std::any::Any;
use std::collections::BTreeMap;
use std::net::IpAddr;

use crate::person::PersonId;
use crate::rules::Seat;
use crate::store::{HostedGame, ListenAddress};
use crate::table::Hosting;

/// All that is chosen about hosting a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan {
    pub(crate) hosting: Hosting,
    pub(crate) listen: ListenAddress,
}

impl From<&HostedGame> for Plan {
    fn from(game: &HostedGame) -> Self {
        let guests =
            Seat::ALL.into_iter().zip(&game.seats).filter(|(_, code)| code.is_some()).map(|(seat, _)| seat);
        Self {
            hosting: Hosting { guests: guests.collect(), allows_coach: game.coach },
            listen: ListenAddress(game.listen),
        }
    }
}

/// Keeps a table open to guests until it is dropped.
pub(crate) struct Reception {
    pub(crate) invitations: Invitations,
    pub(crate) _server: Box<dyn Any>,
}

#[derive(Clone, Debug)]
pub(crate) struct Invitations {
    /// This machine's addresses, the likeliest to be reached first. Never empty.
    pub(crate) addresses: Vec<IpAddr>,
    /// Where the server listens, with the port that it really got.
    pub(crate) listen: ListenAddress,
    pub(crate) fingerprint: String,
    pub(crate) guest_codes: BTreeMap<PersonId, String>,
    pub(crate) watch_code: String,
}

impl Invitations {
    pub(crate) fn command(&self, code: &str, address: IpAddr) -> String {
        format!("ssh -p {} {code}@{address}", self.listen.0.port())
    }

    /// The command with all that someone needs who has never used `ssh`, to send as a message.
    pub(crate) fn letter(&self, code: &str, address: IpAddr) -> String {
        format!(
            "Open a terminal (Terminal on a Mac, PowerShell on Windows), paste this, and press Enter:\n\n\
             {}\n\n\
             The first time, it asks whether to trust the key {}. Type yes.\n\
             In a phone's SSH app: host {address}, port {}, user {code}, and any password.\n",
            self.command(code, address),
            self.fingerprint,
            self.listen.0.port(),
        )
    }

    /// Who can reach an address, as a clause.
    pub(crate) const fn reach(address: IpAddr) -> &'static str {
        match address {
            _ if address.is_loopback() => "works only on this machine",
            IpAddr::V4(address) if address.is_private() => "works only on this network",
            _ => "works wherever this machine can be reached",
        }
    }
}
