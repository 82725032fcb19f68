//! Where a hosted game listens.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use crate::text::quote;

const USUAL_PORT: u16 = 2280;

/// It parses from and displays as the value of `--listen`. No name is ever looked up.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct ListenAddress(pub(crate) SocketAddr);

impl Default for ListenAddress {
    fn default() -> Self {
        Self((Ipv4Addr::UNSPECIFIED, USUAL_PORT).into())
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{} is not a port up to 65535, or an address of this machine and a port, such as 127.0.0.1:2280", quote(.0))]
pub(crate) struct ParseListenError(String);

impl FromStr for ListenAddress {
    type Err = ParseListenError;

    fn from_str(given: &str) -> Result<Self, ParseListenError> {
        let text = given.trim().to_ascii_lowercase().replacen("localhost", "127.0.0.1", 1);
        let address = || Some((text.trim_matches(['[', ']']).parse::<IpAddr>().ok()?, USUAL_PORT).into());
        let port = || Some((Ipv4Addr::UNSPECIFIED, text.trim_start_matches(':').parse().ok()?).into());
        text.parse()
            .ok()
            .or_else(address)
            .or_else(port)
            .map(Self)
            .ok_or_else(|| ParseListenError(given.into()))
    }
}

impl fmt::Display for ListenAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.ip() == Ipv4Addr::UNSPECIFIED { self.0.port().fmt(f) } else { self.0.fmt(f) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_or_an_address_may_stand_alone() {
        for (text, expected) in [
            ("2281", "0.0.0.0:2281"),
            (" :0 ", "0.0.0.0:0"),
            ("LocalHost:22", "127.0.0.1:22"),
            ("10.0.0.2", "10.0.0.2:2280"),
            ("::1", "[::1]:2280"),
            ("[::]:9", "[::]:9"),
        ] {
            let address: ListenAddress = text.parse().unwrap();
            assert_eq!((address.0.to_string(), address.to_string().parse()), (expected.into(), Ok(address)));
        }
        assert!(
            ["", "70000", "example.org:22", "1.2.3:4"]
                .iter()
                .all(|text| text.parse::<ListenAddress>().is_err())
        );
    }
}
