//! What each input means in each mode.

use super::{Deed, Mode, Play, Review, Seating, Subject};
use crate::bots::Judgement;
use crate::record::Record;
use crate::session::{Command, Player, Refusal};
use crate::store::Existing;
use crate::tui::boards::{Board, Response, Shown};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;
use crate::tui::panels::{Field, Notice, history};
use crate::tui::screens::new_game::NewGame;
use crate::tui::screens::saved_games::SavedGames;
use crate::tui::screens::{self, Flow};

impl<G: Shown> Play<G> {
    pub(super) fn respond_to(&mut self, input: Input, cx: &Context) -> Flow {
        match input {
            Input::Hover(_) if matches!(self.mode, Mode::Playing) && !self.is_suggesting => {
                self.board.handle(&self.view, &input);
            }
            Input::Hover(_) => {}
            Input::Wheel(_) if matches!(self.mode, Mode::Reviewing(_)) => {
                return self.hand_to_mode(input, false, cx);
            }
            Input::Wheel(rows) => {
                self.history_scroll = history::clamp_scroll(&self.session, self.history_scroll + rows)
            }
            _ => {
                let was_moving = self.timeline.is_playing();
                self.timeline.finish();
                self.notice = None;
                self.is_suggesting = false;
                self.coach.owes_a_tip = false;
                return self.hand_to_mode(input, was_moving, cx);
            }
        }
        Flow::Stay
    }

    /// Each mode's handler is given what the mode held, and puts it back if the mode goes on.
    fn hand_to_mode(&mut self, input: Input, was_moving: bool, cx: &Context) -> Flow {
        let would_reveal = input == Input::Action(Action::Confirm) && self.confirming_would_reveal();
        match std::mem::replace(&mut self.mode, Mode::Playing) {
            // A key that hurries the last move along does only that, where more could not be taken back.
            Mode::Playing if was_moving && would_reveal => Flow::Stay,
            Mode::Playing => self.while_playing(input, cx),
            Mode::Previewing(clip, _) => self.while_previewing(clip.turn.mv, input, cx),
            Mode::Asking(_, deed) => self.while_asking(deed, input, cx),
            Mode::Typing(subject, field, _) => self.while_typing(subject, field, &input, cx),
            Mode::Seating(seating) => self.while_seating(seating, &input, cx),
            Mode::Reviewing(review) => self.while_reviewing(review, &input, cx),
        }
    }

    fn while_playing(&mut self, input: Input, cx: &Context) -> Flow {
        let viewed = self.session.viewed();
        match input {
            Input::Action(Action::Help) => return Flow::Help,
            Input::Action(Action::SavedGames) => return Flow::Open(Box::new(SavedGames::new(cx))),
            Input::Action(Action::NewGame) => {
                return Flow::Open(Box::new(NewGame::like(&self.next_game(false, cx))));
            }
            Input::Action(Action::Confirm) if self.session.status().is_over() => {
                match screens::new_game_screen(&self.next_game(true, cx), cx) {
                    Ok(game) => return Flow::Start(game),
                    Err(error) => self.refuse(error),
                }
            }
            Input::Action(Action::Confirm) if self.covered_seat().is_some() => {
                self.look_as(self.covered_seat())
            }
            Input::Action(Action::Confirm) if self.is_computers_alone() => self.opponent.is_paused ^= true,
            Input::Action(Action::Computer) if self.session.result().is_over() => {
                self.refuse(Refusal::<G::Illegal>::GameOver)
            }
            Input::Action(Action::Computer) => self.mode = Mode::Seating(Seating::new(&self.session)),
            Input::Action(Action::Evaluation) => self.coach.shows_evaluation ^= true,
            Input::Action(Action::Tip) => match self.person_to_move() {
                Ok(_) => self.coach.owes_a_tip = true,
                Err(reason) => self.refuse(reason),
            },
            Input::Action(Action::Review) => self.open_review(cx),
            Input::Action(Action::Undo) if self.is_computers_alone() => {
                self.opponent.is_paused = true;
                self.command(Command::Undo, cx);
            }
            Input::Action(Action::Undo) => self.repeat(&Command::Undo, self.session.undos_to_a_person(), cx),
            Input::Action(Action::Redo) => self.repeat(&Command::Redo, self.session.redos_to_a_person(), cx),
            Input::Action(Action::Earlier) => self.command(Command::Visit(viewed.saturating_sub(1)), cx),
            Input::Action(Action::Later) => self.command(Command::Visit(viewed + 1), cx),
            Input::Action(Action::Beginning) => self.command(Command::Visit(0), cx),
            Input::Action(Action::Latest) => self.command(Command::Visit(usize::MAX), cx),
            Input::Action(Action::Cancel) if self.is_browsing() => {
                self.command(Command::Visit(usize::MAX), cx)
            }
            Input::Click(Spot::Entry(moves)) => self.command(Command::Visit(moves), cx),
            Input::Action(Action::TypeMove) => {
                self.mode = Mode::Typing(Subject::Move, Field::default(), None)
            }
            Input::Action(Action::SaveAs) => {
                self.mode = Mode::Typing(Subject::FileName, Field::new(format!("{}.txt", G::NAME)), None);
            }
            Input::Action(Action::Forfeit) => self.offer(G::FORFEIT, cx),
            Input::Paste(_) => {
                self.notice = Some(Notice::plain(
                    cx.with_keys("To paste a move, press {type-move} first.", G::Board::SCOPE),
                ));
            }
            _ if self.covered_seat().is_some() => {}
            _ => match self.board.handle(&self.view, &input) {
                Response::Nothing => {}
                Response::Play(mv) => self.offer(mv, cx),
                Response::Preview(mv) => self.preview(mv),
                Response::Refuse(reason) => self.refuse(reason),
            },
        }
        Flow::Stay
    }

