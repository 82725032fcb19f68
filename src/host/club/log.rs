//! The club's log: a line an event, on standard error.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use jiff::Timestamp;

use crate::text::printable;

/// Lines past these are dropped, so that the club goes on whether or not anyone is reading.
const MOST_WAITING: usize = 10_000;
/// How long the last lines may take to be read.
const PATIENCE: Duration = Duration::from_millis(300);

enum Entry {
    Line(String),
    /// It is dropped once all before it have been written.
    Marker(#[expect(dead_code, reason = "only its dropping matters")] Sender<()>),
}

#[derive(Clone)]
pub(super) struct Log(SyncSender<Entry>);

impl Log {
    pub(super) fn start() -> io::Result<Self> {
        let (entries, waiting) = mpsc::sync_channel(MOST_WAITING);
        thread::Builder::new().name("log".into()).spawn(move || {
            for entry in waiting {
                if let Entry::Line(line) = entry {
                    // There is nowhere to report that the log has failed.
                    let _ = io::stderr().write_all(line.as_bytes());
                }
            }
        })?;
        Ok(Self(entries))
    }

    pub(super) fn write(&self, line: &str) {
        let _ = self.0.try_send(Entry::Line(format!("{:.0} {}\n", Timestamp::now(), printable(line))));
    }

    pub(super) fn flush(&self) {
        let (marker, reached) = mpsc::channel();
        let _ = self.0.try_send(Entry::Marker(marker));
        let _ = reached.recv_timeout(PATIENCE);
    }
}
