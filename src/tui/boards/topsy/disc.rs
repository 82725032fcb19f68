//! How one piece looks: smooth on the canvas, drawn in ASCII, or a single character.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;

use super::animation::Sprite;
use super::geometry::{Geometry, Size};
use super::looks;
use super::mark::Mark;
use crate::games::topsy::Side;
use crate::tui::paint::{Canvas, Oval, Paint, Surface, width_of};
use crate::tui::theme::Role;

/// A sprite with what is written on it.
pub(super) struct Disc {
    pub(super) sprite: Sprite,
    pub(super) is_last: bool,
    pub(super) rank: Option<usize>,
}

pub(super) const fn role(side: Side) -> Role {
    match side {
        Side::Black => Role::Black,
        Side::White => Role::White,
    }
}

/// With only the terminal's two colours, the side that has the background's needs something round it.
fn is_hollow(side: Side, surface: &Surface<'_>) -> bool {
    let hollow =
        if surface.cx.is_on_light_paper() || surface.cx.is_ascii() { Side::White } else { Side::Black };
    surface.cx.theme.is_monochrome() && side == hollow
}

/// A sprite flashes by looking like the other side's.
fn looks_hollow(sprite: &Sprite, surface: &Surface<'_>) -> bool {
    is_hollow(if sprite.is_flashing { !sprite.side } else { sprite.side }, surface)
}

fn character(side: Side, surface: &Surface<'_>) -> &'static str {
    match side {
        Side::Black if surface.cx.is_ascii() => "*",
        Side::White if surface.cx.is_ascii() => "o",
        _ if is_hollow(side, surface) => "○",
        _ => "●",
    }
}

pub(super) fn token(side: Side, surface: &Surface<'_>) -> Span<'static> {
    let style = surface.ink(role(side)).on(surface.ground(Role::Board));
    surface
        .icon(looks::Disc::bare(role(side)), Span::styled(format!(" {} ", character(side, surface)), style))
}

/// The paint of writing on a side's disc. On White's it is darkened, so that it can be read.
pub(super) fn writing(role: Role, side: Side, surface: &Surface<'_>) -> Paint {
    surface.ink(role).towards(surface.ink(Role::Black), if side == Side::White { 0.3 } else { 0.0 })
}

/// Draws discs for one frame.
pub(super) struct Brush<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) canvas: Canvas,
    /// Nothing is drawn outside it.
    pub(super) bounds: Rect,
    /// Less than 1 while the board is seen at an angle.
    pub(super) squash: f32,
    /// What shows through a hollow piece.
    pub(super) ground: Paint,
}

