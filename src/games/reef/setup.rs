//! The number of players and the order of the deck.

use super::{Card, Cards};

/// A game ready to be dealt.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Setup {
    seats: usize,
    deck: Vec<Card>,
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
        match unseen.next() {
            _ if !(2..=4).contains(&seats) => Err(SetupError::Seats),
            Some(card) => Err(SetupError::Missing(card)),
            None => Ok(Self { seats, deck: cards }),
        }
    }

    /// A game with a shuffled deck. A later version may shuffle a seed differently, so to keep a deal,
    /// keep its [`Self::deck`].
    pub fn shuffled(seats: usize, seed: u64) -> Result<Self, SetupError> {
        let mut deck: Vec<Card> = Cards::ALL.collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut deck);
        Self::new(seats, deck)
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
