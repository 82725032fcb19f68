//! The notation and the words of whichever game is being played. [`Notation`] and [`Words`] describe each item.

use serde_json::Value;

use super::{
    AnyEffect, AnyMove, AnyPosition, AnySetup, AnyView, GameKind, OneGame, PartOf, with_game, with_own,
};
use crate::rules::{
    Deed, Message, Notation, Numbering, OptionError, OptionKind, Options, Seat, Words, by_medium,
};

/// Why a text is no move.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct UnreadableMove(String);

fn unreadable(error: impl ToString) -> UnreadableMove {
    UnreadableMove(error.to_string())
}

impl GameKind {
    pub(crate) fn read_setup(self, options: &Options) -> Result<AnySetup, OptionError> {
        with_game!(self, G => G::read_setup(options).map(Into::into))
    }

    pub(crate) fn deal(self, options: &mut Options, players: usize, seed: u64) {
        with_game!(self, G => G::deal(options, players, seed));
    }

    /// Leaves out the options that chance decides, such as the order of a deck.
    pub(crate) fn without_the_deal(self, mut options: Options) -> Options {
        for option in self.options().iter().filter(|option| matches!(option.kind, OptionKind::Dealt)) {
            options.remove(option.key);
        }
        options
    }

    pub(crate) fn position_options(self, text: &str) -> Result<Options, OptionError> {
        with_game!(self, G => G::position_options(text))
    }
}

impl AnySetup {
    pub(crate) fn options(&self) -> Options {
        with_own!(self, Self(setup), G => G::write_setup(setup))
    }

    /// The options that are not as the game usually has them for two players, in their written order. The deal is not
    /// among them.
    pub(crate) fn unusual_options(&self) -> Vec<(&'static str, String)> {
        let (kind, mut usual) = (self.kind(), Options::default());
        kind.deal(&mut usual, 2, 0);
        let usual = kind.read_setup(&usual).map(|setup| setup.options()).unwrap_or_default();
        let own = kind.without_the_deal(self.options());
        let own = kind.options().iter().filter_map(|option| Some((option.key, own.get(option.key)?)));
        own.filter(|&(key, value)| usual.get(key) != Some(value))
            .map(|(key, value)| (key, value.into()))
            .collect()
    }

    pub(crate) fn numbered(self, numbering: Numbering) -> Self {
        with_own!(self, Self(setup), G => G::numbered(setup, numbering).into())
    }

    pub(crate) fn split_moves<'a>(
        &self,
        numbering: Numbering,
        line: &'a str,
    ) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        with_own!(self, Self(setup), G => Box::new(G::split_moves(setup, numbering, line)))
    }

    pub(crate) fn reads_both_ways(&self, text: &str) -> bool {
        with_own!(self, Self(setup), G => G::reads_both_ways(setup, text))
    }

    pub(crate) fn read_position(&self, text: &str) -> Result<AnyPosition, OptionError> {
        with_own!(self, Self(setup), G => G::read_position(setup, text).map(Into::into))
    }

    pub(crate) fn describe(&self) -> String {
        with_own!(self, Self(setup), G => G::describe_setup(setup))
    }

    pub(crate) fn name_variant(&self) -> String {
        with_own!(self, Self(setup), G => G::name_variant(setup))
    }
}

impl AnyPosition {
    pub(crate) fn read_move(&self, numbering: Numbering, text: &str) -> Result<AnyMove, UnreadableMove> {
        with_own!(self, Self(game), G => game.read_move(numbering, text).map(G::any_move).map_err(unreadable))
    }

    pub(crate) fn read_typed(&self, line: &str) -> Result<AnyMove, UnreadableMove> {
        with_own!(self, Self(game), G => game.read_typed(line).map(G::any_move).map_err(unreadable))
    }

    pub(crate) fn write_position(&self) -> Option<String> {
        with_own!(self, Self(game), G => game.write_position())
    }

    pub(crate) fn json_fields(&self) -> Vec<(&'static str, Value)> {
        with_own!(self, Self(game), G => game.json_fields())
    }

    /// What a move of this game did, a sentence at a time.
    pub(crate) fn narrate(&self, mover: Seat, effects: &[AnyEffect]) -> Vec<Message> {
        with_own!(self, Self(game), G => {
            let effects = Vec::from_iter(effects.iter().filter_map(PartOf::narrow).cloned());
            G::narrate(crate::rules::Game::numbering(game), mover, &effects)
        })
    }
}

impl AnyView {
    pub(crate) fn explain_end(&self) -> Message {
        with_own!(self, Self(view), G => G::explain_end(view))
    }

    pub(crate) fn diagram(&self) -> Message {
        with_own!(self, Self(view), G => G::diagram(view))
    }
}

impl AnyMove {
    /// The move's text as a player would type it.
    pub(crate) fn write(self, numbering: Numbering) -> String {
        match self {
            Self::Topsy(mv) => super::topsy::Position::write_move(numbering, mv),
            Self::Focus(_) | Self::Reef(_) | Self::Forfeit => self.to_string(),
        }
    }

    pub(crate) fn write_all(moves: &[Self], numbering: Numbering) -> String {
        Vec::from_iter(moves.iter().map(|mv| mv.write(numbering))).join(" ")
    }

    /// The move by itself in a message, in whichever words suit the reader.
    pub(crate) fn name(self, numbering: Numbering) -> Message {
        by_medium(self.deed(numbering).name, self.describe(numbering))
    }

    pub(crate) fn deed(self, numbering: Numbering) -> Deed {
        match self {
            Self::Topsy(mv) => super::topsy::Position::deed(numbering, mv),
            Self::Focus(mv) => super::focus::Position::deed(numbering, mv),
            Self::Reef(mv) => super::reef::Position::deed(numbering, mv),
            Self::Forfeit => Deed::forfeit(),
        }
    }

    /// The move in a word or two, which a person could also type.
    pub(crate) fn describe(self, numbering: Numbering) -> String {
        match self {
            Self::Topsy(mv) => super::topsy::Position::describe_move(numbering, mv),
            Self::Focus(mv) => super::focus::Position::describe_move(numbering, mv),
            Self::Reef(mv) => super::reef::Position::describe_move(numbering, mv),
            Self::Forfeit => super::topsy::Position::describe_move(numbering, super::topsy::Move::Forfeit),
        }
    }
}
