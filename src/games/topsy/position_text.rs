//! A position as one word, such as `7x6r4:///b1w1/b2:w`.
//!
//! First come the columns, rows and run, with `c` for classic rules. Then each column from the left, bottom
//! first, with each piece's side and its age from 1 for the oldest. Last is the side to move. A drawn board is read too.

use std::fmt::Write;

use super::drawing::{Drawing, DrawingError, position_in_json};
use super::reachable::{self, Unreachable};
use super::{Cell, Position, Setup, Side};
use crate::rules::Options;
use crate::text::quote;

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum PositionError {
    #[error("a position is its board, its columns and the side to move, such as 8x8r4:///b1w1/b2:w")]
    Shape,
    #[error("{} is not a piece: that is b or w and its age from 1, such as b1", quote(.0))]
    Piece(String),
    #[error("the position has more columns than the board")]
    TooWide,
    #[error("the position's column {0} is taller than the board")]
    TooTall(super::ColumnName),
    #[error("{0}'s {1} pieces must have the ages 1 to {1}, once each")]
    Ages(Side, usize),
    #[error(transparent)]
    Drawing(#[from] DrawingError),
    #[error(transparent)]
    Unreachable(#[from] Unreachable),
}

pub(super) fn write(position: &Position) -> String {
    let setup = position.setup();
    let classic = if setup.is_classic() { "c" } else { "" };
    let mut text = format!("{}x{}r{}{classic}:", setup.width(), setup.height(), setup.run());
    for column in 0..setup.width() {
        for cell in (0..position.column_height(column)).map(|row| Cell::new(column, row)) {
            if let Some((side, rank)) = position.get(cell).zip(position.rank(cell)) {
                let _ = write!(text, "{}{}", letter(side), rank + 1);
            }
        }
        text.push('/');
    }
    format!("{}:{}", text.trim_end_matches('/'), letter(position.mover()))
}

pub(super) fn options(text: &str) -> Result<Options, PositionError> {
    if let Some(drawing) = drawing_in(text) {
        return Ok(drawing?.options());
    }
    let [board, ..] = parts(text)?;
    let size = board.trim_end_matches('c');
    let (width, rest) = size.split_once(['x', '×']).ok_or(PositionError::Shape)?;
    let (height, run) = rest.split_once('r').ok_or(PositionError::Shape)?;
    let classic = (size != board).then_some(("classic", "yes"));
    Ok([("width", width), ("height", height), ("run", run)].into_iter().chain(classic).collect())
}

pub(super) fn read(setup: &Setup, text: &str) -> Result<Position, PositionError> {
    if let Some(drawing) = drawing_in(text) {
        let position = drawing?.position(*setup);
        return Ok(reachable::check(&position).map(|()| position)?);
    }
    let [_, columns, mover] = parts(text)?;
    let mover = side_of(&mover).ok_or(PositionError::Shape)?;
    let mut aged: [Vec<(usize, Cell)>; 2] = Default::default();
    for (column, mut pieces) in columns.trim_end_matches('/').split('/').enumerate() {
        let column = u16::try_from(column)
            .ok()
            .filter(|&column| column < setup.width())
            .ok_or(PositionError::TooWide)?;
        for row in 0..setup.height() {
            let Some((side, age)) = take_piece(&mut pieces)? else { break };
            aged[side.index()].push((age, Cell::new(column, row)));
        }
        if !pieces.is_empty() {
            return Err(PositionError::TooTall(setup.column_name(column)));
        }
    }
    for (side, pieces) in Side::BOTH.into_iter().zip(&mut aged) {
        pieces.sort_unstable();
        if !pieces.iter().map(|&(age, _)| age).eq(1..=pieces.len()) {
            return Err(PositionError::Ages(side, pieces.len()));
        }
    }
    let position = Position::set_up(
        *setup,
        aged.map(|pieces| pieces.into_iter().map(|(_, cell)| cell).collect()),
        mover,
    );
    reachable::check(&position)?;
    Ok(position)
}

/// What reading a position had to make up, as a clause, if it is a drawn board.
pub(crate) fn assumptions(text: &str) -> Option<String> {
    Some(drawing_in(text)?.ok()?.assumptions())
}

/// Whether the text is a drawn board or JSON, with or without a fault.
pub(crate) fn is_drawn(text: &str) -> bool {
    Drawing::find(text).is_some()
}

fn drawing_in(text: &str) -> Option<Result<Drawing, DrawingError>> {
    Drawing::find(text).filter(|_| position_in_json(text).is_none())
}

/// Letter case and spaces make no difference.
fn parts(text: &str) -> Result<[String; 3], PositionError> {
    let text =
        position_in_json(text).as_deref().unwrap_or(text).to_lowercase().replace(char::is_whitespace, "");
    text.splitn(4, ':').map(String::from).collect::<Vec<_>>().try_into().map_err(|_| PositionError::Shape)
}

fn take_piece(text: &mut &str) -> Result<Option<(Side, usize)>, PositionError> {
    let Some(first) = text.chars().next() else { return Ok(None) };
    let (name, rest) = text.split_at(first.len_utf8());
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    side_of(name)
        .zip(digits.parse().ok())
        .map(Some)
        .ok_or_else(|| PositionError::Piece(format!("{name}{digits}")))
}

const fn letter(side: Side) -> &'static str {
    ["b", "w"][side.index()]
}

fn side_of(text: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| letter(side) == text)
}
