//! What a key means on a keyboard that is not a plain Latin one.

use std::time::Duration;

use super::Key;
use crate::time::Time;

const GREEK: &str = ";ςερτυθιοπασδφγηξκλζχψωβνμ";
/// Russian, then where Ukrainian and Belarusian differ, Greek and Hebrew, each beside the same keys on QWERTY.
const LAYOUTS: [(&str, &str); 4] = [
    ("йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."),
    ("іїєў", "s]'o"),
    (GREEK, "qwertyuiopasdfghjklzxcvbnm"),
    ("קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm"),
];
const DEAD_KEYS: &str = "^ˆ`´~¨'\"";
/// A space that is sooner than this came with the dead key's character, and not from a finger.
const WITH_A_DEAD_KEY: Duration = Duration::from_millis(80);

/// What the keys so far have shown of the keyboard.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// Its Q key types a semicolon, which must not quit on any other.
    is_greek: bool,
    dead_key_at: Option<Time>,
}

impl Layout {
    /// Takes note of a key, and says whether it was pressed for its own sake.
    pub(crate) fn is_meant(&mut self, key: Key, now: Time) -> bool {
        let character = key.character();
        let follows_a_dead_key = self.dead_key_at.is_some_and(|time| now < time + WITH_A_DEAD_KEY);
        self.dead_key_at = character.is_some_and(|c| DEAD_KEYS.contains(c)).then_some(now);
        if let Some(letter) = character.filter(|c| c.is_alphabetic()) {
            self.is_greek = GREEK.contains(lower_case(letter));
        }
        !(follows_a_dead_key && character == Some(' '))
    }

    /// Whether the character means something else than the key that it comes from.
    pub(crate) const fn misleads_with(&self, typed: char) -> bool {
        self.is_greek && typed == ';'
    }

    /// What the same key types on a Latin keyboard without Caps Lock.
    pub(crate) fn latin(&self, typed: char) -> char {
        let place = |(keys, latin): (&str, &str)| {
            keys.chars().zip(latin.chars()).find(|&(key, _)| key == lower_case(typed)).map(|(_, latin)| latin)
        };
        match typed {
            'ˆ' => '^',
            ';' if !self.is_greek => typed,
            _ => LAYOUTS.into_iter().find_map(place).unwrap_or(typed.to_ascii_lowercase()),
        }
    }
}

fn lower_case(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_has_a_latin_key_for_every_one_of_its_own() {
        for (keys, latin) in LAYOUTS {
            assert_eq!(keys.chars().count(), latin.len(), "{keys}");
        }
    }
}
