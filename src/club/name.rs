//! What a member or a league is called.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use crate::session::Player;
use crate::text::{has_ink, is_control, one_line, quote};

const LONGEST: usize = 20;
/// Accents and joiners take no room, but a name needs only so many.
const MOST_CHARACTERS: usize = 3 * LONGEST;
/// Words that stand where a name would, and mean something else.
const RESERVED: [&str; 4] = ["you", "anyone", "human", "a watcher"];
/// These are reserved with any level after them too.
const COMPUTERS: [&str; 2] = ["computer", "cpu"];

/// It is safe to show, to log, and to write in a record.
#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct Name(String);

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum NameError {
    #[error("a name has from 1 to {LONGEST} visible characters, and {} has {}", quote(.0), .1)]
    Length(String, usize),
    #[error("a name cannot hold a comma or a control character, as {} does", quote(.0))]
    BadCharacter(String),
    #[error("{} would pass for a computer or for something else that is not a member; choose another name", quote(.0))]
    Reserved(String),
}

impl Name {
    /// A name that was allowed once stays so, whatever later versions refuse, as long as it is safe.
    pub(super) fn stored(text: &str) -> Option<Self> {
        matches!(text.parse(), Ok(Player::Named(_))).then(|| Self(text.into()))
    }

    pub(crate) fn player(&self) -> Player {
        self.0.parse().unwrap_or_default()
    }

    pub(super) fn key(&self) -> String {
        key_of(&self.0)
    }
}

/// The same for names that differ only in case, in spacing, or in letters that look alike.
pub(super) fn key_of(text: &str) -> String {
    let is_a_joiner =
        |c: &char| matches!(c, '\u{200c}' | '\u{200d}' | '\u{34f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..);
    let folded =
        String::from_iter(one_line(text).nfkc().filter(|c| !is_a_joiner(c))).to_uppercase().to_lowercase();
    String::from_iter(unicode_security::skeleton(&folded)).to_lowercase()
}

fn is_reserved(name: &str) -> bool {
    let letters = |text: &str| key_of(text).replace(|c: char| !c.is_alphanumeric(), "");
    let (own, digits) = (letters(name), letters("0123456789"));
    let is_a_level = |rest: &str| rest.chars().count() <= 2 && rest.chars().all(|c| digits.contains(c));
    RESERVED.iter().any(|word| letters(word) == own)
        || COMPUTERS.iter().any(|word| own.strip_prefix(&letters(word)).is_some_and(is_a_level))
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        if text.trim().contains(|c| c == ',' || is_control(c) && c != '\t') {
            return Err(NameError::BadCharacter(text.into()));
        }
        let name = String::from_iter(one_line(text).nfc());
        let visible = if has_ink(&name) { name.chars().filter(|c| c.width() > Some(0)).count() } else { 0 };
        match visible {
            1..=LONGEST if name.chars().count() > MOST_CHARACTERS => {
                Err(NameError::Length(text.into(), name.chars().count()))
            }
            1..=LONGEST => {
                Self::stored(&name).filter(|_| !is_reserved(&name)).ok_or(NameError::Reserved(name))
            }
            _ => Err(NameError::Length(text.into(), visible)),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_tidied_and_has_up_to_twenty_visible_characters() {
        for (typed, name) in [
            (" Ada \u{200b} L ", "Ada L"),
            ("Zoe\u{308}", "Zoë"),
            ("李", "李"),
            ("O'Brien; --", "O'Brien; --"),
            ("Youssef", "Youssef"),
            ("Computerist", "Computerist"),
        ] {
            assert_eq!(typed.parse::<Name>().unwrap().to_string(), name);
        }
        assert!("é".repeat(20).parse::<Name>().is_ok());
        for typed in [
            "",
            " \u{3164}",
            "\u{301}",
            &"a".repeat(21),
            &format!("a{}", "\u{301}".repeat(99)),
            "a,b",
            "a\x1b[2J",
            "a\nb",
        ] {
            assert!(typed.parse::<Name>().is_err(), "{typed:?}");
        }
    }

    #[test]
    fn none_passes_for_a_computer_or_for_the_reader() {
        for typed in [
            "You",
            "YOU.",
            "Y0u",
            "Yоu",
            "cpu",
            "CPU:3",
            "cpu:9",
            "Computer 3",
            "computer1",
            "Ｃｏｍｐｕｔｅｒ",
            "anyone",
            "Human",
        ] {
            assert_eq!(typed.parse::<Name>(), Err(NameError::Reserved(typed.into())));
        }
    }

    #[test]
    fn names_that_look_alike_are_one_name() {
        for [one, other] in
            [["Ada", "ADA"], ["Ada", "Аda"], ["Straße", "STRASSE"], ["Émile", "éMILE"], ["Bo", "B\u{200d}o"]]
        {
            assert_eq!(key_of(one), key_of(other));
        }
        assert_ne!(key_of("Zoe"), key_of("Zoë"));
    }
}
