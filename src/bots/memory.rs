//! What a player keeps from one move to the next.

use std::sync::Arc;

use super::search::TranspositionTable;
use super::solver::Solver;
use super::topsy::Network;

/// It is for games by one set of rules. It takes no room until a search starts.
pub(crate) struct Memory {
    pub(super) table: TranspositionTable,
    pub(super) solver: Option<Solver>,
    /// In place of Topsy-Turvy's own.
    pub(super) network: Option<Arc<Network>>,
}

impl Memory {
    pub(crate) const USUAL_MEBIBYTES: usize = 24;

    /// `mebibytes` is the most that the search's transposition table may take.
    pub(crate) const fn new(mebibytes: usize, network: Option<Arc<Network>>) -> Self {
        Self { table: TranspositionTable::new(mebibytes), solver: None, network }
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::new(Self::USUAL_MEBIBYTES, None)
    }
}
