//! Messages as plain text, with the players' names in their colours for a terminal.

use super::colour_of;
use crate::rules::Message;
use crate::session::Session;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Voice {
    Plain,
    Coloured,
}

impl Voice {
    pub(super) fn render(self, message: &Message, session: &Session) -> String {
        let paint = |(words, seat): (String, Option<_>)| {
            let colour =
                seat.filter(|_| self == Self::Coloured).and_then(|seat| colour_of(session.kind(), seat));
            colour
                .map(|colour| colour.on_default())
                .map(|style| format!("{style}{words}{style:#}"))
                .unwrap_or(words)
        };
        message.pieces(&session.names()).into_iter().map(paint).collect()
    }
}
