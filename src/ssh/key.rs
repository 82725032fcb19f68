//! The key by which `ssh` knows this host again.

use std::io;

use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{Algorithm, HashAlg, PrivateKey};

use crate::store::{FileError, HostingFolder};

pub(crate) struct HostKey(pub(super) PrivateKey);

impl HostKey {
    /// It is made the first time.
    pub(crate) fn load(folder: &HostingFolder) -> Result<Self, FileError> {
        Self::load_or_restore(folder, None)
    }

    /// If there is no file yet, it gets the key that was `kept`, as [`Self::text`] gave it.
    pub(crate) fn load_or_restore(folder: &HostingFolder, kept: Option<String>) -> Result<Self, FileError> {
        let make = || kept.map_or_else(|| Self::random()?.text(), Ok);
        let (text, path) = folder.key(make)?;
        let fault = match PrivateKey::from_openssh(text) {
            Ok(key) if key.is_encrypted() => "it has a passphrase, which nobody can be asked for",
            Ok(key) if key.algorithm() != Algorithm::Ed25519 => "it is not an Ed25519 key",
            Ok(key) => return Ok(Self(key)),
            Err(_) => "it is not an Ed25519 key in OpenSSH's format",
        };
        Err(FileError::content(&path, format!("{fault}; remove it, and a new one is made")))
    }

    pub(crate) fn text(&self) -> io::Result<String> {
        Ok(self.0.to_openssh(LineEnding::LF).map_err(io::Error::other)?.to_string())
    }

    pub(crate) fn random() -> io::Result<Self> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(io::Error::other)?;
        Ok(Self(Ed25519Keypair::from_seed(&seed).into()))
    }

    pub(crate) fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}
