//! The line-by-line front end. It only ever appends text, which suits screen readers and scripts.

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
mod voice;

pub(crate) use console::{run, suspend};
pub(crate) use game::{Plain, Typist};
pub(crate) use practice::practise;
pub(crate) use stats::write_stats;
pub(crate) use voice::Voice;

use crate::games::{AnyView, GameKind, with_game, with_own};
use crate::rules::{Game, Seat};

/// A game that can be played by reading and typing lines.
trait PlainGame: Game {
    /// The rules in brief, how to write a move, and the game's own questions.
    const HELP: &'static str;
    /// Each seat's colour, if its name is one.
    const COLOURS: &'static [anstyle::AnsiColor] = &[];

    /// What a listener needs to know before moving that the diagram does not show.
    fn remark(view: &Self::View) -> Option<String>;

    /// The reply to a question of the game's own, if the words are one. They cost no turn.
    fn answer(view: &Self::View, words: &[&str]) -> Option<String>;
}

const fn help(kind: GameKind) -> &'static str {
    with_game!(kind, G => G::HELP)
}

fn colour_of(kind: GameKind, seat: Seat) -> Option<anstyle::AnsiColor> {
    with_game!(kind, G => G::COLOURS).get(seat.index()).copied()
}

fn remark(view: &AnyView) -> Option<String> {
    with_own!(view, AnyView(view), G => G::remark(view))
}

fn answer(view: &AnyView, line: &str) -> Option<String> {
    with_own!(view, AnyView(view), G => G::answer(view, &Vec::from_iter(line.split_whitespace())))
}

/// A line for each thing to do next and how to start it, the default first.
fn list_ways_on(ways: impl Iterator<Item = (String, String)>) -> Vec<String> {
    let leads = ["Next"].into_iter().chain(std::iter::repeat("Or"));
    leads.zip(ways).map(|(lead, (title, how))| format!("{lead}: {title} ({how})")).collect()
}
