//! Bytes to lines of text, however an editor saved them.

use std::io::{self, Read};

use super::RecordError;
use super::error::Place;

const MOST_BYTES: u64 = 4 << 20;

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
            "it is over 4 MiB, the most a record can be",
        ));
    }
    Ok(())
}

/// The text, with every line ended by a line feed.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, RecordError> {
    let text = match bytes {
        [0xff, 0xfe, units @ ..] => decode_utf16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => decode_utf16(units, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let good = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
            undecodable(&good, "UTF-8")
        }),
    };
    Ok(text?.replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, RecordError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(c.map_err(|_| undecodable(&text, "UTF-16"))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(undecodable(&text, "UTF-16")) }
}

fn undecodable(good: &str, encoding: &str) -> RecordError {
    let place = Place::new(
        good.matches('\n').count() + 1,
        &format!("{}?", good.rsplit('\n').next().unwrap_or_default()),
    );
    RecordError::at(place, format!("this is not {encoding} text; save the file as UTF-8"))
}
