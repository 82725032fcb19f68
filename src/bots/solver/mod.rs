//! An exact solver for classic Connect Four.
//!
//! Scores are Pascal Pons's: 0 for a draw, and otherwise `(cells + 1 - n) / 2`, where `n` pieces are on
//! the board just before the winning one lands, positive if the side to move wins.

mod bits;
pub(crate) mod book;
mod bounds;
mod node;
mod rules;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod window;

use std::num::NonZero;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use self::bits::Bits;
use self::node::Node;
use self::rules::{AnyBoard, Rules, Standard};
use self::table::TranspositionTable;
use crate::games::topsy::{Cell, Position, Setup};

pub(crate) type Score = i32;

const NODES_BEFORE_GROWING: u64 = 1 << 19;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SolverError {
    #[error("the solver needs width x (height + 1) to be at most 128, and this board's is {0}")]
    TooLarge(usize),
    #[error("could not set aside {0} MiB for the solver's table")]
    NoMemory(usize),
}

/// When to give up, and who wants to know how far it has got.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub(crate) threads: NonZero<usize>,
    pub(crate) stop: &'a AtomicBool,
    pub(crate) deadline: Option<Instant>,
    /// The most that [`Solver::nodes`] may reach.
    pub(crate) nodes: u64,
    /// Hears the range that the score is known to be in, and the nodes so far, now and then.
    pub(crate) progress: &'a (dyn Fn([Score; 2], u64) + Sync),
}

/// It keeps what it learns from one position to the next.
pub(crate) struct Solver {
    setup: Setup,
    table: TranspositionTable,
    nodes: u64,
    uses_the_book: bool,
}

impl Solver {
    pub(crate) const ANY_SCORE: [Score; 2] = [-64, 64];
    /// A smaller table could not tell every pair of positions apart.
    pub(crate) const LEAST_MEBIBYTES: usize = 32;

    pub(crate) fn new(setup: &Setup, mebibytes: usize) -> Result<Self, SolverError> {
        if bits_needed(setup) > 128 {
            return Err(SolverError::TooLarge(bits_needed(setup)));
        }
        let table = TranspositionTable::new(
            mebibytes.max(Self::LEAST_MEBIBYTES),
            if is_one_word(setup) { 1 } else { 2 },
        )
        .ok_or(SolverError::NoMemory(mebibytes))?;
        Ok(Self { setup: *setup, table, nodes: 0, uses_the_book: true })
    }

    pub(crate) fn with_book(self, uses_the_book: bool) -> Self {
        Self { uses_the_book, ..self }
    }

    pub(crate) const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The score of a position on this solver's board, for the side that would move next, or else the
    /// nearer end of `range`. `None` if the effort ran out first.
    pub(crate) fn solve(
        &mut self,
        position: &Position,
        range: [Score; 2],
        effort: &Effort<'_>,
    ) -> Option<Score> {
        let setup = self.setup;
        if let Some(outcome) = position.outcome() {
            let free = setup.cells() - position.piece_count();
            return Some(
                outcome.winner().map_or(0, |_| -((free + 2) as Score / 2)).clamp(range[0], range[1]),
            );
        }
        if let Some(score) = book::score(position).filter(|_| self.uses_the_book) {
            return Some(score.clamp(range[0], range[1]));
        }
        match (setup.width(), setup.height(), setup.run()) {
            (7, 6, 4) => self.solve_by(Standard, position, range, effort),
            _ if is_one_word(&setup) => {
                self.solve_by(AnyBoard::<u64, 9>::new(&setup), position, range, effort)
            }
            (..=12, ..) => self.solve_by(AnyBoard::<u128, 12>::new(&setup), position, range, effort),
            _ => self.solve_by(AnyBoard::<u128, 64>::new(&setup), position, range, effort),
        }
    }

    fn solve_by<R: Rules>(
        &mut self,
        rules: R,
        position: &Position,
        range: [Score; 2],
        effort: &Effort<'_>,
    ) -> Option<Score> {
        let node = node_of(&rules, position)?;
        // Touching the whole table takes longer than a thousand easy positions do, so it has to be earned.
        if self.table.can_grow() {
            let trial = Effort { nodes: effort.nodes.min(NODES_BEFORE_GROWING), ..*effort };
            let score = window::solve(rules, node, range, &self.table, &trial, &mut self.nodes);
            if score.is_some() || self.nodes < NODES_BEFORE_GROWING {
                return score;
            }
            self.table.grow();
        }
        window::solve(rules, node, range, &self.table, effort, &mut self.nodes)
    }
}

/// Each column has a spare bit on top, which keeps lines from running on into the next.
fn bits_needed(setup: &Setup) -> usize {
    setup.cells() + usize::from(setup.width())
}

fn is_one_word(setup: &Setup) -> bool {
    bits_needed(setup) <= 64 && setup.width() <= 9
}

fn node_of<R: Rules>(rules: &R, position: &Position) -> Option<Node<R::Bits>> {
    let mover = position.to_move()?;
    let bit = |cell: Cell| R::Bits::ONE.up(u32::from(cell.column()) * rules.stride() + u32::from(cell.row()));
    let [own, other] =
        [mover, !mover].map(|side| position.pieces(side).map(bit).fold(R::Bits::ZERO, |all, bit| all | bit));
    Some(Node::new(rules, own, other))
}
