//! Undo, redo, playing on from an earlier move, and starting again.

use super::offers::Offers;
use super::{Table, TableError};
use crate::bots::Bot;
use crate::rules::Ignore;
use crate::session::{Command, Reading, Session, Terms, Turn};

/// The moves that were undone, the next to redo last.
pub(super) struct History<Move>(Vec<(Turn<Move>, Option<Reading>)>);

impl<Move> Default for History<Move> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Move> History<Move> {
    pub(super) const fn can_redo(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn forget_undone(&mut self) {
        self.0.clear();
    }
}

impl<G: Bot> Table<G> {
    pub(super) fn undo(&mut self) -> Result<(), TableError<G::Illegal>> {
        let (turns, people) = (self.session.turns(), self.people());
        if self.session.ending().is_some() {
            return Ok(self.commit(Command::Rewind(turns.len()))?);
        }
        let last = turns.len().checked_sub(1).ok_or(TableError::NothingToUndo)?;
        let persons_last = turns.iter().rposition(|turn| people.contains(turn.seat));
        // Computers alone would only play the move again.
        if people.is_empty() {
            self.clock.set_paused(true);
        }
        // One at a time, so that a screen can show each.
        for kept in (persons_last.unwrap_or(last)..=last).rev() {
            let clock = self.session.tree().node(self.session.main_line()[kept + 1]).clock;
            self.history.0.push((self.session.turns()[kept], clock));
            self.commit(Command::Rewind(kept))?;
        }
        Ok(())
    }

    /// Goes on to a person's turn, if any person plays.
    pub(super) fn redo(&mut self) -> Result<(), TableError<G::Illegal>> {
        let (people, mut next) =
            (self.people(), Some(self.history.0.pop().ok_or(TableError::NothingToRedo)?));
        while let Some((turn, clock)) = next {
            self.commit(Command::Play(turn.mv, clock)).inspect_err(|_| self.history.0.push((turn, clock)))?;
            next = self.history.0.pop_if(|(turn, _)| !people.is_empty() && !people.contains(turn.seat));
        }
        Ok(())
    }

    /// The same game with a new deal. Everyone moves up a seat, so that someone else starts.
    pub(super) fn start_rematch(&mut self) {
        let Terms { setup, mut players, .. } = self.session.terms().clone();
        let mut options = G::write_setup(&setup);
        G::deal(&mut options, players.len(), self.computers.next_seed());
        players.rotate_left(1);
        self.holders.rotate_left(1);
        let setup = G::read_setup(&options).unwrap_or(setup);
        self.session = Session::new(Terms { setup, players, ..self.session.terms().clone() });
        (self.autosave, self.offers) = (self.autosave.for_rematch(&self.session), Offers::default());
        self.clock.start_turn();
        let copies = self.listeners.parties().map(|party| self.session_for(party)).collect();
        self.listeners.start_again(copies);
    }

    pub(super) fn play_from(&mut self, moves: usize, mv: G::Move) -> Result<(), TableError<G::Illegal>> {
        let mut trial = self.session.cursor_at(moves);
        // Another seat's move would be chosen from its hand.
        if G::HAS_SECRETS && trial.status().to_move().is_some_and(|seat| !self.people().contains(seat)) {
            return Err(TableError::NotYourSeat);
        }
        trial.play(mv, &mut Ignore)?;
        self.commit(Command::Rewind(moves))?;
        self.clock.set_paused(false);
        Ok(self.play(mv, self.time_spent())?)
    }
}
