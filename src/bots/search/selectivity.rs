//! Which moves are searched less deeply than the rest, or not at all.
//!
//! A move's shortfall is how far its promise is below the node's highest, in [`ONE_NAT`]s.

/// In a policy's ratings, a move that is e times as likely to be the best is worth this much more.
pub(in crate::bots) const ONE_NAT: i32 = 4096;

/// What a game lets the search pass over.
#[derive(Clone, Copy, Debug)]
pub(in crate::bots) struct Selectivity {
    /// How far above beta, for each move of depth left, an estimate must be to stand without a search.
    pub(in crate::bots) futility_margin: i32,
    /// The margin applies only up to this depth. Using it is known as reverse futility pruning.
    pub(in crate::bots) deepest_futility: i32,
    /// Whether moves are listed with their odds, in [`ONE_NAT`]s, and estimates are good even among threats.
    pub(in crate::bots) has_a_network: bool,
}

/// How much less deeply to search a position whose estimate is this far above or below beta.
#[inline]
pub(super) fn lead_reduction(lead: i32) -> i32 {
    (lead.abs() / 120).min(2)
}

/// Whether a move is so unlikely to be the best that it is not searched at all.
#[inline]
pub(super) const fn is_too_unlikely(shortfall: i32, depth: i32) -> bool {
    shortfall > ONE_NAT * depth + ONE_NAT * 5 / 4
}

#[inline]
pub(super) fn late_move_reduction(depth: i32, rank: usize, is_main_line: bool) -> i32 {
    ((lateness(depth, rank) + 2) / 5 - i32::from(is_main_line)).clamp(0, depth - 2)
}

/// Late move reduction, where a policy says how unlikely the move is.
#[inline]
pub(super) fn policy_reduction(depth: i32, rank: usize, shortfall: i32, is_main_line: bool) -> i32 {
    let sixty_fourths =
        24 * shortfall / ONE_NAT + 10 * lateness(depth, rank) + if is_main_line { -16 } else { 16 };
    (sixty_fourths / 64).min(depth - 2).max(0)
}

#[inline]
const fn lateness(depth: i32, rank: usize) -> i32 {
    (depth.ilog2() * (rank * rank).ilog2()) as i32
}
