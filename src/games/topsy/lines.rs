//! Finding winning lines, at a cost that follows the pieces that moved.

use super::stacks::Stacks;
use super::{Cell, Side, sweep};

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Direction {
    Across,
    Up,
    Rising,
    Falling,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Across, Self::Up, Self::Rising, Self::Falling];

    /// Columns to the right, and rows up.
    #[inline]
    pub(super) const fn vector(self) -> (i16, i16) {
        match self {
            Self::Across => (1, 0),
            Self::Up => (0, 1),
            Self::Rising => (1, 1),
            Self::Falling => (1, -1),
        }
    }

    pub(crate) const fn noun(self) -> &'static str {
        match self {
            Self::Across => "row",
            Self::Up => "column",
            Self::Rising | Self::Falling => "diagonal",
        }
    }

    /// A step off the left or bottom edge wraps to a cell that no board has.
    #[inline]
    fn step(self, cell: Cell, steps: i16) -> Cell {
        let (right, up) = self.vector();
        Cell::new(cell.column.wrapping_add_signed(right * steps), cell.row.wrapping_add_signed(up * steps))
    }
}

/// A whole unbroken row of one side's pieces.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Line {
    pub(crate) side: Side,
    pub(crate) direction: Direction,
    pub(crate) length: u16,
    start: Cell,
}

impl Line {
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length as i16).map(move |steps| self.direction.step(self.start, steps))
    }
}

impl Stacks {
    /// Adds the lines of at least `run` that pass through `cell`.
    pub(crate) fn find_lines_through(&self, cell: Cell, run: u16, lines: &mut Vec<Line>) {
        let Some(side) = self.get(cell) else { return };
        for direction in Direction::ALL {
            let behind = self.count(side, cell, direction, -1);
            let length = behind + 1 + self.count(side, cell, direction, 1);
            let line = Line { side, direction, length, start: direction.step(cell, -(behind as i16)) };
            if length >= run && !lines.contains(&line) {
                lines.push(line);
            }
        }
    }

    /// The longest line that a piece of `side` on `cell` would be part of.
    pub(super) fn longest_line_with(&self, side: Side, cell: Cell) -> u16 {
        let length =
            |direction| 1 + self.count(side, cell, direction, -1) + self.count(side, cell, direction, 1);
        Direction::ALL.into_iter().map(length).fold(1, u16::max)
    }

    /// Adds every line of at least `run`, in the order that a reader from the left would see them completed.
    pub(crate) fn find_all_lines(&self, run: u16, lines: &mut Vec<Line>) {
        let mut starts = sweep::runs(self, run);
        starts.sort_unstable_by_key(|&(start, direction)| (direction.step(start, run as i16 - 1), direction));
        lines.extend(starts.into_iter().filter_map(|(start, direction)| {
            let side = self.get(start).filter(|&side| self.get(direction.step(start, -1)) != Some(side))?;
            Some(Line { side, direction, length: 1 + self.count(side, start, direction, 1), start })
        }));
    }

    /// How many of `side`'s pieces follow `from` without a gap.
    #[inline]
    fn count(&self, side: Side, from: Cell, direction: Direction, sign: i16) -> u16 {
        (1..).take_while(|&steps| self.get(direction.step(from, sign * steps)) == Some(side)).count() as u16
    }
}
