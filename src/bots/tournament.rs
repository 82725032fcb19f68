//! Many games between computer players, fair to every seat.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::{Bot, Contestant, Problem};
use crate::game::{Ignore, Seat, scramble};
use crate::session::{Command, Repetition, Session};

/// Random moves that start each round, so that rounds differ.
const OPENING_MOVES: usize = 3;

/// A round is one opening played once with each contestant in each seat.
pub(crate) struct Tournament {
    pub(crate) contestants: Vec<Contestant>,
    pub(crate) repetition: Option<Repetition>,
    pub(crate) games: usize,
    pub(crate) seed: u64,
}

impl Tournament {
    /// Plays the games in parallel, and gives what `keep` makes of each, in order.
    pub(crate) fn play<G: Bot, T: Send>(
        &self,
        setup: impl Fn(u64) -> G::Setup + Sync,
        keep: impl Fn(&Session<G>) -> T + Sync,
    ) -> Result<Vec<T>, rayon::ThreadPoolBuildError> {
        // A contestant that searches on several cores must really get them.
        let widest = self.contestants.iter().map(|contestant| contestant.threads()).max().unwrap_or(1);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads((rayon::current_num_threads() / widest).max(1))
            .build()?;
        let games = (0..self.games).into_par_iter().with_max_len(1);
        Ok(pool.install(|| games.map(|game| keep(&self.play_one(game, &setup))).collect()))
    }

    /// Where a contestant sits in a game.
    pub(crate) fn seat_of(&self, contestant: usize, game: usize) -> Seat {
        Seat::new((contestant + game) % self.contestants.len())
    }

    fn play_one<G: Bot>(&self, game: usize, setup: impl Fn(u64) -> G::Setup) -> Session<G> {
        let mut seated = self.contestants.clone();
        seated.rotate_right(game % self.contestants.len());
        let round_seed = scramble(scramble(self.seed) ^ (game / seated.len()) as u64);
        let mut dice = fastrand::Rng::with_seed(round_seed);
        let players = seated.iter().map(|contestant| contestant.player()).collect();
        let repetition = self.repetition.or(G::CAN_REPEAT.then_some(Repetition::WITH_COMPUTER));
        let mut session = Session::<G>::new(setup(round_seed), players, repetition);
        while let Some(problem) = Problem::of(session.referee()) {
            let random =
                (session.viewed() < OPENING_MOVES).then(|| dice.choice(session.referee().legal_moves()));
            let mv = random.flatten().unwrap_or_else(|| {
                seated[problem.mover.index()].choose(
                    &problem,
                    round_seed ^ game as u64,
                    &AtomicBool::new(false),
                )
            });
            if session.apply(Command::Play(mv), &mut Ignore).is_err() {
                break;
            }
        }
        session
    }
}
