//! Topsy-Turvy's computer player: bitboards up to 16×16, and the rules' own position beyond.

mod assessments;
mod exact;
mod facts;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod fit;
mod holdings;
mod network;
mod open_lines;
mod packed;
mod packed_tree;
pub(crate) mod puzzles;
mod shape;
#[cfg(test)]
mod tests;
mod threat;
mod tiles;
mod vectors;
mod views;
mod wide;

pub(crate) use self::facts::Motif;
pub(crate) use self::network::Network;
use self::packed_tree::PackedTree;
use self::shape::with_layout;
pub(crate) use self::vectors::Instructions;
use self::wide::WideTree;
use super::coach::Fact;
use super::search::{self, Selectivity, TranspositionTable};
use super::{Analysis, Bot, Breadth, Memory, Observer, Problem, SearchRequest, Skill, Solver};
use crate::games::topsy::{Move, Position};
use crate::rules::Place;
use crate::session::Level;

const SELECTIVITY: Selectivity =
    Selectivity { futility_margin: 55, deepest_futility: 5, has_a_network: true };
/// A drop that wins, or that may stop a win, leads the other moves by this. A larger lead would have them pruned.
const URGENT: i32 = 1000;

impl Bot for Position {
    type Motif = Motif;

    const SKILLS: [Skill; 5] = [
        Skill { depth: 1, nodes: 200, noise: 60, lapse_rate: 0.7 },
        Skill { depth: 1, nodes: 400, noise: 120, lapse_rate: 0.2 },
        Skill { depth: 2, nodes: 1_000, noise: 90, lapse_rate: 0.04 },
        Skill { depth: 3, nodes: 2_500, noise: 60, lapse_rate: 0.0 },
        Skill { depth: 7, nodes: 8_000, noise: 40, lapse_rate: 0.0 },
    ];
    const RATINGS: [u16; Level::COUNT] = [800, 1010, 1270, 1510, 1680, 1770];
    const REVIEW_NODES: u64 = 200_000;

    fn analyse(
        problem: &Problem<Self>,
        request: &SearchRequest,
        Memory { table, solver, network }: &mut Memory,
        observer: Observer<'_, Move>,
    ) -> Analysis<Move> {
        let built_in = if request.is_anchored { Network::of_the_levels } else { Network::built_in };
        let (setup, network) = (problem.view.setup(), network.as_ref().unwrap_or_else(|| built_in()));
        let mut search = |request: &SearchRequest, observer: Observer<'_, Move>| {
            search_with(network, Instructions::best(), problem, request, table, observer)
        };
        // The lower levels look only so deep, and are not meant to be perfect.
        let wants_exact =
            setup.is_classic() && request.limits.depth.is_none() && request.breadth != Breadth::Glance;
        if wants_exact && solver.is_none() {
            *solver = Solver::new(setup, Solver::LEAST_MEBIBYTES).ok();
        }
        match solver.as_mut().filter(|_| wants_exact) {
            Some(solver) => exact::analyse(&problem.view, solver, request, observer, search),
            None => search(request, observer),
        }
    }

    fn facts(position: &Self, mv: Move) -> Vec<Fact<Motif>> {
        facts::of(position, mv)
    }

    fn threat_against(position: &Self) -> Option<Fact<Motif>> {
        facts::threat_against(position)
    }

    fn places_of(position: &Self, mv: Move) -> Vec<Place> {
        let Move::Drop(column) = mv else { return Vec::new() };
        vec![Place { column, row: position.column_height(column) }]
    }
}

fn search_with(
    network: &Network,
    instructions: Instructions,
    problem: &Problem<Position>,
    request: &SearchRequest,
    table: &mut TranspositionTable,
    observer: Observer<'_, Move>,
) -> Analysis<Move> {
    let position = &problem.view;
    let wide = || WideTree::new(position, network, instructions);
    if request.breadth == Breadth::Glance {
        return search::analyse(wide(), problem, request, table, observer);
    }
    with_layout!(
        position.setup(),
        <ROWS, WORDS> => {
            let tree = PackedTree::<ROWS, WORDS>::new(position, network, instructions);
            search::analyse(tree, problem, request, table, observer)
        },
        search::analyse(wide(), problem, request, table, observer)
    )
}

/// Searches with the built-in network on these instructions.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn search_on(
    instructions: Instructions,
    problem: &Problem<Position>,
    request: &SearchRequest,
) -> Analysis<Move> {
    let observer = Observer { stop: &false.into(), progress: &mut |_| {} };
    search_with(Network::built_in(), instructions, problem, request, &mut Memory::default().table, observer)
}

/// Counts move sequences with the search's own position, where the board fits it.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn packed_perft(position: &Position, depth: u32) -> Option<u64> {
    with_layout!(
        position.setup(),
        <ROWS, WORDS> => {
            let mut tree = PackedTree::<ROWS, WORDS>::new(position, Network::built_in(), Instructions::best());
            Some(search::perft(&mut tree, depth, &mut Vec::new()))
        },
        None
    )
}
