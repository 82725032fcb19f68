//! The number of players and the order of the deck.

use super::{Card, Cards, OpeningRule};

/// A game ready to be dealt.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Setup {
    seats: usize,
    deck: [Card; Card::COUNT],
    opening: OpeningRule,
}

/// Why a game cannot be dealt.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Reef is not for that number of players.
    #[error("Reef is for 2 to 4 players")]
    Seats,
    /// The deck has this card more than once.
    #[error("the deck must have each of the 60 cards once, and {0} is there twice")]
    Repeated(Card),
    /// The deck lacks this card.
    #[error("the deck must have each of the 60 cards once, and {0} is missing")]
    Missing(Card),
}

impl Setup {
    /// A game for 2 to 4 players with all 60 cards in this order, top first.
    pub fn new(seats: usize, deck: impl IntoIterator<Item = Card>) -> Result<Self, SetupError> {
        let (mut cards, mut unseen) = (Vec::new(), Cards::ALL);
        for card in deck {
            if !unseen.contains(card) {
                return Err(SetupError::Repeated(card));
            }
            unseen = unseen.without(card);
            cards.push(card);
        }
        if !(2..=4).contains(&seats) {
            return Err(SetupError::Seats);
        }
        if let Some(card) = unseen.next() {
            return Err(SetupError::Missing(card));
        }
        Ok(Self { seats, deck: std::array::from_fn(|place| cards[place]), opening: OpeningRule::default() })
    }

    /// A game with a shuffled deck. A later version may shuffle a seed differently, so to keep a deal,
    /// keep its [`Self::deck`].
    pub fn shuffled(seats: usize, seed: u64) -> Result<Self, SetupError> {
        Self::new(seats, shuffled_deck(seed))
    }

    /// The same game with another rule for the first turn.
    #[must_use]
    pub const fn with_opening(self, opening: OpeningRule) -> Self {
        Self { opening, ..self }
    }

    /// Where the first four corals may go.
    pub const fn opening(&self) -> OpeningRule {
        self.opening
    }

    /// The number of players.
    pub const fn seats(&self) -> usize {
        self.seats
    }

    /// The 60 cards before the deal, top first.
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }
}

pub(super) fn shuffled_deck(seed: u64) -> Vec<Card> {
    let mut deck: Vec<Card> = Cards::ALL.collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut deck);
    deck
}
