//! A position of up to 8×8 that copies cheaply.

use super::shape::BOTTOM_ROW;
use crate::games::topsy::{Cell, Position, Side, fingerprint_of};

/// The pieces of the side to move, and of the other.
pub(super) type Sides = [u64; 2];

/// One side's cells, oldest first, then zeros.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
struct Queue {
    cells: [u8; 64],
    length: u8,
}

impl Queue {
    fn as_slice(&self) -> &[u8] {
        &self.cells[..self.length.into()]
    }

    /// Works a word at a time, since a queue is seldom longer than two.
    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        self.cells
            .as_chunks()
            .0
            .iter()
            .take(usize::from(self.length).div_ceil(8))
            .map(|&bytes| u64::from_le_bytes(bytes))
    }

    /// Lowers the pieces above a cell that has been emptied.
    #[inline]
    fn close_gap(&mut self, gap: u8) {
        for block in self.cells.as_chunks_mut::<16>().0.iter_mut().take(usize::from(self.length).div_ceil(16))
        {
            block.iter_mut().for_each(|cell| *cell -= u8::from(*cell > gap && *cell <= gap | 7));
        }
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) struct Packed {
    pub(super) pieces: Sides,
    /// The board as a disarray would leave it, kept up to date because every estimate wants it.
    pub(super) turned: Sides,
    heights: [u8; 8],
    /// By side, not by who is to move.
    queues: [Queue; 2],
    mover: Side,
}

impl Packed {
    pub(super) fn new(position: &Position) -> Self {
        let mover = position.to_move().unwrap_or(Side::Black);
        let heights = std::array::from_fn(|column| position.column_height(column as u16) as u8);
        let mut packed = Self {
            pieces: [0; 2],
            turned: [0; 2],
            heights,
            queues: [Queue { cells: [0; 64], length: 0 }; 2],
            mover,
        };
        for (index, side) in [mover, !mover].into_iter().enumerate() {
            for cell in position.pieces(side).map(|cell| (cell.column() * 8 + cell.row()) as u8) {
                packed.enqueue(side, cell);
                packed.pieces[index] |= 1 << cell;
                packed.turned[index] |= 1 << packed.opposite(cell);
            }
        }
        packed
    }

    pub(super) const fn occupied(&self) -> u64 {
        self.pieces[0] | self.pieces[1]
    }

    /// The cells of the mover's pieces (0) or the other side's (1), oldest first.
    #[inline]
    pub(super) fn ages(&self, who: usize) -> &[u8] {
        self.queues[self.mover.index() ^ who].as_slice()
    }

    pub(super) const fn can_offset(&self) -> bool {
        self.pieces[0] != 0 && self.pieces[1] != 0
    }

    /// The board if the mover (0) or the other side (1) played an offset now.
    #[inline]
    pub(super) fn after_offset(&self, who: usize) -> Option<Sides> {
        let gaps = self.offset_gaps(who)?;
        Some(self.pieces.map(|pieces| without(pieces, gaps)))
    }

    /// `cell` is the lowest free one of its column.
    #[inline]
    pub(super) fn drop(&mut self, cell: u8) {
        let column = 0xff << (cell & 56);
        self.pieces[0] |= 1 << cell;
        self.turned = self.turned.map(|pieces| pieces + (pieces & column));
        self.turned[0] |= column & BOTTOM_ROW;
        self.heights[usize::from(cell >> 3) & 7] += 1;
        self.enqueue(self.mover, cell);
        self.pass_turn();
    }

    #[inline]
    pub(super) fn disarray(&mut self) {
        std::mem::swap(&mut self.pieces, &mut self.turned);
        for queue in &mut self.queues {
            queue.cells[..queue.length.into()]
                .iter_mut()
                .for_each(|cell| *cell = opposite(&self.heights, *cell));
        }
        self.pass_turn();
    }

    #[inline]
    pub(super) fn offset(&mut self) {
        let Some(gaps) = self.offset_gaps(0) else { return };
        let turned_gaps = gaps.map(|gap| self.opposite(gap));
        self.pieces = self.pieces.map(|pieces| without(pieces, gaps));
        self.turned = self.turned.map(|pieces| without(pieces, highest_first(turned_gaps)));
        self.queues[self.mover.index()].cells.copy_within(1.., 0);
        for queue in &mut self.queues {
            queue.length -= 1;
            queue.cells[usize::from(queue.length) & 63] = 0;
            gaps.into_iter().for_each(|gap| queue.close_gap(gap));
        }
        gaps.into_iter().for_each(|gap| self.heights[usize::from(gap >> 3) & 7] -= 1);
        self.pass_turn();
    }

    /// Faster than the rules' fingerprint, and as particular about ages.
    #[inline]
    pub(super) fn key(&self) -> u64 {
        let mix = |key: u64, word: u64| {
            let product = u128::from(key ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product as u64 ^ (product >> 64) as u64).wrapping_add(0xd6e8_feb8_6659_fd93)
        };
        let [black, white] = [(0, 0x243f_6a88_85a3_08d3), (1, 0x1319_8a2e_0370_7344)].map(|(side, seed)| {
            self.queues[side].words().fold(mix(seed, self.queues[side].length.into()), mix)
        });
        mix(black, white.rotate_left(32) ^ self.mover.index() as u64)
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let cell = |&cell: &u8| Cell::new((cell >> 3).into(), (cell & 7).into());
        fingerprint_of(self.mover, self.queues.each_ref().map(|queue| queue.as_slice().iter().map(cell)))
    }

    /// Highest first, so that closing one does not move the other.
    #[inline]
    fn offset_gaps(&self, who: usize) -> Option<[u8; 2]> {
        Some(highest_first([*self.ages(who).first()?, *self.ages(who ^ 1).last()?]))
    }

    fn opposite(&self, cell: u8) -> u8 {
        opposite(&self.heights, cell)
    }

    fn enqueue(&mut self, side: Side, cell: u8) {
        let queue = &mut self.queues[side.index()];
        queue.cells[usize::from(queue.length) & 63] = cell;
        queue.length += 1;
    }

    fn pass_turn(&mut self) {
        self.pieces.swap(0, 1);
        self.turned.swap(0, 1);
        self.mover = !self.mover;
    }
}

/// Where a disarray takes the piece on a cell.
#[inline]
fn opposite(heights: &[u8; 8], cell: u8) -> u8 {
    (cell & 56) + heights[usize::from(cell >> 3) & 7] - 1 - (cell & 7)
}

fn highest_first([one, other]: [u8; 2]) -> [u8; 2] {
    [one.max(other), one.min(other)]
}

/// The pieces once those on two cells have gone and the rest have fallen.
#[inline]
fn without(pieces: u64, gaps: [u8; 2]) -> u64 {
    gaps.into_iter().fold(pieces, |pieces, gap| {
        let from_the_gap_up = u64::from(0xff_u8 << (gap & 7)) << (gap & 56);
        pieces & !from_the_gap_up | (pieces & from_the_gap_up) >> 1 & from_the_gap_up
    })
}
