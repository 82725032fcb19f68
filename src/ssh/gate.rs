//! How many may be connected, and who gives way.

use std::cmp::Reverse;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::Notify;

use crate::job::lock;
use crate::runner::Access;

pub(super) const MOST_ADMITTED: usize = 32;

/// How far a connection that is not yet counted has come. The later in this order give way first.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Stranger {
    /// It has logged in to a club, and has yet to ask for anything.
    HasAPass,
    SpeaksSsh,
    Silent,
    GaveAWrongCode,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Standing {
    Stranger(Stranger),
    Admitted(Access),
}

struct Entry {
    /// Tells it to go, and is also its identity.
    displaced: Arc<Notify>,
    address: IpAddr,
    standing: Standing,
}

struct Register {
    /// The oldest first.
    entries: Vec<Entry>,
    /// Each guest has a slot kept for them.
    guests: Vec<Access>,
    most_strangers: usize,
}

#[derive(Clone)]
pub(super) struct Gate(Arc<Mutex<Register>>);

/// A connection's entry at the gate, which it has until this is dropped.
pub(super) struct Slot {
    gate: Gate,
    displaced: Arc<Notify>,
}

impl Gate {
    pub(super) fn new(guests: Vec<Access>, most_strangers: usize) -> Self {
        Self(Arc::new(Mutex::new(Register { entries: Vec::new(), guests, most_strangers })))
    }

    /// The newest may be a guest, so when there are too many it is the least promising that goes.
    pub(super) fn arrive(&self, address: IpAddr) -> Slot {
        let (mut register, displaced) = (self.lock(), Arc::new(Notify::new()));
        if register.strangers().count() >= register.most_strangers {
            let crowd = |address| register.strangers().filter(|&(_, other, _)| other == address).count();
            let worst = register
                .strangers()
                .max_by_key(|&(index, address, progress)| (crowd(address), progress, Reverse(index)));
            register.displace(worst.map(|(index, ..)| index));
        }
        let standing = Standing::Stranger(Stranger::Silent);
        register.entries.push(Entry { displaced: Arc::clone(&displaced), address, standing });
        Slot { gate: self.clone(), displaced }
    }

    pub(super) fn turn_strangers_away(&self) {
        let register = self.lock();
        register.strangers().for_each(|(index, ..)| register.entries[index].displaced.notify_one());
    }

    fn lock(&self) -> MutexGuard<'_, Register> {
        lock(&self.0)
    }
}

impl Register {
    fn strangers(&self) -> impl Iterator<Item = (usize, IpAddr, Stranger)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| match entry.standing {
            Standing::Stranger(progress) => Some((index, entry.address, progress)),
            Standing::Admitted(_) => None,
        })
    }

    fn oldest_of(&self, access: Access) -> Option<usize> {
        self.entries.iter().position(|entry| entry.standing == Standing::Admitted(access))
    }

    fn is_full(&self) -> bool {
        let kept = self.guests.iter().filter(|&&guest| self.oldest_of(guest).is_none()).count();
        self.entries.len() - self.strangers().count() + kept >= MOST_ADMITTED
    }

    fn displace(&mut self, index: Option<usize>) {
        if let Some(index) = index {
            self.entries.remove(index).displaced.notify_one();
        }
    }

    /// Fails if it has been displaced already.
    fn set(&mut self, slot: &Slot, standing: Standing) -> bool {
        let entry = self.entries.iter_mut().find(|entry| Arc::ptr_eq(&entry.displaced, &slot.displaced));
        entry.map(|entry| entry.standing = standing).is_some()
    }
}

impl Slot {
    pub(super) fn note(&self, progress: Stranger) {
        self.gate.lock().set(self, Standing::Stranger(progress));
    }

    /// Whether there is room. For a guest there always is, if need be in place of their own oldest link.
    pub(super) fn admit(&self, access: Access) -> bool {
        let mut register = self.gate.lock();
        if register.is_full() {
            if !register.guests.contains(&access) {
                return false;
            }
            let oldest = register.oldest_of(access);
            register.displace(oldest);
        }
        register.set(self, Standing::Admitted(access))
    }

    /// Gives up its entry, and can then no longer be displaced.
    pub(super) fn leave(&self) {
        self.gate.lock().entries.retain(|entry| !Arc::ptr_eq(&entry.displaced, &self.displaced));
    }

    pub(super) async fn displaced(&self) {
        self.displaced.notified().await;
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.leave();
    }
}
