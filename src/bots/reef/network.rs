//! The points that a seat can expect to end with, and its chances.
//!
//! The rows of a seat's features are added up. The first lane of the sum counts as it is. The others count only
//! above zero, half of them for and half against.

use std::sync::LazyLock;

use super::features::{self, ROWS, STAGES, Situation};
use crate::games::reef::{Board, Seat, View};

pub(super) const LANES: usize = 32;
pub(super) type Row = [f32; LANES];
/// What each lane's sum is worth in points.
pub(super) const LANE_WEIGHT: f32 = 0.25;
/// A weights file is `i16`s in this fraction of a unit.
const UNIT: f32 = 1024.0;
/// The first tie-break, as a fraction of a point.
const COVERED_CELL: f32 = 0.01;

#[derive(Clone)]
pub(super) struct Network {
    pub(super) rows: Vec<Row>,
    /// By stage, the lead in points that gives odds of e to 1.
    pub(super) spreads: [f32; STAGES],
}

impl Network {
    /// A test checks that the file fits.
    pub(super) fn built_in() -> &'static Self {
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("../../../assets/weights/reef.bin")));
        &NETWORK
    }

    /// Whatever the bytes lack is zero.
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let mut numbers = bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / UNIT);
        let mut next = |_| numbers.next().unwrap_or(0.0);
        Self {
            rows: (0..ROWS).map(|_| std::array::from_fn(&mut next)).collect(),
            spreads: std::array::from_fn(next),
        }
    }

    #[cfg(any(test, feature = "internals"))]
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.rows.iter().flatten().chain(&self.spreads);
        numbers.flat_map(|number| ((number * UNIT).round() as i16).to_le_bytes()).collect()
    }

    /// The view must show the seat's hand.
    pub(super) fn outlook<'a>(&'a self, view: &'a View, seat: Seat) -> Outlook<'a> {
        let mut sum = [0.0; LANES];
        let situation =
            has_a_turn_left(view, seat).then(|| Situation::of(view, seat, |row| self.add(&mut sum, row)));
        Outlook { network: self, view, seat, situation, sum }
    }

    pub(super) fn final_points(&self, view: &View, seat: Seat) -> f32 {
        view.score(seat) as f32 + self.outlook(view, seat).points_to_come(&view.board(seat))
    }

    /// What the rivals can expect to end with, on average.
    pub(super) fn rivals_points(&self, view: &View, seat: Seat) -> f32 {
        let rivals = || view.contenders().filter(|&rival| rival != seat);
        rivals().map(|rival| self.final_points(view, rival)).sum::<f32>() / rivals().count().max(1) as f32
    }

    pub(super) fn lead(&self, view: &View, seat: Seat) -> f32 {
        self.final_points(view, seat) - self.rivals_points(view, seat)
    }

    pub(super) fn spread(&self, view: &View) -> f32 {
        self.spreads[features::stage(view)]
    }

    #[inline(always)]
    pub(super) fn add(&self, sum: &mut Row, row: usize) {
        for (lane, weight) in self.rows[row].iter().enumerate() {
            sum[lane] += weight;
        }
    }
}

/// One seat's prospects, for any board that it might have.
pub(super) struct Outlook<'a> {
    network: &'a Network,
    view: &'a View,
    seat: Seat,
    /// `None` with no turn left, when nothing needs estimating.
    situation: Option<Situation>,
    sum: Row,
}

impl Outlook<'_> {
    pub(super) fn points_to_come(&self, board: &Board) -> f32 {
        let Some(situation) = &self.situation else {
            let hand = self.view.visible_hand(self.seat).filter(|_| self.view.to_move().is_some());
            let bonus: u32 = hand.into_iter().flatten().map(|card| card.final_score(board)).sum();
            return bonus as f32 + COVERED_CELL * board.at_least(1).len() as f32;
        };
        let mut sum = self.sum;
        situation.with_board(board, |row| self.network.add(&mut sum, row));
        points_of(&sum)
    }
}

pub(super) fn has_a_turn_left(view: &View, seat: Seat) -> bool {
    view.to_move().is_some_and(|mover| mover <= seat || !view.is_last_round())
}

#[inline]
pub(super) fn points_of(sum: &Row) -> f32 {
    let (gains, losses) = sum.split_at(LANES / 2);
    let balance: [f32; LANES / 2] = std::array::from_fn(|lane| gains[lane].max(0.0) - losses[lane].max(0.0));
    sum[0] + LANE_WEIGHT * balance[1..].iter().sum::<f32>()
}

/// Each seat's chances, from the points that it can expect. A seat that is out expects minus infinity.
pub(super) fn chances(points: &[f32], spread: f32) -> Vec<f32> {
    let most = points.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = points.iter().map(|points| ((points - most) / spread).exp()).collect();
    odds.iter().map(|own| own / odds.iter().sum::<f32>()).collect()
}
