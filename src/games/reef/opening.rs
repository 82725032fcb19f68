//! A player's first turn.

use std::fmt;

use super::{Board, Cell, Cells, Colour, IllegalMove, Placement, Stack};

/// Where the first four corals may go.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum OpeningRule {
    /// On the four centre cells.
    #[default]
    Centre,
    /// On any four cells.
    Free,
}

impl OpeningRule {
    /// The cells that an opening which has got as far as `board` can go on with.
    pub(crate) fn cells(self, board: &Board) -> Cells {
        let allowed = if self == Self::Free { Cells::ALL } else { Cell::CENTRE.into_iter().collect() };
        allowed - board.at_least(1)
    }

    /// What a first turn that breaks it is told.
    pub(crate) const fn refusal(self) -> IllegalMove {
        match self {
            Self::Centre => IllegalMove::MustOpen,
            Self::Free => IllegalMove::MustOpenFreely,
        }
    }

    pub(super) fn allows(self, opening: Opening) -> bool {
        opening.0.iter().all(|placement| self.cells(&Board::default()).contains(placement.cell))
    }

    pub(super) fn openings(self) -> impl Iterator<Item = Opening> {
        let cells: Vec<Cell> = self.cells(&Board::default()).collect();
        (0..cells.len().pow(4)).filter_map(move |code| {
            let cell = |colour: Colour| cells[code / cells.len().pow(colour.index() as u32) % cells.len()];
            Opening::on(Colour::ALL.map(cell))
        })
    }
}

/// One coral of each colour, each on its own cell. It is written as its placements, by cell.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Opening([Placement; 4]);

impl Opening {
    /// The colours for `j2`, `j3`, `k2` and `k3`. `None` unless they all differ.
    pub fn new(colours: [Colour; 4]) -> Option<Self> {
        Self::of(&[0, 1, 2, 3].map(|place| first_coral(colours[place], Cell::CENTRE[place])))
    }

    /// The cells for red, green, blue and yellow. `None` unless they all differ.
    pub fn on(cells: [Cell; 4]) -> Option<Self> {
        Self::of(&Colour::ALL.map(|colour| first_coral(colour, cells[colour.index()])))
    }

    /// The four placements, by cell.
    pub const fn placements(self) -> [Placement; 4] {
        self.0
    }

    /// The opening that these placements make in any order, if they make one.
    pub(crate) fn of(placements: &[Placement]) -> Option<Self> {
        let mut placements = <[Placement; 4]>::try_from(placements).ok()?;
        placements.sort_by_key(|placement| placement.cell);
        let has = |colour| placements.iter().any(|placement| placement.stack == Stack { colour, tier: 1 });
        (Colour::ALL.into_iter().all(has) && placements.is_sorted_by(|one, next| one.cell < next.cell))
            .then_some(Self(placements))
    }
}

const fn first_coral(colour: Colour, cell: Cell) -> Placement {
    Placement::new(Stack { colour, tier: 1 }, cell)
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|placement| placement.to_string()).join(","))
    }
}
