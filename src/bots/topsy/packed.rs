//! A position of up to 16×16 that copies cheaply.

use super::network::marks::Marks;
use super::shape::{MOST_COLUMNS, Shape};
use super::views::Views;
use crate::games::topsy::{Cell, Position, Side, Tally};

/// The pieces of the side to move, and of the other.
type Sides<const WORDS: usize> = [[u64; WORDS]; 2];

/// One side's cells, oldest first, then zeros.
#[derive(Clone, Copy)]
struct Queue<const WORDS: usize> {
    cells: [[u8; 64]; WORDS],
    length: usize,
}

impl<const WORDS: usize> Queue<WORDS> {
    #[inline(always)]
    fn as_slice(&self) -> &[u8] {
        &self.cells.as_flattened()[..self.length]
    }

    #[inline(always)]
    fn push(&mut self, cell: u8) {
        self.cells.as_flattened_mut()[self.length] = cell;
        self.length += 1;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Packed<const ROWS: usize, const WORDS: usize> {
    pub(super) pieces: Sides<WORDS>,
    /// The board as a disarray would leave it.
    turned: Sides<WORDS>,
    pub(super) heights: [u8; MOST_COLUMNS],
    /// By side, not by who is to move.
    queues: [Queue<WORDS>; 2],
    mover: Side,
}

impl<const ROWS: usize, const WORDS: usize> Packed<ROWS, WORDS> {
    const TOP_ROW: u8 = ROWS as u8 - 1;

    pub(super) fn new(position: &Position) -> Self {
        let mover = position.to_move().unwrap_or(Side::Black);
        let mut packed = Self {
            pieces: [[0; WORDS]; 2],
            turned: [[0; WORDS]; 2],
            heights: std::array::from_fn(|column| position.column_height(column as u16) as u8),
            queues: [Queue { cells: [[0; 64]; WORDS], length: 0 }; 2],
            mover,
        };
        for (who, side) in [mover, !mover].into_iter().enumerate() {
            for cell in position.pieces(side).map(|cell| (cell.column() * ROWS as u16 + cell.row()) as u8) {
                packed.queues[side.index()].push(cell);
                packed.pieces[who][Self::word(cell)] |= 1 << (cell % 64);
                packed.turned[who][Self::word(cell)] |= 1 << (Self::opposite(&packed.heights, cell) % 64);
            }
        }
        packed
    }

    /// The cells of the mover's pieces (0) or the other side's (1), oldest first.
    #[inline(always)]
    fn ages(&self, who: usize) -> &[u8] {
        self.queues[self.mover.index() ^ who].as_slice()
    }

    /// How many pieces the mover has, and the other side.
    #[inline(always)]
    pub(super) fn counts(&self) -> [usize; 2] {
        [self.ages(0).len(), self.ages(1).len()]
    }

    #[inline(always)]
    pub(super) fn marks(&self) -> Marks {
        Marks::new(|who| self.ages(who).iter(), |&cell| Some([cell, Self::opposite(&self.heights, cell)]))
    }

    #[inline(always)]
    pub(super) const fn count(&self) -> usize {
        self.queues[0].length + self.queues[1].length
    }

    pub(super) const fn can_offset(&self) -> bool {
        self.queues[0].length > 0 && self.queues[1].length > 0
    }

    #[inline(always)]
    pub(super) fn views(&self, is_classic: bool) -> Views<WORDS> {
        let (mut turned, mut offset, mut reply) = ([[0; WORDS]; 2], [[0; WORDS]; 2], [[0; WORDS]; 2]);
        if !is_classic {
            turned = self.turned;
            if let Some([high, low]) = self.offset_gaps() {
                offset = Self::without(Self::without(self.pieces, high), low);
            }
            if let Some(&oldest) = self.ages(1).first() {
                reply = Self::without(self.pieces, oldest);
            }
        }
        let mut views = [[[0; 4]; WORDS]; 2];
        for (who, words) in views.iter_mut().enumerate() {
            for (word, lanes) in words.iter_mut().enumerate() {
                *lanes = [self.pieces[who][word], turned[who][word], offset[who][word], reply[who][word]];
            }
        }
        views
    }

    /// `cell` is the lowest free one of its column.
    #[inline(always)]
    pub(super) fn drop(&mut self, cell: u8) {
        let (word, bottom) = (Self::word(cell), (cell % 64) & !Self::TOP_ROW);
        self.pieces[0][word] |= 1 << (cell % 64);
        for pieces in &mut self.turned {
            pieces[word] += pieces[word] & Shape::<ROWS, WORDS>::COLUMN << bottom;
        }
        self.turned[0][word] |= 1 << bottom;
        self.heights[Self::column(cell)] += 1;
        self.queues[self.mover.index()].push(cell);
        self.pass_turn();
    }

    #[inline(always)]
    pub(super) fn disarray(&mut self) {
        std::mem::swap(&mut self.pieces, &mut self.turned);
        for queue in &mut self.queues {
            for cell in &mut queue.cells.as_flattened_mut()[..queue.length] {
                *cell = Self::opposite(&self.heights, *cell);
            }
        }
        self.pass_turn();
    }

    #[inline(always)]
    pub(super) fn offset(&mut self) {
        let Some([high, low]) = self.offset_gaps() else { return };
        let (one, other) = (Self::opposite(&self.heights, high), Self::opposite(&self.heights, low));
        self.pieces = Self::without(Self::without(self.pieces, high), low);
        self.turned = Self::without(Self::without(self.turned, one.max(other)), one.min(other));
        self.queues[self.mover.index()].cells.as_flattened_mut().copy_within(1.., 0);
        for queue in &mut self.queues {
            queue.length -= 1;
            queue.cells.as_flattened_mut()[queue.length] = 0;
            for cell in &mut queue.cells.as_flattened_mut()[..queue.length] {
                let is_above = |gap: u8| u8::from((*cell > gap) & (*cell <= gap | Self::TOP_ROW));
                *cell -= is_above(high) + is_above(low);
            }
        }
        self.heights[Self::column(high)] -= 1;
        self.heights[Self::column(low)] -= 1;
        self.pass_turn();
    }

    /// Faster than the rules' fingerprint, and as particular about ages.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        let mix = |key: u64, word: u64| {
            let product = u128::from(key ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product as u64 ^ (product >> 64) as u64).wrapping_add(0xd6e8_feb8_6659_fd93)
        };
        let hash = |queue: &Queue<WORDS>, seed| {
            let words = &queue.cells.as_flattened().as_chunks().0[..queue.length.div_ceil(8)];
            words
                .iter()
                .fold(mix(seed, queue.length as u64), |key, &bytes| mix(key, u64::from_le_bytes(bytes)))
        };
        let (black, white) =
            (hash(&self.queues[0], 0x243f_6a88_85a3_08d3), hash(&self.queues[1], 0x1319_8a2e_0370_7344));
        mix(black, white.rotate_left(32) ^ self.mover.index() as u64)
    }

