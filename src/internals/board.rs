//! The steps of a Topsy-Turvy move, one at a time, on boards that no real game could fill.

use crate::games::topsy::{Cell, Setup, Side, Stacks};

/// A board with every cell but one taken at random.
pub struct FilledBoard {
    board: Stacks,
    setup: Setup,
}

impl FilledBoard {
    /// The free cell is at the top of column 0.
    pub fn new(setup: Setup) -> Self {
        let (mut board, mut dice) = (Stacks::new(&setup), fastrand::Rng::with_seed(1));
        for _ in 0..setup.height() {
            let mut columns: Vec<u16> = (0..setup.width()).collect();
            dice.shuffle(&mut columns[1..]);
            for column in columns.into_iter().rev() {
                board.drop(Side::BOTH[usize::from(dice.bool())], column);
            }
        }
        let top = board.get(Cell::new(0, setup.height() - 1));
        if let Some(side) = top {
            board.undo_drop(side);
        }
        Self { board, setup }
    }

    /// Drops a piece and takes it back.
    pub fn drop_and_undo(&mut self) {
        self.board.drop(Side::Black, 0);
        self.board.undo_drop(Side::Black);
    }

    /// The storage's part of a disarray.
    pub fn disarray_cells(&mut self) {
        self.board.reverse_cells();
    }

    /// A disarray of cells, ages and hash.
    pub fn disarray(&mut self) {
        self.board.disarray();
    }

    /// Plays an offset and takes it back.
    pub fn offset_and_undo(&mut self) {
        if let Some(removed) = self.board.offset(Side::Black) {
            self.board.undo_offset(Side::Black, removed);
        }
    }

    /// Win detection as after a drop, in the middle of the board.
    pub fn lines_through_a_cell(&self) -> usize {
        let (middle, mut lines) = (Cell::new(self.setup.width() / 2, self.setup.height() / 2), Vec::new());
        self.board.find_lines_through(middle, self.setup.run(), &mut lines);
        lines.len()
    }

    /// Win detection as after a disarray.
    pub fn all_lines(&self) -> usize {
        let mut lines = Vec::new();
        self.board.find_all_lines(self.setup.run(), &mut lines);
        lines.len()
    }

    /// The heap bytes of the cells, and of the ages and heights.
    pub fn heap_bytes(&self) -> (usize, usize) {
        self.board.heap_bytes()
    }
}
