//! A deal as some seats know it.

use super::position::STARTING_HAND;
use super::{Card, Cards, Move, Position, Setup};
use crate::rules::{Seat, Seats};

/// The deal with every card that `seats` have not seen put in order of id. The same moves can be played from it,
/// and at every step those seats see what they really saw.
pub(super) fn conceal(
    position: &Position,
    setup: &Setup,
    moves: impl Iterator<Item = Move>,
    seats: Seats,
) -> Setup {
    let played: Cards =
        moves.filter_map(|mv| if let Move::Play(card, _) = mv { Some(card) } else { None }).collect();
    let (hands, rest) = setup.deck().split_at(STARTING_HAND * setup.seats());
    let mut known: Vec<Option<Card>> = Vec::new();
    for (hand, seat) in hands.chunks(STARTING_HAND).zip(Seat::ALL) {
        // By id, since nobody sees the order in which a hand was dealt.
        let seen: Cards =
            hand.iter().copied().filter(|&card| seats.contains(seat) || played.contains(card)).collect();
        known.extend(seen.map(Some).chain(std::iter::repeat(None)).take(STARTING_HAND));
    }
    known.extend(rest[..rest.len().saturating_sub(position.buried.len())].iter().copied().map(Some));
    known.resize(setup.deck().len(), None);
    let mut unseen = Cards::ALL - known.iter().flatten().copied().collect();
    let deck = known.into_iter().filter_map(|card| card.or_else(|| unseen.next()));
    Setup::new(setup.seats(), deck)
        .expect("it is the same cards in another order")
        .with_opening(setup.opening())
}
