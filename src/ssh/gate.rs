//! How many may be connected, and who gives way.

use std::cmp::Reverse;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::table::Visitor;

pub(super) const MOST_STRANGERS: usize = 16;
pub(super) const MOST_VISITORS: usize = 32;

/// How far a connection with no code has come. The later in this order give way first.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Stranger {
    SpeaksSsh,
    Silent,
    GaveAWrongCode,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Standing {
    Stranger(Stranger),
    Visitor(Visitor),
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
    /// Each has a place kept for them.
    guests: Vec<Visitor>,
}

#[derive(Clone)]
pub(super) struct Gate(Arc<Mutex<Register>>);

/// A connection's, until it is dropped.
pub(super) struct Place {
    gate: Gate,
    displaced: Arc<Notify>,
}

impl Gate {
    pub(super) fn new(invited: impl Iterator<Item = Visitor>) -> Self {
        let guests = invited.filter(|visitor| matches!(visitor, Visitor::Guest(_))).collect();
        Self(Arc::new(Mutex::new(Register { entries: Vec::new(), guests })))
    }

    /// The newest may be a seat's holder, so when there are too many it is the least promising that goes.
    pub(super) fn arrive(&self, address: IpAddr) -> Place {
        let (mut register, displaced) = (self.lock(), Arc::new(Notify::new()));
        if register.strangers().count() >= MOST_STRANGERS {
            let crowd = |address| register.strangers().filter(|&(_, other, _)| other == address).count();
            let worst = register
                .strangers()
                .max_by_key(|&(index, address, stage)| (crowd(address), stage, Reverse(index)));
            register.displace(worst.map(|(index, ..)| index));
        }
        let standing = Standing::Stranger(Stranger::Silent);
        register.entries.push(Entry { displaced: Arc::clone(&displaced), address, standing });
        Place { gate: self.clone(), displaced }
    }

    pub(super) fn turn_strangers_away(&self) {
        let register = self.lock();
        register.strangers().for_each(|(index, ..)| register.entries[index].displaced.notify_one());
    }

    fn lock(&self) -> MutexGuard<'_, Register> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Register {
    fn strangers(&self) -> impl Iterator<Item = (usize, IpAddr, Stranger)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| match entry.standing {
            Standing::Stranger(stage) => Some((index, entry.address, stage)),
            Standing::Visitor(_) => None,
        })
    }

    fn oldest_of(&self, visitor: Visitor) -> Option<usize> {
        self.entries.iter().position(|entry| entry.standing == Standing::Visitor(visitor))
    }

    fn is_full(&self) -> bool {
        let kept = self.guests.iter().filter(|&&guest| self.oldest_of(guest).is_none()).count();
        self.entries.len() - self.strangers().count() + kept >= MOST_VISITORS
    }

    fn displace(&mut self, index: Option<usize>) {
        if let Some(index) = index {
            self.entries.remove(index).displaced.notify_one();
        }
    }

    /// Fails if it has been displaced already.
    fn set(&mut self, place: &Place, standing: Standing) -> bool {
        let entry = self.entries.iter_mut().find(|entry| Arc::ptr_eq(&entry.displaced, &place.displaced));
        entry.map(|entry| entry.standing = standing).is_some()
    }
}

impl Place {
    pub(super) fn note(&self, stage: Stranger) {
        self.gate.lock().set(self, Standing::Stranger(stage));
    }

    /// Whether there is room. For a seat's holder there always is, if need be in place of their own oldest link.
    pub(super) fn admit(&self, visitor: Visitor) -> bool {
        let mut register = self.gate.lock();
        if register.is_full() {
            if !register.guests.contains(&visitor) {
                return false;
            }
            let oldest = register.oldest_of(visitor);
            register.displace(oldest);
        }
        register.set(self, Standing::Visitor(visitor))
    }

    pub(super) async fn displaced(&self) {
        self.displaced.notified().await;
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.gate.lock().entries.retain(|entry| !Arc::ptr_eq(&entry.displaced, &self.displaced));
    }
}
