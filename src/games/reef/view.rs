//! What one seat knows.

use super::{Board, Card, Cards, Colour, OpeningRule, Supply};
use crate::rules::Seat;

#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub(super) struct Player {
    pub(super) board: Board,
    pub(super) score: u32,
    /// The cards in hand that the viewer can see, and how many more there are.
    pub(super) hand: Cards,
    pub(super) hidden_cards: usize,
    pub(super) has_forfeited: bool,
}

impl Player {
    pub(super) fn hand_size(&self) -> usize {
        self.hand.len() + self.hidden_cards
    }
}

/// A position as one seat or a watcher knows it: no other hand, and of the deck only its top card and
/// size. Once the game is over every hand is shown.
///
/// It is written as a [`Position`](super::Position) is, with `?` for each hidden card. A seat that the
/// game does not have is empty.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct View {
    pub(super) players: Vec<Player>,
    /// Each card with the points that lie on it.
    pub(super) display: Vec<(Card, u32)>,
    pub(super) deck_top: Option<Card>,
    pub(super) deck_size: usize,
    pub(super) supply: Supply,
    pub(super) mover: Option<Seat>,
    pub(super) opening: OpeningRule,
}

impl View {
    /// The number of players.
    pub fn seats(&self) -> usize {
        self.players.len()
    }

    /// The seat to move, until the game is over.
    pub const fn to_move(&self) -> Option<Seat> {
        self.mover
    }

    /// A seat's board.
    pub fn board(&self, seat: Seat) -> Board {
        self.player(seat).board
    }

    /// A seat's points. Once the game is over they include those of the cards left in hand.
    pub fn score(&self, seat: Seat) -> u32 {
        self.player(seat).score
    }

    /// A seat's cards by id, unless they are hidden.
    pub fn hand(&self, seat: Seat) -> Option<impl Iterator<Item = Card> + use<>> {
        self.visible_hand(seat)
    }

    /// How many cards a seat holds.
    pub fn hand_size(&self, seat: Seat) -> usize {
        self.player(seat).hand_size()
    }

    /// Whether a seat has given up.
    pub fn has_forfeited(&self, seat: Seat) -> bool {
        self.player(seat).has_forfeited
    }

    /// The cards on display in place order, each with the points that lie on it.
    pub fn display(&self) -> impl ExactSizeIterator<Item = (Card, u32)> {
        self.display.iter().copied()
    }

    /// The deck's top card.
    pub const fn deck_top(&self) -> Option<Card> {
        self.deck_top
    }

    /// How many cards the deck has.
    pub const fn deck_size(&self) -> usize {
        self.deck_size
    }

    /// How many corals of a colour are left.
    pub const fn supply(&self, colour: Colour) -> usize {
        self.supply.0[colour.index()] as usize
    }

    /// Whether the deck or a colour has run out, so that the game ends with this round.
    pub fn is_last_round(&self) -> bool {
        self.deck_size == 0 || self.supply.has_run_out()
    }

    /// Where the first four corals may go.
    pub const fn opening(&self) -> OpeningRule {
        self.opening
    }

    pub(crate) fn visible_hand(&self, seat: Seat) -> Option<Cards> {
        Some(self.player(seat)).filter(|player| player.hidden_cards == 0).map(|player| player.hand)
    }

    pub(crate) const fn corals_left(&self) -> Supply {
        self.supply
    }

    /// The cards that can be drawn: the display's in place order, and then the deck's top one.
    pub(crate) fn cards_on_offer(&self) -> impl Iterator<Item = Card> {
        self.display().map(|(card, _)| card).chain(self.deck_top)
    }

    /// The points that lie on a card, if it is on display.
    pub(crate) fn points_on(&self, card: Card) -> Option<u32> {
        self.display.iter().find(|&&(shown, _)| shown == card).map(|&(_, points)| points)
    }

    /// The seats that have not forfeited.
    pub(crate) fn contenders(&self) -> impl Iterator<Item = Seat> {
        self.each_seat().filter(|&seat| !self.has_forfeited(seat))
    }

    pub(crate) fn each_seat(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::first(self.seats())
    }

    pub(super) fn player(&self, seat: Seat) -> Player {
        self.players.get(seat.index()).copied().unwrap_or_default()
    }
}
