//! What screens draw on. Nothing here can reach outside the frame, whatever it is asked.

mod areas;
mod ascii;
mod canvas;
mod drawing;
mod icon;
mod phrase;

pub(crate) use areas::{centred, glide, glide_exactly, take_bottom, take_left, take_top};
pub(crate) use canvas::{Canvas, Oval, Paint};
pub(crate) use drawing::{Drawing, Grain};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::context::Context;
use super::graphics::{Display, Figure};
use super::input::Spot;
use super::theme::Role;
use crate::rules::{Message, message};
use crate::session::Names;

/// A finished picture, with where the cursor rests and what the mouse can reach.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) buffer: Buffer,
    pub(crate) cursor: Option<Position>,
    pub(crate) hotspots: Vec<(Rect, Spot)>,
    /// `None` where there is only text.
    pub(crate) display: Option<Display>,
    /// They lie over blank cells, in the order of their layers.
    pub(crate) figures: Vec<Figure>,
}

pub(crate) struct Surface<'a> {
    pub(crate) cx: &'a Context,
    pub(crate) names: Names,
    /// A panel that can give up its place to a message that is too long for the message line.
    pub(crate) spare_panel: Rect,
    /// The areas that have figures in them.
    pictured: Vec<Rect>,
    icons: icon::Icons,
    frame: Frame,
}

impl<'a> Surface<'a> {
    pub(crate) fn new(area: Rect, cx: &'a Context) -> Self {
        // Making each cell afresh is several times as fast as cloning one.
        let Cell { fg, bg, modifier, .. } = blank(cx);
        let cell = |_| {
            let mut cell = Cell::EMPTY;
            (cell.fg, cell.bg, cell.modifier) = (fg, bg, modifier);
            cell
        };
        let buffer = Buffer { area, content: (0..area.area()).map(cell).collect() };
        Self {
            cx,
            names: Names::default(),
            spare_panel: Rect::ZERO,
            pictured: Vec::new(),
            icons: icon::Icons::default(),
            frame: Frame {
                buffer,
                cursor: None,
                hotspots: Vec::new(),
                display: cx.display(),
                figures: Vec::new(),
            },
        }
    }

    pub(crate) fn finish(mut self) -> Frame {
        self.place_the_icons();
        self.settle_the_figures();
        if self.cx.is_ascii() {
            ascii::fold(&mut self.frame.buffer, self.cx.glyphs);
        }
        self.frame
    }

    pub(crate) fn style(&self, role: Role) -> Style {
        self.cx.theme.style(role)
    }

    pub(crate) fn span(&self, text: impl Into<String>, role: Role) -> Span<'static> {
        Span::styled(text.into(), self.style(role))
    }

    /// The paint of a piece or mark, which is the terminal's ink if the theme gives it no colour.
    pub(crate) fn ink(&self, role: Role) -> Paint {
        self.cx.theme.colour(role).or(self.cx.theme.colour(Role::Text)).map_or(Paint::Ink, Paint::Colour)
    }

    /// The paint of a background, which is the screen's own if the theme gives it no colour.
    pub(crate) fn ground(&self, role: Role) -> Paint {
        self.cx.theme.colour(role).map_or(self.paper(), Paint::Colour)
    }

    pub(crate) fn paper(&self) -> Paint {
        self.style(Role::Text).bg.map_or(Paint::Paper, Paint::Colour)
    }

    /// Draws on the first row of `area`, aligned as the line says.
    pub(crate) fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        line.into().render(self.clip(area), &mut self.frame.buffer);
    }

    /// Draws lines downwards from the top of `area`, as many as fit.
    pub(crate) fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Writes from a cell onwards, replacing what is there, style and all.
    pub(crate) fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        if self.frame.buffer.area.contains(Position { x, y }) {
            let style = style.remove_modifier(Modifier::all() - style.add_modifier);
            self.frame.buffer.set_stringn(x, y, text, usize::MAX, style);
        }
    }

    /// Blanks an area, and gives it a style on top of ordinary text's.
    pub(crate) fn fill(&mut self, area: Rect, style: Style) {
        let style = self.style(Role::Text).patch(style);
        for position in self.clip(area).positions() {
            self.frame.buffer[position].reset();
            self.frame.buffer[position].set_style(style);
        }
    }

    /// Whether nothing has been drawn in an area.
    pub(crate) fn is_blank(&self, area: Rect) -> bool {
        let blank = blank(self.cx);
        self.clip(area).positions().all(|position| self.frame.buffer[position] == blank)
            && !self.pictured.iter().any(|picture| picture.intersects(area) && !area.is_empty())
    }

    /// Draws a titled box, and gives the room inside it.
    pub(crate) fn panel(&mut self, area: Rect, title: impl Into<Message>) -> Rect {
        let title = title.into();
        self.outline(area, false);
        if !title.is_empty() {
            self.line(area.inner(Margin::new(1, 0)), self.words(message![" ", title, " "], Role::Heading));
        }
        area.inner(Margin::new(2, 1))
    }

    /// Draws a box's lines, heavier if it `stands_out`.
    pub(crate) fn outline(&mut self, area: Rect, stands_out: bool) {
        let (lines, role) =
            if stands_out { (BorderType::Thick, Role::Heading) } else { (BorderType::Rounded, Role::Border) };
        Block::bordered()
            .border_type(lines)
            .border_style(self.style(role))
            .render(self.clip(area), &mut self.frame.buffer);
    }

    /// A later hotspot covers an earlier one.
    pub(crate) fn hotspot(&mut self, area: Rect, spot: Spot) {
        self.frame.hotspots.push((area, spot));
    }

    /// Rests the terminal's own cursor here, which is where a screen reader looks.
    pub(crate) fn rest_cursor(&mut self, x: u16, y: u16) {
        self.frame.cursor =
            Some(Position { x, y }).filter(|&position| self.frame.buffer.area.contains(position));
    }

    fn clip(&self, area: Rect) -> Rect {
        Some(area.intersection(self.frame.buffer.area)).filter(|area| !area.is_empty()).unwrap_or_default()
    }
}

fn blank(cx: &Context) -> Cell {
    let mut cell = Cell::EMPTY;
    cell.set_style(cx.theme.style(Role::Text));
    cell
}

/// The columns that text takes, as a screen coordinate.
pub(crate) fn width_of(text: &str) -> u16 {
    unicode_width::UnicodeWidthStr::width(text).try_into().unwrap_or(u16::MAX)
}

/// Breaks text into lines of at most `width` columns.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(1))).into_iter().map(String::from).collect()
}
