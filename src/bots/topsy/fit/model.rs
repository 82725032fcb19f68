//! The network in floating point, with the gradient of the cross-entropy of the expected points and of the best move.

use rayon::prelude::*;

use super::sample::Sample;
use crate::bots::topsy::network::features::{self, Feature};
use crate::bots::topsy::network::weights::{ONE, rows};
use crate::bots::topsy::network::{Network, SUM_DIVISOR};
use crate::bots::topsy::shape::MOST_COLUMNS;
use crate::bots::topsy::vectors::UNITS;

/// How much the best move counts, beside the expected points.
const POLICY_WEIGHT: f32 = 0.05;
const MOST_MOVES: usize = MOST_COLUMNS + 2;

pub(super) type Row = [f32; UNITS];

/// A row that starts a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Weights(pub(super) Row);

/// The rows of a weights file.
pub(super) struct Model(pub(super) Vec<Weights>);

/// Every unit's output for one sample.
pub(super) struct Pass {
    columns: [Row; MOST_COLUMNS],
    /// The columns' sum, and their maximum.
    pools: [Row; 2],
    last: Row,
    drop_weights: Row,
    /// The points that the mover can expect.
    pub(super) chance: f32,
    /// For each move, its chance of being the best.
    pub(super) policy: [f32; MOST_MOVES],
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row, factor: f32) {
    for (unit, sum) in sum.iter_mut().enumerate() {
        *sum += factor * row[unit];
    }
}

// These stay out of line, where the compiler reliably turns them into vector code.

#[inline(never)]
fn add_rows(sum: &mut Row, rows: &[Weights], features: &[Feature]) {
    let mut total = *sum;
    for &feature in features {
        add(&mut total, &rows[usize::from(feature)].0, 1.0);
    }
    *sum = total;
}

#[inline(never)]
fn add_to_rows(rows: &mut [Weights], features: &[Feature], row: &Row) {
    for &feature in features {
        add(&mut rows[usize::from(feature)].0, row, 1.0);
    }
}

#[inline(never)]
fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    add(sum, row, factor);
}

/// Adds what some inputs give through a layer, which has a row for each.
#[inline(never)]
fn add_layer(sum: &mut Row, inputs: &[f32], layer: &[Weights]) {
    let mut total = *sum;
    for (input, Weights(row)) in inputs.iter().zip(layer) {
        add(&mut total, row, *input);
    }
    *sum = total;
}

/// The way back through a layer: adds to its own gradient, and to its inputs'.
#[inline(never)]
fn back_through(
    layer: &[Weights],
    gradient: &mut [Weights],
    inputs: &[f32],
    at_inputs: &mut [f32],
    at_outputs: &Row,
) {
    for (((Weights(row), Weights(gradient)), input), at_input) in
        layer.iter().zip(gradient).zip(inputs).zip(at_inputs)
    {
        add(gradient, at_outputs, *input);
        *at_input += dot(at_outputs, row);
    }
}

