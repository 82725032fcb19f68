//! The solver with no limit on its effort, for making the opening book.

use std::num::NonZero;
use std::sync::atomic::AtomicBool;

use crate::bots::{Effort, Solver};
use crate::games::topsy::{Position, Setup};

/// Solves on one thread, and keeps its transposition table from one position to the next.
pub struct ExactSolver(Solver);

impl ExactSolver {
    /// Fails if the board is too large or the memory is not there.
    pub fn new(setup: &Setup, mebibytes: usize) -> std::io::Result<Self> {
        Solver::new(setup, mebibytes).map(Self).map_err(std::io::Error::other)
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
