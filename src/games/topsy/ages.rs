//! The order in which each side's pieces were dropped.
//!
//! A disarray touches none of it: each column is kept the way up that it began, and is read from the other end
//! while the board is turned over.

use std::collections::VecDeque;

use super::fingerprint::{Polynomial, Residue, Tally};
use super::{Cell, Side};

/// One end of a side's pieces.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Age {
    Oldest,
    Newest,
}

/// Identifies a piece wherever it goes. Black's are even and White's odd, and a side's serials run
/// in steps of two from its oldest piece, so a serial gives both the side and the rank.
type Serial = u32;

/// Where a piece is. Unlike its row, its slot stays the same through a disarray and any drops on either end.
#[derive(Clone, Copy, Debug)]
struct Address {
    column: u16,
    slot: u16,
}

#[derive(Clone, Debug, Default)]
struct Pile {
    serials: VecDeque<Serial>,
    /// The slot of the first serial. It wraps.
    first_slot: u16,
    /// The sum of each side's weights in the hash.
    weights: [Residue; 2],
}

/// Indexed both by rank and by cell, so that no move costs more than the pieces it shifts.
#[derive(Clone, Debug)]
pub(super) struct Ages {
    /// Each side's pieces, oldest first.
    queues: [VecDeque<Address>; 2],
    piles: Vec<Pile>,
    is_turned_over: bool,
    oldest: [Serial; 2],
    hashes: [Polynomial; 2],
}

impl Ages {
    pub(super) fn new(width: u16) -> Self {
        Self {
            queues: Default::default(),
            piles: vec![Pile::default(); width.into()],
            is_turned_over: false,
            oldest: [0, 1],
            hashes: [Polynomial::EMPTY; 2],
        }
    }

    /// From each side's cells, oldest first, which must fill the columns to these heights.
    pub(super) fn of_pieces(heights: &[u16], pieces: &[Vec<Cell>; 2]) -> Self {
        let mut ages = Self::new(heights.len() as u16);
        for (pile, &height) in ages.piles.iter_mut().zip(heights) {
            pile.serials.resize(height.into(), 0);
        }
        for (side, cells) in pieces.iter().enumerate() {
            for (rank, &Cell { column, row }) in cells.iter().enumerate() {
                let (pile, weight) = (&mut ages.piles[usize::from(column)], Residue::of_rank(rank));
                pile.serials[row.into()] = (2 * rank + side) as Serial;
                pile.weights[side] = pile.weights[side] + weight;
                ages.queues[side].push_back(Address { column, slot: row });
                let rows = [row, heights[usize::from(column)] - 1 - row];
                for (sum, row) in ages.hashes[side].sums.iter_mut().zip(rows) {
                    *sum = *sum + weight * Residue::of_cell(Cell::new(column, row));
                }
            }
        }
        ages
    }

