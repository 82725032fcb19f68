//! The estimate for every board: a small network fitted to self-play.
//!
//! Each column's features give it a row of units, by the same weights. The rows' sum and their maximum feed one more
//! layer, which gives the position's worth. The same units rate the moves. All its sums are of integers, so
//! every machine plays the same moves.

pub(super) mod features;

use std::sync::{Arc, LazyLock};

use self::features::{BoardFeatures, ColumnFeatures, Feature};
use super::vectors::{PairWeights, Row, UNITS, Units, Vectors};
use crate::bots::analysis::SCORE_SCALE;
use crate::bots::search::{LARGEST_ESTIMATE, ONE_NAT};

/// The integer that stands for 1 in weights and in each layer's output, which is clipped there.
pub(super) const ONE: i32 = 256;
/// No weight is larger, which keeps every sum inside its type.
pub(super) const LARGEST_WEIGHT: i16 = 4 * ONE as i16;
/// The columns' sum is divided by this.
pub(super) const SUM_DIVISOR: i16 = 4;

/// A weights file is rows of [`UNITS`] little-endian 16-bit integers. The features' rows come first, and these
/// are where the rest start.
pub(super) mod rows {
    use super::{UNITS, features};

    /// What each feature of the whole board adds to the last layer.
    pub(in super::super) const BOARD: usize = features::COUNT;
    /// For each unit of the sum and then of the maximum, what it adds to the last layer.
    pub(in super::super) const POOLED: usize = BOARD + features::COUNT - features::FIRST_OF_THE_BOARD;
    pub(in super::super) const VALUE: usize = POOLED + 2 * UNITS;
    /// The disarray's row and then the offset's.
    pub(in super::super) const SPECIALS: usize = VALUE + 1;
    /// This alone reads a column's units.
    pub(in super::super) const DROP: usize = SPECIALS + 2;
    pub(in super::super) const COUNT: usize = DROP + 1;
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error("this is not a weights file, which has exactly {} bytes", Network::BYTES)]
    Length,
    #[error("a weight is out of range")]
    Range,
}

pub(crate) struct Network {
    rows: Box<[Row; rows::COUNT]>,
    pooled: [PairWeights; UNITS],
}

impl Network {
    pub(crate) const BYTES: usize = rows::COUNT * UNITS * 2;

    /// Unpacked at the first search, so that a game between people never pays for it.
    pub(super) fn built_in() -> &'static Arc<Self> {
        const WEIGHTS: &[u8; Network::BYTES] = include_bytes!("../../../../assets/weights/topsy-turvy.bin");
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| Arc::new(Network::unpack(WEIGHTS)));
        &NETWORK
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let network = Self::unpack(bytes.try_into().map_err(|_| WeightsError::Length)?);
        let is_in_range = |weight| (-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(weight);
        network
            .rows
            .iter()
            .all(|row| row.0.iter().all(is_in_range))
            .then_some(())
            .ok_or(WeightsError::Range)?;
        Ok(network)
    }

    fn unpack(bytes: &[u8; Self::BYTES]) -> Self {
        let read = |row: &[[u8; 2]; UNITS]| Row(row.map(i16::from_le_bytes));
        let rows: Box<[Row]> = bytes.as_chunks().0.as_chunks().0.iter().map(read).collect();
        let pair = |first: usize| {
            PairWeights(std::array::from_fn(|unit| [rows[first].0[unit], rows[first + 1].0[unit]]))
        };
        let pooled = std::array::from_fn(|index| pair(rows::POOLED + 2 * index));
        Self { rows: rows.try_into().ok().expect("the bytes are that many rows"), pooled }
    }

    /// What every column's units start from.
    #[inline(always)]
    pub(super) fn context<V: Vectors>(&self, vectors: V, board: BoardFeatures) -> V::Units {
        self.add_rows(vectors, vectors.units(&Row::default()), board, 0)
    }

    #[inline(always)]
    pub(super) fn column<V: Vectors>(&self, vectors: V, context: V::Units, features: ColumnFeatures) -> Row {
        clipped(vectors, self.add_rows(vectors, context, features, 0))
    }

    /// The last layer's units, from at most 16 columns'.
    #[inline(always)]
    pub(super) fn pool(&self, vectors: impl Vectors, board: BoardFeatures, columns: &[Row]) -> Row {
        let [mut total, mut largest] = [vectors.units(&Row::default()); 2];
        for column in columns {
            (total, largest) = (total + vectors.units(column), largest.max(vectors.units(column)));
        }
        let sums = vectors.layer(&[(total >> SUM_DIVISOR.ilog2()).row(), largest.row()], &self.pooled);
        clipped(vectors, self.add_rows(vectors, sums, board, rows::BOARD - features::FIRST_OF_THE_BOARD))
    }

    /// For the side to move.
    #[inline(always)]
    pub(super) fn value(&self, vectors: impl Vectors, pooled: &Row) -> i32 {
        let value = self.output(vectors, pooled, rows::VALUE) / ONE * SCORE_SCALE as i32 / ONE;
        value.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }

    /// The logarithm of its odds of being the best move, in [`ONE_NAT`]s.
    #[inline(always)]
    pub(super) fn rate_drop(&self, vectors: impl Vectors, column: &Row) -> i32 {
        self.output(vectors, column, rows::DROP) / (ONE * ONE / ONE_NAT)
    }

    /// The same for the disarray and the offset.
    #[inline(always)]
    pub(super) fn rate_specials(&self, vectors: impl Vectors, pooled: &Row) -> [i32; 2] {
        let scale = ONE * ONE / ONE_NAT;
        [
            self.output(vectors, pooled, rows::SPECIALS) / scale,
            self.output(vectors, pooled, rows::SPECIALS + 1) / scale,
        ]
    }

    #[inline(always)]
    fn output(&self, vectors: impl Vectors, units: &Row, row: usize) -> i32 {
        vectors.units(units).dot(vectors.units(&self.rows[row]))
    }

    #[inline(always)]
    fn add_rows<V: Vectors, const COUNT: usize>(
        &self,
        vectors: V,
        mut sums: V::Units,
        features: [Feature; COUNT],
        first_row: usize,
    ) -> V::Units {
        for &feature in &features {
            sums = sums + vectors.units(&self.rows[first_row + usize::from(feature)]);
        }
        sums
    }
}

#[inline(always)]
fn clipped<V: Vectors>(vectors: V, sums: V::Units) -> Row {
    sums.max(vectors.units(&Row::default())).min(vectors.units(&Row([ONE as i16; UNITS]))).row()
}