    /// Any key but the two that answer leaves the preview and does what it always does.
    fn while_previewing(&mut self, mv: G::Move, input: Input, cx: &Context) -> Flow {
        match input {
            Input::Action(Action::Confirm) | Input::Click(Spot::Board(_)) => self.offer(mv, cx),
            Input::Action(Action::Cancel) => {}
            _ => return self.while_playing(input, cx),
        }
        Flow::Stay
    }

    fn while_asking(&mut self, deed: Deed<G::Move>, input: Input, cx: &Context) -> Flow {
        match (input, deed) {
            (Input::Action(Action::Confirm), Deed::Play(mv)) => self.command(Command::Play(mv), cx),
            (Input::Action(Action::Confirm), Deed::Overwrite(path)) => {
                self.save_as(path, Existing::Replace).unwrap_or_else(|reason| self.refuse(reason));
            }
            (Input::Action(Action::Cancel) | Input::Click(_), _) => {}
            (input, _) => return self.while_playing(input, cx),
        }
        Flow::Stay
    }

    fn while_seating(&mut self, mut seating: Seating, input: &Input, cx: &Context) -> Flow {
        match input {
            Input::Action(Action::Confirm) => {
                for command in seating.commands(&self.session, &mut self.bystanders) {
                    self.command(command, cx);
                }
                self.opponent.is_paused = false;
                self.notice.get_or_insert(Notice::plain(seating.sentence::<G>()));
            }
            Input::Action(Action::Cancel) => {}
            _ => {
                seating.handle(input);
                self.mode = Mode::Seating(seating);
            }
        }
        Flow::Stay
    }

    fn while_reviewing(&mut self, mut review: Box<Review<G>>, input: &Input, cx: &Context) -> Flow {
        match (input, review.chosen().cloned()) {
            (Input::Action(Action::Cancel | Action::Review), _) => {}
            (Input::Action(Action::Confirm), Some(Judgement { index, best, tip, .. })) => {
                self.command(Command::Visit(index), cx);
                self.timeline.finish();
                self.suggest(best, format!("Best: {tip}"));
            }
            _ => {
                review.handle(input);
                self.mode = Mode::Reviewing(review);
                return if *input == Input::Action(Action::Help) { Flow::Help } else { Flow::Stay };
            }
        }
        self.review = Some(review);
        Flow::Stay
    }

    fn open_review(&mut self, cx: &Context) {
        if self.session.turns().is_empty() {
            self.refuse("there is no move to review yet");
        } else if self.session.has_secrets() {
            self.refuse("a review would show hidden cards, so it waits for the end");
        } else {
            let kept = self.review.take().filter(|review| review.is_of(&self.session));
            self.mode = Mode::Reviewing(kept.unwrap_or_else(|| Box::new(Review::new(&self.session, cx))));
        }
    }

    /// The same game again. In a rematch everyone moves up a seat, so that someone else starts.
    fn next_game(&self, is_rematch: bool, cx: &Context) -> Record {
        let mut players: Vec<Player> = self.session.players().to_vec();
        players.rotate_left(is_rematch.into());
        let repetition = self.session.unusual_repetition().or(cx.settings.repetition_for(self.kind));
        Record::new(self.kind, self.options.clone(), players, repetition)
    }
}
