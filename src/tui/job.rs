//! Work that runs off the screen's thread, and wakes the event loop when it has something to show.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

/// Makes the event loop take a turn. The default wakes nobody.
#[derive(Clone, Default)]
pub(crate) struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(wake)))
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
        if let (Ok(()), Some(wake)) = (self.results.send(result), &self.waker.0) {
            wake();
        }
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
        std::thread::spawn(move || work(&worker));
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
