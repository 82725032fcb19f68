//! The rest of what `solve` reads: whatever a record would, such as `d1 d2 e1`, a position's text or a drawn board.

use std::io;
use std::iter::Peekable;

use super::line::{Line, LineError};
use crate::games::topsy::{self, Position, Setup};
use crate::games::{GameKind, PartOf};
use crate::record::{Doubt, Record};
use crate::rules::{Notation, Options};

/// A position, what the answer calls it, and what reading it gave cause to doubt.
pub(super) struct Found {
    pub(super) name: String,
    pub(super) position: Position,
    pub(super) doubts: Vec<Doubt>,
}

/// Adds the rest of a drawn board, if `text` is its first row. An empty line ends one, and is no position.
pub(super) fn take_rest_of_drawing(
    text: &mut String,
    setup: Setup,
    lines: &mut Peekable<impl Iterator<Item = (io::Result<String>, usize)>>,
) {
    let is_digits = text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || c == ',');
    let is_border = text.contains(['+', '─']) && topsy::is_trimming(text);
    // Digits are moves unless they cannot be, and have an empty cell as a top row does.
    let are_moves = is_digits && (!text.contains('0') || Line::read(text, &setup).position(setup).is_ok());
    if !(topsy::is_a_row(text) || is_border) || are_moves {
        return;
    }
    let width = text.trim().len();
    let is_a_row = |line: &str| topsy::is_a_row(line) && (!is_digits || line.trim().len() == width);
    let belongs = |line: &String| is_a_row(line) || topsy::is_trimming(line) || line.ends_with(" to move.");
    while let Some((Ok(line), _)) = lines.next_if(|(line, _)| line.as_ref().is_ok_and(belongs))
        && !line.is_empty()
    {
        *text += &format!("\n{line}");
    }
}

/// The position in a text that is not in Pons's format. `None` if it does not claim to be anything else.
pub(super) fn read(text: &str, setup: Setup) -> Option<Result<Found, String>> {
    // Our own answer to a position has the score after it.
    let word = text.split_whitespace().next()?;
    let position =
        topsy::is_drawn(text).then_some(text).or(Position::position_options(word).ok().map(|_| word));
    let Some(position) = position else { return moves_in(text, setup).map(Ok) };
    let mut options = Options::from_iter([("run", setup.run())]);
    options.set("classic", "yes");
    let mut record = Record::new(GameKind::Topsy, options, Vec::new(), None);
    if let Some(run) =
        Position::position_options(position).ok().and_then(|own| own.get("run").map(String::from))
    {
        record.options.set("run", run);
    }
    record.position = Some(position.into());
    Some(open(&record).map(|(position, _, doubts)| Found {
        name: position.write_position().unwrap_or_default(),
        position,
        doubts,
    }))
}

fn moves_in(text: &str, setup: Setup) -> Option<Found> {
    let mut record = Record::new(GameKind::Topsy, Position::write_setup(&setup), Vec::new(), None);
    (record.moves, record.numbering) = (text.into(), Some(setup.numbering()));
    let (position, name, doubts) =
        open(&record).ok().filter(|(_, name, _)| !name.is_empty() && !name.contains('.'))?;
    Some(Found { name, position, doubts })
}

/// The position that a record leads to, its moves run together, and its doubts.
fn open(record: &Record) -> Result<(Position, String, Vec<Doubt>), String> {
    let (session, notes) = record.open().map_err(|error| error.to_string())?;
    let position =
        Position::narrow(session.live().position()).filter(|_| session.status().winners().is_empty());
    let moves = session.turns().iter().map(|turn| turn.mv.write(session.numbering())).collect();
    Ok((position.ok_or_else(|| LineError::Won.to_string())?.clone(), moves, notes.doubts))
}
