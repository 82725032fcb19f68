//! Moves as other programs write them: `g4d4`, `c3-f3:3` with the pieces carried, and `r:e5` or `+e5` from the reserve.

use super::{Move, ParseError, Position};
use crate::text::count;

#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    NotAMove(#[from] ParseError),
    #[error("under these rules that move carries {}", count(*.0, "piece"))]
    WrongCount(usize),
}

pub(super) fn read(position: &Position, text: &str) -> Result<Move, ReadError> {
    if let Some(cell) = ["+", "r:", "R:"].into_iter().find_map(|mark| text.strip_prefix(mark)) {
        return Ok(Move::Place(cell.parse()?));
    }
    let Some((slide, pieces)) = text.split_once(':') else { return Ok(with_or_without_a_hyphen(text)?) };
    let (mv @ Move::Slide(from, to), Ok(pieces)) =
        (with_or_without_a_hyphen(slide)?, pieces.parse::<usize>())
    else {
        return Err(ParseError::Move.into());
    };
    let carried = position.carried(from, to);
    // An empty cell is for the rules to refuse.
    if pieces == carried || carried == 0 { Ok(mv) } else { Err(ReadError::WrongCount(carried)) }
}

fn with_or_without_a_hyphen(text: &str) -> Result<Move, ParseError> {
    match text.as_bytes() {
        [a, b'0'..=b'9', b, b'0'..=b'9'] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => {
            Ok(Move::Slide(text[..2].parse()?, text[2..].parse()?))
        }
        _ => text.parse(),
    }
}
