//! A game as text: for programs ([`Notation`]) and for people ([`Words`]).

use std::error::Error;

use serde_json::Value;

use super::{Deed, Game, Message, Numbering, OptionError, Options, Preset, Seat, SetupOption};

/// The key of a set-up position.
pub(crate) const POSITION: &str = "position";

/// The forms that records and scripts rely on.
pub(crate) trait Notation: Game {
    type ParseError: Error + Send + Sync + 'static;

    /// The value of a record's `game` key.
    const NAME: &'static str;
    /// The seats' names in turn order. Their lower case is what JSON uses.
    const SEATS: &'static [&'static str];
    /// Whether a position can come round again, so that the repetition rule means something.
    const CAN_REPEAT: bool = true;
    /// Whether seats know different things, so that a record must be kept from them until the game is over.
    const HAS_SECRETS: bool = false;
    /// The record keys of this game's own.
    const OPTIONS: &'static [SetupOption];
    /// The options that the settings file may give defaults for.
    const SETTINGS: &'static [&'static str];
    /// The options that a record of format 1 cannot have.
    const FORMAT_2_OPTIONS: &'static [&'static str] = &[];
    /// Words that start a move and take a colon, so that a line of moves is not mistaken for a key.
    const MOVE_WORDS: &'static [&'static str] = &[];

    fn read_setup(options: &Options) -> Result<Self::Setup, OptionError>;

    /// Settles what a new game leaves to chance or to the number of players.
    fn deal(_options: &mut Options, _players: usize, _seed: u64) {}

    /// The options that a record needs to get `setup` back.
    fn write_setup(setup: &Self::Setup) -> Options;

    /// The same game with its columns named otherwise, if they have numbers.
    fn numbered(setup: Self::Setup, _: Numbering) -> Self::Setup {
        setup
    }

    /// The same refusal, about text that counted columns otherwise.
    fn renumber(illegal: Self::Illegal, _: Numbering) -> Self::Illegal {
        illegal
    }

    /// Cuts one line of a record into the texts of its moves.
    fn split_moves<'a>(
        _: &Self::Setup,
        _: Numbering,
        line: &'a str,
    ) -> impl Iterator<Item = &'a str> + use<'a, Self> {
        line.split_whitespace()
    }

    /// Reads a move of a record, without judging whether it is legal.
    fn read_move(&self, numbering: Numbering, text: &str) -> Result<Self::Move, Self::ParseError>;

    /// A move's text as a player here would type it. Records and protocols use `Display` instead.
    fn write_move(_: Numbering, mv: Self::Move) -> String {
        mv.to_string()
    }

    /// Whether these moves are a run of digits that would be as legal with the other numbering.
    fn reads_both_ways(_: &Self::Setup, _text: &str) -> bool {
        false
    }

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
}

/// The sentences and diagrams that every front end shows.
pub(crate) trait Words: Notation {
    const TITLE: &'static str;
    /// Whether seats have no name or colour of their own, so that their players' names stand for them on screen.
    const SEATS_ARE_NUMBERED: bool = false;
    /// The first is the default setup, with every option that a form offers.
    const PRESETS: &'static [Preset];

    /// The setup in a few words.
    fn describe_setup(setup: &Self::Setup) -> String;

    /// The game and its setup, as short as a table's column needs.
    fn name_variant(setup: &Self::Setup) -> String;

    /// A move in a word or two, which a person could also type.
    fn describe_move(numbering: Numbering, mv: Self::Move) -> String;

    /// A move as the full screen speaks of it.
    fn deed(numbering: Numbering, mv: Self::Move) -> Deed;

    /// The move's text that words stand for, the first in lower case. They include all that [`Self::describe_move`] writes.
    fn rephrase(&self, words: &[&str]) -> Option<String>;

    /// Reads a move as a person types it: its text, or words for it.
    fn read_typed(&self, line: &str) -> Result<Self::Move, Self::ParseError> {
        // What follows the first word may be a column's name, in which case matters.
        let mut words: Vec<&str> = line.split_whitespace().collect();
        let first = words.first().map(|word| word.to_lowercase()).unwrap_or_default();
        if let Some(word) = words.first_mut() {
            *word = &first;
        }
        if words == ["forfeit"] {
            return Ok(Self::FORFEIT);
        }
        self.read_move(self.numbering(), self.rephrase(&words).as_deref().unwrap_or(line.trim()))
    }

    /// What a move did, a sentence at a time.
    fn narrate(numbering: Numbering, mover: Seat, effects: &[Self::Effect]) -> Vec<Message>;

    /// Why the game's own rules have ended it, as a clause.
    fn explain_end(view: &Self::View) -> Message;

    /// The position in ASCII, each line ended.
    fn diagram(view: &Self::View) -> Message;
}