impl Brush<'_> {
    /// Whether pieces are shapes on the canvas, rather than characters.
    pub(super) fn is_smooth(&self, surface: &Surface<'_>) -> bool {
        !self.geometry.size.is_tiny() && !surface.cx.is_ascii()
    }

    /// Whether a piece that is only a character can have a note beside it.
    const fn has_room_for_notes(&self) -> bool {
        self.geometry.size.columns >= 2
    }

    pub(super) fn outline(&self, column: u16, row: f32) -> Oval {
        let Size { rows, columns, .. } = self.geometry.size;
        // Two discs that share a screen cell cannot show the gap between them, so each keeps to whole rows.
        let rows_seen = (f32::from(rows) * self.squash + 0.1).floor().max(1.0);
        let top = (self.geometry.middle_of(row) - rows_seen / 2.0).round();
        let (y, half_height) = match columns {
            _ if rows_seen == 1.0 && rows > 1 => (top + 0.7, 0.3),
            4 => (top + rows_seen / 2.0, rows_seen * 0.4),
            _ => (top + rows_seen / 2.0, rows_seen * 0.45),
        };
        let half_width =
            if columns == 4 { 1.55 } else { f32::from(rows) * 0.9 + if rows > 2 { 0.2 } else { 0.1 } };
        Oval {
            x: f32::from(self.geometry.left_of(column)) + f32::from(columns) / 2.0,
            y,
            half_width,
            half_height,
        }
    }

    /// The winning line has a band of colour behind it, and so has a note that takes a piece's place.
    pub(super) fn paint_backing(&mut self, sprite: &Sprite, surface: &Surface<'_>) {
        let role = match sprite.mark {
            Some(Mark::Winning) => Role::Highlight,
            Some(Mark::Noted(note)) if self.geometry.size.is_tiny() && !self.has_room_for_notes() => {
                note.role()
            }
            _ => return,
        };
        if !surface.cx.theme.is_monochrome() {
            self.paint_cell(sprite.column, sprite.row, surface.ink(role));
        }
    }

    /// Colours a whole cell of the board.
    pub(super) fn paint_cell(&mut self, column: u16, row: f32, paint: Paint) {
        let (Size { rows, columns, .. }, Oval { x, y, .. }) = (self.geometry.size, self.outline(column, row));
        let (across, down) = (f32::from(columns) / 2.0, f32::from(rows) / 2.0);
        self.canvas.rectangle(x - across..x + across, y - down..y + down, paint);
    }

    /// The part of a disc that goes on the canvas.
    pub(super) fn paint(&mut self, sprite: &Sprite, surface: &Surface<'_>) {
        let rows = self.geometry.size.rows;
        let whole = self.outline(sprite.column, sprite.row);
        if !self.is_smooth(surface) {
            return;
        }
        let (oval, paint) = (whole.scaled(sprite.scale), self.body(sprite, surface));
        if rows == 2 && looks_hollow(sprite, surface) {
            // Blocks cannot make a ring so small, so it is cut out of a tile.
            let (across, down) = (
                f32::from(self.geometry.size.columns) / 2.0,
                if whole.half_height > 0.5 { 1.0 } else { whole.half_height },
            );
            self.canvas.rectangle(whole.x - across..whole.x + across, whole.y - down..whole.y + down, paint);
            return self.canvas.oval(oval, self.ground);
        }
        if whole.half_height < 0.5 {
            // The disc is seen from its edge.
            let reach = oval.half_width.round() - 0.5;
            return self.canvas.rectangle(
                oval.x - reach..oval.x + reach,
                oval.y - oval.half_height..oval.y + oval.half_height,
                paint,
            );
        }
        self.canvas.oval(oval, paint);
        if looks_hollow(sprite, surface) {
            let rim = 0.3 + f32::from(rows) * 0.04;
            let inside =
                Oval { half_width: oval.half_width - 2.0 * rim, half_height: oval.half_height - rim, ..oval };
            self.canvas.oval(inside, self.ground);
        } else if rows >= 4 && !surface.cx.theme.is_monochrome() {
            // On a large disc a word alone is easy to miss.
            let ring = sprite.mark.and_then(Mark::role);
            if let Some(role) = ring {
                self.canvas.oval(oval.scaled(0.8), surface.ink(role));
            }
            self.canvas
                .oval(oval.scaled(if ring.is_some() { 0.56 } else { 0.64 }), self.face(sprite, surface));
        }
    }

    /// The part of a disc that is written over the canvas, once that is on the surface.
    pub(super) fn write(&self, disc: &Disc, surface: &mut Surface<'_>) {
        let (sprite, size, ascii) = (&disc.sprite, self.geometry.size, surface.cx.is_ascii());
        let oval = self.outline(sprite.column, sprite.row);
        let mark = sprite.mark.map(|mark| mark.text(sprite.side, size, surface.cx).to_owned());
        let rank = disc.rank.map(|rank| (rank + 1).to_string());
        if size.is_tiny() {
            return self.write_tiny(disc, mark, rank, surface);
        }
        if ascii {
            self.write_ascii(sprite, surface);
        }
        if sprite.scale < 0.8 {
            return;
        }
        let opposite = role(!sprite.side);
        let role = sprite.mark.and_then(Mark::role).filter(|_| !sprite.is_flashing).unwrap_or(opposite);
        // The band behind a winning line says enough.
        let mark = mark.filter(|_| {
            sprite.mark != Some(Mark::Winning) || size.rows > 2 || surface.cx.theme.is_monochrome()
        });
        // Until a disc has two rows clear of its edge, it says one thing.
        let (mark, note) = match (mark, rank) {
            (mark, rank @ Some(_)) if size.rows >= 4 || ascii => (mark, rank),
            (_, rank @ Some(_)) => (rank, None),
            (None, None) if disc.is_last && sprite.mark.is_none() => return self.write_dot(sprite, surface),
            (mark, None) => (mark, None),
        };
        let (mark, note) = (mark.map(|text| (text, role)), note.map(|text| (text, opposite)));
        let first_row = oval.y - if mark.is_some() && note.is_some() { 0.75 } else { 0.25 };
        let ground = self.under_writing(sprite, surface);
        for (line, (text, role)) in mark.into_iter().chain(note).enumerate() {
            let ink = Some(writing(role, sprite.side, surface))
                .filter(|&ink| ink != ground)
                .unwrap_or(surface.paper());
            let y = if size.rows % 2 == 1 { oval.y } else { first_row } + line as f32;
            self.write_centred(oval.x - 0.25, y, &text, ink.on(ground).add_modifier(Modifier::BOLD), surface);
        }
    }

    /// The dot on the piece that was dropped last.
    fn write_dot(&self, sprite: &Sprite, surface: &mut Surface<'_>) {
        let (Oval { x, y, .. }, ground) =
            (self.outline(sprite.column, sprite.row), self.under_writing(sprite, surface));
        let ink =
            Some(surface.ink(role(!sprite.side))).filter(|&ink| ink != ground).unwrap_or(surface.paper());
        let Size { rows, columns, .. } = self.geometry.size;
        if rows % 2 == 0 && columns % 2 == 1 && !surface.cx.is_ascii() {
            // The middle of such a disc lies between two rows, so each has half of the dot.
            self.write_centred(x, y - 0.5, "▂", ink.on(ground), surface);
            self.write_centred(x, y + 0.5, "▆", ground.on(ink), surface);
        } else {
            self.write_centred(x - 0.25, y - 0.25, "•", ink.on(ground).add_modifier(Modifier::BOLD), surface);
        }
    }

    fn under_writing(&self, sprite: &Sprite, surface: &Surface<'_>) -> Paint {
        match surface.cx.theme.is_monochrome() {
            false if self.geometry.size.rows >= 4 && !surface.cx.is_ascii() => self.face(sprite, surface),
            _ if looks_hollow(sprite, surface) => self.ground,
            _ => self.body(sprite, surface),
        }
    }

    /// A character in the middle of a cell of the board, on whatever the canvas has there.
    pub(super) fn write_character(
        &self,
        column: u16,
        row: f32,
        text: &str,
        ink: Paint,
        surface: &mut Surface<'_>,
    ) {
        self.write_styled(column, row, text, ink, Modifier::empty(), surface);
    }

    fn write_styled(
        &self,
        column: u16,
        row: f32,
        text: &str,
        ink: Paint,
        extra: Modifier,
        surface: &mut Surface<'_>,
    ) {
        let (x, y) = (self.outline(column, row).x - 0.25, self.geometry.middle_of(row) - 0.01);
        if let Some(ground) = self.canvas.ground_at(x as u16, y as u16).filter(|_| y >= 0.0) {
            self.write_centred(x, y, text, ink.on(ground).add_modifier(extra), surface);
        }
    }

    fn write_tiny(&self, disc: &Disc, mark: Option<String>, rank: Option<String>, surface: &mut Surface<'_>) {
        let Disc { sprite, is_last, .. } = disc;
        let columns = usize::from(self.geometry.size.columns);
        // Only a rank's last digits fit.
        let rank = rank.map(|rank| rank[rank.len().saturating_sub(columns)..].to_owned());
        let mark = match sprite.mark {
            Some(Mark::Noted(note)) if self.has_room_for_notes() => {
                let (x, y) = (
                    self.outline(sprite.column, sprite.row).x + 0.75,
                    self.geometry.middle_of(sprite.row) - 0.01,
                );
                let style = surface.ink(Role::White).on(surface.ground(note.role()));
                self.write_centred(x, y, note.symbol(), style, surface);
                None
            }
            _ => mark,
        };
        let text = match sprite.scale {
            ..0.1 => return,
            ..0.6 => "·".to_owned(),
            _ => rank.or(mark).unwrap_or_else(|| character(sprite.side, surface).to_owned()),
        };
        let mut extra = Modifier::empty();
        extra.set(Modifier::UNDERLINED, *is_last);
        extra.set(Modifier::BOLD, surface.cx.is_ascii() || disc.rank.is_some() && sprite.side == Side::Black);
        extra.set(
            Modifier::REVERSED,
            surface.cx.theme.is_monochrome()
                && (sprite.is_flashing || disc.rank.is_some() && sprite.side == Side::Black),
        );
        // White would be lost on the winning line's highlight, so there its shape tells it.
        let is_lit = sprite.mark == Some(Mark::Winning) && disc.rank.is_none();
        let ink = if is_lit { surface.ink(Role::Black) } else { self.body(sprite, surface) };
        self.write_styled(sprite.column, sprite.row, &text, ink, extra, surface);
    }

    /// Black is filled with `#` and White is an outline, inside slanted or rounded edges.
    fn write_ascii(&self, sprite: &Sprite, surface: &mut Surface<'_>) {
        let oval = self.outline(sprite.column, sprite.row);
        let rows = (f32::from(self.geometry.size.rows) * self.squash * sprite.scale).ceil() as u16;
        let body = self.body(sprite, surface);
        let fill = if surface.cx.theme.is_monochrome() {
            body.on(self.ground)
        } else {
            body.towards(self.ground, 0.3).on(body)
        };
        for line in 0..rows {
            let height = (f32::from(line) + 0.5) / f32::from(rows) * 2.0 - 1.0;
            let reach = f32::from(self.geometry.size.rows) * sprite.scale * (1.0 - height * height).sqrt();
            let inside = (reach.round() as usize * 2).max(2) - 1;
            let (left, right) = match height {
                ..-0.3 => ("/", "\\"),
                0.3.. => ("\\", "/"),
                _ => ("(", ")"),
            };
            let filling = match sprite.side {
                _ if sprite.is_flashing => "%",
                Side::Black => "#",
                Side::White if line + 1 == rows => "_",
                Side::White if line == 0 => "\"",
                Side::White => " ",
            };
            let (x, y) = (oval.x - 0.25, (oval.y - f32::from(rows) / 2.0).round() + f32::from(line));
            let ground = self.canvas.ground_at(x as u16, y as u16).unwrap_or(self.ground);
            let edges = format!("{left}{}{right}", " ".repeat(inside));
            self.write_centred(x, y, &edges, body.on(ground).add_modifier(Modifier::BOLD), surface);
            self.write_centred(x, y, &filling.repeat(inside), fill, surface);
        }
    }

    fn write_centred(&self, x: f32, y: f32, text: &str, style: Style, surface: &mut Surface<'_>) {
        let left = (x.floor() - f32::from(width_of(text).saturating_sub(1) / 2)) as u16;
        if y >= 0.0 && self.bounds.contains(Position::new(left, y as u16)) {
            surface.put(left, y as u16, text, style);
        }
    }

    /// The sunken middle of a large disc.
    fn face(&self, sprite: &Sprite, surface: &Surface<'_>) -> Paint {
        self.body(sprite, surface).towards(surface.ink(role(!sprite.side)), 0.08)
    }

    fn body(&self, sprite: &Sprite, surface: &Surface<'_>) -> Paint {
        let flash = sprite.mark.filter(|_| sprite.is_flashing).and_then(Mark::role);
        surface.ink(flash.unwrap_or(role(sprite.side)))
    }
}
