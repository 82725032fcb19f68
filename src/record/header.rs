//! Reading a record's keys.

use std::sync::Arc;

use strum::VariantArray;

use super::lexer::{Kind, Lexer, Token};
use super::{NEWEST_FORMAT, Record, RecordError, connect_four, decode};
use crate::games::{GameKind, topsy};
use crate::rules::{Numbering, POSITION, ParseNumberingError};
use crate::session::{
    ClockChoice, Ending, ParsePlayerError, ParseReadingError, ParseRepetitionError, ParseTimeControlError,
    Player, Repetition,
};
use crate::text::{list, quote};

const COMMON_KEYS: [&str; 11] = [
    "game",
    "format",
    "players",
    "date",
    "result",
    "repetition",
    "clock",
    "time-left",
    "ending",
    POSITION,
    Numbering::KEY,
];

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
    #[error("a link is to Connect Four on 7x6, with columns from 1, and the key {0} says otherwise")]
    NotConnectFour(&'static str),
    #[error(transparent)]
    Numbering(#[from] ParseNumberingError),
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
        let text = decode(bytes)?;
        let text: Arc<str> = unfold(&text).map_or_else(|| text.into(), Into::into);
        let move_words = any_games_move_words();
        let find =
            |wanted: &str| entries(&text, &move_words).find(|(_, key, _)| key.eq_ignore_ascii_case(wanted));
        // The format comes first: a newer one explains whatever else looks wrong.
        if let Some((token, _, value)) = find("format") {
            check_format(value).map_err(|error| RecordError::at(token.location(), error))?;
        }
        let kind = match find("game") {
            Some((token, _, value)) => {
                value.parse().map_err(|error| RecordError::at(token.location(), error))?
            }
            None => GameKind::default(),
        };
        let mut record =
            Self { kind, repetition: Some(Repetition::Off), text: Arc::clone(&text), ..Self::default() };
        for (token, key, value) in entries(&text, kind.move_words()) {
            let key =
                record.add_entry(key, value).map_err(|error| RecordError::at(token.location(), error))?;
            record.key_locations.insert(key, token.location());
        }
        if let Some(link) = Lexer::new(&text, &move_words).find(|token| matches!(token.kind, Kind::Link(_))) {
            record.follow_a_link().map_err(|error| RecordError::at(link.location(), error))?;
        }
        record.with_any_drawing()
    }

    /// Whether the text says what game it is, by keys, as a link, as a position or as JSON, and so is more than a list of moves.
    pub(crate) fn is_whole_game(text: &str) -> bool {
        let (text, move_words) = (text.replace('\r', "\n"), any_games_move_words());
        unfold(&text).is_some()
            || super::drawn::is_drawn(&text)
            || topsy::json_in(&text).is_some_and(|json| json.is_object())
            || Lexer::new(&text, &move_words)
                .any(|token| matches!(token.kind, Kind::Entry(..) | Kind::Link(_)))
    }

    fn follow_a_link(&mut self) -> Result<(), EntryError> {
        if self.kind != GameKind::Topsy {
            return Err(EntryError::NotConnectFour("game"));
        } else if self.file_numbering.replace(Numbering::FromOne) == Some(Numbering::FromZero) {
            return Err(EntryError::NotConnectFour(Numbering::KEY));
        } else if let Some(key) = self.contradiction(&connect_four()) {
            return Err(EntryError::NotConnectFour(key));
        }
        self.options = connect_four();
        Ok(())
    }

    fn add_entry(&mut self, key: &str, value: &str) -> Result<&'static str, EntryError> {
        let kind = self.kind;
        let keys = || COMMON_KEYS.into_iter().chain(kind.options().iter().map(|option| option.key));
        let key = keys().find(|known| known.eq_ignore_ascii_case(key));
        let key = key.ok_or_else(|| EntryError::UnknownKey(kind.name(), keys().collect()))?;
        if let Some(first) = self.key_locations.get(key).and_then(|location| location.line) {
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
            "ending" => {
                self.endings =
                    value.split(',').map(|text| read_ending(kind, text)).collect::<Result<_, _>>()?
            }
            Numbering::KEY => self.file_numbering = Some(value.parse()?),
            POSITION => self.position = Some(value.to_owned()),
            _ => self.options.set(key, value),
        }
        Ok(key)
    }
}

/// The record that a single line stands for: a position, or keys and moves with semicolons between them.
fn unfold(text: &str) -> Option<String> {
    let line = Some(text.trim()).filter(|line| !line.contains('\n'))?;
    let (head, _) = line.split_once(':')?;
    if head.eq_ignore_ascii_case("game") {
        return line.contains(';').then(|| line.replace(';', "\n"));
    }
    let is_a_position = head.starts_with(|c: char| c.is_ascii_digit())
        && head.chars().all(|c| c.is_ascii_alphanumeric() || c == '×');
    let reads =
        |kind: &&GameKind| kind.position_options(line).is_ok_and(|options| options.iter().next().is_some());
    let kind = GameKind::VARIANTS.iter().find(reads).copied().unwrap_or_default();
    is_a_position.then(|| format!("game: {}\n{POSITION}: {line}", kind.name()))
}

fn any_games_move_words() -> Vec<&'static str> {
    GameKind::VARIANTS.iter().flat_map(|&kind| kind.move_words()).copied().collect()
}

fn entries<'a>(
    text: &'a str,
    move_words: &'a [&'a str],
) -> impl Iterator<Item = (Token<'a>, &'a str, &'a str)> {
    Lexer::new(text, move_words).filter_map(|token| match token.kind {
        Kind::Entry(key, value) => Some((token, key, value)),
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

fn read_ending(kind: GameKind, text: &str) -> Result<Ending, EntryError> {
    let left = |seat, why: &str| Some(Ending::Left(kind.seat_named(seat)?, why.parse().ok()?));
    match text.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        [word] => word.eq_ignore_ascii_case(Ending::AGREED).then_some(Ending::Agreed),
        [one, other] => left(one, other).or_else(|| left(other, one)),
        _ => None,
    }
    .ok_or_else(|| EntryError::Ending(text.trim().into()))
}
