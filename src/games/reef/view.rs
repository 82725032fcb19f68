//! What one seat knows, and all that follows from it: which moves are legal, and who has won.

use super::{Board, Card, Cards, Cell, Cells, Colour, IllegalMove, Move, Placement, Placements, Stack};
use crate::game::Seat;

pub(crate) const HAND_LIMIT: usize = 4;

/// The corals left of each colour.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Supply(pub(crate) [u8; 4]);

impl Supply {
    /// A card's corals, less any that have run out, and the supply without them.
    pub(crate) fn draw(mut self, card: Card) -> ([Option<Colour>; 2], Self) {
        let corals = card.corals().map(|colour| {
            self.0[colour.index()] = self.0[colour.index()].checked_sub(1)?;
            Some(colour)
        });
        (if corals[0].is_none() { [corals[1], None] } else { corals }, self)
    }

    pub(crate) fn has_run_out(self) -> bool {
        self.0.contains(&0)
    }
}

#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub(super) struct Player {
    pub(super) board: Board,
    pub(super) score: u32,
    /// The cards in hand that the viewer can see, and how many more there are.
    pub(super) hand: Cards,
    pub(super) hidden_cards: usize,
    pub(super) has_forfeited: bool,
}

/// A position as one seat or an onlooker knows it: no other hand, and of the deck only its top card and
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
}

impl View {
    /// The number of players.
    pub fn seats(&self) -> usize {
        self.players.len()
    }

    /// The seat to move, until the game is over.
    pub fn to_move(&self) -> Option<usize> {
        self.mover.map(Seat::index)
    }

    /// A seat's board.
    pub fn board(&self, seat: usize) -> Board {
        self.player(seat).board
    }

    /// A seat's points. Once the game is over they include those of the cards left in hand.
    pub fn score(&self, seat: usize) -> u32 {
        self.player(seat).score
    }

    /// A seat's cards by id, unless they are hidden.
    pub fn hand(&self, seat: usize) -> Option<impl Iterator<Item = Card> + use<>> {
        self.visible_hand(seat)
    }

    /// How many cards a seat holds.
    pub fn hand_size(&self, seat: usize) -> usize {
        self.player(seat).hand.count() + self.player(seat).hidden_cards
    }

    /// Whether a seat has given up.
    pub fn has_forfeited(&self, seat: usize) -> bool {
        self.player(seat).has_forfeited
    }

    /// The cards on display in place order, each with the points that lie on it.
    pub fn display(&self) -> &[(Card, u32)] {
        &self.display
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

    /// The seats that have won, once the game is over. More than one is a shared win.
    pub fn winners(&self) -> impl Iterator<Item = usize> {
        let best = self.contenders().map(|seat| self.standing(seat)).max();
        self.contenders().filter(move |&seat| self.mover.is_none() && Some(self.standing(seat)) == best)
    }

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
            (Move::Open(placements), true) if is_opening(placements) => {
                player.board.after(placements.as_slice()).map(drop)
            }
            (_, true) => Err(IllegalMove::MustOpen),
            (Move::Open(_), _) => Err(IllegalMove::AlreadyOpened),
            (Move::Take(_) | Move::Buy(_), _) if player.hand.count() + player.hidden_cards >= HAND_LIMIT => {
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

    pub(crate) fn visible_hand(&self, seat: usize) -> Option<Cards> {
        Some(self.player(seat)).filter(|player| player.hidden_cards == 0).map(|player| player.hand)
    }

    pub(crate) const fn corals_left(&self) -> Supply {
        self.supply
    }

    /// The points that lie on a card, if it is on display.
    pub(crate) fn points_on(&self, card: Card) -> Option<u32> {
        self.display.iter().find(|&&(shown, _)| shown == card).map(|&(_, points)| points)
    }

    /// The display cards that may receive a buyer's point.
    pub(crate) fn lowest_cards(&self) -> impl Iterator<Item = Card> {
        let cards = || self.display.iter().map(|&(card, _)| card);
        let lowest = cards().map(Card::points).min();
        cards().filter(move |card| Some(card.points()) == lowest)
    }

    /// The seats that have not forfeited.
    pub(crate) fn contenders(&self) -> impl Iterator<Item = usize> {
        (0..self.seats()).filter(|&seat| !self.has_forfeited(seat))
    }

    /// Points, then the tie-breaks: covered cells and tier-4 stacks.
    pub(crate) fn standing(&self, seat: usize) -> [u32; 3] {
        let stacks = |tier| self.board(seat).at_least(tier).count() as u32;
        [self.score(seat), stacks(1), stacks(Stack::TALLEST)]
    }

    /// What each card left in a seat's hand scores at the end. A game cut short by forfeits scores none.
    pub(crate) fn final_scores(&self, seat: usize) -> impl Iterator<Item = (Card, u32)> + use<> {
        let (player, is_played_out) = (self.player(seat), self.contenders().count() > 1);
        player
            .hand
            .filter(move |_| is_played_out && !player.has_forfeited)
            .map(move |card| (card, card.final_score(&player.board)))
    }

    pub(super) fn list_moves(&self, moves: &mut Vec<Move>) {
        let Some(player) = self.to_move().map(|seat| self.player(seat)) else { return };
        if player.board == Board::default() {
            let arrangement = |code: usize| {
                let coral =
                    |(place, cell)| player.board.placement(Colour::ALL[code >> (2 * place) & 3], cell);
                Placements::new(&Cell::CENTRE.into_iter().enumerate().filter_map(coral).collect::<Vec<_>>())
            };
            return moves.extend(
                (0..256).filter_map(arrangement).filter(|&placements| is_opening(placements)).map(Move::Open),
            );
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

    fn player(&self, seat: usize) -> Player {
        self.players.get(seat).copied().unwrap_or_default()
    }
}

fn is_opening(placements: Placements) -> bool {
    let placements = placements.sorted_by_cell();
    let has = |colour| placements.as_slice().iter().any(|placement| placement.stack.colour == colour);
    placements.as_slice().iter().map(|placement| placement.cell).eq(Cell::CENTRE)
        && Colour::ALL.into_iter().all(has)
}

fn place_each_way(
    board: Board,
    corals: &[Colour],
    placed: &mut Vec<Placement>,
    found: &mut impl FnMut(Placements),
) {
    let Some((&colour, rest)) = corals.split_first() else {
        return Placements::new(placed).into_iter().for_each(found);
    };
    for placement in Cells::ALL.filter_map(|cell| board.placement(colour, cell)) {
        placed.push(placement);
        place_each_way(board.with(colour, placement.cell), rest, placed, found);
        placed.pop();
    }
}
