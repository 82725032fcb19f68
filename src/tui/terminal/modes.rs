//! The terminal's modes as text, for one that is at the far end of a link, and the questions that any is asked.

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};

/// Draws a symbol of ambiguous width, asks where the cursor is, and erases it. On the first row, the answer would
/// look like F3.
pub(crate) const WIDTH_QUESTION: &str = "\x1b[2;1H·\x1b[6n\x1b[2K";
pub(crate) const WIDE_ANSWER: &[u8] = b"\x1b[2;3R";

/// Saves the window's title, and asks to be told when the window gains or loses the focus.
pub(crate) const BORROW_THE_TITLE: &str = "\x1b[22;0t\x1b[?1004h";
pub(crate) const RETURN_THE_TITLE: &str = "\x1b[?1004l\x1b[23;0t";
pub(crate) const BELL: &str = "\x07";

/// It does not end in a bell, which some terminals would ring.
pub(crate) fn title(text: &str) -> String {
    format!("\x1b]2;{text}\x1b\\")
}

pub(crate) fn enter() -> String {
    [ansi(EnterAlternateScreen), ansi(DisableLineWrap), ansi(EnableBracketedPaste)].concat()
}

pub(crate) fn mouse(is_on: bool) -> String {
    if is_on { ansi(EnableMouseCapture) } else { ansi(DisableMouseCapture) }
}

pub(crate) fn copy(text: &str) -> String {
    ansi(CopyToClipboard::to_clipboard_from(text))
}

pub(crate) fn leave() -> String {
    let reset = ansi(SetAttribute(Attribute::Reset));
    [
        mouse(false),
        ansi(DisableBracketedPaste),
        reset,
        ansi(EnableLineWrap),
        ansi(LeaveAlternateScreen),
        ansi(Show),
    ]
    .concat()
}

pub(super) fn ansi(command: impl Command) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = command.write_ansi(&mut text);
    text
}
