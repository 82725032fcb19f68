//! For any processor.

use super::{Layer, PairWeights, Quad, Row, UNITS, Units, Vectors, operators};

#[derive(Clone, Copy)]
pub(in super::super) struct Plain;

#[derive(Clone, Copy)]
pub(in super::super) struct Words([u64; 4]);

#[inline(always)]
fn each(a: [u64; 4], b: [u64; 4], join: impl Fn(u64, u64) -> u64) -> [u64; 4] {
    [join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])]
}

operators! { Words:
    BitAnd<Self>::bitand(a, b) => each(a, b.0, |a, b| a & b);
    BitOr<Self>::bitor(a, b) => each(a, b.0, |a, b| a | b);
    BitXor<Self>::bitxor(a, b) => each(a, b.0, |a, b| a ^ b);
    Add<Self>::add(a, b) => each(a, b.0, u64::wrapping_add);
    Sub<Self>::sub(a, b) => each(a, b.0, u64::wrapping_sub);
    Shl<u32>::shl(a, bits) => each(a, a, |a, _| a << bits);
    Shr<u32>::shr(a, bits) => each(a, a, |a, _| a >> bits);
}

impl Quad for Words {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
    }
}

#[derive(Clone, Copy)]
pub(in super::super) struct Numbers([i16; UNITS]);

/// Out of line, where the compiler reliably makes what vector code it can of it.
#[inline(never)]
fn each_unit(a: &[i16; UNITS], b: &[i16; UNITS], join: impl Fn(i16, i16) -> i16) -> [i16; UNITS] {
    std::array::from_fn(|unit| join(a[unit], b[unit]))
}

operators! { Numbers:
    Add<Self>::add(a, b) => each_unit(&a, &b.0, i16::wrapping_add);
    Shr<u32>::shr(a, bits) => each_unit(&a, &a, |a, _| a >> bits);
}

impl Units for Numbers {
    fn row(self) -> Row {
        Row(self.0)
    }

    fn min(self, other: Self) -> Self {
        Self(each_unit(&self.0, &other.0, i16::min))
    }

    fn max(self, other: Self) -> Self {
        Self(each_unit(&self.0, &other.0, i16::max))
    }

    #[inline(never)]
    fn dot(self, other: Self) -> i32 {
        self.0.iter().zip(&other.0).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
    }
}

impl Vectors for Plain {
    type Quad = Words;
    type Units = Numbers;

    /// Out of line like the others, so that it does not weigh on a caller that never runs it.
    #[inline(never)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn quad(self, words: [u64; 4]) -> Words {
        Words(words)
    }

    fn units(self, row: &Row) -> Numbers {
        Numbers(row.0)
    }

    #[inline(never)]
    fn layer<const ROWS: usize>(self, inputs: &[Row; ROWS], weights: &[Layer; ROWS]) -> Numbers {
        let mut sums = [128; UNITS];
        for (&[x, y], PairWeights(weights)) in
            inputs.iter().flat_map(|row| row.0.as_chunks().0).zip(weights.as_flattened())
        {
            for (sum, &[a, b]) in sums.iter_mut().zip(weights) {
                *sum += i32::from(a) * i32::from(x) + i32::from(b) * i32::from(y);
            }
        }
        Numbers(sums.map(|sum| (sum >> 8).clamp(i16::MIN.into(), i16::MAX.into()) as i16))
    }
}
