//! The network in floating point, trained by Adam on the squared error of the expected points.

use rayon::prelude::*;

use super::self_play::Sample;
use crate::bots::topsy::features;
use crate::bots::topsy::network::{FIRST, ONE, PARAMETERS, SECOND};

const BATCH: usize = 4096;
/// A fixed number, so that the sums come out the same on any number of cores.
const SHARDS: usize = 2;
const EPOCHS: usize = 5;
const RATE: f32 = 0.004;
/// Keeps the integer sums well inside 16 bits.
const LARGEST_WEIGHT: f32 = 4.0;

/// Where the first biases, the second layer and the short tail start, in rows of [`FIRST`] numbers.
const BIASES: usize = features::COUNT;
const SECOND_LAYER: usize = BIASES + 1;
const TAIL: usize = SECOND_LAYER + SECOND;

type Row = [f32; FIRST];

/// The parameters in file order, the last row padded.
pub(super) struct Model {
    rows: Vec<Row>,
    /// Adam's running means of each gradient and of its square.
    moments: Vec<[Row; 2]>,
}

fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, number)| *sum += factor * number);
}

/// In eight lanes, since floating-point sums cannot otherwise be reordered into vector instructions.
fn dot(one: &Row, other: &Row) -> f32 {
    let pairs = one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0);
    pairs
        .fold([0.0; 8], |lanes, (a, b)| std::array::from_fn(|lane| lanes[lane] + a[lane] * b[lane]))
        .iter()
        .sum()
}

impl Model {
    pub(super) fn new() -> Self {
        let mut dice = fastrand::Rng::with_seed(1);
        let row = |index| {
            let (centre, spread) = match index {
                BIASES => (0.3, 0.0),
                SECOND_LAYER..TAIL => (0.0, 0.3),
                TAIL => (0.0, 0.8),
                _ => (0.0, 0.06),
            };
            std::array::from_fn(|_| centre + spread * (dice.f32() - 0.5))
        };
        let mut rows: Vec<Row> = (0..=TAIL).map(row).collect();
        rows[TAIL][..SECOND].fill(0.4);
        Self { moments: vec![[[0.0; FIRST]; 2]; rows.len()], rows }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.rows.as_flattened()[..PARAMETERS].iter();
        numbers.flat_map(|number| ((number * ONE as f32).round() as i16).to_le_bytes()).collect()
    }

    pub(super) fn loss(&self, samples: &[Sample]) -> f32 {
        let some = || samples.iter().step_by(8);
        some().map(|sample| (self.forward(sample, false).2 - sample.target).powi(2)).sum::<f32>()
            / some().count() as f32
    }

    pub(super) fn train(&mut self, samples: &[Sample], seed: u64) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut order: Vec<&Sample> = samples.iter().collect();
        let mut gradients = vec![vec![[0.0; FIRST]; self.rows.len()]; SHARDS];
        let (steps, mut step) = (EPOCHS * samples.len().div_ceil(BATCH), 0);
        for _ in 0..EPOCHS {
            dice.shuffle(&mut order);
            for batch in order.chunks(BATCH) {
                gradients.par_iter_mut().zip(batch.par_chunks(BATCH / SHARDS)).for_each(
                    |(gradient, shard)| {
                        // Every other sample is seen in the mirror.
                        shard
                            .iter()
                            .enumerate()
                            .for_each(|(index, sample)| self.backward(sample, index % 2 == 1, gradient));
                    },
                );
                step += 1;
                let warming = (step as f32 / 100.0).min(1.0);
                self.descend(&mut gradients, RATE * warming * (1.0 - step as f32 / steps as f32));
            }
        }
    }

    /// Both hidden layers' outputs, and the expected points.
    fn forward(&self, sample: &Sample, is_mirrored: bool) -> (Row, [f32; SECOND], f32) {
        let mut sums = self.rows[BIASES];
        active(sample, is_mirrored).for_each(|feature| add_scaled(&mut sums, &self.rows[feature], 1.0));
        let (first, tail) = (sums.map(|sum| sum.clamp(0.0, 1.0)), &self.rows[TAIL]);
        let second: [f32; SECOND] = std::array::from_fn(|unit| {
            (dot(&first, &self.rows[SECOND_LAYER + unit]) + tail[unit]).clamp(0.0, 1.0)
        });
        let output = tail[2 * SECOND] + second.iter().zip(&tail[SECOND..]).map(|(a, b)| a * b).sum::<f32>();
        (first, second, 1.0 / (1.0 + (-output).exp()))
    }

    fn backward(&self, sample: &Sample, is_mirrored: bool, gradient: &mut [Row]) {
        let (first, second, chance) = self.forward(sample, is_mirrored);
        let at_output = (chance - sample.target) * chance * (1.0 - chance);
        let is_unclipped = |output: f32| output > 0.0 && output < 1.0;
        let mut at_first = [0.0; FIRST];
        gradient[TAIL][2 * SECOND] += at_output;
        for (unit, &output) in second.iter().enumerate() {
            gradient[TAIL][SECOND + unit] += at_output * output;
            if is_unclipped(output) {
                let at_unit = at_output * self.rows[TAIL][SECOND + unit];
                gradient[TAIL][unit] += at_unit;
                add_scaled(&mut gradient[SECOND_LAYER + unit], &first, at_unit);
                add_scaled(&mut at_first, &self.rows[SECOND_LAYER + unit], at_unit);
            }
        }
        let at_first: Row = std::array::from_fn(|unit| at_first[unit] * f32::from(is_unclipped(first[unit])));
        active(sample, is_mirrored)
            .chain([BIASES])
            .for_each(|feature| add_scaled(&mut gradient[feature], &at_first, 1.0));
    }

    /// Takes one step, and leaves the gradients at zero.
    fn descend(&mut self, gradients: &mut [Vec<Row>], rate: f32) {
        for (index, (row, [mean, square])) in self.rows.iter_mut().zip(&mut self.moments).enumerate() {
            let mut gradient = [0.0; FIRST];
            gradients.iter_mut().for_each(|shard| {
                add_scaled(&mut gradient, &std::mem::replace(&mut shard[index], [0.0; FIRST]), 1.0)
            });
            for unit in 0..FIRST {
                // The small constant keeps idle features' means out of the slow subnormal numbers.
                mean[unit] = 0.9 * mean[unit] + 0.1 * gradient[unit] + 1e-20;
                square[unit] = 0.995 * square[unit] + 0.005 * gradient[unit].powi(2) + 1e-20;
                let moved =
                    row[unit] * (1.0 - 0.02 * rate) - rate * mean[unit] / (square[unit].sqrt() + 1e-4);
                row[unit] = moved.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
        }
    }
}

fn active(sample: &Sample, is_mirrored: bool) -> impl Iterator<Item = usize> {
    sample
        .features
        .iter()
        .map(move |&feature| if is_mirrored { features::mirrored(feature.into()) } else { feature.into() })
}
