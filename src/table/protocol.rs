//! What goes into a table, and what comes out.

use std::time::Duration;

use super::{Ability, Finding, Offer, Role, Search, SearchId, Update};
use crate::games::AnyMove;
use crate::person::PersonId;
use crate::rules::Seat;
use crate::session::{Annotation, Level, Player, Session, Turn};

#[derive(Clone)]
pub(crate) enum Input {
    /// Nothing but time has passed.
    Tick,
    /// Someone has connected. They need [`super::Table::arrival`] before any update.
    Join(PersonId, Role),
    /// Someone's connection has ended.
    Leave(PersonId),
    Request(PersonId, Request),
    /// A club says what a person is called.
    Name(PersonId, Player),
    /// A guest's link takes this long there and back, which their clock is refunded.
    Lag(PersonId, Duration),
    /// A search that the table asked for has finished.
    Found(SearchId, Finding),
    /// The program is stopping or going on again, and the clocks and the computers do so with it.
    Suspend(bool),
}

/// What a person can ask of a table. Where a seat may be named, it is for several people at one keyboard.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    Play(AnyMove),
    /// Keeps this many moves, and plays another for whoever is then to move.
    PlayFrom(usize, AnyMove),
    Resign(Option<Seat>),
    /// Offers a draw, or accepts one.
    Draw(Option<Seat>),
    /// Takes back the person's last move. Where there are guests, it asks for a takeback or accepts one.
    Undo,
    Redo,
    /// Starts the game again. Where there are guests, it offers to or accepts.
    Rematch,
    /// Starts a new series of the same game, with the computer at this level.
    MoveUp(Level),
    /// Agrees to this offer, and to no other that may have taken its place.
    Accept(Offer),
    Decline,
    /// Puts a mover who has been away too long out of the game.
    Claim,
    Pause(bool),
    /// Stops the game while another screen is open, or lets it go on unless it is paused too.
    Hold(bool),
    /// Gives seats to the computer, or takes them back.
    Reseat(Vec<(Seat, Player)>),
    /// Asks to use one of the coach's abilities, which a game against the computer remembers.
    Help(Ability),
    Say(String),
    /// Gives the person's name. An empty one leaves the name as it is, and counts as an answer.
    Name(String),
    Annotate(Vec<Turn>, Annotation),
    /// Says how long the last move takes to show, which costs nobody time. `None` says that it was cut short.
    Animate(Option<Duration>),
}

impl Request {
    /// The ability that it takes, if it is not open to everyone.
    pub(super) const fn ability(&self) -> Option<Ability> {
        Some(match *self {
            Self::Play(_) => Ability::Play,
            Self::PlayFrom(..) => Ability::PlayFromEarlier,
            Self::Resign(_) => Ability::Resign,
            Self::Draw(_) => Ability::Draw,
            Self::Undo => Ability::Undo,
            Self::Redo => Ability::Redo,
            Self::Rematch => Ability::Rematch,
            Self::MoveUp(_) => Ability::MoveUp,
            Self::Claim => Ability::Claim,
            Self::Pause(true) => Ability::Pause,
            Self::Pause(false) | Self::Hold(_) => Ability::SetAside,
            Self::Reseat(_) => Ability::Reseat,
            Self::Help(ability) => ability,
            Self::Say(_) | Self::Name(_) => Ability::Chat,
            Self::Annotate(..) => Ability::Annotate,
            Self::Accept(_) | Self::Decline | Self::Animate(_) => return None,
        })
    }
}

/// Something for whoever runs the table to do. All that stores comes before all that tells.
#[derive(Clone)]
pub(crate) enum Effect {
    /// A rematch has begun. This is the game before it, and the last chance to store that.
    StoreFinished(Box<Session>),
    /// The session has changed.
    StoreGame,
    /// The snapshot has changed by more than the passing of time.
    StoreTable,
    /// The game has just ended, so its result can be counted.
    Ended,
    /// Its finding is to come back as [`Input::Found`].
    Search(SearchId, Box<Search>),
    /// The search is no longer wanted. A finding that comes all the same is ignored.
    StopSearch(SearchId),
    Tell(PersonId, Update),
}

impl Effect {
    /// The search that it asks for, if it asks for one.
    pub(crate) fn into_search(self) -> Option<(SearchId, Box<Search>)> {
        if let Self::Search(id, search) = self { Some((id, search)) } else { None }
    }
}
