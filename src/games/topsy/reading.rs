//! Moves as people write them: run together, counted from 0 or 1, or by letter and row.

use super::{ColumnName, Move, ParseError, Position, Setup};
use crate::rules::Numbering;

#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    NotAMove(#[from] ParseError),
    #[error("there is no column 0, as columns count from 1 here (see count-from)")]
    ColumnZero,
    #[error("a piece in column {0} lands on row {1}, counted from 1 at the bottom")]
    WrongRow(char, u16),
}

/// Cuts a line into moves, which may run together or stand between commas and semicolons.
pub(super) fn split(setup: Setup, mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let first = line.chars().next()?;
        let length = match first == '@' || lettered_column(&setup, first).is_some() {
            true => 1 + line[1..].bytes().take_while(u8::is_ascii_digit).count(),
            false => first.len_utf8(),
        };
        let (text, rest) = line.split_at(length);
        line = rest;
        Some(text)
    })
}

pub(super) fn read(position: &Position, numbering: Numbering, text: &str) -> Result<Move, ReadError> {
    let (setup, mut rest) = (position.setup().with_numbering(numbering), text.chars());
    let lettered = rest.next().and_then(|letter| Some((letter, lettered_column(&setup, letter)?)));
    let Some((letter, column)) = lettered else {
        return Move::parse(text, &setup).map_err(|error| {
            ColumnName::parse(text, &setup).map_or(error.into(), |_| ReadError::ColumnZero)
        });
    };
    let landing = position.column_height(column) + 1;
    match rest.as_str() {
        row if !row.bytes().all(|digit| digit.is_ascii_digit()) => Err(ParseError.into()),
        // A full column is for the rules to refuse.
        row if row.is_empty() || row.parse() == Ok(landing) || landing > setup.height() => {
            Ok(Move::Drop(column))
        }
        _ => Err(ReadError::WrongRow(letter, landing)),
    }
}

/// Shifting every move by a column changes nothing else, so only the edges can tell the two readings apart.
pub(super) fn reads_both_ways(setup: &Setup, text: &str) -> bool {
    let is_inner = |c: char| c.to_digit(10).is_some_and(|digit| (1..setup.width().into()).contains(&digit));
    setup.is_classic() && text.len() > 1 && text.chars().all(is_inner)
}

fn lettered_column(setup: &Setup, letter: char) -> Option<u16> {
    let column = letter.to_digit(36)?.checked_sub(10)? as u16;
    (ColumnName::are_all_digits(setup) && column < setup.width()).then_some(column)
}
