//! Who someone is, whichever seat they are in and however often they reconnect.

/// Tells one person from another for as long as the program runs.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct PersonId(u64);

impl PersonId {
    /// Whoever is at this machine's keyboard. Several people who share it count as one.
    pub(crate) const HOST: Self = Self(0);

    /// A club numbers its members from 1, and keeps their numbers for good.
    #[cfg(feature = "club")]
    pub(crate) const fn numbered(number: u64) -> Self {
        Self(number)
    }

    #[cfg(feature = "club")]
    pub(crate) const fn number(self) -> u64 {
        self.0
    }

    /// The id that follows this one.
    pub(crate) const fn next(self) -> Self {
        Self(self.0 + 1)
    }
}
