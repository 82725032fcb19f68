//! What the next seat would do if it were its turn.

use std::sync::atomic::AtomicBool;

use super::fact::Bearing;
use super::tip::merit;
use crate::bots::analysis::distance;
use crate::bots::any::threat_against;
use crate::bots::{Breadth, Limits, Problem, SearchRequest, Verdict, places_of, review_nodes};
use crate::games::AnyPosition;
use crate::rules::{Game, Message, Place, Seat, by_medium, by_reader, message, side, whom};
use crate::session::{Referee, Repetition};

/// With a depth, the position does not go to a solver, whose rules have no pass.
const DEPTH: u32 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Threats {
    /// A whole sentence.
    pub(crate) words: Message,
    pub(crate) places: Vec<Place>,
}

/// What the next seat threatens. This looks at its hand, if it has one, and gives `None` once the game is over.
pub(crate) fn threats(position: &AnyPosition, seats: usize, stop: &AtomicBool) -> Option<Threats> {
    let mover = position.status().to_move()?;
    let later = (1..seats).map(|step| Seat::new((mover.index() + step) % seats));
    let can_move = |position: &AnyPosition| {
        let mut moves = Vec::new();
        position.list_moves(&mut moves);
        !moves.is_empty()
    };
    let passed = later
        .filter(|&seat| !position.forfeited().contains(seat))
        .map(|seat| position.with_turn(seat))
        .find(can_move)?;
    let problem = Problem::of(&Referee::new(passed, Repetition::Off))?;

    if let Some(fact) = threat_against(&position.view(Some(mover))) {
        return Some(Threats {
            words: message![by_reader(problem.mover, side(problem.mover), "Your side"), " ", fact.words, "."],
            places: fact.places,
        });
    }
    let limits = Limits { depth: Some(DEPTH), ..Limits::nodes(review_nodes(position.kind()) / 2) };
    let request = SearchRequest { weighs_nodes: true, ..SearchRequest::new(limits, Breadth::BestMove) };
    let (mv, verdict) = problem.analyse_alone(&request, stop).best();
    let merit = merit(&problem, mv, None);
    let is_a_threat = matches!(verdict, Verdict::WinIn(_))
        || merit.as_ref().is_some_and(|fact| matches!(fact.bearing, Bearing::Attack(_)));
    let effect = match (merit, verdict) {
        (Some(fact), Verdict::WinIn(moves @ 2..)) => {
            message![", which ", fact.words, ", and wins in ", distance(moves)]
        }
        (Some(fact), _) => message![", which ", fact.words],
        (None, Verdict::WinIn(moves)) => message![", which wins in ", distance(moves)],
        (None, _) => ", with no direct threat".into(),
    };
    let (plan, numbering) = (message!["Given the turn, ", whom(problem.mover), " would "], problem.numbering);
    let in_text = message![&plan, "play ", mv.describe(numbering), &effect, "."];
    let plan = plan.and(mv.deed(numbering).to_do());
    let on_screen =
        if is_a_threat { message![plan, effect, "."] } else { message!["No threat. ", plan, "."] };
    let places = if is_a_threat { places_of(&problem.view, mv) } else { Vec::new() };
    Some(Threats { words: by_medium(on_screen, in_text), places })
}
