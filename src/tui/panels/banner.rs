//! The words over a board.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::text::shorten;
use crate::tui::boards::{BoardWidget, FullScreenGame};
use crate::tui::input::Spot;
use crate::tui::keymap::{Action, Scope};
use crate::tui::paint::{Surface, centred, width_of};
use crate::tui::theme::Role;
use crate::tui::timeline::{Direction, Moment};

/// A headline and a line under it, run together where there is only one row, if they fit.
pub(crate) fn draw(area: Rect, text: &str, role: Role, surface: &mut Surface<'_>) {
    let text = &surface.names.personalise(text);
    let joined = text.replace('\n', ", ");
    let text = match area.height {
        2.. => text.as_str(),
        _ if width_of(&joined) <= area.width => &joined,
        _ => text.lines().next().unwrap_or_default(),
    };
    surface.fill(area, surface.style(role));
    // A second line that does not fit is left out, since the message line says it too.
    let lines = text.lines().enumerate().filter(|&(index, line)| index == 0 || width_of(line) <= area.width);
    let lines: Vec<_> =
        lines.map(|(_, line)| Line::from(shorten(line, area.width.into())).centered()).collect();
    surface.lines(centred(area, area.width, lines.len() as u16), lines);
}

/// Over a move that is shown but not yet played.
pub(crate) fn preview(description: &str, area: Rect, surface: &mut Surface<'_>) {
    let advice = surface.cx.with_keys("{confirm} plays it, {cancel} goes back", Scope::Everywhere);
    draw(area, &format!("Preview: {description}\n{advice}"), Role::Caption, surface);
    surface.hotspot(area, Spot::Action(Action::Confirm));
}

/// Over a move that is under way, if it needs a caption.
pub(crate) fn caption<G: FullScreenGame>(
    moment: &Moment<'_, G>,
    description: &str,
    area: Rect,
    surface: &mut Surface<'_>,
) {
    if let Some(caption) = G::Board::caption(moment) {
        let text = if moment.direction == Direction::Forwards {
            caption
        } else {
            format!("Going back over\n{description}")
        };
        draw(area, &text, Role::Caption, surface);
    }
}

/// What the last move did. Sentences that do not fit go whole, from the start, since the log has the move itself.
pub(crate) fn news(text: &str, area: Rect, surface: &mut Surface<'_>) {
    let text = surface.names.personalise(text);
    let starts = [0].into_iter().chain(text.match_indices(". ").map(|(index, _)| index + 2));
    let lines = starts
        .map(|start| surface.paragraph(&text[start..], area.width, Role::Muted))
        .find(|lines| lines.len() <= area.height.into());
    surface.lines(area, lines.unwrap_or_default());
}
