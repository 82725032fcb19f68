//! Typing a cell's name, such as `i1`, on a board whose letters include keys that move the cursor.

/// What a character asks of the cursor. Columns and rows count from 0.
pub(super) enum Jump {
    /// So many columns right and rows up.
    By(i32, i32),
    To(Option<u8>, Option<u8>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CellKeys {
    first_letter: u8,
    side: u8,
    /// The column of the letter just typed. A digit next shows that it was meant as one.
    column: Option<u8>,
}

impl CellKeys {
    pub(super) const fn new(first_letter: char, side: u8) -> Self {
        Self { first_letter: first_letter as u8, side, column: None }
    }

    pub(super) fn column_of(self, letter: char) -> Option<u8> {
        u8::try_from(letter.to_ascii_lowercase())
            .ok()?
            .checked_sub(self.first_letter)
            .filter(|&column| column < self.side)
    }

    pub(super) fn read(&mut self, typed: Option<char>) -> Option<Jump> {
        let named = typed.and_then(|typed| self.column_of(typed));
        let column = std::mem::replace(&mut self.column, named);
        let row =
            typed?.to_digit(10).and_then(|digit| digit.checked_sub(1)).filter(|&row| row < self.side.into());
        match (typed?, self.column) {
            ('h', Some(_)) => Some(Jump::By(-1, 0)),
            ('j', Some(_)) => Some(Jump::By(0, -1)),
            ('k', Some(_)) => Some(Jump::By(0, 1)),
            ('l', Some(_)) => Some(Jump::By(1, 0)),
            (_, Some(column)) => Some(Jump::To(Some(column), None)),
            _ => row.map(|row| Jump::To(column, Some(row as u8))),
        }
    }
}
