//! Why a move is good, where the cards show it.

use crate::games::reef::{Card, Move, View};
use crate::text::count;

pub(super) fn reason_for(view: &View, mv: Move) -> Option<String> {
    let board = view.board(view.to_move()?);
    let (card, lying) = match mv {
        Move::Play(card, placements) => {
            let after = board.after(placements.as_slice()).ok()?;
            let gain = |other: &Card| i64::from(other.score(&after)) - i64::from(other.score(&board));
            let helped = view
                .visible_hand(view.to_move()?)?
                .without(card)
                .max_by_key(gain)
                .filter(|other| gain(other) > 0);
            let help = helped.map(|other| format!(" and makes card {other} worth {}", other.score(&after)));
            return Some(format!("it scores {}{}", card.score(&after), help.unwrap_or_default()));
        }
        Move::Take(card) => (card, view.points_on(card)?),
        Move::Buy(_) => (view.deck_top()?, 0),
        Move::Open(_) => return Some("it suits the cards in hand".into()),
        Move::Forfeit => return None,
    };
    match (card.score(&board), lying) {
        (0, 0) => None,
        (0, lying) => Some(format!("it comes with {}", count(lying as usize, "point"))),
        (score, _) => Some(format!("it gets a card that is worth {score} already")),
    }
}
