//! What a move does, as far as the cards show it.

use crate::bots::coach::{Bearing, Fact};
use crate::games::reef::{Board, Card, Move, View, mention_card};
use crate::rules::{Seat, Seats, message, whom};
use crate::text::count;

#[derive(Clone, Copy, Debug, serde::Deserialize, Eq, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Motif {
    Scoring,
    /// A card that stays in hand gains in worth.
    Building,
    /// One loses in worth.
    Burying,
    /// The card that is drawn would score as the board stands.
    ReadyCard,
    /// Points lay on it.
    Points,
}

pub(super) fn of(view: &View, mv: Move) -> Vec<Fact<Motif>> {
    let Some(mover) = view.to_move().filter(|_| view.check(mv).is_ok()) else { return Vec::new() };
    let board = view.board(mover);
    let facts = match mv {
        Move::Play(card, placements) => {
            board.after(placements.as_slice()).ok().map(|after| of_placing(view, mover, Some(card), &after))
        }
        Move::Open(opening) => {
            board.after(&opening.placements()).ok().map(|after| of_placing(view, mover, None, &after))
        }
        Move::Take(card) => Some(of_drawing(view, mover, card)),
        Move::Buy(_) => view.deck_top().map(|card| of_drawing(view, mover, card)),
        Move::Forfeit => None,
    };
    facts.into_iter().flatten().filter(|fact| fact.size > 0).collect()
}

fn of_placing(view: &View, mover: Seat, played: Option<Card>, after: &Board) -> Vec<Fact<Motif>> {
    let (before, points) = (view.board(mover), played.map_or(0, |card| card.score(after)) as usize);
    let kept = || view.hand(mover).into_iter().flatten().filter(|&card| Some(card) != played);
    let gain = |card: &Card| i64::from(card.score(after)) - i64::from(card.score(&before));
    let change = |card: Card, motif, bearing, verb, size: i64| {
        let [from, to] = [card.score(&before).to_string(), count(card.score(after) as usize, "point")];
        let words = message![format!("{verb} "), mention_card(card), format!(" from {from} to {to}")];
        Fact { card: Some(card.id()), ..Fact::new(motif, bearing, words).sized(size.max(0) as usize) }
    };
    let scoring = Fact::new(Motif::Scoring, Bearing::Benefit, format!("scores {}", count(points, "point")))
        .sized(points);
    let building = kept()
        .max_by_key(gain)
        .map(|card| change(card, Motif::Building, Bearing::Benefit, "raises", gain(&card)));
    let burying = kept()
        .min_by_key(gain)
        .map(|card| change(card, Motif::Burying, Bearing::Drawback, "lowers", -gain(&card)));
    [scoring].into_iter().chain(building).chain(burying).collect()
}

/// The card is one that nobody else can then have.
fn of_drawing(view: &View, mover: Seat, card: Card) -> Vec<Fact<Motif>> {
    let bearing = Bearing::Attack(view.each_seat().collect::<Seats>().without(mover));
    let (worth, lying) =
        (card.score(&view.board(mover)) as usize, view.points_on(card).unwrap_or(0) as usize);
    let ready = message!["gets ", whom(mover), format!(" a card that is worth {worth} already")];
    vec![
        Fact::new(Motif::ReadyCard, bearing, ready).sized(worth),
        Fact::new(Motif::Points, bearing, format!("comes with {}", count(lying, "point"))).sized(lying),
    ]
}
