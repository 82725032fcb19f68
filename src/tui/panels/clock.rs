//! A seat's clock, in a few characters or in figures three rows tall.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::session::Reading;
use crate::tui::paint::{Surface, width_of};
use crate::tui::theme::Role;

pub(super) const LARGE_HEIGHT: u16 = 3;
const SYMBOLS: &str = "0123456789:.!";
/// Each row has a piece for every symbol, between commas.
const BLOCKS: [&str; 3] = [
    "█▀█,▀█ ,▀▀█,▀▀█,█ █,█▀▀,█▀▀,▀▀█,█▀█,█▀█,▄, , █",
    "█ █, █ ,█▀▀,▀▀█,▀▀█,▀▀█,█▀█,  █,█▀█,▀▀█,▄, , ▀",
    "▀▀▀,▀▀▀,▀▀▀,▀▀▀,  ▀,▀▀▀,▀▀▀,  ▀,▀▀▀,▀▀▀, ,▀, ▀",
];
const SEGMENTS: [&str; 3] = [
    " _ ,   , _ , _ ,   , _ , _ , _ , _ , _ , , , |",
    "| |,  |, _|, _|,|_|,|_ ,|_ ,  |,|_|,|_|,., , |",
    "|_|,  |,|_ , _|,  |, _|,|_|,  |,|_|, _|,.,., .",
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct ClockFace {
    pub(crate) left: Reading,
    pub(crate) is_movers: bool,
    pub(crate) is_short: bool,
}

impl ClockFace {
    /// The mark warns where colour cannot.
    fn text(self) -> String {
        self.left.plain_face() + if self.is_short { "!" } else { "" }
    }

    const fn role(self) -> Role {
        match self {
            Self { is_short: true, .. } => Role::Warning,
            Self { is_movers: true, .. } => Role::Heading,
            _ => Role::Muted,
        }
    }

    pub(super) fn small(self, surface: &Surface<'_>) -> Span<'static> {
        let role = if self.is_movers && !self.is_short { Role::Selected } else { self.role() };
        surface.span(format!(" {} ", self.text()), role)
    }

    /// At the right of `area`, if it fits. Gives the columns that it took.
    pub(super) fn draw_large(self, area: Rect, surface: &mut Surface<'_>) -> Option<u16> {
        if self.text().contains(|symbol| !SYMBOLS.contains(symbol)) {
            return None;
        }
        let (font, text) = (if surface.cx.is_ascii() { SEGMENTS } else { BLOCKS }, self.text());
        let rows = font.map(|row| {
            text.chars()
                .filter_map(|symbol| row.split(',').nth(SYMBOLS.find(symbol)?))
                .collect::<Vec<_>>()
                .join(" ")
        });
        let width = Some(width_of(&rows[0])).filter(|&width| width <= area.width)?;
        let lines = rows.map(|row| Line::from(surface.span(row, self.role())).right_aligned());
        surface.lines(Rect { x: area.right() - width, width, ..area }, lines);
        Some(width)
    }
}
