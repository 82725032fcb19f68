//! The latest of what has been said.

use std::collections::VecDeque;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::table::ChatLine;
use crate::tui::input::Spot;
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, take_bottom, wrap};
use crate::tui::theme::Role;

/// Draws at the bottom of `area`, in no more than `most` rows, and leaves it what remains.
pub(crate) fn draw(chat: &VecDeque<ChatLine>, most: u16, area: &mut Rect, surface: &mut Surface<'_>) {
    draw_earlier(chat, 0, most, area, surface);
}

/// How many rows it all takes in a panel of this width.
pub(crate) fn count_rows(chat: &VecDeque<ChatLine>, width: u16) -> usize {
    chat.iter().map(|line| wrapped(line, width).len()).sum()
}

fn wrapped(line: &ChatLine, width: u16) -> Vec<String> {
    wrap(&format!("{}: {}", line.speaker, line.text), width.saturating_sub(4))
}

/// The same as [`draw`], without so many of the latest rows.
pub(crate) fn draw_earlier(
    chat: &VecDeque<ChatLine>,
    skipped: usize,
    most: u16,
    area: &mut Rect,
    surface: &mut Surface<'_>,
) {
    let (width, room) = (area.width, usize::from(most.saturating_sub(2).max(1)));
    let rows_of = |line: &ChatLine| -> Vec<Line<'static>> {
        let role = if line.is_from_a_watcher { Role::Muted } else { Role::Text };
        let mut name = line.speaker.as_str();
        let row = |row: String| {
            // A long name may itself be broken over rows.
            let shared = row.char_indices().zip(name.chars()).take_while(|&((_, a), b)| a == b).last();
            let (lead, rest) = row.split_at(shared.map_or(0, |((index, c), _)| index + c.len_utf8()));
            name = name[lead.len()..].trim_start();
            vec![surface.span(lead, Role::Heading), surface.span(rest, role)].into()
        };
        wrapped(line, width).into_iter().map(row).collect()
    };
    let mut rows: Vec<_> =
        chat.iter().rev().flat_map(|line| rows_of(line).into_iter().rev()).skip(skipped).take(room).collect();
    if rows.is_empty() {
        rows.push(surface.span("Nothing yet.", Role::Muted).into());
    }
    rows.reverse();
    if usize::from(area.height) >= rows.len() + 2 {
        let outer = take_bottom(area, rows.len() as u16 + 2);
        let inside = surface.panel(
            outer,
            if surface.cx.is_typing {
                "Chat".into()
            } else {
                format!("Chat: {} to write", surface.cx.key(Action::Chat))
            },
        );
        surface.lines(inside, rows);
        surface.hotspot(outer, Spot::Action(Action::Chat));
    }
}
