//! Who someone is, whichever seat they are in and however often they reconnect.

/// Tells one person from another for as long as the program runs.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct PersonId(u64);

impl PersonId {
    /// Whoever is at this machine's keyboard. Several people who share it count as one.
    pub(crate) const HOST: Self = Self(0);

    /// The id that follows this one.
    pub(crate) const fn next(self) -> Self {
        Self(self.0 + 1)
    }
}
