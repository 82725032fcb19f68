//! Puts a game against the computer on the player's record, and marks it if they had help.

use super::listeners::Party;
use super::{News, Table};
use crate::bots::Bot;
use crate::session::lone_person;
use crate::store::{GameResult, Profile};
use crate::training::record_game;

pub(super) struct Scorekeeper {
    pub(super) profile: Profile,
    /// So that only the moment of ending counts, and opening a finished game does not.
    pub(super) was_over: bool,
}

impl<G: Bot> Table<G> {
    /// For undo, a tip or a head start.
    pub(super) fn note_help(&mut self) {
        if self.scorekeeper.is_some()
            && lone_person(self.session.players()).is_some()
            && !self.session.status().is_over()
        {
            self.autosave.mark_assisted();
        }
    }

    pub(super) fn keep_score(&mut self) {
        let Some(Scorekeeper { profile, was_over }) = &mut self.scorekeeper else { return };
        if !std::mem::replace(was_over, self.session.status().is_over())
            && let Some(result) = GameResult::of(&self.session, self.autosave.notes())
        {
            self.listeners
                .tell(&News::Recorded(record_game(profile, &result)), |party| party == Party::Keyboard);
        }
    }
}
