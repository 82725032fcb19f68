//! Columns' names: the digits, the capitals, the small letters, and then `@` with a number.

use std::fmt;

use super::Setup;
use crate::rules::Numbering;

const LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const DIGITS: u16 = 10;
const FIRST_LOWER_CASE: u16 = 36;

/// Displays a column as moves and screens name it.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct ColumnName(u32);

impl ColumnName {
    pub(crate) const fn new(column: u16, numbering: Numbering) -> Self {
        Self(column as u32 + numbering.first() as u32)
    }

    /// A board whose names need no small letters reads those as capitals.
    pub(crate) fn parse(text: &str, setup: &Setup) -> Option<Self> {
        match text.as_bytes() {
            [b'@', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => {
                text[1..].parse::<u16>().ok().map(|number| Self(number.into()))
            }
            &[name] => {
                let name = if Self::need_lower_case(setup) { name } else { name.to_ascii_uppercase() };
                LETTERS.find(char::from(name)).map(|number| Self(number as u32))
            }
            _ => None,
        }
    }

    pub(crate) const fn need_lower_case(setup: &Setup) -> bool {
        setup.width() + setup.numbering().first() > FIRST_LOWER_CASE
    }

    /// Then no letter is a name, and `a` is free to mean the first column, as it does elsewhere.
    pub(super) const fn are_all_digits(setup: &Setup) -> bool {
        setup.width() + setup.numbering().first() <= DIGITS
    }

    /// `None` for 0 where the first is 1.
    pub(crate) fn column(self, numbering: Numbering) -> Option<u16> {
        self.0.checked_sub(numbering.first().into())?.try_into().ok()
    }

    /// The name, if it is a single character.
    pub(crate) fn letter(self) -> Option<&'static str> {
        LETTERS.get(self.0 as usize..=self.0 as usize)
    }

    /// On a narrow board a small letter means another column, so past the edge the number is the safe name.
    pub(super) fn past_the_edge(self) -> String {
        if self.0 < FIRST_LOWER_CASE.into() { self.to_string() } else { format!("@{}", self.0) }
    }
}

impl fmt::Display for ColumnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.letter() {
            Some(letter) => f.pad(letter),
            None => f.pad(&format!("@{}", self.0)),
        }
    }
}
