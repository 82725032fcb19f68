//! The board's size and the rules in force.

use super::ColumnName;
use crate::rules::Numbering;

/// How a position keeps its cells. The choice never changes a result.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Storage {
    /// Two bits a cell.
    #[default]
    Bits,
    /// One enum a cell, laid out by column. Large boards turn over in parallel.
    Matrix,
}

/// A board and rules that can be played. The default is 8×8 with a run of 4.
///
/// ```
/// use topsy_turvy::topsy::{Setup, SetupError};
///
/// let connect_four = Setup::new(7, 6, 4)?.with_classic(true);
/// assert_eq!(connect_four.width(), 7);
/// assert!(Setup::new(3, 3, 4).is_err());
/// # Ok::<(), SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Setup {
    width: u16,
    height: u16,
    run: u16,
    classic: bool,
    storage: Storage,
    numbering: Numbering,
}

/// Why a board cannot be played.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The width is 0 or past [`Setup::LONGEST_SIDE`].
    #[error("width must be from 1 to {}", Setup::LONGEST_SIDE)]
    Width,
    /// The height is 0 or past [`Setup::LONGEST_SIDE`].
    #[error("height must be from 1 to {}", Setup::LONGEST_SIDE)]
    Height,
    /// The run is 0 or longer than both sides.
    #[error("a run of {run} does not fit the board: it must be from 1 to the longer side, {longest}")]
    #[non_exhaustive]
    Run {
        /// The run asked for.
        run: u16,
        /// The board's longer side.
        longest: u16,
    },
}

impl Setup {
    /// The greatest width and height.
    pub const LONGEST_SIDE: u16 = 1024;

    /// A board of `width` columns and `height` rows on which a line of `run` wins.
    pub fn new(width: u16, height: u16, run: u16) -> Result<Self, SetupError> {
        let sides = 1..=Self::LONGEST_SIDE;
        let longest = width.max(height);
        if !sides.contains(&width) {
            Err(SetupError::Width)
        } else if !sides.contains(&height) {
            Err(SetupError::Height)
        } else if !(1..=longest).contains(&run) {
            Err(SetupError::Run { run, longest })
        } else {
            Ok(Self { width, height, run, ..Self::default() })
        }
    }

    /// The same board, without disarray and offset if `classic`.
    #[must_use]
    pub const fn with_classic(self, classic: bool) -> Self {
        Self { classic, ..self }
    }

    /// The same game in another storage.
    #[must_use]
    pub const fn with_storage(self, storage: Storage) -> Self {
        Self { storage, ..self }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(&self) -> u16 {
        self.height
    }

    /// The length of a winning line.
    #[inline]
    pub const fn run(&self) -> u16 {
        self.run
    }

    /// Whether the special moves are off.
    #[inline]
    pub const fn is_classic(&self) -> bool {
        self.classic
    }

    /// How the cells are kept.
    pub const fn storage(&self) -> Storage {
        self.storage
    }

    pub(crate) const fn with_numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    pub(crate) const fn numbering(&self) -> Numbering {
        self.numbering
    }

    pub(crate) const fn column_name(&self, column: u16) -> ColumnName {
        ColumnName::new(column, self.numbering)
    }

    /// The names of the first and last columns, as in `0 to 7`.
    pub(crate) fn column_range(&self) -> String {
        format!("{} to {}", self.column_name(0), self.column_name(self.width - 1))
    }

    #[inline]
    pub(crate) const fn cells(&self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            width: 8,
            height: 8,
            run: 4,
            classic: false,
            storage: Storage::default(),
            numbering: Numbering::default(),
        }
    }
}
