//! A setup as text. Records, flags, settings and the new-game form all speak this, so each game
//! validates its setup in one place.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Seat;
use crate::text::quote;

/// One thing that a game's setup can say.
#[derive(Debug)]
pub(crate) struct SetupOption {
    /// Its key in a record.
    pub(crate) key: &'static str,
    pub(crate) label: &'static str,
    pub(crate) kind: OptionKind,
}

impl SetupOption {
    /// For a game whose number of players can be chosen.
    pub(crate) const SEATS: Self =
        Self { key: "seats", label: "Players", kind: OptionKind::Choice(&["2", "3", "4"]) };
}

/// How a form lets an option be changed.
#[derive(Debug)]
pub(crate) enum OptionKind {
    Number,
    Choice(&'static [&'static str]),
    /// Left to chance, and so not offered.
    Dealt,
}

/// A named set of options worth offering.
#[derive(Debug)]
pub(crate) struct Preset {
    pub(crate) name: &'static str,
    pub(crate) options: &'static [(&'static str, &'static str)],
}

/// Why an option's value cannot be used.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct OptionError {
    pub(crate) key: &'static str,
    pub(crate) reason: String,
}

impl OptionError {
    pub(crate) fn new(key: &'static str, reason: impl ToString) -> Self {
        Self { key, reason: reason.to_string() }
    }
}

/// Option values by key, not yet checked.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub(crate) struct Options(BTreeMap<&'static str, String>);

impl Options {
    pub(crate) fn set(&mut self, key: &'static str, value: impl ToString) {
        self.0.insert(key, value.to_string());
    }

    pub(crate) fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|value| value.trim())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(&key, value)| (key, value.trim()))
    }

    /// These options, with those of `preferred` in place of any that both have.
    pub(crate) fn overridden_by(mut self, preferred: Self) -> Self {
        self.0.extend(preferred.0);
        self
    }

    pub(crate) fn seats(&self) -> Result<usize, OptionError> {
        Ok(self.given_seats()?.unwrap_or(2))
    }

    /// The number of seats, if the options say it. Playing in teams implies four.
    pub(crate) fn given_seats(&self) -> Result<Option<usize>, OptionError> {
        Ok(self
            .number(SetupOption::SEATS.key, 2..=Seat::MOST)?
            .or(self.switch("teams")?.and_then(|teams| teams.then_some(4))))
    }

    /// Gives a seat to each of a list of players, unless the list is empty.
    pub(crate) fn seat(&mut self, players: usize) {
        if players > 0 {
            self.set(SetupOption::SEATS.key, players);
        }
    }

    pub(crate) fn number(
        &self,
        key: &'static str,
        range: RangeInclusive<usize>,
    ) -> Result<Option<usize>, OptionError> {
        self.read(
            key,
            |text| text.parse().ok().filter(|number| range.contains(number)),
            || format!("a number from {} to {}", range.start(), range.end()),
        )
    }

    /// The value that goes with the option's word, in any letter case.
    pub(crate) fn choice<T: Copy>(
        &self,
        key: &'static str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, OptionError> {
        self.read(
            key,
            |text| choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, value)| value),
            || choices.iter().map(|&(word, _)| word).collect::<Vec<_>>().join(" or "),
        )
    }

    pub(crate) fn switch(&self, key: &'static str) -> Result<Option<bool>, OptionError> {
        let parse = |text: &str| match text.to_ascii_lowercase().as_str() {
            "yes" | "true" | "on" => Some(true),
            "no" | "false" | "off" => Some(false),
            _ => None,
        };
        self.read(key, parse, || "yes or no".into())
    }

    fn read<T>(
        &self,
        key: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
        expected: impl FnOnce() -> String,
    ) -> Result<Option<T>, OptionError> {
        let refuse =
            |text| OptionError::new(key, format!("{key} must be {}, not {}", expected(), quote(text)));
        self.get(key).map(|text| parse(text).ok_or_else(|| refuse(text))).transpose()
    }
}

impl<V: ToString> FromIterator<(&'static str, V)> for Options {
    fn from_iter<I: IntoIterator<Item = (&'static str, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(key, value)| (key, value.to_string())).collect())
    }
}
