//! The corals that have not been placed.

use super::{Card, Colour};

/// The corals left of each colour.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Supply(pub(crate) [u8; 4]);

impl Supply {
    /// A card's corals, less any that have run out, and the supply without them.
    pub(crate) fn draw(mut self, card: Card) -> ([Option<Colour>; 2], Self) {
        let corals = card.corals().map(|colour| {
            self.0[colour.index()] = self.0[colour.index()].checked_sub(1)?;
            Some(colour)
        });
        (if corals[0].is_none() { [corals[1], None] } else { corals }, self)
    }

    pub(crate) fn has_run_out(self) -> bool {
        self.0.contains(&0)
    }
}
