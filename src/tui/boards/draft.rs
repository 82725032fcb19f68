//! A position being set up, which may be impossible along the way.

use crate::games::AnyPosition;
use crate::rules::{Place, Seat};

/// A row of the editor's list.
pub(crate) enum Tool {
    /// It works on the cell under the cursor, and may put down a seat's piece.
    Brush(String, Option<Seat>),
    /// A label, and a value that steps up and down.
    Setting(String, String),
    Button(&'static str),
}

pub(crate) trait Draft {
    fn position(&self) -> AnyPosition;

    fn tools(&self) -> Vec<Tool>;

    /// Uses one of [`Self::tools`]. A setting goes up or down `by` one.
    fn apply(&mut self, tool: usize, by: i8);

    fn cursor(&self) -> Place;

    /// Moves the cursor so many columns right and rows up.
    fn step(&mut self, right: i16, up: i16);

    /// Moves it as near to a cell as it can go.
    fn point_at(&mut self, place: Place);
}
