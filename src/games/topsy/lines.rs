//! Finding winning lines, at a cost that follows the pieces that moved.

use super::stacks::Stacks;
use super::{Cell, Side};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Direction {
    Across,
    Up,
    Rising,
    Falling,
}

impl Direction {
    const ALL: [Self; 4] = [Self::Across, Self::Up, Self::Rising, Self::Falling];

    /// A step off the left or bottom edge wraps to a cell that no board has.
    #[inline]
    fn step(self, cell: Cell, steps: i16) -> Cell {
        let (right, up) = match self {
            Self::Across => (1, 0),
            Self::Up => (0, 1),
            Self::Rising => (1, 1),
            Self::Falling => (1, -1),
        };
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

    /// Adds every line of at least `run`, in one sweep from the left.
    pub(crate) fn find_all_lines(&self, run: u16, lines: &mut Vec<Line>) {
        // For each row of a column, with a spare at either end: the length so far of the line that
        // reaches it in each direction, negative for White.
        let tallest = (0..self.width()).map(|column| self.height(column)).max().unwrap_or(0);
        let mut lengths = vec![[0_i16; 4]; 2 * (usize::from(tallest) + 2)];
        let (mut left, mut here) = lengths.split_at_mut(usize::from(tallest) + 2);
        for column in 0..self.width() {
            let stale = self.height(column.wrapping_sub(2)).max(self.height(column));
            here[usize::from(self.height(column)) + 1..=stale.into()].fill([0; 4]);
            for cell in (0..self.height(column)).map(|row| Cell::new(column, row)) {
                let Some(side) = self.get(cell) else { continue };
                let (row, sign) = (usize::from(cell.row) + 1, 1 - 2 * side as i16);
                let behind = [left[row][0], here[row - 1][1], left[row - 1][2], left[row + 1][3]];
                let reached = behind.map(|length| (length * sign).max(0) + 1);
                here[row] = reached.map(|length| length * sign);
                for (direction, _) in
                    Direction::ALL.into_iter().zip(reached).filter(|&(_, length)| length == run as i16)
                {
                    let length = run + self.count(side, cell, direction, 1);
                    lines.push(Line { side, direction, length, start: direction.step(cell, 1 - run as i16) });
                }
            }
            std::mem::swap(&mut left, &mut here);
        }
    }

    /// How many of `side`'s pieces follow `from` without a gap.
    #[inline]
    fn count(&self, side: Side, from: Cell, direction: Direction, sign: i16) -> u16 {
        (1..).take_while(|&steps| self.get(direction.step(from, sign * steps)) == Some(side)).count() as u16
    }
}
