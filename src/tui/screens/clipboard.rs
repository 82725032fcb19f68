//! A game or a position as one line: copying it, and taking it back from a paste.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Flow;
use crate::record::{self, Record, RecordError};
use crate::rules::Message;
use crate::session::{Cursor, Session, Turn};
use crate::store::{Home, OpenGame};
use crate::text::shorten;
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::panels::Notice;
use crate::tui::theme::Role;

/// The screen waits while a paste is read.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// Some terminals have no clipboard to offer, so this much is shown too.
const LONGEST_SHOWN: usize = 180;

/// What the key copies next. Pressed twice running, it copies both in turn.
#[derive(Clone, Copy, Default, Eq, PartialEq)]
pub(super) enum Copying {
    #[default]
    Game,
    Position,
}

impl Copying {
    /// The game with these moves, or the position at a cursor.
    pub(super) fn copy(
        &mut self,
        session: &Session,
        turns: &[Turn],
        cursor: &Cursor,
        cx: &Context,
    ) -> (Flow, Notice) {
        match (std::mem::take(self), cursor.position().write_position()) {
            (Self::Position, Some(position)) => copied("position", position),
            (_, position) => {
                let again = position.map(|_| format!(" ({} again for the position)", cx.key(Action::Copy)));
                *self = Self::Position;
                copied(&format!("game{}", again.unwrap_or_default()), record::write_line(session, turns))
            }
        }
    }
}

pub(super) fn copied(what: &str, text: String) -> (Flow, Notice) {
    let notice = Notice::new(format!("Copied the {what}.  {}", shorten(&text, LONGEST_SHOWN)), Role::Good);
    (Flow::Copy(text), notice)
}

#[derive(Debug, thiserror::Error)]
pub(super) enum PasteError {
    #[error("a pasted game cannot be opened at a hosted table")]
    Hosted,
    #[error("that paste is too long: save it as a file, and give that to topsy-turvy resume")]
    TooLong,
    #[error("there are no moves in that paste")]
    Empty,
    #[error("that paste is not a game: {0}")]
    Unreadable(#[from] RecordError),
}

impl From<PasteError> for Message {
    fn from(error: PasteError) -> Self {
        error.to_string().into()
    }
}

/// Opens the game that a paste describes. Bare moves are taken to be of the game `base`.
pub(super) fn read_paste(text: &str, mut base: Record, cx: &Context) -> Result<OpenGame, PasteError> {
    record::check_length(text.len() as u64).map_err(|_| PasteError::TooLong)?;
    // Bare moves say nothing of the deal that they were played from.
    base.options = base.kind.without_the_deal(base.options);
    base.numbering = cx.settings.numbering;
    let record = base.with_text(text)?;

    let start = Instant::now();
    let is_late = || start.elapsed() > LONGEST_WAIT;
    let progress = &mut |_| if is_late() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    OpenGame::watched(&record, Home::SavedGames, progress)
        .map_err(|error| if is_late() { PasteError::TooLong } else { error.into() })
}
