//! One enum a cell.

use rayon::prelude::*;

use super::{Cell, Grid, Setup, Side};

/// Reversing fewer pieces than this takes less time than handing them to another thread.
const PIECES_PER_TASK: usize = 1 << 17;

/// Column after column, so that each is one slice and threads can share the board without locks.
#[derive(Clone, Debug)]
pub(in super::super) struct Matrix {
    height: usize,
    cells: Vec<Option<Side>>,
}

impl Matrix {
    pub(super) fn new(setup: &Setup) -> Self {
        Self { height: setup.height().into(), cells: vec![None; setup.cells()] }
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.column) * self.height + usize::from(cell.row)
    }
}

impl Grid for Matrix {
    #[inline]
    fn get(&self, cell: Cell) -> Option<Side> {
        self.cells[self.index(cell)]
    }

    #[inline]
    fn set(&mut self, cell: Cell, piece: Option<Side>) {
        let index = self.index(cell);
        self.cells[index] = piece;
    }

    #[inline]
    fn white_cells(&self, from: Cell, rows: usize) -> u64 {
        let is_white = |cell: Option<Side>| u8::from(cell == Some(Side::White));
        // The product gathers the lowest bit of each byte in its top byte.
        let pack = |cells: &[Option<Side>; 8]| {
            u64::from_le_bytes(cells.map(is_white)).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        let (eights, rest) = self.cells[self.index(from)..][..rows].as_chunks();
        let top = rest.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(is_white(cell)));
        eights.iter().rfold(top, |bits, cells| bits << 8 | pack(cells))
    }

    fn reverse_stacks(&mut self, heights: &[u16]) {
        // Reflecting a column and letting it settle leaves its stack reversed.
        let turn_over = |(column, &height): (&mut [Option<Side>], &u16)| column[..height.into()].reverse();
        let tasks = heights.iter().map(|&height| usize::from(height)).sum::<usize>() / PIECES_PER_TASK;
        if tasks < 2 {
            self.cells.chunks_mut(self.height).zip(heights).for_each(turn_over);
        } else {
            let columns = self.cells.par_chunks_mut(self.height).zip(heights);
            columns.with_min_len(heights.len() / tasks).for_each(turn_over);
        }
    }

    #[cfg(feature = "internals")]
    fn heap_bytes(&self) -> usize {
        size_of_val(self.cells.as_slice())
    }
}
