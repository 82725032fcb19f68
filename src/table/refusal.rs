//! Why a table did nothing.

use std::time::Duration;

use super::Offer;
use super::chat::{LONGEST_CHAT_LINE, PACE};
use super::people::describe_wait;
use crate::rules::{Message, Seat, message, whose};
use crate::session::{AnnotationError, ParsePlayerError, Refusal};
use crate::text::count;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum TableError {
    Game(Refusal),
    Annotation(AnnotationError),
    Name(ParsePlayerError),
    NotHosted,
    Hosted,
    EarlierMove,
    HostOnly,
    SavedGamesWait,
    NoCoach,
    HiddenCards,
    Watching,
    NotYourSeat,
    NoSeat,
    NotYourTurn(Seat),
    ComputersTurn,
    Paused,
    NothingToUndo,
    NothingToRedo,
    NothingToReview,
    ReviewWaits,
    NotOver,
    NoOffer,
    AlreadyOffered,
    AnswerFirst(Offer),
    /// The offer was declined, and may be made again after so many moves.
    TooSoon(Offer, usize),
    RematchDeclined,
    /// A mover must be away for this long before the game can be claimed.
    NobodyIsOverdue(Duration),
    NothingSaid,
    /// A line of chat had this many characters.
    TooLong(usize),
    TooFast,
    ComputersName,
    /// The connection that asked is no longer at the table.
    Gone,
}

impl TableError {
    /// Whether what was asked has no place at this table for now, so that help and the hints leave it out.
    pub(crate) const fn is_lasting(&self) -> bool {
        matches!(
            self,
            Self::NotHosted
                | Self::Hosted
                | Self::EarlierMove
                | Self::HostOnly
                | Self::SavedGamesWait
                | Self::NoCoach
                | Self::HiddenCards
                | Self::Watching
        )
    }
}

/// The reason, as a clause.
impl From<TableError> for Message {
    fn from(error: TableError) -> Self {
        use TableError as E;
        match error {
            E::Game(refusal) => refusal.to_string().into(),
            E::Annotation(error) => error.to_string().into(),
            E::Name(error) => error.to_string().into(),
            E::NotHosted => "that is only for a hosted game".into(),
            E::Hosted => "that cannot be done in a hosted game".into(),
            E::EarlierMove => "a hosted game cannot be played on from an earlier move".into(),
            E::HostOnly => "only the host can do that".into(),
            E::SavedGamesWait => "the saved games wait until this hosted game is over".into(),
            E::NoCoach => "no tips or evaluation until the game is over: the host left the coach off".into(),
            E::HiddenCards => "that would show hidden cards, so it waits for the end".into(),
            E::Watching => "you are watching, and have no seat".into(),
            E::NotYourSeat => "that seat is not yours".into(),
            E::NoSeat => "you have no seat in this game".into(),
            E::NotYourTurn(seat) => message!["it is ", whose(seat), " turn"],
            E::ComputersTurn => "it is the computer's turn".into(),
            E::Paused => "the game is paused".into(),
            E::NothingToUndo => "there is no move to undo".into(),
            E::NothingToRedo => "there is no move to redo".into(),
            E::NothingToReview => "there is no move to review yet".into(),
            E::ReviewWaits => "a review would show hidden cards, so it waits for the end".into(),
            E::NotOver => "the game is not over yet".into(),
            E::NoOffer => "there is no offer to answer".into(),
            E::AlreadyOffered => "your offer is still waiting for an answer".into(),
            E::AnswerFirst(offer) => message!["there is an offer of ", offer.noun(), " to answer first"],
            E::TooSoon(offer, moves) => {
                message![offer.noun(), " was declined, so you can ask again in ", count(moves, "move")]
            }
            E::RematchDeclined => {
                "your rematch was declined, so the next offer is for the others to make".into()
            }
            E::NobodyIsOverdue(wait) => {
                message![
                    "a game can be claimed once another player has been away for ",
                    describe_wait(wait),
                    " of their turn"
                ]
            }
            E::NothingSaid => "there is nothing to say".into(),
            E::TooLong(length) => {
                format!("not sent: a line has at most {LONGEST_CHAT_LINE} characters, and that has {length}")
                    .into()
            }
            E::TooFast => {
                format!("not sent: that is more than {} lines in {} seconds", PACE.0, PACE.1.as_secs()).into()
            }
            E::ComputersName => "that name is the computer's".into(),
            E::Gone => "this connection is no longer at the table".into(),
        }
    }
}

impl From<Refusal> for TableError {
    fn from(refusal: Refusal) -> Self {
        Self::Game(refusal)
    }
}

impl From<AnnotationError> for TableError {
    fn from(error: AnnotationError) -> Self {
        Self::Annotation(error)
    }
}
