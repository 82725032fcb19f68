//! Colouring a name wherever a frame has it.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Style};

use super::width_of;

/// Only where it stands as whole words on the screen's own background, which `text` has.
pub(super) fn tint(buffer: &mut Buffer, name: &str, colour: Color, text: Style) {
    let (width, length) = (usize::from(buffer.area.width).max(1), usize::from(width_of(name)));
    let is_letter =
        |cell: Option<&Cell>| cell.is_some_and(|cell| cell.symbol().starts_with(char::is_alphanumeric));
    for row in buffer.content.chunks_mut(width) {
        for start in 0..(row.len() + 1).saturating_sub(length) {
            if row[start].bg == text.bg.unwrap_or(Color::Reset)
                && spells(&row[start..start + length], name)
                && !is_letter(row[..start].last())
                && !is_letter(row.get(start + length))
            {
                row[start..start + length].iter_mut().for_each(|cell| cell.fg = colour);
            }
        }
    }
}

fn spells(mut cells: &[Cell], mut text: &str) -> bool {
    while let Some(cell) = cells.first() {
        let Some(rest) = text.strip_prefix(cell.symbol()) else { return false };
        (text, cells) = (rest, cells.get(usize::from(width_of(cell.symbol()).max(1))..).unwrap_or_default());
    }
    text.is_empty()
}
