//! A seat's place in the game, as the rows of the network that apply to it. No feature tells one colour from another.

use std::sync::LazyLock;

use crate::games::reef::{Board, Card, Cards, Colour, Prospect, Seat, Stack, View};

/// Patterns that differ in more than their colours.
const KINDS: usize = 16;
pub(super) const STAGES: usize = 7;

/// Each feature is a few small numbers, and has a row for every combination of them.
#[derive(Clone, Copy)]
enum Feature {
    HeldMatches,
    HeldSupport,
    HeldStage,
    HandNow,
    HandIfKept,
    Offered,
    OfferedCorals,
    BestOffer,
    ColourSpread,
    ColourHeight,
    Tier,
    HandSize,
    Supply,
    Deck,
    Turn,
    Lying,
    ScarceCorals,
}

/// How many values each of a feature's numbers can take. A larger one counts as the last.
const SHAPES: [&[usize]; 17] = [
    &[KINDS, 7, 4],
    &[KINDS, 3, 3, 3, 4],
    &[KINDS, 5, STAGES],
    &[25],
    &[21, 4],
    &[KINDS, 4, 3, 3],
    &[3, 3],
    &[13, 2],
    &[9, 7],
    &[5, 3],
    &[4, 17],
    &[5, STAGES, 2],
    &[3, 28],
    &[3, 54],
    &[3, 4, 4, STAGES],
    &[4, 4],
    &[7, 5],
];

/// The first row of each feature, and then the number of rows.
const STARTS: [usize; SHAPES.len() + 1] = {
    let (mut starts, mut feature) = ([0; SHAPES.len() + 1], 0);
    while feature < SHAPES.len() {
        let (mut rows, mut number) = (1, 0);
        while number < SHAPES[feature].len() {
            (rows, number) = (rows * SHAPES[feature][number], number + 1);
        }
        (starts[feature + 1], feature) = (starts[feature] + rows, feature + 1);
    }
    starts
};
pub(super) const ROWS: usize = STARTS[SHAPES.len()];

impl Feature {
    #[inline(always)]
    fn row<const N: usize>(self, numbers: [usize; N]) -> usize {
        let numbers = SHAPES[self as usize].iter().zip(numbers);
        STARTS[self as usize] + numbers.fold(0, |row, (&size, number)| row * size + number.min(size - 1))
    }
}

/// By a card's id.
static KIND: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let first_like =
        |card: Card| Cards::ALL.take_while(|other| !other.pattern().is_like(card.pattern())).count();
    let mut firsts: Vec<usize> = Cards::ALL.map(first_like).collect();
    firsts.sort_unstable();
    firsts.dedup();
    let kinds = Cards::ALL.map(|card| firsts.partition_point(|&first| first < first_like(card)));
    [0].into_iter().chain(kinds).collect()
});

/// How many of one card's corals are of a colour that another's pattern can use.
fn corals_for(giver: Card, taker: Card) -> usize {
    let conditions = taker.pattern().conditions();
    let is_wanted =
        |coral: &Colour| conditions.iter().any(|cell| cell.colour.is_none_or(|colour| colour == *coral));
    giver.corals().into_iter().filter(is_wanted).count()
}

/// How far off the end is, from 0 in the last round.
pub(super) fn stage(view: &View) -> usize {
    // Each player draws on half their turns, and uses a coral of the scarcest colour on about a third.
    let turns = (3 * view.supply(scarcest(view))).min(2 * view.deck_size());
    let rounds = turns.div_ceil(view.contenders().count().max(1));
    [1, 2, 4, 6, 9, 14].partition_point(|&least| least <= rounds)
}

fn scarcest(view: &View) -> Colour {
    Colour::ALL.into_iter().min_by_key(|&colour| view.supply(colour)).unwrap_or(Colour::Red)
}

#[derive(Clone, Copy)]
struct Prospective {
    card: Card,
    kind: usize,
    /// The corals in hand that could go into its pattern.
    support: usize,
    /// How many cards in hand its own corals could serve.
    serves: usize,
}

/// All that stays the same while a seat tries its corals on different cells.
pub(super) struct Situation {
    hand: Vec<Prospective>,
    display: Vec<Prospective>,
    stage: usize,
    is_next: bool,
}

impl Situation {
    /// Also reports the rows that no placement changes.
    pub(super) fn of(view: &View, seat: Seat, mut add: impl FnMut(usize)) -> Self {
        let (hand, stage, scarce) =
            (view.visible_hand(seat).unwrap_or_default(), stage(view), scarcest(view));
        let seats = view.contenders().count().max(2);
        let place = |seat: Seat| view.contenders().filter(|&other| other < seat).count();
        let wait = (place(seat) + seats - view.to_move().map_or(0, place)) % seats;
        add(Feature::HandSize.row([hand.len(), stage, view.score(seat) as usize]));
        add(Feature::Supply.row([seats - 2, view.supply(scarce)]));
        add(Feature::Deck.row([seats - 2, view.deck_size()]));
        add(Feature::Turn.row([seats - 2, wait, place(seat), stage]));
        add(Feature::Lying.row([view.display().map(|(_, points)| points as usize).max().unwrap_or(0), wait]));
        let held = hand.flat_map(Card::corals).filter(|&colour| colour == scarce).count();
        add(Feature::ScarceCorals.row([view.supply(scarce), held]));
        let describe = |card: Card| Prospective {
            card,
            kind: KIND[usize::from(card.id())],
            support: hand.without(card).map(|other| corals_for(other, card)).sum(),
            serves: hand.without(card).filter(|&other| corals_for(card, other) > 0).count(),
        };
        let display = view.display().map(|(card, _)| describe(card)).collect();
        Self { hand: hand.map(describe).collect(), display, stage, is_next: wait == 0 }
    }

    /// Reports the rest of the rows.
    #[inline]
    pub(super) fn with_board(&self, board: &Board, mut add: impl FnMut(usize)) {
        let counts = |card: Card| Prospect::map(card.pattern().prospect(board), usize::from);
        let (mut now, mut if_kept, mut best_offer) = (0, 0, 0);
        for &Prospective { card, kind, support, .. } in &self.hand {
            let ([whole, near, far], points) = (counts(card), card.points() as usize);
            add(Feature::HeldMatches.row([kind, whole, near]));
            add(Feature::HeldSupport.row([kind, whole, near, far, support]));
            add(Feature::HeldStage.row([kind, whole, self.stage]));
            (now, if_kept) = (now + points * whole, if_kept + points * whole.min(1));
        }
        for &Prospective { card, kind, support, serves } in &self.display {
            let [whole, near, _] = counts(card);
            add(Feature::Offered.row([kind, whole, near, support]));
            add(Feature::OfferedCorals.row([serves, card.points() as usize * whole / 3]));
            best_offer = best_offer.max(card.points() as usize * whole);
        }
        add(Feature::HandNow.row([now]));
        add(Feature::HandIfKept.row([if_kept, self.stage]));
        add(Feature::BestOffer.row([best_offer, self.is_next.into()]));
        for colour in Colour::ALL {
            let cells = board.topped_by(colour);
            add(Feature::ColourSpread.row([cells.len(), board.pairs_of(colour)]));
            add(Feature::ColourHeight.row([2, 3].map(|tier| (cells & board.at_least(tier)).len())));
        }
        for tier in 1..=Stack::TALLEST {
            add(Feature::Tier.row([usize::from(tier) - 1, board.at_least(tier).len()]));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_deck_has_as_many_kinds_of_pattern_as_the_network_has_room_for() {
        assert_eq!(super::KIND.iter().max(), Some(&(super::KINDS - 1)));
    }
}
