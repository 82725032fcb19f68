//! Fits the network from nothing, by TD(λ) on games that it plays against itself.

use std::path::Path;
use std::{fs, io};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::features::{self, ROWS, STAGES, Situation};
use super::network::{LANE_WEIGHT, LANES, Network, Row, chances, has_a_turn_left, points_of};
use super::policy::{Beam, Policy};
use crate::games::reef::{OpeningRule, Position, Seat, Setup, View};
use crate::rules::scramble;

/// For each round of turns.
const LAMBDA: f32 = 0.65;
/// An error that all seats share, such as in the game's length, changes nobody's lead. So most of it is left out.
const SHARED_ERROR_LEFT_OUT: f32 = 0.75;
/// Adagrad's, by row.
const LEARNING_RATE: f32 = 0.25;
const LONGEST_STEP: f32 = 0.004;
/// In one game in so many the choices are noisy, so that it knows what weaker play leaves too.
const GAMES_PER_NOISY_ONE: u64 = 5;
const NOISE: f32 = 2.5;
const BATCH: u64 = 50;
const GAMES_BETWEEN_SAVES: u64 = 5_000;
/// How much of the latest weights goes into the running mean, which is the result, after each batch.
const AVERAGING: f32 = 0.01;
const GAMES_FOR_THE_SPREADS: u64 = 3_000;

/// All that it takes to go on.
#[derive(Deserialize, Serialize)]
struct Checkpoint {
    games: u64,
    rows: Vec<Row>,
    mean_rows: Vec<Row>,
    squared_errors: Vec<f32>,
}

/// A seat's features in one position, and the points that it was found to have coming.
struct Sample {
    rows: Vec<usize>,
    target: f32,
}

/// Gives a weights file after so many games, going on from the checkpoint at `path` if there is one.
pub fn fit(path: &Path, games: u64, mut report: impl FnMut(&str)) -> io::Result<Vec<u8>> {
    let mut state = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Checkpoint::new(),
        bytes => serde_json::from_slice(&bytes?)?,
    };
    while state.games < games {
        let error = state.play_and_learn(games.min(state.games + GAMES_BETWEEN_SAVES));
        fs::write(path.with_extension("tmp"), serde_json::to_vec(&state)?)?;
        fs::rename(path.with_extension("tmp"), path)?;
        report(&format!("{} games, with an error of {error:.3} points", state.games));
    }
    let mut network = Network { rows: state.mean_rows, spreads: [1.0; STAGES] };
    network.spreads = fit_spreads(&network, games.min(GAMES_FOR_THE_SPREADS));
    report(&format!("by stage, a lead of {:?} points gives odds of e to 1", network.spreads));
    Ok(network.to_bytes())
}

impl Checkpoint {
    fn new() -> Self {
        let mut dice = fastrand::Rng::with_seed(0);
        let rows: Vec<Row> = (0..ROWS).map(|_| std::array::from_fn(|_| (dice.f32() - 0.5) * 0.1)).collect();
        Self { games: 0, mean_rows: rows.clone(), rows, squared_errors: vec![0.0; ROWS] }
    }

    /// Gives the root of the mean squared error.
    fn play_and_learn(&mut self, until: u64) -> f32 {
        let mut network = Network { rows: std::mem::take(&mut self.rows), spreads: [1.0; STAGES] };
        let (mut squares, mut count) = (0.0, 0.0);
        while self.games < until {
            let seeds = (self.games..self.games + BATCH).into_par_iter();
            let mut positions: Vec<_> =
                seeds.flat_map_iter(|seed| samples(&network, &play(&network, seed))).collect();
            fastrand::Rng::with_seed(self.games).shuffle(&mut positions);
            for seats in &positions {
                (squares, count) = (squares + self.learn(&mut network, seats), count + seats.len() as f32);
            }
            self.games += BATCH;
            let share = AVERAGING.max(BATCH as f32 * 8.0 / self.games as f32).min(1.0);
            for (mean, weight) in self.mean_rows.iter_mut().flatten().zip(network.rows.iter().flatten()) {
                *mean += share * (weight - *mean);
            }
        }
        self.rows = network.rows;
        (squares / count).sqrt()
    }

