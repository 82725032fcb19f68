//! Messages as lines of the screen, with each player's name in their colour.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Surface, wrap};
use crate::rules::Message;
use crate::tui::boards::name_colour;
use crate::tui::theme::Role;

/// Messages in the words of this screen's reader.
pub(crate) struct Phrase {
    pub(crate) text: String,
    /// Each piece of the text, with its style.
    pieces: Vec<(Range<usize>, Style)>,
}

impl Surface<'_> {
    /// Messages one after another, with a space between them.
    pub(crate) fn phrase(&self, messages: &[(&Message, Role)]) -> Phrase {
        let mut phrase = Phrase { text: String::new(), pieces: Vec::new() };
        for &(message, role) in messages.iter().filter(|(message, _)| !message.is_empty()) {
            let style = self.style(role);
            // A name's colour is chosen to be read on the screen's own background, and might not be on another.
            let is_on_paper = style.bg.is_none() || style.bg == self.style(Role::Text).bg;
            phrase.push(if phrase.text.is_empty() { "" } else { " " }, Style::new());
            for (words, seat) in message.pieces(&self.names) {
                let role = seat.filter(|_| is_on_paper).and_then(|seat| name_colour(self.names.kind(), seat));
                let colour = role.and_then(|role| self.cx.theme.colour(role));
                phrase.push(&words, colour.map_or(style, |colour| style.fg(colour)));
            }
        }
        phrase
    }

    /// A message as one line.
    pub(crate) fn words(&self, message: impl Into<Message>, role: Role) -> Line<'static> {
        let phrase = self.phrase(&[(&message.into(), role)]);
        phrase.part(0..phrase.text.len())
    }

    /// A message broken into lines of at most `width` columns.
    pub(crate) fn paragraph(
        &self,
        message: impl Into<Message>,
        width: u16,
        role: Role,
    ) -> Vec<Line<'static>> {
        self.phrase(&[(&message.into(), role)]).lines(width)
    }
}

impl Phrase {
    pub(crate) fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut end = 0;
        // Wrapping only leaves out the white space between lines, so each line is the next place where it is found.
        let line = |line: String| {
            let start = end + self.text[end..].find(&line).unwrap_or(0);
            end = start + line.len();
            self.part(start..end)
        };
        wrap(&self.text, width).into_iter().map(line).collect()
    }

    /// Some bytes of the text as a line.
    pub(crate) fn part(&self, Range { start, end }: Range<usize>) -> Line<'static> {
        let span = |(piece, style): &(Range<usize>, Style)| {
            Some(Span::styled(self.text.get(piece.start.max(start)..piece.end.min(end))?.to_owned(), *style))
        };
        self.pieces.iter().filter_map(span).collect()
    }

    fn push(&mut self, words: &str, style: Style) {
        self.pieces.push((self.text.len()..self.text.len() + words.len(), style));
        self.text += words;
    }
}
