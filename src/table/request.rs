//! What a table can be asked.

use super::Offer;
use super::chat::{LONGEST_CHAT_LINE, PACE};
use crate::rules::Seat;
use crate::session::{ParsePlayerError, Player, Refusal};
use crate::text::count;

/// What a seat can ask for itself.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Request<Move> {
    Play(Move),
    Resign,
    /// Makes an offer, or accepts the same one from another seat.
    Offer(Offer),
    Decline,
    /// Puts out of the game whoever has been away too long.
    Claim,
}

/// What only the table's owner can do, seat or no seat. Among guests, not even they can.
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
    #[error("you are watching, and have no seat")]
    Watching,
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
    #[error("there is an offer of {} to answer first", .0.noun())]
    AnswerFirst(Offer),
    #[error("{} was declined, so you can ask again in {}", .0.noun(), count(*.1, "move"))]
    TooSoon(Offer, usize),
    #[error("your rematch was declined, so the next offer is for the others to make")]
    RematchDeclined,
    #[error("the game is not over yet")]
    NotOver,
    #[error("that is only for a hosted game")]
    NotHosted,
    #[error("that cannot be done in a hosted game")]
    Hosted,
    #[error("no tips or evaluation until the game is over: the host left the coach off")]
    NoCoach,
    #[error("that would show hidden cards, so it waits for the end")]
    HiddenCards,
    #[error("a game can be claimed once another player has been away for two minutes")]
    NobodyIsOverdue,
    #[error("there is nothing to say")]
    NothingSaid,
    #[error("not sent: a line has at most {LONGEST_CHAT_LINE} characters, and that has {0}")]
    TooLong(usize),
    #[error("not sent: that is more than {} lines in {} seconds", PACE.0, PACE.1.as_secs())]
    TooFast,
    #[error(transparent)]
    Name(#[from] ParsePlayerError),
    #[error("that name is the computer's")]
    ComputersName,
    #[error(transparent)]
    Dismissed(#[from] Dismissal),
}

/// Why a client is no longer at its table.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum Dismissal {
    #[error("the host has closed the table")]
    Closed,
    #[error("your seat has been taken over by a newer connection")]
    Replaced,
    #[error("this connection fell too far behind the game")]
    TooSlow,
}
