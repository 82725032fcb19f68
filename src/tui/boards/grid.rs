//! The chequered board that Focus and Reef are both played on.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Span;

use super::Note;
use super::counter::Piece;
use crate::tui::graphics::{Layer, Look, Pen, Rgba, Sketch};
use crate::tui::paint::{Canvas, Drawing, Paint, Surface};
use crate::tui::theme::Role;

/// Left of the board, for the rows' numbers.
pub(super) const MARGIN: u16 = 2;

/// A column and a row, from 0 at the bottom left.
pub(super) type Coordinates = (u8, u8);

/// Why a square stands out.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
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
        surface.draw(&Squares { grid: self, squares, moving });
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

/// A board's squares with what stands on them, and a piece that is on its way across.
struct Squares<'a, P> {
    grid: Grid,
    squares: &'a [Square<P>],
    moving: Option<&'a P>,
}

impl<P: Piece> Drawing for Squares<'_, P> {
    fn area(&self) -> Rect {
        self.grid.area
    }

    fn sketch(&self, sketch: &mut Sketch<'_>) {
        for square @ Square { place, emphasis, piece } in self.squares {
            let (plain, bounds) =
                (sketch.colours[square.role()], sketch.bounds(self.grid.cell(*place), (0.0, 0.0)));
            let tint = emphasis.map(Emphasis::tint);
            sketch.put(
                Tile(tint.map_or(plain, |(role, share)| plain.towards(sketch.colours[role], share))),
                bounds,
                Layer::Back,
            );
            piece.iter().for_each(|piece| piece.sketch(Layer::Piece, sketch));
            match *emphasis {
                Some(Emphasis::Target) if piece.is_some() => {}
                Some(emphasis @ (Emphasis::Cursor | Emphasis::Target | Emphasis::Noted(_))) => {
                    sketch.put(emphasis, bounds, Layer::Mark)
                }
                _ => {}
            }
        }
        self.moving.iter().for_each(|piece| piece.sketch(Layer::Flying, sketch));
    }

    fn print(&self, surface: &mut Surface<'_>) {
        let mut canvas = Canvas::new(self.grid.area, surface.paper());
        for square in self.squares {
            let cell = self.grid.cell(square.place);
            let (xs, ys) = (cell.left().into()..cell.right().into(), cell.top().into()..cell.bottom().into());
            canvas.rectangle(xs, ys, square.ground(surface));
        }
        for piece in self.squares.iter().filter_map(|square| square.piece.as_ref()).chain(self.moving) {
            piece.paint(&mut canvas, surface);
        }
        canvas.show(surface);
        for square in self.squares {
            square.write(self.grid.cell(square.place), surface);
        }
        self.moving.iter().for_each(|piece| piece.write(None, surface));
    }
}

/// A square with an emphasis, for a key.
#[derive(Debug, Hash)]
struct Swatch(Emphasis);

impl Look for Swatch {
    fn draw(&self, pen: &mut Pen<'_>) {
        let (role, share) = self.0.tint();
        Tile(pen.colours[Role::LightSquare].towards(pen.colours[role], share)).draw(pen);
    }
}

#[derive(Debug, Hash)]
struct Tile(Rgba);

impl Look for Tile {
    fn draw(&self, pen: &mut Pen<'_>) {
        let (width, height) = pen.size();
        let gap = (height / 40.0).round();
        pen.slab((0.0, 0.0), (width / 2.0 - gap, height / 2.0 - gap), height * 0.16, self.0);
    }
}

/// What a picture adds to a square's colour, so that colour is never alone.
impl Look for Emphasis {
    fn draw(&self, pen: &mut Pen<'_>) {
        let ((width, height), dark) = (pen.size(), pen.colours[Role::Black]);
        let (x, y, size) = (width / 2.0, height / 2.0, height.min(width) * 0.22);
        match *self {
            Self::Noted(note) => pen.at((x - size * 1.1, size * 1.1 - y), size, |pen| {
                pen.circle((0.0, 0.0), 1.05, dark);
                pen.text(note.symbol(), (0.0, 0.1), 1.7, 1.7, pen.colours[Role::White]);
            }),
            Self::Cursor => {
                for (right, down) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                    let corner = (right * (x - size * 0.35), down * (y - size * 0.35));
                    pen.line(corner, (corner.0 - right * size, corner.1), size * 0.3, dark);
                    pen.line(corner, (corner.0, corner.1 - down * size), size * 0.3, dark);
                }
            }
            _ => pen.circle((0.0, 0.0), size * 0.55, dark.faded(0.55)),
        }
    }
}

impl Emphasis {
    /// The colour that it gives its square, and how much of that.
    const fn tint(self) -> (Role, f32) {
        match self {
            Self::Cursor => (Role::Cursor, 1.0),
            Self::Held => (Role::Cursor, 0.6),
            Self::Target | Self::Match => (Role::Target, 1.0),
            Self::LastMove => (Role::Target, 0.25),
            Self::Noted(note) | Self::Tinted(note) => (note.role(), 0.9),
        }
    }

    fn over(self, plain: Paint, surface: &Surface<'_>) -> Paint {
        match self.tint() {
            (role, 1.0) => surface.ground(role),
            (role, share) => plain.towards(surface.ground(role), share),
        }
    }

    /// A patch of its colour and what that means, unless the screen has no such colour.
    pub(super) fn key(self, meaning: &str, surface: &Surface<'_>) -> Vec<Span<'static>> {
        let ground = self.over(surface.ground(Role::LightSquare), surface);
        let patch = surface.icon(Swatch(self), Span::styled("  ", ground.on(ground)));
        let spans = [patch, surface.span(format!(" {meaning}  "), Role::Muted)];
        spans.into_iter().filter(|_| ground != surface.paper()).collect()
    }
}

impl<P: Piece> Square<P> {
    const fn role(&self) -> Role {
        if (self.place.0 + self.place.1).is_multiple_of(2) { Role::DarkSquare } else { Role::LightSquare }
    }

    fn ground(&self, surface: &Surface<'_>) -> Paint {
        let plain = surface.ground(self.role());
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
