//! Work that runs off the screen's thread, and wakes the event loop when it has something to show.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

/// The name of a thread that serves one guest, and whose panic must not end everyone else's game.
pub(crate) const GUEST_THREAD: &str = "guest";

/// Makes an event loop take a turn. The default wakes nobody until it, or any clone of it, is connected.
#[derive(Clone, Default)]
pub(crate) struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let waker = Self::default();
        waker.connect(wake);
        waker
    }

    /// Only the first connection counts.
    pub(crate) fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    pub(crate) fn wake(&self) {
        if let Some(wake) = self.0.get() {
            wake();
        }
    }
}

/// The worker's end of a [`Job`].
pub(crate) struct Worker<T> {
    results: Sender<T>,
    stop: Arc<AtomicBool>,
    waker: Waker,
}

impl<T> Worker<T> {
    pub(crate) fn send(&self, result: T) {
        if self.results.send(result).is_ok() {
            self.waker.wake();
        }
    }

    /// Whether anyone still wants the results.
    pub(crate) fn go_on(&self) -> ControlFlow<()> {
        if self.stop.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Raised once nobody wants the results.
    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }
}

/// Dropping it tells the worker to stop, without waiting, and nothing it sends afterwards is seen.
pub(crate) struct Job<T> {
    results: Receiver<T>,
    stop: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn spawn(waker: &Waker, work: impl FnOnce(&Worker<T>) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let stop = Arc::default();
        let worker = Worker { results: sender, stop: Arc::clone(&stop), waker: waker.clone() };
        thread::spawn(move || work(&worker));
        Self { results, stop }
    }

    /// Whatever has arrived since the last call.
    pub(crate) fn results(&self) -> impl Iterator<Item = T> {
        self.results.try_iter()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Whose search it is. All the guests' together get one core and one search's memory, by taking turns.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Priority {
    Own,
    Guest,
}

impl Priority {
    /// `None` if `stop` is raised before its turn comes.
    pub(crate) fn run<T>(self, stop: &AtomicBool, search: impl FnOnce() -> T) -> Option<T> {
        let place = (self == Self::Guest).then(PlaceInQueue::take);
        while place.as_ref().is_some_and(|place| !place.is_first()) {
            if stop.load(Ordering::Relaxed) {
                return None;
            }
            thread::park_timeout(Duration::from_millis(20));
        }
        Some(search())
    }
}

/// This thread's, until it is dropped.
struct PlaceInQueue;

impl PlaceInQueue {
    fn queue() -> MutexGuard<'static, VecDeque<Thread>> {
        static QUEUE: Mutex<VecDeque<Thread>> = Mutex::new(VecDeque::new());
        QUEUE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take() -> Self {
        Self::queue().push_back(thread::current());
        Self
    }

    fn is_first(&self) -> bool {
        Self::queue().front().is_some_and(|first| first.id() == thread::current().id())
    }
}

impl Drop for PlaceInQueue {
    fn drop(&mut self) {
        let mut queue = Self::queue();
        queue.retain(|waiting| waiting.id() != thread::current().id());
        if let Some(next) = queue.front() {
            next.unpark();
        }
    }
}