    /// One step for the seats of one position. Gives the sum of their squared errors.
    fn learn(&mut self, network: &mut Network, seats: &[Sample]) -> f32 {
        let forward = |sample: &Sample| {
            let mut sum = [0.0; LANES];
            sample.rows.iter().for_each(|&row| network.add(&mut sum, row));
            (sum, sample.target - points_of(&sum))
        };
        let results: Vec<(Row, f32)> = seats.iter().map(forward).collect();
        let shared = results.iter().map(|(_, error)| error).sum::<f32>() / seats.len() as f32;
        let mut squares = 0.0;
        for (sample, (sum, error)) in seats.iter().zip(results) {
            let error = error - if seats.len() > 1 { SHARED_ERROR_LEFT_OUT * shared } else { 0.0 };
            let slopes: Row = std::array::from_fn(|lane| match lane {
                0 => 1.0,
                _ if sum[lane] <= 0.0 || lane == LANES / 2 => 0.0,
                _ if lane < LANES / 2 => LANE_WEIGHT,
                _ => -LANE_WEIGHT,
            });
            for &row in &sample.rows {
                self.squared_errors[row] += error * error;
                let step = error * (LEARNING_RATE / self.squared_errors[row].sqrt()).min(LONGEST_STEP);
                network.rows[row].iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += step * slope);
            }
            squares += error * error;
        }
        squares
    }
}

/// The table after each move of a game. Half the games are for two.
fn play(network: &Network, seed: u64) -> Vec<View> {
    let mut dice = fastrand::Rng::with_seed(scramble(seed));
    let noise = if seed.is_multiple_of(GAMES_PER_NOISY_ONE) { NOISE * dice.f32() } else { 0.0 };
    let opening = if dice.u8(..8) == 0 { OpeningRule::Free } else { OpeningRule::Centre };
    let Ok(setup) = Setup::shuffled(dice.usize(1..=4).max(2), dice.u64(..)) else { return Vec::new() };
    let (mut position, mut policy) = (Position::new(setup.with_opening(opening)), Policy::new(network));
    let step = || {
        let options = policy.options(&position, Beam::NARROW, 1).into_iter();
        let options = options.map(|(mv, lead)| (mv, lead + noise * (dice.f32() + dice.f32())));
        position.play(options.max_by(|one, other| one.1.total_cmp(&other.1))?.0).ok()?;
        Some(position.table().clone())
    };
    std::iter::from_fn(step).collect()
}

/// For each position of a game, the seats that still have a turn.
fn samples(network: &Network, game: &[View]) -> Vec<Vec<Sample>> {
    let Some((end, tables)) = game.split_last() else { return Vec::new() };
    let mut returns: Vec<f32> = end.each_seat().map(|seat| end.score(seat) as f32).collect();
    let lambda = LAMBDA.powf(1.0 / end.seats() as f32);
    let sample = |view: &View, seat: Seat, later: &mut f32| {
        let target = *later - view.score(seat) as f32;
        *later = lambda * *later + (1.0 - lambda) * network.final_points(view, seat);
        let mut rows = Vec::new();
        Situation::of(view, seat, |row| rows.push(row)).with_board(&view.board(seat), |row| rows.push(row));
        has_a_turn_left(view, seat).then_some(Sample { rows, target })
    };
    let seats = |view: &View| {
        view.each_seat().filter_map(|seat| sample(view, seat, &mut returns[seat.index()])).collect()
    };
    tables.iter().rev().map(seats).collect()
}

/// The spreads under which the winners of fresh games were the likeliest.
fn fit_spreads(network: &Network, games: u64) -> [f32; STAGES] {
    let opinions = |seed: u64| {
        let game = play(network, !seed);
        let winner = game.last().and_then(|end| end.winners().next()).map_or(0, Seat::index);
        let points = |view: &View| view.each_seat().map(|seat| network.final_points(view, seat)).collect();
        Vec::from_iter(game.windows(2).map(|pair| (features::stage(&pair[0]), points(&pair[1]), winner)))
    };
    let opinions: Vec<(usize, Vec<f32>, usize)> =
        (0..games).into_par_iter().flat_map_iter(opinions).collect();
    std::array::from_fn(|stage| {
        let surprise = |spread: f32| -> f64 {
            let at_this_stage = opinions.iter().filter(|opinion| opinion.0 == stage);
            at_this_stage
                .map(|(_, points, winner)| -f64::from(chances(points, spread)[*winner].max(1e-6).ln()))
                .sum()
        };
        let tried = (2..=48).map(|quarters| quarters as f32 / 4.0).map(|spread| (spread, surprise(spread)));
        tried.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(1.0, |(spread, _)| spread)
    })
}
