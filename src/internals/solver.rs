//! The solver with no limit on its effort, for making the opening book.

use std::num::NonZero;
use std::sync::atomic::AtomicBool;

use crate::bots::solver::{Effort, Solver, book};
use crate::games::topsy::{Position, Setup};

/// The most moves that a position of the book has had.
pub const BOOK_MOVES: usize = book::MOVES;
/// The bytes in the book.
pub const BOOK_LENGTH: usize = book::LENGTH;
/// The byte of a position with no score.
pub const BOOK_UNKNOWN: u8 = book::UNKNOWN;

/// Where the book keeps an unfinished position and its mirror image.
pub fn book_index(position: &Position) -> Option<usize> {
    book::index(position)
}

/// Solves on one thread, and keeps its transposition table from one position to the next.
pub struct ExactSolver(Solver);

impl ExactSolver {
    /// Fails if the board is too large or the memory is not there.
    pub fn new(setup: &Setup, mebibytes: usize) -> std::io::Result<Self> {
        Solver::new(setup, mebibytes)
            .map(|solver| Self(solver.with_book(false)))
            .map_err(std::io::Error::other)
    }

    /// The exact score for the side to move.
    pub fn score(&mut self, position: &Position) -> Option<i32> {
        let effort = Effort {
            threads: NonZero::<usize>::MIN,
            stop: &AtomicBool::new(false),
            deadline: None,
            nodes: u64::MAX,
            progress: &|_, _| {},
        };
        self.0.solve(position, Solver::ANY_SCORE, &effort)
    }
}
