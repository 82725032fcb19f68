//! Reef in words.

use super::pattern::Shape;
use super::{Card, Cell, Colour, Condition, Effect, Move, Position, Setup, View};
use crate::game::{Notation, Preset, Seat, Words};
use crate::text::{count, list};

impl Words for Position {
    const TITLE: &'static str = "Reef";
    const PRESETS: &'static [Preset] = &[
        Preset { name: "Two players", options: &[("seats", "2")] },
        Preset { name: "Three players", options: &[("seats", "3")] },
        Preset { name: "Four players", options: &[("seats", "4")] },
    ];

    fn describe_setup(setup: &Setup) -> String {
        count(setup.seats(), "player")
    }

    fn describe_move(mv: Move) -> String {
        match mv {
            Move::Open(_) => "Opening".into(),
            Move::Take(card) => format!("Take {card}"),
            Move::Buy(_) => "Buy the top card".into(),
            Move::Play(card, placements) => {
                format!("Play {card} {}", placements.to_string().replace(',', " ")).trim_end().into()
            }
            Move::Forfeit => "Forfeit".into(),
        }
    }

    fn narrate(mover: Seat, effects: &[Effect]) -> String {
        let placed = list(effects.iter().filter_map(|effect| match effect {
            Effect::Placed(placement) => {
                Some(format!("{} on {}", placement.stack.colour.name(), placement.cell))
            }
            _ => None,
        }));
        let points: u32 = effects
            .iter()
            .map(|effect| if let Effect::Matched(_, points) = effect { *points } else { 0 })
            .sum();
        let deed = match effects.first() {
            Some(Effect::Took(card, 0)) => format!("takes card {card}"),
            Some(&Effect::Took(card, points)) => {
                format!("takes card {card} and the {} on it", count(points as usize, "point"))
            }
            Some(Effect::Bought(card, paid)) => format!("buys card {card}, and puts a point on card {paid}"),
            Some(Effect::Played(card)) if placed.is_empty() => {
                format!("plays card {card} and scores {points}")
            }
            Some(Effect::Played(card)) => format!("plays card {card}, puts {placed}, and scores {points}"),
            Some(Effect::Placed(_)) => format!("opens with {placed}"),
            _ => "forfeits".into(),
        };
        let warning =
            if effects.contains(&Effect::LastRound) { " The game ends with this round." } else { "" };
        format!("{} {deed}.{warning}", Self::seat_name(mover))
    }

    fn explain_end(view: &View) -> String {
        let mut standings: Vec<[u32; 3]> = view.contenders().map(|seat| view.standing(seat)).collect();
        standings.sort_unstable();
        match standings[..] {
            [.., [next, ..], [best, ..]] if best > next => format!("{best} points to {next}"),
            [.., [_, next, _], [points, best, _]] if best > next => {
                format!("level on {points} points, with more cells covered")
            }
            [.., [.., next], [points, _, best]] if best > next => {
                format!("level on {points} points, with more tier-4 stacks")
            }
            [.., _, [points, ..]] => format!("level on {points} points and on both tie-breaks"),
            _ => "everyone else forfeited".into(),
        }
    }

    fn diagram(view: &View) -> String {
        let side_by_side = |cell: &dyn Fn(usize) -> String| {
            (0..view.seats())
                .map(|seat| format!("{:19}", cell(seat)))
                .collect::<String>()
                .trim_end()
                .to_owned()
        };
        let heading = |seat| {
            format!(
                "p{}: {}",
                seat + 1,
                if view.has_forfeited(seat) {
                    "forfeited".into()
                } else {
                    count(view.score(seat) as usize, "point")
                }
            )
        };
        let mut lines = vec![side_by_side(&heading)];
        lines.extend((0..4).rev().map(|row| {
            side_by_side(&|seat| {
                let stacks =
                    (0..4).filter_map(|column| Cell::new(column, row)).map(|cell| view.board(seat).get(cell));
                stacks.fold((row + 1).to_string(), |text, stack| {
                    format!("{text} {}", stack.map_or(". ".into(), |stack| stack.to_string()))
                })
            })
        }));
        lines.push(side_by_side(&|_| "  i  j  k  l".into()));
        lines.push(format!(
            "Supply: {}.",
            list(Colour::ALL.map(|colour| format!("{} {}", view.supply(colour), colour.name())))
        ));
        lines.extend(if view.to_move().is_some() { list_cards(view) } else { score_sheet(view) });
        lines.join("\n") + "\n"
    }
}

fn list_cards(view: &View) -> Vec<String> {
    let board = view.board(view.to_move().unwrap_or(0));
    let line = |card: Card, note: String| {
        let [first, second] = card.corals();
        format!(
            "  {card:2} {first}{second} {:17}{} each, {} now{note}",
            card.pattern(),
            card.points(),
            card.score(&board)
        )
    };
    let mut lines = vec![format!("Deck of {}, with on top:", view.deck_size())];
    lines.extend(view.deck_top().map(|card| line(card, String::new())));
    lines.push("Display:".into());
    let lying = |points: u32| {
        if points == 0 { String::new() } else { format!(", with {} on it", count(points as usize, "point")) }
    };
    lines.extend(view.display().iter().map(|&(card, points)| line(card, lying(points))));
    for (seat, hand) in view.to_move().into_iter().filter_map(|seat| Some((seat, view.hand(seat)?))) {
        lines.push(format!(
            "Hand of p{}:{}",
            seat + 1,
            if view.hand_size(seat) == 0 { " empty" } else { "" }
        ));
        lines.extend(hand.map(|card| line(card, String::new())));
    }
    lines
}

fn score_sheet(view: &View) -> Vec<String> {
    let line = |seat: usize| {
        let from_hand: u32 = view.final_scores(seat).map(|(_, points)| points).sum();
        let total = view.score(seat);
        format!(
            "p{}: {} in play + {from_hand} from cards in hand = {total}",
            seat + 1,
            total.saturating_sub(from_hand)
        )
    };
    view.contenders().map(line).collect()
}

/// What a card places and scores, as a clause.
pub(crate) fn describe_card(card: Card) -> String {
    let name = |&Condition { colour, tier, or_higher }: &Condition| {
        let tier = tier
            .map(|tier| format!(" at tier {tier}{}", if or_higher { "+" } else { "" }))
            .unwrap_or_default();
        colour.map_or("stack", Colour::name).to_owned() + &tier
    };
    let names: Vec<String> = card.pattern().conditions().iter().map(name).collect();
    let cells = if names.iter().all(|name| *name == names[0]) {
        format!("{} {}", names.len(), names[0])
    } else {
        list(&names)
    };
    let pattern = match card.pattern().shape() {
        Shape::Single => names.concat(),
        Shape::Line => format!("line of {cells}"),
        Shape::Diagonal => format!("diagonal of {cells}"),
        Shape::Corner => format!("corner of {cells}"),
        Shape::Square => format!("square of {cells}"),
        Shape::Around => format!("{} next to your tallest {}", names[1], names[0]),
    };
    let corals = match card.corals() {
        [first, second] if first == second => format!("2 {}", first.name()),
        corals => list(corals.map(Colour::name)),
    };
    format!("place {corals}, then score {} for each {pattern}", card.points())
}
