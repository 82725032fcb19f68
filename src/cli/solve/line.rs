//! A line of `solve`'s input, which may be a line of its output or moves as someone typed them.

use std::num::ParseIntError;

use crate::bots::SolverScore;
use crate::games::topsy::{ColumnName, IllegalMove, Move, Position, Setup};
use crate::record::moves_in_link;
use crate::rules::Numbering;
use crate::text::quote;

#[derive(Debug, Default, Eq, PartialEq)]
pub(super) struct Line {
    /// The columns' names, with nothing between them.
    pub(super) moves: String,
    pub(super) is_a_link: bool,
    pub(super) doubt: Option<Doubt>,
}

/// A word that may be a score or moves. Only the true score can tell.
#[derive(Debug, Eq, PartialEq)]
pub(super) enum Doubt {
    /// These moves follow a space, where the empty board's score would stand.
    EmptyBoardsScore(SolverScore),
    /// This word was skipped.
    Skipped(String),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum LineError {
    #[error("move {number}, {}: {fault}", quote(&.name.to_string()))]
    Move { number: usize, name: char, fault: MoveFault },
    #[error("the game has been won already")]
    Won,
    #[error("a link is a game on 7 columns and 6 rows with a run of 4, and the flags say otherwise")]
    OtherBoard,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum MoveFault {
    #[error("a column is a digit from {0}, or a letter")]
    NotAColumn(Numbering),
    #[error("there is no column 0, as solve counts from 1; --count-from 0 counts from 0")]
    ColumnZero,
    #[error("the board is not that wide, as columns count from 0 here (see --count-from)")]
    JustPastTheEdge,
    #[error("the board is not that wide")]
    TooFarRight,
    #[error("that column is full")]
    ColumnFull,
    #[error("the game is over")]
    GameOver,
}

impl Line {
    pub(super) fn read(text: &str, setup: &Setup) -> Self {
        if let Some(moves) = moves_in_link(text) {
            return Self { moves: moves.into(), is_a_link: true, doubt: None };
        }
        let is_one_name = |word: &&str| word.len() == 1 && word.chars().all(|c| c.is_ascii_alphanumeric());
        let is_legal = |moves: &str| play(moves, *setup).is_ok();
        let (head, tail) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let scores: Result<Vec<SolverScore>, ParseIntError> =
            tail.split_whitespace().map(str::parse).collect();
        let words: Vec<&str> =
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect();
        let spaced = words.iter().copied().take_while(is_one_name).collect::<String>();
        let is_an_analysis = scores.is_ok_and(|scores| scores.len() == usize::from(setup.width()))
            && !(spaced.len() == words.len() && is_legal(&spaced));
        let (moves, doubt) = match words[..] {
            _ if is_an_analysis => (head.into(), None),
            _ if spaced.len() >= 3 || head.contains(',') && spaced.len() == 2 => (spaced, None),
            [first, ..] if head.is_empty() => match first.parse::<SolverScore>() {
                Ok(score) if score.unsigned_abs() as usize > setup.cells().div_ceil(2) => {
                    (first.into(), None)
                }
                Ok(score) if is_legal(first) => (first.into(), Some(Doubt::EmptyBoardsScore(score))),
                Ok(_) => (String::new(), None),
                Err(_) if is_legal(first) => (first.into(), None),
                Err(_) => (String::new(), Some(Doubt::Skipped(first.into()))),
            },
            [first, second] if first.len() == 1 && is_legal(&format!("{first}{second}")) => {
                (head.into(), Some(Doubt::Skipped(second.into())))
            }
            _ => (head.into(), None),
        };
        Self { moves, is_a_link: false, doubt }
    }

    pub(super) fn position(&self, setup: Setup) -> Result<Position, LineError> {
        match (setup.width(), setup.height(), setup.run()) {
            _ if !self.is_a_link => play(&self.moves, setup),
            (7, 6, 4) => play(&self.moves, setup.with_numbering(Numbering::FromOne)),
            _ => Err(LineError::OtherBoard),
        }
    }
}

fn play(moves: &str, setup: Setup) -> Result<Position, LineError> {
    let (mut position, numbering) = (Position::new(setup), setup.numbering());
    for (name, number) in moves.chars().zip(1..) {
        let refuse = |fault| LineError::Move { number, name, fault };
        let column =
            ColumnName::parse(&name.to_string(), &setup).ok_or(refuse(MoveFault::NotAColumn(numbering)))?;
        let column = column.column(numbering).ok_or(refuse(MoveFault::ColumnZero))?;
        position.play(Move::Drop(column)).map_err(|illegal| match illegal {
            IllegalMove::ColumnFull(_) => refuse(MoveFault::ColumnFull),
            IllegalMove::GameOver => refuse(MoveFault::GameOver),
            _ if column == setup.width() && numbering == Numbering::FromZero => {
                refuse(MoveFault::JustPastTheEdge)
            }
            _ => refuse(MoveFault::TooFarRight),
        })?;
    }
    match position.outcome().and_then(|outcome| outcome.winner()) {
        Some(_) => Err(LineError::Won),
        None => Ok(position),
    }
}
