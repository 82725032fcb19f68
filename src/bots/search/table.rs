//! What the search remembers of positions, shared between threads without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Code;
use crate::bots::table_memory::TableMemory;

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
type Slot = [AtomicU64; 2];

/// The words of four slots, which are one cache line.
const BUCKET: usize = 8;
const FEWEST_BYTES: usize = 1 << 12;

/// It takes no memory until a search starts, and then no more than that search could fill.
pub(in crate::bots) struct TranspositionTable {
    most_bytes: usize,
    words: Option<TableMemory>,
    /// Counts searches, so that old entries give way.
    generation: u8,
}

impl TranspositionTable {
    pub(in crate::bots) const fn new(mebibytes: usize) -> Self {
        Self { most_bytes: mebibytes.saturating_mul(1 << 20), words: None, generation: 0 }
    }

    pub(super) fn prepare(&mut self, expected_nodes: u64) {
        let slots = usize::try_from(expected_nodes / 2).unwrap_or(usize::MAX);
        let wanted = slots.saturating_mul(size_of::<Slot>()).min(self.most_bytes).max(FEWEST_BYTES);
        // Growing forgets everything, so it is not worth a small gain.
        if wanted > 2 * size_of_val(self.words()) {
            self.words = None;
            // If the memory is not there, a small table still plays.
            self.words = TableMemory::new(wanted).or_else(|| TableMemory::new(FEWEST_BYTES));
        }
        self.generation = self.generation.wrapping_add(1);
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let data = self.bucket(key).iter().map(read).find(|&(stored, _)| stored == key)?.1;
        let bound = [Bound::AtMost, Bound::AtLeast, Bound::Exact].get((data >> 40) as usize & 3).copied()?;
        Some(Entry { score: data as i16, best: Code((data >> 16) as u16), depth: (data >> 32) as u8, bound })
    }

    #[inline]
    pub(super) fn put(&self, key: u64, entry: Entry) {
        let worth = |slot: &&Slot| {
            let (stored, data) = read(slot);
            let age = self.generation.wrapping_sub((data >> 48) as u8);
            if stored == key { i32::MIN } else { i32::from((data >> 32) as u8) - 4 * i32::from(age) }
        };
        let data = u64::from(entry.score as u16)
            | u64::from(entry.best.0) << 16
            | u64::from(entry.depth) << 32
            | (entry.bound as u64) << 40
            | u64::from(self.generation) << 48;
        if let Some([check, stored]) = self.bucket(key).iter().min_by_key(worth) {
            check.store(key ^ data, Relaxed);
            stored.store(data, Relaxed);
        }
    }

    #[inline]
    fn words(&self) -> &[AtomicU64] {
        self.words.as_deref().unwrap_or_default()
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[Slot] {
        let buckets = self.words().as_chunks::<BUCKET>().0;
        let index = (u128::from(key) * buckets.len() as u128) >> 64;
        buckets.get(index as usize).map_or(&[], |bucket| bucket.as_chunks().0)
    }
}

#[inline]
fn read([check, stored]: &Slot) -> (u64, u64) {
    let data = stored.load(Relaxed);
    (check.load(Relaxed) ^ data, data)
}
