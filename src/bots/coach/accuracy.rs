//! A whole review in numbers.

use super::Judgement;
use crate::rules::Seat;

/// The chances of the review's subject after each of a run of moves. Where a move says nothing of them, they stand.
pub(crate) fn chances<'a>(judgements: impl IntoIterator<Item = &'a Judgement>, seats: usize) -> Vec<f32> {
    let follow = |chance: &mut f32, judgement: &Judgement| {
        *chance = judgement.chance.unwrap_or(*chance);
        Some(*chance)
    };
    judgements.into_iter().scan(1.0 / seats as f32, follow).collect()
}

/// From 0 to 100, by Lichess's method: the mean of the moves' harmonic mean and their mean weighted by how much the
/// chances were swinging. The judgements are in the game's order.
pub(crate) fn accuracy(judgements: &[&Judgement], seat: Seat, seats: usize) -> f32 {
    let chances = [vec![1.0 / seats as f32], chances(judgements.iter().copied(), seats)].concat();
    let window = (judgements.len() / 10).clamp(2, 8).min(chances.len());
    let (mut moves, mut reciprocals, mut weighted, mut weights) = (0.0, 0.0, 0.0, 0.0);
    for (index, judgement) in judgements.iter().enumerate() {
        if judgement.turn.seat == seat && judgement.verdict.is_some() {
            let accuracy = (103.1668 * (-4.354 * judgement.chances_lost()).exp() - 2.1669).clamp(0.0, 100.0);
            let weight = (100.0 * deviation(&chances[(index + 2).saturating_sub(window)..][..window]))
                .clamp(0.5, 12.0);
            (moves, reciprocals) = (moves + 1.0, reciprocals + 1.0 / accuracy.max(1.0));
            (weighted, weights) = (weighted + weight * accuracy, weights + weight);
        }
    }
    if moves == 0.0 { 100.0 } else { f32::midpoint(moves / reciprocals, weighted / weights).min(100.0) }
}

fn deviation(values: &[f32]) -> f32 {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt()
}
