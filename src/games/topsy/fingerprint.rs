//! A position's hash, which a disarray changes at no cost.
//!
//! Each side's cells, oldest first, are the coefficients of a polynomial, and its value modulo a prime is the
//! hash. A piece's number is linear in its row, so a whole stack shifts by one subtraction, and the hash of the
//! board turned over can be kept beside it.

use std::ops::{Add, Mul, Sub};

use super::{Cell, Side};
use crate::rules::scramble;

const PRIME: u64 = (1 << 61) - 1;
const BASE: Residue = Residue(0x0b50_4f33_3f9d_e648);
const INVERSE: Residue = BASE.to_the(PRIME - 2);
/// Enough for the square root of the most pieces that a board holds.
const POWERS: usize = 1025;
static LOW_POWERS: [Residue; POWERS] = BASE.powers();
static HIGH_POWERS: [Residue; POWERS] = BASE.to_the(POWERS as u64).powers();
/// A fingerprint's top bits are a [`Tally`].
const TALLY_SHIFT: u32 = 59;

/// A number modulo [`PRIME`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Residue(u64);

impl Residue {
    const ONE: Self = Self(1);

    /// From anything below 2^122.
    const fn of(number: u128) -> Self {
        Self::folded((number as u64 & PRIME) + (number >> 61) as u64)
    }

    const fn folded(number: u64) -> Self {
        Self(if number >= PRIME { number - PRIME } else { number })
    }

    const fn times(self, other: Self) -> Self {
        Self::of(self.0 as u128 * other.0 as u128)
    }

    const fn to_the(self, exponent: u64) -> Self {
        match exponent {
            0 => Self::ONE,
            _ if exponent % 2 == 1 => self.times(self.to_the(exponent - 1)),
            _ => self.times(self).to_the(exponent / 2),
        }
    }

    const fn powers(self) -> [Self; POWERS] {
        let (mut powers, mut exponent) = ([Self::ONE; POWERS], 1);
        while exponent < POWERS {
            powers[exponent] = powers[exponent - 1].times(self);
            exponent += 1;
        }
        powers
    }

    #[inline]
    pub(super) fn of_rank(rank: usize) -> Self {
        LOW_POWERS
            .get(rank)
            .copied()
            .unwrap_or_else(|| LOW_POWERS[rank % POWERS] * HIGH_POWERS[rank / POWERS])
    }

    #[inline]
    pub(super) fn of_cell(cell: Cell) -> Self {
        Self(1 + (u64::from(cell.column) << 11) + u64::from(cell.row))
    }
}

impl Add for Residue {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::folded(self.0 + other.0)
    }
}

impl Sub for Residue {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::folded(self.0 + PRIME - other.0)
    }
}

impl Mul for Residue {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.times(other)
    }
}

/// One side's hash. Every rank changes when the oldest piece goes, so each piece keeps the weight that it was
/// given, and the sums are scaled only when they are read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Polynomial {
    /// For the board as it stands, and turned over.
    pub(super) sums: [Residue; 2],
    /// The oldest piece's weight, and its inverse.
    scale: [Residue; 2],
}

impl Polynomial {
    pub(super) const EMPTY: Self = Self { sums: [Residue(0); 2], scale: [Residue::ONE; 2] };

    /// The weight of the pieces whose [`Residue::of_rank`] add up to this.
    #[inline]
    pub(super) fn weight(&self, ranks: Residue) -> Residue {
        self.scale[0] * ranks
    }

    pub(super) fn lose_oldest(&mut self) {
        self.scale = [self.scale[0] * BASE, self.scale[1] * INVERSE];
    }

    pub(super) fn regain_oldest(&mut self) {
        self.scale = [self.scale[0] * INVERSE, self.scale[1] * BASE];
    }

    pub(super) fn value(&self) -> Residue {
        self.sums[0] * self.scale[1]
    }
}

/// The side to move and the last bits of the number of pieces, which rule out most fingerprints with no hashing.
#[derive(Clone, Copy)]
pub(crate) struct Tally(u64);

impl Tally {
    #[inline]
    pub(crate) const fn new(mover: Side, pieces: usize) -> Self {
        Self(((2 * pieces + mover.index()) as u64) << TALLY_SHIFT)
    }

    /// Whether any of these sorted fingerprints has it.
    #[inline]
    pub(crate) fn is_among(self, fingerprints: &[u64]) -> bool {
        let first = fingerprints.partition_point(|&fingerprint| fingerprint < self.0);
        fingerprints.get(first).is_some_and(|fingerprint| (fingerprint ^ self.0) >> TALLY_SHIFT == 0)
    }

    /// The fingerprint of a position in which each side has these cells, oldest first.
    pub(crate) fn fingerprint(self, cells: [impl Iterator<Item = Cell>; 2]) -> u64 {
        let term = |(rank, cell)| u128::from(Residue::of_rank(rank).0) * u128::from(Residue::of_cell(cell).0);
        self.with(cells.map(|cells| Residue::of(cells.enumerate().map(term).sum())))
    }

    pub(super) const fn with(self, [black, white]: [Residue; 2]) -> u64 {
        self.0 | scramble(scramble(black.0) ^ white.0) >> (64 - TALLY_SHIFT)
    }
}
