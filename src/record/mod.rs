//! Games as text. A new game is a record too, built from flags or a form instead of read from a file.

mod decode;
mod doubt;
mod drawn;
mod error;
mod header;
mod lexer;
mod link;
mod move_numbers;
#[cfg(test)]
mod pasted_tests;
mod replay;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

#[cfg(unix)]
pub(crate) use decode::MOST_BYTES;
pub(crate) use decode::{check_length, decode, read_limited};
pub(crate) use doubt::Doubt;
pub(crate) use error::RecordError;
use jiff::civil::DateTime;
pub(crate) use link::{connect_four, moves_in_link};
pub(crate) use replay::OnProgress;
use strum::VariantArray;
pub(crate) use write::{identity, write, write_line};

use self::error::Location;
use self::replay::Replay;
use crate::games::{AnyPosition, AnySetup, GameKind, topsy};
use crate::rules::{Game, Numbering, OptionError, Options, POSITION};
use crate::session::{Ending, Fairness, Player, Reading, Repetition, Session, Terms, TimeControl, Unrated};
use crate::text::{count, sentence};

/// A game is written in the newest format only if it needs to be.
const NEWEST_FORMAT: u32 = 2;
/// Fairness is written as remarks and not as keys, so that a record needs no newer format for it.
const HELPED: &str = "# Played with undo or the coach's help.";

/// A game described but not yet checked against its rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub(crate) kind: GameKind,
    pub(crate) options: Options,
    /// Empty when nobody is named.
    pub(crate) players: Vec<Player>,
    /// `None` leaves it to who is seated. A record that was read always says.
    pub(crate) repetition: Option<Repetition>,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) position: Option<String>,
    pub(crate) date: Option<String>,
    /// Whether a new game is to leave the player's rating alone.
    pub(crate) is_casual: bool,
    /// Moves that follow those of the file, if there is one.
    pub(crate) moves: String,
    /// How the players name columns, in those moves too, if they have said.
    pub(crate) numbering: Option<Numbering>,
    /// How the file names them, if it says.
    file_numbering: Option<Numbering>,
    time_left: Option<Reading>,
    endings: Vec<Ending>,
    key_locations: BTreeMap<&'static str, Location>,
    /// What reading the text has already given cause to doubt.
    doubts: Vec<Doubt>,
    /// The whole file.
    text: Arc<str>,
}

/// What a record holds besides the game, kept so that writing it back loses nothing.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub(crate) struct Notes {
    pub(crate) date: Option<String>,
    /// The lines that start with `#`, run together by the number of moves before them.
    remarks: BTreeMap<usize, String>,
    /// To be told to whoever opened it, and never written.
    pub(crate) doubts: Vec<Doubt>,
}

