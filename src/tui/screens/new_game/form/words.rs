//! What each row of the form says.

use super::club::Standing;
use super::{Form, Occupant, Row};
use crate::bots::ratings;
use crate::rules::{OptionKind, Seat};
use crate::session::{Level, Pace, Repetition, Stakes, TimeControl};
use crate::tui::panels::form::FormRow;

const PLAYERS: [&str; Seat::MOST] = ["Player 1", "Player 2", "Player 3", "Player 4"];
const ORDINALS: [&str; Seat::MOST] = ["first", "second", "third", "fourth"];

impl Form {
    pub(in super::super) fn describe(&self, row: Row) -> FormRow {
        let (value, is_a_door) = (self.value(row), matches!(row, Row::More));
        let is_typed = self.text(row).is_some_and(|text| text == value);
        FormRow {
            label: self.label(row),
            detail: self.detail(row).unwrap_or_default(),
            value,
            is_a_door,
            is_typed,
            is_at_fault: false,
        }
    }

    /// What the message line says of the row in focus, with `{action-name}` for keys.
    pub(in super::super) fn advice(&self, row: Row) -> &'static str {
        match row {
            Row::Opponent if self.standing == Some(Standing::Visitor) => "The computer, at level 1 to 6.",
            Row::Opponent if self.is_at_a_club() => "A member, or the computer at level 1 to 6.",
            Row::Name(_) if self.is_at_a_club() => "Choose a member with {left} {right}, or type a name.",
            Row::Clock if self.is_at_a_club() => "Choose with {left} {right}, or type: 3d, 12h, 5+3.",
            Row::Stakes if self.is_a_challenge() => "Only the standard games are rated.",
            Row::Opponent => "A person, or the computer at level 1 to 6.",
            Row::Name(_) => "Type a name, or leave it empty.",
            Row::Player(_) => "Type a name, or choose with {left} and {right}.",
            Row::More => "{confirm} opens the board's size and the rules.",
            Row::Listen => "Where guests connect. 0 picks any free port.",
            Row::Stakes => "In a casual game, undo and tips cost nothing.",
            Row::Coach => "Whether all may have tips during the game.",
            Row::Option(option) if matches!(option.kind, OptionKind::Number) => {
                "Type a number, or use {left} and {right}."
            }
            Row::Clock => "Minutes + seconds a move. Type, or use {left} {right}.",
            Row::Repetition => "With a computer, the third time draws.",
            Row::Side | Row::Game | Row::Preset | Row::Option(_) => "Change it with {left} and {right}.",
        }
    }

    pub(super) fn value(&self, row: Row) -> String {
        match row {
            Row::Opponent if self.is_a_challenge() && self.opponent().is_some() => "A member".into(),
            Row::Opponent => self.opponent().map_or("Several kinds".into(), describe_occupant),
            Row::Side if self.is_by_lot => "By lot".into(),
            Row::Side => self.seat_name(self.own).into(),
            Row::Game => self.kind.title().into(),
            Row::More => "Board and rules…".into(),
            Row::Preset => self.preset().map_or("Custom", |index| self.presets()[index].name).into(),
            Row::Option(option) => self.options.get(option.key).unwrap_or_default().into(),
            Row::Clock => self.preset_pace().map_or_else(|| self.clock.clone(), Pace::in_words),
            Row::Listen => self.listen.clone(),
            Row::Stakes => if self.is_casual { Stakes::Casual } else { Stakes::Rated }.title().into(),
            Row::Coach => if self.allows_coach { "on" } else { "off" }.into(),
            Row::Repetition => match self.repetition {
                None => "if a computer plays".into(),
                Some(Repetition::Off) => "never".into(),
                Some(Repetition::DrawsAt(times)) => format!("at {times} times"),
            },
            Row::Name(seat) | Row::Player(seat) => {
                match (self.seats[seat.index()].name.as_str(), self.occupant(seat)) {
                    ("", Occupant::Person) if self.is_at_a_club() => "Anyone".into(),
                    ("", _) if matches!(row, Row::Name(_)) => "(none)".into(),
                    (name, Occupant::Person) if !name.is_empty() => name.into(),
                    (_, occupant) => describe_occupant(occupant),
                }
            }
        }
    }

    fn label(&self, row: Row) -> &'static str {
        match row {
            Row::Opponent if self.seat_count() > 2 => "Opponents",
            Row::Opponent => "Opponent",
            Row::Side => "You play",
            Row::Name(seat) if seat == self.own => "Your name",
            Row::Name(_) if self.is_at_a_club() => "Who",
            Row::Name(_) => "Their name",
            Row::Game => "Game",
            Row::More => "More",
            Row::Preset => "Preset",
            Row::Option(option) => option.label,
            Row::Repetition => "Repetition",
            Row::Clock if self.is_at_a_club() => "Time",
            Row::Clock => "Clock",
            Row::Listen => "Port",
            Row::Coach => "Coach",
            Row::Stakes => "Stakes",
            Row::Player(seat) => self.seat_name(seat),
        }
    }

    fn detail(&self, row: Row) -> Option<String> {
        Some(match (row, self.opponent()) {
            (Row::Opponent, Some(Occupant::Computer(level))) => {
                format!("level {level} of {}, rated {}", Level::BEST, ratings(self.kind)[level.index()])
            }
            (Row::Opponent, Some(Occupant::Person)) if self.is_at_a_club() => {
                "it starts once they accept".into()
            }
            (Row::Opponent, Some(Occupant::Person)) => "at this keyboard".into(),
            (Row::Opponent, Some(Occupant::Guest)) => "they join with ssh".into(),
            (Row::Side, _) if !self.is_by_lot => format!("moves {}", ORDINALS[self.own.index()]),
            (Row::Stakes, _) if self.is_casual => "your rating stays put".into(),
            (Row::Stakes, Some(Occupant::Computer(_))) if self.is_at_a_club() => {
                "your rating against computers".into()
            }
            (Row::Stakes, _) => "it moves your rating".into(),
            (Row::Repetition, _) => "a repeated position draws".into(),
            (Row::Option(option), _) if option.key == "classic" => {
                if self.value(row) == "yes" { "plain Connect Four" } else { "with Disarray and Offset" }
                    .into()
            }
            (Row::Clock, _) if self.preset_pace().is_some() => "a late move loses".into(),
            (Row::Clock, _) => self
                .time()
                .ok()
                .and_then(|(clock, pace)| clock.map(TimeControl::in_words).or(pace.map(Pace::in_words)))?,
            (Row::More, _) => self.kind.read_setup(&self.record().ok()?.dealt(0).options).ok()?.describe(),
            _ => return None,
        })
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        if self.kind.seats_are_numbered() { PLAYERS[seat.index()] } else { self.kind.seat_name(seat) }
    }
}

fn describe_occupant(occupant: Occupant) -> String {
    match occupant {
        Occupant::Person => "A person".into(),
        Occupant::Computer(level) => format!("Computer {level}, {}", level.name()),
        Occupant::Guest => "A friend far away".into(),
    }
}
