//! The weights file: rows of [`UNITS`] little-endian 16-bit integers.
//!
//! A small network lacks some features, and rates drops without the last layer.
//! It is the full one with those rows at zero, and its file may leave them out.

use super::features::Family;
use crate::bots::topsy::vectors::{Row, UNITS};

/// The integer that stands for 1 in weights and in each layer's output, which is clipped there.
pub(in super::super) const ONE: i32 = 256;
pub(in super::super) const LARGEST_WEIGHT: i16 = 4 * ONE as i16;
const ROW_BYTES: usize = 2 * UNITS;
pub(super) const BYTES: usize = rows::COUNT * ROW_BYTES;

/// The features' rows come first, and these are where the rest start.
pub(in super::super) mod rows {
    use super::super::features;
    use super::{Family, UNITS};

    /// What each feature of the whole board adds to the last layer.
    pub(crate) const BOARD: usize = features::COUNT;
    /// For each unit of the columns' sum and then of their maximum, what it adds to the last layer.
    pub(crate) const POOLED: usize = BOARD + features::COUNT - features::FIRST_OF_THE_BOARD;
    pub(crate) const VALUE: usize = POOLED + 2 * UNITS;
    /// The disarray's row and then the offset's.
    pub(crate) const SPECIALS: usize = VALUE + 1;
    /// What a column's units are weighed by to rate its drop.
    pub(crate) const DROP: usize = SPECIALS + 2;
    /// For each unit of the last layer, what it adds to that.
    pub(crate) const DROP_BY_POSITION: usize = DROP + 1;
    pub(crate) const COUNT: usize = DROP_BY_POSITION + UNITS;

    /// A feature of the whole board has a second row, in the last layer.
    pub(crate) const fn in_the_last_layer(feature: usize) -> usize {
        feature - features::FIRST_OF_THE_BOARD + BOARD
    }

    pub(crate) fn of_a_small_network() -> impl Iterator<Item = usize> + Clone {
        let board = features::FIRST_OF_THE_BOARD..Family::Summary.first();
        let blocks = (0..Family::Forcing.first()).chain(board.clone()).chain(board.map(in_the_last_layer));
        blocks.filter(|row| u8::try_from(row % features::BLOCK).is_ok()).chain(POOLED..=DROP)
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error(
        "this is not a weights file, which has exactly {BYTES} bytes, or {} for a small network",
        small_bytes()
    )]
    Length,
    #[error("a weight is out of range")]
    Range,
}

fn small_bytes() -> usize {
    rows::of_a_small_network().count() * ROW_BYTES
}

pub(super) fn read(bytes: &[u8]) -> Result<Box<[Row; rows::COUNT]>, WeightsError> {
    let places: Vec<usize> = match bytes.len() {
        BYTES => (0..rows::COUNT).collect(),
        length if length == small_bytes() => rows::of_a_small_network().collect(),
        _ => return Err(WeightsError::Length),
    };
    let mut all = vec![Row::default(); rows::COUNT];
    for (place, row) in places.into_iter().zip(bytes.as_chunks().0.as_chunks::<UNITS>().0) {
        all[place] = Row(row.map(i16::from_le_bytes));
    }
    let largest = all.iter().flat_map(|row| row.0).map(i16::unsigned_abs).max();
    if largest > Some(LARGEST_WEIGHT.unsigned_abs()) {
        return Err(WeightsError::Range);
    }
    all.try_into().map_err(|_| WeightsError::Length)
}
