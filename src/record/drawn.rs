//! A drawn board, or JSON, where a record was expected.

use super::lexer::{Kind, Lexer};
use super::{Doubt, Record, RecordError};
use crate::games::{GameKind, topsy};

impl Record {
    /// Takes a drawn board among this record's lines for its position. Lines that also read as moves stay so.
    pub(super) fn with_any_drawing(self) -> Result<Self, RecordError> {
        // The program's own records say their format, and they are nearly all that is ever read.
        if self.kind != GameKind::Topsy
            || self.position.is_some()
            || self.key_locations.contains_key("format")
        {
            return Ok(self);
        }
        let (headings, body) = split(&self.text);
        if !is_drawn(&body) {
            return self.unless_json(&body);
        } else if topsy::json_in(&body).is_none_or(|json| json.is_array()) && self.open().is_ok() {
            return Ok(self.doubting_that_it_is_moves(&body));
        }
        Ok(Self { position: Some(body), text: (headings + "\n").into(), ..self })
    }

    /// For text that has been read as moves, and may have been meant as a board.
    pub(super) fn doubting_that_it_is_moves(mut self, text: &str) -> Self {
        self.doubts.extend(topsy::assumptions(text).map(|_| Doubt::MaybeDrawn));
        self
    }

    /// JSON would otherwise be taken for a comment or a clock's reading. A list of moves is left to be one.
    fn unless_json(self, body: &str) -> Result<Self, RecordError> {
        let is_nested = |item: &serde_json::Value| item.is_array() || item.is_object();
        match topsy::json_in(body) {
            Some(json) if json.as_array().is_none_or(|items| items.iter().any(is_nested)) => {
                Err(RecordError::at(None, "this is JSON, and not a record"))
            }
            _ => Ok(self),
        }
    }
}

/// Whether a text is a board and no more. Looking is cheap unless it has the characters of one.
pub(super) fn is_drawn(text: &str) -> bool {
    text.trim().contains(['\n', ',', '{']) && topsy::is_drawn(text)
}

/// The keys and the remarks, and then all the other lines.
fn split(text: &str) -> (String, String) {
    let is_a_heading = |line: &&str| {
        Lexer::new(line, &[]).next().is_some_and(|token| matches!(token.kind, Kind::Entry(..) | Kind::Remark))
    };
    text.split_inclusive('\n').partition(is_a_heading)
}
