//! The chequered board that Focus and Reef are both played on.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Span;

use super::Note;
use super::counter::Piece;
use crate::tui::paint::{Canvas, Paint, Surface};
use crate::tui::theme::Role;

/// Left of the board, for the rows' numbers.
pub(super) const MARGIN: u16 = 2;

/// A column and a row, from 0 at the bottom left.
pub(super) type Coordinates = (u8, u8);

/// Why a square stands out.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Emphasis {
    Cursor,
    Held,
    Target,
    Match,
    LastMove,
    Noted(Note),
    /// It has a note's colour, and no sign.
    Tinted(Note),
}

pub(super) struct Square<P> {
    pub(super) place: Coordinates,
    pub(super) emphasis: Option<Emphasis>,
    pub(super) piece: Option<P>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) area: Rect,
    /// The cells along each edge.
    pub(super) side: u8,
}

impl Grid {
    pub(super) fn cell(self, (column, row): Coordinates) -> Rect {
        let (width, height) =
            (self.area.width / u16::from(self.side), self.area.height / u16::from(self.side));
        let (right, down) = (u16::from(column), u16::from(self.side - 1 - row));
        Rect::new(self.area.x + right * width, self.area.y + down * height, width, height)
    }

    /// Only the squares given are drawn, so a board can lack its corners.
    pub(super) fn draw<P: Piece>(self, squares: &[Square<P>], moving: Option<&P>, surface: &mut Surface<'_>) {
        let mut canvas = Canvas::new(self.area, surface.paper());
        for square in squares {
            let cell = self.cell(square.place);
            let (xs, ys) = (cell.left().into()..cell.right().into(), cell.top().into()..cell.bottom().into());
            canvas.rectangle(xs, ys, square.ground(surface));
        }
        for piece in squares.iter().filter_map(|square| square.piece.as_ref()).chain(moving) {
            piece.paint(&mut canvas, surface);
        }
        canvas.show(surface);
        for square in squares {
            square.write(self.cell(square.place), surface);
        }
        if let Some(piece) = moving {
            piece.write(None, surface);
        }
    }

    /// Letters under the board and numbers beside it, with the cursor's picked out.
    pub(super) fn name_edges(
        self,
        first_letter: char,
        cursor: Option<Coordinates>,
        surface: &mut Surface<'_>,
    ) {
        let role = |is_cursors| if is_cursors { Role::Selected } else { Role::Muted };
        let (cursors_column, cursors_row) = cursor.unzip();
        for (index, letter) in (0..self.side).zip(first_letter..) {
            let (x, y) = middle(self.cell((index, index)));
            surface.put(
                x,
                self.area.bottom(),
                &letter.to_string(),
                surface.style(role(cursors_column == Some(index))),
            );
            surface.put(
                self.area.x - MARGIN,
                y,
                &(index + 1).to_string(),
                surface.style(role(cursors_row == Some(index))),
            );
        }
        if let Some((x, y)) = cursor.map(|place| middle(self.cell(place))) {
            surface.rest_cursor(x, y);
        }
    }
}

impl Emphasis {
    fn over(self, plain: Paint, surface: &Surface<'_>) -> Paint {
        match self {
            Self::Cursor => surface.ground(Role::Cursor),
            Self::Held => surface.ground(Role::Cursor).towards(plain, 0.4),
            Self::Target | Self::Match => surface.ground(Role::Target),
            Self::LastMove => plain.towards(surface.ground(Role::Target), 0.25),
            Self::Noted(note) | Self::Tinted(note) => plain.towards(surface.ground(note.role()), 0.9),
        }
    }

    /// A patch of its colour and what that means, unless the screen has no such colour.
    pub(super) fn key(self, meaning: &str, surface: &Surface<'_>) -> Vec<Span<'static>> {
        let ground = self.over(surface.ground(Role::LightSquare), surface);
        let patch = Span::styled("  ", ground.on(ground));
        let spans = [patch, surface.span(format!(" {meaning}  "), Role::Muted)];
        spans.into_iter().filter(|_| ground != surface.paper()).collect()
    }
}

impl<P: Piece> Square<P> {
    fn ground(&self, surface: &Surface<'_>) -> Paint {
        let (column, row) = self.place;
        let plain =
            surface.ground(if (column + row) % 2 == 0 { Role::DarkSquare } else { Role::LightSquare });
        self.emphasis.map_or(plain, |emphasis| emphasis.over(plain, surface))
    }

    /// Characters at either side say what the background does, for those who cannot see it.
    fn write(&self, cell: Rect, surface: &mut Surface<'_>) {
        let (ground, (x, y)) = (self.ground(surface), middle(cell));
        let is_bare = ground == surface.paper();
        match &self.piece {
            Some(piece) => piece.write(
                Some(ground).filter(|_| is_bare || matches!(self.emphasis, None | Some(Emphasis::LastMove))),
                surface,
            ),
            None if is_bare => surface.put(x, y, "·", surface.style(Role::Muted)),
            None => {}
        }
        let style = surface.ink(Role::Black).on(ground).add_modifier(Modifier::BOLD);
        let [left, right] = match self.emphasis {
            // Half a pair of brackets could belong to either neighbour, but an arrow cannot.
            Some(Emphasis::Cursor) if cell.width <= 3 => ["", "◂"],
            Some(Emphasis::Held) if !is_bare => return,
            Some(Emphasis::Held) if cell.width <= 3 => ["", "*"],
            Some(Emphasis::Cursor) => ["[", "]"],
            Some(Emphasis::Held) => ["<", ">"],
            Some(Emphasis::Target) if self.piece.is_none() => return surface.put(x, y, "+", style),
            // Beside a piece, a mark could be read as part of its label.
            Some(Emphasis::Target | Emphasis::Match) if !is_bare => return,
            Some(Emphasis::Target | Emphasis::Match) => ["", "+"],
            Some(Emphasis::Noted(note)) => match self.piece.as_ref().map_or(Some(y), Piece::spare_row) {
                Some(row) => return surface.put(x, row, note.symbol(), style),
                None => ["", note.symbol()],
            },
            Some(Emphasis::LastMove) if is_bare => ["", "'"],
            Some(Emphasis::LastMove | Emphasis::Tinted(_)) | None => return,
        };
        // A lone mark goes in the corner, clear of a neighbour's brackets.
        let y = if left.is_empty() { cell.bottom() - 1 } else { y };
        surface.put(cell.left(), y, left, style);
        surface.put(cell.right() - 1, y, right, style);
    }
}

fn middle(cell: Rect) -> (u16, u16) {
    (cell.x + cell.width.saturating_sub(1) / 2, cell.y + cell.height.saturating_sub(1) / 2)
}
