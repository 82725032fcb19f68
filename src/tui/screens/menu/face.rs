//! What makes the main menu a front door: the name in large letters, and a picture of a game.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::games::GameKind;
use crate::record::Record;
use crate::tui::boards::{self, Picture};
use crate::tui::paint::{Surface, take_left, take_top};
use crate::tui::theme::Role;

pub(super) const WIDTH: u16 = 41;
const NAME: [[&str; 2]; 3] = [
    ["▀█▀ █▀█ █▀█ █▀▀ █ █", "   ▀█▀ █ █ █▀█ █ █ █ █"],
    [" █  █ █ █▀▀ ▀▀█ ▀█▀", " ▀  █  █ █ █▀▄ █ █ ▀█▀"],
    [" ▀  ▀▀▀ ▀   ▀▀▀  ▀ ", "    ▀  ▀▀▀ ▀ ▀  ▀   ▀ "],
];
const NARROWEST_PICTURE: u16 = 30;

/// Where the name and the picture go. They are taken from `area`, as far as it can spare them beside so many rows.
pub(super) fn take_room(area: &mut Rect, rows: u16) -> [Rect; 2] {
    let mut picture = *area;
    if area.width >= WIDTH + 2 + NARROWEST_PICTURE {
        *area = take_left(&mut picture, WIDTH);
        take_left(&mut picture, 2);
    } else {
        picture = Rect::ZERO;
    }
    let has_a_name = area.width >= WIDTH && area.height >= rows + NAME.len() as u16;
    [take_top(area, if has_a_name { NAME.len() as u16 } else { 0 }), picture]
}

pub(super) fn draw_name(area: Rect, surface: &mut Surface<'_>) {
    let line = |[topsy, turvy]: [&str; 2]| {
        Line::from(vec![surface.span(topsy, Role::Heading), surface.span(turvy, Role::Text)])
    };
    let lines =
        if surface.cx.is_ascii() { [["", ""], ["T O P S Y", " - T U R V Y"], ["", ""]] } else { NAME };
    surface.lines(area, lines.map(line).map(Line::centered));
}

/// The position that a game's rules first show.
pub(in super::super) fn picture_of(kind: GameKind) -> Option<Picture> {
    let (record, _) = boards::looks(kind).help_pages.first()?.demonstration;
    Some(Picture::of(&Record::parse(record.as_bytes()).ok()?.open().ok()?.0))
}
