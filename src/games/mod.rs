//! The games' rules, and the one place that lists them.

mod any;
mod any_text;
pub mod focus;
pub mod reef;
#[cfg(test)]
mod tests;
pub mod topsy;

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

pub(crate) use self::any::{
    AnyEffect, AnyIllegal, AnyMove, AnyPosition, AnySetup, AnyUndo, AnyView, OneGame, PartOf, any, with_own,
};
pub(crate) use self::any_text::UnreadableMove;
use crate::rules::{Notation, Preset, Seat, SetupOption, Words};
use crate::text::{list, quote};

/// Which of the games is meant.
#[derive(
    Clone, Copy, Debug, Default, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize, VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GameKind {
    #[default]
    #[serde(rename = "topsy-turvy")]
    Topsy,
    Focus,
    Reef,
}

/// Evaluates `$body` with `$game` naming the position type of a [`GameKind`].
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::games::GameKind::Topsy => {
                type $game = $crate::games::topsy::Position;
                $body
            }
            $crate::games::GameKind::Focus => {
                type $game = $crate::games::focus::Position;
                $body
            }
            $crate::games::GameKind::Reef => {
                type $game = $crate::games::reef::Position;
                $body
            }
        }
    };
}
pub(crate) use with_game;

/// The constants of [`Notation`] and [`Words`], where each is described.
impl GameKind {
    pub(crate) const fn name(self) -> &'static str {
        with_game!(self, G => G::NAME)
    }

    pub(crate) const fn title(self) -> &'static str {
        with_game!(self, G => G::TITLE)
    }

    pub(crate) const fn seat_names(self) -> &'static [&'static str] {
        with_game!(self, G => G::SEATS)
    }

    pub(crate) const fn options(self) -> &'static [SetupOption] {
        with_game!(self, G => G::OPTIONS)
    }

    pub(crate) const fn settings(self) -> &'static [&'static str] {
        with_game!(self, G => G::SETTINGS)
    }

    pub(crate) const fn format_2_options(self) -> &'static [&'static str] {
        with_game!(self, G => G::FORMAT_2_OPTIONS)
    }

    pub(crate) const fn move_words(self) -> &'static [&'static str] {
        with_game!(self, G => G::MOVE_WORDS)
    }

    pub(crate) const fn presets(self) -> &'static [Preset] {
        with_game!(self, G => G::PRESETS)
    }

    pub(crate) const fn can_repeat(self) -> bool {
        with_game!(self, G => G::CAN_REPEAT)
    }

    pub(crate) const fn has_secrets(self) -> bool {
        with_game!(self, G => G::HAS_SECRETS)
    }

    pub(crate) const fn seats_are_numbered(self) -> bool {
        with_game!(self, G => G::SEATS_ARE_NUMBERED)
    }

    pub(crate) fn seat_name(self, seat: Seat) -> &'static str {
        self.seat_names().get(seat.index()).copied().unwrap_or("?")
    }

    /// A seat as JSON and records spell it.
    pub(crate) fn seat_id(self, seat: Seat) -> String {
        self.seat_name(seat).to_lowercase()
    }

    /// The seat with this name, in any letter case.
    pub(crate) fn seat_named(self, name: &str) -> Option<Seat> {
        self.seat_names().iter().position(|known| known.eq_ignore_ascii_case(name)).map(Seat::new)
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("there is no game {}, only {}", quote(.0), list(GameKind::VARIANTS.iter().map(|kind| kind.name())))]
pub(crate) struct ParseGameError(String);

impl FromStr for GameKind {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        let named = Self::VARIANTS.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| ParseGameError(text.into()))
    }
}
