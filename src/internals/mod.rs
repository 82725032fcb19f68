//! What the benchmarks and tuning tools need from inside. Nothing here is promised to last.

mod board;
mod network;
mod puzzles;
mod solver;

pub use board::FilledBoard;
pub use network::{challenge, fit, search};
pub use puzzles::{mine_puzzles, rate_puzzle, select_puzzles};
pub use solver::{BOOK_LENGTH, BOOK_MOVES, BOOK_UNKNOWN, ExactSolver, book_index};

pub use crate::bots::reef::challenge::challenge as challenge_at_reef;
pub use crate::bots::reef::fit::fit as fit_reef;
pub use crate::tui::Offscreen;

/// Perft on the search's own position, for a board of up to 16×16.
pub fn packed_perft(position: &crate::topsy::Position, depth: u32) -> Option<u64> {
    crate::bots::topsy::packed_perft(position, depth)
}

/// Perft from Focus's start on one thread.
pub fn focus_perft(setup: crate::focus::Setup, depth: u8) -> u64 {
    let mut referee = crate::session::Referee::<crate::focus::Position>::new(
        crate::focus::Position::new(setup),
        crate::session::Repetition::Off,
    );
    crate::session::perft_on_one_thread(&mut referee, depth)
}
