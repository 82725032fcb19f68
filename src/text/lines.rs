//! Lines as any system ends them.

use std::io::{self, BufRead};

/// An endless line is cut off here rather than fill memory.
const LONGEST: usize = 4 << 20;

pub(crate) const fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Each line as soon as its CR, LF or CRLF has begun to arrive, without the white space at its end.
pub(crate) fn read_lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let mut last_end = None;
    std::iter::from_fn(move || {
        let (mut line, mut is_ended) = (Vec::new(), false);
        for byte in io::Read::bytes(&mut input) {
            match (byte, last_end.take()) {
                (Err(error), _) => return Some(Err(error)),
                (Ok(b'\n'), Some(b'\r')) => {}
                (Ok(byte), _) if is_line_end(byte) => {
                    (last_end, is_ended) = (Some(byte), true);
                    break;
                }
                (Ok(byte), _) if line.len() < LONGEST => line.push(byte),
                (Ok(_), _) => {}
            }
        }
        let text = String::from_utf8_lossy(&line);
        (is_ended || !line.is_empty()).then(|| Ok(super::visible(&text).trim_end().to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_reads_alike() {
        for end in ["\n", "\r", "\r\n"] {
            for last in ["", end] {
                let text = format!("\u{feff}3 {end}{end} 4{last}");
                let lines: Vec<String> = read_lines(text.as_bytes()).take(9).flatten().collect();
                assert_eq!(lines, ["3", "", " 4"], "{text:?}");
            }
        }
    }
}
