//! The network in floating point, trained by Adam on the cross-entropy of the expected points and of the best move.

use rayon::prelude::*;

use super::sample::Sample;
use crate::bots::topsy::network::features::{self, Feature};
use crate::bots::topsy::network::{LARGEST_WEIGHT, ONE, SUM_DIVISOR, rows};
use crate::bots::topsy::shape::MOST_COLUMNS;
use crate::bots::topsy::vectors::UNITS;

const BATCH: usize = 2048;
const RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.03;
/// How much the best move counts, beside the expected points.
const POLICY_WEIGHT: f32 = 0.05;
const MOST_MOVES: usize = MOST_COLUMNS + 2;

type Row = [f32; UNITS];

/// The rows of a weights file.
pub(super) struct Model(Vec<Row>);

/// Every unit's output for one sample.
pub(super) struct Pass {
    columns: [Row; MOST_COLUMNS],
    /// The columns' sum, and their maximum.
    pools: [Row; 2],
    pooled: Row,
    /// The points that the mover can expect.
    pub(super) chance: f32,
    /// For each move, its chance of being the best.
    pub(super) policy: [f32; MOST_MOVES],
}

// These stay out of line, where the compiler reliably turns them into vector code.

#[inline(never)]
fn add_rows(sum: &mut Row, rows: &[Row], features: &[Feature]) {
    for &feature in features {
        sum.iter_mut().zip(&rows[usize::from(feature)]).for_each(|(sum, number)| *sum += number);
    }
}

#[inline(never)]
fn add_to_rows(rows: &mut [Row], features: &[Feature], row: &Row) {
    for &feature in features {
        rows[usize::from(feature)].iter_mut().zip(row).for_each(|(sum, number)| *sum += number);
    }
}

#[inline(never)]
fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    for unit in 0..UNITS {
        sum[unit] += factor * row[unit];
    }
}

/// In eight lanes, since floating-point sums cannot otherwise be reordered into vector instructions.
#[inline(never)]
fn dot(one: &Row, other: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + one[lane] * other[lane]);
    }
    lanes.iter().sum()
}

#[inline(never)]
fn clip(row: &mut Row) {
    for output in row {
        *output = output.clamp(0.0, 1.0);
    }
}

/// A clipped unit passes no gradient back.
#[inline(never)]
fn unclip(gradient: &mut Row, outputs: &Row) {
    for unit in 0..UNITS {
        gradient[unit] = if (outputs[unit] > 0.0) & (outputs[unit] < 1.0) { gradient[unit] } else { 0.0 };
    }
}

const fn row_in_the_last_layer(feature: Feature) -> usize {
    feature as usize - features::FIRST_OF_THE_BOARD + rows::BOARD
}

impl Model {
    pub(super) fn random() -> Self {
        let mut dice = fastrand::Rng::with_seed(1);
        let row = |index| {
            let (centre, spread) = match index {
                ..features::FIRST_OF_THE_BOARD => (0.0, 0.04),
                features::FIRST_OF_THE_BOARD..rows::BOARD => (0.05, 0.0),
                rows::BOARD..rows::POOLED => (0.1, 0.0),
                rows::POOLED..rows::VALUE => (0.0, 0.3),
                _ => (0.0, 1.0),
            };
            std::array::from_fn(|_| centre + spread * (dice.f32() - 0.5))
        };
        Self((0..rows::COUNT).map(row).collect())
    }

