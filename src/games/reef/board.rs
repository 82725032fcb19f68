//! One player's 4×4 board, as bit masks.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Cells, Colour, IllegalMove, ParseError, Placement, Stack};

/// A player's reef. It is written as its placements from `i1` to `l4`, and read in any order.
///
/// ```
/// use topsy_turvy::reef::{Board, Pattern};
///
/// let board: Board = "r1k1 r2i1 r1j1 r1l1".parse()?;
/// assert_eq!(board.to_string(), "r2i1 r1j1 r1k1 r1l1");
/// assert_eq!("line:r,r".parse::<Pattern>()?.count(&board), 2);
/// # Ok::<(), topsy_turvy::reef::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub struct Board {
    /// By top colour.
    pub(super) colours: [u16; 4],
    /// The cells of at least tier 1, 2, 3 and 4.
    pub(super) tiers: [u16; 4],
}

impl Board {
    /// What stands on a cell.
    pub fn get(&self, cell: Cell) -> Option<Stack> {
        let colour = Colour::ALL.into_iter().find(|colour| self.colours[colour.index()] & cell.bit() != 0)?;
        Some(Stack { colour, tier: self.tier(cell) })
    }

    /// The placement that a coral would make on a cell, unless the stack there is full.
    #[inline]
    pub fn placement(&self, colour: Colour, cell: Cell) -> Option<Placement> {
        Some(Placement { stack: Stack::new(colour, self.tier(cell) + 1)?, cell })
    }

    /// The cells of at least a tier from 1 to 4.
    pub(crate) fn at_least(&self, tier: u8) -> Cells {
        Cells::of(self.tiers[usize::from(tier - 1)])
    }

    /// The cells with a colour on top.
    pub(crate) const fn topped_by(&self, colour: Colour) -> Cells {
        Cells::of(self.colours[colour.index()])
    }

    /// How many pairs of stacks of a colour are side by side.
    pub(crate) const fn pairs_of(&self, colour: Colour) -> usize {
        let cells = self.colours[colour.index()];
        ((cells & cells >> 1 & 0x7777).count_ones() + (cells & cells >> 4).count_ones()) as usize
    }

    /// The board with a coral dropped on a cell. A full stack only changes colour.
    #[inline]
    pub(crate) fn with(self, colour: Colour, cell: Cell) -> Self {
        let ([one, two, three, four], bit) = (self.tiers, cell.bit());
        let mut colours = self.colours.map(|cells| cells & !bit);
        colours[colour.index()] |= bit;
        Self { colours, tiers: [one | bit, two | one & bit, three | two & bit, four | three & bit] }
    }

    /// The board after some placements, if each is the next tier of its cell.
    pub(crate) fn after(self, placements: &[Placement]) -> Result<Self, IllegalMove> {
        placements.iter().try_fold(self, |board, &Placement { stack, cell }| match board.tier(cell) {
            Stack::TALLEST => Err(IllegalMove::StackFull(cell)),
            tier if tier + 1 != stack.tier => Err(IllegalMove::WrongTier(cell, tier + 1)),
            _ => Ok(board.with(stack.colour, cell)),
        })
    }

    #[inline]
    fn tier(&self, cell: Cell) -> u8 {
        self.tiers.iter().filter(|&&cells| cells & cell.bit() != 0).count() as u8
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        words.try_fold(Self::default(), |board, word| {
            let Placement { stack, cell } = word.parse()?;
            match board.get(cell) {
                Some(_) => Err(ParseError::new(word, "the only stack given for its cell")),
                None => Ok((0..stack.tier).fold(board, |board, _| board.with(stack.colour, cell))),
            }
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let placements =
            Cells::ALL.filter_map(|cell| Some(Placement { stack: self.get(cell)?, cell }.to_string()));
        f.write_str(&placements.collect::<Vec<_>>().join(" "))
    }
}
