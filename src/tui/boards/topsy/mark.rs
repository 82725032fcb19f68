//! The marks that single a piece out.

use super::geometry::Size;
use crate::games::topsy::{Cell, Position, Side};
use crate::tui::boards::{Note, Targets};
use crate::tui::context::Context;
use crate::tui::theme::Role;

/// Each has a shape or a word of its own, so that none is told by colour alone.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) enum Mark {
    Oldest,
    Newest,
    /// The two that the opponent's offset would take.
    RivalsOldest,
    RivalsNewest,
    Winning,
    Noted(Note),
}

impl Mark {
    /// What is written on a disc, or for a tiny piece the character that takes its place.
    pub(super) fn text(self, side: Side, size: Size, cx: &Context) -> &'static str {
        let [black, white] = match (self, cx.is_ascii()) {
            (Self::Noted(note), _) => [note.symbol(); 2],
            (Self::Oldest | Self::RivalsOldest, false) => ["▼", "▽"],
            (Self::Newest | Self::RivalsNewest, false) => ["▲", "△"],
            (Self::Winning, false) => ["★", "☆"],
            (Self::Oldest | Self::RivalsOldest, true) => ["V", "v"],
            (Self::Newest | Self::RivalsNewest, true) => ["N", "n"],
            (Self::Winning, true) => ["#", "O"],
        };
        let is_on_dark_paper = cx.theme.is_monochrome() && !cx.is_ascii() && !cx.is_on_light_paper();
        match side {
            _ if size.holds_a_word() && self == Self::Winning && cx.is_ascii() => "win",
            _ if size.holds_a_word() => self.sign(size),
            _ if !size.is_tiny() => black,
            Side::Black if is_on_dark_paper => white,
            Side::White if is_on_dark_paper => black,
            Side::White if cx.is_ascii() || cx.theme.is_monochrome() || self == Self::Winning => white,
            _ => black,
        }
    }

    /// What a picture writes on a disc.
    pub(super) const fn sign(self, size: Size) -> &'static str {
        match (self, size.holds_a_word()) {
            (Self::Noted(note), _) => note.symbol(),
            (Self::Oldest | Self::RivalsOldest, true) => "old",
            (Self::Newest | Self::RivalsNewest, true) => "new",
            (Self::Oldest | Self::RivalsOldest, false) => "▼",
            (Self::Newest | Self::RivalsNewest, false) => "▲",
            (Self::Winning, _) => "★",
        }
    }

    /// The pieces that an offset would take, the mover's two first.
    pub(super) fn of_offsets(position: &Position, targets: Targets) -> Vec<(Cell, Self)> {
        let own = position.offset_targets().filter(|_| targets != Targets::Hidden);
        let rivals = position.rivals_offset_targets().filter(|_| targets == Targets::Both);
        let own = own.into_iter().flatten().zip([Self::Oldest, Self::Newest]);
        own.chain(rivals.into_iter().flatten().zip([Self::RivalsOldest, Self::RivalsNewest])).collect()
    }

    /// Its colour. `None` for one that has whichever colour its piece has not.
    pub(super) const fn role(self) -> Option<Role> {
        match self {
            Self::Oldest => Some(Role::Oldest),
            Self::Newest => Some(Role::Newest),
            Self::Noted(note) => Some(note.role()),
            Self::RivalsOldest | Self::RivalsNewest | Self::Winning => None,
        }
    }
}
