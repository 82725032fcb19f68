//! The engine's searches, one after another on a thread of their own, so that input is always read.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread::{self, Thread};

use super::position::Work;
use crate::bots::topsy::Network;
use crate::bots::{Memory, SearchRequest};

enum Task {
    Search {
        work: Work,
        request: SearchRequest,
        mebibytes: usize,
        control: Arc<Control>,
    },
    Say(String),
    Forget,
    /// Dropping it shows that all before it is done.
    Mark(#[expect(dead_code, reason = "it is only dropped")] Sender<()>),
}

struct Control {
    stop: AtomicBool,
    /// Whether the search has no limit. If so, its move is held back until it is stopped.
    is_endless: bool,
}

pub(super) struct Searcher {
    tasks: Sender<Task>,
    thread: Thread,
    unfinished: Vec<Weak<Control>>,
}

impl Searcher {
    pub(super) fn new(network: Option<Arc<Network>>) -> Self {
        let (tasks, queue) = mpsc::channel();
        Self {
            tasks,
            thread: thread::spawn(move || work_through(&queue, network.as_ref())).thread().clone(),
            unfinished: Vec::new(),
        }
    }

    pub(super) fn search(&mut self, work: Work, request: SearchRequest, mebibytes: usize, is_endless: bool) {
        let control = Arc::new(Control { stop: AtomicBool::new(false), is_endless });
        let handle = Arc::downgrade(&control);
        self.queue(Task::Search { work, request, mebibytes, control });
        self.unfinished.push(handle);
    }

    /// Prints some lines, after the moves of the searches that are already queued.
    pub(super) fn say(&mut self, lines: String) {
        self.queue(Task::Say(lines));
        if self.unfinished.is_empty() {
            self.finish();
        }
    }

    /// Empties the transposition tables.
    pub(super) fn forget(&mut self) {
        self.queue(Task::Forget);
    }

    /// Returns once every search has given its move.
    pub(super) fn stop(&mut self) {
        self.stop_those(|_| true);
        self.finish();
    }

    /// Waits for the searches that will end by themselves, and stops one that will not.
    pub(super) fn finish(&mut self) {
        let (mark, is_reached) = mpsc::channel();
        self.queue(Task::Mark(mark));
        let _ = is_reached.recv();
    }

    fn queue(&mut self, task: Task) {
        self.stop_those(|control| control.is_endless);
        let _ = self.tasks.send(task);
    }

    fn stop_those(&mut self, is_to_stop: impl Fn(&Control) -> bool) {
        self.unfinished.retain(|control| control.strong_count() > 0);
        for control in self.unfinished.iter().filter_map(Weak::upgrade) {
            control.stop.fetch_or(is_to_stop(&control), Ordering::Relaxed);
        }
        self.thread.unpark();
    }
}

fn work_through(queue: &Receiver<Task>, network: Option<&Arc<Network>>) {
    let mut memory = None;
    for task in queue {
        // If nobody is listening, the main thread finds out at its next line.
        let _ = match task {
            Task::Search { work, request, mebibytes, control } => {
                let best = work(
                    &request,
                    memory.get_or_insert_with(|| Memory::new(mebibytes, network.cloned())),
                    &control.stop,
                );
                while control.is_endless && !control.stop.load(Ordering::Relaxed) {
                    thread::park();
                }
                writeln!(io::stdout(), "bestmove {best}")
            }
            Task::Say(lines) => io::stdout().write_all(lines.as_bytes()),
            Task::Forget => {
                memory = None;
                Ok(())
            }
            Task::Mark(_) => Ok(()),
        };
    }
}
