//! The games' rules, and the one place that lists them.

pub mod focus;
pub mod reef;
#[cfg(test)]
mod tests;
pub mod topsy;

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::rules::{Notation, Words};
use crate::text::{list, quote};

/// Which game, for code that has not yet chosen.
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

impl GameKind {
    pub(crate) fn name(self) -> &'static str {
        with_game!(self, G => G::NAME)
    }

    pub(crate) fn title(self) -> &'static str {
        with_game!(self, G => G::TITLE)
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
