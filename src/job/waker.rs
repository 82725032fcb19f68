//! How one thread makes another's event loop take a turn.

use std::sync::{Arc, Mutex};

use super::lock;

/// The default wakes nobody until it, or any clone of it, is connected.
#[derive(Clone, Default)]
pub(crate) struct Waker(Arc<Mutex<Option<Wake>>>);

type Wake = Box<dyn Fn() + Send>;

impl Waker {
    pub(crate) fn new(wake: impl Fn() + Send + 'static) -> Self {
        let waker = Self::default();
        waker.connect(wake);
        waker
    }

    /// Says how to wake the loop. A later loop may take the place of an earlier one.
    pub(crate) fn connect(&self, wake: impl Fn() + Send + 'static) {
        *lock(&self.0) = Some(Box::new(wake));
    }

    pub(crate) fn wake(&self) {
        if let Some(wake) = &*lock(&self.0) {
            wake();
        }
    }
}
