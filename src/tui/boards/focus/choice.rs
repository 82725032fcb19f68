//! A move being put together: the cursor, and what has been picked up.

use crate::games::focus::{Cell, Cells, Effect, Move, Position, describe_spill};
use crate::rules::Game;
use crate::text::{count, sentence};
use crate::tui::boards::Response;
use crate::tui::boards::cell_keys::{CellKeys, Jump};
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::{Action, Hint};

/// What the mover has in hand.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Holding {
    Nothing,
    Stack(Cell),
    Reserve,
}

pub(super) struct Choice {
    pub(super) cursor: Cell,
    pub(super) holding: Holding,
    pub(super) keys: CellKeys,
}

impl Choice {
    /// On the mover's stack nearest the middle.
    pub(super) fn new(position: &Position) -> Self {
        let cursor = Cells::BOARD
            .filter(|&cell| position.check_stack(cell).is_ok())
            .min_by_key(|cell| cell.column().abs_diff(3) + cell.row().abs_diff(4));
        let cursor = cursor.unwrap_or(Cell::FIRST);
        Self { cursor, holding: Holding::Nothing, keys: CellKeys::new('a', 8) }
    }

    pub(super) fn handle(&mut self, position: &Position, input: &Input) -> Response<Move> {
        let (column, row) = (i32::from(self.cursor.column()), i32::from(self.cursor.row()));
        match (input, self.keys.read(input.character())) {
            (Input::Action(Action::Left), _) => self.step_to(column - 1, row),
            (Input::Action(Action::Right), _) => self.step_to(column + 1, row),
            (Input::Action(Action::Up), _) => self.step_to(column, row + 1),
            (Input::Action(Action::Down), _) => self.step_to(column, row - 1),
            (Input::Action(Action::First), _) => self.go_to(0, row),
            (Input::Action(Action::Last), _) => self.go_to(7, row),
            (Input::Action(action @ (Action::Next | Action::Previous)), _) => {
                self.cycle(position, *action == Action::Next)
            }
            (Input::Action(Action::Cancel), _) => self.holding = Holding::Nothing,
            (Input::Action(Action::Confirm), _) => return self.confirm(position),
            (Input::Action(Action::Place), _) => match position.check(Move::Place(self.cursor)) {
                Ok(()) if self.holding == Holding::Reserve => return self.confirm(position),
                Ok(()) => self.holding = Holding::Reserve,
                Err(illegal) => return Response::Refuse(illegal.to_string()),
            },
            (&Input::Hover(Spot::Board(index)), _) => {
                self.cursor = Cell::from_index(index).unwrap_or(self.cursor)
            }
            (&Input::Click(Spot::Board(index)), _) => return self.click(position, index),
            // A column jump keeps to its column at a corner, so that a letter and then a digit name a cell.
            (_, Some(Jump::To(Some(column), None))) => {
                let cells = Cells::BOARD.filter(|cell| cell.column() == column);
                self.cursor = cells.min_by_key(|cell| cell.distance(self.cursor)).unwrap_or(self.cursor);
            }
            (_, Some(Jump::To(named, Some(row)))) => self.go_to(named.map_or(column, i32::from), row.into()),
            (_, Some(Jump::By(right, up))) => self.step_to(column + right, row + up),
            _ => {}
        }
        Response::Nothing
    }

    pub(super) fn suggest(&mut self, mv: Move) {
        (self.holding, self.cursor) = match mv {
            Move::Slide(from, to) => (Holding::Stack(from), to),
            Move::Place(cell) => (Holding::Reserve, cell),
            Move::Forfeit => (Holding::Nothing, self.cursor),
        };
    }

