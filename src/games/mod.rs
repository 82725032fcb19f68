//! The games' rules, and the one place that lists them.

pub mod focus;
pub mod reef;
#[cfg(test)]
mod tests;
pub mod topsy;

use std::str::FromStr;

use strum::VariantArray;

use crate::game::{Notation, Words};
use crate::text::{list, quote};

/// Which game, for code that has not yet chosen.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd, VariantArray)]
pub(crate) enum GameKind {
    #[default]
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

impl FromStr for GameKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let kinds = Self::VARIANTS.iter().copied();
        kinds
            .clone()
            .find(|kind| kind.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| format!("there is no game {}, only {}", quote(text), list(kinds.map(Self::name))))
    }
}
