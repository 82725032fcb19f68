//! Sorting a record's lines into comments, keys and moves.

use super::{FORMAT, Line, Record, RecordError, decode};
use crate::game::Notation;
use crate::games::{GameKind, with_game};
use crate::session::{Player, Repetition};
use crate::text::list;

const COMMON_KEYS: [&str; 6] = ["game", "format", "players", "date", "result", "repetition"];

impl Record {
    /// Reads a record's keys. Its setup and moves are checked by [`Self::open`].
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, RecordError> {
        let lines = decode::lines(bytes)?;
        let find = |wanted: &str| {
            let mut entries = lines.iter().filter_map(|line| Some((line, split_entry(line)?)));
            entries
                .find(|(_, (key, _))| key.eq_ignore_ascii_case(wanted))
                .map(|(line, (_, value))| (line, value))
        };
        // The format comes first: a newer one explains whatever else looks wrong.
        if let Some((line, value)) = find("format") {
            check_format(value).map_err(|reason| RecordError::at(line, reason))?;
        }
        let kind = match find("game") {
            Some((line, value)) => value.parse().map_err(|reason| RecordError::at(line, reason))?,
            None => GameKind::default(),
        };
        let mut record = Self { kind, repetition: Some(Repetition::Off), ..Self::default() };
        for line in lines {
            with_game!(kind, G => record.add_line::<G>(line))?;
        }
        Ok(record)
    }

    fn add_line<G: Notation>(&mut self, line: Line) -> Result<(), RecordError> {
        let is_move = |word: &str| G::MOVE_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
        match split_entry(&line) {
            _ if line.text.starts_with('#') => self.comments.push(line),
            Some((key, value)) if !is_move(key) => {
                let key = self.add_entry::<G>(key, value).map_err(|reason| RecordError::at(&line, reason))?;
                self.key_lines.insert(key, line);
            }
            _ => self.move_lines.push(line),
        }
        Ok(())
    }

    fn add_entry<G: Notation>(&mut self, key: &str, value: &str) -> Result<&'static str, String> {
        let keys = || COMMON_KEYS.into_iter().chain(G::OPTIONS.iter().map(|option| option.key));
        let key = keys().find(|known| known.eq_ignore_ascii_case(key));
        let key = key.ok_or_else(|| format!("unknown key; a {} record has {}", G::NAME, list(keys())))?;
        if let Some(first) = self.key_lines.get(key).and_then(|line| line.number) {
            return Err(format!("{key} is repeated: it was given on line {first}"));
        }
        match key {
            "game" | "format" => {}
            "players" if value.is_empty() => {}
            "players" => self.players = Player::parse_list(value)?,
            "date" => self.date = Some(value.split_whitespace().collect::<Vec<_>>().join(" ")),
            // Only the moves decide it.
            "result" => {}
            "repetition" => self.repetition = Some(value.parse()?),
            _ => self.options.set(key, value),
        }
        Ok(key)
    }
}

/// `key: value`, where the key starts with a letter.
fn split_entry(line: &Line) -> Option<(&str, &str)> {
    let (key, value) = line.text.split_once(':')?;
    let is_word = key.starts_with(char::is_alphabetic)
        && key.chars().all(|c| c.is_alphabetic() || c.is_whitespace() || c == '-' || c == '_');
    is_word.then(|| (key.trim_end(), value.trim_start()))
}

fn check_format(value: &str) -> Result<(), String> {
    match value.parse::<u64>() {
        Ok(format) if format > FORMAT.into() => Err(format!(
            "this format is newer than {FORMAT}, the latest that this version reads; upgrade to open it"
        )),
        Ok(1..) => Ok(()),
        _ => Err(format!("format must be a whole number such as {FORMAT}")),
    }
}
