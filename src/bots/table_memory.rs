//! Memory for a hash table that threads share. It is mapped, so that pages cost nothing until they are touched.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// All zero at first.
pub(super) struct TableMemory(MmapRaw);

impl TableMemory {
    /// `None` if the memory is not there.
    pub(super) fn new(bytes: usize) -> Option<Self> {
        let map = MmapMut::map_anon(bytes).ok()?;
        // With small pages nearly every look-up misses the TLB as well as the cache.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self(map.into()))
    }
}

impl Deref for TableMemory {
    type Target = [AtomicU64];

    #[inline(always)]
    #[expect(unsafe_code, reason = "huge pages, which the solver's benchmark earns, need a mapping")]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is writable, page-aligned and zeroed, lives as long as `self`, and is never read or
        // written except as these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / 8) }
    }
}
