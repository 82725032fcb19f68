//! Why text could not be read, and why a move could not be played.

use super::{Card, Cell, Colour};
use crate::text::{list, quote};

/// Text that is not in Reef's notation. It displays the text, and the form that was expected.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{text} is not {expected}")]
pub struct ParseError {
    text: String,
    expected: &'static str,
}

impl ParseError {
    pub(super) fn new(text: &str, expected: &'static str) -> Self {
        Self { text: quote(text), expected }
    }
}

/// Why a position does not allow a move.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The player's board is empty, and this is not an opening on the centre cells.
    #[error("a first turn puts one coral of each colour on j2, j3, k2 and k3")]
    MustOpen,
    /// The player has made the opening move already.
    #[error("the opening move has been made already")]
    AlreadyOpened,
    /// The player holds four cards.
    #[error("the hand is full: play a card before taking another")]
    HandFull,
    /// The player cannot pay for the deck's top card.
    #[error("there is no point to pay for the deck's top card")]
    NoPoint,
    /// There is no card to buy.
    #[error("the deck is empty")]
    DeckEmpty,
    /// This card is not on display.
    #[error("card {0} is not on display")]
    NotOnDisplay(Card),
    /// Another display card has fewer printed points than this one.
    #[error("card {0} is not a lowest card: the point goes on one with the fewest printed points")]
    NotLowest(Card),
    /// The player does not hold this card.
    #[error("card {0} is not in hand")]
    NotInHand(Card),
    /// The placements are not the card's corals, less any that the supply lacks.
    #[error("those are not card {card}'s corals: it places {}", name_corals(.corals))]
    #[non_exhaustive]
    WrongCorals {
        /// The card played.
        card: Card,
        /// What it would place now.
        corals: [Option<Colour>; 2],
    },
    /// A coral on this cell would be at this other tier.
    #[error("wrong tier: a coral on {0} would be at tier {1}")]
    WrongTier(Cell, u8),
    /// This cell is at tier 4.
    #[error("the stack on {0} is full")]
    StackFull(Cell),
    /// The same as [`Self::MustOpen`], in a game with the free opening.
    #[error("a first turn puts one coral of each colour on four different cells")]
    MustOpenFreely,
}

fn name_corals(corals: &[Option<Colour>; 2]) -> String {
    let names = list(corals.iter().flatten().map(|colour| colour.name()));
    if names.is_empty() { "nothing, since the supply has run out".into() } else { names }
}
