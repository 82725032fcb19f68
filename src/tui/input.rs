//! What a screen is told, once keys and mouse positions have been given their meaning.

use crossterm::event::KeyEvent;

use super::keymap::Action;
use crate::rules::Place;

/// Something on screen that the mouse can reach.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Spot {
    /// Clicking it is pressing the action's key.
    Action(Action),

    /// A place on the board, numbered as that board likes.
    Board(usize),
    /// A cell of a position that is being set up.
    Cell(Place),
    /// An entry of the screen's list or form.
    Entry(usize),
    Tab(usize),
    /// One of the things that a screen offers to do next.
    Choice(usize),
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Input {
    Action(Action),
    /// A key that is bound to nothing here, or any character while text is being typed.
    Key(KeyEvent),
    Paste(String),
    /// Keys that were typed as commands at a hosted table, and have turned out to be the start of a sentence.
    Words(String),
    Hover(Spot),
    Click(Spot),
    /// Rows down, or up if negative.
    Wheel(isize),
}

impl Input {
    /// The character that it types.
    pub(crate) fn character(&self) -> Option<char> {
        let Self::Key(event) = *self else { return None };
        super::keymap::Key::pressed(event)?.character()
    }
}
