//! Colours and styles as theme files spell them, brought down to what the terminal has.

use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::VGA;
use ratatui::style::{Color, Modifier, Style};

use crate::text::quote;
use crate::tui::capabilities::Depth;

/// In the order of their codes.
pub(crate) const ANSI_COLOURS: [(&str, Color); 16] = [
    ("black", Color::Black),
    ("red", Color::Red),
    ("green", Color::Green),
    ("yellow", Color::Yellow),
    ("blue", Color::Blue),
    ("magenta", Color::Magenta),
    ("cyan", Color::Cyan),
    ("white", Color::Gray),
    ("bright-black", Color::DarkGray),
    ("bright-red", Color::LightRed),
    ("bright-green", Color::LightGreen),
    ("bright-yellow", Color::LightYellow),
    ("bright-blue", Color::LightBlue),
    ("bright-magenta", Color::LightMagenta),
    ("bright-cyan", Color::LightCyan),
    ("bright-white", Color::White),
];

/// Reads a style such as `bold #ffffff on blue`.
pub(super) fn parse_style(text: &str, depth: Depth) -> Result<Style, String> {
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

fn parse_colour(word: &str, depth: Depth) -> Result<Color, String> {
    let named = ANSI_COLOURS.iter().find(|(name, _)| *name == word).map(|&(_, colour)| colour);
    let digits =
        word.strip_prefix('#').filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
    let rgb = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()).map(Color::from_u32);
    let colour = named.or(rgb).or(word.parse().ok().map(Color::Indexed));
    colour.map(|colour| reduce(colour, depth)).ok_or_else(|| {
        format!("{} is not a colour; use #rrggbb, a number to 255, or a name such as bright-red", quote(word))
    })
}

fn reduce(colour: Color, depth: Depth) -> Color {
    let basic = |colour| ANSI_COLOURS[usize::from(Ansi256Color::from_ansi(colour).0)].1;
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
