//! Styles by role. The built-in themes and a user's own are the same kind of file.

mod colour;
mod role;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use colour::ANSI_COLOURS;
use ratatui::style::{Color, Style};
pub(crate) use role::Role;
use serde::Deserialize;
use strum::{EnumCount, VariantNames};
use toml::Spanned;

use super::capabilities::Depth;
use crate::store::{FileError, TomlFile};
use crate::text::{list, printable, quote};

const BUILT_IN: [(&str, &str); 6] = [
    ("default", include_str!("../../../assets/themes/default.toml")),
    ("dark", include_str!("../../../assets/themes/dark.toml")),
    ("light", include_str!("../../../assets/themes/light.toml")),
    ("high-contrast", include_str!("../../../assets/themes/high-contrast.toml")),
    ("colour-blind", include_str!("../../../assets/themes/colour-blind.toml")),
    ("monochrome", include_str!("../../../assets/themes/monochrome.toml")),
];

#[derive(Debug, thiserror::Error)]
pub(crate) enum ThemeError {
    #[error("there is no theme {}; give a theme file, or one of {}", quote(.0), list(Theme::built_in_names()))]
    Unknown(String),
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThemeFile {
    /// The built-in theme that styles the roles left out.
    base: Option<Spanned<String>>,
    #[serde(default)]
    styles: BTreeMap<String, Spanned<String>>,
    /// Replaces `styles` on a terminal with 16 colours, where the nearest colour is often a poor one.
    #[serde(default)]
    ansi: BTreeMap<String, Spanned<String>>,
    /// The same with 256, which is what most guests have.
    #[serde(default)]
    ansi256: BTreeMap<String, Spanned<String>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Theme {
    name: String,
    styles: [Style; Role::COUNT],
    /// Each role's foreground as the file gives it, for pictures.
    true_colours: [Option<Color>; Role::COUNT],
}

impl Theme {
    pub(crate) const DEFAULT: &str = "default";
    pub(crate) const MONOCHROME: &str = "monochrome";

    pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// A built-in theme, `NAME.toml` in the user's theme folder, or a file by its path.
    pub(crate) fn load(name: &str, folder: Option<&Path>, depth: Depth) -> Result<Self, ThemeError> {
        if let Some(theme) = Self::built_in(name, depth) {
            return Ok(theme?);
        }
        let mut places =
            folder.map(|folder| folder.join(format!("{name}.toml"))).into_iter().chain([name.into()]);
        let path: PathBuf =
            places.find(|path| path.is_file()).ok_or_else(|| ThemeError::Unknown(name.into()))?;
        Ok(Self::read(name, &TomlFile::read(&path)?, Some(Self::DEFAULT), depth)?)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn style(&self, role: Role) -> Style {
        self.styles[role as usize]
    }

    pub(crate) fn colour(&self, role: Role) -> Option<Color> {
        self.style(role).fg
    }

    pub(crate) const fn true_colour(&self, role: Role) -> Option<Color> {
        self.true_colours[role as usize]
    }

    /// Without colours to tell them apart, pieces need shapes of their own.
    pub(crate) fn is_monochrome(&self) -> bool {
        self.colour(Role::Black) == self.colour(Role::White)
    }

    fn built_in(name: &str, depth: Depth) -> Option<Result<Self, FileError>> {
        let &(name, text) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self::read(name, &TomlFile::new(Path::new(name), text.to_owned()), None, depth))
    }

    fn read(name: &str, file: &TomlFile, usual_base: Option<&str>, depth: Depth) -> Result<Self, FileError> {
        let ThemeFile { base, styles, ansi, ansi256 } = file.parse()?;
        let mut theme = match base.as_ref().map(|base| base.get_ref().as_str()).or(usual_base) {
            None => Self { name: String::new(), styles: [Style::new(); _], true_colours: [None; _] },
            Some(name) => Self::built_in(name, depth).unwrap_or_else(|| {
                let reason = format!("base must be one of {}", list(Self::built_in_names()));
                Err(file.error_at(base.as_ref().map_or(0..0, Spanned::span), reason))
            })?,
        };
        theme.name = printable(name);
        for (table, only_at) in [(styles, None), (ansi, Some(Depth::Ansi16)), (ansi256, Some(Depth::Ansi256))]
        {
            for (role, text) in table {
                let refuse = |reason: &dyn std::fmt::Display| file.error_at(text.span(), reason);
                let unknown = |_| {
                    refuse(&format!("{} is not a role; those are {}", quote(&role), list(Role::VARIANTS)))
                };
                let role: Role = role.parse().map_err(unknown)?;
                let style =
                    |depth| colour::parse_style(text.get_ref(), depth).map_err(|error| refuse(&error));
                let reduced = style(depth)?;
                if only_at.is_none_or(|own| own == depth) {
                    theme.styles[role as usize] = reduced;
                }
                if only_at.is_none() {
                    theme.true_colours[role as usize] = style(Depth::Rgb)?.fg;
                }
            }
        }
        Ok(theme)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn own(text: &str) -> Result<Theme, String> {
        let file = TomlFile::new(Path::new("mine.toml"), text.into());
        Theme::read("mine", &file, Some(Theme::DEFAULT), Depth::Rgb).map_err(|error| error.to_string())
    }

    #[test]
    fn a_users_theme_changes_only_the_roles_it_names() {
        let (theme, default) = (own("[styles]\nboard = '#102030'").unwrap(), own("").unwrap());
        assert_eq!(theme.colour(Role::Board), Some(Color::Rgb(16, 32, 48)));
        assert_eq!(theme.style(Role::Key), default.style(Role::Key));
    }

    #[test]
    fn a_mistake_in_a_theme_names_its_line() {
        assert!(
            own("[styles]\n\nbord = 'red'")
                .unwrap_err()
                .starts_with("mine.toml, line 3: 'bord' is not a role")
        );
        assert!(
            own("[ansi]\nboard = 'rde'").unwrap_err().starts_with("mine.toml, line 2: 'rde' is not a colour")
        );
        assert!(own("base = 'mine'").unwrap_err().starts_with("mine.toml, line 1: base must be"));
    }

    #[test]
    fn board_and_pieces_stay_apart_at_every_depth() {
        let coloured = Theme::built_in_names().filter(|&name| name != Theme::MONOCHROME);
        for (name, depth) in
            coloured.flat_map(|name| [Depth::Rgb, Depth::Ansi256, Depth::Ansi16].map(|d| (name, d)))
        {
            let theme = Theme::load(name, None, depth).unwrap();
            for piece in [Role::Black, Role::White] {
                for ground in
                    [Role::Board, Role::Preview, Role::Lane, Role::Hole, Role::Ghost, Role::Highlight]
                {
                    assert_ne!(
                        theme.colour(piece),
                        theme.colour(ground),
                        "{name} {depth:?} {piece:?} {ground:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_colour_blind_themes_colours_stay_apart_without_red_or_green_cones() {
        use Role::*;
        // Machado, Oliveira and Fernandes (2009), at full severity.
        const PROTANOPIA: [[f32; 3]; 3] =
            [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
        const DEUTERANOPIA: [[f32; 3]; 3] =
            [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
        let closest = |name| {
            let theme = Theme::load(name, None, Depth::Rgb).unwrap();
            let seen = |role, matrix: [[f32; 3]; 3]| {
                let Some(Color::Rgb(red, green, blue)) = theme.colour(role) else {
                    panic!("{role:?} is not RGB")
                };
                let linear = [red, green, blue].map(|channel| (f32::from(channel) / 255.0).powf(2.2));
                matrix.map(|row| {
                    row.iter()
                        .zip(linear)
                        .map(|(weight, channel)| weight * channel)
                        .sum::<f32>()
                        .max(0.0)
                        .powf(1.0 / 2.2)
                })
            };
            let pairs = [
                (Red, Green),
                (Red, Blue),
                (Red, Yellow),
                (Green, Blue),
                (Green, Yellow),
                (Blue, Yellow),
                (Oldest, Newest),
                (Good, Warning),
            ];
            let distance = |(one, other), matrix| {
                seen(one, matrix)
                    .iter()
                    .zip(seen(other, matrix))
                    .map(|(a, b)| (a - b).powi(2))
                    .sum::<f32>()
                    .sqrt()
            };
            pairs
                .iter()
                .flat_map(|&pair| [PROTANOPIA, DEUTERANOPIA].map(|matrix| distance(pair, matrix)))
                .fold(f32::MAX, f32::min)
        };
        assert!(
            closest("colour-blind") > 0.35 && closest("default") < 0.35,
            "{} {}",
            closest("colour-blind"),
            closest("default")
        );
    }

    /// The contrast ratio of the Web Content Accessibility Guidelines.
    fn contrast(one: Color, other: Color) -> f32 {
        let luminance = |colour| {
            let Color::Rgb(red, green, blue) = colour else { panic!("{colour} is not RGB") };
            let linear = |channel: u8| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
            0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
        };
        (luminance(one) / luminance(other)).max(luminance(other) / luminance(one))
    }

    #[test]
    fn text_reads_on_a_black_terminal_and_on_a_white_one() {
        use Role::*;
        let (black, white) = (Color::Rgb(0, 0, 0), Color::Rgb(255, 255, 255));
        for name in Theme::built_in_names() {
            let theme = Theme::load(name, None, Depth::Rgb).unwrap();
            for role in [
                Text, Muted, Heading, Caption, Key, Selected, Good, Warning, Banner, RedName, GreenName,
                BlueName, YellowName,
            ] {
                let style = theme.style(Text).patch(theme.style(role));
                for (ink, paper) in [(black, white), (white, black)] {
                    let ratio = contrast(style.fg.unwrap_or(ink), style.bg.unwrap_or(paper));
                    assert!(ratio >= 4.0, "{name} {role:?}: {ratio}");
                }
            }
        }
    }
}
