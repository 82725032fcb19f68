//! The order in which each side's pieces were dropped.

use std::collections::VecDeque;

use super::{Cell, Side};
use crate::rules::scramble;

/// Fewer are turned over in less time than it takes to wake a thread.
const PIECES_FOR_TWO_THREADS: usize = 1 << 16;

/// One end of a side's pieces.
#[derive(Clone, Copy, Debug)]
pub(super) enum Age {
    Oldest,
    Newest,
}

/// Identifies a piece wherever it goes. Black's are even and White's odd, and a side's serials run
/// in steps of two from its oldest piece, so a serial gives both the side and the rank.
type Serial = u32;

/// Indexed both by rank and by cell, so that no move costs more than the pieces it shifts.
#[derive(Clone, Debug)]
pub(super) struct Ages {
    /// Each side's cells, oldest first.
    queues: [VecDeque<Cell>; 2],
    /// Each column's pieces, bottom first.
    columns: Vec<Vec<Serial>>,
    oldest: [Serial; 2],
    /// The XOR of a hash of every piece with the one before it. Those pairs fix the whole order, and
    /// unlike ranks they do not all change when the oldest piece goes.
    links: u64,
}

impl Ages {
    pub(super) fn new(width: u16) -> Self {
        Self { queues: Default::default(), columns: vec![Vec::new(); width.into()], oldest: [0, 1], links: 0 }
    }

    /// From each side's cells, oldest first, which must fill the columns to these heights.
    pub(super) fn of_pieces(heights: &[u16], pieces: &[Vec<Cell>; 2]) -> Self {
        let mut columns: Vec<_> = heights.iter().map(|&height| vec![0; height.into()]).collect();
        for (oldest, cells) in (0..).zip(pieces) {
            for (rank, cell) in (0..).zip(cells) {
                columns[usize::from(cell.column)][usize::from(cell.row)] = oldest + 2 * rank;
            }
        }
        let links = fingerprint_of(Side::Black, pieces.each_ref().map(|cells| cells.iter().copied()));
        Self { queues: pieces.clone().map(VecDeque::from), columns, oldest: [0, 1], links }
    }

    pub(super) fn of(&self, side: Side) -> &VecDeque<Cell> {
        &self.queues[side.index()]
    }

    pub(super) fn get(&self, side: Side, age: Age) -> Option<Cell> {
        match age {
            Age::Oldest => self.of(side).front().copied(),
            Age::Newest => self.of(side).back().copied(),
        }
    }

    /// How many of its side's pieces are older than the one on `cell`.
    pub(super) fn rank(&self, cell: Cell) -> Option<usize> {
        let &serial = self.columns.get(usize::from(cell.column))?.get(usize::from(cell.row))?;
        Some(self.identify(serial).1)
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.links
    }

    /// Puts a piece on `cell`, lifting any on and above it.
    pub(super) fn insert(&mut self, side: Side, age: Age, cell: Cell) {
        let rank = match age {
            Age::Oldest => 0,
            Age::Newest => self.of(side).len(),
        };
        self.toggle_link(side, rank);
        self.queues[side.index()].insert(rank, cell);
        self.toggle_links_around(side, rank);

        let oldest = &mut self.oldest[side.index()];
        if let Age::Oldest = age {
            *oldest = oldest.wrapping_sub(2);
        }
        let serial = oldest.wrapping_add(2 * rank as Serial);
        self.columns[usize::from(cell.column)].insert(cell.row.into(), serial);
        self.renumber_rows(cell.column, cell.row + 1);
    }

    /// Takes a piece out, lowering those above it, and says where it was.
    pub(super) fn remove(&mut self, side: Side, age: Age) -> Option<Cell> {
        let cell = self.get(side, age)?;
        let rank = self.rank(cell)?;
        self.toggle_links_around(side, rank);
        self.queues[side.index()].remove(rank);
        self.toggle_link(side, rank);

        if let Age::Oldest = age {
            self.oldest[side.index()] = self.oldest[side.index()].wrapping_add(2);
        }
        self.columns[usize::from(cell.column)].remove(cell.row.into());
        self.renumber_rows(cell.column, cell.row);
        Some(cell)
    }

    pub(super) fn reverse_stacks(&mut self, heights: &[u16]) {
        let pieces: usize = self.queues.iter().map(VecDeque::len).sum();
        let (left, right) = self.columns.split_at_mut(heights.len() / 2);
        let [black, white] = &mut self.queues;
        let half = |side, queue: &mut VecDeque<Cell>, columns: &mut [Vec<Serial>]| {
            for column in &mut *columns {
                column.reverse();
            }
            let mut before = None;
            queue.iter_mut().fold(0, |links, cell| {
                cell.row = heights[usize::from(cell.column)] - 1 - cell.row;
                links ^ link(side, before.replace(*cell), *cell)
            })
        };
        let (mut one, mut other) = (|| half(Side::Black, black, left), || half(Side::White, white, right));
        let (one, other) =
            if pieces < PIECES_FOR_TWO_THREADS { (one(), other()) } else { rayon::join(one, other) };
        self.links = one ^ other;
    }

    #[cfg(feature = "internals")]
    pub(super) fn heap_bytes(&self) -> usize {
        let queues: usize = self.queues.iter().map(|queue| queue.capacity() * size_of::<Cell>()).sum();
        let serials: usize = self.columns.iter().map(|column| column.capacity() * size_of::<Serial>()).sum();
        queues + serials + size_of_val(self.columns.as_slice())
    }

    fn identify(&self, serial: Serial) -> (Side, usize) {
        let side = Side::BOTH[serial as usize % 2];
        (side, (serial.wrapping_sub(self.oldest[side.index()]) / 2) as usize)
    }

    fn renumber_rows(&mut self, column: u16, from: u16) {
        for row in from..self.columns[usize::from(column)].len() as u16 {
            let (side, rank) = self.identify(self.columns[usize::from(column)][usize::from(row)]);
            self.toggle_links_around(side, rank);
            self.queues[side.index()][rank].row = row;
            self.toggle_links_around(side, rank);
        }
    }

    fn toggle_links_around(&mut self, side: Side, rank: usize) {
        self.toggle_link(side, rank);
        self.toggle_link(side, rank + 1);
    }

    fn toggle_link(&mut self, side: Side, rank: usize) {
        let queue = self.of(side);
        if let Some(&cell) = queue.get(rank) {
            self.links ^= link(side, rank.checked_sub(1).map(|before| queue[before]), cell);
        }
    }
}

/// The fingerprint of the position in which each side has these cells, oldest first.
pub(crate) fn fingerprint_of(mover: Side, cells: [impl Iterator<Item = Cell>; 2]) -> u64 {
    let links = Side::BOTH.into_iter().zip(cells).flat_map(|(side, cells)| {
        cells.scan(None, move |before, cell| Some(link(side, before.replace(cell), cell)))
    });
    links.fold(mover.index() as u64, |all, link| all ^ link)
}

fn link(side: Side, before: Option<Cell>, cell: Cell) -> u64 {
    let number = |cell: Cell| u64::from(cell.column) << 12 | u64::from(cell.row);
    scramble((side.index() as u64) << 60 | before.map_or(0, |cell| number(cell) + 1) << 30 | number(cell))
}