    /// From a file that the network has accepted.
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let read = |row: &[[u8; 2]; UNITS]| row.map(|pair| f32::from(i16::from_le_bytes(pair)) / ONE as f32);
        Self(bytes.as_chunks().0.as_chunks().0.iter().map(read).collect())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.0
            .as_flattened()
            .iter()
            .flat_map(|number| ((number * ONE as f32).round() as i16).to_le_bytes())
            .collect()
    }

    /// The mean squared error of the expected points, and how often the likeliest move is the best.
    pub(super) fn measure(&self, samples: &[Sample]) -> [f32; 2] {
        let measure = |sample: &Sample| {
            let Pass { chance, policy, .. } = self.forward(sample);
            let is_top = |best: u8| policy.iter().all(|&other| other <= policy[usize::from(best)]);
            ((chance - sample.target).powi(2), f32::from(sample.best.is_some_and(is_top)))
        };
        let (errors, hits): (Vec<f32>, Vec<f32>) = samples.par_iter().map(measure).unzip();
        [errors, hits].map(|all| all.iter().sum::<f32>() / all.len() as f32)
    }

    pub(super) fn train(&mut self, samples: &[Sample], epochs: usize, seed: u64) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut order: Vec<&Sample> = samples.iter().collect();
        let mut gradients = vec![vec![[0.0; UNITS]; rows::COUNT]; rayon::current_num_threads()];
        // Adam's running means of each gradient and of its square.
        let mut moments = vec![[[0.0; UNITS]; 2]; rows::COUNT];
        let (steps, mut step) = (epochs * samples.len().div_ceil(BATCH), 0);
        for _ in 0..epochs {
            dice.shuffle(&mut order);
            for batch in order.chunks(BATCH) {
                let shards = batch.par_chunks(BATCH.div_ceil(gradients.len()));
                gradients.par_iter_mut().zip(shards).for_each(|(gradient, shard)| {
                    shard.iter().for_each(|sample| self.backward(sample, gradient));
                });
                step += 1;
                let rate = RATE * (step as f32 / 100.0).min(1.0) * (1.0 - step as f32 / steps as f32);
                self.descend(&mut gradients, &mut moments, rate);
            }
        }
    }

    pub(super) fn forward(&self, sample: &Sample) -> Pass {
        let (weights, width) = (&self.0, sample.columns.len());
        let (mut context, mut pooled, mut pools) = ([0.0; UNITS], [0.0; UNITS], [[0.0_f32; UNITS]; 2]);
        for feature in sample.board {
            add_scaled(&mut context, &weights[usize::from(feature)], 1.0);
            add_scaled(&mut pooled, &weights[row_in_the_last_layer(feature)], 1.0);
        }
        let (mut columns, mut policy) = ([[0.0; UNITS]; MOST_COLUMNS], [0.0; MOST_MOVES]);
        for (column, features) in sample.columns.iter().enumerate() {
            let mut units = context;
            add_rows(&mut units, weights, features);
            clip(&mut units);
            add_scaled(&mut pools[0], &units, 1.0 / f32::from(SUM_DIVISOR));
            for (largest, unit) in pools[1].iter_mut().zip(units) {
                *largest = if unit > *largest { unit } else { *largest };
            }
            (columns[column], policy[column]) = (units, dot(&units, &weights[rows::DROP]));
        }
        for (&input, row) in pools.as_flattened().iter().zip(&weights[rows::POOLED..]) {
            add_scaled(&mut pooled, row, input);
        }
        clip(&mut pooled);
        for special in 0..2 {
            policy[width + special] = dot(&pooled, &weights[rows::SPECIALS + special]);
        }
        for (index, odds) in policy.iter_mut().enumerate() {
            *odds = if sample.legal >> index & 1 == 1 { odds.clamp(-40.0, 40.0).exp() } else { 0.0 };
        }
        let (total, value) = (policy.iter().sum::<f32>(), dot(&pooled, &weights[rows::VALUE]));
        Pass {
            columns,
            pools,
            pooled,
            chance: 1.0 / (1.0 + (-value).exp()),
            policy: policy.map(|odds| odds / total),
        }
    }

    fn backward(&self, sample: &Sample, gradient: &mut [Row]) {
        let (weights, width, pass) = (&self.0, sample.columns.len(), self.forward(sample));
        let at_move = |index: usize| {
            sample.best.map_or(0.0, |best| {
                POLICY_WEIGHT * (pass.policy[index] - f32::from(index == usize::from(best)))
            })
        };
        let mut at_pooled = [0.0; UNITS];
        for (row, error) in [
            (rows::VALUE, pass.chance - sample.target),
            (rows::SPECIALS, at_move(width)),
            (rows::SPECIALS + 1, at_move(width + 1)),
        ] {
            add_scaled(&mut gradient[row], &pass.pooled, error);
            add_scaled(&mut at_pooled, &weights[row], error);
        }
        unclip(&mut at_pooled, &pass.pooled);
        let mut at_pools = [[0.0; UNITS]; 2];
        for (index, &input) in pass.pools.as_flattened().iter().enumerate() {
            add_scaled(&mut gradient[rows::POOLED + index], &at_pooled, input);
            at_pools.as_flattened_mut()[index] = dot(&at_pooled, &weights[rows::POOLED + index]);
        }
        let mut at_context = [0.0; UNITS];
        for (column, (features, units)) in sample.columns.iter().zip(&pass.columns).enumerate() {
            let mut at_units = [0.0; UNITS];
            for unit in 0..UNITS {
                // Of equal maxima, the first takes the gradient.
                at_units[unit] = if units[unit] == pass.pools[1][unit] { at_pools[1][unit] } else { 0.0 };
                at_pools[1][unit] -= at_units[unit];
            }
            add_scaled(&mut at_units, &at_pools[0], 1.0 / f32::from(SUM_DIVISOR));
            add_scaled(&mut at_units, &weights[rows::DROP], at_move(column));
            add_scaled(&mut gradient[rows::DROP], units, at_move(column));
            unclip(&mut at_units, units);
            add_scaled(&mut at_context, &at_units, 1.0);
            add_to_rows(gradient, features, &at_units);
        }
        for feature in sample.board {
            add_scaled(&mut gradient[usize::from(feature)], &at_context, 1.0);
            add_scaled(&mut gradient[row_in_the_last_layer(feature)], &at_pooled, 1.0);
        }
    }

    /// Takes one step, and leaves the gradients at zero.
    fn descend(&mut self, gradients: &mut [Vec<Row>], moments: &mut [[Row; 2]], rate: f32) {
        let largest = f32::from(LARGEST_WEIGHT) / ONE as f32;
        for (index, (row, [mean, square])) in self.0.iter_mut().zip(moments).enumerate() {
            let mut gradient = [0.0; UNITS];
            for shard in &mut *gradients {
                add_scaled(&mut gradient, &std::mem::take(&mut shard[index]), 1.0);
            }
            for unit in 0..UNITS {
                // The small constant keeps idle features' means out of the slow subnormal numbers.
                mean[unit] = 0.9 * mean[unit] + 0.1 * gradient[unit] + 1e-20;
                square[unit] = 0.995 * square[unit] + 0.005 * gradient[unit] * gradient[unit] + 1e-20;
                let step = WEIGHT_DECAY * row[unit] + mean[unit] / (square[unit].sqrt() + 1e-2);
                row[unit] = (row[unit] - rate * step).clamp(-largest, largest);
            }
        }
    }
}
