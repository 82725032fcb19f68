//! Reef in words.

use super::legality::Closing;
use super::pattern::Shape;
use super::standing::Standing;
use super::{
    Card, Colour, Condition, Effect, Move, OpeningRule, Placement, Position, Setup, View, diagram, shorthand,
};
use crate::rules::{Deed, Message, Numbering, Preset, Seat, Words, by_medium, by_reader, message, who, whom};
use crate::text::{count, list};

impl Words for Position {
    const TITLE: &'static str = "Reef";
    const SEATS_ARE_NUMBERED: bool = true;
    const PRESETS: &'static [Preset] = &[
        Preset { name: "Two players", options: &[("seats", "2"), ("opening", "centre")] },
        Preset { name: "Three players", options: &[("seats", "3"), ("opening", "centre")] },
        Preset { name: "Four players", options: &[("seats", "4"), ("opening", "centre")] },
    ];

    fn describe_setup(setup: &Setup) -> String {
        count(setup.seats(), "player")
            + if setup.opening() == OpeningRule::Free { ", free opening" } else { "" }
    }

    fn name_variant(setup: &Setup) -> String {
        format!(
            "{} for {}{}",
            Self::TITLE,
            setup.seats(),
            if setup.opening() == OpeningRule::Free { ", free" } else { "" }
        )
    }

    fn describe_move(_: Numbering, mv: Move) -> String {
        match mv {
            Move::Open(_) => "Opening".into(),
            Move::Take(card) => format!("Take {card}"),
            Move::Buy(card) => format!("Buy (point on {card})"),
            Move::Play(card, placements) => {
                format!("Play {card} {}", placements.to_string().replace(',', " ")).trim_end().into()
            }
            Move::Forfeit => "Forfeit".into(),
        }
    }

    fn deed(_: Numbering, mv: Move) -> Deed {
        let (doing, verb, object) = match mv {
            Move::Open(opening) => (
                "Opening",
                ["open", "opens", "opened"],
                format!("with {}", describe_placements(&opening.placements())),
            ),
            Move::Take(card) => ("Taking", ["take", "takes", "took"], name_card(card)),
            Move::Buy(_) => ("Buying", ["buy", "buys", "bought"], "the deck's top card".into()),
            Move::Play(card, placements) if placements.as_slice().is_empty() => {
                ("Playing", Deed::PLAY, name_card(card))
            }
            Move::Play(card, placements) => (
                "Playing",
                Deed::PLAY,
                format!("{} with {}", name_card(card), describe_placements(placements.as_slice())),
            ),
            Move::Forfeit => return Deed::forfeit(),
        };
        Deed::new(format!("{doing} {object}"), verb, object)
    }

    fn rephrase(&self, words: &[&str]) -> Option<String> {
        shorthand::expand(&self.table, words)
    }

    fn narrate(_: Numbering, mover: Seat, effects: &[Effect]) -> Vec<Message> {
        narrate(mover, effects)
    }

    fn explain_end(view: &View) -> Message {
        let mut standings: Vec<Standing> = view.contenders().map(|seat| view.standing(seat)).collect();
        standings.sort_unstable();
        let [.., next, best] = standings[..] else {
            return by_medium(
                Message::list(view.each_seat().filter(|&seat| view.has_forfeited(seat)).map(whom))
                    .and(" forfeited"),
                "everyone else forfeited",
            );
        };
        let points = best.points;
        let reason = if points > next.points {
            format!("{points} points to {}", next.points)
        } else if best.covered_cells > next.covered_cells {
            format!("level on {points} points, with more cells covered")
        } else if best.full_stacks > next.full_stacks {
            format!("level on {points} points, with more tier-4 stacks")
        } else {
            format!("level on {points} points and on both tie-breaks")
        };
        reason.into()
    }

    fn diagram(view: &View) -> Message {
        diagram::of(view).into()
    }
}

