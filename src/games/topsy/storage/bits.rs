//! Two bits a cell.

use super::{Cell, Grid, Setup, Side};

const CELLS_PER_WORD: usize = 16;

/// Column after column with no padding, so a column may start and end anywhere in a word.
#[derive(Clone, Debug)]
pub(in super::super) struct Bits {
    height: usize,
    words: Vec<u32>,
}

impl Bits {
    pub(super) fn new(setup: &Setup) -> Self {
        Self { height: setup.height().into(), words: vec![0; setup.cells().div_ceil(CELLS_PER_WORD)] }
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.column) * self.height + usize::from(cell.row)
    }

    /// From 1 to 16 cells, the first in the lowest bits.
    #[inline]
    fn read(&self, index: usize, cells: usize) -> u32 {
        let (word, shift) = locate(index);
        let mut pair = u64::from(self.words[word]);
        if shift + 2 * cells > 32 {
            pair |= u64::from(self.words[word + 1]) << 32;
        }
        (pair >> shift & mask(cells)) as u32
    }

    #[inline]
    fn write(&mut self, index: usize, cells: usize, bits: u32) {
        let (word, shift) = locate(index);
        let (kept, bits) = (!(mask(cells) << shift), u64::from(bits) << shift);
        self.words[word] = self.words[word] & kept as u32 | bits as u32;
        if shift + 2 * cells > 32 {
            self.words[word + 1] = self.words[word + 1] & (kept >> 32) as u32 | (bits >> 32) as u32;
        }
    }

    /// Swaps a word's worth of cells from each end until one word holds what is left.
    fn reverse(&mut self, mut start: usize, mut end: usize) {
        while end - start > CELLS_PER_WORD {
            let cells = CELLS_PER_WORD.min((end - start) / 2);
            end -= cells;
            let (low, high) = (self.read(start, cells), self.read(end, cells));
            self.write(start, cells, reversed(high, cells));
            self.write(end, cells, reversed(low, cells));
            start += cells;
        }
        if let cells @ 2.. = end - start {
            self.write(start, cells, reversed(self.read(start, cells), cells));
        }
    }
}

fn locate(index: usize) -> (usize, usize) {
    (index / CELLS_PER_WORD, index % CELLS_PER_WORD * 2)
}

fn mask(cells: usize) -> u64 {
    (1 << (2 * cells)) - 1
}

fn reversed(bits: u32, cells: usize) -> u32 {
    let bits = bits.swap_bytes();
    let bits = (bits & 0x0f0f_0f0f) << 4 | bits >> 4 & 0x0f0f_0f0f;
    let bits = (bits & 0x3333_3333) << 2 | bits >> 2 & 0x3333_3333;
    bits >> (2 * (CELLS_PER_WORD - cells))
}

/// The upper bit of each cell, packed together.
#[inline]
fn upper_bits(cells: u64) -> u64 {
    let bits = cells >> 1 & 0x5555_5555_5555_5555;
    let bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    let bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    let bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    let bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) & 0xffff_ffff
}

impl Grid for Bits {
    #[inline]
    fn get(&self, cell: Cell) -> Option<Side> {
        let (word, shift) = locate(self.index(cell));
        [None, Some(Side::Black), Some(Side::White), None][(self.words[word] >> shift & 3) as usize]
    }

    #[inline]
    fn set(&mut self, cell: Cell, piece: Option<Side>) {
        self.write(self.index(cell), 1, piece.map_or(0, |side| side as u32 + 1));
    }

    #[inline]
    fn white_cells(&self, from: Cell, rows: usize) -> u64 {
        let word = |first: usize| match rows.saturating_sub(first).min(CELLS_PER_WORD) {
            0 => 0,
            cells => u64::from(self.read(self.index(from) + first, cells)),
        };
        let half = |first| upper_bits(word(first) | word(first + CELLS_PER_WORD) << 32);
        half(0) | if rows > 32 { half(32) << 32 } else { 0 }
    }

    fn reverse_stacks(&mut self, heights: &[u16]) {
        for (column, &height) in heights.iter().enumerate() {
            let start = column * self.height;
            self.reverse(start, start + usize::from(height));
        }
    }

    #[cfg(feature = "internals")]
    fn heap_bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_board_takes_sixteen_bytes() {
        assert_eq!(size_of_val(Bits::new(&Setup::default()).words.as_slice()), 16);
    }
}
