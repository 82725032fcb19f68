//! Colours for pictures, which have all of them whatever the terminal's text can show.

use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::VGA;
use ratatui::style::Color;
use strum::{EnumCount, VariantArray};

use crate::tui::theme::{ANSI_COLOURS, Role, Theme};

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Rgba(pub(crate) [u8; 4]);

impl Rgba {
    pub(crate) const BLACK: Self = Self::grey(0);
    pub(crate) const WHITE: Self = Self::grey(255);

    pub(crate) const fn grey(level: u8) -> Self {
        Self([level, level, level, 255])
    }

    /// `None` for the terminal's own.
    pub(crate) fn of(colour: Color) -> Option<Self> {
        let index = match colour {
            Color::Rgb(red, green, blue) => return Some(Self([red, green, blue, 255])),
            Color::Indexed(index) => index,
            named => ANSI_COLOURS.iter().position(|&known| known == named)? as u8,
        };
        let RgbColor(red, green, blue) = anstyle_lossy::xterm_to_rgb(Ansi256Color(index), VGA);
        Some(Self([red, green, blue, 255]))
    }

    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        let mix =
            |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    pub(crate) fn lighter(self, share: f32) -> Self {
        self.towards(Self::WHITE, share)
    }

    pub(crate) fn darker(self, share: f32) -> Self {
        self.towards(Self::BLACK, share)
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        let Self([red, green, blue, alpha]) = self;
        Self([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }

    pub(crate) const fn is_light(self) -> bool {
        self.0[1] >= 128
    }
}

/// A theme's colour for each role, and what lies behind the pictures.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Colours {
    roles: [Rgba; Role::COUNT],
    pub(crate) paper: Rgba,
}

impl Colours {
    /// `background` is the terminal's own, which shows unless the theme has one.
    pub(crate) fn new(theme: &Theme, background: Rgba) -> Self {
        let paper = theme.style(Role::Text).bg.and_then(Rgba::of).unwrap_or(background);
        // A theme with no colours gets greys.
        let grey = |role| match role {
            Role::Black => 24,
            Role::Hole | Role::DarkSquare => 96,
            Role::Board | Role::Preview | Role::LightSquare => 120,
            Role::Green | Role::Target | Role::Muted | Role::Border => 160,
            Role::Red | Role::Oldest | Role::Newest => 190,
            Role::Text if paper.is_light() => 24,
            Role::White | Role::Cursor | Role::Yellow => 248,
            _ => 218,
        };
        let colour = |role| theme.true_colour(role).and_then(Rgba::of).unwrap_or(Rgba::grey(grey(role)));
        Self { roles: std::array::from_fn(|index| colour(Role::VARIANTS[index])), paper }
    }
}

impl std::ops::Index<Role> for Colours {
    type Output = Rgba;

    fn index(&self, role: Role) -> &Rgba {
        &self.roles[role as usize]
    }
}
