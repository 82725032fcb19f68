//! Counting a pattern on bit masks: the largest set of matches that share no cell.

use std::array::from_fn;

use super::pattern::Shape;
use super::{Board, Cell, Cells, Pattern};

/// A shape in its four rotations, each measured from its lowest-numbered cell, the anchor.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(super) struct Fits {
    /// For each condition and rotation, how far past the anchor its cell is.
    pub(super) shifts: [[u16; 4]; 4],
    /// The cells of each rotation when anchored on cell 0.
    pub(super) footprints: [u16; 4],
    /// Where each rotation can be anchored without leaving the board.
    pub(super) anchors: [u16; 4],
}

impl Fits {
    pub(super) fn of(outline: &[(i8, i8)]) -> Self {
        let mut fits = Self { shifts: [[0; 4]; 4], footprints: [0; 4], anchors: [0; 4] };
        let mut cells = outline.to_vec();
        for rotation in 0..4 {
            let (left, bottom) = cells.iter().copied().min().unwrap_or_default();
            let steps: Vec<(i8, i8)> =
                cells.iter().map(|&(column, row)| (column - left, row - bottom)).collect();
            for (shifts, &(right, up)) in fits.shifts.iter_mut().zip(&steps) {
                shifts[rotation] = (4 * right + up) as u16;
                fits.footprints[rotation] |= 1 << shifts[rotation];
            }
            let stays_on = |cell: &Cell| {
                steps.iter().all(|&(right, up)| {
                    Cell::new(cell.column().wrapping_add_signed(right), cell.row().wrapping_add_signed(up))
                        .is_some()
                })
            };
            fits.anchors[rotation] = Cells::ALL.filter(stays_on).map(Cell::bit).sum();
            for cell in &mut cells {
                *cell = (cell.1, -cell.0);
            }
        }
        fits
    }

    /// The anchors that are left once some cells are taken.
    #[inline]
    fn clear_of(&self, anchors: [u16; 4], taken: u16) -> [u16; 4] {
        from_fn(|rotation| {
            self.shifts
                .iter()
                .fold(anchors[rotation], |anchors, shifts| anchors & !(taken >> shifts[rotation]))
        })
    }

    /// Each way of dealing with the lowest anchor: the cells of a match there, or none, and the anchors left.
    #[inline]
    fn choices(&self, anchors: [u16; 4]) -> impl Iterator<Item = (u16, [u16; 4])> {
        let all = anchors.into_iter().fold(0, |all, anchors| all | anchors);
        let lowest = all & all.wrapping_neg();
        let matches = (0..4)
            .filter(move |&rotation| anchors[rotation] & lowest != 0)
            .map(move |rotation| self.footprints[rotation] * lowest);
        let skipping = (lowest != 0).then(|| (0, anchors.map(|anchors| anchors & !lowest)));
        matches.map(move |cells| (cells, self.clear_of(anchors, cells))).chain(skipping)
    }

    fn most_matches(&self, anchors: [u16; 4]) -> u32 {
        let all = anchors.into_iter().fold(0, |all, anchors| all | anchors);
        // Matches at one anchor all share that cell.
        if all & all.wrapping_sub(1) == 0 {
            return (all != 0).into();
        }
        let covered = (0..4).fold(0, |covered, rotation| {
            self.shifts
                .iter()
                .fold(covered, |covered, shifts| covered | anchors[rotation] << shifts[rotation])
        });
        let ceiling = covered.count_ones() / self.footprints[0].count_ones();
        let mut most = 1;
        for (cells, rest) in self.choices(anchors) {
            if most == ceiling {
                break;
            }
            most = most.max(u32::from(cells != 0) + self.most_matches(rest));
        }
        most
    }
}

impl Pattern {
    /// How many times the pattern scores on a board.
    pub fn count(&self, board: &Board) -> u32 {
        match self.shape() {
            Shape::Single => self.conditions()[0].cells(board).count_ones(),
            Shape::Around => self.best_centre(board).1.count_ones(),
            _ => self.fits.most_matches(self.anchors(board)),
        }
    }

    /// The count for a card left in hand at the end: one match, but all of a centre's neighbours.
    pub(crate) fn final_count(&self, board: &Board) -> u32 {
        self.count(board).min(if self.shape() == Shape::Around { u32::MAX } else { 1 })
    }

    /// The cells of each match that [`Self::count`] counts. An `around` match is a neighbour and the centre.
    pub(crate) fn matches(&self, board: &Board) -> Vec<Cells> {
        if self.shape() == Shape::Around {
            let (centre, neighbours) = self.best_centre(board);
            return Cells::of(neighbours).map(|cell| Cells::of(centre | cell.bit())).collect();
        }
        let (mut anchors, mut matches) = (self.anchors(board), Vec::new());
        let worth = |&(cells, rest): &(u16, [u16; 4])| u32::from(cells != 0) + self.fits.most_matches(rest);
        while let Some((cells, rest)) = self.fits.choices(anchors).max_by_key(worth) {
            matches.extend((cells != 0).then_some(Cells::of(cells)));
            anchors = rest;
        }
        matches
    }

    /// Where each rotation matches.
    #[inline]
    fn anchors(&self, board: &Board) -> [u16; 4] {
        let mut anchors = self.conditions().iter().zip(&self.fits.shifts).fold(
            self.fits.anchors,
            |anchors, (condition, shifts)| {
                let cells = condition.cells(board);
                from_fn(|rotation| anchors[rotation] & cells >> shifts[rotation])
            },
        );
        // Rotations that cover the same cells are one match, and need trying only once.
        for (rotation, twin) in [(3, 1), (2, 0), (1, 0)] {
            if self.fits.footprints[rotation] == self.fits.footprints[twin] {
                anchors[twin] |= std::mem::take(&mut anchors[rotation]);
            }
        }
        anchors
    }

    /// Of the tallest stacks that can be an `around`'s centre, the best, and its neighbours that count.
    pub(super) fn best_centre(&self, board: &Board) -> (u16, u16) {
        let [centres, others] = [0, 1].map(|index| self.conditions()[index].cells(board));
        let tallest =
            board.tiers.iter().rev().map(|cells| cells & centres).find(|&cells| cells != 0).unwrap_or(0);
        let ring = |cell: Cell| (cell.bit(), ring(cell.bit()) & others);
        Cells::of(tallest).map(ring).max_by_key(|(_, neighbours)| neighbours.count_ones()).unwrap_or_default()
    }
}

/// The cells next to one, diagonals too.
pub(super) const fn ring(cell: u16) -> u16 {
    let column = cell | cell << 1 & 0xeeee | cell >> 1 & 0x7777;
    (column | column << 4 | column >> 4) & !cell
}
