//! The full screen over a wire.

use std::sync::Mutex;
use std::time::Duration;

use super::visit::Visit;
use crate::job::lock;
use crate::runner::Dismissal;
use crate::ssh::UNREAD_INPUT_DROPPED;
use crate::time::{self, Time};
use crate::tui::{Remote, Window};

/// A burst of keys is acted on for this long at a time, so that it is throttled and ends when its sender leaves.
const SLICE: Duration = Duration::from_millis(20);

/// All callers together get one frame of an animation in this time, so that a crowd's animations never delay a move.
const TIME_FOR_A_FRAME: Duration = Duration::from_millis(1);
/// A picture that changes within this time is being animated.
const NEXT_FRAME: Duration = Duration::from_millis(50);

/// Gives why the guest was sent away from their table, if they were.
pub(super) fn show(mut remote: Remote, visit: &Visit<'_>) -> Option<Dismissal> {
    let wire = visit.wire;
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
        visit.rest();
        if visit.is_over()
            || !is_busy && !visit.wait(remote.wake_at(has_room).map(take_a_turn), remote.game())
        {
            break;
        }
    }
    let dismissal = remote.dismissal();
    visit.print(&remote.leave(time::now()));
    dismissal
}

/// When to wake for a frame that is due then. The more screens are moving, the more frames each of them skips.
fn take_a_turn(due: Time) -> Time {
    static LAST_TURN: Mutex<Time> = Mutex::new(Time::EPOCH);
    let now = time::now();
    if due > now + NEXT_FRAME {
        return due;
    }
    let last_turn = &mut *lock(&LAST_TURN);
    *last_turn = (*last_turn).max(now) + TIME_FOR_A_FRAME;
    due.max(*last_turn)
}
