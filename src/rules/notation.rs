//! A game as text: for programs ([`Notation`]) and for people ([`Words`]).

use std::error::Error;

use serde_json::Value;

use super::{Game, OptionError, Options, Preset, Seat, SetupOption};

/// The key of a set-up position.
pub(crate) const POSITION: &str = "position";

/// The forms that records and scripts rely on.
pub(crate) trait Notation: Game {
    type ParseError: Error + Send + Sync + 'static;

    /// The value of a record's `game` key.
    const NAME: &'static str;
    /// The seats' names in turn order. Their lower case is what JSON uses.
    const SEATS: &'static [&'static str];
    /// The record keys of this game's own.
    const OPTIONS: &'static [SetupOption];
    /// The options that the settings file may give defaults for.
    const SETTINGS: &'static [&'static str];
    /// Words that start a move and take a colon, so that a line of moves is not mistaken for a key.
    const MOVE_WORDS: &'static [&'static str] = &[];

    fn read_setup(options: &Options) -> Result<Self::Setup, OptionError>;

    /// Settles what a new game leaves to chance or to the number of players.
    fn deal(_options: &mut Options, _players: usize, _seed: u64) {}

    /// The options that a record needs to get `setup` back.
    fn write_setup(setup: &Self::Setup) -> Options;

    /// Cuts one line of a record into the texts of its moves.
    fn split_moves(line: &str) -> impl Iterator<Item = &str> {
        line.split_whitespace()
    }

    /// Reads a move without judging whether it is legal.
    fn read_move(setup: &Self::Setup, text: &str) -> Result<Self::Move, Self::ParseError>;

    /// The position as one word, in a game that can be set up.
    fn write_position(&self) -> Option<String> {
        None
    }

    /// The options that a position's text settles.
    fn position_options(_text: &str) -> Result<Options, OptionError> {
        Ok(Options::default())
    }

    /// `setup` must agree with [`Self::position_options`].
    fn read_position(_setup: &Self::Setup, _text: &str) -> Result<Self, OptionError> {
        Err(OptionError::new(POSITION, format!("{} starts from a deal, and cannot be set up", Self::NAME)))
    }

    /// This game's own fields of `show --json`.
    fn json_fields(&self) -> Vec<(&'static str, Value)>;

    fn seat_name(seat: Seat) -> &'static str {
        Self::SEATS.get(seat.index()).copied().unwrap_or("?")
    }

    fn seat_id(seat: Seat) -> String {
        Self::seat_name(seat).to_lowercase()
    }

    /// In any letter case.
    fn seat_named(name: &str) -> Option<Seat> {
        Self::SEATS.iter().position(|known| known.eq_ignore_ascii_case(name)).map(Seat::new)
    }
}

/// The sentences and diagrams that every front end shows.
pub(crate) trait Words: Notation {
    const TITLE: &'static str;
    /// The first is the default setup, with every option that a form offers.
    const PRESETS: &'static [Preset];

    /// The setup in a few words.
    fn describe_setup(setup: &Self::Setup) -> String;

    /// A move as the history lists it.
    fn describe_move(mv: Self::Move) -> String;

    /// What a move did, in whole sentences.
    fn narrate(mover: Seat, effects: &[Self::Effect]) -> String;

    /// Why the game's own rules have ended it, as a clause.
    fn explain_end(view: &Self::View) -> String;

    /// The position in ASCII, each line ended.
    fn diagram(view: &Self::View) -> String;
}
