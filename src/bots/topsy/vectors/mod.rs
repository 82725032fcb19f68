//! The vector instructions of this processor, chosen at run time. All of them give the same numbers.
//!
//! Code that is generic over [`Vectors`] must be inlined all the way into [`Vectors::enable`], which is what lets
//! the compiler use those instructions in it. So it is written with loops, and not with closures, `zip` or `map`.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
mod plain;

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

pub(super) use self::plain::Plain;

/// The units of a layer of the network.
pub(super) const UNITS: usize = 32;

/// A number for each unit, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [i16; UNITS]);

/// For two inputs of a layer, their weights side by side for each unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct PairWeights(pub(super) [[i16; 2]; UNITS]);

/// What a row of inputs adds to a layer's units.
pub(super) type Layer = [PairWeights; UNITS / 2];

/// Four words that are worked on at once, each by itself. Sums wrap.
pub(super) trait Quad:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn words(self) -> [u64; 4];

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self ^ self & other
    }
}

/// A row in registers. Sums wrap.
pub(super) trait Units: Copy + Add<Output = Self> + Shr<u32, Output = Self> {
    fn row(self) -> Row;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    fn dot(self, other: Self) -> i32;
}

/// Having one is proof that the processor has its instructions.
pub(super) trait Vectors: Copy {
    type Quad: Quad;
    type Units: Units;

    /// Runs work that may use these instructions.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    fn quad(self, words: [u64; 4]) -> Self::Quad;

    fn units(self, row: &Row) -> Self::Units;

    /// Takes rows of inputs through a layer. Each unit's sum is divided by 256, rounded, and kept within 16 bits.
    fn layer<const ROWS: usize>(self, inputs: &[Row; ROWS], weights: &[Layer; ROWS]) -> Self::Units;

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Quad {
        self.quad([word; 4])
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions(pub(super) Kind);

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Instructions {
    pub(crate) const PLAIN: Self = Self(Kind::Plain);

    pub(crate) fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        let found = avx2::Avx2::detect().map(Kind::Avx2);
        #[cfg(target_arch = "aarch64")]
        let found = neon::Neon::detect().map(Kind::Neon);
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let found = None;
        found.map_or(Self::PLAIN, Self)
    }
}

/// Evaluates `$body` with `$vectors` standing for these instructions.
macro_rules! with_vectors {
    ($instructions:expr, $vectors:ident => $body:expr) => {
        match $instructions.0 {
            $crate::bots::topsy::vectors::Kind::Plain => {
                let $vectors = $crate::bots::topsy::vectors::Plain;
                $vectors.enable(
                    #[inline(always)]
                    || $body,
                )
            }
            #[cfg(target_arch = "x86_64")]
            $crate::bots::topsy::vectors::Kind::Avx2($vectors) => $vectors.enable(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            $crate::bots::topsy::vectors::Kind::Neon($vectors) => $vectors.enable(
                #[inline(always)]
                || $body,
            ),
        }
    };
}

/// Implements operators for a type that wraps registers, from an expression in its two operands.
macro_rules! operators {
    ($quad:ty: $($operator:ident<$right:ty>::$method:ident($a:ident, $b:ident) => $result:expr;)*) => {$(
        impl std::ops::$operator<$right> for $quad {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $right) -> Self {
                let Self($a) = self;
                Self($result)
            }
        }
    )*};
}

use operators;
pub(super) use with_vectors;