    /// A side's cells, oldest first.
    pub(super) fn of(&self, side: Side) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        self.queues[side.index()].iter().map(|&address| self.cell_at(address))
    }

    #[inline]
    pub(super) fn get(&self, side: Side, age: Age) -> Option<Cell> {
        let queue = &self.queues[side.index()];
        Some(self.cell_at(*if age == Age::Oldest { queue.front() } else { queue.back() }?))
    }

    /// How many of its side's pieces are older than the one on `cell`.
    pub(super) fn rank(&self, cell: Cell) -> Option<usize> {
        let serials = &self.piles.get(usize::from(cell.column))?.serials;
        let row = Some(usize::from(cell.row)).filter(|&row| row < serials.len())?;
        Some(self.identify(serials[self.mirror(row, serials.len())]).1)
    }

    pub(super) fn fingerprint(&self, mover: Side) -> u64 {
        let pieces = self.queues[0].len() + self.queues[1].len();
        Tally::new(mover, pieces).with(self.hashes.each_ref().map(Polynomial::value))
    }

    /// Puts a piece on `cell`, lifting any on and above it.
    #[inline]
    pub(super) fn insert(&mut self, side: Side, age: Age, cell: Cell) {
        let (who, column) = (side.index(), usize::from(cell.column));
        let height = self.piles[column].serials.len() + 1;
        let index = self.mirror(cell.row.into(), height);
        let (pile, queue) = (&mut self.piles[column], &mut self.queues[who]);
        pile.first_slot = pile.first_slot.wrapping_sub(self.is_turned_over.into());
        let address = Address { column: cell.column, slot: pile.first_slot.wrapping_add(index as u16) };
        let rank = if age == Age::Oldest {
            self.oldest[who] = self.oldest[who].wrapping_sub(2);
            self.hashes[who].regain_oldest();
            queue.push_front(address);
            0
        } else {
            queue.push_back(address);
            queue.len() - 1
        };
        let serial = self.oldest[who].wrapping_add(2 * rank as Serial);
        match index {
            0 => pile.serials.push_front(serial),
            _ if index + 1 == height => pile.serials.push_back(serial),
            _ => pile.serials.insert(index, serial),
        }

        let above = self.renumber(cell.column, usize::from(cell.row) + 1);
        let weight = self.hashes[who].weight(Residue::of_rank(rank));
        self.rehash(side, cell, height, weight, above, std::ops::Add::add);
        self.piles[column].weights[who] = self.piles[column].weights[who] + weight;
    }

    /// Takes a piece out, lowering those above it, and says where it was.
    #[inline]
    pub(super) fn remove(&mut self, side: Side, age: Age) -> Option<Cell> {
        let cell = self.get(side, age)?;
        let (who, column) = (side.index(), usize::from(cell.column));
        let height = self.piles[column].serials.len();
        let index = self.mirror(cell.row.into(), height);
        let (pile, queue) = (&mut self.piles[column], &mut self.queues[who]);
        let rank = if age == Age::Oldest { 0 } else { queue.len() - 1 };
        let weight = self.hashes[who].weight(Residue::of_rank(rank));
        if age == Age::Oldest {
            self.oldest[who] = self.oldest[who].wrapping_add(2);
            self.hashes[who].lose_oldest();
            queue.pop_front();
        } else {
            queue.pop_back();
        }
        match index {
            0 => pile.serials.pop_front(),
            _ if index + 1 == height => pile.serials.pop_back(),
            _ => pile.serials.remove(index),
        };
        pile.first_slot = pile.first_slot.wrapping_add(self.is_turned_over.into());
        pile.weights[who] = pile.weights[who] - weight;

        let above = self.renumber(cell.column, cell.row.into());
        self.rehash(side, cell, height, weight, above, std::ops::Sub::sub);
        Some(cell)
    }

    pub(super) fn turn_over(&mut self) {
        self.is_turned_over = !self.is_turned_over;
        self.hashes.iter_mut().for_each(|hash| hash.sums.reverse());
    }

    #[cfg(feature = "internals")]
    pub(super) fn heap_bytes(&self) -> usize {
        let queues: usize = self.queues.iter().map(|queue| queue.capacity() * size_of::<Address>()).sum();
        let serials: usize =
            self.piles.iter().map(|pile| pile.serials.capacity() * size_of::<Serial>()).sum();
        queues + serials + size_of_val(self.piles.as_slice())
    }

    /// From a row to an index among a pile's serials, or back.
    #[inline]
    const fn mirror(&self, number: usize, height: usize) -> usize {
        if self.is_turned_over { height - 1 - number } else { number }
    }

    #[inline]
    fn cell_at(&self, Address { column, slot }: Address) -> Cell {
        let pile = &self.piles[usize::from(column)];
        Cell::new(column, self.mirror(slot.wrapping_sub(pile.first_slot).into(), pile.serials.len()) as u16)
    }

    /// Its side's index, and its rank.
    fn identify(&self, serial: Serial) -> (usize, usize) {
        let who = serial as usize % 2;
        (who, (serial.wrapping_sub(self.oldest[who]) / 2) as usize)
    }

    /// Gives new slots to the pieces from a row up, and says what each side's weigh.
    #[inline]
    fn renumber(&mut self, column: u16, from: usize) -> [Residue; 2] {
        let (pile, mut ranks) = (&self.piles[usize::from(column)], [Residue::default(); 2]);
        if from == pile.serials.len() {
            return ranks;
        }
        for row in from..pile.serials.len() {
            let index = self.mirror(row, pile.serials.len());
            let (who, rank) = self.identify(pile.serials[index]);
            self.queues[who][rank].slot = pile.first_slot.wrapping_add(index as u16);
            ranks[who] = ranks[who] + Residue::of_rank(rank);
        }
        [0, 1].map(|who| self.hashes[who].weight(ranks[who]))
    }

    /// Adds or takes away all that one piece accounts for: itself, and a row's lift for those that rest on it,
    /// whichever way up the board is. `height` counts the piece, and the pile's weights do not.
    #[inline]
    fn rehash(
        &mut self,
        side: Side,
        cell: Cell,
        height: usize,
        weight: Residue,
        above: [Residue; 2],
        change: impl Fn(Residue, Residue) -> Residue,
    ) {
        let others = self.piles[usize::from(cell.column)].weights;
        for (who, Polynomial { sums, .. }) in self.hashes.iter_mut().enumerate() {
            *sums = [change(sums[0], above[who]), change(sums[1], others[who] - above[who])];
        }
        let turned = Cell::new(cell.column, height as u16 - 1 - cell.row);
        for (sum, cell) in self.hashes[side.index()].sums.iter_mut().zip([cell, turned]) {
            *sum = change(*sum, weight * Residue::of_cell(cell));
        }
    }
}
