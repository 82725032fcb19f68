//! The secret in an invitation.

use std::str::FromStr;
use std::{fmt, io};

use subtle::ConstantTimeEq;

/// No two look alike, in either case.
const ALPHABET: &[u8] = b"acdefhjkmnprtvwxy34679";
const GROUP: usize = 4;

/// It has 53 bits, and lasts for one table.
pub(crate) type TableCode = Code<12>;
/// It has 71 bits, and lasts for years.
pub(crate) type MemberCode = Code<16>;

/// It parses in either case, with or without its hyphens.
#[derive(Clone, Copy)]
pub(crate) struct Code<const LENGTH: usize>([u8; LENGTH]);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a code is {0} letters and digits")]
pub(crate) struct ParseCodeError(usize);

/// From the system's own generator, which nobody can predict.
pub(crate) fn random_number() -> io::Result<u128> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(u128::from_le_bytes(bytes))
}

impl<const LENGTH: usize> Code<LENGTH> {
    pub(crate) fn random() -> io::Result<Self> {
        let (number, base) = (random_number()?, ALPHABET.len() as u128);
        Ok(Self(std::array::from_fn(|slot| ALPHABET[(number / base.pow(slot as u32) % base) as usize])))
    }

    /// Takes the same time wherever they differ.
    pub(crate) fn matches(self, other: Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl<const LENGTH: usize> FromStr for Code<LENGTH> {
    type Err = ParseCodeError;

    fn from_str(text: &str) -> Result<Self, ParseCodeError> {
        let symbols = <[u8; LENGTH]>::try_from(text.replace('-', "").to_ascii_lowercase().into_bytes()).ok();
        symbols
            .filter(|symbols| symbols.iter().all(u8::is_ascii_alphanumeric))
            .map(Self)
            .ok_or(ParseCodeError(LENGTH))
    }
}

impl<const LENGTH: usize> fmt::Display for Code<LENGTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.chunks(GROUP).map(String::from_utf8_lossy).collect::<Vec<_>>().join("-"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn codes_are_long_random_and_have_no_symbols_that_look_alike() {
        let codes = BTreeSet::from_iter((0..500).map(|_| TableCode::random().unwrap().to_string()));
        let symbols = BTreeSet::from_iter(codes.iter().flat_map(|code| code.chars()).filter(|&c| c != '-'));
        let bits = |code: String| code.replace('-', "").len() as f64 * (symbols.len() as f64).log2();
        assert!(codes.len() == 500 && bits(TableCode::random().unwrap().to_string()) > 50.0);
        assert!(bits(MemberCode::random().unwrap().to_string()) > 70.0);
        assert!(!symbols.iter().any(|&c| "0o1il2z5s8bgqu".contains(c)));
    }
}
