//! What a caller has sent, and nobody has read yet.

use std::collections::VecDeque;

use crate::text::is_line_end;

pub(super) const CAPACITY: usize = 64 << 10;

/// What does not fit is dropped as whole lines, so that two halves never make a move that nobody sent.
#[derive(Default)]
pub(super) struct Inbox {
    bytes: VecDeque<u8>,
    is_dropping_a_line: bool,
    /// Then an LF belongs to the line that was last taken.
    is_after_cr: bool,
    pub(super) has_overflowed: bool,
    pub(super) has_ended: bool,
}

impl Inbox {
    pub(super) fn push(&mut self, data: &[u8]) {
        for piece in data.split_inclusive(|&byte| is_line_end(byte)) {
            if !self.is_dropping_a_line && self.bytes.len() + piece.len() <= CAPACITY {
                self.bytes.extend(piece);
                continue;
            }
            self.bytes
                .truncate(self.bytes.iter().rposition(|&byte| is_line_end(byte)).map_or(0, |end| end + 1));
            self.has_overflowed |= !self.is_dropping_a_line;
            self.is_dropping_a_line = !piece.last().is_some_and(|&byte| is_line_end(byte));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// For a reader of keys, to whom lines mean nothing.
    pub(super) fn take_all(&mut self) -> Vec<u8> {
        self.is_dropping_a_line = false;
        std::mem::take(&mut self.bytes).into()
    }

    pub(super) fn take_byte(&mut self) -> Option<u8> {
        self.is_dropping_a_line = false;
        self.bytes.pop_front()
    }

    pub(super) fn take_line(&mut self) -> Option<Vec<u8>> {
        if !self.bytes.is_empty() && std::mem::take(&mut self.is_after_cr) && self.bytes[0] == b'\n' {
            self.bytes.pop_front();
        }
        let last = self.bytes.len().checked_sub(1).filter(|_| self.has_ended);
        let end = self.bytes.iter().position(|&byte| is_line_end(byte)).or(last)?;
        self.is_after_cr = self.bytes[end] == b'\r';
        Some(self.bytes.drain(..=end).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_ends_at_cr_lf_or_both_even_when_they_arrive_apart() {
        let (mut inbox, mut lines) = (Inbox::default(), Vec::new());
        for piece in ["1\r2\r", "\n3\n\n4"] {
            inbox.push(piece.as_bytes());
            lines.extend(std::iter::from_fn(|| inbox.take_line()));
        }
        assert_eq!(lines, [&b"1\r"[..], b"2\r", b"3\n", b"\n"]);
    }
}
