//! What a search is asked to do.

use std::num::NonZero;
use std::time::Duration;

/// A search ends at the first of these that it reaches, or when it is told to stop.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
}

impl Limits {
    pub(crate) fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    pub(crate) fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Breadth {
    /// No search: the move that looks best at once, blind to the reply.
    Glance,
    BestMove,
    /// A verdict on each move, which takes several times as long.
    EveryMove,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchRequest {
    pub(crate) limits: Limits,
    pub(crate) breadth: Breadth,
    pub(crate) threads: NonZero<usize>,
    /// The size of a random bonus for each move, in score. It never outweighs a proof.
    pub(crate) noise: i32,
    pub(crate) seed: u64,
    /// Whether the node limit stands for time, and so shrinks where nodes are slow.
    pub(crate) weighs_nodes: bool,
    /// Whether a draw is a disappointment, as it is to a player and not to a coach.
    pub(crate) plays_to_win: bool,
    /// Whether it must stay as strong as it is, however much the computer learns, since ratings are anchored to it.
    pub(crate) is_anchored: bool,
    /// How long it may go on past its time limit, counted from the start, where an exact answer is sure to come.
    pub(crate) time_for_a_proof: Duration,
}

impl SearchRequest {
    pub(crate) const MOST_THREADS: NonZero<usize> = NonZero::new(256).expect("it is not zero");

    /// One thread and no noise, so that a limit on nodes or depth gives the same answer every time.
    pub(crate) const fn new(limits: Limits, breadth: Breadth) -> Self {
        Self {
            limits,
            breadth,
            threads: NonZero::<usize>::MIN,
            noise: 0,
            seed: 0,
            weighs_nodes: false,
            plays_to_win: false,
            is_anchored: false,
            time_for_a_proof: Duration::ZERO,
        }
    }

    /// Where many people share the machine, it keeps to one.
    pub(crate) fn on_all_cores(self) -> Self {
        if crate::job::serves_guests() { self } else { Self { threads: all_cores(), ..self } }
    }
}

pub(crate) fn all_cores() -> NonZero<usize> {
    std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}
