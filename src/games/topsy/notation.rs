//! Topsy-Turvy in records and JSON.

use serde_json::{Value, json};

use super::reading::{self, ReadError};
use super::{Cell, ColumnName, Move, Position, Refusal, Setup, SetupError, Side, Storage, position_text};
use crate::rules::{Notation, Numbering, OptionError, OptionKind, Options, POSITION, SetupOption};

impl Notation for Position {
    type ParseError = ReadError;

    const NAME: &'static str = "topsy-turvy";
    const SEATS: &'static [&'static str] = &["Black", "White"];
    const OPTIONS: &'static [SetupOption] = &[
        SetupOption { key: "width", label: "Columns", kind: OptionKind::Number },
        SetupOption { key: "height", label: "Rows", kind: OptionKind::Number },
        SetupOption { key: "run", label: "Line to win", kind: OptionKind::Number },
        SetupOption { key: "classic", label: "Drops only", kind: OptionKind::Choice(&["no", "yes"]) },
    ];
    const SETTINGS: &'static [&'static str] = &["width", "height", "run", "classic", "storage"];

    /// Also reads `storage`, which changes no result and so is not a record's to say.
    fn read_setup(options: &Options) -> Result<Setup, OptionError> {
        let default = Setup::default();
        let size = |key, default: u16| {
            let number = options.number(key, 1..=Setup::LONGEST_SIDE.into())?;
            Ok(number.map_or(default, |number| number as u16))
        };
        let (width, height) = (size("width", default.width())?, size("height", default.height())?);
        let setup = Setup::new(width, height, size("run", default.run())?).map_err(|error| {
            let key = match error {
                SetupError::Width => "width",
                SetupError::Height => "height",
                SetupError::Run { .. } => "run",
            };
            OptionError::new(key, error)
        })?;
        let storage = options.choice("storage", &[("bits", Storage::Bits), ("matrix", Storage::Matrix)])?;
        Ok(setup
            .with_classic(options.switch("classic")? == Some(true))
            .with_storage(storage.unwrap_or_default()))
    }

    fn write_setup(setup: &Setup) -> Options {
        let mut options =
            Options::from_iter([("width", setup.width()), ("height", setup.height()), ("run", setup.run())]);
        if setup.is_classic() {
            options.set("classic", "yes");
        }
        options
    }

    fn numbered(setup: Setup, numbering: Numbering) -> Setup {
        setup.with_numbering(numbering)
    }

    fn renumber(refusal: Refusal, numbering: Numbering) -> Refusal {
        Refusal { numbering, ..refusal }
    }

    fn split_moves<'a>(
        setup: &Setup,
        numbering: Numbering,
        line: &'a str,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        reading::split(setup.with_numbering(numbering), line)
    }

    fn read_move(&self, numbering: Numbering, text: &str) -> Result<Move, ReadError> {
        reading::read(self, numbering, text)
    }

    fn write_move(numbering: Numbering, mv: Move) -> String {
        match mv {
            Move::Drop(column) => ColumnName::new(column, numbering).to_string(),
            _ => mv.to_string(),
        }
    }

    fn reads_both_ways(setup: &Setup, text: &str) -> bool {
        reading::reads_both_ways(setup, text)
    }

    fn write_position(&self) -> Option<String> {
        Some(position_text::write(self))
    }

    fn position_options(text: &str) -> Result<Options, OptionError> {
        position_text::options(text).map_err(|error| OptionError::new(POSITION, error))
    }

    fn read_position(setup: &Setup, text: &str) -> Result<Self, OptionError> {
        position_text::read(setup, text).map_err(|error| OptionError::new(POSITION, error))
    }

    fn json_fields(&self) -> Vec<(&'static str, Value)> {
        let row = |row| self.row_symbols(row).collect::<String>();
        let ages = |side| self.pieces(side).map(|cell| json!([cell.column, cell.row])).collect::<Value>();
        vec![
            ("board", (0..self.setup().height()).rev().map(row).collect()),
            ("ages", json!({ "black": ages(Side::Black), "white": ages(Side::White) })),
        ]
    }
}

impl Position {
    pub(super) fn row_symbols(&self, row: u16) -> impl Iterator<Item = char> {
        (0..self.setup().width()).map(move |column| match self.get(Cell::new(column, row)) {
            Some(Side::Black) => '*',
            Some(Side::White) => 'o',
            None => '.',
        })
    }
}
