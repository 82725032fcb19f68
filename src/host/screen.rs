//! The full screen over a wire.

use std::collections::BTreeMap;
use std::thread;
use std::time::Duration;

use super::guest::Visit;
use super::throttle::Throttle;
use crate::runner::{Client, Dismissal};
use crate::ssh::UNREAD_INPUT_DROPPED;
use crate::store::{Preferences, SharedShelf};
use crate::time;
use crate::tui::{Remote, Window};

/// A burst of keys is acted on for this long at a time, so that it is throttled and ends when its sender leaves.
const SLICE: Duration = Duration::from_millis(20);
/// Watchers draw this much later, so that the players' frames never wait for a core.
const WATCHERS_DELAY: Duration = Duration::from_millis(15);

/// Gives why the guest was sent away, if they were.
pub(super) fn play(
    client: Client,
    variables: &BTreeMap<String, String>,
    preferences: SharedShelf<Preferences>,
    visit: &Visit<'_>,
) -> Option<Dismissal> {
    let (wire, is_watching, mut throttle) = (visit.wire, client.seats().is_empty(), Throttle::default());
    let mut remote =
        Remote::new(client, |name| variables.get(name).cloned(), preferences, time::now()).ok()?;
    loop {
        let (start, mut is_leaving) = (time::now(), false);
        // Until the last keys are done with, the next stay in the wire, which holds only so many.
        if !remote.has_keys_waiting() {
            if wire.take_overflow() {
                remote.lose_input(UNREAD_INPUT_DROPPED, start);
            }
            remote.receive(&wire.take_all(), start);
        }
        while remote.has_keys_waiting() && !is_leaving && time::now() < start + SLICE {
            is_leaving = remote.act(time::now()).is_break();
        }
        // A guest who is behind skips frames, and is drawn as things then stand.
        let (has_room, is_busy) = (wire.has_room(), remote.has_keys_waiting());
        if has_room {
            wire.send(remote.draw(Window { cells: wire.window(), pixels: wire.pixels() }, time::now()));
        }
        if is_leaving || wire.is_at_the_end() && !is_busy || remote.dismissal().is_some() {
            break;
        }
        throttle.rest(start);
        if wire.is_closed() || !is_busy && !visit.wait(remote.wake_at(has_room)) {
            break;
        } else if is_watching {
            thread::sleep(WATCHERS_DELAY);
        }
    }
    let dismissal = remote.dismissal();
    visit.print(&remote.leave(time::now()));
    dismissal
}
