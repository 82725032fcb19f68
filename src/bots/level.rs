//! From a level to a search. Below the best, levels are node budgets, so a seed repeats a game on any machine.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Bot, Breadth, Limits, Problem, Request};
use crate::game::scramble;
use crate::session::{Level, Player};
use crate::text::quote;

const BEST_LEVELS_TIME: Duration = Duration::from_millis(950);
/// Enough to choose differently among moves that are all but equal.
const BEST_LEVELS_WHIM: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    pub(super) depth: u32,
    pub(super) nodes: u64,
    pub(super) whim: i32,
    /// The share of moves made at a glance, which is how people overlook things.
    pub(super) haste: f32,
}

/// A computer player. A match can also pit kinds against each other that are no level.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Contestant {
    Level(Level),
    /// The best level, with its own time for a move and number of threads.
    Timed(Duration, NonZero<usize>),
    /// Always takes the best immediate gain.
    Greedy,
}

impl Contestant {
    pub(crate) fn choose<G: Bot>(self, problem: &Problem<G>, seed: u64, stop: &AtomicBool) -> G::Move {
        let seed = scramble(scramble(seed) ^ problem.moves_played as u64);
        let timed = |time| Request {
            whim: BEST_LEVELS_WHIM,
            plays_to_win: true,
            ..Request::new(Limits::time(time), Breadth::BestMove)
        };
        let request = match self {
            Self::Level(level) => G::SKILLS
                .get(level.index())
                .map_or_else(|| timed(BEST_LEVELS_TIME).on_all_cores(), |skill| skill.request(seed)),
            Self::Timed(time, threads) => Request { threads, ..timed(time) },
            Self::Greedy => Request::new(Limits::default(), Breadth::Glance),
        };
        G::analyse_alone(problem, &Request { seed, ..request }, stop).best().0
    }

    /// How many cores a move keeps busy.
    pub(super) fn threads(self) -> usize {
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
    fn request(self, seed: u64) -> Request {
        let is_hasty = fastrand::Rng::with_seed(!seed).f32() < self.haste;
        let limits = Limits { depth: Some(self.depth), nodes: Some(self.nodes), time: None };
        let breadth = if is_hasty { Breadth::Glance } else { Breadth::BestMove };
        Request { whim: self.whim, weighs_nodes: true, ..Request::new(limits, breadth) }
    }
}

impl FromStr for Contestant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_ascii_lowercase();
        let timed = |rest: &str| {
            let (time, threads) = rest.split_once("ms")?;
            let threads = if threads.is_empty() { "1" } else { threads.strip_prefix('x')? };
            let threads = threads.parse().ok().filter(|&threads| threads <= Request::MOST_THREADS)?;
            Some(Self::Timed(Duration::from_millis(time.parse::<u32>().ok()?.into()), threads))
        };
        match (text.strip_prefix("cpu:").and_then(timed), text.parse()) {
            (Some(timed), _) => Ok(timed),
            (_, Ok(Player::Computer(level))) => Ok(Self::Level(level)),
            _ if text == "greedy" => Ok(Self::Greedy),
            _ => Err(format!(
                "a match is for cpu:1 to cpu:6, cpu:50ms, cpu:50msx2 or greedy, not {}",
                quote(&text)
            )),
        }
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Level(level) => Player::Computer(level).fmt(f),
            Self::Timed(time, NonZero::<usize>::MIN) => write!(f, "cpu:{}ms", time.as_millis()),
            Self::Timed(time, threads) => write!(f, "cpu:{}msx{threads}", time.as_millis()),
            Self::Greedy => f.write_str("greedy"),
        }
    }
}
