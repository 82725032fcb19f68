//! What a caller has sent, and nobody has read yet.

use std::collections::VecDeque;

pub(super) const CAPACITY: usize = 64 << 10;

/// What does not fit is dropped as whole lines, so that two halves never make a move that nobody sent.
#[derive(Default)]
pub(super) struct Inbox {
    bytes: VecDeque<u8>,
    is_dropping_a_line: bool,
    pub(super) has_overflowed: bool,
    pub(super) has_ended: bool,
}

impl Inbox {
    pub(super) fn push(&mut self, data: &[u8]) {
        for piece in data.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_dropping_a_line && self.bytes.len() + piece.len() <= CAPACITY {
                self.bytes.extend(piece);
                continue;
            }
            self.bytes.truncate(self.bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
            self.has_overflowed |= !self.is_dropping_a_line;
            self.is_dropping_a_line = !piece.ends_with(b"\n");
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
        let last = self.bytes.len().checked_sub(1).filter(|_| self.has_ended);
        let end = self.bytes.iter().position(|&byte| byte == b'\n').or(last)?;
        Some(self.bytes.drain(..=end).collect())
    }
}
