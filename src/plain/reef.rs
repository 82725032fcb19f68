//! Reef for a listener.

use super::PlainGame;
use crate::games::reef::{Card, IllegalMove, OpeningRule, Position, View, describe_card, play_on_cells};
use crate::text::sentence;

impl PlainGame for Position {
    const HELP: &'static str = "\
Grow corals on your board to match your cards' patterns. Most points wins.
A stack is its top colour and its tier, so g2l4 is a green coral at tier 2 on cell l4.
Open with one coral of each colour in the centre: r1j2,g1j3,b1k2,y1k3 in any arrangement. The free opening allows any cells.
take:17 takes a display card, with the points on it. A hand holds four.
buy:23 pays a point for the deck's top card, and names the lowest display card that gets the point.
play:41,y2j2,y1i1 places a card's two corals, each at the tier it lands on, and then scores its pattern.
play 41 j2 i1 is short for that, with the corals in the card's order. So is buy, for the first lowest card.
card 41 explains a card. . forfeits. When the deck or a colour runs out, that round is the last.";

    fn remark(view: &View) -> Option<String> {
        let must_open = view.board(view.to_move()?) == Default::default();
        let place = if view.opening() == OpeningRule::Free { "on any four cells" } else { "in the centre" };
        must_open.then(|| format!("Open with one coral of each colour {place}, such as r1j2,g1j3,b1k2,y1k3."))
    }

    fn answer(view: &View, words: &[&str]) -> Option<String> {
        let [word, id] = words else { return None };
        if word.eq_ignore_ascii_case("play") {
            let lacks_cells =
                matches!(view.check(play_on_cells(view, id, &[])?), Err(IllegalMove::WrongCorals { .. }));
            return lacks_cells.then(|| format!("Say where its corals go, as in play {id} j2 i1."));
        }
        let explain = |card: Card| format!("Card {card}: {}.", describe_card(card));
        word.eq_ignore_ascii_case("card").then(|| id.parse().map_or_else(sentence, explain))
    }
}
