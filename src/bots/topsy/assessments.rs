//! What the network has lately said of positions. Each pass of a search meets the last one's positions again, so this
//! spares it estimating those twice.

use std::num::NonZero;

use super::network::{Opinion, Rating};

const FEWEST: usize = 1 << 8;
const MOST_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Assessment<const WORDS: usize> {
    pub(super) key: NonZero<u64>,
    pub(super) opinion: Opinion,
    /// By column. No word holds more than eight.
    pub(super) drops: [[Rating; 8]; WORDS],
}

/// It grows as it is filled, so that a short search does not pay for a large one's memory.
#[derive(Clone)]
pub(super) struct Assessments<const WORDS: usize> {
    /// Their number is a power of two.
    slots: Vec<Option<Assessment<WORDS>>>,
    added: usize,
}

impl<const WORDS: usize> Assessments<WORDS> {
    pub(super) const fn new() -> Self {
        Self { slots: Vec::new(), added: 0 }
    }

    #[inline]
    pub(super) fn get(&self, key: NonZero<u64>) -> Option<&Assessment<WORDS>> {
        self.slots.get(self.place(key))?.as_ref().filter(|found| found.key == key)
    }

    #[inline]
    pub(super) fn add(&mut self, assessment: Assessment<WORDS>) {
        self.added += 1;
        if 2 * self.added > self.slots.len() && 2 * size_of_val(self.slots.as_slice()) <= MOST_BYTES {
            self.grow();
        }
        let place = self.place(assessment.key);
        self.slots[place] = Some(assessment);
    }

    #[cold]
    fn grow(&mut self) {
        // One more bit of the key now picks the slot, so each assessment is copied to both that it might be in.
        self.slots.extend_from_within(..);
        self.slots.resize(self.slots.len().max(FEWEST), None);
    }

    #[inline]
    const fn place(&self, key: NonZero<u64>) -> usize {
        key.get() as usize & self.slots.len().wrapping_sub(1)
    }
}
