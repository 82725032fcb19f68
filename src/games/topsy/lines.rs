//! Finding winning lines, at a cost that follows the pieces that moved.

use super::board::Board;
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

impl Board {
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

    /// Adds every line of at least `run`, measuring each once from its start.
    pub(crate) fn find_all_lines(&self, run: u16, lines: &mut Vec<Line>) {
        for column in 0..self.width() {
            for start in (0..self.height(column)).map(|row| Cell::new(column, row)) {
                let Some(side) = self.get(start) else { continue };
                for direction in Direction::ALL {
                    if self.get(direction.step(start, -1)) != Some(side) {
                        let length = 1 + self.count(side, start, direction, 1);
                        if length >= run {
                            lines.push(Line { side, direction, length, start });
                        }
                    }
                }
            }
        }
    }

    /// How many of `side`'s pieces follow `from` without a gap.
    #[inline]
    fn count(&self, side: Side, from: Cell, direction: Direction, sign: i16) -> u16 {
        (1..).take_while(|&steps| self.get(direction.step(from, sign * steps)) == Some(side)).count() as u16
    }
}