pub(crate) fn narrate(mover: Seat, effects: &[Effect]) -> Vec<Message> {
    let placement =
        |effect: &Effect| if let Effect::Placed(placement) = effect { Some(*placement) } else { None };
    let placed = describe_placements(&Vec::from_iter(effects.iter().filter_map(placement)));
    let points: u32 =
        effects.iter().map(|effect| if let Effect::Matched(_, points) = effect { *points } else { 0 }).sum();
    let verb = |about, addressed| by_reader(mover, about, addressed);
    let (takes, plays, puts) = (verb(" takes", " take"), verb(" plays", " play"), verb(" puts", " put"));
    let scores = verb(" scores ", " score ").and(points.to_string());
    let deed = match effects.first().copied() {
        Some(Effect::Took(card, 0)) => message![takes, " ", mention_card(card)],
        Some(Effect::Took(card, points)) => {
            message![
                takes,
                " ",
                mention_card(card),
                format!(" and the {} on it", count(points as usize, "point"))
            ]
        }
        Some(Effect::Bought(card, paid)) => {
            let payment =
                by_medium(" for a point", message![", and", puts, format!(" a point on card {paid}")]);
            message![verb(" buys ", " buy "), mention_card(card), payment]
        }
        Some(Effect::Played(card)) => {
            let placing =
                (!placed.is_empty()).then(|| by_medium("", message![",", puts, format!(" {placed},")]));
            message![plays, " ", mention_card(card), placing, " and", scores]
        }
        Some(Effect::Placed(_)) => verb(" opens", " open").and(format!(" with {placed}")),
        _ => verb(" forfeits", " forfeit"),
    };
    let warning = effects.contains(&Effect::LastRound).then(|| "The game ends with this round.".into());
    [message![who(mover), deed, "."]].into_iter().chain(warning).collect()
}

/// What the mover should know before playing this card, or else drawing one, as sentences that each follow a space.
pub(crate) fn warnings(view: &View, played: Option<Card>) -> String {
    let mut missing: Vec<Colour> = played.into_iter().flat_map(Card::corals).collect();
    for coral in played.into_iter().flat_map(|card| view.corals_left().draw(card).0).flatten() {
        if let Some(index) = missing.iter().position(|&colour| colour == coral) {
            missing.remove(index);
        }
    }
    missing.dedup();
    let supply = missing.into_iter().map(|colour| format!(" The supply lacks a {}.", colour.name()));
    let ending = view.ending_after(played).map(|closing| match closing {
        Closing::StartsTheLastRound => " This starts the last round.".to_owned(),
        Closing::EndsTheGame => " This ends the game.".to_owned(),
    });
    supply.chain(ending).collect()
}

/// What a card places and scores, as a clause.
pub(crate) fn describe_card(card: Card) -> String {
    let corals = match card.corals() {
        [first, second] if first == second => format!("2 {}", first.name()),
        corals => list(corals.map(Colour::name)),
    };
    format!("place {corals}, then {}", describe_scoring(card))
}

pub(crate) fn describe_scoring(card: Card) -> String {
    format!("score {} for each {}", card.points(), describe_pattern(card))
}

/// A card within a sentence: by its pattern on screen, and elsewhere by the number that a player would type.
pub(crate) fn mention_card(card: Card) -> Message {
    by_medium(name_card(card), format!("card {card}"))
}

fn name_card(card: Card) -> String {
    format!("the \"{}\" card", describe_pattern(card))
}

fn describe_placements(placements: &[Placement]) -> String {
    list(
        placements.iter().map(|placement| format!("{} on {}", placement.stack.colour.name(), placement.cell)),
    )
}

fn describe_pattern(card: Card) -> String {
    pattern_in_words(card, [" of ", " at tier ", "your tallest"])
}

/// The same in fewer words, for a narrow row.
pub(crate) fn sketch_pattern(card: Card) -> String {
    let is_mixed = card.pattern().conditions().windows(2).any(|pair| pair[0] != pair[1]);
    pattern_in_words(card, if is_mixed { [" ", " ", "tallest"] } else { [" of ", " tier ", "tallest"] })
}

fn pattern_in_words(card: Card, [of, before_a_tier, tallest]: [&str; 3]) -> String {
    let conditions = card.pattern().conditions();
    let is_one_kind = conditions.iter().all(|&other| other == conditions[0]);
    let any_colour = if is_one_kind && conditions.len() > 1 { "stacks" } else { "stack" };
    let name = |condition: &Condition| {
        let before_a_tier = if condition.tier.is_some() { before_a_tier } else { "" };
        format!(
            "{}{before_a_tier}{}",
            condition.colour.map_or(any_colour, Colour::name),
            condition.tier_text()
        )
    };
    let names: Vec<String> = conditions.iter().map(name).collect();
    let cells = if is_one_kind { format!("{} {}", names.len(), names[0]) } else { list(&names) };
    match card.pattern().shape() {
        Shape::Single => names.concat(),
        Shape::Line => format!("line{of}{cells}"),
        Shape::Diagonal => format!("diagonal{of}{cells}"),
        Shape::Corner => format!("corner{of}{cells}"),
        Shape::Square => format!("square{of}{cells}"),
        Shape::Around => format!("{} next to {tallest} {}", names[1], names[0]),
    }
}
