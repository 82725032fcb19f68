//! Bytes to lines of text, however an editor saved them.

use std::io::{self, Read};

use super::RecordError;
use super::error::Location;
use crate::text::visible;

pub(crate) const MOST_BYTES: u64 = 4 << 20;

/// Reads a record's bytes, giving up on a source that is too long to be one. Where its `length` is
/// known, that is before reading anything.
pub(crate) fn read_limited(source: impl Read, length: Option<u64>) -> io::Result<Vec<u8>> {
    check_length(length.unwrap_or(0))?;
    let mut bytes = Vec::with_capacity(length.unwrap_or(0) as usize + 1);
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64).map(|()| bytes)
}

pub(crate) fn check_length(bytes: u64) -> io::Result<()> {
    if bytes > MOST_BYTES {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            "it is over 4 MiB, the most a record, or a file of settings, can be",
        ));
    }
    Ok(())
}

/// The text, with every line ended by a line feed. It is UTF-8 unless a byte-order mark says otherwise.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, RecordError> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = visible(&text).replace("\r\n", "\n").replace('\r', "\n");
    match text.split_once(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) {
        Some((good, _)) => Err(undecodable(good, encoding.name())),
        None => Ok(text),
    }
}

fn undecodable(good: &str, encoding: &str) -> RecordError {
    let location = Location::new(
        good.matches('\n').count() + 1,
        &format!("{}?", good.rsplit('\n').next().unwrap_or_default()),
    );
    RecordError::at(location, format!("this is not {encoding} text; save the file as UTF-8"))
}
