//! What a move is seen to do.

use std::ops::Range;

use super::{Cell, Line, Side};

/// Applied in order to the old board, a move's effects give the new one.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Effect {
    Landed(Side, Cell),
    /// The whole board was mirrored top to bottom.
    Reflected,
    Removed(Side, Cell),
    /// The pieces on `rows` of a column came down together.
    Fell {
        column: u16,
        rows: Range<u16>,
        by: u16,
    },
    Lined(Line),
    Forfeited,
}
