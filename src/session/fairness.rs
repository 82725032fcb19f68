//! What keeps a game against the computer from counting in full towards a rating.

use super::{Session, lone_person};

/// It is saved with the game, so that it outlasts quitting.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Fairness {
    /// The player used undo or the coach. The game may then lower their rating, and never raises it.
    pub(crate) had_help: bool,
    /// Why the game does not count at all, if it does not.
    pub(crate) unrated: Option<Unrated>,
}

/// Why a game leaves the player's rating alone, whatever its result.
#[derive(Clone, Copy, Debug, Eq, PartialEq, strum::VariantArray)]
pub(crate) enum Unrated {
    /// The player chose so.
    Casual,
    HeadStart,
    LateComputer,
    /// Its first result has been counted already.
    PlayedOn,
    /// It is not on the host's record at all.
    Guest,
    /// It ended at a club before every seat had moved.
    CalledOff,
    /// Older records do not say which of several reasons it was.
    Unspecified,
}

impl Unrated {
    /// The reason as a clause. Records hold these words, so they never change.
    pub(crate) const fn words(self) -> &'static str {
        match self {
            Self::Casual => "a casual game",
            Self::HeadStart => "begun part of the way through",
            Self::LateComputer => "the computer joined late",
            Self::PlayedOn => "played on after its end",
            Self::Guest => "played by a guest",
            Self::CalledOff => "called off before everyone had moved",
            Self::Unspecified => "played with undo, tips or a head start",
        }
    }
}

/// What a game between one person and computers can do to the person's rating.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Stakes {
    Rated,
    /// The game can lower the rating, but not raise it.
    Helped,
    Casual,
}

impl Stakes {
    /// What help costs in a rated game, as a sentence.
    pub(crate) const COST_OF_HELP: &str = "With help, this rated game can only lower your rating.";

    pub(crate) fn of(session: &Session) -> Option<Self> {
        let Fairness { had_help, unrated } = session.fairness();
        lone_person(session.players())?;
        Some(match unrated.is_none() && session.terms().position.is_none() && session.players().len() == 2 {
            true if had_help => Self::Helped,
            true => Self::Rated,
            false => Self::Casual,
        })
    }

    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Rated => "Rated",
            Self::Helped => "Rated, with help",
            Self::Casual => "Casual",
        }
    }
}
