//! A whole position that agrees with all that one seat knows.

use super::{Card, Cards, Position, Seat, View};

/// What a player with a good memory knows beyond the table.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sightings {
    /// By seat, the cards in hand that everyone saw it draw.
    drawn: [Cards; Seat::MOST],
    played: Cards,
}

impl Sightings {
    pub(super) fn of(position: &Position, earlier: &[Position]) -> Self {
        let hands = |position: &Position| {
            position.table.players.iter().flat_map(|player| player.hand).collect::<Cards>()
        };
        let offered: Cards = earlier.iter().flat_map(|position| position.table.cards_on_offer()).collect();
        Self {
            drawn: Seat::ALL.map(|seat| position.table.player(seat).hand & offered),
            played: earlier.iter().flat_map(hands).collect::<Cards>() - hands(position),
        }
    }
}

impl Position {
    /// Deals the cards that have never been seen to the places that are hidden.
    pub(crate) fn sample(view: &View, sightings: &Sightings, dice: &mut fastrand::Rng) -> Self {
        let mut table = view.clone();
        let mut seen = sightings.played | view.cards_on_offer().collect();
        for (player, &drawn) in table.players.iter_mut().zip(&sightings.drawn) {
            player.hidden_cards = player.hidden_cards.saturating_sub((drawn - player.hand).len());
            player.hand |= drawn;
            seen |= player.hand;
        }
        let mut unseen: Vec<Card> = (Cards::ALL - seen).collect();
        dice.shuffle(&mut unseen);
        for player in &mut table.players {
            player.hand |=
                (0..std::mem::take(&mut player.hidden_cards)).filter_map(|_| unseen.pop()).collect();
        }
        unseen.truncate(view.deck_size.saturating_sub(1));
        Self { table, buried: unseen }
    }
}
