//! One line of the protocol, read.

use std::time::Duration;

use super::error::ParseCommandError;
use crate::bots::Limits;
use crate::rules::Seat;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(super) enum Command<'a> {
    Nothing,
    Ugi,
    IsReady,
    NewGame,
    SetOption { name: String, value: String },
    Position(Vec<&'a str>),
    Go(Go),
    Query(Query),
    Stop,
    Quit,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Query {
    FirstToMove,
    GameOver,
    Result,
}

/// Times are in milliseconds, and pairs are by seat.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) struct Go {
    move_time: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
    clocks: [Option<u64>; 2],
    increments: [Option<u64>; 2],
}

impl<'a> Command<'a> {
    pub(super) fn parse(line: &'a str) -> Result<Self, ParseCommandError> {
        let words: Vec<&str> = line.split_whitespace().collect();
        Ok(match words.as_slice() {
            [] => Self::Nothing,
            ["ugi"] => Self::Ugi,
            ["isready"] => Self::IsReady,
            ["uginewgame"] => Self::NewGame,
            ["stop"] => Self::Stop,
            ["quit"] => Self::Quit,
            ["setoption", "name", name, "value", value @ ..] => {
                Self::SetOption { name: (*name).into(), value: value.join(" ") }
            }
            ["setoption", ..] => return Err(ParseCommandError::SetOption),
            ["position", "startpos"] => Self::Position(Vec::new()),
            ["position", "startpos", "moves", moves @ ..] => Self::Position(moves.to_vec()),
            ["position", ..] => {
                return Err(ParseCommandError::Position);
            }
            ["go", limits @ ..] => Self::Go(Go::parse(limits)?),
            ["query", "p1turn"] => Self::Query(Query::FirstToMove),
            ["query", "gameover"] => Self::Query(Query::GameOver),
            ["query", "result"] => Self::Query(Query::Result),
            ["query", ..] => return Err(ParseCommandError::Query),
            _ => return Err(ParseCommandError::Unknown(line.into())),
        })
    }
}

impl Go {
    fn parse(words: &[&str]) -> Result<Self, ParseCommandError> {
        let (mut go, mut words) = (Self::default(), words.iter());
        while let Some(&word) = words.next() {
            let limit = match word {
                "infinite" => continue,
                "movetime" => &mut go.move_time,
                "depth" => &mut go.depth,
                "nodes" => &mut go.nodes,
                "p1time" => &mut go.clocks[0],
                "p2time" => &mut go.clocks[1],
                "p1inc" => &mut go.increments[0],
                "p2inc" => &mut go.increments[1],
                _ => return Err(ParseCommandError::UnknownLimit(word.into())),
            };
            // A match runner's clock can run below zero.
            let number: Option<i64> = words.next().and_then(|number| number.parse().ok());
            *limit =
                Some(number.ok_or_else(|| ParseCommandError::NoNumber(word.into()))?.max(0).unsigned_abs());
        }
        Ok(go)
    }

    pub(super) fn is_endless(self) -> bool {
        [self.move_time, self.depth, self.nodes, self.clocks[0], self.clocks[1]] == [None; 5]
    }

    pub(super) fn limits(self, mover: Seat) -> Limits {
        // A game has about twenty moves a side, and half the clock is always kept back.
        let share = |clock: u64| {
            (clock / 20 + self.increments[mover.index() % 2].unwrap_or(0) / 4 * 3).min(clock / 2)
        };
        let from_the_clock =
            self.clocks[mover.index() % 2].or(self.clocks[(mover.index() + 1) % 2]).map(share);
        Limits {
            time: self.move_time.into_iter().chain(from_the_clock).min().map(Duration::from_millis),
            depth: self.depth.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            nodes: self.nodes,
        }
    }
}
