//! From a level to a search. Below the best, levels are node budgets, so a seed repeats a game on any machine.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Breadth, Budget, Limits, Memory, Observer, Problem, SearchRequest};
use crate::games::AnyMove;
use crate::rules::scramble;
use crate::session::{Level, Player};
use crate::text::quote;

const BEST_LEVELS_TIME: Duration = Duration::from_millis(950);
/// With a clock it takes what it can afford, up to this.
const BEST_LEVELS_LONGEST_TIME: Duration = Duration::from_secs(4);
const INSTANT: Limits = Limits { time: None, depth: Some(2), nodes: Some(500) };
/// Enough to choose differently among moves that are all but equal.
const BEST_LEVELS_NOISE: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    pub(super) depth: u32,
    pub(super) nodes: u64,
    pub(super) noise: i32,
    /// The share of moves made at a glance, which is how people overlook things.
    pub(super) lapse_rate: f32,
}

/// A computer player. A match can also pit kinds against each other that are no level.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Strength {
    Level(Level),
    /// The best level, with its own time for a move and number of threads.
    Timed(Duration, NonZero<usize>),
    /// Always takes the best immediate gain.
    Greedy,
}

impl Strength {
    pub(crate) fn choose(
        self,
        problem: &Problem,
        seed: u64,
        budget: Budget,
        memory: &mut Memory,
        stop: &AtomicBool,
    ) -> AnyMove {
        let seed = scramble(scramble(seed) ^ problem.moves_played as u64);
        let timed = |time| SearchRequest {
            noise: BEST_LEVELS_NOISE,
            plays_to_win: true,
            ..SearchRequest::new(Limits::time(time), Breadth::BestMove)
        };
        let request = match self {
            Self::Level(level) => super::any::skill(problem.kind(), level)
                .map_or_else(|| timed(BEST_LEVELS_TIME).on_all_cores(), |skill| skill.request(seed)),
            Self::Timed(time, threads) => SearchRequest { threads, ..timed(time) },
            Self::Greedy => SearchRequest::new(Limits::default(), Breadth::Glance),
        };
        let request = match budget {
            Budget::Unlimited => request,
            Budget::Time(time) => {
                let longest = if self == Self::Level(Level::BEST) {
                    Some(BEST_LEVELS_LONGEST_TIME)
                } else {
                    self.move_time()
                };
                let time = longest.map_or(time, |longest| time.min(longest));
                SearchRequest { limits: Limits { time: Some(time), ..request.limits }, ..request }
            }
            Budget::Instant => {
                let depth = request.limits.depth.into_iter().chain(INSTANT.depth).min();
                SearchRequest {
                    limits: Limits { depth, ..INSTANT },
                    threads: NonZero::<usize>::MIN,
                    weighs_nodes: true,
                    ..request
                }
            }
        };
        let time_for_a_proof = match budget {
            Budget::Unlimited if self == Self::Level(Level::BEST) => Duration::MAX,
            Budget::Time(time) if self == Self::Level(Level::BEST) => time,
            _ => Duration::ZERO,
        };
        // A level that goes by nodes starts afresh, or its moves would depend on what had been undone.
        let memory = if self.move_time().is_some() { memory } else { &mut Memory::default() };
        let request = SearchRequest { seed, time_for_a_proof, ..request };
        problem.analyse(&request, memory, Observer { stop, progress: &mut |_| {} }).best().0
    }

    /// Its time for a move, if it goes by time.
    pub(crate) const fn move_time(self) -> Option<Duration> {
        match self {
            Self::Level(Level::BEST) => Some(BEST_LEVELS_TIME),
            Self::Timed(time, _) => Some(time),
            Self::Level(_) | Self::Greedy => None,
        }
    }

    /// How many cores a move keeps busy.
    pub(crate) fn threads(self) -> usize {
        match self {
            Self::Level(Level::BEST) => usize::MAX,
            Self::Timed(_, threads) => threads.get(),
            Self::Level(_) | Self::Greedy => 1,
        }
    }

    /// What a record calls it.
    pub(crate) fn player(self) -> Player {
        match self {
            Self::Level(level) => Player::Computer(level),
            Self::Timed(..) => Player::Computer(Level::BEST),
            Self::Greedy => self.to_string().parse().unwrap_or_default(),
        }
    }
}

impl Skill {
    fn request(self, seed: u64) -> SearchRequest {
        let is_lapse = fastrand::Rng::with_seed(!seed).f32() < self.lapse_rate;
        let limits = Limits { depth: Some(self.depth), nodes: Some(self.nodes), time: None };
        let breadth = if is_lapse { Breadth::Glance } else { Breadth::BestMove };
        SearchRequest {
            noise: self.noise,
            weighs_nodes: true,
            is_anchored: true,
            ..SearchRequest::new(limits, breadth)
        }
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("a match is for cpu:1 to cpu:6, cpu:50ms, cpu:50msx2, greedy or ugi:COMMAND, not {}", quote(.0))]
pub(crate) struct ParseStrengthError(String);

impl FromStr for Strength {
    type Err = ParseStrengthError;

    fn from_str(text: &str) -> Result<Self, ParseStrengthError> {
        let text = text.trim().to_ascii_lowercase();
        let timed = |rest: &str| {
            let (time, threads) = rest.split_once("ms")?;
            let threads = if threads.is_empty() { "1" } else { threads.strip_prefix('x')? };
            let threads = threads.parse().ok().filter(|&threads| threads <= SearchRequest::MOST_THREADS)?;
            Some(Self::Timed(Duration::from_millis(time.parse::<u32>().ok()?.into()), threads))
        };
        match (text.strip_prefix("cpu:").and_then(timed), text.parse()) {
            (Some(timed), _) => Ok(timed),
            (_, Ok(Player::Computer(level))) => Ok(Self::Level(level)),
            _ if text == "greedy" => Ok(Self::Greedy),
            _ => Err(ParseStrengthError(text)),
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Level(level) => Player::Computer(level).fmt(f),
            Self::Timed(time, NonZero::<usize>::MIN) => write!(f, "cpu:{}ms", time.as_millis()),
            Self::Timed(time, threads) => write!(f, "cpu:{}msx{threads}", time.as_millis()),
            Self::Greedy => f.write_str("greedy"),
        }
    }
}
