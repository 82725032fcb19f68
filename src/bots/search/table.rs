//! What the search remembers of positions, shared between threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Code;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) score: i16,
    pub(super) depth: u8,
    pub(super) bound: Bound,
    pub(super) best: Code,
}

/// The data, and the whole key XOR the data. A slot torn between two threads' writes matches no key.
#[derive(Default)]
struct Slot([AtomicU64; 2]);

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// It takes no memory until a search starts, and then no more than that search could fill.
pub(crate) struct TranspositionTable {
    most_bytes: usize,
    buckets: Vec<Bucket>,
    /// Counts searches, so that old entries give way.
    generation: u8,
}

impl Default for TranspositionTable {
    fn default() -> Self {
        Self::new(Self::USUAL_MEBIBYTES)
    }
}

impl TranspositionTable {
    pub(crate) const USUAL_MEBIBYTES: usize = 24;

    pub(crate) fn new(mebibytes: usize) -> Self {
        Self { most_bytes: mebibytes.saturating_mul(1 << 20), buckets: Vec::new(), generation: 0 }
    }

    pub(super) fn prepare(&mut self, expected_nodes: u64) {
        let wanted = (self.most_bytes / size_of::<Bucket>()).min((expected_nodes / 8) as usize).max(16);
        // Growing forgets everything, so it is not worth a small gain.
        if wanted > 2 * self.buckets.len() {
            self.buckets = Vec::new();
            // If the memory is not there, a small table still plays.
            let granted = if self.buckets.try_reserve_exact(wanted).is_ok() { wanted } else { 1 << 12 };
            self.buckets.resize_with(granted, Bucket::default);
        }
        self.generation = self.generation.wrapping_add(1);
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let data = self.bucket(key).iter().map(Slot::read).find(|&(stored, _)| stored == key)?.1;
        let bound = [Bound::AtMost, Bound::AtLeast, Bound::Exact].get((data >> 40) as usize & 3).copied()?;
        Some(Entry { score: data as i16, best: Code((data >> 16) as u16), depth: (data >> 32) as u8, bound })
    }

    #[inline]
    pub(super) fn put(&self, key: u64, entry: Entry) {
        let worth = |slot: &&Slot| {
            let (stored, data) = slot.read();
            let age = self.generation.wrapping_sub((data >> 48) as u8);
            if stored == key { i32::MIN } else { i32::from((data >> 32) as u8) - 4 * i32::from(age) }
        };
        let data = u64::from(entry.score as u16)
            | u64::from(entry.best.0) << 16
            | u64::from(entry.depth) << 32
            | (entry.bound as u64) << 40
            | u64::from(self.generation) << 48;
        if let Some(Slot([check, stored])) = self.bucket(key).iter().min_by_key(worth) {
            check.store(key ^ data, Relaxed);
            stored.store(data, Relaxed);
        }
    }

    fn bucket(&self, key: u64) -> &[Slot; 4] {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize].0
    }
}

impl Slot {
    fn read(&self) -> (u64, u64) {
        let data = self.0[1].load(Relaxed);
        (self.0[0].load(Relaxed) ^ data, data)
    }
}
