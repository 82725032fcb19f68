//! Topsy-Turvy's computer player: bitboards up to 8×8, and the rules' own position beyond.

mod exact;
mod features;
#[cfg(feature = "internals")]
pub(crate) mod fit;
mod network;
mod packed;
mod packed_tree;
mod reasons;
mod shape;
#[cfg(test)]
mod tests;
mod wide;
mod windows;

use self::network::Network;
use self::packed_tree::PackedTree;
use self::shape::Shape;
use self::wide::WideTree;
use super::{
    Analysis, Bot, Breadth, Observer, Problem, SearchRequest, Skill, Solver, TranspositionTable, search,
};
use crate::games::topsy::{Move, Position};

/// What an open line is worth, by how many pieces it still lacks.
const LINE_WORTH: [i32; 4] = [0, 48, 12, 2];

impl Bot for Position {
    const SKILLS: [Skill; 5] = [
        Skill { depth: 1, nodes: 200, noise: 60, lapse_rate: 0.7 },
        Skill { depth: 1, nodes: 400, noise: 120, lapse_rate: 0.2 },
        Skill { depth: 2, nodes: 1_000, noise: 90, lapse_rate: 0.04 },
        Skill { depth: 3, nodes: 2_500, noise: 60, lapse_rate: 0.0 },
        Skill { depth: 6, nodes: 8_000, noise: 40, lapse_rate: 0.0 },
    ];
    const REVIEW_NODES: u64 = 400_000;

    fn analyse(
        problem: &Problem<Self>,
        request: &SearchRequest,
        table: &mut TranspositionTable,
        observer: Observer<'_, Move>,
    ) -> Analysis<Move> {
        let setup = problem.view.setup();
        let mut search = |request: &SearchRequest, observer: Observer<'_, Move>| match Shape::of(setup) {
            Some(shape) => {
                let network = Network::suits(setup).then(Network::built_in).flatten();
                search::analyse(
                    PackedTree::new(&problem.view, shape, network),
                    problem,
                    request,
                    table,
                    observer,
                )
            }
            None => search::analyse(WideTree::new(&problem.view), problem, request, table, observer),
        };
        // The lower levels look only so deep, and are not meant to be perfect.
        let wants_exact =
            setup.is_classic() && request.limits.depth.is_none() && request.breadth != Breadth::Glance;
        match wants_exact.then(|| Solver::new(setup, Solver::LEAST_MEBIBYTES)) {
            Some(Ok(solver)) => exact::analyse(&problem.view, solver, request, observer, search),
            _ => search(request, observer),
        }
    }

    fn reason_for(position: &Self, mv: Move) -> Option<String> {
        reasons::reason_for(position, mv)
    }
}

/// Counts move sequences with the search's own position, where the board fits it.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn packed_perft(position: &Position, depth: u32) -> Option<u64> {
    Some(search::perft(
        &mut PackedTree::new(position, Shape::of(position.setup())?, None),
        depth,
        &mut Vec::new(),
    ))
}
