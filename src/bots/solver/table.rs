//! The bounds proved so far, shared between threads without locks. Keys are exact, never just hashes.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Score;
use super::bits::Bits;
use crate::bots::table_memory::TableMemory;

/// An entry's low bits: two scores of 7 bits, and 6 for how much work they took.
const DATA_BITS: u32 = 20;
const SCORE_OFFSET: Score = 64;
const UNKNOWN: [Score; 2] = [-SCORE_OFFSET, SCORE_OFFSET - 1];
const BUSY_SLOTS: usize = 1 << 12;

/// Where a position belongs, and what an entry for it looks like.
///
/// The key is scrambled reversibly. Its top bits choose one of at least 2^20 buckets, so its other 44
/// tell it from every other key there. A 128-bit key's high word is kept whole in a second word.
#[derive(Clone, Copy, Default)]
pub(super) struct Address {
    bucket: usize,
    tag: u64,
    high: u64,
}

pub(super) struct TranspositionTable {
    map: TableMemory,
    /// How many of its words are in use.
    used: usize,
    /// The tags of positions that some thread is searching now.
    busy: Vec<AtomicU64>,
}

impl TranspositionTable {
    /// It starts with the fewest buckets that keep keys of this many words exact.
    pub(super) fn new(mebibytes: usize, words_in_a_key: usize) -> Option<Self> {
        let map = TableMemory::new(mebibytes.checked_mul(1 << 20)?)?;
        Some(Self {
            used: map.len().min((2 * words_in_a_key) << DATA_BITS),
            map,
            busy: (0..BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect(),
        })
    }

    pub(super) fn can_grow(&self) -> bool {
        self.used < self.map.len()
    }

    /// Forgets everything, since every position now belongs somewhere else.
    pub(super) fn grow(&mut self) {
        self.words().iter().for_each(|word| word.store(0, Relaxed));
        self.used = self.map.len();
    }

    /// Also starts fetching the bucket, which is wanted a little later.
    #[inline(always)]
    pub(super) fn address<B: Bits>(&self, key: B) -> Address {
        let [low, high] = key.words();
        let mixed = (low ^ high.wrapping_mul(0xd6e8_feb8_6659_fd93)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let buckets = self.words().len() / (2 * B::WORDS);
        let bucket = ((u128::from(mixed) * buckets as u128) >> 64) as usize * 2 * B::WORDS;
        prefetch(self.words().as_ptr().wrapping_add(bucket));
        Address { bucket, tag: mixed << DATA_BITS, high }
    }

    /// The least and the most that the score can be.
    #[inline(always)]
    pub(super) fn bounds<B: Bits>(&self, address: Address) -> [Score; 2] {
        match (self.read::<B>(address, 0), self.read::<B>(address, 1)) {
            ((entry, true), _) | (_, (entry, true)) => unpack(entry),
            _ => UNKNOWN,
        }
    }

    /// Of a bucket's two entries, the one that took less work gives way.
    #[inline(always)]
    pub(super) fn store<B: Bits>(&self, address: Address, [least, most]: [Score; 2], nodes: u64) {
        let (first, second) = (self.read::<B>(address, 0), self.read::<B>(address, 1));
        let work = |entry: u64| entry >> 14 & 63;
        let slot = usize::from(!first.1 && (second.1 || work(second.0) < work(first.0)));
        let (old, is_same) = [first, second][slot];
        let effort = u64::from((nodes | 1).ilog2() + 1).max(if is_same { work(old) } else { 0 }).min(63);
        let entry =
            address.tag | effort << 14 | ((most + SCORE_OFFSET) as u64) << 7 | (least + SCORE_OFFSET) as u64;
        let words = &self.words()[address.bucket + slot * B::WORDS..][..B::WORDS];
        words[0].store(entry, Relaxed);
        words[1..].iter().for_each(|word| word.store(address.high ^ entry, Relaxed));
    }

    pub(super) fn is_busy(&self, address: Address) -> bool {
        self.busy_slot(address).load(Relaxed) == address.tag
    }

    pub(super) fn set_busy(&self, address: Address, is_busy: bool) {
        self.busy_slot(address).store(if is_busy { address.tag } else { 0 }, Relaxed);
    }

    fn busy_slot(&self, address: Address) -> &AtomicU64 {
        &self.busy[address.bucket / 4 % BUSY_SLOTS]
    }

    /// An entry, and whether it is this position's. One torn between two threads' writes is nobody's.
    #[inline(always)]
    fn read<B: Bits>(&self, address: Address, slot: usize) -> (u64, bool) {
        let words = &self.words()[address.bucket + slot * B::WORDS..][..B::WORDS];
        let entry = words[0].load(Relaxed);
        let is_whole = words[1..].iter().all(|word| word.load(Relaxed) == address.high ^ entry);
        (entry, (entry ^ address.tag) >> DATA_BITS == 0 && entry != 0 && is_whole)
    }

    #[inline(always)]
    fn words(&self) -> &[AtomicU64] {
        &self.map[..self.used]
    }
}

#[inline(always)]
fn unpack(entry: u64) -> [Score; 2] {
    [(entry & 127) as Score - SCORE_OFFSET, (entry >> 7 & 127) as Score - SCORE_OFFSET]
}

#[inline(always)]
fn prefetch(_place: *const AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the solver's benchmark earns it, and there is no safe prefetch")]
    // SAFETY: a prefetch reads nothing, whatever the address, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_place.cast());
    }
}
