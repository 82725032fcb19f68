//! Text pasted on the board: a move to play, or a game to open. Nothing happens until it is confirmed.

use super::prompt::{Prompt, Subject};
use super::question::Question;
use super::{Mode, Play};
use crate::games::with_game;
use crate::record::Record;
use crate::rules::{Notation, Words};
use crate::store::OpenGame;
use crate::text::{count, one_line};
use crate::tui::boards::FullScreenGame;
use crate::tui::context::Context;
use crate::tui::panels::Field;
use crate::tui::screens::clipboard::{PasteError, open, read_paste};
use crate::tui::screens::{Flow, game_screen};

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
        let base =
            self.next_game(false, cx).filter(|_| !self.client.is_hosted()).ok_or(PasteError::Hosted)?;
        let record = read_paste::<G>(text, base, cx)?;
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

/// `None` if there is nothing to it.
fn question_about<G: Words>(game: &OpenGame<G>, is_another_game: bool) -> Option<String> {
    let (moves, terms) = (game.session.turns().len(), game.session.describe_terms());
    let name = if is_another_game { format!(" of {}", G::TITLE) } else { String::new() };
    let doubts = game.notes.warning().map(|warning| warning + " ").unwrap_or_default();
    match moves {
        0 if !game.record.has_a_file() => None,
        0 if game.session.terms().position.is_some() => {
            Some(format!("Play from the pasted position{name}, on {terms}?"))
        }
        _ => Some(format!("{doubts}Open the pasted game{name}: {} on {terms}?", count(moves, "move"))),
    }
}
