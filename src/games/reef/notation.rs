//! Reef in records and JSON.

use serde_json::{Value, json};

use super::setup::shuffled_deck;
use super::{Card, Colour, Move, OpeningRule, ParseError, Position, Setup};
use crate::rules::{Notation, Numbering, OptionError, OptionKind, Options, SetupOption};

const OPENINGS: [(&str, OpeningRule); 3] =
    [("centre", OpeningRule::Centre), ("center", OpeningRule::Centre), ("free", OpeningRule::Free)];

impl Notation for Position {
    type ParseError = ParseError;

    const NAME: &'static str = "reef";
    const CAN_REPEAT: bool = false;
    const HAS_SECRETS: bool = true;
    const SEATS: &'static [&'static str] = &["p1", "p2", "p3", "p4"];
    const OPTIONS: &'static [SetupOption] = &[
        SetupOption::SEATS,
        SetupOption { key: "opening", label: "Opening", kind: OptionKind::Choice(&["centre", "free"]) },
        SetupOption { key: "deck", label: "Deck", kind: OptionKind::Dealt },
    ];
    const SETTINGS: &'static [&'static str] = &["seats", "opening"];
    const FORMAT_2_OPTIONS: &'static [&'static str] = &["opening"];
    const MOVE_WORDS: &'static [&'static str] = &["take", "buy", "play"];

    fn read_setup(options: &Options) -> Result<Setup, OptionError> {
        let seats = options.seats()?;
        let deck = options.get("deck").ok_or_else(|| {
            OptionError::new("deck", "a Reef record needs a deck: the 60 cards' ids as dealt, top first")
        })?;
        let cards =
            deck.split(|c: char| c.is_whitespace() || c == ',').filter(|id| !id.is_empty()).map(str::parse);
        let cards =
            cards.collect::<Result<Vec<Card>, _>>().map_err(|error| OptionError::new("deck", error))?;
        let setup = Setup::new(seats, cards).map_err(|error| OptionError::new("deck", error))?;
        Ok(setup.with_opening(options.choice("opening", &OPENINGS)?.unwrap_or_default()))
    }

    fn deal(options: &mut Options, players: usize, seed: u64) {
        options.seat(players);
        options.set("deck", deck_text(&shuffled_deck(seed)));
    }

    fn write_setup(setup: &Setup) -> Options {
        let opening = (setup.opening() == OpeningRule::Free).then(|| ("opening", "free".into()));
        [("seats", setup.seats().to_string()), ("deck", deck_text(setup.deck()))]
            .into_iter()
            .chain(opening)
            .collect()
    }

    /// People put spaces round a move's colon and after its commas, which do not end it.
    fn split_moves<'a>(
        _: &Setup,
        _: Numbering,
        mut line: &'a str,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        std::iter::from_fn(move || {
            line = line.trim_start();
            let is_end = |&(index, c): &(usize, char)| {
                // Only the first of several spaces is looked at, so that a long gap is passed over once.
                c.is_whitespace()
                    && !line[..index].ends_with(|c: char| c.is_whitespace() || c == ':' || c == ',')
                    && !line[index..].trim_start().starts_with([':', ','])
            };
            let (text, rest) =
                line.split_at(line.char_indices().find(is_end).map_or(line.len(), |(index, _)| index));
            line = rest;
            Some(text).filter(|text| !text.is_empty())
        })
    }

    fn read_move(&self, _: Numbering, text: &str) -> Result<Move, ParseError> {
        text.parse()
    }

    fn json_fields(&self) -> Vec<(&'static str, Value)> {
        let (table, players) = (&self.table, || self.table.players.iter());
        vec![
            ("boards", players().map(|player| player.board.to_string()).collect()),
            ("scores", players().map(|player| player.score).collect()),
            ("hands", players().map(|player| player.hand.map(Card::id).collect::<Value>()).collect()),
            ("display", table.display().map(|(card, points)| json!([card.id(), points])).collect()),
            ("deck_top", json!(table.deck_top().map(Card::id))),
            (
                "supply",
                Colour::ALL.into_iter().map(|colour| (colour.to_string(), table.supply(colour))).collect(),
            ),
        ]
    }
}

fn deck_text(deck: &[Card]) -> String {
    deck.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}
