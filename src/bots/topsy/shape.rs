//! Lines on a bitboard: a byte to a column, with the bottom row in its lowest bit.

use super::LINE_WORTH;
use crate::games::topsy::Setup;

pub(super) const BOTTOM_ROW: u64 = 0x0101_0101_0101_0101;
/// The shifts to the next cell up, across, rising and falling.
const STEPS: [u32; 4] = [1, 8, 9, 7];

/// The cells of a mask, lowest first.
pub(super) fn cells(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(cell)
    })
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) board: u64,
    pub(super) width: usize,
    pub(super) is_classic: bool,
    run: u32,
    /// For each step, the cells where a whole line can start.
    starts: [u64; 4],
}

impl Shape {
    /// `None` for a board past 8×8.
    pub(super) fn of(setup: &Setup) -> Option<Self> {
        let (width, height, reach) =
            (i32::from(setup.width()), i32::from(setup.height()), i32::from(setup.run()) - 1);
        let starts = |(right, up): (i32, i32)| {
            let fits = |column, row| (0..width).contains(&column) && (0..height).contains(&row);
            let is_start = |cell: &i32| {
                fits(cell / 8, cell % 8) && fits(cell / 8 + right * reach, cell % 8 + up * reach)
            };
            (0..64).filter(is_start).map(|cell| 1_u64 << cell).sum()
        };
        (width <= 8 && height <= 8).then(|| Self {
            board: starts((0, 0)),
            width: setup.width().into(),
            is_classic: setup.is_classic(),
            run: setup.run().into(),
            starts: [(0, 1), (1, 0), (1, 1), (1, -1)].map(starts),
        })
    }

    /// The lowest free cell of each column.
    #[inline]
    pub(super) fn landings(&self, occupied: u64) -> u64 {
        (occupied << 1 | BOTTOM_ROW) & !occupied & self.board
    }

    #[inline]
    pub(super) fn has_line(&self, pieces: u64) -> bool {
        self.over_steps(|step, starts, run| (0..run).fold(starts, |whole, k| whole & pieces >> (k * step)))
            != 0
    }

    /// The cells, free or not, that would complete a line of these pieces.
    #[inline]
    pub(super) fn completions(&self, pieces: u64) -> u64 {
        self.over_steps(|step, starts, run| {
            let others =
                |gap| (0..run).filter(|&k| k != gap).fold(starts, |rest, k| rest & pieces >> (k * step));
            (0..run).fold(0, |found, gap| found | others(gap) << (gap * step))
        })
    }

    /// The free cells of open lines that lack exactly two pieces: a piece there makes a threat.
    #[inline]
    pub(super) fn openings(&self, own: u64, other: u64) -> u64 {
        let spread = |step, starts, run| {
            let lacking_two = lacking(own, other, step, starts, run)[2];
            (0..run).fold(0, |found, k| found | lacking_two << (k * step))
        };
        self.over_steps(spread) & !own
    }

    /// The worth of all the lines that are still open to a side.
    pub(super) fn open_lines(&self, own: u64, other: u64) -> i32 {
        let worth = |(step, starts)| {
            let lines = lacking(own, other, step, starts, self.run).into_iter().zip(LINE_WORTH);
            lines.take(self.run as usize).map(|(lines, worth)| lines.count_ones() as i32 * worth).sum::<i32>()
        };
        STEPS.into_iter().zip(self.starts).map(worth).sum()
    }

    /// With a run of 4 as a constant, the loops above unroll into a few dozen instructions.
    #[inline(always)]
    fn over_steps(&self, find: impl Fn(u32, u64, u32) -> u64) -> u64 {
        let [up, across, rising, falling] = self.starts;
        if self.run == 4 {
            return find(1, up, 4) | find(8, across, 4) | find(9, rising, 4) | find(7, falling, 4);
        }
        STEPS
            .into_iter()
            .zip(self.starts)
            .fold(0, |found, (step, starts)| found | find(step, starts, self.run))
    }
}

/// The starts of the lines with none of `other`'s pieces, by how many of their own they lack.
#[inline(always)]
fn lacking(own: u64, other: u64, step: u32, starts: u64, run: u32) -> [u64; 4] {
    (0..run).fold([starts, 0, 0, 0], |[none, one, two, three], k| {
        let (held, free) = (own >> (k * step), !(own | other) >> (k * step));
        [none & held, one & held | none & free, two & held | one & free, three & held | two & free]
    })
}
