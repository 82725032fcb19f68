//! The line-by-line front end. It only ever appends text, which suits screen readers and scripts.

mod colours;
mod command;
mod console;
mod focus;
mod game;
mod narration;
mod obey;
mod practice;
mod reef;
mod stats;
mod topsy;

pub(crate) use colours::Coloured;
pub(crate) use console::run;
pub(crate) use game::{Plain, Typist};
pub(crate) use practice::practise;
pub(crate) use stats::write_stats;

use crate::bots::Bot;

/// A game that can be played by reading and typing lines.
pub(crate) trait PlainGame: Bot {
    /// The rules in brief, how to write a move, and the game's own questions.
    const HELP: &'static str;
    /// Whether the diagram speaks of seats, so that it helps to say who has which.
    const LISTS_PLAYERS: bool = false;
    /// The seats' names that are colours.
    const COLOURS: &'static [(&'static str, anstyle::AnsiColor)] = &[];

    /// What a listener needs to know before moving that the diagram does not show.
    fn remark(view: &Self::View) -> Option<String>;

    /// The reply to a question of the game's own, if the words are one. They cost no turn.
    fn answer(view: &Self::View, words: &[&str]) -> Option<String>;
}
