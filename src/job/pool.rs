//! The threads that all jobs share. There are never more than a few, and people take turns at them.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::thread;

use super::{Flags, lock};
use crate::person::PersonId;

/// The host may have the computer, the coach and a list of games at work together, and none should wait for another.
pub(super) const HOSTS_THREADS: usize = 6;
thread_local!(static SERVES_GUESTS: Cell<bool> = const { Cell::new(false) });

/// Whether this thread works for people at a distance, whose searches each keep to one core.
pub(crate) fn serves_guests() -> bool {
    SERVES_GUESTS.get()
}

/// A job as the pool sees it.
pub(super) struct Task {
    pub(super) person: PersonId,
    /// Whether it goes before the others, as a computer with a running clock does.
    pub(super) is_urgent: bool,
    pub(super) flags: Arc<Flags>,
    /// Does some of the work, and continues if there is more.
    pub(super) step: Box<dyn FnMut() -> ControlFlow<()> + Send>,
}

/// Threads are started as there is work for them, and end when there is none, so an idle program has none.
#[derive(Clone)]
pub(crate) struct Pool {
    guests_threads: usize,
    hosts: Arc<Mutex<Queue>>,
    guests: Arc<Mutex<Queue>>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Task>,
    threads: usize,
}

impl Default for Pool {
    /// All the guests together get one core, and one search's memory.
    fn default() -> Self {
        Self::with_guests_threads(1)
    }
}

impl Pool {
    /// For a machine with so many cores that serves many people. It leaves one core free, if there is another.
    pub(crate) fn for_a_club(cores: usize) -> Self {
        Self::with_guests_threads(cores.saturating_sub(1).max(1))
    }

    fn with_guests_threads(guests_threads: usize) -> Self {
        Self { guests_threads, hosts: Arc::default(), guests: Arc::default() }
    }

    pub(super) fn add(&self, task: Task) {
        let is_a_guests = task.person != PersonId::HOST;
        let (shared, most) =
            if is_a_guests { (&self.guests, self.guests_threads) } else { (&self.hosts, HOSTS_THREADS) };
        let mut queue = lock(shared);
        queue.waiting.push_back(task);
        if queue.threads < most {
            let shared = Arc::clone(shared);
            // If the system has no thread to give, the task waits for the next one that starts or comes free.
            queue.threads +=
                usize::from(thread::Builder::new().spawn(move || work(&shared, is_a_guests)).is_ok());
        }
    }

    /// Removes the tasks that nobody wants any more, so that starting and dropping jobs cannot fill the queue.
    pub(super) fn forget_stopped(&self) {
        for queue in [&self.hosts, &self.guests] {
            // They are dropped after the lock is released, since a task may own jobs of its own.
            let _stopped: VecDeque<Task>;
            let waiting = &mut lock(queue).waiting;
            (_stopped, *waiting) = waiting.drain(..).partition(Task::is_stopped);
        }
    }

    #[cfg(test)]
    pub(crate) fn is_idle(&self) -> bool {
        [&self.hosts, &self.guests].iter().all(|queue| lock(queue).threads == 0)
    }

    #[cfg(test)]
    pub(crate) fn waiting(&self) -> usize {
        [&self.hosts, &self.guests].iter().map(|queue| lock(queue).waiting.len()).sum()
    }
}

impl Task {
    fn is_stopped(&self) -> bool {
        self.flags.stop.load(Ordering::Relaxed)
    }
}

fn work(shared: &Mutex<Queue>, serves_guests: bool) {
    SERVES_GUESTS.set(serves_guests);
    // Linux gives each thread its own priority, so searches can give way to frames. If they cannot, they only compete.
    #[cfg(target_os = "linux")]
    let _ = serves_guests.then(|| rustix::process::nice(19));
    let mut last_served = None;
    loop {
        let mut queue = lock(shared);
        // Whoever was just served goes behind everyone else, however many jobs they have, and however urgent.
        queue
            .waiting
            .make_contiguous()
            .sort_by_key(|task| (Some(task.person) == last_served, !task.is_urgent));
        let Some(mut task) = queue.waiting.pop_front() else {
            queue.threads -= 1;
            return;
        };
        drop(queue);
        last_served = Some(task.person);
        if !task.is_stopped() && (task.step)().is_continue() {
            lock(shared).waiting.push_back(task);
        }
    }
}
