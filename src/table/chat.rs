//! Chat and names, which are the only text of their own that guests can show to anyone.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Effect, News, Role, Table, TableError};
use crate::person::PersonId;
use crate::session::{Command, Player};
use crate::text::{has_ink, one_line};
use crate::time::Time;

pub(crate) const LONGEST_CHAT_LINE: usize = 200;
pub(crate) const LINES_KEPT: usize = 100;
/// One person may send at most so many lines, names and offers of a rematch within so long.
pub(super) const MOST_LINES: (usize, Duration) = (5, Duration::from_secs(10));

#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct ChatLine {
    pub(crate) speaker: String,
    pub(crate) text: String,
    pub(crate) is_from_a_watcher: bool,
    /// Whether the players have yet to hear it. A watcher's line may be advice, so it waits for the game's end.
    pub(super) is_held_back: bool,
}

/// The latest lines, the newest last.
pub(super) type Chat = VecDeque<ChatLine>;

impl ChatLine {
    /// A line that everyone may hear at once.
    pub(crate) const fn new(speaker: String, text: String) -> Self {
        Self { speaker, text, is_from_a_watcher: false, is_held_back: false }
    }

    pub(super) fn is_for(&self, role: Role) -> bool {
        !self.is_held_back || role == Role::Watcher
    }
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} says: {}", self.speaker, self.text)
    }
}

/// When someone last said something, as far back as the limit on that looks.
#[derive(Clone, Default)]
pub(crate) struct ChatRate(VecDeque<Time>);

impl ChatRate {
    /// Counts one more line, unless it would be too many.
    pub(crate) fn count(&mut self, now: Time) -> Result<(), TableError> {
        self.0.retain(|&time| now < time + MOST_LINES.1);
        if self.0.len() >= MOST_LINES.0 {
            return Err(TableError::TooFast);
        }
        self.0.push_back(now);
        Ok(())
    }
}

/// A line as the others are to see it. It is measured once its control characters are spelled out.
pub(crate) fn chat_text(typed: &str) -> Result<String, TableError> {
    let text = one_line(typed);
    match text.chars().count() {
        _ if !has_ink(&text) => Err(TableError::NothingSaid),
        length if length > LONGEST_CHAT_LINE => Err(TableError::TooLong(length)),
        _ => Ok(text),
    }
}

impl Table {
    pub(super) fn count_a_line(&mut self, id: PersonId) -> Result<(), TableError> {
        self.people.get_mut(&id).ok_or(TableError::Gone)?.chat_rate.count(self.clock.now())
    }

    pub(super) fn say(&mut self, id: PersonId, text: &str) -> Result<(), TableError> {
        let text = chat_text(text)?;
        self.count_a_line(id)?;
        let person = self.people.get(&id).ok_or(TableError::Gone)?;
        let speaker = match (self.seats_of(id).next(), person.role, &person.name) {
            (Some(seat), ..) => self.session.full_name(seat),
            (None, Role::Host, _) => "Host".into(),
            (None, _, Some(name)) => format!("{name} (watching)"),
            (None, _, None) => "A watcher".into(),
        };
        let is_from_a_watcher = person.role == Role::Watcher;
        let line =
            ChatLine { speaker, text, is_from_a_watcher, is_held_back: is_from_a_watcher && !self.is_over() };
        self.tell_news(&News::Said(line.clone(), Some(id)), |_, role| line.is_for(role));
        self.chat.push_back(line);
        if self.chat.len() > LINES_KEPT {
            // Watchers must not push out what one player has left for another.
            let oldest = self.chat.iter().position(|line| line.is_held_back).filter(|_| is_from_a_watcher);
            self.chat.remove(oldest.unwrap_or(0));
        }
        self.store(Effect::StoreTable);
        Ok(())
    }

    /// Lets the players hear what the watchers said during the game.
    pub(super) fn release_chat(&mut self) {
        for index in 0..self.chat.len() {
            if std::mem::take(&mut self.chat[index].is_held_back) {
                self.tell_news(&News::Said(self.chat[index].clone(), None), |_, role| role != Role::Watcher);
            }
        }
    }

    pub(super) fn take_name(&mut self, id: PersonId, text: &str) -> Result<(), TableError> {
        let player: Player = text.parse()?;
        if player.is_computer() {
            return Err(TableError::ComputersName);
        } else if player != Player::Someone {
            self.count_a_line(id)?;
            if let Some(seat) = self.seats_of(id).next() {
                self.commit(Command::Seat(seat, player.clone()))?;
            }
        }
        let person = self.people.get_mut(&id).ok_or(TableError::Gone)?;
        (person.name, person.was_asked_a_name) = (player.title().or(person.name.take()), true);
        Ok(())
    }
}
