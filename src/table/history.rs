//! Undo, redo, playing on from an earlier move, and starting again.

use super::offers::Offers;
use super::{Effect, Table, TableError};
use crate::games::AnyMove;
use crate::rules::{Ignore, scramble};
use crate::session::{Command, Level, Player, Series, Session, Terms, Unrated};

impl Table {
    /// Goes back to a person's turn, or takes back an ending.
    pub(super) fn undo(&mut self) -> Result<(), TableError> {
        let (turns, people) = (self.session.turns(), self.peoples_seats());
        if self.session.ending().is_some() {
            return Ok(self.commit(Command::Rewind(turns.len()))?);
        }
        let last = turns.len().checked_sub(1).ok_or(TableError::NothingToUndo)?;
        let persons_last = turns.iter().rposition(|turn| people.contains(turn.seat));
        // Computers alone would only play the move again.
        self.clock.stops.is_paused |= people.is_empty();
        // They go one at a time, so that a screen can show each.
        for kept in (persons_last.unwrap_or(last)..=last).rev() {
            let clock = self.session.tree().node(self.session.main_line()[kept + 1]).clock;
            self.undone.push((self.session.turns()[kept], clock));
            self.commit(Command::Rewind(kept))?;
        }
        Ok(())
    }

    /// Goes on to a person's turn, if any person plays.
    pub(super) fn redo(&mut self) -> Result<(), TableError> {
        let (people, mut next) = (self.peoples_seats(), self.undone.pop());
        while let Some((turn, clock)) = next {
            self.commit(Command::Play(turn.mv, clock)).inspect_err(|_| self.undone.push((turn, clock)))?;
            next = self.undone.pop_if(|(turn, _)| !people.is_empty() && !people.contains(turn.seat));
        }
        Ok(())
    }

    pub(super) fn play_from(&mut self, moves: usize, mv: AnyMove) -> Result<(), TableError> {
        let mut trial = self.session.cursor_at(moves);
        // The computer's move would have to be chosen from its hand.
        let is_computers = trial.status().to_move().is_some_and(|seat| self.person_in(seat).is_none());
        if is_computers && self.session.kind().has_secrets() {
            return Err(TableError::ComputersTurn);
        }
        trial.play(mv, &mut Ignore)?;
        self.commit(Command::Rewind(moves))?;
        self.clock.stops.is_paused = false;
        Ok(self.play(mv, self.time_spent())?)
    }

    /// Starts the same game with a new deal. Everyone moves up a seat, so that someone else begins. With a level, the
    /// computer moves to it and the series starts again.
    pub(super) fn start_rematch(&mut self, level: Option<Level>) {
        let Terms { setup, mut players, .. } = self.session.terms().clone();
        // A front end scrambles its seed for its own next game, which should not have this deal.
        self.options.seed = scramble(!self.options.seed);
        let mut options = setup.options();
        setup.kind().deal(&mut options, players.len(), self.options.seed);
        let setup =
            setup.kind().read_setup(&options).map_or(setup, |new| new.numbered(self.session.numbering()));
        for player in players.iter_mut().filter(|player| player.is_computer()) {
            *player = level.map_or(player.clone(), Player::Computer);
        }
        players.rotate_left(1);
        self.seated.rotate_left(1);
        self.series =
            level.map_or(self.series.after(self.session.status(), players.len()), |_| Series::default());

        let next = Session::new(Terms { setup, players, ..self.session.terms().clone() });
        let finished = std::mem::replace(&mut self.session, next);
        let casual = finished.fairness().unrated.filter(|&why| why == Unrated::Casual);
        self.outbox.stores.insert(0, Effect::StoreFinished(finished.into()));
        (self.offers, self.undone, self.has_had_help) = (Offers::default(), Vec::new(), false);
        self.clock.stops.is_paused = false;
        self.clock.start_turn();
        self.tell_of_a_rematch();
        self.begin_game(casual);
        self.store(Effect::StoreTable);
    }
}
