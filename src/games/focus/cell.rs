//! The board's cells, and which are within a stack's reach.

use std::fmt;
use std::str::FromStr;

use super::{ParseError, Rules, Stack};
use crate::rules::{Member, Place, Set};

/// A byte to a column, less the cut corners.
const ON_BOARD: u64 = 0x3c7e_ffff_ffff_7e3c;

/// One of the board's 52 cells, written `a3` to `h6`. `a1` would be at the bottom left.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Cell(u8);

impl Cell {
    pub(crate) const FIRST: Self = Self(ON_BOARD.trailing_zeros() as u8);

    /// The cell in that column and row, both from 0, unless it is off the board or in a cut corner.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < 8 && row < 8 && ON_BOARD >> (column * 8 + row) & 1 == 1 {
            Some(Self(column * 8 + row))
        } else {
            None
        }
    }

    /// Its column, from 0 for `a`.
    pub const fn column(self) -> u8 {
        self.0 / 8
    }

    /// Its row, from 0 for `1`.
    pub const fn row(self) -> u8 {
        self.0 % 8
    }

    /// Below 64.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % 64
    }

    pub(crate) fn from_index(index: usize) -> Option<Self> {
        Self::new((index / 8).try_into().ok()?, (index % 8) as u8)
    }

    /// The steps to another cell, along rows and columns.
    pub(crate) const fn distance(self, other: Self) -> usize {
        (self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())) as usize
    }

    pub(crate) const fn is_in_line_with(self, other: Self) -> bool {
        self.column() == other.column() || self.row() == other.row()
    }

    /// Where a stack of this height can go from here.
    #[inline]
    pub(crate) fn reach(self, height: usize, rules: Rules) -> Cells {
        static REACH: [[[u64; 8]; 64]; 2] = [reach_table(false), reach_table(true)];
        Cells::from_bits(REACH[usize::from(rules == Rules::Taxicab)][self.index()][height % 8])
    }
}

const fn reach_table(turns_corners: bool) -> [[u64; 8]; 64] {
    let mut table = [[0; 8]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (Cell((pair / 64) as u8), Cell((pair % 64) as u8));
        let mut height = from.distance(to);
        while height >= 1 && height <= Stack::TALLEST && (turns_corners || from.is_in_line_with(to)) {
            table[from.index()][height] |= ON_BOARD & 1 << to.0;
            height += 1;
        }
        pair += 1;
    }
    table
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (letter, number) = text.split_at_checked(1).ok_or(ParseError::Cell)?;
        let column = letter.as_bytes()[0].to_ascii_lowercase();
        if !column.is_ascii_lowercase()
            || number.is_empty()
            || !number.bytes().all(|digit| digit.is_ascii_digit())
        {
            return Err(ParseError::Cell);
        }
        let row = number.parse::<u8>().ok().and_then(|row| row.checked_sub(1));
        row.and_then(|row| Self::new(column - b'a', row)).ok_or(ParseError::OffTheBoard)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self { column: cell.column().into(), row: cell.row().into() }
    }
}

impl Member for Cell {
    fn place(self) -> u32 {
        self.index() as u32
    }

    fn at_place(place: u32) -> Self {
        Self(place as u8)
    }
}

/// It iterates from `a3` to `h6`.
pub(crate) type Cells = Set<Cell>;

impl Cells {
    pub(crate) const BOARD: Self = Self::from_bits(ON_BOARD);
}
