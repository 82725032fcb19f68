//! Moves as the list has them: what was done, and for how many points.

use crate::games::reef::{Effect, Move, Position};
use crate::rules::Game;
use crate::tui::paint::width_of;

pub(super) const fn verb(mv: Move) -> &'static str {
    match mv {
        Move::Open(_) => "open",
        Move::Take(_) => "take",
        Move::Buy(_) => "buy",
        Move::Play(..) => "play",
        Move::Forfeit => "out",
    }
}

pub(super) fn entry(before: &Position, mv: Move, width: u16) -> Option<String> {
    let mut effects = Vec::new();
    before.clone().apply(mv, &mut effects).ok()?;
    let points = effects.iter().map(|effect| match *effect {
        Effect::Matched(_, points) | Effect::Took(_, points) => i64::from(points),
        Effect::Bought(..) => -1,
        _ => 0,
    });
    let points = Some(points.sum::<i64>()).filter(|&points| points != 0);
    let whole =
        points.map(|points| format!("{} {points:+}", verb(mv))).filter(|entry| width_of(entry) <= width);
    Some(whole.unwrap_or_else(|| verb(mv).into()))
}
