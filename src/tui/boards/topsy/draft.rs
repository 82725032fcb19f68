//! Setting up a position. Pieces obey gravity, and each is its side's newest when it is put down.

use crate::games::AnyPosition;
use crate::games::topsy::{Cell, Position, Setup, Side};
use crate::rules::Place;
use crate::tui::boards::{Draft, Tool};

#[derive(Clone, Copy)]
enum Edit {
    Drop(Side),
    Remove,
    MakeOldest,
    MakeNewest,
    Mover,
    Clear,
}

pub(super) struct TopsyDraft {
    setup: Setup,
    /// Each side's, oldest first.
    pieces: [Vec<Cell>; 2],
    mover: Side,
    /// On a piece, or where the next would land.
    cursor: Cell,
}

impl TopsyDraft {
    pub(super) fn of(position: &Position) -> Self {
        let (setup, pieces) = (*position.setup(), Side::BOTH.map(|side| position.pieces(side).collect()));
        let mut draft = Self { setup, pieces, mover: position.mover(), cursor: Cell::new(0, 0) };
        draft.point_at(Place { column: (setup.width() - 1) / 2, row: u16::MAX });
        draft
    }

    fn edits(&self) -> Vec<Edit> {
        let ages = [Edit::MakeOldest, Edit::MakeNewest].into_iter().filter(|_| !self.setup.is_classic());
        Side::BOTH
            .map(Edit::Drop)
            .into_iter()
            .chain([Edit::Remove])
            .chain(ages)
            .chain([Edit::Mover, Edit::Clear])
            .collect()
    }

    fn height(&self, column: u16) -> u16 {
        self.pieces.iter().flatten().filter(|cell| cell.column() == column).count() as u16
    }

    /// Takes the piece under the cursor, or the top one below it, out of its side's order.
    fn lift(&mut self) -> Option<(&mut Vec<Cell>, Cell)> {
        let column = self.cursor.column();
        let cell = Cell::new(column, self.cursor.row().min(self.height(column).checked_sub(1)?));
        let pieces = self.pieces.iter_mut().find(|pieces| pieces.contains(&cell))?;
        pieces.retain(|&other| other != cell);
        Some((pieces, cell))
    }
}

impl Draft for TopsyDraft {
    fn position(&self) -> AnyPosition {
        Position::set_up(self.setup, self.pieces.clone(), self.mover).into()
    }

    fn tools(&self) -> Vec<Tool> {
        let tool = |edit| match edit {
            Edit::Drop(side) => Tool::Brush(format!("{side} piece"), Some(side.seat())),
            Edit::Remove => Tool::Brush("Remove".into(), None),
            Edit::MakeOldest => Tool::Brush("Make oldest".into(), None),
            Edit::MakeNewest => Tool::Brush("Make newest".into(), None),
            Edit::Mover => Tool::Setting("To move".into(), self.mover.to_string()),
            Edit::Clear => Tool::Button("Clear the board"),
        };
        self.edits().into_iter().map(tool).collect()
    }

    fn apply(&mut self, tool: usize, _: i8) {
        let (column, height) = (self.cursor.column(), self.height(self.cursor.column()));
        match self.edits().get(tool) {
            Some(Edit::Drop(side)) if height < self.setup.height() => {
                self.pieces[side.index()].push(Cell::new(column, height));
                self.cursor = Cell::new(column, height + 1);
            }
            Some(Edit::Remove) => {
                let gap = self.lift().map_or(height, |(_, gap)| gap.row());
                for cell in self
                    .pieces
                    .iter_mut()
                    .flatten()
                    .filter(|cell| cell.column() == column && cell.row() > gap)
                {
                    *cell = Cell::new(column, cell.row() - 1);
                }
            }
            Some(edit @ (Edit::MakeOldest | Edit::MakeNewest)) => {
                if let Some((pieces, cell)) = self.lift() {
                    pieces.insert(if matches!(edit, Edit::MakeOldest) { 0 } else { pieces.len() }, cell);
                }
            }
            Some(Edit::Mover) => self.mover = !self.mover,
            Some(Edit::Clear) => (self.pieces, self.mover) = (Default::default(), Side::Black),
            Some(Edit::Drop(_)) | None => {}
        }
        self.point_at(self.cursor.into());
    }

    fn cursor(&self) -> Place {
        self.cursor.into()
    }

    fn step(&mut self, right: i16, up: i16) {
        let row = if right == 0 { self.cursor.row().saturating_add_signed(up) } else { u16::MAX };
        self.point_at(Place { column: self.cursor.column().saturating_add_signed(right), row });
    }

    fn point_at(&mut self, place: Place) {
        let column = place.column.min(self.setup.width() - 1);
        self.cursor = Cell::new(column, place.row.min(self.height(column)).min(self.setup.height() - 1));
    }
}
