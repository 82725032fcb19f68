//! How much each generation plays, and what it learns from.

use std::ops::Range;

/// The games, and the nodes for a move, of the generations from 0 on. Better players deserve more of both.
const RAMP: [(usize, u64); 11] = [
    (8_000, 60),
    (8_000, 120),
    (10_000, 200),
    (14_000, 300),
    (18_000, 400),
    (24_000, 400),
    (30_000, 500),
    (45_000, 500),
    (60_000, 500),
    (80_000, 600),
    (80_000, 800),
];

pub(super) struct Generation {
    pub(super) games: usize,
    /// How many nodes are searched for a move.
    pub(super) nodes: u64,
    /// How many games in a hundred are on the standard board.
    pub(super) standard_percent: u8,
    /// Whether half of the games open with only a few random drops, and so pass through the positions that people reach.
    pub(super) has_short_openings: bool,
    /// It learns from the games of at most so many generations, its own included.
    pub(super) generations_kept: usize,
    pub(super) epochs: usize,
    pub(super) is_small: bool,
    /// Whether it learns from random weights, and not from the last generation's.
    pub(super) starts_afresh: bool,
}

impl Generation {
    pub(super) fn at(number: usize) -> Self {
        // A small network has fewer weights to fit to the few games that there are at first.
        let small = Self {
            games: 80_000,
            nodes: 1_000,
            standard_percent: 60,
            has_short_openings: false,
            generations_kept: 8,
            epochs: 2,
            is_small: true,
            starts_afresh: false,
        };
        let full = Self { games: 50_000, nodes: 1_500, epochs: 1, is_small: false, ..small };
        let deep = Self { nodes: 2_500, standard_percent: 80, ..full };
        // By now the player changes little, so older games are still good.
        let settled = Self { has_short_openings: true, generations_kept: 12, ..deep };
        match number {
            0..=10 => Self { games: RAMP[number].0, nodes: RAMP[number].1, ..small },
            11..=20 => small,
            21 => Self { games: 2_000, is_small: false, starts_afresh: true, ..small },
            22 => full,
            23..=26 => Self { standard_percent: 80, ..full },
            27..=28 => Self { games: 40_000, ..deep },
            29..=30 => Self { games: 40_000, has_short_openings: true, ..deep },
            31..=32 => settled,
            // More games bring little, so the time goes on learning those that there are more closely.
            33.. => Self { games: 2_000, epochs: 4, ..settled },
        }
    }

    /// The earlier generations whose games this one learns from too. The first third were judged by too weak a player.
    pub(super) fn earlier_ones(&self, number: usize) -> Range<usize> {
        (number + 1).saturating_sub(self.generations_kept).max(number / 3)..number
    }
}
