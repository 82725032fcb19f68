//! What the next seat would do if it were its turn.

use std::sync::atomic::AtomicBool;

use super::tip::merit;
use crate::bots::{Bot, Breadth, Limits, Problem, SearchRequest, Verdict};
use crate::rules::{Place, Seat};
use crate::session::{Referee, Repetition};

/// With a depth, the position does not go to a solver, whose rules have no pass.
const DEPTH: u32 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Threats {
    /// A whole sentence.
    pub(crate) words: String,
    pub(crate) places: Vec<Place>,
}

/// It looks at that seat's hand, if it has one. `None` once the game is over.
pub(crate) fn threats<G: Bot>(position: &G, seats: usize, stop: &AtomicBool) -> Option<Threats> {
    let mover = position.status().to_move()?;
    let later = (1..seats).map(|step| Seat::new((mover.index() + step) % seats));
    let can_move = |position: &G| {
        let mut moves = Vec::new();
        position.list_moves(&mut moves);
        !moves.is_empty()
    };
    let passed = later
        .filter(|&seat| !position.forfeited().contains(seat))
        .map(|seat| position.with_turn(seat))
        .find(can_move)?;
    let problem = Problem::of(&Referee::new(passed, Repetition::Off))?;
    let name = G::seat_name(problem.mover);
    if let Some(fact) = G::threat_against(&position.view(Some(mover))) {
        return Some(Threats { words: format!("{name} {}.", fact.words), places: fact.places });
    }
    let limits = Limits { depth: Some(DEPTH), ..Limits::nodes(G::REVIEW_NODES / 2) };
    let request = SearchRequest { weighs_nodes: true, ..SearchRequest::new(limits, Breadth::BestMove) };
    let (mv, verdict) = G::analyse_alone(&problem, &request, stop).best();
    let effect = match (merit(&problem, mv, None), verdict) {
        (Some(fact), Verdict::WinIn(moves @ 2..)) => format!(", which {}, and wins in {moves}", fact.words),
        (Some(fact), _) => format!(", which {}", fact.words),
        (None, Verdict::WinIn(moves)) => format!(", which wins in {moves}"),
        (None, _) => ", with no direct threat".into(),
    };
    let words =
        format!("Given the turn, {name} would play {}{effect}.", G::describe_move(problem.numbering, mv));
    Some(Threats { words, places: G::places_of(&problem.view, mv) })
}
