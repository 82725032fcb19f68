//! For 64-bit ARM processors.

#![expect(unsafe_code, reason = "these instructions have no safe form outside a function that names them")]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Layer, PairWeights, Quad, Row, Units, Vectors, operators};

#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Neon(());

/// Made only by a [`Neon`].
#[derive(Clone, Copy)]
pub(in super::super) struct Registers([uint64x2_t; 2]);

/// Made only by a [`Neon`].
#[derive(Clone, Copy)]
pub(in super::super) struct Numbers([int16x8_t; 4]);

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

// SAFETY: registers show that NEON was detected.
operators! { Registers:
    BitAnd<Self>::bitand(a, b) => unsafe { [vandq_u64(a[0], b.0[0]), vandq_u64(a[1], b.0[1])] };
    BitOr<Self>::bitor(a, b) => unsafe { [vorrq_u64(a[0], b.0[0]), vorrq_u64(a[1], b.0[1])] };
    BitXor<Self>::bitxor(a, b) => unsafe { [veorq_u64(a[0], b.0[0]), veorq_u64(a[1], b.0[1])] };
    Add<Self>::add(a, b) => unsafe { [vaddq_u64(a[0], b.0[0]), vaddq_u64(a[1], b.0[1])] };
    Sub<Self>::sub(a, b) => unsafe { [vsubq_u64(a[0], b.0[0]), vsubq_u64(a[1], b.0[1])] };
    Shl<u32>::shl(a, bits) => unsafe {
        let by = vdupq_n_s64(bits.into());
        [vshlq_u64(a[0], by), vshlq_u64(a[1], by)]
    };
    Shr<u32>::shr(a, bits) => unsafe {
        let by = vdupq_n_s64(-i64::from(bits));
        [vshlq_u64(a[0], by), vshlq_u64(a[1], by)]
    };
}

impl Quad for Registers {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: both are plain integers, of the same size.
        unsafe { transmute(self.0) }
    }
}

/// Joins two rows' registers by an instruction.
macro_rules! each {
    ($join:ident, $a:expr, $b:expr) => {
        // SAFETY: registers show that NEON was detected.
        unsafe { [$join($a[0], $b[0]), $join($a[1], $b[1]), $join($a[2], $b[2]), $join($a[3], $b[3])] }
    };
}

operators! { Numbers:
    Add<Self>::add(a, b) => each!(vaddq_s16, a, b.0);
    Shr<u32>::shr(a, bits) => each!(vshlq_s16, a, [vdupq_n_s16(-(bits as i16)); 4]);
}

// SAFETY: registers show that NEON was detected, and the transmute is between plain integers.
impl Units for Numbers {
    #[inline(always)]
    fn row(self) -> Row {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(each!(vminq_s16, self.0, other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(each!(vmaxq_s16, self.0, other.0))
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        unsafe {
            let mut sums = vdupq_n_s32(0);
            for (a, b) in self.0.into_iter().zip(other.0) {
                sums = vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b);
            }
            vaddvq_s32(sums)
        }
    }
}

// SAFETY: `self` shows that NEON was detected, each transmute is between plain integers, and the load reads the 16
// numbers of one chunk.
impl Vectors for Neon {
    type Quad = Registers;
    type Units = Numbers;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "neon")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn quad(self, words: [u64; 4]) -> Registers {
        Registers(unsafe { transmute::<[u64; 4], [uint64x2_t; 2]>(words) })
    }

    #[inline(always)]
    fn units(self, row: &Row) -> Numbers {
        Numbers(unsafe { transmute::<Row, [int16x8_t; 4]>(*row) })
    }

    #[inline(always)]
    fn layer<const ROWS: usize>(self, inputs: &[Row; ROWS], weights: &[Layer; ROWS]) -> Numbers {
        unsafe {
            let mut sums = [[vdupq_n_s32(0); 2]; 4];
            for (&[x, y], PairWeights(weights)) in
                inputs.iter().flat_map(|row| row.0.as_chunks().0).zip(weights.as_flattened())
            {
                for ([low, high], chunk) in sums.iter_mut().zip(weights.as_chunks::<8>().0) {
                    let int16x8x2_t(a, b) = vld2q_s16(chunk.as_flattened().as_ptr());
                    *low = vmlal_n_s16(vmlal_n_s16(*low, vget_low_s16(a), x), vget_low_s16(b), y);
                    *high = vmlal_high_n_s16(vmlal_high_n_s16(*high, a, x), b, y);
                }
            }
            Numbers(sums.map(|[low, high]| vcombine_s16(vqrshrn_n_s32::<8>(low), vqrshrn_n_s32::<8>(high))))
        }
    }
}
