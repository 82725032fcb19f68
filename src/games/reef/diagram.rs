//! A view in ASCII, for plain mode and `show`.

use super::{Card, Cell, Colour, View};
use crate::rules::Seat;
use crate::text::{count, list};

pub(super) fn of(view: &View) -> String {
    let mut lines = boards(view);
    let supply = Colour::ALL.map(|colour| format!("{} {}", view.supply(colour), colour.name()));
    lines.push(format!("Supply: {}.", list(supply)));
    lines.extend(view.to_move().map_or_else(|| score_sheet(view), |mover| cards(view, mover)));
    lines.join("\n") + "\n"
}

fn boards(view: &View) -> Vec<String> {
    let side_by_side = |part: &dyn Fn(Seat) -> String| {
        view.each_seat().map(|seat| format!("{:19}", part(seat))).collect::<String>().trim_end().to_owned()
    };
    let heading = |seat| {
        let points = count(view.score(seat) as usize, "point");
        format!("{seat}: {}", if view.has_forfeited(seat) { "forfeited" } else { &points })
    };
    let row = |seat, row: u8| {
        let cells = (0..4).filter_map(|column| Cell::new(column, row));
        let stacks =
            cells.map(|cell| view.board(seat).get(cell).map_or(". ".into(), |stack| stack.to_string()));
        format!("{} {}", row + 1, stacks.collect::<Vec<_>>().join(" "))
    };
    let mut lines = vec![side_by_side(&heading)];
    lines.extend((0..4).rev().map(|number| side_by_side(&|seat| row(seat, number))));
    lines.push(side_by_side(&|_| "  i  j  k  l".into()));
    lines
}

fn cards(view: &View, mover: Seat) -> Vec<String> {
    let line = |card: Card| {
        let ([first, second], now) = (card.corals(), card.score(&view.board(mover)));
        format!("  {card:2} {first}{second} {:17}{} each, {now} now", card.pattern(), card.points())
    };
    let mut lines = vec![format!("Deck of {}, with on top:", view.deck_size())];
    lines.extend(view.deck_top().map(line));
    lines.push("Display:".into());
    lines.extend(view.display().map(|(card, points)| match points {
        0 => line(card),
        _ => format!("{}, with {} on it", line(card), count(points as usize, "point")),
    }));
    if let Some(hand) = view.visible_hand(mover) {
        lines.push(format!("Hand of {mover}:{}", if hand.is_empty() { " empty" } else { "" }));
        lines.extend(hand.map(line));
    }
    lines
}

fn score_sheet(view: &View) -> Vec<String> {
    let line = |seat| {
        let (total, bonus) = (view.score(seat), view.final_bonus(seat));
        format!("{seat}: {} in play + {bonus} from cards in hand = {total}", total.saturating_sub(bonus))
    };
    view.contenders().map(line).collect()
}
