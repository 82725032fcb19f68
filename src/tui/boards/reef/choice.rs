//! A turn being put together, which can be backed out of until it is confirmed.

use crate::game::Seat;
use crate::games::reef::{Board, Card, Cell, Cells, Colour, IllegalMove, Move, Placement, Placements, View};
use crate::text::count;
use crate::tui::boards::Response;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint};

/// The mouse's numbers for cards start after those for cells.
pub(super) const FIRST_CARD_SPOT: usize = 16;

#[derive(Clone, Debug)]
pub(super) enum Choice {
    /// Looking at a card in the hand, on display or on the deck.
    Card(Option<Card>),
    /// Buying, with the display card that would get the point.
    Paying(Card),
    Placing(Placing),
}

#[derive(Clone, Debug)]
pub(super) struct Placing {
    /// `None` for the opening move.
    pub(super) card: Option<Card>,
    placed: Vec<Placement>,
    /// The next first.
    waiting: Vec<Colour>,
    pub(super) cursor: Cell,
}

/// The mover's hand, the display and the deck's top card, from the left.
fn cards_in_reach(view: &View) -> Vec<Card> {
    let hand = view.to_move().and_then(|seat| view.hand(seat)).into_iter().flatten();
    hand.chain(view.display().iter().map(|&(card, _)| card)).chain(view.deck_top()).collect()
}

fn movers_board(view: &View) -> Board {
    view.board(view.to_move().unwrap_or(Seat::P1))
}

/// The neighbour of `current` in a ring, on the side that an action points to.
fn step(cards: &[Card], current: Option<Card>, action: Action) -> Option<Card> {
    let index = cards.iter().position(|&card| Some(card) == current)?;
    cards
        .get(match action {
            Action::Right | Action::Next => (index + 1) % cards.len(),
            Action::Left | Action::Previous => (index + cards.len() - 1) % cards.len(),
            Action::First => 0,
            Action::Last => cards.len() - 1,
            _ => return None,
        })
        .copied()
}

fn card_at(spot: Spot) -> Option<Card> {
    let Spot::Board(number) = spot else { return None };
    Card::new(number.checked_sub(FIRST_CARD_SPOT)?.try_into().ok()?)
}

impl Choice {
    pub(super) fn new(view: &View) -> Self {
        if movers_board(view) == Board::default() {
            return Self::Placing(Placing {
                card: None,
                placed: Vec::new(),
                waiting: Colour::ALL.into(),
                cursor: Cell::CENTRE[0],
            });
        }
        Self::Card(cards_in_reach(view).first().copied())
    }

    /// One confirmation away from a move.
    pub(super) fn ready_for(view: &View, mv: Move) -> Self {
        let placed = |card, placements: Placements| {
            let cursor = placements.as_slice().last().map_or(Cell::CENTRE[0], |placement| placement.cell());
            Self::Placing(Placing { card, placed: placements.as_slice().into(), waiting: Vec::new(), cursor })
        };
        match mv {
            Move::Open(placements) => placed(None, placements),
            Move::Play(card, placements) => placed(Some(card), placements),
            Move::Take(card) => Self::Card(Some(card)),
            Move::Buy(card) => Self::Paying(card),
            Move::Forfeit => Self::new(view),
        }
    }

    /// The card that is lit up.
    pub(super) fn card(&self) -> Option<Card> {
        match *self {
            Self::Card(card) | Self::Placing(Placing { card, .. }) => card,
            Self::Paying(card) => Some(card),
        }
    }

    pub(super) fn handle(&mut self, view: &View, input: &Input) -> Response<Move> {
        let pointed = if let Input::Hover(spot) | Input::Click(spot) = *input { card_at(spot) } else { None };
        let confirms =
            *input == Input::Action(Action::Confirm) || matches!(input, Input::Click(_)) && pointed.is_some();
        let chosen = |cards: &[Card], current| match *input {
            Input::Action(action) => step(cards, current, action).or(current),
            _ => pointed.filter(|card| cards.contains(card)).or(current),
        };
        match self {
            Self::Placing(placing)
                if placing.card.is_some()
                    && placing.placed.is_empty()
                    && *input == Input::Action(Action::Cancel) =>
            {
                *self = Self::Card(placing.card);
            }
            Self::Placing(placing) => return placing.handle(view, input),
            Self::Paying(_) if *input == Input::Action(Action::Cancel) => *self = Self::Card(view.deck_top()),
            Self::Paying(card) => {
                *card = chosen(&view.lowest_cards().collect::<Vec<_>>(), Some(*card)).unwrap_or(*card);
                if confirms {
                    return Response::Play(Move::Buy(pointed.unwrap_or(*card)));
                }
            }
            Self::Card(_) if *input == Input::Action(Action::Buy) => return self.start_buying(view),
            Self::Card(card) => {
                *card = chosen(&cards_in_reach(view), *card);
                if let Some(card) = card.filter(|_| confirms) {
                    return self.pick(view, card);
                }
            }
        }
        Response::Nothing
    }