/// A date and time as a record's header has it.
pub(crate) fn write_date(time: DateTime) -> String {
    time.strftime("%Y-%m-%d %H:%M").to_string()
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

    /// A game with no moves, and with a session's rules, players and clock.
    pub(crate) fn new_like(session: &Session) -> Self {
        let repetition = Some(session.referee().repetition());
        let record =
            Self::new(session.kind(), session.setup().options(), session.players().to_vec(), repetition);
        Self { clock: session.terms().clock, ..record }
    }

    /// The same new game, with whatever it leaves to chance or to the number of players settled.
    pub(crate) fn dealt(&self, seed: u64) -> Self {
        let mut record = self.clone();
        self.kind.deal(&mut record.options, self.players.len(), seed);
        record
    }

    /// The game that a person's text describes: a record, a link, a position, or else moves from this game's start. This game
    /// gives whatever the text leaves open about who plays.
    pub(crate) fn with_text(self, text: &str) -> Result<Self, RecordError> {
        if !Self::is_whole_game(text) {
            return Ok(Self { moves: text.into(), ..self });
        } else if drawn::is_drawn(text) && !text.trim_start().starts_with('{') {
            let as_moves = Self { moves: text.into(), ..self.clone() };
            if as_moves.open().is_ok() {
                return Ok(as_moves.doubting_that_it_is_moves(text));
            }
        }
        let mut record = Self { numbering: self.numbering, ..Self::parse(text.as_bytes())? };
        let seats = record.setup().map(|setup| AnyPosition::seats(&setup));
        if record.players.is_empty() && seats == Ok(self.players.len()) {
            record.players = self.players;
        }
        if !record.key_locations.contains_key("repetition") {
            record.repetition = self.repetition.filter(|_| record.kind == self.kind);
        }
        Ok(record)
    }

    /// The first of `others` that says something else about the game than this record's own options do.
    pub(crate) fn contradiction(&self, others: &Options) -> Option<&'static str> {
        let settled = |options: Options| self.kind.read_setup(&options).map(|setup| setup.options());
        let ours = settled(others.clone().overridden_by(self.options.clone()));
        let differs = |&(key, value): &(&'static str, &str)| {
            let theirs = Options::from_iter([(key, value)]);
            settled(others.clone().overridden_by(self.options.clone()).overridden_by(theirs)) != ours
        };
        others.iter().find(differs).map(|(key, _)| key)
    }

    pub(crate) fn has_a_file(&self) -> bool {
        !self.text.is_empty()
    }

    /// Whether it says that the game is over, which only a replay can confirm.
    pub(crate) fn claims_a_result(&self) -> bool {
        self.key_locations.contains_key("result")
    }

    /// Replays the record through its game's rules.
    pub(crate) fn open(&self) -> Result<(Session, Notes), RecordError> {
        self.open_watched(&mut |_| ControlFlow::Continue(()))
    }

    /// For a record that may be long. If `progress` breaks off, that is an error.
    pub(crate) fn open_watched(&self, progress: OnProgress<'_>) -> Result<(Session, Notes), RecordError> {
        let terms = self.terms().map_err(|error| self.blame(error))?;
        let assumed = self.position.as_deref().and_then(topsy::assumptions).map(Doubt::Assumed);
        let doubts = self.doubts.iter().cloned().chain(assumed).collect();
        let mut replay =
            Replay::new(terms, Notes { date: self.date.clone(), doubts, ..Notes::default() }, progress);
        replay.read_file(&self.text, self.file_numbering)?;
        if !self.moves.is_empty() {
            replay.read_moves(&self.moves, self.numbering)?;
        }
        let (mut session, mut notes) = replay.finish()?;
        let mut fairness = notes.take_fairness();
        fairness.unrated = fairness.unrated.or(self.is_casual.then_some(Unrated::Casual));
        session
            .restore(self.time_left, &self.endings, fairness)
            .map_err(|refusal| self.blame(OptionError::new("ending", refusal)))?;
        Ok((session, notes))
    }

    fn terms(&self) -> Result<Terms, OptionError> {
        let setup = self.setup()?.numbered(self.numbering.unwrap_or_default());
        let (seats, named) = (AnyPosition::seats(&setup), self.players.len());
        if named != 0 && named != seats {
            let reason =
                format!("this game has {seats} seats, but the list names {}", count(named, "player"));
            return Err(OptionError::new("players", reason));
        }
        if !self.kind.can_repeat() && self.repetition.is_some_and(|rule| rule != Repetition::Off) {
            return Err(OptionError::new(
                "repetition",
                format!("{} has no repetition rule", self.kind.name()),
            ));
        }
        if self.time_left.is_some() && self.clock.is_none() {
            return Err(OptionError::new("time-left", "it needs the key clock"));
        }
        let position = self.position.as_ref().map(|text| setup.read_position(text)).transpose()?;
        Ok(Terms {
            setup,
            position,
            players: self.players.clone(),
            repetition: self.repetition,
            clock: self.clock,
        })
    }

    /// A set-up position brings options of its own, which no key may contradict.
    fn setup(&self) -> Result<AnySetup, OptionError> {
        let Some(text) = &self.position else { return self.kind.read_setup(&self.options) };
        let implied = self.kind.position_options(text)?;
        let setup =
            self.kind.read_setup(&self.options.clone().overridden_by(implied.clone())).map_err(|error| {
                OptionError { key: implied.get(error.key).map_or(error.key, |_| POSITION), ..error }
            })?;
        let as_given = self.kind.read_setup(&implied.overridden_by(self.options.clone()))?;
        let (wanted, given) = (setup.options(), as_given.options());
        match wanted.iter().find(|&(key, value)| given.get(key) != Some(value)) {
            Some((key, value)) => Err(OptionError::new(key, format!("the position is for {key} {value}"))),
            None => Ok(setup),
        }
    }

    /// An absent key is at fault when its default does not suit the keys that are there.
    fn blame(&self, OptionError { key, reason }: OptionError) -> RecordError {
        let given = self.kind.options().iter().filter_map(|option| self.key_locations.get(option.key));
        let location = self
            .key_locations
            .get(key)
            .or(given.max_by_key(|location| location.line))
            .or(self.key_locations.get("game"));
        let mut error = RecordError::at(location.cloned(), reason);
        error.key = Some(key);
        error
    }
}

fn unrated_remark(reason: Unrated) -> String {
    format!("# Unrated: {}.", reason.words())
}

impl Notes {
    /// Its doubts, as sentences for a message line.
    pub(crate) fn warning(&self) -> Option<String> {
        self.doubts.iter().map(sentence).reduce(|first, second| first + " " + &second)
    }

    /// Takes the remarks that the program wrote from among those that people did.
    fn take_fairness(&mut self) -> Fairness {
        let mut fairness = Fairness::default();
        for line in self.remarks.remove(&0).unwrap_or_default().lines() {
            match Unrated::VARIANTS.iter().find(|&&reason| unrated_remark(reason) == line) {
                Some(&reason) => fairness.unrated = fairness.unrated.or(Some(reason)),
                None if line == HELPED => fairness.had_help = true,
                None => self.keep(0, line),
            }
        }
        fairness
    }

    fn keep(&mut self, moves_before: usize, remark: &str) {
        let lines = self.remarks.entry(moves_before).or_default();
        lines.push_str(remark);
        lines.push('\n');
    }
}
