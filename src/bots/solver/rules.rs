//! A board's shape as bit masks: column after column from the bottom, each with a spare bit on top.

use super::bits::Bits;
use crate::games::topsy::Setup;

pub(super) trait Rules: Copy + Send + Sync {
    type Bits: Bits;
    /// Room for one thing to a column.
    type PerColumn<T: Copy>: AsMut<[T]>;

    fn per_column<T: Copy>(filler: T) -> Self::PerColumn<T>;
    fn width(&self) -> u32;
    fn height(&self) -> u32;
    fn run(&self) -> u32;
    fn bottom_row(&self) -> Self::Bits;
    /// The top row, and every second row down from it.
    fn top_and_alternate_rows(&self) -> Self::Bits;

    #[inline(always)]
    fn stride(&self) -> u32 {
        self.height() + 1
    }

    /// The lowest `count` rows.
    #[inline(always)]
    fn rows(&self, count: u32) -> Self::Bits {
        self.bottom_row().up(count).minus(self.bottom_row())
    }

    #[inline(always)]
    fn board(&self) -> Self::Bits {
        self.rows(self.height())
    }

    /// The shifts to the next cell across, rising and falling. Up is 1.
    #[inline(always)]
    fn sideways_steps(&self) -> [u32; 3] {
        [self.stride(), self.stride() + 1, self.stride() - 1]
    }

    /// The first cells of the lines in one direction.
    #[inline(always)]
    fn lines(&self, pieces: Self::Bits, step: u32) -> Self::Bits {
        if self.run() == 4 {
            let pairs = pieces & pieces.down(step);
            return pairs & pairs.down(2 * step);
        }
        (1..self.run()).fold(pieces, |starts, _| pieces & starts.down(step))
    }

    /// The cells that would complete a line of these pieces. Some may be taken, or off the board.
    #[inline(always)]
    fn completions(&self, pieces: Self::Bits) -> Self::Bits {
        let [across, rising, falling] = self.sideways_steps();
        self.after_a_row(pieces, self.run() - 1, 1)
            | self.completions_along(pieces, across)
            | self.completions_along(pieces, rising)
            | self.completions_along(pieces, falling)
    }

    #[inline(always)]
    fn completions_along(&self, pieces: Self::Bits, step: u32) -> Self::Bits {
        if self.run() == 4 {
            let (one_before, one_after) = (pieces.up(step), pieces.down(step));
            let (two_before, two_after) =
                (one_before & pieces.up(2 * step), one_after & pieces.down(2 * step));
            return two_before & (pieces.up(3 * step) | one_after)
                | two_after & (pieces.down(3 * step) | one_before);
        }
        let before_a_row = |count| (0..count).fold(!Self::Bits::ZERO, |cells, _| (pieces & cells).down(step));
        (0..self.run()).fold(Self::Bits::ZERO, |cells, gap| {
            cells | self.after_a_row(pieces, gap, step) & before_a_row(self.run() - 1 - gap)
        })
    }

    /// The cells that come just after so many of these pieces in a row.
    #[inline(always)]
    fn after_a_row(&self, pieces: Self::Bits, count: u32, step: u32) -> Self::Bits {
        (0..count).fold(!Self::Bits::ZERO, |cells, _| (pieces & cells).up(step))
    }

    /// The cells above any of these, in their columns.
    #[inline(always)]
    fn above(&self, cells: Self::Bits) -> Self::Bits {
        // Subtracting the bottom row flips each column up to its lowest cell, or else its spare bit.
        let stops = cells | self.bottom_row().up(self.height());
        !(stops ^ stops.minus(self.bottom_row())) & self.board()
    }

    #[inline(always)]
    fn mirrored(&self, bits: Self::Bits) -> Self::Bits {
        let first_column = Self::Bits::ONE.up(self.stride()).minus(Self::Bits::ONE);
        let column = |index| bits.down(index * self.stride()) & first_column;
        (0..self.width()).fold(Self::Bits::ZERO, |mirror, index| mirror.up(self.stride()) | column(index))
    }
}

/// 7×6 with a run of 4, where every mask and shift is a constant.
#[derive(Clone, Copy)]
pub(super) struct Standard;

impl Rules for Standard {
    type Bits = u64;
    type PerColumn<T: Copy> = [T; 7];

    #[inline]
    fn per_column<T: Copy>(filler: T) -> [T; 7] {
        [filler; 7]
    }

    #[inline]
    fn width(&self) -> u32 {
        7
    }

    #[inline]
    fn height(&self) -> u32 {
        6
    }

    #[inline]
    fn run(&self) -> u32 {
        4
    }

    #[inline]
    fn bottom_row(&self) -> u64 {
        0x0408_1020_4081
    }

    #[inline]
    fn top_and_alternate_rows(&self) -> u64 {
        self.bottom_row() * 0b10_1010
    }
}

/// Any board of at most `WIDEST` columns.
#[derive(Clone, Copy)]
pub(super) struct AnyBoard<B, const WIDEST: usize> {
    setup: Setup,
    bottom_row: B,
    top_and_alternate_rows: B,
}

impl<B: Bits, const WIDEST: usize> AnyBoard<B, WIDEST> {
    pub(super) fn new(setup: &Setup) -> Self {
        let (width, height) = (u32::from(setup.width()), u32::from(setup.height()));
        let bottom_row = (0..width).fold(B::ZERO, |row, column| row | B::ONE.up(column * (height + 1)));
        let top_and_alternate_rows =
            (0..height).rev().step_by(2).fold(B::ZERO, |rows, row| rows | bottom_row.up(row));
        Self { setup: *setup, bottom_row, top_and_alternate_rows }
    }
}

impl<B: Bits, const WIDEST: usize> Rules for AnyBoard<B, WIDEST> {
    type Bits = B;
    type PerColumn<T: Copy> = [T; WIDEST];

    #[inline]
    fn per_column<T: Copy>(filler: T) -> [T; WIDEST] {
        [filler; WIDEST]
    }

    #[inline]
    fn width(&self) -> u32 {
        self.setup.width().into()
    }

    #[inline]
    fn height(&self) -> u32 {
        self.setup.height().into()
    }

    #[inline]
    fn run(&self) -> u32 {
        self.setup.run().into()
    }

    #[inline]
    fn bottom_row(&self) -> B {
        self.bottom_row
    }

    #[inline]
    fn top_and_alternate_rows(&self) -> B {
        self.top_and_alternate_rows
    }
}
