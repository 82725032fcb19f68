//! x
use ratatui::text::Span;

use crate::games::reef::Condition;
use crate::tui::boards::counter::{self, COLOURS};
use crate::tui::paint::Surface;
use crate::tui::theme::Role;
pub(super) fn chip(condition: Condition, surface: &Surface<'_>) -> Span<'static> {
    counter::chip(
        condition.to_string(),
        condition.colour.map_or(Role::Cursor, |colour| COLOURS[colour.index()]),
        surface,
    )
}
