//! Pieces under gravity. Every change goes through here, which keeps cells, heights and ages in step.

use super::ages::{Age, Ages};
use super::storage::Cells;
use super::{Cell, Setup, Side};

#[derive(Clone, Debug)]
pub(crate) struct Stacks {
    cells: Cells,
    heights: Vec<u16>,
    ages: Ages,
}

impl Stacks {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            cells: Cells::new(setup),
            heights: vec![0; setup.width().into()],
            ages: Ages::new(setup.width()),
        }
    }

    /// From each side's cells, oldest first, which must stand on each other with no gap.
    pub(super) fn holding(setup: &Setup, pieces: &[Vec<Cell>; 2]) -> Self {
        let mut stacks = Self::new(setup);
        for (side, cells) in Side::BOTH.into_iter().zip(pieces) {
            for &cell in cells {
                stacks.cells.set(cell, Some(side));
                stacks.heights[usize::from(cell.column)] += 1;
            }
        }
        Self { ages: Ages::of_pieces(&stacks.heights, pieces), ..stacks }
    }

    /// Any cell may be asked for: those off the board are empty.
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Option<Side> {
        if cell.row < self.height(cell.column) { self.cells.get(cell) } else { None }
    }

    /// How many pieces a column holds.
    #[inline]
    pub(super) fn height(&self, column: u16) -> u16 {
        self.heights.get(usize::from(column)).copied().unwrap_or(0)
    }

    pub(super) fn heights(&self) -> &[u16] {
        &self.heights
    }

    /// Which of the 64 cells from this one up are White's, and which are taken. The first is the lowest bit.
    #[inline]
    pub(super) fn word_from(&self, cell: Cell) -> [u64; 2] {
        match self.height(cell.column).saturating_sub(cell.row).min(64) {
            0 => [0; 2],
            rows => [self.cells.white_cells(cell, rows.into()), u64::MAX >> (64 - rows)],
        }
    }

    pub(super) fn ages(&self) -> &Ages {
        &self.ages
    }

    pub(super) fn pieces(&self, side: Side) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        self.ages.of(side)
    }

    /// The column must have room.
    pub(crate) fn drop(&mut self, side: Side, column: u16) -> Cell {
        let cell = Cell::new(column, self.height(column));
        self.insert(side, Age::Newest, cell);
        cell
    }

    pub(crate) fn undo_drop(&mut self, side: Side) {
        self.remove(side, Age::Newest);
    }

    /// Its own inverse.
    pub(crate) fn disarray(&mut self) {
        self.reverse_cells();
        self.ages.turn_over();
    }

    pub(crate) fn reverse_cells(&mut self) {
        self.cells.reverse_stacks(&self.heights);
    }

    /// Each side must have a piece. Gives what [`Self::undo_offset`] needs.
    pub(crate) fn offset(&mut self, mover: Side) -> Option<[Cell; 2]> {
        Some([self.remove(mover, Age::Oldest)?, self.remove(!mover, Age::Newest)?])
    }

    pub(crate) fn undo_offset(&mut self, mover: Side, [oldest, newest]: [Cell; 2]) {
        self.insert(!mover, Age::Newest, newest);
        self.insert(mover, Age::Oldest, oldest);
    }

    /// The bytes taken by the cells, and by everything else.
    #[cfg(feature = "internals")]
    pub(crate) fn heap_bytes(&self) -> (usize, usize) {
        (self.cells.heap_bytes(), self.ages.heap_bytes() + size_of_val(self.heights.as_slice()))
    }

    fn insert(&mut self, side: Side, age: Age, cell: Cell) {
        let at = |row| Cell::new(cell.column, row);
        for row in (cell.row..self.height(cell.column)).rev() {
            self.cells.set(at(row + 1), self.cells.get(at(row)));
        }
        self.cells.set(cell, Some(side));
        self.heights[usize::from(cell.column)] += 1;
        self.ages.insert(side, age, cell);
    }

    fn remove(&mut self, side: Side, age: Age) -> Option<Cell> {
        let cell = self.ages.remove(side, age)?;
        let at = |row| Cell::new(cell.column, row);
        let top = self.height(cell.column) - 1;
        for row in cell.row..top {
            self.cells.set(at(row), self.cells.get(at(row + 1)));
        }
        self.cells.set(at(top), None);
        self.heights[usize::from(cell.column)] = top;
        Some(cell)
    }
}
