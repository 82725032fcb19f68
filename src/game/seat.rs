//! Who is to move, and who has won.

/// A place in the turn order.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Seat(u8);

impl Seat {
    pub(crate) const MOST: usize = 4;

    pub(crate) const fn new(index: usize) -> Self {
        Self((index % Self::MOST) as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seats of a game for `count` players, in turn order.
    pub(crate) fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(Self::new)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub(crate) struct Seats(u8);

impl Seats {
    pub(crate) const fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    pub(crate) const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all(Seat::MOST).filter(move |&seat| self.contains(seat))
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self::default().with(seat)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::default(), Self::with)
    }
}

/// Whose turn it is, or how the game ended.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Status {
    ToMove(Seat),
    /// More than one seat is a shared win.
    Won(Seats),
    Drawn,
}

impl Status {
    /// The end of a game that one seat wins, or nobody does.
    pub(crate) fn decided(winner: Option<Seat>) -> Self {
        winner.map_or(Self::Drawn, |seat| Self::Won(seat.into()))
    }

    pub(crate) const fn to_move(self) -> Option<Seat> {
        match self {
            Self::ToMove(seat) => Some(seat),
            Self::Won(_) | Self::Drawn => None,
        }
    }

    pub(crate) const fn is_over(self) -> bool {
        self.to_move().is_none()
    }

    pub(crate) fn winners(self) -> Seats {
        match self {
            Self::Won(seats) => seats,
            Self::ToMove(_) | Self::Drawn => Seats::default(),
        }
    }
}
