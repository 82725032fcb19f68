//! Focus in records and JSON.

use std::num::NonZero;

use serde_json::Value;

use super::reading::{self, ReadError};
use super::{Cells, Colour, Draws, Move, Position, Rules, Setup, position_text};
use crate::rules::{Notation, Numbering, OptionError, OptionKind, Options, POSITION, SetupOption};

const RULES: [(&str, Rules); 2] = [("standard", Rules::Standard), ("taxicab", Rules::Taxicab)];

const DRAWS: [(&str, Draws); 2] = [("stand", Draws::Stand), ("first", Draws::First)];

impl Notation for Position {
    type ParseError = ReadError;

    const NAME: &'static str = "focus";
    const SEATS: &'static [&'static str] = &Colour::NAMES;
    const OPTIONS: &'static [SetupOption] = &[
        SetupOption::SEATS,
        SetupOption { key: "rules", label: "Rules", kind: OptionKind::Choice(&["standard", "taxicab"]) },
        SetupOption {
            key: "captures",
            label: "Captures",
            kind: OptionKind::Choice(&["none", "3", "6", "9", "12"]),
        },
        SetupOption { key: "teams", label: "Teams", kind: OptionKind::Choice(&["no", "yes"]) },
        SetupOption { key: "draws", label: "Draws", kind: OptionKind::Choice(&["stand", "first"]) },
    ];
    const SETTINGS: &'static [&'static str] = &["seats", "rules", "captures", "teams", "draws"];
    const FORMAT_2_OPTIONS: &'static [&'static str] = &["teams", "draws"];
    const MOVE_WORDS: &'static [&'static str] = &["r"];

    fn read_setup(options: &Options) -> Result<Setup, OptionError> {
        let setup = Setup::new(options.seats()?).map_err(|error| OptionError::new("seats", error))?;
        let setup = setup
            .with_teams(options.switch("teams")?.unwrap_or(false))
            .map_err(|error| OptionError::new("teams", error))?;
        let setup = setup
            .with_draws(options.choice("draws", &DRAWS)?.unwrap_or_default())
            .map_err(|error| OptionError::new("draws", error))?;
        let is_full_game = options.get("captures").is_some_and(|text| text.eq_ignore_ascii_case("none"));
        let captures = if is_full_game { None } else { options.number("captures", 1..=u8::MAX.into())? };
        let rules = options.choice("rules", &RULES)?.unwrap_or_default();
        Ok(setup.with_rules(rules).with_captures(captures.and_then(|captures| NonZero::new(captures as u8))))
    }

    fn deal(options: &mut Options, players: usize, _: u64) {
        options.seat(players);
    }

    fn write_setup(setup: &Setup) -> Options {
        let rules = RULES
            .iter()
            .filter(|&&(_, rules)| rules == setup.rules())
            .map(|&(word, _)| ("rules", word.to_owned()));
        let captures = setup.captures().map(|captures| ("captures", captures.to_string()));
        let teams = setup.has_teams().then(|| ("teams", "yes".to_owned()));
        let draws = (setup.draws() == Draws::First).then(|| ("draws", "first".to_owned()));
        [("seats", setup.seats().to_string())]
            .into_iter()
            .chain(rules)
            .chain(captures)
            .chain(teams)
            .chain(draws)
            .collect()
    }

    fn read_move(&self, _: Numbering, text: &str) -> Result<Move, ReadError> {
        reading::read(self, text)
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
        let stacks = Cells::BOARD.filter(|&cell| self.stack(cell).height() > 0);
        let by_seat = |tally: fn(&Self, Colour) -> usize| {
            self.setup()
                .colours()
                .map(|colour| (colour.to_string().to_lowercase(), tally(self, colour)))
                .collect()
        };
        vec![
            ("stacks", stacks.map(|cell| (cell.to_string(), self.stack(cell).to_string())).collect()),
            ("reserve", by_seat(Self::reserve)),
            ("captured", by_seat(Self::captured)),
        ]
    }
}
