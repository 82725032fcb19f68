//! The integers that a board can be kept in.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(super) trait Bits:
    Copy
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    /// How many 64-bit words it takes.
    const WORDS: usize;

    /// Shifts that give zero, instead of failing, when they go past the end.
    fn up(self, places: u32) -> Self;
    fn down(self, places: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn count(self) -> u32;
    fn lowest_place(self) -> u32;
    /// The low word and the high.
    fn words(self) -> [u64; 2];

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::ONE)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::ZERO.minus(self)
    }
}

macro_rules! impl_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const WORDS: usize = size_of::<Self>() / 8;

            #[inline(always)]
            fn up(self, places: u32) -> Self { self.unbounded_shl(places) }
            #[inline(always)]
            fn down(self, places: u32) -> Self { self.unbounded_shr(places) }
            #[inline(always)]
            fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
            #[inline(always)]
            fn count(self) -> u32 { self.count_ones() }
            #[inline(always)]
            fn lowest_place(self) -> u32 { self.trailing_zeros() }
            #[inline(always)]
            fn words(self) -> [u64; 2] { [self as u64, self.down(64) as u64] }
        }
    )*};
}

impl_bits!(u64, u128);
