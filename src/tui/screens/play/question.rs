//! What is asked before doing something that is hard to take back.

use std::path::PathBuf;

use crate::bots::Bot;
use crate::record::Record;
use crate::rules::Seat;
use crate::table::Client;
use crate::text::{count, printable_path};
use crate::tui::keymap::Action;

/// Each is named for what a yes would do.
#[derive(Clone)]
pub(super) enum Question<Move> {
    Resign(Seat),
    OfferDraw(Seat),
    Forfeit(Seat),
    /// After this many of the game's moves, in place of the rest.
    PlayFrom(usize, Move),
    Overwrite(PathBuf),
    /// A pasted game, with the words that ask about it.
    Open(Box<Record>, String),
    Claim(Seat),
    /// By going on to what this action opens.
    SendGuestsAway(Action),
}

impl<Move> Question<Move> {
    pub(super) const fn is_about_a_move(&self) -> bool {
        matches!(self, Self::Forfeit(_))
    }

    /// The same question for the next seat at this keyboard, if it can be put to another.
    pub(super) fn for_another_seat<G: Bot<Move = Move>>(&self, client: &Client<G>) -> Option<Self> {
        let after = |seat: Seat| {
            let seats: Vec<Seat> = client.seats_in_play().collect();
            let next =
                seats.iter().cycle().skip_while(|&&other| other != seat && seats.contains(&seat)).nth(1);
            next.copied().filter(|&next| next != seat)
        };
        match *self {
            Self::Resign(seat) => after(seat).map(Self::Resign),
            Self::OfferDraw(seat) => after(seat).map(Self::OfferDraw),
            _ => None,
        }
    }

    pub(super) fn text<G: Bot<Move = Move>>(&self, client: &Client<G>) -> String {
        let session = client.session();
        match self {
            Self::Resign(seat) | Self::Forfeit(seat) if G::HAS_SECRETS && session.is_you(*seat) => {
                "Resign?".into()
            }
            Self::OfferDraw(seat) if G::HAS_SECRETS && session.is_you(*seat) => "Offer a draw?".into(),
            Self::Resign(seat) => format!("Resign as {}?", session.full_name(*seat)),
            Self::OfferDraw(seat) => format!("Offer a draw as {}?", session.full_name(*seat)),
            Self::Forfeit(seat) => format!("Forfeit as {}?", session.full_name(*seat)),
            Self::PlayFrom(moves, _) => {
                let later = count(session.turns().len().saturating_sub(*moves), "later move");
                let comfort = if session.status().is_over() { " The finished game stays saved." } else { "" };
                format!("Play from here? The {later} will be dropped.{comfort}")
            }
            Self::Open(_, words) => words.clone(),
            Self::Claim(_) => "Stop waiting, and count the game as abandoned by whoever is away?".into(),
            Self::SendGuestsAway(_) => "Starting another game will send your guests away. Choose one?".into(),
            Self::Overwrite(path) => format!("{} already exists. Replace it?", printable_path(path)),
        }
    }
}
