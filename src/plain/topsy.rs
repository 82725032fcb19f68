//! Topsy-Turvy for a listener.

use super::PlainGame;
use crate::games::topsy::{Cell, Move, Position, Side};
use crate::rules::{Game, Notation};
use crate::text::{list, quote};

impl PlainGame for Position {
    const HELP: &'static str = "\
Make a line of your pieces: across, up or diagonal. Black is * and White is o.
Type a column's name to drop a piece there, or @ and its number.
! is disarray, which turns every column over.
^ is offset, which removes your oldest piece and your opponent's newest.
. forfeits.
column NAME, with a small c, and row NUMBER read one out; row 1 is the bottom. ages lists the pieces from the oldest.";

    fn remark(position: &Self) -> Option<String> {
        let (mover, [oldest, newest]) = (position.to_move()?, position.offset_targets()?);
        Some(format!(
            "An offset would take {mover}'s {} and {}'s {}.",
            oldest.name(position.numbering()),
            !mover,
            newest.name(position.numbering())
        ))
    }

    fn answer(position: &Self, words: &[&str]) -> Option<String> {
        match (words.first()?.to_lowercase().as_str(), &words[1..]) {
            // That is how the history writes a drop.
            _ if matches!(words[0], "Column" | "Col") => None,
            ("column" | "col" | "peek", [name]) => Some(column(position, name)),
            ("row", [number]) => Some(row(position, number)),
            ("ages", []) => Some(Side::BOTH.map(|side| ages(position, side)).join("\n")),
            _ => None,
        }
    }
}

fn column(position: &Position, name: &str) -> String {
    let setup = position.setup();
    match position.read_move(setup.numbering(), name) {
        Ok(Move::Drop(column)) if column < setup.width() => {
            let cells = (0..setup.height()).map(|row| position.get(Cell::new(column, row)));
            let name = setup.column_name(column);
            format!("Column {name}, from the bottom: {}.\nTo drop a piece there, type {name}.", runs(cells))
        }
        _ => format!("The columns are {}, not {}.", setup.column_range(), quote(name)),
    }
}

fn row(position: &Position, number: &str) -> String {
    let (width, height) = (position.setup().width(), position.setup().height());
    let row: Option<u16> = number.parse().ok().filter(|row| (1..=height).contains(row));
    let Some(row) = row else { return format!("The rows are 1 to {height}, not {}.", quote(number)) };
    let cells = (0..width).map(|column| position.get(Cell::new(column, row - 1)));
    format!("Row {row}, from the left: {}.", runs(cells))
}

/// Cells in order, with neighbours that are alike counted together.
fn runs(cells: impl Iterator<Item = Option<Side>>) -> String {
    let cells: Vec<_> = cells.collect();
    let spoken = cells.chunk_by(PartialEq::eq).map(|run| {
        let word = run[0].map_or("empty".into(), |side| side.to_string().to_lowercase());
        if run.len() == 1 { word } else { format!("{} {word}", run.len()) }
    });
    spoken.collect::<Vec<_>>().join(", ")
}

fn ages(position: &Position, side: Side) -> String {
    match position.pieces(side).len() {
        0 => format!("{side} has no piece on the board."),
        _ => format!(
            "{side}, from the oldest, in columns {}.",
            list(position.pieces(side).map(|cell| position.setup().column_name(cell.column)))
        ),
    }
}
