//! The whole state, hidden cards and all, and what each move does to it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::view::Player;
use super::{Card, Cells, IllegalMove, Move, Placement, Setup, Sightings, Supply, View};
use crate::rules::{Game, Ignore, Seat, Seats, Sink, Status};

const STARTING_POINTS: u32 = 3;
pub(super) const STARTING_HAND: usize = 2;
pub(super) const DISPLAY_PLACES: usize = 3;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Effect {
    /// With the points that lay on it.
    Took(Card, u32),
    /// With the display card that got the point.
    Bought(Card, Card),
    Played(Card),
    Placed(Placement),
    /// One match of the card played, and its points.
    Matched(Cells, u32),
    LastRound,
    Forfeited,
}

/// A game as its referee knows it. Players should be given only a [`View`].
///
/// It is written as lines like these, with the deck top first and `36+1` for a card with a point on it:
///
/// ```text
/// turn: p2
/// deck: 55 41 50
/// display: 35 36+1 15
/// supply: r10 g9 b9 y12
/// p1: 10 | 47 54 | r1j2 g2j3 b1k2 y1k3
/// p2: 6 | 10 | y1j2 g1j3 b1k2 r3k3
/// p3: 3 | 8 9 | | forfeited
/// ```
///
/// A seat's line has its points, its hand and its board. Once the game is over the turn is `none`. A game
/// with the free opening also has the line `opening: free`.
///
/// Text may describe a state that no deal leads to. It is refused if its mover has no move or no rival, and
/// its game ends if the turn ever comes to a seat with no move.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Position {
    /// With every hand showing.
    pub(super) table: View,
    /// The cards under the deck's top one, the next last.
    pub(super) buried: Vec<Card>,
}

impl Position {
    /// Deals the cards, with the first seat to open.
    pub fn new(setup: Setup) -> Self {
        let (hands, rest) = setup.deck().split_at(STARTING_HAND * setup.seats());
        let (display, deck) = rest.split_at(DISPLAY_PLACES);
        let player = |hand: &[Card]| Player {
            score: STARTING_POINTS,
            hand: hand.iter().copied().collect(),
            ..Player::default()
        };
        let table = View {
            players: hands.chunks(STARTING_HAND).map(player).collect(),
            display: display.iter().map(|&card| (card, 0)).collect(),
            deck_top: deck.first().copied(),
            deck_size: deck.len(),
            supply: Supply([[18, 24, 28][setup.seats() - 2]; 4]),
            mover: Some(Seat::P1),
            opening: setup.opening(),
        };
        Self { table, buried: deck.iter().skip(1).rev().copied().collect() }
    }

    /// What a seat may know, or with `None` a watcher.
    pub fn view(&self, seat: Option<Seat>) -> View {
        let mut view = self.table.clone();
        let others = view.players.iter_mut().zip(Seat::ALL).filter(|&(_, other)| Some(other) != seat);
        for (player, _) in others.filter(|_| self.table.mover.is_some()) {
            player.hidden_cards = std::mem::take(&mut player.hand).len();
        }
        view
    }

    /// The seat to move, until the game is over.
    pub fn to_move(&self) -> Option<Seat> {
        self.table.to_move()
    }

