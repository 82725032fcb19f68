//! Pieces in the four colours that Focus and Reef share. Each carries a letter, so colour is never alone.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use crate::tui::paint::{Canvas, Oval, Paint, Surface, glide, width_of};
use crate::tui::theme::Role;

/// In the order of both games' colours.
pub(super) const COLOURS: [Role; 4] = [Role::Red, Role::Green, Role::Blue, Role::Yellow];

/// The most pieces that a pile can show.
const TALLEST_PILE: u16 = 5;

/// Dark, or in monochrome the screen's own colours reversed.
pub(super) fn writing_on(ground: Paint, surface: &Surface<'_>) -> Style {
    let writing = if surface.cx.theme.is_monochrome() { surface.paper() } else { surface.ink(Role::Black) };
    writing.on(ground)
}

fn chip_style(colour: Role, surface: &Surface<'_>) -> Style {
    writing_on(surface.ink(colour), surface)
}

pub(super) fn chip(text: impl Into<String>, colour: Role, surface: &Surface<'_>) -> Span<'static> {
    Span::styled(text.into(), chip_style(colour, surface))
}

/// What lies under a counter's top piece.
pub(super) enum Below {
    /// From the bottom up, each with its letter.
    Pieces(Vec<(Role, char)>),
    /// So many, whose colours do not matter.
    Tiers(u8),
}

/// A pile of discs with a short label, in a cell that may be between screen cells while it moves.
pub(super) struct Counter {
    pub(super) area: Rect,
    pub(super) colour: Role,
    pub(super) letter: char,
    pub(super) label: String,
    pub(super) below: Below,
}

/// How a pile divides its cell's rows. The top piece flattens to make room for the others.
struct Profile {
    top: f32,
    face: f32,
    /// The rows that each lower piece shows, or 0 where the pile is seen from above.
    step: f32,
}

impl Counter {
    /// The same counter part of the way to another cell.
    pub(super) fn towards(self, cell: Rect, share: f32) -> Self {
        Self { area: glide(self.area, cell, share), ..self }
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, surface: &Surface<'_>) {
        if !self.is_round(surface) {
            return;
        }
        let Profile { top, face, step } = self.profile(surface);
        let x = f32::from(self.area.x) + f32::from(self.area.width) / 2.0;
        let half_width = f32::from(self.area.height) * 0.88 + 0.15;
        let lowest = if step > 0.0 { self.depth() } else { 0 };
        for depth in (0..=lowest).rev() {
            let y = top + face / 2.0 + step * f32::from(depth);
            canvas.oval(Oval { x, y, half_width, half_height: face / 2.0 }, self.shade(depth, surface));
        }
    }

    /// The writing, once the canvas is on the surface. Without a disc under it, it is the whole piece.
    pub(super) fn write(&self, surface: &mut Surface<'_>) {
        let Profile { top, face, step } = self.profile(surface);
        let style = chip_style(self.colour, surface).add_modifier(Modifier::BOLD);
        self.write_centred(&self.label, top + face / 2.0, style, surface);

        let Below::Pieces(pieces) = &self.below else { return };
        if step >= 1.0 {
            for (&(_, letter), depth) in pieces.iter().rev().zip(1..) {
                let (y, style) = (
                    top + face + step * (f32::from(depth) - 0.5),
                    writing_on(self.shade(depth, surface), surface),
                );
                self.write_centred(&letter.to_string(), y, style, surface);
            }
        } else if step == 0.0 && !pieces.is_empty() && self.area.height > 1 {
            let pieces = pieces.iter().copied().chain([(self.colour, self.letter)]);
            let chips = make_up(pieces, (self.area.width / TALLEST_PILE).into(), surface);
            surface.line(
                Rect { y: self.area.bottom() - 1, height: 1, ..self.area },
                Line::from(chips).centered(),
            );
        }
    }

    fn write_centred(&self, text: &str, y: f32, style: Style, surface: &mut Surface<'_>) {
        let text = match (self.is_round(surface), self.area.width) {
            (true, _) => text.to_owned(),
            (false, 5..) => format!("({text:^3})"),
            (false, _) => format!("{text:2}"),
        };
        let x = self.area.x + self.area.width.saturating_sub(width_of(&text)) / 2;
        surface.put(x, (y - 0.01) as u16, &text, style);
    }

    fn is_round(&self, surface: &Surface<'_>) -> bool {
        self.area.height > 1 && !surface.cx.is_ascii()
    }

    fn depth(&self) -> u8 {
        match &self.below {
            Below::Pieces(pieces) => pieces.len() as u8,
            Below::Tiers(tiers) => *tiers,
        }
    }

    fn profile(&self, surface: &Surface<'_>) -> Profile {
        let (y, rows) = (f32::from(self.area.y), f32::from(self.area.height));
        let has_colour = self.is_round(surface) && !surface.cx.theme.is_monochrome();
        let step = match self.below {
            // With a whole row, each piece has room for its letter.
            Below::Pieces(_) if self.area.height >= TALLEST_PILE => {
                f32::from(self.area.height / TALLEST_PILE)
            }
            _ if !has_colour || self.area.height < 3 => 0.0,
            Below::Pieces(_) => 0.5,
            Below::Tiers(_) => (rows / 3.5).round() / 2.0,
        };
        let sides = step * f32::from(self.depth());
        if sides == 0.0 {
            return Profile { top: y + rows * 0.06, face: rows * 0.88, step: 0.0 };
        }
        // A gap keeps it off the pile below, if the top piece can give one up.
        let gap = if rows - sides - step >= 1.5 { step.min(1.0) } else { 0.0 };
        Profile { top: y, face: rows - sides - gap, step }
    }

    /// Lower pieces are in shadow, so that the top one stands out and like colours stay apart.
    fn shade(&self, depth: u8, surface: &Surface<'_>) -> Paint {
        let colour = match &self.below {
            Below::Pieces(pieces) if depth > 0 => pieces[pieces.len() - usize::from(depth)].0,
            _ => self.colour,
        };
        let shadow = match depth {
            0 => 0.0,
            _ if depth % 2 == 1 => 0.34,
            _ => 0.16,
        };
        surface.ink(colour).towards(surface.ink(Role::Black), shadow)
    }
}

/// Pieces in a row, each `width` wide.
pub(super) fn make_up(
    pieces: impl Iterator<Item = (Role, char)>,
    width: usize,
    surface: &Surface<'_>,
) -> Vec<Span<'static>> {
    pieces.map(|(colour, letter)| chip(format!("{letter:^width$}"), colour, surface)).collect()
}
