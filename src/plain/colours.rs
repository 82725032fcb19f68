//! Players' names in their colours, for a terminal.

use std::io::{self, Write};

use anstyle::AnsiColor;

use super::PlainGame;

/// Passes text on, with each of some words in its colour.
pub(crate) struct Coloured<W> {
    output: W,
    words: &'static [(&'static str, AnsiColor)],
}

impl Coloured<io::Stdout> {
    pub(crate) fn stdout<G: PlainGame>(wants_colour: bool) -> Self {
        Self { output: io::stdout(), words: if wants_colour { G::COLOURS } else { &[] } }
    }
}

impl<W: Write> Write for Coloured<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_a_break = |c: char| !c.is_alphanumeric();
        let paint = |piece: &str| {
            let word = piece.trim_end_matches(is_a_break);
            let style =
                self.words.iter().find(|(known, _)| *known == word).map(|(_, colour)| colour.on_default());
            style.map_or_else(
                || piece.to_owned(),
                |style| format!("{style}{word}{style:#}{}", &piece[word.len()..]),
            )
        };
        let text: String = String::from_utf8_lossy(bytes).split_inclusive(is_a_break).map(paint).collect();
        self.output.write_all(text.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
