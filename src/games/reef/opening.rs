//! A player's first turn.

use std::fmt;

use super::{Board, Cell, Colour, IllegalMove, Placement, Stack};

/// One coral of each colour on the four centre cells. It is written as its placements, by cell.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Opening([Colour; 4]);

impl Opening {
    /// The colours for `j2`, `j3`, `k2` and `k3`. `None` unless they all differ.
    pub fn new(colours: [Colour; 4]) -> Option<Self> {
        Colour::ALL.iter().all(|colour| colours.contains(colour)).then_some(Self(colours))
    }

    /// The four placements, by cell.
    pub fn placements(self) -> [Placement; 4] {
        std::array::from_fn(|place| {
            Placement::new(Stack { colour: self.0[place], tier: 1 }, Cell::CENTRE[place])
        })
    }

    /// The opening that these placements make in any order, if they make one.
    pub(crate) fn of(placements: &[Placement]) -> Option<Self> {
        let mut placements = <[Placement; 4]>::try_from(placements).ok()?;
        placements.sort_by_key(|placement| placement.cell);
        Self::new(placements.map(|placement| placement.stack.colour))
            .filter(|opening| opening.placements() == placements)
    }

    /// Whether an opening that has got as far as `board` can go on with a cell.
    pub(crate) fn check_cell(board: Board, cell: Cell) -> Result<(), IllegalMove> {
        (Cell::CENTRE.contains(&cell) && board.get(cell).is_none()).then_some(()).ok_or(IllegalMove::MustOpen)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..256)
            .filter_map(|code| Self::new(std::array::from_fn(|place| Colour::ALL[code >> (2 * place) & 3])))
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.placements().map(|placement| placement.to_string()).join(","))
    }
}
