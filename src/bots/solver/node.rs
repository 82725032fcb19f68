//! A position as the solver keeps it.

use super::Score;
use super::bits::Bits;
use super::rules::Rules;

/// With more pieces than this, a position's mirror image is seldom met.
const MOST_PIECES_TO_MIRROR: u32 = 14;

#[derive(Clone, Copy)]
pub(super) struct Node<B> {
    /// The pieces of the side to move.
    pub(super) own: B,
    pub(super) occupied: B,
    /// The free cells that would complete a line for the side to move, and for the other.
    pub(super) own_threats: B,
    pub(super) other_threats: B,
    pub(super) free: Score,
}

impl<B: Bits> Node<B> {
    pub(super) fn new(rules: &impl Rules<Bits = B>, own: B, other: B) -> Self {
        let free = rules.board() & !(own | other);
        let [own_threats, other_threats] = [own, other].map(|pieces| rules.completions(pieces) & free);
        Self { own, occupied: own | other, own_threats, other_threats, free: free.count() as Score }
    }

    #[inline(always)]
    pub(super) fn landings(&self, rules: &impl Rules<Bits = B>) -> B {
        self.occupied.plus(rules.bottom_row()) & rules.board()
    }

    /// The landings that do not lose to the very next move.
    #[inline(always)]
    pub(super) fn safe_landings(&self, rules: &impl Rules<Bits = B>) -> B {
        let landings = self.landings(rules);
        let forced = landings & self.other_threats;
        let possible = if forced.any() {
            if forced.without_lowest().any() { B::ZERO } else { forced }
        } else {
            landings
        };
        possible & !self.other_threats.down(1)
    }

    #[inline(always)]
    pub(super) fn after(&self, rules: &impl Rules<Bits = B>, landing: B) -> Self {
        let occupied = self.occupied | landing;
        Self {
            own: self.own ^ self.occupied,
            own_threats: self.other_threats & !landing,
            other_threats: rules.completions(self.own | landing) & (rules.board() ^ occupied),
            free: self.free - 1,
            occupied,
        }
    }

    /// Different for every position: in each column the sum's top bit gives the height.
    #[inline(always)]
    pub(super) fn key(&self, rules: &impl Rules<Bits = B>) -> B {
        self.own.plus(self.occupied).plus(rules.bottom_row())
    }

    /// The same for a position and its mirror image, where that is worth the trouble.
    #[inline(always)]
    pub(super) fn shared_key(&self, rules: &impl Rules<Bits = B>) -> B {
        let key = self.key(rules);
        let is_early = rules.width() * rules.height() - self.free as u32 <= MOST_PIECES_TO_MIRROR;
        if is_early { key.min(rules.mirrored(key)) } else { key }
    }
}
