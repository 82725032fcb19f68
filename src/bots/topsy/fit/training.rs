//! Fits a model to games by Adam with weight decay, at a rate that falls to nothing.

use rayon::prelude::*;

use super::model::{Model, Row, Weights};
use super::recipe::Generation;
use super::sample::Sample;
use super::self_play::Game;
use crate::bots::topsy::network::weights::{LARGEST_WEIGHT, ONE, rows};
use crate::bots::topsy::vectors::UNITS;

const BATCH: usize = 4096;
const RATE: f32 = 0.005;
const WEIGHT_DECAY: f32 = 0.05;
const STEPS_TO_WARM_UP: f32 = 100.0;
/// So many games' positions are in memory at a time, and are shuffled together.
const GAMES_AT_A_TIME: usize = 8_000;
/// A batch is summed in so many parts whatever the machine, so that every machine rounds alike.
const PARTS: usize = 2;
const ZERO: Row = [0.0; UNITS];

/// The running means of a row's gradient and of its square. A row that is held at zero has none.
type Moments = Option<[Row; 2]>;

pub(super) fn train(model: &mut Model, mut games: Vec<Game>, plan: &Generation, seed: u64) {
    let mut moments = vec![(!plan.is_small).then_some([ZERO; 2]); rows::COUNT];
    rows::of_a_small_network().for_each(|row| moments[row] = Some([ZERO; 2]));
    let mut gradients = [(); PARTS].map(|()| vec![Weights(ZERO); rows::COUNT]);
    let (mut dice, mut steps, mut games_seen) = (fastrand::Rng::with_seed(seed), 0.0, 0);
    for _ in 0..plan.epochs {
        dice.shuffle(&mut games);
        for some in games.chunks(GAMES_AT_A_TIME) {
            let mut samples = Sample::all_in(some);
            dice.shuffle(&mut samples);
            for (index, batch) in samples.chunks(BATCH).enumerate() {
                gradients.par_iter_mut().zip(batch.par_chunks(BATCH / PARTS)).for_each(|(gradient, part)| {
                    part.iter().for_each(|sample| model.backward(sample, gradient));
                });
                steps += 1.0;
                let seen = games_seen + some.len() * index * BATCH / samples.len();
                let left = 1.0 - seen as f32 / (plan.epochs * games.len()) as f32;
                descend(
                    model,
                    &mut gradients,
                    &mut moments,
                    RATE * left * f32::min(steps / STEPS_TO_WARM_UP, 1.0),
                );
            }
            games_seen += some.len();
        }
    }
}

/// Takes one step, and leaves the gradients at zero.
fn descend(model: &mut Model, [one, other]: &mut [Vec<Weights>; PARTS], moments: &mut [Moments], rate: f32) {
    (&mut model.0, moments, one, other).into_par_iter().with_min_len(1024).for_each(
        |(Weights(row), moments, one, other)| {
            let (one, other) = (std::mem::take(one).0, std::mem::take(other).0);
            match moments {
                Some([mean, square]) => descend_row(row, mean, square, &[one, other], rate),
                None => *row = ZERO,
            }
        },
    );
}

/// Out of line, where the compiler reliably turns it into vector code.
#[inline(never)]
fn descend_row(row: &mut Row, mean: &mut Row, square: &mut Row, parts: &[Row; PARTS], rate: f32) {
    let largest = f32::from(LARGEST_WEIGHT) / ONE as f32;
    for unit in 0..UNITS {
        let gradient = parts[0][unit] + parts[1][unit];
        // The small constant keeps idle features' means out of the slow subnormal numbers.
        mean[unit] = 0.9 * mean[unit] + 0.1 * gradient + 1e-20;
        square[unit] = 0.995 * square[unit] + 0.005 * gradient * gradient + 1e-20;
        let step = WEIGHT_DECAY * row[unit] + mean[unit] / (square[unit].sqrt() + 1e-2);
        row[unit] = (row[unit] - rate * step).clamp(-largest, largest);
    }
}
