//! Whether the computer takes a draw.

use std::sync::atomic::AtomicBool;

use super::{Breadth, Limits, Problem, SearchRequest, review_nodes};
use crate::rules::{Seat, Status};

/// After so many moves each, it accepts with chances below this multiple of an even share. In the opening,
/// moving second is not standing worse.
const LIMITS: [(usize, f32); 3] = [(0, 0.3), (8, 0.7), (20, 1.1)];

/// Only when it stands worse, or the game is dead level and long. The mover is on `seat`'s side, or on the only other.
pub(crate) fn accepts_a_draw(problem: &Problem, seat: Seat, sides: usize, stop: &AtomicBool) -> bool {
    if let Status::Won(winners) = problem.draw {
        return winners.contains(seat);
    }
    let request = SearchRequest {
        weighs_nodes: true,
        ..SearchRequest::new(Limits::nodes(review_nodes(problem.kind())), Breadth::BestMove)
    };
    let movers_chance = problem.analyse_alone(&request, stop).best().1.chance();
    let standing =
        if problem.team.contains(seat) { movers_chance } else { 1.0 - movers_chance } * sides as f32;
    LIMITS
        .iter()
        .any(|&(moves, limit)| problem.moves_played >= moves * sides * problem.team.len() && standing < limit)
}
