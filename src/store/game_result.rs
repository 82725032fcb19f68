//! How a game against the computer went for the person who played it.

use serde::{Deserialize, Serialize};

use crate::games::topsy::Move;
use crate::games::{AnyMove, GameKind};
use crate::record::Notes;
use crate::rules::{Seat, Status, scramble};
use crate::session::{Departure, Ending, Level, Player, Session, Unrated, lone_person};

/// Identifies a game. It is the same for every copy of the game, in every release.
#[derive(Clone, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub(crate) struct GameId(String);

/// The order of the variants goes into each [`GameId`], so it must never change.
#[derive(Clone, Copy, Debug, Deserialize, strum::Display, strum::EnumString, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Outcome {
    Won,
    Drawn,
    Lost,
}

#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct GameResult {
    pub(crate) id: GameId,
    /// The game's date, as its record has it.
    pub(crate) date: String,
    pub(crate) game: GameKind,
    pub(crate) variant: String,
    /// The level of the strongest opponent.
    pub(crate) level: Level,
    pub(crate) outcome: Outcome,
    /// Whether help or a head start makes it no fair measure of the player.
    pub(crate) assisted: bool,
    pub(crate) rated: bool,
    /// The index of the person's seat. Results from earlier releases lack it, and the finish too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seat: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) finish: Option<Finish>,
}

/// What ended the game for its person.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Finish {
    Drop,
    Disarray,
    Offset,
    Clock,
    Resignation,
    /// Any other way, which in Focus and Reef is the usual one.
    Play,
}

impl Finish {
    fn of(session: &Session, seat: Seat) -> Self {
        let own = session.endings().iter().find(|ending| ending.seat() == Some(seat));
        match (own.copied().or(session.ending()), session.turns().last().map(|turn| turn.mv)) {
            (Some(Ending::Left(_, Departure::Timeout)), _) => Self::Clock,
            (Some(Ending::Left(..)), _) | (None, Some(AnyMove::Forfeit)) => Self::Resignation,
            (None, Some(AnyMove::Topsy(Move::Drop(_)))) => Self::Drop,
            (None, Some(AnyMove::Topsy(Move::Disarray))) => Self::Disarray,
            (None, Some(AnyMove::Topsy(Move::Offset))) => Self::Offset,
            _ => Self::Play,
        }
    }
}

/// A short name for a text, which is the same in every release.
pub(super) fn digest(text: &str) -> String {
    format!("{:012x}", text.bytes().fold(0, |hash, byte| scramble(hash ^ u64::from(byte))) >> 16)
}

impl Outcome {
    /// `None` until the game is over.
    pub(crate) fn of(status: Status, seat: Seat) -> Option<Self> {
        match status {
            Status::ToMove(_) => None,
            Status::Won(winners) if winners.contains(seat) => Some(Self::Won),
            Status::Won(_) => Some(Self::Lost),
            Status::Drawn => Some(Self::Drawn),
        }
    }
}

impl GameResult {
    /// `None` unless it is a finished game between computers and one person at this machine. It is not yet rated.
    pub(crate) fn of(session: &Session, notes: &Notes) -> Option<Self> {
        let fairness = session.fairness();
        let seat = lone_person(session.players()).filter(|_| fairness.unrated != Some(Unrated::Guest))?;
        let outcome = Outcome::of(session.status(), seat)?;
        let date = notes.date.clone().unwrap_or_default();
        let moves = session.turns().iter().map(|turn| format!(" {}", turn.mv));
        let text: String = [format!("{date} {} {seat} {}", session.kind().name(), outcome as u8)]
            .into_iter()
            .chain(moves)
            .collect();
        let assisted = fairness.had_help
            || fairness.unrated.is_some_and(|why| why != Unrated::Casual)
            || session.terms().position.is_some();
        Some(Self {
            id: GameId(digest(&text)),
            game: session.kind(),
            variant: session.setup().name_variant(),
            level: session.players().iter().filter_map(Player::level).max()?,
            rated: false,
            seat: Some(seat.index() as u8),
            finish: Some(Finish::of(session, seat)),
            date,
            outcome,
            assisted,
        })
    }
}
