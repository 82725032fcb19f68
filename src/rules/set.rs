//! Small sets in one word: of seats, of a board's cells, of cards.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// One of at most 64 things.
pub(crate) trait Member: Copy {
    /// Below 64, and different for each.
    fn place(self) -> u32;

    /// Only ever given a member's place.
    fn at_place(place: u32) -> Self;
}

/// It iterates in the order of its members' places.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Set<T>(u64, PhantomData<T>);

impl<T: Member> Set<T> {
    pub(crate) const EMPTY: Self = Self::from_bits(0);

    /// Each bit that is set must be a member's place.
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn contains(self, member: T) -> bool {
        self.0 >> member.place() & 1 == 1
    }

    pub(crate) fn with(self, member: T) -> Self {
        self | member.into()
    }

    pub(crate) fn without(self, member: T) -> Self {
        self - member.into()
    }

    /// Puts a member in if it is out, and out if it is in.
    pub(crate) fn toggle(&mut self, member: T) {
        self.0 ^= 1 << member.place();
    }
}

impl<T: Member> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member> From<T> for Set<T> {
    fn from(member: T) -> Self {
        Self::from_bits(1 << member.place())
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<T: Member> Iterator for Set<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let first = (self.0 != 0).then(|| T::at_place(self.0.trailing_zeros()))?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let members = self.0.count_ones() as usize;
        (members, Some(members))
    }
}

impl<T: Member> ExactSizeIterator for Set<T> {}

impl<T: Member> BitOr for Set<T> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_bits(self.0 | other.0)
    }
}

impl<T: Member> BitOrAssign for Set<T> {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl<T: Member> BitAnd for Set<T> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::from_bits(self.0 & other.0)
    }
}

impl<T: Member> Sub for Set<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_bits(self.0 & !other.0)
    }
}
