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

    pub(super) fn reverse_stacks(&mut self, heights: &[u16]) {
        on_grid!(self, grid => grid.reverse_stacks(heights));
    }

    #[cfg(feature = "internals")]
    pub(super) fn heap_bytes(&self) -> usize {
        on_grid!(self, grid => grid.heap_bytes())
    }
}
