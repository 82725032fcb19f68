//! Why a line of the protocol changed nothing.

use super::MOST_HASH;
use crate::cli::flags::ParseThreadsError;
use crate::games::{GameKind, ParseGameError};
use crate::record::RecordError;
use crate::rules::OptionError;
use crate::session::ParseRepetitionError;
use crate::text::quote;

#[derive(Debug, thiserror::Error)]
pub(super) enum ParseCommandError {
    #[error("write setoption name NAME value VALUE")]
    SetOption,
    #[error("write position startpos or position fen TEXT, then moves and the moves if there are any")]
    Position,
    #[error("the queries are p1turn, gameover and result")]
    Query,
    #[error("{} is not a command", quote(.0))]
    Unknown(String),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum EngineError {
    #[error(transparent)]
    Command(#[from] ParseCommandError),
    #[error("there is no option {}", quote(.0))]
    UnknownOption(String),
    #[error("Hash is from 1 to {MOST_HASH} MiB, not {}", quote(.0))]
    Hash(String),
    #[error("{} has hidden cards, which this protocol cannot carry", .0.name())]
    HiddenCards(GameKind),
    #[error("the game is over")]
    GameOver,
    #[error(transparent)]
    Game(#[from] ParseGameError),
    #[error(transparent)]
    Repetition(#[from] ParseRepetitionError),
    #[error(transparent)]
    Threads(#[from] ParseThreadsError),
    #[error(transparent)]
    Setup(#[from] OptionError),
    #[error(transparent)]
    Position(#[from] RecordError),
}
