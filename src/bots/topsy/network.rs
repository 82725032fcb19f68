//! The estimate for the standard game: a small network fitted to self-play.
//!
//! Its sums are of integers, so every machine plays the same moves.

use std::sync::OnceLock;

use super::features;
use super::packed::{Packed, Sides};
use super::shape::Shape;
use crate::bots::analysis::SCORE_SCALE;
use crate::games::topsy::Setup;

pub(super) const FIRST: usize = 64;
pub(super) const SECOND: usize = 16;
/// The integer that stands for 1 in weights and in each layer's output, which is clipped there.
pub(super) const ONE: i32 = 256;
/// In file order: the features' weights, the first biases, the second layer by output, its biases,
/// the last layer, and its bias.
pub(super) const PARAMETERS: usize = (features::COUNT + 1) * FIRST + (FIRST + 2) * SECOND + 1;

/// A column's pieces as one number: the mover's bits, under a marker bit just above the top piece.
const COLUMN_STATES: usize = 512;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; FIRST]);

impl Row {
    #[inline]
    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, weight)| *sum = sum.wrapping_add(weight));
    }
}

pub(super) struct Network {
    features: Vec<Row>,
    /// For each state of each column, the sum of its pieces' features. The first column's has the biases too.
    columns: Vec<Row>,
    second: Vec<Row>,
    second_biases: Vec<i16>,
    last: Vec<i16>,
    last_bias: i16,
}

impl Network {
    /// Whether this is the game that the weights were fitted to.
    pub(super) fn suits(setup: &Setup) -> bool {
        setup.rules_alone() == Setup::default()
    }

    /// Unpacked at the first search, so that a game between people never pays for it.
    pub(super) fn built_in() -> Option<&'static Self> {
        static NETWORK: OnceLock<Option<Network>> = OnceLock::new();
        NETWORK
            .get_or_init(|| Self::from_bytes(include_bytes!("../../../assets/weights/topsy-turvy.bin")))
            .as_ref()
    }

    /// Reads [`PARAMETERS`] little-endian 16-bit integers.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let numbers: Vec<i16> = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        (numbers.len() == PARAMETERS).then_some(())?;
        let (rows, tail) = numbers.split_at((features::COUNT + 1 + SECOND) * FIRST);
        let mut features: Vec<Row> = rows.as_chunks().0.iter().copied().map(Row).collect();
        let second = features.split_off(features::COUNT + 1);
        let biases = features.pop()?;
        let column_row = |index: usize| {
            let (column, state) = (index / COLUMN_STATES, index % COLUMN_STATES);
            let height = state.checked_ilog2().unwrap_or(0) as usize;
            let mut sum = if column == 0 { biases } else { Row([0; FIRST]) };
            let pieces =
                (0..height).flat_map(|row| features::of_piece(!state >> row & 1, column * 8 + row, height));
            pieces.for_each(|feature| sum.add(&features[feature]));
            sum
        };
        Some(Self {
            columns: (0..8 * COLUMN_STATES).map(column_row).collect(),
            second_biases: tail[..SECOND].to_vec(),
            last: tail[SECOND..2 * SECOND].to_vec(),
            last_bias: tail[2 * SECOND],
            features,
            second,
        })
    }

    pub(super) fn estimate(&self, shape: &Shape, packed: &Packed, completions: Sides) -> i32 {
        // Listing first keeps the sums in registers while they are added up.
        let (mut active, mut count) = ([0_u16; 128], 0);
        features::of_position(shape, packed, completions, |feature| {
            active[count % active.len()] = feature as u16;
            count += 1;
        });
        let mut sums = Row([0; FIRST]);
        let columns = packed.pieces[0].to_le_bytes().into_iter().zip(packed.occupied().to_le_bytes());
        for (column, (own, occupied)) in columns.enumerate() {
            sums.add(&self.columns[column * COLUMN_STATES + usize::from(own) + usize::from(occupied) + 1]);
        }
        active.iter().take(count).for_each(|&feature| sums.add(&self.features[usize::from(feature)]));

        let hidden = Row(sums.0.map(|sum| sum.clamp(0, ONE as i16)));
        let mut output = i32::from(self.last_bias) * ONE;
        for ((weights, &bias), &last) in self.second.iter().zip(&self.second_biases).zip(&self.last) {
            output += (dot(&hidden, weights) / ONE + i32::from(bias)).clamp(0, ONE) * i32::from(last);
        }
        output / ONE * SCORE_SCALE as i32 / ONE
    }
}

#[inline]
fn dot(one: &Row, other: &Row) -> i32 {
    one.0.iter().zip(&other.0).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
