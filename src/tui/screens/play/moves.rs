//! A move's way to the session: suggested, tried on a copy, asked about, played and animated.

use std::sync::Arc;

use super::{Deed, Mode, Play, trusted_seat};
use crate::game::Seat;
use crate::session::{Command, Refusal, Turn};
use crate::text::{count, sentence};
use crate::tui::boards::{Board, Response, Shown};
use crate::tui::context::Context;
use crate::tui::panels::Notice;
use crate::tui::theme::Role;
use crate::tui::timeline::{Clip, Direction};

impl<G: Shown> Play<G> {
    /// Shows a move on the board, one key away from being played.
    pub(super) fn suggest(&mut self, mv: G::Move, advice: String) {
        let advice = Notice::new(advice, Role::Good);
        if let Response::Preview(mv) = self.board.suggest(&self.view, mv)
            && let Ok((clip, _)) = self.rehearse(mv)
        {
            self.mode = Mode::Previewing(clip, advice);
        } else {
            self.notice = Some(advice);
            self.is_suggesting = true;
        }
    }

    pub(super) fn person_to_move(&self) -> Result<Seat, String> {
        match self.session.status().to_move() {
            Some(_) if self.covered_seat().is_some() => Err("the hand is still covered".into()),
            Some(seat) if self.is_persons_turn() => Ok(seat),
            Some(_) => Err("it is the computer's turn".into()),
            None => Err(Refusal::<G::Illegal>::GameOver.to_string()),
        }
    }

    /// Plays a person's move, asking first if it would give up the game or drop later moves.
    pub(super) fn offer(&mut self, mv: G::Move, cx: &Context) {
        let later = self.session.moves_ahead();
        if self.person_to_move().is_ok() && mv != G::FORFEIT && later == 0 {
            return self.command(Command::Play(mv), cx);
        }
        let mover = match self.rehearse(mv) {
            Ok((clip, _)) => self.session.full_name(clip.turn.seat),
            Err(reason) => return self.refuse(reason),
        };
        let deed = if mv == G::FORFEIT { format!("Forfeit as {mover}") } else { "Play from here".into() };
        let loss = if later == 0 {
            String::new()
        } else {
            format!(" The {} will be dropped.", count(later, "later move"))
        };
        let comfort = if self.session.result().is_over() { " The finished game stays saved." } else { "" };
        self.mode = Mode::Asking(format!("{deed}?{loss}{comfort}"), Deed::Play(mv));
    }

    pub(super) fn preview(&mut self, mv: G::Move) {
        match self.rehearse(mv) {
            Ok((clip, verdict)) => self.mode = Mode::Previewing(clip, verdict),
            Err(reason) => self.refuse(reason),
        }
    }

    /// Tries a person's move on a copy of the game, and says what would come of it.
    pub(super) fn rehearse(&self, mv: G::Move) -> Result<(Clip<G>, Notice), String> {
        let seat = self.person_to_move()?;
        let (mut trial, mut effects) = (self.session.clone(), Vec::new());
        trial.apply(Command::Play(mv), &mut effects).map_err(|refusal| refusal.to_string())?;
        let (status, name) = (trial.status(), G::describe_move(mv));
        let verdict = match trial.reason() {
            None => Notice::plain(format!("{name} would leave this board, and the game would go on.")),
            Some(reason) if status.winners().contains(seat) => {
                Notice::new(format!("{name} wins: {reason}."), Role::Good)
            }
            Some(reason) if status.winners().is_empty() => {
                Notice::warning(format!("{name} draws: {reason}."))
            }
            Some(reason) => Notice::warning(format!("{name} loses. {}: {reason}.", trial.verdict(status))),
        };
        let after = Arc::new(trial.referee().game().view(Some(seat)));
        Ok((Clip { before: Arc::clone(&self.view), after, turn: Turn { seat, mv }, effects }, verdict))
    }

    pub(super) fn repeat(&mut self, command: &Command<G::Move>, times: usize, cx: &Context) {
        for _ in 0..times {
            self.command(command.clone(), cx);
        }
    }

    /// Applies a command, and animates it if it crossed a single move.
    pub(super) fn command(&mut self, command: Command<G::Move>, cx: &Context) {
        let (from, crossed_backwards, mut effects) =
            (self.session.viewed(), self.session.last_turn(), Vec::new());
        if let Err(refusal) = self.session.apply(command, &mut effects) {
            return self.refuse(refusal);
        }
        let (old, watcher, last) = (Arc::clone(&self.view), self.trusted, self.session.last_turn());
        self.look_as(trusted_seat(&self.session, &self.bystanders, watcher));
        // The move is shown as the seat that watched it begin would see it.
        let new = if self.trusted == watcher {
            Arc::clone(&self.view)
        } else {
            Arc::new(self.session.referee().game().view(watcher))
        };
        self.history_scroll = 0;
        let is_forwards = self.session.viewed() > from;
        self.news =
            last.filter(|_| is_forwards && !effects.is_empty()).map(|turn| G::narrate(turn.seat, &effects));
        let (before, after, turn, direction) = if is_forwards {
            (old, new, last, Direction::Forwards)
        } else {
            (new, old, crossed_backwards, Direction::Backwards)
        };
        if let (Some(turn), Some(speed), false) = (turn, cx.speed(), effects.is_empty()) {
            let clip = Clip { before, after, turn, effects };
            let seconds = G::Board::seconds(&clip);
            self.timeline.push(clip, direction, seconds, speed.factor(), cx.now);
        }
    }

    pub(super) fn refuse(&mut self, reason: impl ToString) {
        self.notice = Some(Notice::warning(sentence(reason)));
    }
}
