//! Tells a hosted table the time, so that its clocks and computers go on whatever the host's own screen is doing.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use crate::job::{Waker, spawn_vital};
use crate::runner::Runner;
use crate::time;

enum Signal {
    Wake,
    Stop,
}

/// Its thread runs until this is dropped.
pub(super) struct Timekeeper {
    signals: Sender<Signal>,
    thread: Option<JoinHandle<()>>,
}

impl Timekeeper {
    /// `waker` is the runner's own, and is connected here.
    pub(super) fn start(runner: Runner, waker: &Waker) -> io::Result<Self> {
        let (signals, inbox) = mpsc::channel();
        let wakes = signals.clone();
        waker.connect(move || drop(wakes.send(Signal::Wake)));
        let keep_time = move || {
            while !matches!(time::receive_by(&inbox, runner.tick(time::now())), Some(Signal::Stop)) {}
        };
        Ok(Self { signals, thread: Some(spawn_vital("table", keep_time)?) })
    }
}

impl Drop for Timekeeper {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
