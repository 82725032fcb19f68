//! The ways from this game to another: the menu, the new-game form, the saved games, and a game that is pasted.

use super::question::Question;
use super::{Play, start_game};
use crate::record::Record;
use crate::rules::Message;
use crate::runner::Plan;
use crate::session::{Names, Unrated};
use crate::store::OpenGame;
use crate::table::{Ability, Hosting};
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::screens::clipboard::{self, PasteError};
use crate::tui::screens::menu::{main_menu, table_menu};
use crate::tui::screens::new_game::NewGame;
use crate::tui::screens::saved_games::SavedGameList;
use crate::tui::screens::{Flow, Screen};

impl Play {
    /// A club has its lobby instead.
    pub(super) fn open_menu(&self, cx: &Context) -> Flow {
        if self.is_at_a_club() {
            return Flow::Home;
        }
        let (can_wait, session) = (self.client.state().can(Ability::SetAside), self.client.session());
        Flow::Open(match self.next_game(cx).filter(|_| can_wait) {
            Some(record) => {
                main_menu(self.scope(), record, !session.turns().is_empty() && !session.status().is_over())
            }
            None => table_menu(self.scope(), self.commands()),
        })
    }

    /// Opens the saved games or the form for a new one.
    pub(super) fn choose_another_game(&self, action: Action, cx: &Context) -> Flow {
        if self.is_at_a_club() {
            let session = self.client.session();
            let opponent = session
                .seats()
                .find(|&seat| !self.client.seats().contains(seat))
                .filter(|_| !self.client.seats().is_empty());
            let opponent = opponent.map(|seat| session.player(seat).clone()).unwrap_or_default();
            return Flow::Open(Box::new(NewGame::at_a_club(session.kind(), opponent, cx)));
        }
        let Some(record) = self.next_game(cx) else { return Flow::Stay };
        if action == Action::SavedGames {
            let current = self.client.link().runner().and_then(|runner| runner.saved_id());
            return Flow::Open(Box::new(SavedGameList::new(current, cx)));
        }
        let is_untouched = cx.has_usual_game && record.players.iter().all(|player| !player.is_computer());
        let remembered = is_untouched.then(|| cx.preferences().last_game(&cx.settings)).flatten();
        Flow::Open(Box::new(NewGame::like(&remembered.unwrap_or(record), self.plan(), cx)))
    }

    /// Asks whether to open the game that a paste describes. Nothing happens until that is confirmed.
    pub(super) fn offer_pasted_game(&mut self, text: &str, cx: &Context) -> Result<(), PasteError> {
        let base = self.next_game(cx).filter(|_| self.client.state().can(Ability::SetAside));
        let game = clipboard::read_paste(text, base.ok_or(PasteError::Hosted)?, cx)?;
        let words = question_about(&game, game.record.kind != self.board.kind()).ok_or(PasteError::Empty)?;
        self.ask(Question::Open(Box::new(game), words));
        Ok(())
    }

    pub(super) fn open_pasted_game(game: OpenGame, cx: &Context) -> Result<Flow, Message> {
        Ok(Flow::Start(start_game(game, cx.next_seed(), None, cx)?))
    }

    /// The same game again, from its start. A guest has none.
    fn next_game(&self, cx: &Context) -> Option<Record> {
        let (session, origin) = (self.client.session(), self.origin.as_ref()?);
        let unusual =
            Some(session.referee().repetition()).filter(|&rule| rule != session.terms().usual_repetition());
        let options = origin.options.clone().overridden_by(session.setup().options());
        let repetition = unusual.or(cx.settings.repetition_for(origin.kind));
        let mut record = Record::new(origin.kind, options, session.players().to_vec(), repetition);
        (record.clock, record.position) = (origin.clock, origin.position.clone());
        record.is_casual = session.fairness().unrated == Some(Unrated::Casual);
        Some(record)
    }

    /// How this game is hosted, if it is.
    fn plan(&self) -> Option<Plan> {
        let presence = self.client.presence()?;
        let guests = presence.guests.iter().map(|&(seat, ..)| seat).collect();
        Some(Plan {
            hosting: Hosting { guests, allows_coach: presence.allows_coach },
            listen: self.client.invitations()?.listen,
        })
    }
}

/// `None` if there is nothing to the game.
fn question_about(game: &OpenGame, is_another_game: bool) -> Option<String> {
    let (moves, terms) = (game.session.turns().len(), game.session.describe_terms().text(&Names::default()));
    let name = if is_another_game { format!(" of {}", game.record.kind.title()) } else { String::new() };
    let doubts = game.notes.warning().map(|warning| warning + " ").unwrap_or_default();
    match moves {
        0 if !game.record.has_a_file() => None,
        0 if game.session.terms().position.is_some() => {
            Some(format!("Play from the pasted position{name}, on {terms}?"))
        }
        _ => Some(format!("{doubts}Open the pasted game{name}: {} on {terms}?", count(moves, "move"))),
    }
}
