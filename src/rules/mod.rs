//! What every game shares: seats, turns, outcomes and effects. Boards and scores are each game's own.

mod deed;
mod hash;
mod message;
mod notation;
mod numbering;
mod options;
mod seat;
mod set;

use std::error::Error;
use std::fmt::{Debug, Display};

pub(crate) use deed::Deed;
pub(crate) use hash::scramble;
pub(crate) use message::{
    Message, NameForm, Reader, by_medium, by_reader, message, player, side, who, whom, whose,
};
pub(crate) use notation::{Notation, POSITION, Words};
pub(crate) use numbering::{Numbering, ParseNumberingError};
pub(crate) use options::{OptionError, OptionKind, Options, Preset, SetupOption};
pub use seat::Seat;
pub(crate) use seat::{Seats, Status};
pub(crate) use set::{Member, Set};

/// A position of a turn-taking game, with its rules.
///
/// Repetition and the move limit depend on how a position was reached, so they are the referee's.
pub(crate) trait Game: Clone + Debug + Eq + Send + Sync + 'static {
    /// Everything chosen before the first move, already validated.
    type Setup: Clone + Send + Sync;
    /// A whole turn.
    type Move: Copy + Debug + Display + Eq + Send + Sync;
    /// One visible thing that a move did.
    type Effect: Clone + Debug + Send;
    /// What it takes to reverse one move.
    type Undo: Clone + Send + Sync;
    /// What one seat may know. Screens and computer players get nothing else.
    type View: Clone + PartialEq + Send + Sync;
    /// What everyone has seen happen that a view no longer shows.
    type Sightings: Clone + Default + Send + Sync + 'static;
    type Illegal: Error + Send + Sync + 'static;

    /// Always legal, and never listed.
    const FORFEIT: Self::Move;

    fn start(setup: &Self::Setup) -> Self;

    fn seats(setup: &Self::Setup) -> usize;

    fn status(&self) -> Status;

    /// Appends every legal move but the forfeit.
    fn list_moves(&self, moves: &mut Vec<Self::Move>);

    /// Plays a move and reports what it did. An error changes nothing.
    fn apply(
        &mut self,
        mv: Self::Move,
        effects: &mut impl Sink<Self::Effect>,
    ) -> Result<Self::Undo, Self::Illegal>;

    /// Reverses the latest move that still stands.
    fn revert(&mut self, undo: Self::Undo);

    /// Equal for equal positions of one game, and all but certain to differ otherwise.
    fn fingerprint(&self) -> u64;

    /// The position as `seat` knows it, or as a watcher does.
    fn view(&self, seat: Option<Seat>) -> Self::View;

    /// `earlier` reverses each of the moves that led here.
    fn sightings(&self, _earlier: &[Self::Undo]) -> Self::Sightings {
        Self::Sightings::default()
    }

    /// The seats that win or lose with this one, itself too.
    fn team(&self, seat: Seat) -> Seats {
        seat.into()
    }

    /// What becomes of a game that would be drawn.
    fn draw_status(&self) -> Status {
        Status::Drawn
    }

    /// How columns are named to its players, in a game whose columns have numbers.
    fn numbering(&self) -> Numbering {
        Numbering::FromZero
    }

    /// The seats that have forfeited while others play on.
    fn forfeited(&self) -> Seats {
        Seats::EMPTY
    }

    /// The same position with the turn given to a seat, which can then choose a move ahead of time.
    fn with_turn(&self, seat: Seat) -> Self;

    /// The setup that `moves` led here from, with whatever `seats` have not seen put in a fixed order.
    fn conceal(
        &self,
        setup: &Self::Setup,
        _moves: impl Iterator<Item = Self::Move>,
        _seats: Seats,
    ) -> Self::Setup {
        setup.clone()
    }
}

/// A cell of any game's board, from 0 at the bottom left.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Place {
    pub(crate) column: u16,
    pub(crate) row: u16,
}

/// Receives a move's effects.
pub(crate) trait Sink<E> {
    fn report(&mut self, effect: E);
}

impl<E> Sink<E> for Vec<E> {
    fn report(&mut self, effect: E) {
        self.push(effect);
    }
}

/// The sink of a caller that only wants the resulting position.
pub(crate) struct Ignore;

impl<E> Sink<E> for Ignore {
    fn report(&mut self, _: E) {}
}
