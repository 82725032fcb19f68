//! Text pasted on the board: a move to play, or a game to open. Nothing happens until it is confirmed.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::prompt::{Prompt, Subject};
use super::question::Question;
use super::{Mode, Play};
use crate::games::with_game;
use crate::record::{self, Record, RecordError};
use crate::rules::{Notation, OptionKind, Words};
use crate::store::{Home, OpenGame};
use crate::text::{count, one_line};
use crate::tui::boards::FullScreenGame;
use crate::tui::context::Context;
use crate::tui::panels::Field;
use crate::tui::screens::{Flow, game_screen};

/// The screen waits while a paste is read.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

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

impl<G: FullScreenGame> Play<G> {
    pub(super) fn paste(&mut self, text: &str, cx: &Context) -> Flow {
        if self.read_typed(text).is_ok() {
            self.mode = Mode::Typing(Prompt::new(Subject::Move, Field::new(one_line(text))));
        } else if let Err(error) = self.offer_pasted_game(text, cx) {
            self.refuse(error);
        }
        Flow::Stay
    }

    /// For the seat that is choosing, which may be doing so ahead of its turn.
    pub(super) fn read_typed(&self, text: &str) -> Result<G::Move, G::ParseError> {
        let position = self.viewer.cursor(&self.client).position();
        match self.viewer.early_chooser(&self.client) {
            Some(seat) => position.with_turn(seat).read_typed(text),
            None => position.read_typed(text),
        }
    }

    pub(super) fn offer_pasted_game(&mut self, text: &str, cx: &Context) -> Result<(), PasteError> {
        let mut base =
            self.next_game(false, cx).filter(|_| !self.client.is_hosted()).ok_or(PasteError::Hosted)?;
        record::check_length(text.len() as u64).map_err(|_| PasteError::TooLong)?;
        // Bare moves say nothing of the deal that they were played from.
        for option in G::OPTIONS.iter().filter(|option| matches!(option.kind, OptionKind::Dealt)) {
            base.options.remove(option.key);
        }
        base.numbering = cx.settings.numbering;
        let record = base.with_text(text)?;
        let words = with_game!(record.kind, H => question_about(&open::<H>(&record)?, H::NAME != G::NAME));
        self.mode = Mode::Asking(Question::Open(Box::new(record), words.ok_or(PasteError::Empty)?));
        Ok(())
    }

    pub(super) fn open_pasted_game(&mut self, record: &Record, cx: &Context) -> Flow {
        let screen =
            with_game!(record.kind, H => open::<H>(record).map(|game| game_screen(game, cx.next_seed(), cx)));
        screen.map_err(|error| self.refuse(error)).map_or(Flow::Stay, Flow::Start)
    }
}

fn open<G: Words>(record: &Record) -> Result<OpenGame<G>, PasteError> {
    let start = Instant::now();
    let is_late = || start.elapsed() > LONGEST_WAIT;
    let progress = &mut |_| if is_late() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    OpenGame::new(record, Home::Library, progress)
        .map_err(|error| if is_late() { PasteError::TooLong } else { error.into() })
}

/// `None` if there is nothing to it.
fn question_about<G: Words>(game: &OpenGame<G>, is_another_game: bool) -> Option<String> {
    let (moves, terms) = (game.session.turns().len(), game.session.describe_terms());
    let name = if is_another_game { format!(" of {}", G::TITLE) } else { String::new() };
    let doubts = game.notes.warning().map(|warning| warning + " ").unwrap_or_default();
    (moves > 0 || game.record.has_a_file())
        .then(|| format!("{doubts}Open the pasted game{name}: {} on {terms}?", count(moves, "move")))
}
