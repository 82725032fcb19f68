//! Colours and styles as theme files spell them, brought down to what the terminal has.

use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::VGA;
use ratatui::style::{Color, Modifier, Style};

use crate::text::quote;
use crate::tui::capabilities::Depth;

/// In the order of their codes.
pub(crate) const ANSI_COLOURS: [Color; 16] = {
    use Color::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ]
};

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{} is not a colour; use #rrggbb, a number to 255, or a name such as bright-red", quote(.0))]
pub(super) struct ParseColourError(String);

/// Reads a style such as `bold #ffffff on blue`.
pub(super) fn parse_style(text: &str, depth: Depth) -> Result<Style, ParseColourError> {
    let text = text.to_lowercase();
    let mut words = text.split_whitespace();
    let mut style = Style::new();
    while let Some(word) = words.next() {
        style = match word {
            "bold" => style.add_modifier(Modifier::BOLD),
            "italic" => style.add_modifier(Modifier::ITALIC),
            "underline" => style.add_modifier(Modifier::UNDERLINED),
            "reverse" => style.add_modifier(Modifier::REVERSED),
            "on" => style.bg(parse_colour(words.next().unwrap_or_default(), depth)?),
            _ => style.fg(parse_colour(word, depth)?),
        };
    }
    Ok(style)
}

fn parse_colour(word: &str, depth: Depth) -> Result<Color, ParseColourError> {
    // Ratatui's "white" is the bright one, and a theme's is the terminal's own.
    let colour = if word == "white" { Ok(Color::Gray) } else { word.parse() };
    colour.map(|colour| reduce(colour, depth)).map_err(|_| ParseColourError(word.into()))
}

fn reduce(colour: Color, depth: Depth) -> Color {
    let basic = |colour| ANSI_COLOURS[usize::from(Ansi256Color::from_ansi(colour).0)];
    match (colour, depth) {
        (Color::Rgb(r, g, b), Depth::Ansi256) => {
            Color::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(r, g, b)).0)
        }
        (Color::Rgb(r, g, b), Depth::Ansi16) => basic(anstyle_lossy::rgb_to_ansi(RgbColor(r, g, b), VGA)),
        (Color::Indexed(index), Depth::Ansi16) => {
            basic(anstyle_lossy::xterm_to_ansi(Ansi256Color(index), VGA))
        }
        _ => colour,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sixteen_names_are_the_terminals_sixteen_colours() {
        let basic = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
        let names = basic.map(String::from).into_iter().chain(basic.map(|name| format!("bright-{name}")));
        for (name, colour) in names.zip(ANSI_COLOURS) {
            assert_eq!(parse_colour(&name, Depth::Rgb), Ok(colour), "{name}");
        }
        assert!(["#12345", "#éééé", "256", ""].iter().all(|word| parse_colour(word, Depth::Rgb).is_err()));
    }
}
