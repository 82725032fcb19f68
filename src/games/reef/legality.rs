//! Which moves are legal. That follows from the mover's own view, so a client can tell too.

use super::{Board, Card, Cells, Colour, IllegalMove, Move, Placement, Placements, Stack, View};
use crate::rules::Seat;

pub(crate) const HAND_LIMIT: usize = 4;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Closing {
    StartsTheLastRound,
    EndsTheGame,
}

impl View {
    /// Every legal move but the forfeit, of those that this view knows of: all, in the mover's own.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        moves.into_iter()
    }

    /// Why a move cannot be played now, if it cannot. A card that this view cannot see is not in hand.
    pub fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        let player = self.player(self.to_move().ok_or(IllegalMove::GameOver)?);
        match (mv, player.board == Board::default()) {
            (Move::Forfeit, _) => Ok(()),
            (Move::Open(opening), true) if self.opening.allows(opening) => Ok(()),
            (_, true) => Err(self.opening.refusal()),
            (Move::Open(_), _) => Err(IllegalMove::AlreadyOpened),
            (Move::Take(_) | Move::Buy(_), _) if player.hand_size() >= HAND_LIMIT => {
                Err(IllegalMove::HandFull)
            }
            (Move::Buy(_), _) if self.deck_size == 0 => Err(IllegalMove::DeckEmpty),
            (Move::Buy(_), _) if player.score == 0 => Err(IllegalMove::NoPoint),
            (Move::Take(card) | Move::Buy(card), _) if self.points_on(card).is_none() => {
                Err(IllegalMove::NotOnDisplay(card))
            }
            (Move::Buy(card), _) if !self.lowest_cards().any(|lowest| lowest == card) => {
                Err(IllegalMove::NotLowest(card))
            }
            (Move::Take(_) | Move::Buy(_), _) => Ok(()),
            (Move::Play(card, _), _) if !player.hand.contains(card) => Err(IllegalMove::NotInHand(card)),
            (Move::Play(card, placements), _) => {
                let (corals, _) = self.supply.draw(card);
                let placed = || placements.as_slice().iter().map(|placement| placement.stack.colour);
                if !placed().eq(corals.into_iter().flatten())
                    && !placed().rev().eq(corals.into_iter().flatten())
                {
                    return Err(IllegalMove::WrongCorals { card, corals });
                }
                player.board.after(placements.as_slice()).map(drop)
            }
        }
    }

    /// The display cards that may receive a buyer's point.
    pub(crate) fn lowest_cards(&self) -> impl Iterator<Item = Card> {
        let cards = || self.display.iter().map(|&(card, _)| card);
        let lowest = cards().map(Card::points).min();
        cards().filter(move |card| Some(card.points()) == lowest)
    }

    /// What the mover's turn would do to the game's end, if it played this card or else drew one.
    pub(crate) fn ending_after(&self, played: Option<Card>) -> Option<Closing> {
        let runs_out = played.map_or(self.deck_size <= 1, |card| self.supply.draw(card).1.has_run_out());
        match self.contenders().last() == self.to_move() {
            true if runs_out || self.is_last_round() => Some(Closing::EndsTheGame),
            _ => (runs_out && !self.is_last_round()).then_some(Closing::StartsTheLastRound),
        }
    }

    /// Always so in a game that began with a deal, but a state read from text can be stuck.
    pub(super) fn has_a_move(&self, seat: Seat) -> bool {
        let mut player = self.player(seat);
        let room: usize =
            (1..=Stack::TALLEST).map(|tier| (Cells::ALL - player.board.at_least(tier)).len()).sum();
        player.board == Board::default()
            || player.hand_size() < HAND_LIMIT && !self.display.is_empty()
            || player.hidden_cards > 0
            || player.hand.any(|card| self.supply.draw(card).0.iter().flatten().count() <= room)
    }

    pub(super) fn list_moves(&self, moves: &mut Vec<Move>) {
        let Some(player) = self.to_move().map(|seat| self.player(seat)) else { return };
        if player.board == Board::default() {
            return moves.extend(self.opening.openings().map(Move::Open));
        }
        let draws = self.display.iter().flat_map(|&(card, _)| [Move::Take(card), Move::Buy(card)]);
        moves.extend(draws.filter(|&mv| self.check(mv).is_ok()));
        for card in player.hand {
            let ([first, second], _) = self.supply.draw(card);
            let reversed = (second.is_some() && first != second).then_some([second, first]);
            for order in [[first, second]].into_iter().chain(reversed) {
                let corals: Vec<Colour> = order.into_iter().flatten().collect();
                place_each_way(player.board, &corals, &mut Vec::new(), &mut |placements| {
                    moves.push(Move::Play(card, placements))
                });
            }
        }
    }
}

fn place_each_way(
    board: Board,
    corals: &[Colour],
    placed: &mut Vec<Placement>,
    found: &mut impl FnMut(Placements),
) {
    let Some((&colour, rest)) = corals.split_first() else {
        return found(Placements::of(placed));
    };
    for placement in Cells::ALL.filter_map(|cell| board.placement(colour, cell)) {
        placed.push(placement);
        place_each_way(board.with(colour, placement.cell), rest, placed, found);
        placed.pop();
    }
}
