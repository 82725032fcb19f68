//! The choices last made on screen. Flags win over them.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Settings;
use super::choice::{Choice, Setting};
use super::file_shelf::Document;
use crate::games::GameKind;
use crate::record::Record;
use crate::rules::{OptionKind, Options};
use crate::session::{Level, Player};

/// Values are spelled as their flags take them. One that no longer reads is passed over.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub(crate) struct Preferences {
    name: Option<String>,
    /// Earlier releases kept the theme here. It stands until another is chosen.
    theme: Option<String>,
    /// By the names of their settings.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    choices: BTreeMap<String, Choice>,
    pub(crate) level: Option<Level>,
    /// By game, the indexes of the seats last given to the computer.
    pub(crate) computer_seats: BTreeMap<GameKind, Vec<usize>>,
    options: BTreeMap<GameKind, BTreeMap<String, String>>,
    last_game: Option<LastGame>,
    /// The last day on which the program opened with a reminder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reminded: Option<Date>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
struct LastGame {
    game: GameKind,
    players: Vec<String>,
    clock: Option<String>,
    repetition: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    casual: bool,
}

impl Document for Preferences {
    const NAME: &str = "preferences";

    fn catch_up(&mut self, waiting: Self) {
        let Self { name, theme, choices, level, computer_seats, options, last_game, reminded } = waiting;
        self.reminded = reminded.max(self.reminded);
        self.name = name.or(self.name.take());
        self.theme = theme.or(self.theme.take());
        self.choices.extend(choices);
        self.level = level.or(self.level);
        self.last_game = last_game.or(self.last_game.take());
        self.computer_seats.extend(computer_seats);
        self.options.extend(options);
    }
}

impl Preferences {
    /// What was chosen on screen for a setting, unless a flag or a later change to the settings file overrules it.
    pub(crate) fn choice(&self, setting: Setting, settings: &Settings) -> Option<String> {
        let earlier = || {
            self.theme
                .clone()
                .filter(|_| setting == Setting::Theme)
                .map(|value| Choice { value, in_place_of: None })
        };
        let Choice { value, in_place_of } =
            self.choices.get(&setting.to_string()).cloned().or_else(earlier)?;
        (!settings.flagged.contains(&setting) && settings.written(setting) == in_place_of).then_some(value)
    }

    pub(crate) fn choose(&mut self, setting: Setting, value: &str, settings: &Settings) {
        self.choices.insert(
            setting.to_string(),
            Choice { value: value.into(), in_place_of: settings.written(setting) },
        );
    }

    /// The player, by name if one is known.
    pub(crate) fn person(&self) -> Player {
        self.name
            .as_ref()
            .and_then(|name| name.parse().ok())
            .filter(|player: &Player| !player.is_computer())
            .unwrap_or_default()
    }

    /// `people` are those at this keyboard.
    pub(crate) fn remember_name(&mut self, people: &[&Player]) {
        match people {
            [only] => self.name = only.title(),
            _ => self.name = self.name.take().or_else(|| people.iter().find_map(|person| person.title())),
        }
    }

    pub(crate) fn remember_game(&mut self, record: &Record) {
        self.level = record.players.iter().find_map(Player::level).or(self.level);
        self.options.insert(
            record.kind,
            record.options.iter().map(|(key, value)| (key.into(), value.into())).collect(),
        );
        self.last_game = Some(LastGame {
            game: record.kind,
            players: record.players.iter().map(Player::to_string).collect(),
            clock: record.clock.map(|clock| clock.to_string()),
            repetition: record.repetition.map(|rule| rule.to_string()),
            casual: record.is_casual,
        });
    }

    /// The setup that a game's form starts from.
    pub(crate) fn options(&self, kind: GameKind, settings: &Settings) -> Options {
        let chosen = kind.options().iter().filter(|option| !matches!(option.kind, OptionKind::Dealt));
        let remembered =
            chosen.filter_map(|option| Some((option.key, self.options.get(&kind)?.get(option.key)?)));
        let is_clean = |(_, value): &(&str, &String)| value.chars().all(|c| c.is_ascii_alphanumeric());
        Options::from_iter(remembered.filter(is_clean)).overridden_by(settings.options(kind))
    }

    /// The game last started from the form, but for whatever the settings say.
    pub(crate) fn last_game(&self, settings: &Settings) -> Option<Record> {
        let LastGame { game, players, clock, repetition, casual } = self.last_game.as_ref()?;
        let players = match settings.players.as_slice() {
            [] => players.iter().map(|player| player.parse().unwrap_or_default()).collect(),
            given => given.to_vec(),
        };
        let repetition = settings.repetition_for(*game).or_else(|| repetition.as_ref()?.parse().ok());
        let mut record = Record::new(*game, self.options(*game, settings), players, repetition);
        record.clock = settings.clock.or_else(|| clock.as_ref()?.parse().ok());
        record.is_casual = *casual;
        Some(record)
    }
}
