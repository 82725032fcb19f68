//! The writing round the board: verdicts, and the columns' names.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::geometry::Geometry;
use crate::bots::{Analysis, Verdict};
use crate::games::topsy::{Move, Setup};
use crate::tui::boards::Note;
use crate::tui::input::Spot;
use crate::tui::paint::{Grain, Surface, width_of};
use crate::tui::theme::Role;

/// Chances where figures have no room.
const BARS: [&str; 8] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// By each column, in as many characters as it is wide. With no row of their own they go in the top holes, which
/// are empty wherever a piece can be dropped.
pub(super) fn write_verdicts(geometry: &Geometry, analysis: &Analysis<Move>, surface: &mut Surface<'_>) {
    let own_row = [geometry.base, geometry.lane].into_iter().find(|row| row.height == 1);
    let row = own_row.unwrap_or(Rect { height: 1, ..geometry.slab });
    let (width, has_colour) = (usize::from(geometry.size.columns), !surface.cx.theme.is_monochrome());
    let is_in_a_hole = own_row.is_none() && has_colour;
    for &(mv, verdict) in &analysis.moves {
        let column = match mv {
            Move::Drop(column) if geometry.columns.contains(&column) => column,
            _ => continue,
        };
        let text = match verdict {
            Verdict::Score(_) if width < 3 => BARS[(verdict.chance() * 7.0).round() as usize].into(),
            Verdict::Score(_) if width == 3 => verdict.short().replace('%', ""),
            Verdict::Score(_) => verdict.short(),
            Verdict::WinIn(_) => if width > 3 { "win" } else { "+" }.into(),
            Verdict::LossIn(_) => if width > 3 { "loss" } else { "-" }.into(),
            Verdict::Drawn => if width > 3 { "draw" } else { "=" }.into(),
        };
        let is_best = verdict == analysis.best().1;
        let on = |ground| surface.ink(Role::White).on(surface.ground(ground));
        let style = match verdict {
            Verdict::LossIn(_) if is_in_a_hole => on(Role::Hole),
            Verdict::LossIn(_) => surface.style(Role::Warning),
            _ if is_best && width >= 3 && has_colour => on(Note::Better.role()).add_modifier(Modifier::BOLD),
            _ if is_in_a_hole => on(Role::Hole),
            _ if is_best && width >= 3 => surface.style(Role::Good).add_modifier(Modifier::REVERSED),
            Verdict::WinIn(_) => surface.style(Role::Good),
            _ if is_best => surface.style(Role::Heading),
            _ => surface.style(if width < 3 { Role::Muted } else { Role::Text }),
        };
        let cell = Rect { x: geometry.left_of(column), width: geometry.size.columns, ..row };
        if !is_in_a_hole {
            surface.fill(cell, Style::new());
        }
        surface.put(cell.x + (cell.width - width_of(&text)) / 2, cell.y, &text, style);
    }
}

pub(super) fn name_columns(
    setup: &Setup,
    geometry: &Geometry,
    selected: Option<u16>,
    surface: &mut Surface<'_>,
) {
    let (&Geometry { names, lane, .. }, width) = (geometry, geometry.size.columns);
    let write = |column: u16, text: &str, style: Style, surface: &mut Surface<'_>| {
        let middle = geometry.left_of(column) + (width - 1) / 2;
        let left = middle.saturating_sub((width_of(text) - 1) / 2);
        let left = left.min(names.right().saturating_sub(width_of(text))).max(names.left());
        surface.put(left, names.y, text, style);
        middle
    };
    for column in geometry.columns.clone().filter(|_| !names.is_empty()) {
        let strip = Rect { x: geometry.left_of(column), width, y: lane.y, height: names.bottom() - lane.y };
        surface.hotspot(strip, Spot::Board(column.into()));
        let name = setup.column_name(column).to_string();
        let is_crowded = selected.is_some_and(|selected| selected.abs_diff(column) * width < 7);
        if name.len() == 1
            || name.len() < width.into()
            || (column + setup.numbering().first()).is_multiple_of(10) && !is_crowded
        {
            write(column, &name, surface.style(Role::Text).patch(surface.style(Role::Muted)), surface);
        }
    }
    if let Some(column) = selected.filter(|column| geometry.columns.contains(column) && !names.is_empty()) {
        let name = setup.column_name(column).to_string();
        let text = if width >= 3 { format!(" {name} ") } else { name };
        let middle = write(column, &text, surface.style(Role::Selected), surface);
        // In some terminals the cursor hides the name under it, and a picture shows the column plainly enough.
        if !matches!(surface.cx.grain(), Grain::Pixels(_)) {
            surface.rest_cursor(middle, names.y);
        }
    }
}
