//! Where this machine can be reached, as its own interfaces tell.

use std::net::IpAddr;

/// Those that lead to a socket bound to `bound`, the likeliest to be of use first. Never empty.
pub(crate) fn addresses(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| {
        !interface.is_loopback() && !interface.is_link_local() && interface.ip().is_ipv4() == bound.is_ipv4()
    });
    // A container's bridge with nothing on it is down.
    interfaces.sort_by_key(|interface| !interface.is_oper_up());
    let loopback =
        if bound.is_ipv4() { IpAddr::from([127, 0, 0, 1]) } else { std::net::Ipv6Addr::LOCALHOST.into() };
    interfaces.iter().map(if_addrs::Interface::ip).chain([loopback]).collect()
}
