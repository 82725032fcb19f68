//! Focus in words.

use super::{Cell, Colour, Draws, Effect, Move, Outcome, Position, Rules, Setup, Stack};
use crate::rules::{Deed, Message, Numbering, Preset, Seat, Words, by_medium, by_reader, side, who, whom};
use crate::text::{count, list};

impl Words for Position {
    const TITLE: &'static str = "Focus";
    const PRESETS: &'static [Preset] = &[
        Preset {
            name: "Standard",
            options: &[
                ("seats", "2"),
                ("rules", "standard"),
                ("captures", "none"),
                ("teams", "no"),
                ("draws", "stand"),
            ],
        },
        Preset {
            name: "Short game",
            options: &[
                ("seats", "2"),
                ("rules", "standard"),
                ("captures", "6"),
                ("teams", "no"),
                ("draws", "stand"),
            ],
        },
        Preset {
            name: "Four players",
            options: &[
                ("seats", "4"),
                ("rules", "standard"),
                ("captures", "6"),
                ("teams", "no"),
                ("draws", "stand"),
            ],
        },
        Preset {
            name: "Teams",
            options: &[
                ("seats", "4"),
                ("rules", "standard"),
                ("captures", "none"),
                ("teams", "yes"),
                ("draws", "stand"),
            ],
        },
    ];

    fn describe_setup(setup: &Setup) -> String {
        let rules = if setup.rules() == Rules::Taxicab { "taxicab" } else { "standard" };
        let goal = setup.captures().map_or("last able to move wins".into(), |goal| {
            format!("first to {}", count(goal.get().into(), "capture"))
        });
        let teams = if setup.has_teams() { "Red+Blue v Green+Yellow, " } else { "" };
        let draws = if setup.draws() == Draws::First { ", draws go to Red" } else { "" };
        format!("{teams}{rules} rules, {goal}{draws}")
    }

    fn name_variant(setup: &Setup) -> String {
        let parts = [
            Some(Self::TITLE.into()),
            (setup.seats() > 2).then(|| {
                if setup.has_teams() { "in teams".into() } else { format!("for {}", setup.seats()) }
            }),
            (setup.draws() == Draws::First).then(|| "no draws".into()),
            (setup.rules() == Rules::Taxicab).then(|| "taxicab".into()),
            setup.captures().map(|goal| format!("to {goal}")),
        ];
        parts.into_iter().flatten().collect::<Vec<String>>().join(" ")
    }

    fn describe_move(_: Numbering, mv: Move) -> String {
        match mv {
            Move::Slide(from, to) => format!("{from} to {to}"),
            Move::Place(cell) => format!("Place {cell}"),
            Move::Forfeit => "Forfeit".into(),
        }
    }

    fn deed(numbering: Numbering, mv: Move) -> Deed {
        let name = Self::describe_move(numbering, mv);
        match mv {
            Move::Slide(from, to) => {
                Deed::new(name, ["move", "moves", "moved"], format!("from {from} to {to}"))
            }
            Move::Place(cell) => Deed::new(name, ["place", "places", "placed"], format!("a piece on {cell}")),
            Move::Forfeit => Deed::forfeit(),
        }
    }

    fn rephrase(&self, words: &[&str]) -> Option<String> {
        match words.strip_prefix(&["move"]).unwrap_or(words) {
            ["place", cell] => Some(format!("@{cell}")),
            [from, to] => Some(format!("{from}-{to}")),
            [from, link, to] if *link == "-" || link.eq_ignore_ascii_case("to") => {
                Some(format!("{from}-{to}"))
            }
            _ => None,
        }
    }

    fn narrate(_: Numbering, mover: Seat, effects: &[Effect]) -> Vec<Message> {
        let does = |seat, about, addressed| who(seat).and(by_reader(seat, about, addressed));
        let sentence = |&effect: &Effect| match effect {
            Effect::Carried { pieces, from: Some(from), to } => does(mover, " moves ", " move ")
                .and(format!("{} from {from} to {to}.", count(pieces.height(), "piece"))),
            Effect::Carried { from: None, to, .. } => {
                does(mover, " places", " place").and(format!(" a piece on {to}."))
            }
            Effect::Spilled { pieces, reserved } => {
                format!("That {}.", describe_spill(pieces, reserved)).into()
            }
            Effect::Skipped(colour) => {
                does(colour.seat(), " cannot move, and is", " cannot move, and are").and(" skipped.")
            }
            Effect::Forfeited => does(mover, " forfeits.", " forfeit."),
        };
        effects.iter().map(sentence).collect()
    }

    fn explain_end(position: &Self) -> Message {
        match position.outcome() {
            Some(Outcome::Captures(winner)) => {
                format!("{} captured", count(position.teams_captures(winner), "piece")).into()
            }
            Some(Outcome::LastToMove(winner)) if position.have_all_rivals_forfeited(winner) => {
                let gone = position.setup().colours().filter(|&colour| position.has_forfeited(colour));
                by_medium(
                    Message::list(gone.map(|colour| whom(colour.seat()))).and(" forfeited"),
                    "everyone else forfeited",
                )
            }
            Some(Outcome::LastToMove(_)) => "nobody else can move".into(),
            _ => "nobody can move".into(),
        }
    }

    fn diagram(position: &Self) -> Message {
        let player = |colour: Colour| {
            let out = if position.has_forfeited(colour) { ", forfeited" } else { "" };
            let (reserve, captured) = (position.reserve(colour), position.captured(colour));
            side(colour.seat()).and(format!(": {reserve} in reserve, {captured} captured{out}\n"))
        };
        let row = |row: u8| {
            let cell = |column| match Cell::new(column, row).map(|cell| position.stack(cell)) {
                Some(Stack::EMPTY) => format!("{:6}", "."),
                Some(stack) => format!("{stack:6}"),
                None => " ".repeat(6),
            };
            format!("{} {}\n", row + 1, (0..8).map(cell).collect::<String>().trim_end())
        };
        let board =
            (0..8).rev().map(row).collect::<String>() + "  a     b     c     d     e     f     g     h\n";
        Message::join(position.setup().colours().map(player), "").and(board)
    }
}

/// What becomes of spilled pieces, as a verb and what follows it.
pub(crate) fn describe_spill(pieces: Stack, own: usize) -> String {
    let others = pieces.height() - own;
    let parts = [
        (others > 0).then(|| format!("captures {others}")),
        (own > 0).then(|| format!("puts {own} in reserve")),
    ];
    list(parts.into_iter().flatten())
}
