//! Cutting up and placing rectangles.

use ratatui::layout::Rect;

/// Takes up to `rows` off the top of `area`.
pub(crate) fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

/// Takes up to `rows` off the bottom of `area`.
pub(crate) fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let kept = take_top(area, area.height.saturating_sub(rows));
    std::mem::replace(area, kept)
}

/// Takes up to `columns` off the left of `area`.
pub(crate) fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let taken = Rect { width: columns.min(area.width), ..*area };
    *area = Rect { x: taken.right(), width: area.width - taken.width, ..*area };
    taken
}

/// The middle of `area`, no larger than asked.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// An area part of the way to where another is. It starts and stops gently.
pub(crate) fn glide(from: Rect, to: Rect, share: f32) -> Rect {
    glide_exactly(from, to, share).0
}

/// The same, with the fraction of a cell by which it is further right and further down.
pub(crate) fn glide_exactly(from: Rect, to: Rect, share: f32) -> (Rect, (f32, f32)) {
    let share = share * share * (3.0 - 2.0 * share);
    let between = |from: u16, to: u16| f32::from(from) + (f32::from(to) - f32::from(from)) * share;
    let (x, y) = (between(from.x, to.x), between(from.y, to.y));
    (Rect { x: x.round() as u16, y: y.round() as u16, ..from }, (x - x.round(), y - y.round()))
}
