//! Line editing for a guest whose terminal is dumb. `ssh` makes it raw, and leaves the echo to the far end.

use crate::text::is_control;

const LONGEST_LINE: usize = 4096;

pub(super) enum Typed {
    Line(String),
    End,
    Interrupt,
}

#[derive(Default)]
pub(super) struct Teletype {
    line: String,
    /// The first bytes of a character.
    partial: Vec<u8>,
    last: u8,
}

impl Teletype {
    pub(super) fn press(&mut self, byte: u8, echo: &mut String) -> Option<Typed> {
        match (std::mem::replace(&mut self.last, byte), byte) {
            (b'\r', b'\n') => {}
            (_, b'\r' | b'\n') => {
                echo.push('\n');
                return Some(Typed::Line(std::mem::take(&mut self.line)));
            }
            (_, 0x03) => return Some(Typed::Interrupt),
            (_, 0x04) if self.line.is_empty() => return Some(Typed::End),
            (_, 0x08 | 0x7f) => echo.extend(self.line.pop().map(|_| "\x08 \x08")),
            _ => {
                self.partial.push(byte);
                if str::from_utf8(&self.partial).is_err_and(|error| error.error_len().is_none()) {
                    return None;
                }
                let text =
                    String::from_utf8_lossy(&std::mem::take(&mut self.partial)).replace(is_control, "");
                if self.line.len() < LONGEST_LINE {
                    self.line += &text;
                    *echo += &text;
                }
            }
        }
        None
    }
}