    /// Whether the rules' fingerprint of it is one of these sorted ones.
    #[inline]
    pub(super) fn is_among(&self, fingerprints: &[u64]) -> bool {
        let tally = Tally::new(self.mover, self.count());
        let cell = |&cell: &u8| Cell::new(Self::column(cell) as u16, (cell & Self::TOP_ROW).into());
        let cells = || self.queues.each_ref().map(|queue| queue.as_slice().iter().map(cell));
        tally.is_among(fingerprints) && fingerprints.binary_search(&tally.fingerprint(cells())).is_ok()
    }

    #[inline(always)]
    const fn column(cell: u8) -> usize {
        cell as usize / ROWS % MOST_COLUMNS
    }

    #[inline(always)]
    const fn word(cell: u8) -> usize {
        cell as usize / 64 % WORDS
    }

    /// Highest first, so that closing one does not move the other.
    #[inline(always)]
    fn offset_gaps(&self) -> Option<[u8; 2]> {
        let (oldest, newest) = (*self.ages(0).first()?, *self.ages(1).last()?);
        Some([oldest.max(newest), oldest.min(newest)])
    }

    /// Where a disarray takes the piece on a cell.
    #[inline(always)]
    const fn opposite(heights: &[u8; MOST_COLUMNS], cell: u8) -> u8 {
        (cell & !Self::TOP_ROW) + (heights[Self::column(cell)] - 1 - (cell & Self::TOP_ROW))
    }

    /// The pieces once the one on a cell has gone and the rest have fallen.
    #[inline(always)]
    fn without(mut sides: Sides<WORDS>, gap: u8) -> Sides<WORDS> {
        let column = Shape::<ROWS, WORDS>::COLUMN;
        let from_the_gap_up = (column << (gap & Self::TOP_ROW) & column) << ((gap % 64) & !Self::TOP_ROW);
        for pieces in &mut sides {
            // Going through every word keeps them all in registers.
            for (word, cells) in pieces.iter_mut().enumerate() {
                let moved = if word == Self::word(gap) { from_the_gap_up } else { 0 };
                *cells = *cells & !moved | (*cells & moved) >> 1 & moved;
            }
        }
        sides
    }

    #[inline(always)]
    fn pass_turn(&mut self) {
        self.pieces.swap(0, 1);
        self.turned.swap(0, 1);
        self.mover = !self.mover;
    }
}
