//! Keeps one guest's keys and frames to a share of a core, however fast the keys come and however large the window.

use std::thread;
use std::time::Duration;

use crate::time::{self, Time};

/// A guest's thread works for one part in this many.
const SHARE_OF_A_CORE: u32 = 4;
/// How far it may run ahead of that.
const BURST: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Throttle {
    /// When all the work so far will have been paid for.
    rested_at: Time,
}

impl Throttle {
    /// Sleeps for as long as the work that began at `start` has to be paid for now.
    pub(super) fn rest(&mut self, start: Time) {
        self.rested_at = self.rested_at.max(start) + time::now().since(start) * SHARE_OF_A_CORE;
        thread::sleep(self.rested_at.since(time::now() + BURST));
    }
}
