//! Why the club did nothing.

use super::attendance::{MOST_CONNECTIONS, MOST_FOR_A_MEMBER};
use super::challenges::{MOST_CHALLENGES, MOST_GAMES};
use super::leagues::MOST_PLAYERS;
use super::members::MOST_KEYS;
use super::name::NameError;
use super::{Farewell, GameNumber, MOST_JOINERS, Name};
use crate::flags::ForeignFlag;
use crate::record::RecordError;
use crate::rules::OptionError;
use crate::table::TableError;
use crate::text::{printable, quote};

pub(super) type Result<T, E = ClubError> = std::result::Result<T, E>;

/// Each is a clause of one line, and names no file.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum ClubError {
    #[error("the club's database cannot be used ({0}), so nothing was changed")]
    Database(String),
    #[error("game {0} cannot be read: {1}")]
    DamagedGame(GameNumber, String),
    #[error("a member's {0} cannot be read: {1}")]
    DamagedDocument(&'static str, String),
    #[error("the system gave no random numbers: {0}")]
    NoChance(String),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Flag(#[from] ForeignFlag),
    #[error(transparent)]
    SentAway(#[from] Farewell),
    /// What the rules say of a setup or a move.
    #[error("{0}")]
    Rules(String),

    #[error("there is no member called {}", quote(.0))]
    NoSuchMember(String),
    #[error("there is already a member called {0}")]
    NameTaken(Name),
    #[error("only members can do that; join the club first")]
    Visitor,
    #[error("you are a member already")]
    AlreadyAMember,
    #[error("that key is already in use at this club")]
    KeyTaken,
    #[error("you have no key {}", quote(.0))]
    NoSuchKey(String),

    #[error("there is no game or challenge {0}")]
    NoSuchGame(GameNumber),
    #[error("game {0} has not begun: it is still a challenge")]
    NotBegun(GameNumber),
    #[error("challenge {0} was declined, or has lapsed")]
    Dropped(GameNumber),
    #[error("challenge {0} is not for you")]
    NotForYou(GameNumber),
    #[error("challenge {0} is waiting for others to accept it")]
    AlreadyAccepted(GameNumber),
    #[error("{0} would have two seats")]
    SeatedTwice(Name),
    #[error("you cannot challenge yourself")]
    Oneself,
    #[error("a game has a clock or a pace, and not both")]
    ClockAndPace,
    #[error("the record shows the whole deal, so it waits for the game to end")]
    SecretRecord,
    #[error("no other game is waiting for you")]
    NothingWaits,

    #[error("there is already a league called {0}")]
    LeagueTaken(Name),
    #[error("there is no league called {}", quote(.0))]
    NoSuchLeague(String),
    #[error("a league has from 2 to {MOST_PLAYERS} players")]
    LeagueSize,

    #[error("the club is full: it takes {MOST_CONNECTIONS} connections at once")]
    ClubFull,
    #[error("you have {MOST_FOR_A_MEMBER} connections already; close one of them first")]
    TooManyConnections,
    #[error("{0} has {MOST_GAMES} games in play, which is the most that a member may have")]
    TooManyGames(Name),
    #[error("you have made {MOST_CHALLENGES} challenges that are still open; withdraw one first")]
    TooManyChallenges,
    #[error("you have {MOST_KEYS} keys already; remove one first")]
    TooManyKeys,
    #[error("{MOST_JOINERS} people have joined from your address within an hour; try again later")]
    TooManyJoiners,
}

impl ClubError {
    /// For everyone in the club, while this keeps anything from being stored.
    pub(crate) fn as_an_outage(&self) -> String {
        format!("the club cannot store anything ({}), so every game's time stands still", self.cause())
    }

    /// Without the words for members, where the organiser is told which file it is about.
    pub(crate) fn cause(&self) -> String {
        if let Self::Database(cause) = self { cause.clone() } else { self.to_string() }
    }
}

impl From<rusqlite::Error> for ClubError {
    fn from(error: rusqlite::Error) -> Self {
        let text = error.to_string();
        // A failure to open a file goes on to name it.
        let is_about_a_file = error.sqlite_error_code() == Some(rusqlite::ErrorCode::CannotOpen);
        Self::Database(printable(text.split(':').next().filter(|_| is_about_a_file).unwrap_or(&text)))
    }
}

impl From<RecordError> for ClubError {
    fn from(error: RecordError) -> Self {
        Self::Rules(error.to_string())
    }
}

impl From<OptionError> for ClubError {
    fn from(error: OptionError) -> Self {
        Self::Rules(error.to_string())
    }
}
