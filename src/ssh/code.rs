//! The secret in an invitation.

use std::str::FromStr;
use std::{fmt, io};

use subtle::ConstantTimeEq;

/// No two look alike, in either case.
const ALPHABET: &[u8] = b"acdefhjkmnprtvwxy34679";
/// Which makes 53 bits.
const LENGTH: usize = 12;
const GROUP: usize = 4;

/// It parses in either case, with or without its hyphens.
#[derive(Clone, Copy)]
pub(crate) struct Code([u8; LENGTH]);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a code is {LENGTH} letters and digits")]
pub(crate) struct ParseCodeError;

impl Code {
    pub(crate) fn random() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        let (number, base) = (u128::from_le_bytes(bytes), ALPHABET.len() as u128);
        Ok(Self(std::array::from_fn(|slot| ALPHABET[(number / base.pow(slot as u32) % base) as usize])))
    }

    /// Takes the same time wherever they differ.
    pub(super) fn matches(self, other: Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl FromStr for Code {
    type Err = ParseCodeError;

    fn from_str(text: &str) -> Result<Self, ParseCodeError> {
        let symbols: [u8; LENGTH] =
            text.replace('-', "").to_ascii_lowercase().into_bytes().try_into().map_err(|_| ParseCodeError)?;
        symbols.iter().all(u8::is_ascii_alphanumeric).then_some(Self(symbols)).ok_or(ParseCodeError)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.chunks(GROUP).map(String::from_utf8_lossy).collect::<Vec<_>>().join("-"))
    }
}
