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
    Position { start: Option<&'a str>, moves: Vec<&'a str> },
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

/// The milliseconds to think for if a `go` gives only limits that this engine does not know.
const USUAL_TIME: u64 = 1000;
/// A game has about this many moves a side.
const MOVES_TO_GO: u64 = 20;
/// Milliseconds that are never planned for, since pipes and a busy machine take some.
const RESERVE: u64 = 50;

/// Times are in milliseconds, and pairs are by seat.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) struct Go {
    move_time: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
    moves_to_go: Option<u64>,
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
            ["position", "startpos"] => Self::Position { start: None, moves: Vec::new() },
            ["position", "startpos", "moves", moves @ ..] => {
                Self::Position { start: None, moves: moves.to_vec() }
            }
            ["position", "fen", opening @ ..] => Self::from_opening(opening),
            ["position", ..] => {
                return Err(ParseCommandError::Position);
            }
            ["go", limits @ ..] => Self::Go(Go::parse(limits)),
            ["query", "p1turn"] => Self::Query(Query::FirstToMove),
            ["query", "gameover"] => Self::Query(Query::GameOver),
            ["query", "result"] => Self::Query(Query::Result),
            ["query", ..] => return Err(ParseCommandError::Query),
            _ => return Err(ParseCommandError::Unknown(line.into())),
        })
    }

    /// Reads what follows `position fen`, where a match runner may put a position, `startpos` or only moves.
    fn from_opening(words: &[&'a str]) -> Self {
        let (start, moves) = match words {
            ["startpos", moves @ ..] => (None, moves),
            // No move has two colons.
            [text, moves @ ..] if text.matches(':').count() >= 2 => (Some(*text), moves),
            moves => (None, moves),
        };
        Self::Position { start, moves: moves.iter().copied().filter(|&word| word != "moves").collect() }
    }
}

impl Go {
    /// Skips what it does not know, since whoever sent it is waiting for a move.
    fn parse(words: &[&str]) -> Self {
        let mut go = Self::default();
        for pair in words.windows(2) {
            let limit = match pair[0] {
                "movetime" => &mut go.move_time,
                "depth" => &mut go.depth,
                "nodes" => &mut go.nodes,
                "movestogo" => &mut go.moves_to_go,
                "p1time" => &mut go.clocks[0],
                "p2time" => &mut go.clocks[1],
                "p1inc" => &mut go.increments[0],
                "p2inc" => &mut go.increments[1],
                _ => continue,
            };
            // A match runner's clock can run below zero.
            *limit = pair[1].parse::<i64>().ok().map(|number| number.max(0).unsigned_abs());
        }
        if go.is_endless() && !words.is_empty() && !words.contains(&"infinite") {
            go.move_time = Some(USUAL_TIME);
        }
        go
    }

    pub(super) fn is_endless(self) -> bool {
        [self.move_time, self.depth, self.nodes, self.clocks[0], self.clocks[1]] == [None; 5]
    }

    pub(super) fn limits(self, mover: Seat) -> Limits {
        let moves = self.moves_to_go.unwrap_or(MOVES_TO_GO).clamp(1, MOVES_TO_GO);
        // Half of the rest is always kept back.
        let share = |clock: u64| {
            let clock = clock.saturating_sub(RESERVE);
            (clock / moves + self.increments[mover.index() % 2].unwrap_or(0) / 4 * 3).min(clock / 2)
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