    pub(super) fn instruction(&self, view: &View) -> String {
        let board = movers_board(view);
        match self {
            Self::Card(None) => String::new(),
            &Self::Card(Some(card)) if view.deck_top() == Some(card) => {
                format!("{{confirm}} buys card {card} for a point.")
            }
            &Self::Card(Some(card)) if view.points_on(card).is_some() => {
                format!("{{confirm}} takes card {card}.")
            }
            Self::Card(Some(card)) => format!("{{confirm}} starts to play card {card}."),
            Self::Paying(card) => format!("{{confirm}} buys, and puts the point on card {card}."),
            Self::Placing(placing) => {
                let score =
                    placing.card.map(|card| count(card.score(&placing.preview(board)) as usize, "point"));
                match (placing.waiting.first(), score) {
                    (Some(colour), Some(score)) => format!("Place {}. Here it makes {score}.", colour.name()),
                    (Some(colour), None) => format!("Place {} in the centre.", colour.name()),
                    (None, Some(score)) => format!("{{confirm}} scores {score}; {{cancel}} goes back."),
                    (None, None) => "{confirm} opens like this; {cancel} goes back.".into(),
                }
            }
        }
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        let (sideways, back) =
            (Hint(&[Action::Left, Action::Right], "card"), Hint(&[Action::Cancel], "back"));
        match self {
            Self::Card(_) => vec![sideways, Hint(&[Action::Confirm], "choose"), Hint(&[Action::Buy], "buy")],
            Self::Paying(_) => vec![sideways, Hint(&[Action::Confirm], "buy"), back],
            Self::Placing(placing) if placing.waiting.is_empty() => {
                vec![Hint(&[Action::Confirm], "confirm"), back]
            }
            Self::Placing(placing) => {
                let mut hints = vec![
                    Hint(&[Action::Left, Action::Up, Action::Down, Action::Right], "cell"),
                    Hint(&[Action::Confirm], "place"),
                ];
                hints.extend(
                    (placing.waiting.first() != placing.waiting.last())
                        .then_some(Hint(&[Action::Next], "colour")),
                );
                hints.extend((placing.card.is_some() || !placing.placed.is_empty()).then_some(back));
                hints
            }
        }
    }

    fn pick(&mut self, view: &View, card: Card) -> Response<Move> {
        if view.deck_top() == Some(card) {
            return self.start_buying(view);
        } else if view.points_on(card).is_some() {
            return Response::Play(Move::Take(card));
        }
        let waiting = view.corals_left().draw(card).0.into_iter().flatten().collect();
        *self =
            Self::Placing(Placing { card: Some(card), placed: Vec::new(), waiting, cursor: Cell::CENTRE[0] });
        Response::Nothing
    }

    fn start_buying(&mut self, view: &View) -> Response<Move> {
        match view
            .lowest_cards()
            .next()
            .ok_or(IllegalMove::DeckEmpty)
            .and_then(|card| view.check(Move::Buy(card)).map(|()| card))
        {
            Ok(card) => *self = Self::Paying(card),
            Err(illegal) => return Response::Refuse(illegal.to_string()),
        }
        Response::Nothing
    }
}

impl Placing {
    /// The board with the corals placed so far, and the next one under the cursor if it can go there.
    pub(super) fn preview(&self, board: Board) -> Board {
        let board = board.after(&self.placed).unwrap_or(board);
        self.next_placement(board)
            .map_or(board, |placement| board.with(placement.stack().colour(), placement.cell()))
    }

    pub(super) fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }

    fn next_placement(&self, board: Board) -> Result<Placement, IllegalMove> {
        if self.card.is_none() && (!Cell::CENTRE.contains(&self.cursor) || board.get(self.cursor).is_some()) {
            return Err(IllegalMove::MustOpen);
        }
        self.waiting
            .first()
            .and_then(|&colour| board.placement(colour, self.cursor))
            .ok_or(IllegalMove::StackFull(self.cursor))
    }

    fn handle(&mut self, view: &View, input: &Input) -> Response<Move> {
        let (column, row) = (self.cursor.column(), self.cursor.row());
        let target = match (input, input.character()) {
            (Input::Action(Action::Left), _) => Cell::new(column.wrapping_sub(1), row),
            (Input::Action(Action::Right), _) => Cell::new(column + 1, row),
            (Input::Action(Action::Down), _) => Cell::new(column, row.wrapping_sub(1)),
            (Input::Action(Action::Up), _) => Cell::new(column, row + 1),
            (&(Input::Hover(Spot::Board(index)) | Input::Click(Spot::Board(index))), _) => {
                Cells::ALL.into_iter().nth(index)
            }
            (_, Some(letter @ 'I'..='L')) => Cell::new(letter as u8 - b'I', row),
            (_, Some(digit @ '1'..='4')) => Cell::new(column, digit as u8 - b'1'),
            _ => None,
        };
        self.cursor = target.unwrap_or(self.cursor);
        match input {
            Input::Action(Action::Next) if !self.is_complete() => self.waiting.rotate_left(1),
            Input::Action(Action::Previous) if !self.is_complete() => self.waiting.rotate_right(1),
            Input::Action(Action::Cancel) => {
                if let Some(placement) = self.placed.pop() {
                    self.waiting.insert(0, placement.stack().colour());
                    self.cursor = placement.cell();
                }
            }
            Input::Action(Action::Confirm) => return self.confirm(view),
            Input::Click(_) if target.is_some() => return self.confirm(view),
            _ => {}
        }
        Response::Nothing
    }

    fn confirm(&mut self, view: &View) -> Response<Move> {
        if self.is_complete() {
            let placements = Placements::of(&self.placed);
            return Response::Play(
                self.card
                    .map_or(Move::Open(placements.sorted_by_cell()), |card| Move::Play(card, placements)),
            );
        }
        match movers_board(view).after(&self.placed).and_then(|board| self.next_placement(board)) {
            Ok(placement) => self.placed.push(placement),
            Err(illegal) => return Response::Refuse(illegal.to_string()),
        }
        self.waiting.remove(0);
        let is_free = |cell: &Cell| {
            self.card.is_none() && self.placed.iter().all(|placement| placement.cell() != *cell)
        };
        self.cursor = Cell::CENTRE.into_iter().find(is_free).unwrap_or(self.cursor);
        Response::Nothing
    }
}
