//! The steps of a Topsy-Turvy move, one at a time, on boards that no real game could fill.

use crate::games::topsy::{Cell, Setup, Side, Stacks};

/// A board of pieces dropped at random.
pub struct FilledBoard {
    board: Stacks,
    setup: Setup,
}

impl FilledBoard {
    /// Row by row, with column 0 last, so that it has room unless the board is full.
    pub fn new(setup: Setup, pieces: usize) -> Self {
        let (mut board, mut dice) = (Stacks::new(&setup), fastrand::Rng::with_seed(1));
        let mut order = dice.fork();
        let row = |_| {
            let mut columns: Vec<u16> = (0..setup.width()).collect();
            order.shuffle(&mut columns[1..]);
            columns.into_iter().rev()
        };
        for column in (0..setup.height()).flat_map(row).take(pieces) {
            board.drop(Side::BOTH[usize::from(dice.bool())], column);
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

    /// A whole disarray: cells, ages, hash and lines.
    pub fn disarray(&mut self) -> usize {
        self.board.disarray();
        self.all_lines()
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
