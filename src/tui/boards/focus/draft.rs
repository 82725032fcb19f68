//! Setting up a position: the stacks, and each player's reserve and captures.

use super::choice::nearest;
use crate::games::AnyPosition;
use crate::games::focus::{Cell, Cells, Colour, Material, Position, Setup, Stack};
use crate::rules::{Game, Place};
use crate::tui::boards::{Draft, Tool};

/// More than any game has.
const LARGEST_TALLY: u8 = 54;

#[derive(Clone, Copy)]
enum Edit {
    Pile(Colour),
    Remove,
    Mover,
    Reserve(Colour),
    Captures(Colour),
    Clear,
}

pub(super) struct FocusDraft {
    setup: Setup,
    /// With a stack for every cell.
    material: Material,
    mover: Colour,
    cursor: Cell,
}

impl FocusDraft {
    pub(super) fn of(position: &Position) -> Self {
        let material = Material {
            stacks: Cells::BOARD.map(|cell| (cell, position.stack(cell))).collect(),
            reserves: Colour::ALL.map(|colour| position.reserve(colour) as u8),
            captures: Colour::ALL.map(|colour| position.captured(colour) as u8),
            forfeited: position.forfeited(),
        };
        let mover = position.to_move().unwrap_or(Colour::Red);
        Self { setup: *position.setup(), material, mover, cursor: nearest(3, 4, Cell::FIRST) }
    }

    fn edits(&self) -> Vec<Edit> {
        let tallies = self.setup.colours().flat_map(|colour| [Edit::Reserve(colour), Edit::Captures(colour)]);
        self.setup
            .colours()
            .map(Edit::Pile)
            .chain([Edit::Remove, Edit::Mover])
            .chain(tallies)
            .chain([Edit::Clear])
            .collect()
    }

    fn change_stack(&mut self, change: impl Fn(Stack) -> Stack) {
        for (_, stack) in self.material.stacks.iter_mut().filter(|(cell, _)| *cell == self.cursor) {
            *stack = change(*stack);
        }
    }
}

impl Draft for FocusDraft {
    fn position(&self) -> AnyPosition {
        Position::set_up(self.setup, &self.material, Some(self.mover)).into()
    }

    fn tools(&self) -> Vec<Tool> {
        let Material { reserves, captures, .. } = self.material;
        let tool = |edit| match edit {
            Edit::Pile(colour) => Tool::Brush(format!("{colour} piece"), Some(colour.seat())),
            Edit::Remove => Tool::Brush("Remove the top".into(), None),
            Edit::Mover => Tool::Setting("To move".into(), self.mover.to_string()),
            Edit::Reserve(colour) => {
                Tool::Setting(format!("{colour} reserve"), reserves[colour.index()].to_string())
            }
            Edit::Captures(colour) => {
                Tool::Setting(format!("{colour} captures"), captures[colour.index()].to_string())
            }
            Edit::Clear => Tool::Button("Clear the board"),
        };
        self.edits().into_iter().map(tool).collect()
    }

    fn apply(&mut self, tool: usize, by: i8) {
        let step = |tally: &mut u8| *tally = tally.saturating_add_signed(by).min(LARGEST_TALLY);
        match self.edits().get(tool).copied() {
            Some(Edit::Pile(colour)) => {
                self.change_stack(|stack| {
                    if stack.height() < Stack::TALLEST { stack.under(Stack::of(colour)).0 } else { stack }
                });
            }
            Some(Edit::Remove) => self.change_stack(|stack| stack.split(stack.height().min(1)).0),
            Some(Edit::Mover) => {
                self.mover = Colour::ALL
                    [(self.mover.index() as i8 + by).rem_euclid(self.setup.seats() as i8) as usize];
            }
            Some(Edit::Reserve(colour)) => step(&mut self.material.reserves[colour.index()]),
            Some(Edit::Captures(colour)) => step(&mut self.material.captures[colour.index()]),
            Some(Edit::Clear) => {
                self.material = Material {
                    stacks: Cells::BOARD.map(|cell| (cell, Stack::EMPTY)).collect(),
                    ..Material::default()
                };
            }
            None => {}
        }
    }

    fn cursor(&self) -> Place {
        self.cursor.into()
    }

    fn step(&mut self, right: i16, up: i16) {
        let (column, row) = (i16::from(self.cursor.column()) + right, i16::from(self.cursor.row()) + up);
        self.cursor = nearest(column.into(), row.into(), self.cursor);
    }

    fn point_at(&mut self, place: Place) {
        self.cursor = nearest(place.column.into(), place.row.into(), self.cursor);
    }
}
