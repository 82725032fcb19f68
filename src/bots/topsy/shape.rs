//! A board as bit masks: `ROWS` bits to a column, with the bottom row lowest, in `WORDS` words.

use crate::games::topsy::Setup;

/// No layout has more.
pub(super) const MOST_COLUMNS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape<const ROWS: usize, const WORDS: usize> {
    pub(super) board: [u64; WORDS],
    /// For each of [`Self::STEPS`], the cells where a whole line can start.
    pub(super) starts: [[u64; WORDS]; 4],
    pub(super) width: usize,
    pub(super) run: u32,
}

impl<const ROWS: usize, const WORDS: usize> Shape<ROWS, WORDS> {
    pub(super) const COLUMN: u64 = (1 << ROWS) - 1;
    pub(super) const BOTTOM_ROW: u64 = u64::MAX / Self::COLUMN;
    pub(super) const TOP_ROW: u64 = Self::BOTTOM_ROW << (ROWS - 1);
    /// The shifts to the next cell up, across, rising and falling.
    pub(super) const STEPS: [u32; 4] = [1, ROWS as u32, ROWS as u32 + 1, ROWS as u32 - 1];
    /// There is a copy of the code with this as a constant, in which the loops over a line unroll.
    pub(super) const USUAL_RUN: u32 = if ROWS == 8 { 4 } else { 5 };

    pub(super) fn fits(setup: &Setup) -> bool {
        usize::from(setup.height()) <= ROWS && usize::from(setup.width()) * ROWS <= 64 * WORDS
    }

    /// It must fit.
    pub(super) fn new(width: usize, height: usize, run: usize) -> Self {
        let block = |columns: usize, rows: usize| {
            let mut cells = [0; WORDS];
            for column in 0..columns {
                cells[column * ROWS / 64] |= ((1 << rows) - 1) << (column * ROWS % 64);
            }
            cells
        };
        let (columns, rows) = (width.saturating_sub(run - 1), height.saturating_sub(run - 1));
        let falling = block(columns, rows).map(|word| word << (run - 1));
        let starts = [block(width, rows), block(columns, height), block(columns, rows), falling];
        Self { board: block(width, height), starts, width, run: run as u32 }
    }

    /// The lowest free cell of each column.
    #[inline(always)]
    pub(super) fn landings(&self, occupied: u64, word: usize) -> u64 {
        (occupied << 1 | Self::BOTTOM_ROW) & !occupied & self.board[word]
    }

    /// One column's cells.
    #[inline(always)]
    pub(super) fn column(cells: &[u64; WORDS], column: usize) -> u64 {
        cells[column * ROWS / 64 % WORDS] >> (column * ROWS % 64) & Self::COLUMN
    }
}

/// Evaluates `$body` with the smallest layout that a setup fits, or else `$otherwise`.
macro_rules! with_layout {
    ($setup:expr, <$rows:ident, $words:ident> => $body:expr, $otherwise:expr) => {
        with_layout!(@try $setup, $rows, $words, $body, $otherwise, (8, 1) (8, 2) (16, 3) (16, 4))
    };
    (@try $setup:expr, $rows:ident, $words:ident, $body:expr, $otherwise:expr, $(($r:literal, $w:literal))*) => {
        $(if $crate::bots::topsy::shape::Shape::<$r, $w>::fits($setup) {
            const $rows: usize = $r;
            const $words: usize = $w;
            $body
        } else)* {
            $otherwise
        }
    };
}

pub(super) use with_layout;
