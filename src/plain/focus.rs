//! Focus for a listener.

use anstyle::AnsiColor;

use super::PlainGame;
use crate::games::focus::{Cell, Position};
use crate::text::sentence;

impl PlainGame for Position {
    const COLOURS: &'static [AnsiColor] =
        &[AnsiColor::Red, AnsiColor::Green, AnsiColor::BrightBlue, AnsiColor::Yellow];
    const HELP: &'static str = "\
A stack is written from the bottom up, and belongs to the colour on top, its last letter.
b7-d7 or move b7 d7 moves a stack of yours. By the standard rules, going n cells in a line carries its top n pieces.
By the taxicab rules, the whole stack goes as many steps as it is tall, or fewer.
@e3 or place e3 puts a piece from your reserve on any cell. peek e3 reads a stack from the top. . forfeits.
A stack over five spills from the bottom: your pieces go to your reserve, and others are captured.
You win when nobody else can move, or in the short game by enough captures. In teams, Red plays with Blue.";

    fn remark(_: &Self) -> Option<String> {
        None
    }

    fn answer(position: &Self, words: &[&str]) -> Option<String> {
        let [word, cell] = words else { return None };
        let peek = |cell: Cell| match position
            .stack(cell)
            .pieces()
            .rev()
            .map(|piece| piece.to_string())
            .collect::<Vec<_>>()
        {
            pieces if pieces.is_empty() => format!("{cell} is empty."),
            pieces => format!("{cell}, from the top: {}.", pieces.join(", ")),
        };
        word.eq_ignore_ascii_case("peek").then(|| cell.parse().map_or_else(sentence, peek))
    }
}
