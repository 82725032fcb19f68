//! Corals being put on the board one at a time, for an opening or a card.

use crate::games::reef::{
    Board, Card, Cell, Cells, Colour, IllegalMove, Move, Opening, OpeningRule, Placement, Placements, Stack,
    View, warnings,
};
use crate::rules::Seat;
use crate::text::{count, sentence};
use crate::tui::boards::Response;
use crate::tui::boards::cell_keys::{CellKeys, Jump};
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;

#[derive(Clone, Debug)]
pub(super) struct Placing {
    /// `None` for the opening move.
    pub(super) card: Option<Card>,
    placed: Vec<Placement>,
    /// The next first.
    waiting: Vec<Colour>,
    pub(super) cursor: Cell,
    pub(super) keys: CellKeys,
    opening: OpeningRule,
}

pub(super) fn movers_board(view: &View) -> Board {
    view.board(view.to_move().unwrap_or(Seat::P1))
}

/// What a card's matches would score, as the end of a sentence.
pub(super) fn lit_cells(score: usize) -> String {
    if score == 0 { ": no score".into() } else { format!(": lit cells score {score}") }
}

impl Placing {
    pub(super) fn new(view: &View, card: Option<Card>, waiting: Vec<Colour>) -> Self {
        let has_room = |&cell: &Cell| !movers_board(view).at_least(Stack::TALLEST).contains(cell);
        let cursor = Cell::CENTRE.into_iter().chain(Cells::ALL).find(has_room).unwrap_or(Cell::CENTRE[0]);
        Self {
            card,
            placed: Vec::new(),
            waiting,
            cursor,
            keys: CellKeys::new('i', 4),
            opening: view.opening(),
        }
    }

    pub(super) fn complete(view: &View, card: Option<Card>, placements: &[Placement]) -> Self {
        Self { placed: placements.into(), ..Self::new(view, card, Vec::new()) }
    }

    pub(super) const fn is_begun(&self) -> bool {
        self.card.is_some() || !self.placed.is_empty()
    }

    /// Whether there is a card, and none of its corals is down yet.
    pub(super) const fn can_be_put_back(&self) -> bool {
        self.card.is_some() && self.placed.is_empty()
    }

    pub(super) fn instruction(&self, view: &View) -> String {
        let score = self.card.map(|card| card.score(&self.preview(movers_board(view))) as usize);
        let advice = match (self.waiting.first(), score) {
            (Some(colour), Some(score)) => match self.next_placement(movers_board(view)) {
                Ok(_) => {
                    format!("{{confirm}} puts {} on {}{}.", colour.name(), self.cursor, lit_cells(score))
                }
                Err(illegal) => format!("Place {}. {}", colour.name(), sentence(illegal)),
            },
            (Some(colour), None) if self.opening == OpeningRule::Free => {
                format!("Place {} on any empty cell.", colour.name())
            }
            (Some(colour), None) => format!("Place {} in the centre.", colour.name()),
            (None, Some(score)) => {
                format!("{{confirm}} scores {}; {{cancel}} goes back.", count(score, "point"))
            }
            (None, None) => "{confirm} keeps this opening; {cancel} goes back.".into(),
        };
        let other = self.waiting.get(1).filter(|_| self.waiting.first() != self.waiting.last());
        let other = other.map(|colour| format!(" {{next}} for {}.", colour.name())).unwrap_or_default();
        advice + &other + &self.card.map(|card| warnings(view, Some(card))).unwrap_or_default()
    }

    /// The board with the corals placed so far, and the next one under the cursor if it can go there.
    pub(super) fn preview(&self, board: Board) -> Board {
        let placements = [self.placed.as_slice(), self.next_placement(board).ok().as_slice()].concat();
        board.after(&placements).unwrap_or(board)
    }

    pub(super) fn cells(&self) -> Cells {
        self.placed.iter().map(|placement| placement.cell()).collect()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn finished_move(&self) -> Option<Move> {
        match self.card {
            _ if !self.is_complete() => None,
            Some(card) => Placements::new(&self.placed).map(|placements| Move::Play(card, placements)),
            None => Opening::of(&self.placed).map(Move::Open),
        }
    }

    /// `board` is as the turn found it.
    fn next_placement(&self, board: Board) -> Result<Placement, IllegalMove> {
        let board = board.after(&self.placed)?;
        if self.card.is_none() && !self.opening.cells(&board).contains(self.cursor) {
            return Err(self.opening.refusal());
        }
        self.waiting
            .first()
            .and_then(|&colour| board.placement(colour, self.cursor))
            .ok_or(IllegalMove::StackFull(self.cursor))
    }

    pub(super) fn handle(&mut self, view: &View, input: &Input) -> Response<Move> {
        let (column, row) = (self.cursor.column(), self.cursor.row());
        let target = match (input, self.keys.read(input.character())) {
            (Input::Action(Action::Left), _) => Cell::new(column.wrapping_sub(1), row),
            (Input::Action(Action::Right), _) => Cell::new(column + 1, row),
            (Input::Action(Action::Down), _) => Cell::new(column, row.wrapping_sub(1)),
            (Input::Action(Action::Up), _) => Cell::new(column, row + 1),
            (&(Input::Hover(Spot::Board(index)) | Input::Click(Spot::Board(index))), _) => {
                Cells::ALL.into_iter().nth(index)
            }
            (_, Some(Jump::To(named, numbered))) => {
                Cell::new(named.unwrap_or(column), numbered.unwrap_or(row))
            }
            (_, Some(Jump::By(right, up))) => {
                Cell::new(column.wrapping_add_signed(right as i8), row.wrapping_add_signed(up as i8))
            }
            _ => None,
        };
        self.cursor = target.unwrap_or(self.cursor);
        match input {
            Input::Action(Action::Next) if !self.is_complete() => self.waiting.rotate_left(1),
            Input::Action(Action::Previous) if !self.is_complete() => self.waiting.rotate_right(1),
            Input::Action(Action::Cancel) => self.cursor = self.take_back().unwrap_or(self.cursor),
            Input::Action(Action::Confirm) => return self.confirm(view),
            Input::Click(_) if target.is_some() => {
                // Only a click on one of the corals plays them. Elsewhere it moves the last one.
                if self.is_complete() && !self.cells().contains(self.cursor) {
                    self.take_back();
                }
                return self.confirm(view);
            }
            _ => {}
        }
        Response::Nothing
    }

    /// Lifts the last coral again, and says where it was.
    fn take_back(&mut self) -> Option<Cell> {
        let placement = self.placed.pop()?;
        self.waiting.insert(0, placement.stack().colour());
        Some(placement.cell())
    }

    fn confirm(&mut self, view: &View) -> Response<Move> {
        if let Some(mv) = self.finished_move() {
            return Response::Play(mv);
        }
        match self.next_placement(movers_board(view)) {
            Ok(placement) => self.placed.push(placement),
            Err(illegal) => return Response::Refuse(illegal.to_string()),
        }
        self.waiting.remove(0);
        let is_free = |&cell: &Cell| self.card.is_none() && !self.cells().contains(cell);
        self.cursor = Cell::CENTRE.into_iter().find(is_free).unwrap_or(self.cursor);
        Response::Nothing
    }
}
