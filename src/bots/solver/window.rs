//! Narrows the range that a score can be in, one yes-or-no search at a time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Instant;

use super::bits::Bits;
use super::node::Node;
use super::rules::Rules;
use super::search::Searcher;
use super::table::TranspositionTable;
use super::{Effort, Score};

/// A search this small is over before other threads could be started.
const NODES_ALONE: u64 = 20_000;
/// How much is spent on looking for a fast result, and how many scores each such question covers.
const CHEAP_NODES: u64 = 1 << 12;
const STEP: Score = 3;

/// The score, or the nearer end of `wanted`.
pub(super) fn solve<R: Rules>(
    rules: R,
    node: Node<R::Bits>,
    wanted: [Score; 2],
    table: &TranspositionTable,
    effort: &Effort<'_>,
    nodes: &mut u64,
) -> Option<Score> {
    if (node.own_threats & node.landings(&rules)).any() {
        return Some(((node.free + 1) / 2).clamp(wanted[0], wanted[1]));
    }
    let extremes = [-(node.free / 2), (node.free - 1) / 2];
    let [mut least, mut most] = extremes.map(|score| score.clamp(wanted[0], wanted[1]));
    let start = *nodes;
    while least < most {
        let target = next_target([least, most], extremes, *nodes - start);
        let bound = probe(rules, node, target, [least, most], table, effort, nodes)?;
        if bound >= target { least = bound.min(most) } else { most = bound.max(least) }
    }
    Some(least)
}

/// A question about a fast win or loss needs only a shallow search, so those come first while they are
/// cheap. Then comes who wins, and then the range is halved.
fn next_target([least, most]: [Score; 2], [lowest, highest]: [Score; 2], nodes_so_far: u64) -> Score {
    let (ruled_out_below, ruled_out_above) = (least - lowest, highest - most);
    let is_cheap = nodes_so_far < CHEAP_NODES;
    let target = match (least, most) {
        (1.., _) | (_, ..0) => (least + most + 1) / 2,
        _ if is_cheap && ruled_out_above <= ruled_out_below && most > 2 * STEP - 1 => most - STEP + 1,
        _ if is_cheap && least < 1 - 2 * STEP => least + STEP,
        _ => 0,
    };
    target.clamp(least + 1, most)
}

fn probe<R: Rules>(
    rules: R,
    node: Node<R::Bits>,
    target: Score,
    range: [Score; 2],
    table: &TranspositionTable,
    effort: &Effort<'_>,
    nodes: &mut u64,
) -> Option<Score> {
    let (total, is_answered) = (AtomicU64::new(*nodes), AtomicBool::new(false));
    let search = |most_nodes: u64, is_parallel| {
        let should_halt = &|more| {
            let total = total.fetch_add(more, Relaxed) + more;
            (effort.progress)(range, total);
            total >= most_nodes
                || is_answered.load(Relaxed)
                || effort.stop.load(Relaxed)
                || effort.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        };
        let bound = Searcher { rules, table, is_parallel, should_halt, nodes: 0, is_halted: false }
            .probe(node, target);
        is_answered.fetch_or(bound.is_some(), Relaxed);
        bound
    };
    let helpers = effort.threads.get() - 1;
    let alone =
        search(if helpers == 0 { effort.nodes } else { effort.nodes.min(*nodes + NODES_ALONE) }, false);
    let bound = alone.or_else(|| {
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || search(effort.nodes, true)).ok();
            let threads: Vec<_> = (0..helpers).filter_map(spawn).collect();
            let own = (helpers > 0).then(|| search(effort.nodes, true)).flatten();
            threads
                .into_iter()
                .filter_map(|thread| thread.join().ok()?)
                .fold(own, |first, bound| first.or(Some(bound)))
        })
    });
    *nodes = total.into_inner();
    bound
}
