//! Rows of labels and values, one of which is being changed.

use ratatui::layout::Rect;

use crate::text::{pad, shorten};
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, centred, take_bottom, take_left, width_of};
use crate::tui::theme::Role;

pub(crate) const WIDTH: u16 = 43;

#[derive(Default)]
pub(crate) struct FormRow {
    pub(crate) label: &'static str,
    pub(crate) value: String,
    /// A few words on the value, shown under it where there is room.
    pub(crate) detail: String,
    /// Whether the value is changed somewhere else, which the row leads to.
    pub(crate) is_a_door: bool,
    pub(crate) is_at_fault: bool,
    /// Whether the value is text that can be typed.
    pub(crate) is_typed: bool,
}

/// The row that an input moves the focus to, if it moves it.
pub(crate) fn steer(input: &Input, focus: usize, rows: usize) -> Option<usize> {
    let wanted = match *input {
        Input::Action(Action::Down | Action::Next) | Input::Wheel(1..) => focus + 1,
        Input::Action(Action::Up | Action::Previous) | Input::Wheel(_) => (focus + rows).checked_sub(1)?,
        Input::Action(Action::First) => 0,
        Input::Action(Action::Last) => rows.checked_sub(1)?,
        Input::Click(Spot::Entry(index)) => index,
        _ => return None,
    };
    wanted.checked_rem(rows)
}

pub(crate) fn draw(rows: &[FormRow], focus: usize, area: Rect, surface: &mut Surface<'_>) {
    let spacing = if usize::from(area.height) >= 2 * rows.len() { 2 } else { 1 };
    let mut area = centred(area, WIDTH, rows.len() as u16 * spacing);
    let is_cut = usize::from(area.height) < rows.len();
    let last_row = take_bottom(&mut area, is_cut.into());
    let label_width = (rows.iter().map(|row| width_of(row.label)).max().unwrap_or(0) + 1)
        .min(area.width.saturating_sub(12));
    let visible = usize::from(area.height / spacing);
    let first = (focus + 1).saturating_sub(visible);
    for ((index, row), mut line) in
        rows.iter().enumerate().skip(first).zip(area.rows().step_by(spacing.into()))
    {
        surface.hotspot(line, Spot::Entry(index));
        let usual = if index == focus { Role::Heading } else { Role::Text };
        let label = surface.span(row.label, if row.is_at_fault { Role::Warning } else { usual });
        surface.line(take_left(&mut line, label_width), label);
        let room = usize::from(line.width.saturating_sub(6));
        let value = shorten(&row.value, room);
        if spacing == 2 {
            let detail = format!("   {}", shorten(&row.detail, room + 3));
            surface.line(Rect { y: line.y + 1, ..line }, surface.span(detail, Role::Muted));
        }
        if index != focus {
            surface.line(line, format!("   {value}"));
            continue;
        }
        let [left, right] = if row.is_a_door { ["▸", " "] } else { ["◂", "▸"] };
        surface.line(line, surface.span(format!(" {left} {} {right} ", pad(&value, room)), Role::Selected));
        if !row.is_a_door {
            surface.hotspot(Rect { width: 3, ..line }, Spot::Action(Action::Left));
            surface.hotspot(
                Rect { x: line.right().saturating_sub(3), width: 3, ..line },
                Spot::Action(Action::Right),
            );
        }
        surface.rest_cursor(line.x + 3 + if row.is_typed { width_of(&value) } else { 0 }, line.y);
    }
    if first + visible < rows.len() {
        surface.line(last_row, surface.span("▼ more", Role::Muted));
    }
}
