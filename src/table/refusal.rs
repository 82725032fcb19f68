//! Why a table did nothing.

use std::time::Duration;

use super::Offer;
use super::chat::{LONGEST_CHAT_LINE, MOST_LINES};
use super::people::describe_wait;
use crate::rules::{Message, Seat, message, whose};
use crate::session::{AnnotationError, ParsePlayerError, Refusal};
use crate::text::count;

/// Front ends show it as a [`Message`], which can name the player whose turn it is.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum TableError {
    #[error(transparent)]
    Game(#[from] Refusal),
    #[error(transparent)]
    Annotation(#[from] AnnotationError),
    #[error(transparent)]
    Name(#[from] ParsePlayerError),
    #[error(transparent)]
    Barred(#[from] Barred),
    #[error("that seat is not yours")]
    NotYourSeat,
    #[error("you have no seat in this game")]
    NoSeat,
    #[error("it is not your turn")]
    NotYourTurn(Seat),
    #[error("it is the computer's turn")]
    ComputersTurn,
    #[error("the game is paused")]
    Paused,
    #[error("there is no move to undo")]
    NothingToUndo,
    #[error("there is no move to redo")]
    NothingToRedo,
    #[error("there is no move to review yet")]
    NothingToReview,
    #[error("a review would show hidden cards, so it waits for the end")]
    ReviewWaits,
    #[error("the game is not over yet")]
    NotOver,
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
    #[error("a game can be claimed once another player has been away for {} of their turn", describe_wait(*.0))]
    NobodyIsOverdue(Duration),
    #[error("there is nothing to say")]
    NothingSaid,
    #[error("not sent: a line has at most {LONGEST_CHAT_LINE} characters, and that has {0}")]
    TooLong(usize),
    #[error("not sent: that is more than {} lines in {} seconds", MOST_LINES.0, MOST_LINES.1.as_secs())]
    TooFast,
    #[error("that name is the computer's")]
    ComputersName,
    #[error("the club cannot store anything just now, so that was not done; the game's time stands still")]
    NotStored,
    #[error("at a club a rematch is a new challenge, which the lobby's rematch command makes")]
    RematchIsAChallenge,
    #[error("this connection is no longer at the table")]
    Gone,
}

/// Why something has no place at this table for now, whoever's turn it is. Help and the hints leave it out.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum Barred {
    #[error("that is only for a hosted game")]
    NotHosted,
    #[error("that cannot be done in a hosted game")]
    Hosted,
    #[error("a hosted game cannot be played on from an earlier move")]
    EarlierMove,
    #[error("only the host can do that")]
    HostOnly,
    #[error("the saved games wait until this hosted game is over")]
    SavedGamesWait,
    #[error("no tips or evaluation until the game is over: the host left the coach off")]
    NoCoach,
    #[error("that cannot be done in a game at a club")]
    AtAClub,
    #[error("the coach is off until the game is over")]
    NoCoachAtAClub,
    #[error("at a club you go by your name as a member")]
    NamedByTheClub,
    #[error("only members can chat")]
    Visitor,
    #[error("there is no need to claim this game: a move that is late loses it")]
    Paced,
    #[error("that would show hidden cards, so it waits for the end")]
    HiddenCards,
    #[error("you are watching, and have no seat")]
    Watching,
}

impl From<TableError> for Message {
    fn from(error: TableError) -> Self {
        match error {
            TableError::NotYourTurn(seat) => message!["it is ", whose(seat), " turn"],
            _ => error.to_string().into(),
        }
    }
}
