//! Reef's computer player: a network fitted by self-play, and rollouts in worlds that agree with what it has seen.

#[cfg(feature = "internals")]
pub(crate) mod challenge;
mod facts;
mod features;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod fit;
mod network;
mod policy;
mod search;
#[cfg(test)]
mod tests;

use std::sync::atomic::Ordering;
use std::time::Instant;

pub(crate) use self::facts::Motif;
use self::network::Network;
use self::search::{ROUNDS_PLAYED_OUT, Search};
use super::analysis::SCORE_SCALE;
use super::coach::Fact;
use super::{Analysis, Bot, Breadth, Memory, Observer, Problem, SearchRequest, Skill};
use crate::games::reef::{Move, Position, View};
use crate::session::Level;

/// Ends a search that was given only a depth.
const NODES_FOR_A_DEPTH: u64 = 500_000;
/// Ends any other search that was given no number of nodes.
const MOST_NODES: u64 = 1 << 32;
const NODES_BETWEEN_REPORTS: u64 = 100_000;

impl Bot for Position {
    type Motif = Motif;

    const SKILLS: [Skill; 5] = [
        Skill { depth: 1, nodes: 0, noise: 400, lapse_rate: 0.45 },
        Skill { depth: 1, nodes: 0, noise: 330, lapse_rate: 0.22 },
        Skill { depth: 1, nodes: 0, noise: 260, lapse_rate: 0.06 },
        Skill { depth: 1, nodes: 0, noise: 170, lapse_rate: 0.0 },
        Skill { depth: 1, nodes: 0, noise: 60, lapse_rate: 0.0 },
    ];
    const RATINGS: [u16; Level::COUNT] = [800, 1080, 1390, 1600, 1750, 1970];
    const REVIEW_NODES: u64 = 120_000;

    /// A depth of 1 is the network's opinion alone. Each more plays out another round.
    fn analyse(
        problem: &Problem<Self>,
        request: &SearchRequest,
        _: &mut Memory,
        observer: Observer<'_, Move>,
    ) -> Analysis<Move> {
        let (limits, start) = (request.limits, Instant::now());
        let mut search = Search::new(Network::built_in(), problem, request);
        let rounds =
            limits.depth.map_or(ROUNDS_PLAYED_OUT, |depth| depth.saturating_sub(1).min(ROUNDS_PLAYED_OUT));
        if rounds == 0 || request.breadth == Breadth::Glance {
            return search.analysis(1);
        }
        let build = || rayon::ThreadPoolBuilder::new().num_threads(request.threads.get()).build().ok();
        let pool = (request.threads.get() > 1).then(build).flatten();
        let is_late = || {
            observer.stop.load(Ordering::Relaxed) || limits.time.is_some_and(|time| start.elapsed() >= time)
        };
        let has_only_a_depth = limits.time.is_none() && limits.depth.is_some();
        let most_nodes =
            limits.nodes.unwrap_or(if has_only_a_depth { NODES_FOR_A_DEPTH } else { MOST_NODES });
        let mut next_report = 0;
        while search.is_open() && search.nodes < most_nodes && !is_late() {
            if search.nodes >= next_report {
                (observer.progress)(&search.analysis(1 + rounds));
                next_report = 2 * search.nodes + NODES_BETWEEN_REPORTS;
            }
            search.deepen(rounds, pool.as_ref(), &is_late);
        }
        search.analysis(1 + rounds)
    }

    fn points_for(problem: &Problem<Self>, score: i32) -> Option<f32> {
        Some(score as f32 / SCORE_SCALE * Network::built_in().spread(&problem.view))
    }

    fn facts(view: &View, mv: Move) -> Vec<Fact<Motif>> {
        facts::of(view, mv)
    }
}
