//! Chat and names, which are the only text of their own that guests can show to anyone.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::listeners::Party;
use super::{News, Table, TableError};
use crate::bots::Bot;
use crate::rules::Ignore;
use crate::session::{Command, Player};
use crate::text::one_line;

pub(crate) const LONGEST_CHAT_LINE: usize = 200;
/// So many lines, names and offers of a rematch within so long.
pub(super) const PACE: (usize, Duration) = (5, Duration::from_secs(10));
pub(super) const LINES_KEPT: usize = 100;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct ChatLine {
    pub(crate) speaker: String,
    pub(crate) text: String,
    /// It may be advice, so the players hear it only after the game.
    pub(crate) is_from_a_watcher: bool,
}

#[derive(Default)]
pub(super) struct Chat {
    /// The latest lines, each with whether the players have yet to hear it.
    lines: VecDeque<(ChatLine, bool)>,
    voices: BTreeMap<Party, Voice>,
}

#[derive(Default)]
struct Voice {
    /// A seat's name is in the session instead.
    name: Option<String>,
    was_asked_a_name: bool,
    spoke_at: VecDeque<Duration>,
}

impl Chat {
    pub(super) fn heard_by(&self, party: Party) -> VecDeque<ChatLine> {
        let heard = self.lines.iter().filter(|(_, is_held)| !is_held || matches!(party, Party::Watcher(_)));
        heard.map(|(line, _)| line.clone()).collect()
    }

    pub(super) fn forget(&mut self, party: Party) {
        self.voices.remove(&party);
    }

    pub(super) fn was_asked_a_name(&self, party: Party) -> bool {
        self.voices.get(&party).is_some_and(|voice| voice.was_asked_a_name)
    }

    pub(super) fn keep_pace<Illegal>(
        &mut self,
        party: Party,
        now: Duration,
    ) -> Result<(), TableError<Illegal>> {
        let spoke_at = &mut self.voices.entry(party).or_default().spoke_at;
        spoke_at.retain(|&time| now < time + PACE.1);
        if spoke_at.len() >= PACE.0 {
            return Err(TableError::TooFast);
        }
        spoke_at.push_back(now);
        Ok(())
    }
}

impl<G: Bot> Table<G> {
    pub(super) fn say(&mut self, party: Party, text: &str) -> Result<(), TableError<G::Illegal>> {
        self.hosting.ok_or(TableError::NotHosted)?;
        // Measured once its control characters are spelled out, since that is what the others see.
        let text = one_line(text);
        match text.chars().count() {
            0 => return Err(TableError::NothingSaid),
            length if length > LONGEST_CHAT_LINE => return Err(TableError::TooLong(length)),
            _ => self.chat.keep_pace(party, self.clock.now())?,
        }
        let name = self.chat.voices.get(&party).and_then(|voice| voice.name.as_deref());
        let speaker = match (self.seats_of(party).next(), party, name) {
            (Some(seat), ..) => self.session.full_name(seat),
            (None, Party::Keyboard, _) => "Host".into(),
            (None, _, Some(name)) => format!("{name} (watching)"),
            (None, _, None) => "A watcher".into(),
        };
        let line = ChatLine { speaker, text, is_from_a_watcher: matches!(party, Party::Watcher(_)) };
        let is_held = line.is_from_a_watcher && !self.session.status().is_over();
        self.listeners
            .tell(&News::Said(line.clone()), |other| !is_held || matches!(other, Party::Watcher(_)));
        self.chat.lines.push_back((line, is_held));
        self.chat.lines.drain(..self.chat.lines.len().saturating_sub(LINES_KEPT));
        Ok(())
    }

    /// Lets the players hear what the watchers said, once the game is over.
    pub(super) fn release_chat(&mut self) {
        for (line, is_held) in self.chat.lines.iter_mut().filter(|(_, is_held)| *is_held) {
            *is_held = false;
            self.listeners.tell(&News::Said(line.clone()), |party| !matches!(party, Party::Watcher(_)));
        }
    }

    /// No text at all leaves the name as it is, and counts as an answer.
    pub(super) fn take_name(&mut self, party: Party, text: &str) -> Result<(), TableError<G::Illegal>> {
        self.hosting.ok_or(TableError::NotHosted)?;
        let player: Player = text.parse()?;
        if player.is_computer() {
            return Err(TableError::ComputersName);
        } else if player != Player::Someone {
            self.chat.keep_pace(party, self.clock.now())?;
            if let Some(seat) = self.seats_of(party).next() {
                self.session.apply(Command::Seat(seat, player.clone()), &mut Ignore)?;
                self.announce(&Command::Seat(seat, player.clone()));
            }
        }
        let voice = self.chat.voices.entry(party).or_default();
        (voice.name, voice.was_asked_a_name) = (player.title().or(voice.name.take()), true);
        Ok(())
    }
}
