//! Topsy-Turvy in words. Rows are spoken of from 1 at the bottom.

use std::fmt;

use super::lines::Direction;
use super::{Cell, ColumnName, Effect, Move, Outcome, Position, Setup, Side};
use crate::rules::{Preset, Seat, Words};
use crate::text::count;

/// A taller diagram leaves out the empty rows at its top.
const TALLEST_WHOLE_DIAGRAM: u16 = 64;

impl Words for Position {
    const TITLE: &'static str = "Topsy-Turvy";
    const PRESETS: &'static [Preset] = &[
        Preset {
            name: "Standard",
            options: &[("width", "8"), ("height", "8"), ("run", "4"), ("classic", "no")],
        },
        Preset {
            name: "Classic",
            options: &[("width", "7"), ("height", "6"), ("run", "4"), ("classic", "yes")],
        },
        Preset {
            name: "Quick",
            options: &[("width", "5"), ("height", "5"), ("run", "4"), ("classic", "no")],
        },
    ];

    fn describe_setup(setup: &Setup) -> String {
        let classic = if setup.is_classic() { ", classic" } else { "" };
        format!("{}x{}, {} in a line{classic}", setup.width(), setup.height(), setup.run())
    }

    fn describe_move(mv: Move) -> String {
        match mv {
            Move::Drop(column) if ColumnName(column).letter().is_none() => format!("Col {mv}"),
            Move::Drop(column) => format!("Column {}", ColumnName(column)),
            Move::Disarray => "Disarray".into(),
            Move::Offset => "Offset".into(),
            Move::Forfeit => "Forfeit".into(),
        }
    }

    fn narrate(mover: Seat, effects: &[Effect]) -> String {
        let mover = Side::of(mover);
        match effects {
            [Effect::Landed(_, cell), ..] => format!("{mover} drops in {}.", CellName(*cell)),
            [Effect::Reflected, ..] => format!("{mover} plays disarray: every column is turned over."),
            [Effect::Removed(_, oldest), Effect::Removed(_, newest), rest @ ..] => {
                let fallen =
                    |effect: &Effect| if let Effect::Fell { rows, .. } = effect { rows.len() } else { 0 };
                let fall = match rest.iter().map(fallen).sum() {
                    0 => String::new(),
                    1 => " 1 piece falls.".into(),
                    pieces => format!(" {pieces} pieces fall."),
                };
                let (oldest, newest) = (CellName(*oldest), CellName(*newest));
                format!("{mover} plays offset. It takes {mover}'s {oldest} and {}'s {newest}.{fall}", !mover)
            }
            _ => format!("{mover} forfeits."),
        }
    }

    fn explain_end(position: &Self) -> String {
        match (position.outcome(), position.lines().first()) {
            (Some(Outcome::Line(_)), Some(line)) => {
                let place = match line.direction {
                    Direction::Across => "in a row",
                    Direction::Up => "in a column",
                    Direction::Rising | Direction::Falling => "on a diagonal",
                };
                format!("{} {place}", line.length)
            }
            (Some(Outcome::Forfeit { winner }), _) => format!("{} forfeited", !winner),
            (Some(Outcome::BothLines), _) => "both sides have a line".into(),
            _ => "the board is full".into(),
        }
    }

    fn diagram(position: &Self) -> String {
        let (width, height) = (position.setup().width(), position.setup().height());
        let tallest = (0..width).map(|column| position.column_height(column)).max().unwrap_or(0);
        let rows = if height > TALLEST_WHOLE_DIAGRAM { height.min(tallest + 1) } else { height };
        let mut text = String::new();
        if rows < height {
            text = format!("({} above)\n", count((height - rows).into(), "empty row"));
        }
        for row in (0..rows).rev() {
            text.extend(position.row_symbols(row).flat_map(|symbol| [symbol, ' ']));
            text.pop();
            text.push('\n');
        }
        text + &column_names(width) + "\n"
    }
}

/// Names two characters apart. Those too long for that stand at every tenth column.
fn column_names(width: u16) -> String {
    let mut names = String::new();
    for column in (0..width).filter(|&column| ColumnName(column).letter().is_some() || column % 10 == 0) {
        names += &" ".repeat(2 * usize::from(column) - names.len());
        names += &ColumnName(column).to_string();
    }
    names
}

/// Displays a cell for a listener.
pub(crate) struct CellName(pub(crate) Cell);

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}, row {}", ColumnName(self.0.column), self.0.row + 1)
    }
}
