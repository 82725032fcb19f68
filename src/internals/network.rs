//! Fitting and timing Topsy-Turvy's network.

use std::io;
use std::path::Path;

use crate::bots::topsy::{self, Instructions};
use crate::bots::{Breadth, Limits, Problem, SearchRequest};
use crate::games::topsy::Position;
use crate::session::{Referee, Repetition};

/// Gives a generation's weights, going on from the latest in the folder, with a line of news for each generation.
pub fn fit(folder: &Path, generation: usize, report: impl FnMut(&str)) -> io::Result<Vec<u8>> {
    topsy::fit::fit(folder, generation, report)
}

/// Whether a match shows the first weights to be stronger than the second, and their share of its points.
pub fn challenge(challenger: &[u8], holder: &[u8]) -> io::Result<(bool, f64)> {
    topsy::fit::challenge(challenger, holder)
}

/// Searches up to so many nodes, with vector instructions or without, and says how many it did.
pub fn search(position: &Position, nodes: u64, uses_vectors: bool) -> Option<u64> {
    let problem = Problem::of(&Referee::new(position.clone(), Repetition::Off))?;
    let instructions = if uses_vectors { Instructions::best() } else { Instructions::PLAIN };
    Some(
        topsy::search_on(
            instructions,
            &problem,
            &SearchRequest::new(Limits::nodes(nodes), Breadth::BestMove),
        )
        .nodes,
    )
}
