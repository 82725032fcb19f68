//! Messages as lines of the screen, with each player's name in their colour.

use std::ops::Range;

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::{Surface, wrap};
use crate::rules::Message;
use crate::tui::boards::name_colour;
use crate::tui::theme::Role;

/// A message in the words of this screen's reader.
pub(crate) struct Phrase {
    pub(crate) text: String,
    /// Where each name that has a colour stands in the text.
    names: Vec<(Range<usize>, Color)>,
    style: Style,
}

impl Surface<'_> {
    pub(crate) fn phrase(&self, message: &Message, role: Role) -> Phrase {
        let mut phrase = Phrase { text: String::new(), names: Vec::new(), style: self.style(role) };
        // A name's colour is chosen to be read on the screen's own background, and might not be on another.
        let is_on_paper = phrase.style.bg.is_none() || phrase.style.bg == self.style(Role::Text).bg;
        for (words, seat) in message.pieces(&self.names) {
            let role = seat.filter(|_| is_on_paper).and_then(|seat| name_colour(self.names.kind(), seat));
            let place = phrase.text.len()..phrase.text.len() + words.len();
            phrase
                .names
                .extend(role.and_then(|role| self.cx.theme.colour(role)).map(|colour| (place, colour)));
            phrase.text += &words;
        }
        phrase
    }

    /// A message as one line.
    pub(crate) fn words(&self, message: impl Into<Message>, role: Role) -> Line<'static> {
        let phrase = self.phrase(&message.into(), role);
        phrase.part(0..phrase.text.len())
    }

    /// A message broken into lines of at most `width` columns.
    pub(crate) fn paragraph(
        &self,
        message: impl Into<Message>,
        width: u16,
        role: Role,
    ) -> Vec<Line<'static>> {
        let (phrase, mut end) = (self.phrase(&message.into(), role), 0);
        // Wrapping only leaves out the white space between lines, so each line is the next place where it is found.
        let line = |line: String| {
            let start = end + phrase.text[end..].find(&line).unwrap_or(0);
            end = start + line.len();
            phrase.part(start..end)
        };
        wrap(&phrase.text, width).into_iter().map(line).collect()
    }
}

impl Phrase {
    /// Some bytes of the text as a line.
    pub(crate) fn part(&self, Range { mut start, end }: Range<usize>) -> Line<'static> {
        let span = |place: Range<usize>, style| {
            Span::styled(self.text.get(place).unwrap_or_default().to_owned(), style)
        };
        let mut line = Line::default();
        for (name, colour) in self.names.iter().filter(|(name, _)| name.start < end) {
            if name.end > start {
                let name = name.start.max(start)..name.end.min(end);
                line.extend([
                    span(start..name.start, self.style),
                    span(name.clone(), self.style.fg(*colour)),
                ]);
                start = name.end;
            }
        }
        line.push_span(span(start..end, self.style));
        line
    }
}
