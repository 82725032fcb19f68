//! The marks that single a piece out.

use super::geometry::Size;
use crate::games::topsy::{Cell, Position, Side};
use crate::tui::context::Context;
use crate::tui::theme::Role;

/// Each has a shape or word of its own, so that none is told by colour alone.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Mark {
    Oldest,
    Newest,
    /// The two that the opponent's offset would take.
    RivalsOldest,
    RivalsNewest,
    Winning,
}

impl Mark {
    /// A word written on a disc, or for a tiny piece the character that takes its place.
    pub(super) fn text(self, side: Side, size: Size, cx: &Context) -> &'static str {
        let [word, black, white] = match (self, cx.is_ascii()) {
            (Self::Oldest, false) => ["old", "▼", "▽"],
            (Self::Newest, false) => ["new", "▲", "△"],
            (Self::RivalsOldest, false) => ["▾", "▾", "▿"],
            (Self::RivalsNewest, false) => ["▴", "▴", "▵"],
            (Self::RivalsOldest, true) => ["v", "+", "c"],
            (Self::RivalsNewest, true) => ["^", "+", "c"],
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

    /// The pieces that either side's offset would take, the mover's first.
    pub(super) fn of_offsets(position: &Position) -> Vec<(Cell, Self)> {
        let own = position.offset_targets().into_iter().flatten().zip([Self::Oldest, Self::Newest]);
        own.chain(
            position
                .rivals_offset_targets()
                .into_iter()
                .flatten()
                .zip([Self::RivalsOldest, Self::RivalsNewest]),
        )
        .collect()
    }

    pub(super) const fn is_quiet(self) -> bool {
        matches!(self, Self::RivalsOldest | Self::RivalsNewest)
    }

    pub(super) const fn role(self) -> Role {
        match self {
            Self::Oldest | Self::RivalsOldest => Role::Oldest,
            Self::Newest | Self::RivalsNewest => Role::Newest,
            Self::Winning => Role::Highlight,
        }
    }
}
