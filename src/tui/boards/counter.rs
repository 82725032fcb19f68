//! Pieces in the four colours that Focus and Reef share. Each has a letter or a shape, so colour is never alone.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::tui::graphics::{Layer, Sketch};
use crate::tui::paint::{Canvas, Paint, Surface, width_of};
use crate::tui::theme::Role;

/// In the order of both games' colours.
pub(super) const COLOURS: [Role; 4] = [Role::Red, Role::Green, Role::Blue, Role::Yellow];

/// The same, as they are written on the screen's own background.
pub(super) const NAME_COLOURS: [Role; 4] = [Role::RedName, Role::GreenName, Role::BlueName, Role::YellowName];

/// Whatever stands on a square of the grid. It is painted first, and then written on.
pub(super) trait Piece {
    fn paint(&self, canvas: &mut Canvas, surface: &Surface<'_>);

    fn sketch(&self, layer: Layer, sketch: &mut Sketch<'_>);

    /// A row of its square with no writing on it, if there is one.
    fn spare_row(&self) -> Option<u16>;

    /// `ground` is its square's paint, if that is dark enough for coloured writing.
    fn write(&self, ground: Option<Paint>, surface: &mut Surface<'_>);
}

/// Dark, or in monochrome the screen's own colours reversed.
pub(super) fn writing_on(ground: Paint, surface: &Surface<'_>) -> Style {
    let writing = if surface.cx.theme.is_monochrome() { surface.paper() } else { surface.ink(Role::Black) };
    writing.on(ground)
}

pub(super) fn chip(text: impl Into<String>, colour: Role, surface: &Surface<'_>) -> Span<'static> {
    Span::styled(text.into(), writing_on(surface.ink(colour), surface))
}

/// In the middle of a row of `area`.
pub(super) fn write_centred(text: &str, area: Rect, y: u16, style: Style, surface: &mut Surface<'_>) {
    surface.put(area.x + area.width.saturating_sub(width_of(text)) / 2, y, text, style);
}
