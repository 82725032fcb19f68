//! The estimate for every board: a small network fitted to self-play.
//!
//! Each column's features give it a row of units, by the same weights. The rows' sum and their maximum feed one more
//! layer, which gives the position's worth and rates the moves. All its sums are of integers, so every machine plays
//! the same moves.

pub(super) mod features;
pub(super) mod marks;
mod outlook;
pub(super) mod survey;
pub(super) mod weights;

use std::sync::{Arc, LazyLock};

use self::features::{BoardFeatures, ColumnFeatures};
use self::weights::{ONE, WeightsError, rows};
use super::vectors::{Layer, PairWeights, Row, UNITS, Units, Vectors};
use crate::bots::analysis::SCORE_SCALE;
use crate::bots::search::{LARGEST_ESTIMATE, ONE_NAT};

/// The columns' sum is divided by this.
pub(super) const SUM_DIVISOR: i16 = 4;

pub(crate) struct Network {
    pub(super) rows: Box<[Row; rows::COUNT]>,
    pooled: [Layer; 2],
    drop_by_position: [Layer; 1],
}

/// The logarithm of a move's odds of being the best.
#[derive(Clone, Copy, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Rating(i16);

impl Rating {
    /// In [`ONE_NAT`]s.
    #[inline(always)]
    pub(super) const fn worth(self) -> i32 {
        self.0 as i32 * (ONE_NAT / ONE)
    }

    #[inline(always)]
    fn of(product: i32) -> Self {
        Self((product >> ONE.ilog2()).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }
}

/// What the network makes of a position, for the side to move.
#[derive(Clone, Copy, Default)]
pub(super) struct Opinion {
    pub(super) value: i16,
    /// The disarray's and the offset's.
    pub(super) specials: [Rating; 2],
}

impl Network {
    /// No weights file is longer.
    pub(crate) const BYTES: usize = weights::BYTES;

    /// Unpacked at the first search, so that a game between people never pays for it.
    pub(super) fn built_in() -> &'static Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Network::of_an_asset(include_bytes!("../../../../assets/weights/topsy-turvy.bin"))
        });
        &NETWORK
    }

    /// The small network of levels 1 to 5. It is never fitted again, since people's ratings are anchored to them.
    pub(super) fn of_the_levels() -> &'static Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Network::of_an_asset(include_bytes!("../../../../assets/weights/topsy-turvy-levels.bin"))
        });
        &NETWORK
    }

    fn of_an_asset(bytes: &[u8]) -> Arc<Self> {
        Arc::new(Self::from_bytes(bytes).expect("the tests play by every weights file that is built in"))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let rows = weights::read(bytes)?;
        let pair = |first: usize| {
            PairWeights(std::array::from_fn(|unit| [rows[first].0[unit], rows[first + 1].0[unit]]))
        };
        let layer = |first: usize| std::array::from_fn(|index| pair(first + 2 * index));
        Ok(Self {
            pooled: [rows::POOLED, rows::POOLED + UNITS].map(layer),
            drop_by_position: [layer(rows::DROP_BY_POSITION)],
            rows,
        })
    }

    /// What every column's units start from.
    #[inline(always)]
    pub(super) fn context<V: Vectors>(&self, vectors: V, board: &BoardFeatures) -> V::Units {
        let mut sums = vectors.units(&Row::default());
        for &feature in board {
            sums = sums + self.row(vectors, feature.into());
        }
        // Otherwise the compiler adds these rows up again for each column.
        std::hint::black_box(sums)
    }

    #[inline(always)]
    pub(super) fn column<V: Vectors>(&self, vectors: V, mut sums: V::Units, features: ColumnFeatures) -> Row {
        // The compiler unrolls two short loops, though not one long one, and can then drop every check of bounds.
        let (first, second) = features.split_at(features.len() / 2);
        for &feature in first {
            sums = sums + self.row(vectors, feature.into());
        }
        for &feature in second {
            sums = sums + self.row(vectors, feature.into());
        }
        clipped(vectors, sums)
    }

    /// Judges a position by the units of at most 16 columns. Also gives the weights that rate its drops.
    #[inline(always)]
    pub(super) fn judge<V: Vectors>(
        &self,
        vectors: V,
        board: &BoardFeatures,
        columns: &[Row],
    ) -> (Opinion, V::Units) {
        let [mut total, mut largest] = [vectors.units(&Row::default()); 2];
        for column in columns {
            (total, largest) = (total + vectors.units(column), largest.max(vectors.units(column)));
        }
        let mut sums = vectors.layer(&[(total >> SUM_DIVISOR.ilog2()).row(), largest.row()], &self.pooled);
        for &feature in board {
            sums = sums + self.row(vectors, rows::in_the_last_layer(feature.into()));
        }
        let last = clipped(vectors, sums);
        let value = vectors.units(&last).dot(self.row(vectors, rows::VALUE)) / ONE * SCORE_SCALE as i32 / ONE;
        let opinion = Opinion {
            value: value.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE) as i16,
            specials: [
                rate(vectors, &last, self.row(vectors, rows::SPECIALS)),
                rate(vectors, &last, self.row(vectors, rows::SPECIALS + 1)),
            ],
        };
        (opinion, vectors.layer(&[last], &self.drop_by_position) + self.row(vectors, rows::DROP))
    }

    #[inline(always)]
    fn row<V: Vectors>(&self, vectors: V, index: usize) -> V::Units {
        vectors.units(&self.rows[index])
    }
}

#[inline(always)]
pub(super) fn rate<V: Vectors>(vectors: V, units: &Row, weights: V::Units) -> Rating {
    Rating::of(vectors.units(units).dot(weights))
}

#[inline(always)]
fn clipped<V: Vectors>(vectors: V, sums: V::Units) -> Row {
    sums.max(vectors.units(&Row::default())).min(vectors.units(&Row([ONE as i16; UNITS]))).row()
}
