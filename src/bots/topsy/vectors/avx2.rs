//! For x86-64 processors since about 2013.

#![expect(unsafe_code, reason = "the search's benchmark earns it, and these instructions may be missing")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Layer, Quad, Row, UNITS, Units, Vectors, operators};

#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Avx2(());

/// Made only by an [`Avx2`].
#[derive(Clone, Copy)]
pub(in super::super) struct Register(__m256i);

/// Made only by an [`Avx2`].
#[derive(Clone, Copy)]
pub(in super::super) struct Registers([__m256i; 2]);

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }
}

// SAFETY: a register shows that AVX2 was detected.
operators! { Register:
    BitAnd<Self>::bitand(a, b) => unsafe { _mm256_and_si256(a, b.0) };
    BitOr<Self>::bitor(a, b) => unsafe { _mm256_or_si256(a, b.0) };
    BitXor<Self>::bitxor(a, b) => unsafe { _mm256_xor_si256(a, b.0) };
    Add<Self>::add(a, b) => unsafe { _mm256_add_epi64(a, b.0) };
    Sub<Self>::sub(a, b) => unsafe { _mm256_sub_epi64(a, b.0) };
    Shl<u32>::shl(a, bits) => unsafe { _mm256_sllv_epi64(a, _mm256_set1_epi64x(bits.into())) };
    Shr<u32>::shr(a, bits) => unsafe { _mm256_srlv_epi64(a, _mm256_set1_epi64x(bits.into())) };
}

impl Quad for Register {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: both are plain integers, of the same size.
        unsafe { transmute(self.0) }
    }
}

// SAFETY: registers show that AVX2 was detected.
operators! { Registers:
    Add<Self>::add(a, b) => unsafe { [_mm256_add_epi16(a[0], b.0[0]), _mm256_add_epi16(a[1], b.0[1])] };
    Shr<u32>::shr(a, bits) => unsafe {
        let by = _mm_cvtsi32_si128(bits as i32);
        [_mm256_sra_epi16(a[0], by), _mm256_sra_epi16(a[1], by)]
    };
}

// SAFETY: registers show that AVX2 was detected, and the transmute is between plain integers.
impl Units for Registers {
    #[inline(always)]
    fn row(self) -> Row {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn min(self, Self([low, high]): Self) -> Self {
        Self(unsafe { [_mm256_min_epi16(self.0[0], low), _mm256_min_epi16(self.0[1], high)] })
    }

    #[inline(always)]
    fn max(self, Self([low, high]): Self) -> Self {
        Self(unsafe { [_mm256_max_epi16(self.0[0], low), _mm256_max_epi16(self.0[1], high)] })
    }

    #[inline(always)]
    fn dot(self, Self([low, high]): Self) -> i32 {
        unsafe {
            let eight =
                _mm256_add_epi32(_mm256_madd_epi16(self.0[0], low), _mm256_madd_epi16(self.0[1], high));
            let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
            let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b01_00_11_10>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}

// SAFETY: `self` shows that these features were detected, and each transmute is between plain integers.
impl Vectors for Avx2 {
    type Quad = Register;
    type Units = Registers;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn quad(self, words: [u64; 4]) -> Register {
        Register(unsafe { transmute::<[u64; 4], __m256i>(words) })
    }

    #[inline(always)]
    fn units(self, row: &Row) -> Registers {
        Registers(unsafe { transmute::<Row, [__m256i; 2]>(*row) })
    }

    #[inline(always)]
    fn layer<const ROWS: usize>(self, inputs: &[Row; ROWS], weights: &[Layer; ROWS]) -> Registers {
        unsafe {
            // Read from memory, a pair is broadcast for nothing.
            let inputs = std::hint::black_box(inputs);
            let mut sums = [_mm256_set1_epi32(128); 4];
            for row in 0..ROWS {
                let pairs = transmute::<&Row, &[i32; UNITS / 2]>(&inputs[row]);
                for index in 0..UNITS / 2 {
                    let weights: &[__m256i; 4] = transmute(&weights[row][index]);
                    for part in 0..4 {
                        let products = _mm256_madd_epi16(weights[part], _mm256_set1_epi32(pairs[index]));
                        sums[part] = _mm256_add_epi32(sums[part], products);
                    }
                }
            }
            let mut halves = [_mm256_setzero_si256(); 2];
            for half in 0..2 {
                let packed = _mm256_packs_epi32(
                    _mm256_srai_epi32::<8>(sums[2 * half]),
                    _mm256_srai_epi32::<8>(sums[2 * half + 1]),
                );
                halves[half] = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
            }
            Registers(halves)
        }
    }
}
