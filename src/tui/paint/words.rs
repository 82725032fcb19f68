//! Colouring names wherever a frame has them.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Style};

use super::width_of;

/// Only where one stands as whole words on the screen's own background, which `text` has.
pub(super) fn tint(buffer: &mut Buffer, names: &[(&str, Color)], text: Style) {
    if names.is_empty() {
        return;
    }
    let is_letter =
        |cell: Option<&Cell>| cell.is_some_and(|cell| cell.symbol().starts_with(char::is_alphanumeric));
    for row in buffer.content.chunks_mut(usize::from(buffer.area.width).max(1)) {
        for start in 0..row.len() {
            let first = &row[start];
            if first.bg != text.bg.unwrap_or(Color::Reset)
                || first.symbol() == " "
                || is_letter(row[..start].last())
            {
                continue;
            }
            for &(name, colour) in names {
                if let Some(length) = spelling(&row[start..], name)
                    && !is_letter(row.get(start + length))
                {
                    row[start..].iter_mut().take(length).for_each(|cell| cell.fg = colour);
                }
            }
        }
    }
}

/// How many cells spell `text`, if the first ones do.
fn spelling(cells: &[Cell], mut text: &str) -> Option<usize> {
    let mut length = 0;
    while !text.is_empty() {
        let symbol = cells.get(length)?.symbol();
        text = text.strip_prefix(symbol)?;
        length += usize::from(width_of(symbol).max(1));
    }
    Some(length)
}
