//! What is worth fetching someone back from another window for.

use super::{Client, Event};
use crate::table::News;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Cue {
    YourMove,
    Arrival,
    Offer,
    Chat,
    GameOver,
}

impl Cue {
    /// For a window's title. It holds no text of anyone's own.
    pub(crate) const fn words(self) -> &'static str {
        match self {
            Self::YourMove => "Your move",
            Self::Arrival => "Someone has arrived",
            Self::Offer => "An offer for you",
            Self::Chat => "New message",
            Self::GameOver => "Game over",
        }
    }
}

impl Client {
    /// The cue in an event that has just been heard at a hosted table, unless it is the person's own doing.
    pub(crate) fn cue_in(&self, event: &Event) -> Option<Cue> {
        let is_anothers = |seat| !self.seats().contains(seat);
        let on_the_board = || match self.mover() {
            Some(_) => Some(Cue::YourMove),
            None => self.session().status().is_over().then_some(Cue::GameOver),
        };
        self.presence()?;
        match *event {
            Event::Moved(turn, _) if is_anothers(turn.seat) => on_the_board(),
            Event::Ended(ending) if ending.seat().is_some_and(is_anothers) => on_the_board(),
            Event::Rewound(_) | Event::Rematch => on_the_board(),
            Event::News(News::Arrived(_) | News::Returned(_)) => Some(Cue::Arrival),
            Event::News(News::Offered(seat, _)) if is_anothers(seat) && !self.seats().is_empty() => {
                Some(Cue::Offer)
            }
            Event::News(News::Said(_, speaker)) if speaker != Some(self.link().person()) => Some(Cue::Chat),
            _ => None,
        }
    }
}
