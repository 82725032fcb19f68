//! Work that runs off the screen's thread, and wakes its owner when it has something to show.

mod failure;
mod pool;
#[cfg(test)]
mod tests;
mod waker;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use self::failure::{contain, is_vital, make_vital, spawn_vital};
use self::pool::Task;
pub(crate) use self::pool::{Pool, serves_guests};
pub(crate) use self::waker::Waker;
use crate::person::PersonId;

/// Locks a mutex even if a thread panicked while it held it, so that one failure does not spread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One person's way to start jobs in the pool.
#[derive(Clone)]
pub(crate) struct Jobs {
    pool: Pool,
    person: PersonId,
    is_urgent: bool,
    waker: Waker,
    /// What the latest job to fail said, until someone takes it to show.
    failure: Arc<Mutex<Option<String>>>,
}

/// A piece of work and its results. Dropping it stops the work without waiting, and nothing more is seen of it.
pub(crate) struct Job<T> {
    results: Receiver<T>,
    flags: Arc<Flags>,
    pool: Pool,
}

/// What the work itself is given, to send results and to see whether it should stop.
pub(crate) struct Worker<T> {
    results: Sender<T>,
    flags: Arc<Flags>,
    waker: Waker,
}

#[derive(Default)]
struct Flags {
    stop: AtomicBool,
    has_failed: AtomicBool,
}

impl Jobs {
    pub(crate) fn new(pool: Pool, person: PersonId, waker: Waker) -> Self {
        Self { pool, person, is_urgent: false, waker, failure: Arc::default() }
    }

    /// Urgent jobs go first, unless their person has just had a turn.
    pub(crate) fn urgent_if(self, is_urgent: bool) -> Self {
        Self { is_urgent, ..self }
    }

    /// The host's jobs, in a pool of their own that wakes nobody yet.
    pub(crate) fn for_the_host() -> Self {
        Self::new(Pool::default(), PersonId::HOST, Waker::default())
    }

    pub(crate) const fn pool(&self) -> &Pool {
        &self.pool
    }

    pub(crate) const fn waker(&self) -> &Waker {
        &self.waker
    }

    /// Why a job failed, if one has since the last call.
    pub(crate) fn take_failure(&self) -> Option<String> {
        lock(&self.failure).take()
    }

    pub(crate) fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&Worker<T>) + Send + 'static) -> Job<T> {
        let mut work = Some(work);
        self.spawn_in_steps(move |worker| {
            work.take().into_iter().for_each(|work| work(worker));
            ControlFlow::Break(())
        })
    }

    /// Runs `step` until it breaks. Other people's jobs get their turn between one step and the next.
    pub(crate) fn spawn_in_steps<T: Send + 'static>(
        &self,
        mut step: impl FnMut(&Worker<T>) -> ControlFlow<()> + Send + 'static,
    ) -> Job<T> {
        let ((sender, results), flags) = (mpsc::channel(), Arc::<Flags>::default());
        let worker = Worker { results: sender, flags: Arc::clone(&flags), waker: self.waker.clone() };
        let failure = Arc::clone(&self.failure);
        let step = move || {
            contain(|| step(&worker)).unwrap_or_else(|reason| {
                *lock(&failure) = Some(reason);
                worker.flags.has_failed.store(true, Ordering::Relaxed);
                worker.waker.wake();
                ControlFlow::Break(())
            })
        };
        self.pool.add(Task {
            person: self.person,
            is_urgent: self.is_urgent,
            flags: Arc::clone(&flags),
            step: Box::new(step),
        });
        Job { results, flags, pool: self.pool.clone() }
    }
}

impl<T> Job<T> {
    /// Whatever has arrived since the last call.
    pub(crate) fn results(&self) -> impl Iterator<Item = T> {
        self.results.try_iter()
    }

    /// Whether the work panicked, so that no more will come of it.
    pub(crate) fn has_failed(&self) -> bool {
        self.flags.has_failed.load(Ordering::Relaxed)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.flags.stop.store(true, Ordering::Relaxed);
        self.pool.forget_stopped();
    }
}

impl<T> Worker<T> {
    pub(crate) fn send(&self, result: T) {
        if self.results.send(result).is_ok() {
            self.waker.wake();
        }
    }

    /// Continues while someone still wants the results.
    pub(crate) fn go_on(&self) -> ControlFlow<()> {
        if self.flags.stop.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// A flag that is raised once nobody wants the results, for a search to watch.
    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.flags.stop
    }
}
