//! The ways from a game to its review and to the analysis board, and back to it as it was.

use super::{Mode, Play, Review};
use crate::table::{Control, Owner, TableError};
use crate::tui::boards::FullScreenGame;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::Action;
use crate::tui::panels::Notice;
use crate::tui::screens::Flow;
use crate::tui::screens::analysis::{AnalysisBoard, Keeper};
use crate::tui::theme::Role;

impl<G: FullScreenGame> Play<G> {
    /// After so many of the game's moves.
    pub(super) fn analysis_board(&self, moves: usize) -> Result<AnalysisBoard<G>, TableError<G::Illegal>> {
        let (priority, copy) = (self.client.coach()?, self.client.session());
        if copy.has_secrets() {
            return Err(TableError::HiddenCards);
        }
        let session = self.owner().and_then(Owner::annotated_game).unwrap_or_else(|| copy.clone());
        let keeper = self
            .owner()
            .cloned()
            .map_or(Keeper::Nobody, |owner| Keeper::Table { owner, is_hosted: self.client.is_hosted() });
        let cursor = session.cursor_at(moves);
        Ok(AnalysisBoard::new(session, cursor, keeper, priority))
    }

    pub(super) fn open_analysis(&mut self, board: Result<AnalysisBoard<G>, TableError<G::Illegal>>) -> Flow {
        board.map_err(|refusal| self.refuse(refusal)).map_or(Flow::Stay, |board| Flow::Open(Box::new(board)))
    }

    /// Pauses a game at this keyboard, or lets it go on unless it was paused before.
    pub(super) fn set_held(&mut self, is_held: bool, cx: &Context) {
        if is_held == self.was_paused.is_some() || self.client.is_hosted() {
            return;
        }
        let was_paused =
            std::mem::replace(&mut self.was_paused, is_held.then_some(self.client.state().is_paused));
        self.control(Control::Pause(was_paused.unwrap_or(true)), cx);
    }

    pub(super) fn open_review(&mut self, cx: &Context) {
        let session = self.client.session();
        if session.turns().is_empty() {
            self.refuse("there is no move to review yet");
        } else if session.has_secrets() {
            self.refuse("a review would show hidden cards, so it waits for the end");
        } else if let Ok(priority) = self.client.coach() {
            let kept = self.review.take().filter(|review| review.is_of(session));
            self.mode = Mode::Reviewing(
                kept.unwrap_or_else(|| Box::new(Review::new(session, self.client.seats(), priority, cx))),
            );
        }
    }

    pub(super) fn while_reviewing(
        &mut self,
        mut review: Box<Review<G>>,
        input: &Input,
        cx: &Context,
    ) -> Flow {
        let flow = match input {
            Input::Action(Action::Cancel | Action::Review) if !review.is_showing() => {
                self.review = Some(review);
                return Flow::Stay;
            }
            Input::Action(Action::Help) => Flow::Help,
            Input::Action(Action::Explore | Action::Tip) => {
                let board = self.analysis_board(review.place()).map(|board| match review.chosen() {
                    Some(judgement) => board.suggesting(
                        judgement.best.0,
                        Notice::new(format!("Best: {}", judgement.tip), Role::Good),
                    ),
                    None => board,
                });
                self.open_analysis(board)
            }
            Input::Action(Action::Redo) => review
                .retry()
                .map_err(|reason| self.refuse(reason))
                .map_or(Flow::Stay, |retry| Flow::Open(Box::new(retry))),
            _ => {
                review.handle(input, cx);
                Flow::Stay
            }
        };
        self.mode = Mode::Reviewing(review);
        flow
    }
}
