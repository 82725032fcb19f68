//! The terminal's modes as text, for one that is at the far end of a link.

use crossterm::Command;
use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};

pub(crate) fn enter() -> String {
    [ansi(EnterAlternateScreen), ansi(DisableLineWrap), ansi(EnableBracketedPaste)].concat()
}

pub(crate) fn mouse(is_on: bool) -> String {
    if is_on { ansi(EnableMouseCapture) } else { ansi(DisableMouseCapture) }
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

fn ansi(command: impl Command) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = command.write_ansi(&mut text);
    text
}
