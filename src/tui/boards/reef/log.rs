//! Moves as the log has them: what was done, with which card, and for how many points.

use ratatui::text::Line;

use super::coral;
use crate::games::reef::{Card, Effect, Move, Position, describe_card};
use crate::rules::Game;
use crate::text::pad;
use crate::tui::paint::Surface;

/// The card that was drawn or played, and the points that came of it.
fn outcome(before: &Position, mv: Move) -> Option<(Card, u32)> {
    let mut effects = Vec::new();
    before.clone().apply(mv, &mut effects).ok()?;
    let scored =
        effects.iter().map(|effect| if let Effect::Matched(_, points) = effect { *points } else { 0 }).sum();
    match *effects.first()? {
        Effect::Took(card, points) => Some((card, points)),
        Effect::Bought(card, _) => Some((card, 0)),
        Effect::Played(card) => Some((card, scored)),
        _ => None,
    }
}

pub(super) fn entry(before: &Position, mv: Move, width: u16, surface: &Surface<'_>) -> Option<Line<'static>> {
    let Some((card, points)) = outcome(before, mv) else {
        return Some(if mv == Move::Forfeit { "forfeited" } else { "opened" }.into());
    };
    let (verb, points) = match mv {
        Move::Buy(_) => ("bought", " -1".into()),
        Move::Take(_) if points == 0 => ("took", String::new()),
        Move::Take(_) => ("took", format!(" +{points}")),
        _ => ("played", format!(" +{points}")),
    };
    let mut line = Line::from(format!("{verb} "));
    line.extend(card.pattern().conditions().iter().map(|&condition| coral::chip(condition, surface)));
    let room = usize::from(width).saturating_sub(line.width() + points.len());
    let shapes: &[&str] = match card.pattern().shape_name() {
        "single" => &[],
        "diagonal" => &["diagonal", "diag"],
        "corner" => &["corner", "L"],
        "square" => &["square", "2x2"],
        "around" => &["ring"],
        _ => &["line"],
    };
    let shape = shapes.iter().find(|shape| shape.len() < room).unwrap_or(&"");
    line.push_span(pad(&format!(" {shape}"), room) + &points);
    Some(line)
}

pub(super) fn inspect(before: &Position, mv: Move) -> Option<String> {
    outcome(before, mv).map(|(card, _)| format!("Card {card}: {}.", describe_card(card)))
}