    /// What confirming would do, once something has been picked up.
    pub(super) fn foretell(&self, position: &Position) -> Option<String> {
        let (mv, mut effects) = (self.pending()?, Vec::new());
        if self.holding == Holding::Stack(self.cursor) {
            return Some("Choose a lit cell.".into());
        }
        if let Err(illegal) = position.clone().apply(mv, &mut effects) {
            return Some(sentence(illegal));
        }
        let clauses = effects.iter().filter_map(|&effect| match effect {
            Effect::Carried { pieces, from: Some(from), to } => {
                Some(format!("carries {} from {from} to {to}", count(pieces.height(), "piece")))
            }
            Effect::Carried { from: None, to, .. } => Some(format!("puts a reserve piece on {to}")),
            Effect::Spilled { pieces, reserved } => Some(describe_spill(pieces, reserved)),
            Effect::Skipped(_) | Effect::Forfeited => None,
        });
        Some(format!("Preview: {{confirm}} {}.", clauses.collect::<Vec<_>>().join(", ")))
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        vec![
            Hint(&[Action::Left, Action::Up, Action::Down, Action::Right], "cell"),
            Hint(&[Action::Confirm], if self.holding == Holding::Nothing { "pick" } else { "move" }),
            Hint(&[Action::Place], "place reserve"),
        ]
    }

    /// The position that confirming would leave.
    pub(super) fn outcome(&self, position: &Position) -> Option<Position> {
        let mut after = position.clone();
        after.play(self.pending()?).ok().map(|()| after)
    }

    /// The move that confirming would play.
    pub(super) fn pending(&self) -> Option<Move> {
        match self.holding {
            Holding::Nothing => None,
            Holding::Stack(from) => Some(Move::Slide(from, self.cursor)),
            Holding::Reserve => Some(Move::Place(self.cursor)),
        }
    }

    /// The cursor slides round a cut corner, unless that would take a stack off its line.
    fn step_to(&mut self, column: i32, row: i32) {
        let before = self.cursor;
        self.go_to(column, row);
        if matches!(self.holding, Holding::Stack(_)) && !self.cursor.is_in_line_with(before) {
            self.cursor = before;
        }
    }

    pub(super) fn go_to(&mut self, column: i32, row: i32) {
        self.cursor = nearest(column, row, self.cursor);
    }

    /// Steps through the mover's stacks, or through the targets of the one in hand.
    fn cycle(&mut self, position: &Position, is_forwards: bool) {
        let choices: Vec<Cell> = match self.holding {
            Holding::Stack(from) => position.targets(from).collect(),
            _ => position.to_move().into_iter().flat_map(|mover| position.controlled(mover)).collect(),
        };
        let next = if is_forwards {
            choices.iter().find(|&&cell| cell > self.cursor).or(choices.first())
        } else {
            choices.iter().rfind(|&&cell| cell < self.cursor).or(choices.last())
        };
        self.cursor = next.copied().unwrap_or(self.cursor);
    }

    /// A click on an own stack that is out of reach picks that one up instead.
    fn click(&mut self, position: &Position, index: usize) -> Response<Move> {
        self.cursor = Cell::from_index(index).unwrap_or(self.cursor);
        if let Holding::Stack(from) = self.holding
            && !position.targets(from).with(from).contains(self.cursor)
            && position.check_stack(self.cursor).is_ok()
        {
            self.holding = Holding::Nothing;
        }
        self.confirm(position)
    }

    fn confirm(&mut self, position: &Position) -> Response<Move> {
        match (self.pending(), position.check_stack(self.cursor)) {
            _ if self.holding == Holding::Stack(self.cursor) => self.holding = Holding::Nothing,
            (Some(mv), _) => return Response::Play(mv),
            (None, Ok(())) => self.holding = Holding::Stack(self.cursor),
            (None, Err(illegal)) => return Response::Refuse(illegal.to_string()),
        }
        Response::Nothing
    }
}

/// The nearest cell to a place, which may be in a cut corner or past an edge. Of two as near, it is not `from`.
pub(super) fn nearest(column: i32, row: i32, from: Cell) -> Cell {
    let distance =
        |cell: &Cell| i32::from(cell.column()).abs_diff(column) + i32::from(cell.row()).abs_diff(row);
    Cells::BOARD.min_by_key(|cell| (distance(cell), *cell == from)).unwrap_or(from)
}
