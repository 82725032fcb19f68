//! What a table can be asked.

use super::Offer;
use crate::rules::Seat;
use crate::session::{Player, Refusal};

/// What a seat can ask for itself.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Request<Move> {
    Play(Move),
    Resign,
    /// Makes an offer, or accepts the same one from another seat.
    Offer(Offer),
    Decline,
}

/// What only the table's owner can do, seat or no seat.
#[derive(Clone, Debug)]
pub(crate) enum Control<Move> {
    /// Goes back to a person's turn, or takes back an ending.
    Undo,
    Redo,
    /// Keeps this many moves, and plays another for whoever is then to move.
    PlayFrom(usize, Move),
    Pause(bool),
    Seat(Seat, Player),
}

/// Why a table did nothing.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TableError<Illegal> {
    #[error(transparent)]
    Game(#[from] Refusal<Illegal>),
    #[error("that seat is not yours")]
    NotYourSeat,
    #[error("it is {0}'s turn")]
    NotYourTurn(&'static str),
    #[error("the game is paused")]
    Paused,
    #[error("there is no move to undo")]
    NothingToUndo,
    #[error("there is no move to redo")]
    NothingToRedo,
    #[error("there is no offer to answer")]
    NoOffer,
    #[error("your offer is still waiting for an answer")]
    AlreadyOffered,
}
