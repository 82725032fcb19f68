//! A place in a game's tree. Any number can stand anywhere, and none disturbs another.

use super::{Referee, Refusal, Repetition};
use crate::games::{AnyEffect, AnyMove, AnyPosition};
use crate::rules::{Ignore, Seat, Sink, Status};

/// A move, and the seat that made it.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Turn<Move = AnyMove> {
    pub(crate) seat: Seat,
    pub(crate) mv: Move,
}

/// A position in a game. It knows its place by the moves that lead there, and so stays valid however the tree changes.
#[derive(Clone)]
pub(crate) struct Cursor {
    referee: Referee,
    turns: Vec<Turn>,
}

impl Cursor {
    pub(super) fn new(start: AnyPosition, repetition: Repetition) -> Self {
        Self { referee: Referee::new(start, repetition), turns: Vec::new() }
    }

    pub(crate) fn referee(&self) -> &Referee {
        &self.referee
    }

    pub(crate) fn position(&self) -> &AnyPosition {
        self.referee.game()
    }

    /// By the moves alone, whatever happened off the board.
    pub(crate) fn status(&self) -> Status {
        self.referee.status()
    }

    /// The moves that lead here.
    pub(crate) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub(crate) fn play(&mut self, mv: AnyMove, effects: &mut impl Sink<AnyEffect>) -> Result<Turn, Refusal> {
        let turn = Turn { seat: self.status().to_move().ok_or(Refusal::GameOver)?, mv };
        self.referee.play(mv, effects)?;
        self.turns.push(turn);
        Ok(turn)
    }

    pub(crate) fn take_back(&mut self) -> Option<Turn> {
        self.referee.take_back();
        self.turns.pop()
    }

    /// How many moves must be taken back and played to reach the end of a line.
    pub(super) fn distance_to(&self, line: &[Turn]) -> usize {
        self.turns.len() + line.len() - 2 * self.shared_with(line)
    }

    /// Goes to the end of a line of moves that have all been played before.
    pub(crate) fn go_to(&mut self, line: &[Turn]) {
        let shared = self.shared_with(line);
        while self.turns.len() > shared {
            self.take_back();
        }
        let is_whole = line[shared..].iter().all(|turn| self.play(turn.mv, &mut Ignore).is_ok());
        assert!(is_whole || !cfg!(test), "the line has been played before");
    }

    /// How many of a line's first moves also lead here.
    pub(super) fn shared_with(&self, line: &[Turn]) -> usize {
        self.turns.iter().zip(line).take_while(|(own, other)| own == other).count()
    }
}
