//! A member's public key, by which a club knows them again.

use std::str::FromStr;

use russh::keys::{Algorithm, HashAlg, PublicKey};

use crate::text::one_line;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Key {
    pub(crate) fingerprint: String,
    /// Its kind, and any comment of its owner's.
    pub(crate) description: String,
}

/// What a caller shows beside their user name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Credential<'a> {
    /// They have not yet been asked for a key.
    None,
    /// A pass that is given for a key is used only once the key has been proved.
    Key(&'a Key),
    /// A password, or the method that clients try when no key would do.
    LastResort,
}

/// None repeats the text, which may be a secret that was sent by mistake.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum ParseKeyError {
    #[error("that is a private key, which must never leave your computer; send the file that ends in .pub")]
    Private,
    #[error("that is not a public key; send the one line of a file such as ~/.ssh/id_ed25519.pub")]
    Unreadable,
    #[error("that is several keys; add them one at a time")]
    Several,
    #[error("only Ed25519, ECDSA and RSA keys work here")]
    Kind,
}

impl From<&PublicKey> for Key {
    fn from(key: &PublicKey) -> Self {
        Self {
            fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
            description: format!("{} {}", key.algorithm(), key.comment()),
        }
    }
}

impl FromStr for Key {
    type Err = ParseKeyError;

    /// One line of OpenSSH's, however it has been spaced.
    fn from_str(text: &str) -> Result<Self, ParseKeyError> {
        let read = |line: &str| PublicKey::from_openssh(&one_line(line)).ok();
        match &Vec::from_iter(text.lines().filter_map(read))[..] {
            _ if text.contains("PRIVATE KEY") || text.starts_with("PuTTY-User-Key-File") => {
                Err(ParseKeyError::Private)
            }
            [] => Err(ParseKeyError::Unreadable),
            [key]
                if matches!(
                    key.algorithm(),
                    Algorithm::Ed25519 | Algorithm::Ecdsa { .. } | Algorithm::Rsa { .. }
                ) =>
            {
                Ok(key.into())
            }
            [_] => Err(ParseKeyError::Kind),
            _ => Err(ParseKeyError::Several),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, seeded};
    use crate::text::is_control;

    const KEYS: [&str; 2] = [
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIEeunERQdgM1gG9LYA0e8sqw2UpaDMloRn51sA8zGKJh ada",
        "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBOdCwJDA59QCoec2Sw94kBaY1+hHlPhYM8Ewaz2l1dE2TStOtAEgTiDbAh/dFbtQaSeJ2AhIpQimZPIZVzOZ+1U= ada",
    ];

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_fuzzed_key_is_refused_or_described_in_printable_words(
            text in damaged(KEYS.into(), "[AQz09+/= \n\r\t\x1b\u{202e}é-]{0,3}"),
        ) {
            let words = text.parse::<Key>().map_or_else(|error| error.to_string(), |key| key.description);
            prop_assert!(!words.contains(is_control), "{words:?}");
        }
    }
}
