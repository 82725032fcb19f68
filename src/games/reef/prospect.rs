//! How near a pattern is to scoring more.

use std::array::from_fn;

use super::pattern::Shape;
use super::{Board, Condition, Pattern};

/// The matches that lack no coral, one and two. None shares a cell with another. They are picked greedily, so the
/// first number can fall short of [`Pattern::count`].
pub(crate) type Prospect = [u8; 3];

impl Pattern {
    #[inline]
    pub(crate) fn prospect(&self, board: &Board) -> Prospect {
        match self.shape() {
            Shape::Single => self.conditions()[0].cells_by_lack(board).map(|cells| cells.count_ones() as u8),
            Shape::Around => self.prospect_around(board),
            _ => self.prospect_of_a_shape(board),
        }
    }

    fn prospect_of_a_shape(&self, board: &Board) -> Prospect {
        let (fits, mut taken) = (&self.fits, 0);
        let mut anchors = [fits.anchors, [0; 4], [0; 4]];
        for (condition, shifts) in self.conditions().iter().zip(&fits.shifts) {
            let [met, one, two] =
                condition.cells_by_lack(board).map(|cells| shifts.map(|shift| cells >> shift));
            let [whole, near, far] = anchors;
            anchors = [
                from_fn(|rotation| whole[rotation] & met[rotation]),
                from_fn(|rotation| near[rotation] & met[rotation] | whole[rotation] & one[rotation]),
                from_fn(|rotation| {
                    far[rotation] & met[rotation]
                        | near[rotation] & one[rotation]
                        | whole[rotation] & two[rotation]
                }),
            ];
        }
        anchors.map(|anchors| {
            let mut matches = 0;
            for (mut left, footprint) in anchors.into_iter().zip(fits.footprints) {
                while left != 0 {
                    let cells = footprint << left.trailing_zeros();
                    left &= left - 1;
                    if cells & taken == 0 {
                        (taken, matches) = (taken | cells, matches + 1);
                    }
                }
            }
            matches
        })
    }

    /// In place of near matches, it gives the stacks that could be neighbours, and the room that is left for them.
    fn prospect_around(&self, board: &Board) -> Prospect {
        let (centre, neighbours) = self.best_centre(board);
        let (ring, others) = (super::counting::ring(centre), self.conditions()[1].cells(board));
        let room = (ring & !neighbours & !board.tiers[3]).count_ones() / 3;
        [neighbours.count_ones(), (others & !neighbours).count_ones(), room].map(|count| count as u8)
    }
}

impl Condition {
    /// The cells that meet it now, after one more coral, and after two.
    #[inline]
    fn cells_by_lack(self, board: &Board) -> [u16; 3] {
        let [one, two, three, four] = board.tiers;
        let (at_least, met) = ([u16::MAX, u16::MAX, one, two, three, four], self.cells(board));
        let tier = usize::from(self.tier.unwrap_or(1)).min(4);
        let too_high = if self.or_higher || self.tier.is_none() { four } else { at_least[tier + 1] };
        [met, at_least[tier] & !too_high & !met, at_least[tier - 1] & !at_least[tier]]
    }
}