    /// Every move that [`Self::play`] accepts but the forfeit.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.table.legal_moves()
    }

    /// Plays a move. An error changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.apply(mv, &mut Ignore).map(drop)
    }

    /// With every hand showing.
    pub(crate) const fn table(&self) -> &View {
        &self.table
    }

    fn draw(&mut self) -> Option<Card> {
        self.table.deck_size = self.table.deck_size.saturating_sub(1);
        std::mem::replace(&mut self.table.deck_top, self.buried.pop())
    }

    fn take(&mut self, player: &mut Player, card: Card, effects: &mut impl Sink<Effect>) {
        let Some(place) = self.table.display.iter().position(|&(shown, _)| shown == card) else { return };
        let (_, points) = match self.draw() {
            Some(next) => std::mem::replace(&mut self.table.display[place], (next, 0)),
            None => self.table.display.remove(place),
        };
        (player.hand, player.score) = (player.hand.with(card), player.score.saturating_add(points));
        effects.report(Effect::Took(card, points));
    }

    fn buy(&mut self, player: &mut Player, paid: Card, effects: &mut impl Sink<Effect>) {
        let Some(card) = self.draw() else { return };
        if let Some((_, points)) = self.table.display.iter_mut().find(|(shown, _)| *shown == paid) {
            *points = points.saturating_add(1);
        }
        (player.hand, player.score) = (player.hand.with(card), player.score - 1);
        effects.report(Effect::Bought(card, paid));
    }

    fn place(&mut self, player: &mut Player, placements: &[Placement], effects: &mut impl Sink<Effect>) {
        for &placement in placements {
            let colour = placement.stack.colour;
            player.board = player.board.with(colour, placement.cell);
            self.table.supply.0[colour.index()] = self.table.supply.0[colour.index()].saturating_sub(1);
            effects.report(Effect::Placed(placement));
        }
    }

    fn pass_turn(&mut self, seat: Seat) {
        let table = &mut self.table;
        let later = table.contenders().find(|&other| other > seat);
        let next = later.or_else(|| table.contenders().next().filter(|_| !table.is_last_round()));
        table.mover = next.filter(|&next| table.contenders().count() > 1 && table.has_a_move(next));
        if table.mover.is_none() {
            for seat in table.each_seat() {
                table.players[seat.index()].score = table.score(seat).saturating_add(table.final_bonus(seat));
            }
        }
    }
}

impl Game for Position {
    type Setup = Setup;
    type Move = Move;
    type Effect = Effect;
    type Undo = Self;
    type View = View;
    type Sightings = Sightings;
    type Illegal = IllegalMove;

    const FORFEIT: Move = Move::Forfeit;

    fn start(setup: &Setup) -> Self {
        Self::new(*setup)
    }

    fn seats(setup: &Setup) -> usize {
        setup.seats()
    }

    fn status(&self) -> Status {
        self.table.mover.map_or_else(|| Status::Won(self.table.winners().collect()), Status::ToMove)
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        self.table.list_moves(moves);
    }

    fn apply(&mut self, mv: Move, effects: &mut impl Sink<Effect>) -> Result<Self, IllegalMove> {
        self.table.check(mv)?;
        let (before, seat) = (self.clone(), self.to_move().ok_or(IllegalMove::GameOver)?);
        let mut player = self.table.player(seat);
        match mv {
            Move::Open(opening) => self.place(&mut player, &opening.placements(), effects),
            Move::Take(card) => self.take(&mut player, card, effects),
            Move::Buy(paid) => self.buy(&mut player, paid, effects),
            Move::Play(card, placements) => {
                effects.report(Effect::Played(card));
                player.hand = player.hand.without(card);
                self.place(&mut player, placements.as_slice(), effects);
                for cells in card.pattern().matches(&player.board) {
                    player.score = player.score.saturating_add(card.points());
                    effects.report(Effect::Matched(cells, card.points()));
                }
            }
            Move::Forfeit => {
                player.has_forfeited = true;
                effects.report(Effect::Forfeited);
            }
        }
        self.table.players[seat.index()] = player;
        self.pass_turn(seat);
        if self.table.is_last_round() && !before.table.is_last_round() && self.to_move().is_some() {
            effects.report(Effect::LastRound);
        }
        Ok(before)
    }

    fn revert(&mut self, before: Self) {
        *self = before;
    }

    fn fingerprint(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }

    fn view(&self, seat: Option<Seat>) -> View {
        Self::view(self, seat)
    }

    fn sightings(&self, earlier: &[Self]) -> Sightings {
        Sightings::of(self, earlier)
    }

    fn forfeited(&self) -> Seats {
        self.table.each_seat().filter(|&seat| self.table.has_forfeited(seat)).collect()
    }

    fn with_turn(&self, seat: Seat) -> Self {
        let mut position = self.clone();
        position.table.mover = position.table.mover.and(Some(seat));
        position
    }

    fn conceal(&self, setup: &Setup, moves: impl Iterator<Item = Move>, seats: Seats) -> Setup {
        super::conceal::conceal(self, setup, moves, seats)
    }
}
