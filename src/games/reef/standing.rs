//! Who is ahead, and how the end is scored.

use super::{Card, Stack, View};
use crate::rules::Seat;

/// Ordered as seats are ranked: by points, and then by each tie-break.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct Standing {
    pub(crate) points: u32,
    pub(crate) covered_cells: usize,
    pub(crate) full_stacks: usize,
}

impl View {
    /// The seats that have won, once the game is over. More than one is a shared win.
    pub fn winners(&self) -> impl Iterator<Item = Seat> {
        let best = self.contenders().map(|seat| self.standing(seat)).max();
        self.contenders().filter(move |&seat| self.mover.is_none() && Some(self.standing(seat)) == best)
    }

    pub(crate) fn standing(&self, seat: Seat) -> Standing {
        let stacks = |tier| self.board(seat).at_least(tier).len();
        Standing { points: self.score(seat), covered_cells: stacks(1), full_stacks: stacks(Stack::TALLEST) }
    }

    /// What each card left in a seat's hand scores at the end. A game cut short by forfeits scores none.
    pub(crate) fn final_scores(&self, seat: Seat) -> impl Iterator<Item = (Card, u32)> + use<> {
        let (player, is_played_out) = (self.player(seat), self.contenders().count() > 1);
        player
            .hand
            .filter(move |_| is_played_out && !player.has_forfeited)
            .map(move |card| (card, card.final_score(&player.board)))
    }

    /// All that a seat's hand scores at the end.
    pub(crate) fn final_bonus(&self, seat: Seat) -> u32 {
        self.final_scores(seat).map(|(_, points)| points).sum()
    }
}
