//! Two ways to keep a board's cells. Neither knows a rule.

mod bits;
mod matrix;

use bits::Bits;
use matrix::Matrix;

use super::{Cell, Setup, Side, Storage};

/// A grid of cells. Callers stay inside it.
trait Grid {
    fn get(&self, cell: Cell) -> Option<Side>;

    fn set(&mut self, cell: Cell, piece: Option<Side>);

    /// A bit for each of White's pieces among 1 to 64 cells of a column, the lowest first.
    fn white_cells(&self, from: Cell, rows: usize) -> u64;

    /// Reverses the lowest `heights[column]` cells of every column.
    fn reverse_stacks(&mut self, heights: &[u16]);

    #[cfg(feature = "internals")]
    fn heap_bytes(&self) -> usize;
}

/// Whichever grid the setup chose. An enum keeps the choice out of the public position's type.
#[derive(Clone, Debug)]
pub(super) enum Cells {
    Bits(Bits),
    Matrix(Matrix),
}

macro_rules! on_grid {
    ($cells:expr, $grid:ident => $body:expr) => {
        match $cells {
            Cells::Bits($grid) => $body,
            Cells::Matrix($grid) => $body,
        }
    };
}

impl Cells {
    pub(super) fn new(setup: &Setup) -> Self {
        match setup.storage() {
            Storage::Bits => Self::Bits(Bits::new(setup)),
            Storage::Matrix => Self::Matrix(Matrix::new(setup)),
        }
    }

    #[inline]
    pub(super) fn get(&self, cell: Cell) -> Option<Side> {
        on_grid!(self, grid => grid.get(cell))
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, piece: Option<Side>) {
        on_grid!(self, grid => grid.set(cell, piece));
    }

    #[inline]
    pub(super) fn white_cells(&self, from: Cell, rows: usize) -> u64 {
        on_grid!(self, grid => grid.white_cells(from, rows))
    }

    pub(super) fn reverse_stacks(&mut self, heights: &[u16]) {
        on_grid!(self, grid => grid.reverse_stacks(heights));
    }

    #[cfg(feature = "internals")]
    pub(super) fn heap_bytes(&self) -> usize {
        on_grid!(self, grid => grid.heap_bytes())
    }
}
