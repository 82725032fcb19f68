//! The marks that single a piece out.

use super::geometry::Size;
use crate::games::topsy::Side;
use crate::tui::context::Context;
use crate::tui::theme::Role;

/// Each has a shape or word of its own, so that none is told by colour alone.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Mark {
    Oldest,
    Newest,
    Winning,
}

impl Mark {
    /// A word written on a disc, or for a tiny piece the character that takes its place.
    pub(super) fn text(self, side: Side, size: Size, cx: &Context) -> &'static str {
        let [word, black, white] = match (self, cx.is_ascii()) {
            (Self::Oldest, false) => ["old", "▼", "▽"],
            (Self::Newest, false) => ["new", "▲", "△"],
            (Self::Winning, false) => ["★", "★", "☆"],
            (Self::Oldest, true) => ["old", "V", "v"],
            (Self::Newest, true) => ["new", "N", "n"],
            (Self::Winning, true) => ["win", "#", "O"],
        };
        match side {
            _ if !size.is_tiny() => word,
            Side::White if cx.is_ascii() || cx.theme.is_monochrome() || self == Self::Winning => white,
            _ => black,
        }
    }

    pub(super) const fn role(self) -> Role {
        match self {
            Self::Oldest => Role::Oldest,
            Self::Newest => Role::Newest,
            Self::Winning => Role::Highlight,
        }
    }
}
