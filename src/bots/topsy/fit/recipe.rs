//! How much each generation plays, and what it learns from.

/// From which generation on, how many games each plays, the nodes searched for a move, and how many games in a hundred
/// are on the standard board.
const SCHEDULE: [(usize, usize, u64, u8); 18] = [
    (0, 8_000, 60, 60),
    (1, 8_000, 120, 60),
    (2, 10_000, 200, 60),
    (3, 14_000, 300, 60),
    (4, 18_000, 400, 60),
    (5, 24_000, 400, 60),
    (6, 30_000, 500, 60),
    (7, 45_000, 500, 60),
    (8, 60_000, 500, 60),
    (9, 80_000, 600, 60),
    (10, 80_000, 800, 60),
    (11, 80_000, 1_000, 60),
    (FIRST_OF_FULL_SIZE, 2_000, 1_000, 60),
    (22, 50_000, 1_500, 60),
    (23, 50_000, 1_500, 80),
    (27, 40_000, 2_500, 80),
    (FIRST_WITH_A_LONG_MEMORY, 50_000, 2_500, 80),
    (FIRST_OF_THE_POLISHING, 2_000, 2_500, 80),
];
/// Until then the network is a small one, which has fewer weights to fit to the few games that there are.
const FIRST_OF_FULL_SIZE: usize = 21;
/// From then on, half of the games open with only a few random drops. They pass through the positions that people reach,
/// so the network comes to know the first moves without a book.
const FIRST_WITH_SHORT_OPENINGS: usize = 29;
/// Games from further back were judged by too weak a player to be worth keeping.
const GENERATIONS_KEPT: usize = 8;
/// From then on the player changes little, and older games are still good.
const FIRST_WITH_A_LONG_MEMORY: usize = 31;
const GENERATIONS_IN_A_LONG_MEMORY: usize = 12;
/// From then on more games bring little, and the time goes on learning those that there are more closely.
const FIRST_OF_THE_POLISHING: usize = 33;

pub(super) struct Generation {
    pub(super) games: usize,
    pub(super) nodes: u64,
    pub(super) standard_percent: u8,
    pub(super) has_short_openings: bool,
    /// It learns from the games of this generation and all those since.
    pub(super) earliest_games: usize,
    pub(super) epochs: usize,
    pub(super) is_small: bool,
    /// Whether it learns from random weights, and not from the last generation's.
    pub(super) starts_afresh: bool,
}

impl Generation {
    pub(super) fn at(number: usize) -> Self {
        let (_, games, nodes, standard_percent) =
            SCHEDULE.into_iter().rfind(|&(first, ..)| first <= number).unwrap_or_default();
        let kept =
            if number < FIRST_WITH_A_LONG_MEMORY { GENERATIONS_KEPT } else { GENERATIONS_IN_A_LONG_MEMORY };
        Self {
            games,
            nodes,
            standard_percent,
            has_short_openings: number >= FIRST_WITH_SHORT_OPENINGS,
            earliest_games: (number + 1).saturating_sub(kept).max(number / 3),
            epochs: match number {
                ..=FIRST_OF_FULL_SIZE => 2,
                FIRST_OF_THE_POLISHING.. => 4,
                _ => 1,
            },
            is_small: number < FIRST_OF_FULL_SIZE,
            starts_afresh: number == FIRST_OF_FULL_SIZE,
        }
    }
}
