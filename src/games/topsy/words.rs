//! Topsy-Turvy in words. Rows are spoken of from 1 at the bottom.

use super::lines::Direction;
use super::{Cell, ColumnName, Effect, Move, Outcome, Position, Setup, Side};
use crate::rules::{Deed, Message, Numbering, Preset, Seat, Words, by_reader, message, who, whom, whose};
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

    fn name_variant(setup: &Setup) -> String {
        let name = if setup.is_classic() { "Classic" } else { Self::TITLE };
        let run = if setup.run() == Setup::default().run() {
            String::new()
        } else {
            format!(" run {}", setup.run())
        };
        format!("{name} {}x{}{run}", setup.width(), setup.height())
    }

    fn describe_move(numbering: Numbering, mv: Move) -> String {
        match mv {
            Move::Drop(column) => {
                let name = ColumnName::new(column, numbering);
                format!("{} {name}", if name.letter().is_some() { "Column" } else { "Col" })
            }
            Move::Disarray => "Disarray".into(),
            Move::Offset => "Offset".into(),
            Move::Forfeit => "Forfeit".into(),
        }
    }

    fn deed(numbering: Numbering, mv: Move) -> Deed {
        match mv {
            Move::Drop(column) => {
                let name = ColumnName::new(column, numbering);
                Deed::new(format!("Column {name}"), ["drop", "drops", "dropped"], format!("in column {name}"))
            }
            Move::Disarray => Deed::new("Disarray", Deed::PLAY, "Disarray"),
            Move::Offset => Deed::new("Offset", Deed::PLAY, "Offset"),
            Move::Forfeit => Deed::forfeit(),
        }
    }

    fn rephrase(&self, words: &[&str]) -> Option<String> {
        match words {
            ["column" | "col" | "drop", name] => Some((*name).to_owned()),
            ["disarray"] => Some(Move::Disarray.to_string()),
            ["offset"] => Some(Move::Offset.to_string()),
            _ => None,
        }
    }

    fn narrate(numbering: Numbering, mover: Seat, effects: &[Effect]) -> Vec<Message> {
        let does = |about, addressed| who(mover).and(by_reader(mover, about, addressed));
        match effects {
            [Effect::Landed(_, cell), ..] => {
                vec![does(" drops", " drop").and(format!(" in {}.", cell.name(numbering)))]
            }
            [Effect::Reflected, ..] => {
                vec![does(" plays", " play").and(" disarray: every column is turned over.")]
            }
            [Effect::Removed(own, oldest), Effect::Removed(other, newest), rest @ ..] => {
                let piece = |side: Side, cell: Cell| message![whose(side.seat()), " ", cell.name(numbering)];
                let mut sentences = vec![
                    does(" plays", " play").and(" offset."),
                    message!["It takes ", piece(*own, *oldest), " and ", piece(*other, *newest), "."],
                ];
                let fallen =
                    |effect: &Effect| if let Effect::Fell { rows, .. } = effect { rows.len() } else { 0 };
                sentences.extend(match rest.iter().map(fallen).sum() {
                    0 => None,
                    1 => Some("1 piece falls.".into()),
                    pieces => Some(format!("{pieces} pieces fall.").into()),
                });
                sentences
            }
            _ => vec![does(" forfeits.", " forfeit.")],
        }
    }

    fn explain_end(position: &Self) -> Message {
        match (position.outcome(), position.lines().first()) {
            (Some(Outcome::Line(_)), Some(line)) => {
                let link =
                    if matches!(line.direction, Direction::Across | Direction::Up) { "in" } else { "on" };
                format!("{} {link} a {}", line.length, line.direction.noun()).into()
            }
            (Some(Outcome::Forfeit { winner }), _) => whom((!winner).seat()).and(" forfeited"),
            (Some(Outcome::BothLines), _) => "both sides have a line".into(),
            _ => "the board is full".into(),
        }
    }

    fn diagram(position: &Self) -> Message {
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
        message![text, column_names(position.setup()), "\n"]
    }
}

/// Names two characters apart. Those too long for that stand at every tenth column.
fn column_names(setup: &Setup) -> String {
    let mut names = String::new();
    for column in 0..setup.width() {
        let name = setup.column_name(column);
        if name.letter().is_some() || (column + setup.numbering().first()).is_multiple_of(10) {
            names += &" ".repeat(2 * usize::from(column) - names.len());
            names += &name.to_string();
        }
    }
    names
}

impl Cell {
    /// For a listener.
    pub(crate) fn name(self, numbering: Numbering) -> String {
        format!("column {}, row {}", ColumnName::new(self.column, numbering), self.row + 1)
    }
}
