//! What a move does, as far as the rules alone can show it.

use crate::bots::coach::{Bearing, Fact};
use crate::games::focus::{Cell, Colour, Effect, Move, Position};
use crate::rules::{Game, Message, Seats, message, whom, whose};
use crate::text::count;

#[derive(Clone, Copy, Debug, serde::Deserialize, Eq, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Motif {
    Win,
    Capture,
    Reserve,
    Takeover,
    /// A capture that the mover could make next.
    Threat,
    /// The next player could have captured, and now cannot.
    Defence,
    /// What is left behind has a rival's piece on top.
    Uncovering,
}

pub(super) fn of(position: &Position, mv: Move) -> Vec<Fact<Motif>> {
    let Some((mover, (next, to, spilled))) = position.to_move().zip(try_move(position, mv)) else {
        return Vec::new();
    };
    let is_rival = |colour| !position.setup().are_allies(colour, mover);
    let rivals: Seats =
        position.setup().colours().filter(|&colour| is_rival(colour)).map(Colour::seat).collect();
    let mut facts = Vec::new();
    let mut add = |motif, victims: Option<Seats>, size: usize, cell: Cell, words: Message| {
        let bearing = if motif == Motif::Uncovering {
            Bearing::Drawback
        } else {
            victims.map_or(Bearing::Benefit, Bearing::Attack)
        };
        facts.push(Fact::new(motif, bearing, words).sized(size).at([cell]));
    };
    if next.outcome().is_some_and(|outcome| outcome.winner() == Some(mover)) {
        add(Motif::Win, Some(rivals), 1, to, format!("wins the game on {to}").into());
    }
    let (saved, taken): (Vec<Colour>, Vec<Colour>) = spilled.into_iter().partition(|&piece| !is_rival(piece));
    if !taken.is_empty() {
        let victims = taken.iter().map(|piece| piece.seat()).collect();
        add(
            Motif::Capture,
            Some(victims),
            taken.len(),
            to,
            format!("captures {} on {to}", count(taken.len(), "piece")).into(),
        );
    }
    if !saved.is_empty() {
        let victims = (rivals.len() == 1).then_some(rivals);
        add(
            Motif::Reserve,
            victims,
            saved.len(),
            to,
            format!("puts {} in reserve", count(saved.len(), "piece")).into(),
        );
    }
    if let Some(owner) =
        position.stack(to).top().filter(|&owner| is_rival(owner) && position.stack(to).height() > 1)
    {
        let height = position.stack(to).height();
        add(
            Motif::Takeover,
            Some(owner.seat().into()),
            height,
            to,
            message!["takes over ", whose(owner.seat()), format!(" stack of {height} on {to}")],
        );
    }
    if let Some(rival) = next.to_move().filter(|&colour| is_rival(colour)) {
        if let (Some((_, cell)), None) = (largest_capture(position, rival), largest_capture(&next, rival)) {
            add(
                Motif::Defence,
                None,
                1,
                cell,
                message!["stops ", whose(rival.seat()), format!(" capture on {cell}")],
            );
        }
        if let Some((pieces, cell)) =
            largest_capture(&next, mover).filter(|_| largest_capture(position, mover).is_none())
        {
            let victims = (rivals.len() == 1).then_some(rivals);
            add(
                Motif::Threat,
                victims,
                pieces,
                cell,
                format!("threatens to capture {} on {cell}", count(pieces, "piece")).into(),
            );
        }
    }
    if let Move::Slide(from, _) = mv
        && let (Some(owner), height @ 2..) =
            (next.stack(from).top().filter(|&owner| is_rival(owner)), next.stack(from).height())
    {
        let words = message!["leaves ", whom(owner.seat()), format!(" a stack of {height} on {from}")];
        add(Motif::Uncovering, None, height, from, words);
    }
    facts
}

/// The position afterwards, the cell that was landed on, and the pieces that spilled.
fn try_move(position: &Position, mv: Move) -> Option<(Position, Cell, Vec<Colour>)> {
    let (mut next, mut effects) = (position.clone(), Vec::new());
    next.apply(mv, &mut effects).ok()?;
    match *effects.as_slice() {
        [Effect::Carried { to, .. }, Effect::Spilled { pieces, .. }, ..] => {
            Some((next, to, pieces.pieces().collect()))
        }
        [Effect::Carried { to, .. }, ..] => Some((next, to, Vec::new())),
        _ => None,
    }
}

/// The most pieces that a player could capture if it were their turn, and where.
fn largest_capture(position: &Position, colour: Colour) -> Option<(usize, Cell)> {
    let position = position.with_turn(colour.seat());
    let captures = position.legal_moves().filter_map(|mv| try_move(&position, mv));
    captures
        .map(|(_, to, spilled)| {
            (spilled.into_iter().filter(|&piece| !position.setup().are_allies(piece, colour)).count(), to)
        })
        .max()
        .filter(|&(pieces, _)| pieces > 0)
}
