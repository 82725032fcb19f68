//! What a search is given.

use crate::games::AnyPosition;
use crate::rules::{Game, Numbering, Seat, Seats, Status};
use crate::session::Referee;

/// All that a search may know: the mover's view, and what the referee would do.
#[derive(Clone)]
pub(crate) struct Problem<G: Game = AnyPosition> {
    pub(crate) view: G::View,
    pub(crate) mover: Seat,
    /// The mover, and any partner.
    pub(super) team: Seats,
    pub(super) sightings: G::Sightings,
    /// What becomes of a game that would be drawn.
    pub(super) draw: Status,
    /// For wording what is found.
    pub(super) numbering: Numbering,
    /// Sorted fingerprints of the positions that draw by standing once more.
    pub(super) repeats_that_draw: Vec<u64>,
    pub(super) moves_played: usize,
    pub(super) moves_left: usize,
    /// A move that must get a verdict, even where only the leading moves are listed.
    pub(super) of_interest: Option<G::Move>,
}

impl<G: Game> Problem<G> {
    /// `None` once the game is over.
    pub(crate) fn of(referee: &Referee<G>) -> Option<Self> {
        let mover = referee.status().to_move()?;
        let mut repeats_that_draw: Vec<u64> = referee.repeats_that_draw().collect();
        repeats_that_draw.sort_unstable();
        Some(Self {
            view: referee.game().view(Some(mover)),
            moves_played: referee.moves_played(),
            moves_left: referee.moves_left(),
            of_interest: None,
            sightings: referee.sightings(),
            team: referee.game().team(mover),
            draw: referee.game().draw_status(),
            numbering: referee.game().numbering(),
            mover,
            repeats_that_draw,
        })
    }
}
