//! The marks that single a piece out.

use super::geometry::Size;
use crate::games::topsy::{Cell, Position, Side};
use crate::tui::context::Context;
use crate::tui::theme::Role;

/// Each has a place, a shape or a word of its own, so that none is told by colour alone.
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
        let is_on_dark_paper = cx.theme.is_monochrome() && !cx.is_ascii() && !cx.is_on_light_paper;
        match side {
            _ if size.holds_a_word() || !size.is_tiny() && cx.is_ascii() => word,
            _ if !size.is_tiny() => black,
            Side::Black if is_on_dark_paper => white,
            Side::White if is_on_dark_paper => black,
            Side::White if cx.is_ascii() || cx.theme.is_monochrome() || self == Self::Winning => white,
            _ => black,
        }
    }

    /// Whether marks are painted behind discs, where anything written would cut into them.
    pub(super) fn is_painted(size: Size, cx: &Context) -> bool {
        size.rows == 2 && !cx.is_ascii() && !cx.theme.is_monochrome()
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
