//! The two ends of a call: one for the thread that serves it, and one for the connection.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Notify, mpsc};

use super::inbox::Inbox;
use crate::job::{Waker, lock};
use crate::time::{self, Time};

pub(crate) const UNREAD_INPUT_DROPPED: &str =
    "Some input was dropped: more than 64 KiB was waiting to be read.";
/// Nothing more is drawn while this much has yet to arrive. At 1 Mbit/s it is a quarter of a second.
pub(super) const MOST_IN_FLIGHT: usize = 32 << 10;

pub(super) enum Output {
    Data(Vec<u8>),
    Diagnostic(Vec<u8>),
    Exit(u32),
}

#[derive(Default)]
struct State {
    inbox: Inbox,
    last_input: Time,
    window: (u16, u16),
    pixels: (u32, u32),
    in_flight: usize,
    round_trip: Option<Duration>,
    is_closed: bool,
    is_woken: bool,
}

/// The connection's end.
pub(super) struct Socket {
    largest_window: (u32, u32),
    state: Mutex<State>,
    changed: Condvar,
    /// Told when the [`Wire`] is dropped.
    pub(super) hung_up: Notify,
}

impl Socket {
    pub(super) fn new(largest_window: (u32, u32)) -> Self {
        let state = State { last_input: time::now(), ..State::default() }.into();
        Self { largest_window, state, changed: Condvar::new(), hung_up: Notify::new() }
    }

    pub(super) fn receive(&self, data: &[u8]) {
        self.change(|state| {
            state.inbox.push(data);
            state.last_input = time::now();
        });
    }

    pub(super) fn end_input(&self) {
        self.change(|state| state.inbox.has_ended = true);
    }

    /// `ssh` says 0×0 when its own input is a pipe.
    pub(super) fn resize(&self, width: u32, height: u32, pixels: (u32, u32)) {
        let side = |given: u32, usual, most: u32| if given == 0 { usual } else { given.min(most) as u16 };
        self.change(|state| {
            state.window = (side(width, 80, self.largest_window.0), side(height, 24, self.largest_window.1));
            state.pixels = pixels;
        });
    }

    pub(super) fn note_arrival(&self, bytes: usize) {
        self.change(|state| state.in_flight -= bytes);
    }

    pub(super) fn note_round_trip(&self, round_trip: Duration) {
        self.change(|state| state.round_trip = Some(round_trip));
    }

    pub(super) fn close(&self) {
        self.change(|state| state.is_closed = true);
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        change(&mut state);
        state.is_woken = true;
        drop(state);
        self.changed.notify_one();
    }
}

/// The serving thread's end. Only [`Self::wait`] ever blocks.
pub(crate) struct Wire {
    socket: Arc<Socket>,
    output: mpsc::UnboundedSender<Output>,
}

impl Wire {
    pub(super) const fn new(socket: Arc<Socket>, output: mpsc::UnboundedSender<Output>) -> Self {
        Self { socket, output }
    }

    /// Ends a [`Self::wait`].
    pub(crate) fn waker(&self) -> Waker {
        let socket = Arc::clone(&self.socket);
        Waker::new(move || socket.change(|_| {}))
    }

    /// Sleeps until something has changed since the last wait, or the deadline.
    pub(crate) fn wait(&self, deadline: Option<Time>) {
        let patience = deadline.map_or(Duration::MAX, |deadline| deadline.since(time::now()));
        let woken =
            self.socket.changed.wait_timeout_while(self.socket.lock(), patience, |state| !state.is_woken);
        woken.unwrap_or_else(PoisonError::into_inner).0.is_woken = false;
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.socket.lock().is_closed
    }

    /// When the caller last sent anything, or else connected.
    pub(crate) fn last_input(&self) -> Time {
        self.socket.lock().last_input
    }

    /// Columns and rows.
    pub(crate) fn window(&self) -> (u16, u16) {
        self.socket.lock().window
    }

    /// The window's width and height, if the client knows them.
    pub(crate) fn pixels(&self) -> (u32, u32) {
        self.socket.lock().pixels
    }

    /// Each measurement is given once.
    pub(crate) fn take_round_trip(&self) -> Option<Duration> {
        self.socket.lock().round_trip.take()
    }

    /// Whether input has been dropped since this was last asked.
    pub(crate) fn take_overflow(&self) -> bool {
        std::mem::take(&mut self.socket.lock().inbox.has_overflowed)
    }

    pub(crate) fn take_all(&self) -> Vec<u8> {
        self.socket.lock().inbox.take_all()
    }

    pub(crate) fn take_byte(&self) -> Option<u8> {
        self.socket.lock().inbox.take_byte()
    }

    pub(crate) fn take_line(&self) -> Option<Vec<u8>> {
        self.socket.lock().inbox.take_line()
    }

    /// Whether all the input that there will ever be has been taken.
    pub(crate) fn is_at_the_end(&self) -> bool {
        let inbox = &self.socket.lock().inbox;
        inbox.has_ended && inbox.is_empty()
    }

    /// Whether the caller is keeping up. Whoever sends without asking must have little more to say.
    pub(crate) fn has_room(&self) -> bool {
        self.socket.lock().in_flight < MOST_IN_FLIGHT
    }

    pub(crate) fn send(&self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.socket.lock().in_flight += bytes.len();
            self.post(Output::Data(bytes));
        }
    }

    /// To the caller's standard error.
    pub(crate) fn send_diagnostic(&self, bytes: Vec<u8>) {
        self.post(Output::Diagnostic(bytes));
    }

    /// `ssh` exits with this status.
    pub(crate) fn finish(self, status: u32) {
        self.post(Output::Exit(status));
    }

    fn post(&self, output: Output) {
        // It fails only once the connection has gone, which `is_closed` tells.
        let _ = self.output.send(output);
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.socket.hung_up.notify_one();
    }
}
