//! Settings that are changed on screen. They are kept with the preferences, so that a settings file is never written.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A setting that can be changed on screen. It displays as its name in the settings file.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Setting {
    Theme,
    /// Its value is a number, or `off` for no animation.
    Speed,
    CountFrom,
    QuickDrop,
    Bell,
    Graphics,
    /// The key of the command with this name. An empty value stands for its usual keys.
    Key(&'static str),
}

/// A value that was chosen on screen.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct Choice {
    pub(super) value: String,
    /// What the settings file said at the time. Once that changes, the file is the later word, and wins.
    pub(super) in_place_of: Option<String>,
}

impl Setting {
    /// The rows of the settings screen, in order.
    pub(crate) const ALL_BUT_KEYS: &[Self] =
        &[Self::Theme, Self::Speed, Self::CountFrom, Self::QuickDrop, Self::Bell, Self::Graphics];

    /// The dotted names under which a settings file can give it.
    pub(super) fn places(self) -> impl Iterator<Item = String> {
        let other = match self {
            Self::Speed => Some("animation"),
            Self::CountFrom => Some("topsy-turvy.count-from"),
            _ => None,
        };
        [self.to_string()].into_iter().chain(other.map(String::from))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Theme => "theme",
            Self::Speed => "speed",
            Self::CountFrom => "count-from",
            Self::QuickDrop => "quick-drop",
            Self::Bell => "bell",
            Self::Graphics => "graphics",
            Self::Key(command) => return write!(f, "keys.{command}"),
        })
    }
}