/// In eight lanes, since floating-point sums cannot otherwise be reordered into vector instructions.
#[inline(never)]
fn dot(one: &Row, other: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for unit in 0..UNITS {
        lanes[unit % 8] += one[unit] * other[unit];
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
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

/// Where the rows are found that the board's features have in the last layer.
const TO_THE_LAST_LAYER: usize = rows::BOARD - features::FIRST_OF_THE_BOARD;

impl Model {
    pub(super) fn random() -> Self {
        let mut dice = fastrand::Rng::with_seed(1);
        // Every position has one feature of the first family.
        let is_a_bias =
            |feature: usize| feature / features::BLOCK == features::FIRST_OF_THE_BOARD / features::BLOCK;
        let row = |index| {
            let (centre, spread) = match index {
                ..rows::BOARD if is_a_bias(index) => (0.2, 0.0),
                ..rows::BOARD => (0.0, 0.04),
                rows::BOARD..rows::POOLED if is_a_bias(index - TO_THE_LAST_LAYER) => (0.4, 0.0),
                rows::BOARD..rows::POOLED => (0.0, 0.0),
                rows::POOLED..rows::VALUE => (0.0, 0.3),
                rows::VALUE..rows::DROP_BY_POSITION => (0.0, 1.0),
                _ => (0.0, 0.1),
            };
            Weights(std::array::from_fn(|_| centre + spread * (dice.f32() - 0.5)))
        };
        Self((0..rows::COUNT).map(row).collect())
    }

    pub(super) fn of(network: &Network) -> Self {
        Self(
            network
                .rows
                .iter()
                .map(|row| Weights(row.0.map(|weight| f32::from(weight) / ONE as f32)))
                .collect(),
        )
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.0
            .iter()
            .flat_map(|row| row.0)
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

    pub(super) fn forward(&self, sample: &Sample) -> Pass {
        let (weights, width) = (&self.0, sample.columns.len());
        let (mut context, mut last, mut pools) = ([0.0; UNITS], [0.0; UNITS], [[0.0_f32; UNITS]; 2]);
        add_rows(&mut context, weights, &sample.board);
        add_rows(&mut last, &weights[TO_THE_LAST_LAYER..], &sample.board);
        let (mut columns, mut policy) = ([[0.0; UNITS]; MOST_COLUMNS], [0.0; MOST_MOVES]);
        for (column, features) in sample.columns.iter().enumerate() {
            let mut units = context;
            add_rows(&mut units, weights, features);
            clip(&mut units);
            add_scaled(&mut pools[0], &units, 1.0 / f32::from(SUM_DIVISOR));
            for (largest, unit) in pools[1].iter_mut().zip(units) {
                *largest = if unit > *largest { unit } else { *largest };
            }
            columns[column] = units;
        }
        add_layer(&mut last, pools.as_flattened(), &weights[rows::POOLED..]);
        clip(&mut last);
        let mut drop_weights = weights[rows::DROP].0;
        add_layer(&mut drop_weights, &last, &weights[rows::DROP_BY_POSITION..]);
        for (odds, units) in policy.iter_mut().zip(&columns[..width]) {
            *odds = dot(units, &drop_weights);
        }
        for special in 0..2 {
            policy[width + special] = dot(&last, &weights[rows::SPECIALS + special].0);
        }
        for (index, odds) in policy.iter_mut().enumerate() {
            *odds = if sample.legal >> index & 1 == 1 { odds.clamp(-40.0, 40.0).exp() } else { 0.0 };
        }
        let (total, value) = (policy.iter().sum::<f32>(), dot(&last, &weights[rows::VALUE].0));
        Pass {
            columns,
            pools,
            last,
            drop_weights,
            chance: 1.0 / (1.0 + (-value).exp()),
            policy: policy.map(|odds| odds / total),
        }
    }

    /// Adds the sample's gradient.
    pub(super) fn backward(&self, sample: &Sample, gradient: &mut [Weights]) {
        let (weights, width, pass) = (&self.0, sample.columns.len(), self.forward(sample));
        let at_move = |index: usize| {
            sample.best.map_or(0.0, |best| {
                POLICY_WEIGHT * (pass.policy[index] - f32::from(index == usize::from(best)))
            })
        };
        let mut at_last = [0.0; UNITS];
        for (row, error) in [
            (rows::VALUE, pass.chance - sample.target),
            (rows::SPECIALS, at_move(width)),
            (rows::SPECIALS + 1, at_move(width + 1)),
        ] {
            add_scaled(&mut gradient[row].0, &pass.last, error);
            add_scaled(&mut at_last, &weights[row].0, error);
        }
        let mut at_drop_weights = [0.0; UNITS];
        for (column, units) in pass.columns[..width].iter().enumerate() {
            add_scaled(&mut at_drop_weights, units, at_move(column));
        }
        add_scaled(&mut gradient[rows::DROP].0, &at_drop_weights, 1.0);
        let layer = rows::DROP_BY_POSITION..;
        back_through(
            &weights[layer.clone()],
            &mut gradient[layer],
            &pass.last,
            &mut at_last,
            &at_drop_weights,
        );
        unclip(&mut at_last, &pass.last);
        let (mut at_pools, layer, pools) = ([[0.0; UNITS]; 2], rows::POOLED.., pass.pools.as_flattened());
        back_through(
            &weights[layer.clone()],
            &mut gradient[layer],
            pools,
            at_pools.as_flattened_mut(),
            &at_last,
        );
        let mut at_context = [0.0; UNITS];
        for (column, (features, units)) in sample.columns.iter().zip(&pass.columns).enumerate() {
            let mut at_units = [0.0; UNITS];
            for unit in 0..UNITS {
                // Of equal maxima, the first takes the gradient.
                at_units[unit] = if units[unit] == pass.pools[1][unit] { at_pools[1][unit] } else { 0.0 };
                at_pools[1][unit] -= at_units[unit];
            }
            add_scaled(&mut at_units, &at_pools[0], 1.0 / f32::from(SUM_DIVISOR));
            add_scaled(&mut at_units, &pass.drop_weights, at_move(column));
            unclip(&mut at_units, units);
            add_scaled(&mut at_context, &at_units, 1.0);
            add_to_rows(gradient, features, &at_units);
        }
        add_to_rows(gradient, &sample.board, &at_context);
        add_to_rows(&mut gradient[TO_THE_LAST_LAYER..], &sample.board, &at_last);
    }
}
