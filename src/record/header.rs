//! Reading a record's keys.

use std::sync::Arc;

use strum::VariantArray;

use super::error::Place;
use super::lexer::{Kind, Lexer, Token};
use super::{NEWEST_FORMAT, Record, RecordError, decode};
use crate::games::{GameKind, with_game};
use crate::rules::{Notation, POSITION};
use crate::session::{
    ClockChoice, Ending, ParsePlayerError, ParseReadingError, ParseRepetitionError, ParseTimeControlError,
    Player, Repetition,
};
use crate::text::{list, quote};

const COMMON_KEYS: [&str; 10] =
    ["game", "format", "players", "date", "result", "repetition", "clock", "time-left", "ending", POSITION];

#[derive(Debug, thiserror::Error)]
enum EntryError {
    #[error(
        "this format is newer than {NEWEST_FORMAT}, the latest that this version reads; upgrade to open it"
    )]
    NewerFormat,
    #[error("format must be a whole number such as 1")]
    NoFormat,
    #[error("unknown key; a {0} record has {keys}", keys = list(.1))]
    UnknownKey(&'static str, Vec<&'static str>),
    #[error("{0} is repeated: it was given on line {1}")]
    Repeated(&'static str, usize),
    #[error("an ending is agreed, or a seat and resigned, timeout or abandoned; not {}", quote(.0))]
    Ending(String),
    #[error(transparent)]
    Players(#[from] ParsePlayerError),
    #[error(transparent)]
    Repetition(#[from] ParseRepetitionError),
    #[error(transparent)]
    Clock(#[from] ParseTimeControlError),
    #[error(transparent)]
    TimeLeft(#[from] ParseReadingError),
}

impl Record {
    /// Reads a record's keys. Its setup and moves are checked by [`Self::open`].
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, RecordError> {
        let text: Arc<str> = decode(bytes)?.into();
        let any_games_words =
            GameKind::VARIANTS.iter().flat_map(|&kind| with_game!(kind, G => G::MOVE_WORDS));
        let move_words: Vec<&str> = any_games_words.copied().collect();
        let find =
            |wanted: &str| entries(&text, &move_words).find(|(_, key, _)| key.eq_ignore_ascii_case(wanted));
        // The format comes first: a newer one explains whatever else looks wrong.
        if let Some((place, _, value)) = find("format") {
            check_format(value).map_err(|error| RecordError::at(place, error))?;
        }
        let kind = match find("game") {
            Some((place, _, value)) => value.parse().map_err(|error| RecordError::at(place, error))?,
            None => GameKind::default(),
        };
        let mut record =
            Self { kind, repetition: Some(Repetition::Off), text: Arc::clone(&text), ..Self::default() };
        with_game!(kind, G => {
            for (place, key, value) in entries(&text, G::MOVE_WORDS) {
                let key = record.add_entry::<G>(key, value).map_err(|error| RecordError::at(place.clone(), error))?;
                record.key_places.insert(key, place);
            }
        });
        Ok(record)
    }

    fn add_entry<G: Notation>(&mut self, key: &str, value: &str) -> Result<&'static str, EntryError> {
        let keys = || COMMON_KEYS.into_iter().chain(G::OPTIONS.iter().map(|option| option.key));
        let key = keys().find(|known| known.eq_ignore_ascii_case(key));
        let key = key.ok_or_else(|| EntryError::UnknownKey(G::NAME, keys().collect()))?;
        if let Some(first) = self.key_places.get(key).and_then(|place| place.line) {
            return Err(EntryError::Repeated(key, first));
        }
        match key {
            // Only the moves and the ending decide the result.
            "game" | "format" | "result" => {}
            "players" | "ending" if value.is_empty() => {}
            "players" => self.players = Player::parse_list(value)?,
            "date" => self.date = Some(value.split_whitespace().collect::<Vec<_>>().join(" ")),
            "repetition" => self.repetition = Some(value.parse()?),
            "clock" => self.clock = value.parse::<ClockChoice>()?.0,
            "time-left" => self.time_left = Some(value.parse()?),
            "ending" => self.endings = value.split(',').map(read_ending::<G>).collect::<Result<_, _>>()?,
            POSITION => self.position = Some(value.to_owned()),
            _ => self.options.set(key, value),
        }
        Ok(key)
    }
}

fn entries<'a>(text: &'a str, move_words: &'a [&str]) -> impl Iterator<Item = (Place, &'a str, &'a str)> {
    Lexer::new(text, move_words).filter_map(|Token { line, text, kind }| match kind {
        Kind::Entry(key, value) => Some((Place::new(line, text), key, value)),
        _ => None,
    })
}

fn check_format(value: &str) -> Result<(), EntryError> {
    match value.parse::<u64>() {
        Ok(format) if format > NEWEST_FORMAT.into() => Err(EntryError::NewerFormat),
        Ok(1..) => Ok(()),
        _ => Err(EntryError::NoFormat),
    }
}

fn read_ending<G: Notation>(text: &str) -> Result<Ending, EntryError> {
    let left = |seat, why: &str| Some(Ending::Left(G::seat_named(seat)?, why.parse().ok()?));
    match text.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        [word] => word.eq_ignore_ascii_case(Ending::AGREED).then_some(Ending::Agreed),
        [one, other] => left(one, other).or_else(|| left(other, one)),
        _ => None,
    }
    .ok_or_else(|| EntryError::Ending(text.trim().into()))
}
