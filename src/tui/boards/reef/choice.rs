//! A turn being put together, which can be backed out of until it is confirmed.

use super::placing::{Placing, lit_cells, movers_board};
use crate::games::reef::{Board, Card, Colour, IllegalMove, Move, View, warnings};
use crate::text::sentence;
use crate::tui::boards::Response;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;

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

/// The mover's hand, the display and the deck's top card, from the left.
fn cards_in_reach(view: &View) -> Vec<Card> {
    let hand = view.to_move().and_then(|seat| view.hand(seat)).into_iter().flatten();
    hand.chain(view.cards_on_offer()).collect()
}

/// The neighbour of `current` in a ring, on the side that an action points to.
fn step(cards: &[Card], current: Option<Card>, action: Action) -> Option<Card> {
    let index = cards.iter().position(|&card| Some(card) == current)?;
    cards
        .get(match action {
            Action::Right | Action::Down | Action::Next => (index + 1) % cards.len(),
            Action::Left | Action::Up | Action::Previous => (index + cards.len() - 1) % cards.len(),
            Action::First => 0,
            Action::Last => cards.len() - 1,
            _ => return None,
        })
        .copied()
}

/// The first card that could get a buyer's point, or why nothing can be bought.
fn first_payee(view: &View) -> Result<Card, IllegalMove> {
    let card = view.lowest_cards().next().ok_or(IllegalMove::DeckEmpty)?;
    view.check(Move::Buy(card)).map(|()| card)
}

/// Whether a turn can begin with a card in reach.
fn check_pick(view: &View, card: Card) -> Result<(), IllegalMove> {
    match view.points_on(card) {
        _ if view.deck_top() == Some(card) => first_payee(view).map(drop),
        Some(_) => view.check(Move::Take(card)),
        None => Ok(()),
    }
}

fn card_at(spot: Spot) -> Option<Card> {
    let Spot::Board(number) = spot else { return None };
    Card::new(number.checked_sub(FIRST_CARD_SPOT)?.try_into().ok()?)
}

impl Choice {
    pub(super) fn new(view: &View) -> Self {
        if movers_board(view) == Board::default() {
            return Self::Placing(Placing::new(view, None, Colour::ALL.into()));
        }
        Self::Card(cards_in_reach(view).first().copied())
    }

    /// One confirmation away from a move.
    pub(super) fn ready_for(view: &View, mv: Move) -> Self {
        match mv {
            Move::Open(opening) => Self::Placing(Placing::complete(view, None, &opening.placements())),
            Move::Play(card, placements) => {
                Self::Placing(Placing::complete(view, Some(card), placements.as_slice()))
            }
            Move::Take(card) => Self::Card(Some(card)),
            Move::Buy(card) => Self::Paying(card),
            Move::Forfeit => Self::new(view),
        }
    }

    pub(super) const fn is_begun(&self) -> bool {
        match self {
            Self::Card(_) => false,
            Self::Paying(_) => true,
            Self::Placing(placing) => placing.is_begun(),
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
                if placing.can_be_put_back() && *input == Input::Action(Action::Cancel) =>
            {
                *self = Self::Card(placing.card);
            }
            Self::Placing(placing) => match pointed.filter(|_| confirms) {
                Some(card) if placing.card == Some(card) => {
                    return placing.handle(view, &Input::Action(Action::Next));
                }
                Some(card) if placing.can_be_put_back() => return self.pick(view, card),
                Some(_) => return Response::Refuse("finish placing these corals, or take them back".into()),
                None => return placing.handle(view, input),
            },
            Self::Paying(_) if *input == Input::Action(Action::Cancel) => *self = Self::Card(view.deck_top()),
            Self::Paying(card) => {
                *card = chosen(&view.lowest_cards().collect::<Vec<_>>(), Some(*card)).unwrap_or(*card);
                if confirms {
                    // A second click on the deck is a yes.
                    let on_display = pointed.filter(|&card| view.deck_top() != Some(card));
                    return Response::Play(Move::Buy(on_display.unwrap_or(*card)));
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
        match self {
            Self::Card(None) => String::new(),
            &Self::Card(Some(card)) => match check_pick(view, card) {
                Err(illegal) => sentence(illegal),
                Ok(()) if view.deck_top() == Some(card) => {
                    format!("{{confirm}} buys this card for a point.{}", warnings(view, None))
                }
                Ok(()) => match view.points_on(card) {
                    Some(0) => format!("{{confirm}} takes this card.{}", warnings(view, None)),
                    Some(points) => {
                        format!("{{confirm}} takes this and its {points} pt.{}", warnings(view, None))
                    }
                    None => {
                        let worth = card.score(&movers_board(view));
                        let now = if worth == 0 { String::new() } else { lit_cells(worth as usize) };
                        format!("{{confirm}} plays this{now}.{}", warnings(view, Some(card)))
                    }
                },
            },
            Self::Paying(_) => {
                format!("{{confirm}} buys, and pays a point onto this card.{}", warnings(view, None))
            }
            Self::Placing(placing) => placing.instruction(view),
        }
    }

    fn pick(&mut self, view: &View, card: Card) -> Response<Move> {
        if view.deck_top() == Some(card) {
            return self.start_buying(view);
        } else if view.points_on(card).is_some() {
            return Response::Play(Move::Take(card));
        }
        let waiting = view.corals_left().draw(card).0.into_iter().flatten().collect();
        *self = Self::Placing(Placing::new(view, Some(card), waiting));
        Response::Nothing
    }

    fn start_buying(&mut self, view: &View) -> Response<Move> {
        match first_payee(view) {
            Ok(card) => *self = Self::Paying(card),
            Err(illegal) => return Response::Refuse(illegal.to_string()),
        }
        Response::Nothing
    }
}
