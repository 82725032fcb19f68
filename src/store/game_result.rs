//! How a game against the computer went for the person who played it.

use serde::{Deserialize, Serialize};

use crate::games::GameKind;
use crate::record::Notes;
use crate::rules::{Seat, Status, scramble};
use crate::session::{Level, Player, Session, Unrated, lone_person};

/// The same for every copy of a game, in every release.
#[derive(Clone, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub(crate) struct GameId(String);

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Won,
    Drawn,
    Lost,
}

#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct GameResult {
    pub(crate) id: GameId,
    /// As its record has it.
    pub(crate) date: String,
    pub(crate) game: GameKind,
    pub(crate) variant: String,
    /// The strongest opponent's.
    pub(crate) level: Level,
    pub(crate) outcome: Outcome,
    /// Whether help or a head start makes it no fair measure of the player.
    pub(crate) assisted: bool,
    pub(crate) rated: bool,
}

impl Outcome {
    /// `None` until the game is over.
    pub(super) fn of(status: Status, seat: Seat) -> Option<Self> {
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
        let assisted = fairness.had_help || fairness.unrated.is_some() || session.terms().position.is_some();
        Some(Self {
            id: GameId(format!(
                "{:012x}",
                text.bytes().fold(0, |hash, byte| scramble(hash ^ u64::from(byte))) >> 16
            )),
            game: session.kind(),
            variant: session.setup().name_variant(),
            level: session.players().iter().filter_map(Player::level).max()?,
            rated: false,
            date,
            outcome,
            assisted,
        })
    }
}
