//! Fits the network from nothing: each generation plays itself, and the next learns from those games.
//!
//! All its work is kept in a folder, so that it goes on from where it was stopped.

mod model;
mod recipe;
mod sample;
mod self_play;
#[cfg(test)]
mod tests;
mod training;

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use self::model::Model;
use self::recipe::Generation;
use self::sample::Sample;
use self::self_play::{Game, Player, random_setup};
use super::Network;
use crate::bots::{Decision, Opening, Score, Sprt};
use crate::games::OneGame;
use crate::games::topsy::Position;
use crate::rules::{Ignore, Seat, Status, scramble};
use crate::session::{Referee, Repetition};

const GAMES_BETWEEN_SAVES: usize = 500;
const GAMES_MEASURED: usize = 10_000;

const GATE: Sprt = Sprt { elo: [0.0, 15.0] };
const GATE_NODES: u64 = 1_000;
const GATE_STANDARD_PERCENT: u8 = 60;
const MOST_PAIRS: usize = 3_000;

/// Gives a generation's weights file, and makes it by going on from the latest before it.
pub(crate) fn fit(folder: &Path, last: usize, mut report: impl FnMut(&str)) -> io::Result<Vec<u8>> {
    fs::create_dir_all(folder)?;
    let path_of = |generation| folder.join(format!("weights-{generation}.bin"));
    let latest = (0..=last).rfind(|&generation| path_of(generation).exists());
    let mut weights =
        latest.map_or_else(|| Ok(Model::random().to_bytes()), |latest| fs::read(path_of(latest)))?;
    for generation in latest.map_or(0, |latest| latest + 1)..=last {
        let (path, network) = (path_of(generation), network_of(&weights)?);
        let (plan, mut games) = (Generation::at(generation), play(folder, generation, &network)?);
        let mut model = Model::of(&network);
        let samples = Sample::all_in(&games[..games.len().min(GAMES_MEASURED)]);
        let [error, hits] = model.measure(&samples);
        report(&format!(
            "generation {generation}: its games show an error of {error:.5}, and {:.1}% of their moves foreseen",
            100.0 * hits
        ));
        let own_games = games.len();
        for earlier in plan.earlier_ones(generation) {
            games.extend(saved_games(folder, earlier));
        }
        if plan.starts_afresh {
            if games.len() == own_games {
                return Err(io::Error::other(format!(
                    "generation {generation} starts from random weights and needs the earlier games, but {} has none",
                    folder.display()
                )));
            }
            model = Model::random();
        }
        training::train(&mut model, games, &plan, generation as u64);
        weights = model.to_bytes();
        fs::write(path.with_extension("tmp"), &weights)?;
        fs::rename(path.with_extension("tmp"), path)?;
    }
    Ok(weights)
}

/// Plays two weights files against each other on the boards that they learn from, until the test is decided. Says
/// whether the first is the stronger, and its share of the points.
pub(crate) fn challenge(challenger: &[u8], holder: &[u8]) -> io::Result<(bool, f64)> {
    let (networks, mut score) = ([network_of(challenger)?, network_of(holder)?], Score::default());
    let batch = 16 * rayon::current_num_threads();
    for first in (0..MOST_PAIRS).step_by(batch) {
        let results: Vec<[Status; 2]> =
            (first..first + batch).into_par_iter().map(|pair| play_a_pair(&networks, pair)).collect();
        for (pair, results) in (first..).zip(results) {
            Seat::first(2).zip(results).for_each(|(seat, result)| score.add(pair, result, seat, 2));
        }
        if GATE.decide(&score).is_some() {
            break;
        }
    }
    Ok((GATE.decide(&score) == Some(Decision::Higher), score.share().0))
}

/// The first network has the first seat, and then the second.
fn play_a_pair(networks: &[Arc<Network>; 2], pair: usize) -> [Status; 2] {
    let seed = scramble(!(pair as u64));
    let start = Referee::new(
        Position::new(random_setup(&mut fastrand::Rng::with_seed(seed), GATE_STANDARD_PERCENT)),
        Repetition::WITH_COMPUTER,
    );
    let opening =
        Opening::Unbalanced.moves(&Referee::new(start.game().clone().into(), start.repetition()), seed);
    [0, 1].map(|first| {
        let (mut referee, mut players) =
            (start.clone(), networks.each_ref().map(|network| Player::new(network, GATE_NODES)));
        let mut next = |referee: &Referee<Position>| {
            let played = referee.moves_played();
            opening
                .get(played)
                .copied()
                .and_then(Position::own_move)
                .or_else(|| Some(players[(first + played) % 2].choose(referee, 0, seed)?.0))
        };
        while next(&referee).is_some_and(|mv| referee.play(mv, &mut Ignore).is_ok()) {}
        referee.status()
    })
}

fn network_of(weights: &[u8]) -> io::Result<Arc<Network>> {
    Network::from_bytes(weights).map(Arc::new).map_err(io::Error::other)
}

fn games_file(generation: usize) -> String {
    format!("games-{generation}.jsonl")
}

/// A line that was cut short is left out.
fn saved_games(folder: &Path, generation: usize) -> Vec<Game> {
    let text = fs::read_to_string(folder.join(games_file(generation))).unwrap_or_default();
    text.par_lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// All of a generation's games, of which it plays those that are missing.
fn play(folder: &Path, generation: usize, network: &Arc<Network>) -> io::Result<Vec<Game>> {
    let plan = Generation::at(generation);
    let mut games = saved_games(folder, generation);
    let mut file = OpenOptions::new().create(true).append(true).open(folder.join(games_file(generation)))?;
    while games.len() < plan.games {
        let numbers = (games.len()..plan.games.min(games.len() + GAMES_BETWEEN_SAVES)).into_par_iter();
        let play = |number| Game::play(network, &plan, (generation as u64) << 32 | number as u64);
        for game in numbers.map(play).collect::<Vec<_>>() {
            file.write_all(format!("\n{}", serde_json::to_string(&game)?).as_bytes())?;
            games.push(game);
        }
    }
    Ok(games)
}
