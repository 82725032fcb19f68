//! Colours, cells, stacks and placements. Their notation is that of the library nicki-krizek/reefgame.

use std::fmt;
use std::str::FromStr;

use super::ParseError;
use crate::rules::{Member, Set};

/// A coral's colour, written `r`, `g`, `b` or `y`.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Colour {
    /// `r`.
    Red,
    /// `g`.
    Green,
    /// `b`, which is violet in the box.
    Blue,
    /// `y`.
    Yellow,
}

impl Colour {
    /// In the order that the notation lists them.
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Yellow];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn letter(self) -> char {
        ['r', 'g', 'b', 'y'][self.index()]
    }

    pub(crate) const fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow"][self.index()]
    }
}

impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let colour = Self::ALL.into_iter().find(|colour| colour.name()[..1].eq_ignore_ascii_case(text));
        colour.ok_or_else(|| ParseError::new(text, "a colour: r, g, b or y"))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name()[..1])
    }
}

/// A cell of a 4×4 board, from `i1` at the bottom left to `l4`.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Cell(u8);

impl Cell {
    pub(crate) const CENTRE: [Self; 4] = [Self(5), Self(6), Self(9), Self(10)];

    /// The cell in that column and row, both from 0 to 3.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < 4 && row < 4 { Some(Self(column * 4 + row)) } else { None }
    }

    /// Its column, from 0 for `i`.
    pub const fn column(self) -> u8 {
        self.0 / 4
    }

    /// Its row, from 0 for `1`.
    pub const fn row(self) -> u8 {
        self.0 % 4
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) const fn bit(self) -> u16 {
        1 << self.0
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let cell = match *text.as_bytes() {
            [column, row] => {
                Self::new(column.to_ascii_lowercase().wrapping_sub(b'i'), row.wrapping_sub(b'1'))
            }
            _ => None,
        };
        cell.ok_or_else(|| ParseError::new(text, "a cell from i1 to l4"))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'i' + self.column()), self.row() + 1)
    }
}

impl Member for Cell {
    fn place(self) -> u32 {
        self.0.into()
    }

    fn at_place(place: u32) -> Self {
        Self(place as u8)
    }
}

/// It iterates in the notation's order.
pub(crate) type Cells = Set<Cell>;

impl Cells {
    pub(crate) const ALL: Self = Self::of(u16::MAX);

    /// The cells of one of a board's masks.
    pub(super) const fn of(mask: u16) -> Self {
        Self::from_bits(mask as u64)
    }
}

/// All that matters of a stack: its top colour and its tier, written `r3`.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Stack {
    pub(super) colour: Colour,
    pub(super) tier: u8,
}

impl Stack {
    /// The highest tier.
    pub const TALLEST: u8 = 4;

    /// A stack of tier 1 to 4.
    pub const fn new(colour: Colour, tier: u8) -> Option<Self> {
        if tier >= 1 && tier <= Self::TALLEST { Some(Self { colour, tier }) } else { None }
    }

    /// The colour on top.
    pub const fn colour(self) -> Colour {
        self.colour
    }

    /// How many corals high it is.
    pub const fn tier(self) -> u8 {
        self.tier
    }
}

impl FromStr for Stack {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parts = text.split_at_checked(1).filter(|(_, tier)| tier.len() == 1);
        let stack = parts.and_then(|(colour, tier)| Self::new(colour.parse().ok()?, tier.parse().ok()?));
        stack.ok_or_else(|| ParseError::new(text, "a stack: a colour and a tier from 1 to 4, such as r3"))
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.colour, self.tier)
    }
}

/// A stack on a cell, written `g2l4`. In a move it is the stack after the coral lands.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Placement {
    pub(super) stack: Stack,
    pub(super) cell: Cell,
}

impl Placement {
    /// That stack on that cell.
    pub const fn new(stack: Stack, cell: Cell) -> Self {
        Self { stack, cell }
    }

    /// What stands there.
    pub const fn stack(self) -> Stack {
        self.stack
    }

    /// Where it stands.
    pub const fn cell(self) -> Cell {
        self.cell
    }
}

impl FromStr for Placement {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parts = text.split_at_checked(2).filter(|(_, cell)| cell.len() == 2);
        let (stack, cell) =
            parts.ok_or_else(|| ParseError::new(text, "a placement: a stack and a cell, such as g2l4"))?;
        Ok(Self { stack: stack.parse()?, cell: cell.parse()? })
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.stack, self.cell)
    }
}
