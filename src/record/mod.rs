//! Games as text. A new game is a record too, built from flags or a form instead of read from a file.

mod decode;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use decode::{check_length, decode, read_limited};
pub(crate) use write::write;

use crate::game::{Ignore, Notation, OptionError, Options};
use crate::games::{GameKind, with_game};
use crate::session::{Command, Player, Repetition, Session};
use crate::text::{count, quote};

/// The newest format, which is the one written.
const FORMAT: u32 = 1;

/// A game described but not yet checked against its rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub(crate) kind: GameKind,
    pub(crate) options: Options,
    /// Empty when nobody is named.
    pub(crate) players: Vec<Player>,
    /// `None` leaves it to who is seated. A record that was read always says.
    pub(crate) repetition: Option<Repetition>,
    date: Option<String>,
    key_lines: BTreeMap<&'static str, Line>,
    move_lines: Vec<Line>,
    comments: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    /// From 1, for a line of a file.
    number: Option<usize>,
    text: String,
}

/// What a record holds besides the game, kept so that writing it back loses nothing.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub(crate) struct Notes {
    pub(crate) date: Option<String>,
    /// Comment lines that stood before the first move.
    heading: Vec<String>,
    /// Later comment lines, each with the number of moves before it.
    remarks: Vec<(usize, String)>,
}

/// Why a record was refused.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) struct RecordError {
    line: Option<usize>,
    text: Option<String>,
    reason: String,
    /// The key at fault, for a form to point at.
    pub(crate) key: Option<&'static str>,
}

impl RecordError {
    fn new(reason: impl ToString) -> Self {
        Self { line: None, text: None, reason: reason.to_string(), key: None }
    }

    fn at(line: &Line, reason: impl ToString) -> Self {
        Self { line: line.number, text: Some(quote(&line.text)), ..Self::new(reason) }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, &self.text) {
            (Some(line), Some(text)) => write!(f, "line {line}, {text}: {}", self.reason),
            (Some(line), None) => write!(f, "line {line}: {}", self.reason),
            (None, Some(text)) => write!(f, "{text}: {}", self.reason),
            (None, None) => f.write_str(&self.reason),
        }
    }
}

impl Record {
    /// A game with no moves.
    pub(crate) fn new(
        kind: GameKind,
        options: Options,
        players: Vec<Player>,
        repetition: Option<Repetition>,
    ) -> Self {
        Self { kind, options, players, repetition, ..Self::default() }
    }

    /// The same new game, with whatever it leaves to chance or to the number of players settled.
    pub(crate) fn dealt(&self, seed: u64) -> Self {
        let mut record = self.clone();
        with_game!(self.kind, G => G::deal(&mut record.options, self.players.len(), seed));
        record
    }

    pub(crate) fn add_moves(&mut self, text: &str) {
        self.move_lines.push(Line { number: None, text: text.to_owned() });
    }

    /// Replays the record through the rules of `G`, which must be the game of its `kind`.
    pub(crate) fn open<G: Notation>(&self) -> Result<(Session<G>, Notes), RecordError> {
        let setup = self.setup::<G>().map_err(|OptionError { key, reason }| {
            let error = match self.key_lines.get(key) {
                Some(line) => RecordError::at(line, reason),
                None => self.blame_the_setup::<G>(reason),
            };
            RecordError { key: Some(key), ..error }
        })?;
        let mut session = Session::<G>::new(setup, self.players.clone(), self.repetition);
        let mut notes = Notes { date: self.date.clone(), ..Notes::default() };
        let mut comments = self.comments.iter().peekable();
        for line in &self.move_lines {
            while let Some(comment) = comments.next_if(|comment| comment.number < line.number) {
                notes.keep(session.turns().len(), comment);
            }
            for text in G::split_moves(&line.text) {
                play(&mut session, text).map_err(|reason| RecordError {
                    text: Some(format!("move {}, {}", session.turns().len() + 1, quote(text))),
                    ..RecordError::at(line, reason)
                })?;
            }
        }
        for comment in comments {
            notes.keep(session.turns().len(), comment);
        }
        Ok((session, notes))
    }

    fn setup<G: Notation>(&self) -> Result<G::Setup, OptionError> {
        let setup = G::read_setup(&self.options)?;
        let (seats, named) = (G::seats(&setup), self.players.len());
        if named != 0 && named != seats {
            let reason =
                format!("this game has {seats} seats, but the list names {}", count(named, "player"));
            return Err(OptionError::new("players", reason));
        }
        if !G::CAN_REPEAT && self.repetition.is_some_and(|rule| rule != Repetition::Off) {
            return Err(OptionError::new("repetition", format!("{} has no repetition rule", G::NAME)));
        }
        Ok(setup)
    }

    /// An absent key is at fault when its default does not suit the keys that are there.
    fn blame_the_setup<G: Notation>(&self, reason: String) -> RecordError {
        let given = G::OPTIONS.iter().filter_map(|option| self.key_lines.get(option.key));
        match given.max_by_key(|line| line.number).or(self.key_lines.get("game")) {
            Some(line) => RecordError::at(line, reason),
            None => RecordError::new(reason),
        }
    }
}

fn play<G: Notation>(session: &mut Session<G>, text: &str) -> Result<(), String> {
    let mv = G::read_move(session.setup(), text).map_err(|error| error.to_string())?;
    session.apply(Command::Play(mv), &mut Ignore).map_err(|refusal| refusal.to_string())
}

impl Notes {
    fn keep(&mut self, moves_before: usize, comment: &Line) {
        match moves_before {
            0 => self.heading.push(comment.text.clone()),
            _ => self.remarks.push((moves_before, comment.text.clone())),
        }
    }
}
