//! The full screen over a wire.

use std::collections::BTreeMap;
use std::thread;
use std::time::Duration;

use super::guest::Visit;
use crate::plain::PlainGame;
use crate::ssh::UNREAD_INPUT_DROPPED;
use crate::table::{Client, Dismissal};
use crate::time;
use crate::tui::{FullScreenGame, Remote};

/// However fast its keys come and however large its window, a screen works for one part in this many.
const SHARE_OF_A_CORE: u32 = 4;
/// How far it may run ahead of that.
const BURST: Duration = Duration::from_secs(1);
/// Watchers draw this much later, so that the players' frames never wait for a core.
const WATCHERS_DELAY: Duration = Duration::from_millis(15);

/// Gives why the guest was sent away, if they were.
pub(super) fn play<G: PlainGame + FullScreenGame>(
    client: Client<G>,
    variables: &BTreeMap<String, String>,
    visit: &Visit<'_, G>,
) -> Option<Dismissal> {
    let wire = visit.wire;
    let mut remote =
        Remote::new(client, |name| variables.get(name).cloned(), wire.waker(), time::now()).ok()?;
    let mut rested_at = Duration::ZERO;
    loop {
        let start = time::now();
        if wire.take_overflow() {
            remote.lose_input(UNREAD_INPUT_DROPPED, start);
        }
        let is_leaving = remote.receive(&wire.take_all(), start).is_break();
        // A guest who is behind skips frames, and is drawn as things then stand.
        let has_room = wire.has_room();
        if has_room {
            wire.send(remote.draw(wire.window(), time::now()));
        }
        if is_leaving || wire.is_at_the_end() || remote.dismissal().is_some() {
            break;
        }
        rested_at = rested_at.max(start) + (time::now() - start) * SHARE_OF_A_CORE;
        thread::sleep(rested_at.saturating_sub(time::now() + BURST));
        if !visit.wait(remote.wake_at(has_room)) {
            break;
        } else if visit.is_watching() {
            thread::sleep(WATCHERS_DELAY);
        }
    }
    let dismissal = remote.dismissal();
    visit.print(&remote.leave(time::now()));
    dismissal
}
