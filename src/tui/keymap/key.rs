//! A key as the keymap compares it, and as settings and hints spell it.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::text::{is_control, quote};

const NAMED: [(&str, KeyCode); 16] = [
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
    ("Enter", KeyCode::Enter),
    ("Space", KeyCode::Char(' ')),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("BackTab", KeyCode::BackTab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
];

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Key {
    pub(crate) code: KeyCode,
    pub(crate) control: bool,
}

impl Key {
    /// `None` for a release, which Windows reports as well as the press.
    pub(crate) fn pressed(event: KeyEvent) -> Option<Self> {
        // AltGr arrives as Ctrl+Alt, and AZERTY digits with Shift: the character itself is what counts.
        let is_symbol = matches!(event.code, KeyCode::Char(c) if !c.is_ascii_alphabetic());
        let control = event.modifiers.contains(KeyModifiers::CONTROL)
            && !event.modifiers.contains(KeyModifiers::ALT)
            && !is_symbol;
        match event.code {
            _ if event.kind == KeyEventKind::Release => None,
            // A bare line feed, as typed before raw mode began.
            KeyCode::Char('j') if control => Some(Self { code: KeyCode::Enter, control: false }),
            code => Some(Self { code, control }),
        }
    }

    pub(crate) const fn control(letter: char) -> Self {
        Self { code: KeyCode::Char(letter), control: true }
    }

    /// The key that a terminal reports instead, since it sends the same byte for both.
    pub(super) fn arrives_as(self) -> Option<Self> {
        let code = match self.code {
            KeyCode::Char('m' | 'j') | KeyCode::Enter => KeyCode::Enter,
            KeyCode::Char('i') | KeyCode::Tab => KeyCode::Tab,
            KeyCode::Char(' ') | KeyCode::Esc | KeyCode::Backspace | KeyCode::BackTab => self.code,
            _ => return None,
        };
        self.control.then_some(Self { code, control: false })
    }

    /// The character that it types.
    pub(crate) fn character(self) -> Option<char> {
        self.code.as_char().filter(|&c| !self.control && !is_control(c))
    }

    /// Its shortest spelling, for a hint.
    pub(crate) fn symbol(self, ascii: bool) -> String {
        match self.code {
            _ if ascii || self.control => self.to_string(),
            KeyCode::Left => "←".into(),
            KeyCode::Right => "→".into(),
            KeyCode::Up => "↑".into(),
            KeyCode::Down => "↓".into(),
            _ => self.to_string(),
        }
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{} is not a key; use one character, a name such as Enter or F2, or Ctrl-A", quote(.0))]
pub(crate) struct ParseKeyError(String);

impl FromStr for Key {
    type Err = ParseKeyError;

    fn from_str(text: &str) -> Result<Self, ParseKeyError> {
        let prefix =
            text.get(..5).filter(|start| ["ctrl-", "ctrl+"].iter().any(|c| start.eq_ignore_ascii_case(c)));
        let (control, name) = (prefix.is_some(), &text[prefix.map_or(0, str::len)..]);
        let named = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, code)| code);
        let number = name.strip_prefix(['f', 'F']).and_then(|number| number.parse().ok());
        let function = number.filter(|number| (1..=12).contains(number)).map(KeyCode::F);
        let character = name
            .parse::<char>()
            .ok()
            .filter(|&c| if control { c.is_ascii_alphabetic() } else { !is_control(c) });
        let character = character.map(|c| KeyCode::Char(if control { c.to_ascii_lowercase() } else { c }));
        named
            .or(function)
            .or(character)
            .map(|code| Self { code, control })
            .ok_or_else(|| ParseKeyError(text.into()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.control {
            f.write_str("Ctrl-")?;
        }
        match (NAMED.iter().find(|&&(_, code)| code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::Char(c)) if self.control => c.to_ascii_uppercase().fmt(f),
            (None, code) => code.fmt(f),
        }
    }
}
