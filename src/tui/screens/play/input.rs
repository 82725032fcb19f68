//! What each input means in each mode.

use std::io::ErrorKind;

use super::hosted::Chat;
use super::invitations::InvitationList;
use super::premove::Premove;
use super::prompt::{Prompt, Subject};
use super::question::Question;
use super::{Mode, Play, Seating};
use crate::rules::Seat;
use crate::session::Refusal;
use crate::store::{Existing, FileError};
use crate::table::{Control, Offer, Request, TableError};
use crate::tui::boards::{BoardWidget, FullScreenGame, Response};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;
use crate::tui::panels::{Field, Notice, history};
use crate::tui::screens::Flow;
use crate::tui::screens::clipboard::Copying;

impl<G: FullScreenGame> Play<G> {
    pub(super) fn respond_to(&mut self, input: Input, cx: &Context) -> Flow {
        self.viewer.inspected = None;
        let is_held = self.viewer.is_suggesting || self.premove.queued().is_some();
        match input {
            Input::Hover(Spot::Entry(moves)) if matches!(self.mode, Mode::Playing) => {
                self.viewer.inspected = Some(moves)
            }
            Input::Hover(_) if matches!(self.mode, Mode::Playing) && !is_held => {
                self.viewer.board.handle(self.premove.view().unwrap_or(&self.viewer.view), &input);
            }
            Input::Hover(_) => {}
            Input::Wheel(_) if matches!(self.mode, Mode::Reviewing(_)) => {
                return self.hand_to_mode(input, false, cx);
            }
            Input::Wheel(rows) => {
                let (session, viewed) = (self.client.session(), self.viewer.viewed(&self.client));
                self.viewer.history_scroll =
                    history::clamp_scroll(session, viewed, self.viewer.history_scroll + rows);
            }
            _ => {
                let was_moving = self.viewer.timeline.is_playing();
                if was_moving {
                    self.viewer.timeline.finish();
                    self.client.skip_animation(cx.now);
                }
                (self.notice, self.viewer.is_suggesting, self.coach.owes_a_tip) = (None, false, false);
                if input != Input::Action(Action::Copy) {
                    self.copying = Copying::default();
                }
                if self.chat == Chat::Unread {
                    self.chat = Chat::Read;
                }
                return self.hand_to_mode(input, was_moving, cx);
            }
        }
        Flow::Stay
    }

    /// Whether confirming would sweep a result away or uncover a hand.
    pub(super) fn confirming_would_reveal(&self) -> bool {
        self.viewer.status(&self.client).is_over() || self.viewer.covered_seat(&self.client).is_some()
    }

    /// Each mode's handler is given what the mode held, and puts it back if the mode goes on.
    fn hand_to_mode(&mut self, input: Input, was_moving: bool, cx: &Context) -> Flow {
        let would_reveal = input == Input::Action(Action::Confirm) && self.confirming_would_reveal();
        match std::mem::replace(&mut self.mode, Mode::Playing) {
            // A key that hurries the last move along does only that, where more could not be taken back.
            Mode::Playing if was_moving && would_reveal => {}
            Mode::Playing => return self.while_playing(input, cx),
            Mode::Previewing(clip, _) => return self.while_previewing(clip.turn.mv, input, cx),
            Mode::Asking(question) => return self.while_asking(question, input, cx),
            Mode::Typing(prompt) => self.while_typing(prompt, &input, cx),
            Mode::Seating(seating) => self.while_seating(seating, &input, cx),
            Mode::Inviting(list) => return self.while_inviting(list, &input),
            Mode::Reviewing(review) => return self.while_reviewing(review, &input, cx),
        }
        Flow::Stay
    }

    fn while_playing(&mut self, input: Input, cx: &Context) -> Flow {
        let (viewed, is_paused) = (self.viewer.viewed(&self.client), self.client.state().is_paused);
        let (is_over, offer) = (self.client.session().status().is_over(), self.client.offer_to_answer());
        let action = match input {
            Input::Action(action) => action,
            Input::Click(Spot::Entry(moves)) => return self.visit(moves, cx),
            Input::Paste(text) => return self.paste(&text, cx),
            _ => return self.hand_to_board(&input, cx),
        };
        if let Some(reason) = self.refusal_of(action) {
            self.refuse(reason);
            return Flow::Stay;
        } else if let Some(flow) = self.client.is_hosted().then(|| self.act_in_company(action, cx)).flatten()
        {
            return flow;
        }
        let next_level = self.result().and_then(|report| report.next_level);
        let session = self.client.session();
        let has_begun = session.turns().iter().any(|turn| !session.player(turn.seat).is_computer());
        if matches!(action, Action::Tip | Action::Evaluation | Action::Threats)
            || has_begun && matches!(action, Action::Review | Action::Explore)
        {
            self.client.note_help(cx.now);
        }
        match action {
            Action::Help => return Flow::Help,
            Action::Menu => return self.open_menu(cx),
            Action::Cancel if self.is_idle() => return self.open_menu(cx),
            Action::Computer if next_level.is_some() => return self.start_rematch(next_level, cx),
            Action::SavedGames | Action::NewGame => return self.ask_for_another_game(action, cx),
            Action::Confirm if self.viewer.status(&self.client).is_over() => {
                return self.start_rematch(None, cx);
            }
            Action::Confirm if is_paused && !self.viewer.is_in_the_past() => {
                self.control(Control::Pause(false), cx)
            }
            Action::Confirm if self.viewer.covered_seat(&self.client).is_some() => {
                self.viewer.uncover(&self.client)
            }
            Action::Confirm if self.client.seats().is_empty() => self.control(Control::Pause(!is_paused), cx),
            Action::Computer | Action::Pause | Action::Resign | Action::Draw
                if is_over && offer.is_none() =>
            {
                self.refuse(Refusal::<G::Illegal>::GameOver);
            }
            Action::Pause => self.control(Control::Pause(!is_paused), cx),
            Action::Computer => {
                self.mode = Mode::Seating(Seating::new(self.client.session(), &cx.preferences()))
            }
            Action::Resign => self.ask_a_seat(Question::Resign),
            Action::Draw => match offer {
                Some((offer, seat)) => self.request(seat, Request::Offer(offer), cx),
                None => self.ask_a_seat(Question::OfferDraw),
            },
            Action::Evaluation => self.coach.shows_evaluation ^= true,
            Action::Tip => match self.viewer.chooser(&self.client) {
                Ok(_) => self.coach.owes_a_tip = true,
                Err(reason) => self.refuse(reason),
            },
            Action::Threats => self.coach.shows_threats ^= true,
            Action::Review => self.open_review(cx),
            Action::Explore => return self.open_analysis(self.analysis_board(viewed)),
            Action::Copy => {
                let (flow, notice) =
                    self.copying.copy(self.client.session(), self.viewer.cursor(&self.client), cx);
                self.notice = Some(notice);
                return flow;
            }
            Action::Undo => self.control(Control::Undo, cx),
            Action::Redo => self.control(Control::Redo, cx),
            Action::Earlier => return self.visit(viewed.saturating_sub(1), cx),
            Action::Later => return self.visit(viewed + 1, cx),
            Action::Beginning => return self.visit(0, cx),
            Action::Latest => return self.visit(usize::MAX, cx),
            Action::Cancel if self.viewer.is_browsing() => return self.visit(usize::MAX, cx),
            Action::Cancel if self.premove.view().is_some() => {
                self.premove.cancel(&self.client, &mut self.viewer)
            }
            Action::Cancel if !self.viewer.board.is_mid_move() && offer.is_some() => {
                self.request(offer.map_or(Seat::P1, |(_, seat)| seat), Request::Decline, cx);
            }
            Action::TypeMove => self.mode = Mode::Typing(Prompt::new(Subject::Move, Field::default())),
            Action::SaveAs => {
                self.mode =
                    Mode::Typing(Prompt::new(Subject::FileName, Field::new(format!("{}.txt", G::NAME))))
            }
            _ => return self.hand_to_board(&input, cx),
        }
        Flow::Stay
    }

    fn hand_to_board(&mut self, input: &Input, cx: &Context) -> Flow {
        let response = match self.viewer.early_chooser(&self.client) {
            _ if self.viewer.covered_seat(&self.client).is_some() => Response::Nothing,
            Some(seat) if *input != Input::Action(Action::Cancel) => {
                self.premove.handle(seat, input, &self.client, &mut self.viewer)
            }
            _ => self.viewer.board.handle(&self.viewer.view, input),
        };
        match response {
            Response::Named(mv) if cx.settings.quick_drop == Some(true) => self.play(mv, cx),
            Response::Nothing | Response::Named(_) => {}
            Response::Play(mv) => self.play(mv, cx),
            Response::Preview(mv) => self.preview(mv),
            Response::Refuse(reason) => self.refuse(reason),
        }
        Flow::Stay
    }

    /// Any key but the two that answer leaves the preview and does what it always does.
    fn while_previewing(&mut self, mv: G::Move, input: Input, cx: &Context) -> Flow {
        match input {
            Input::Action(Action::Confirm) | Input::Click(Spot::Board(_)) => self.play(mv, cx),
            Input::Action(Action::Cancel) => {}
            _ => return self.while_playing(input, cx),
        }
        Flow::Stay
    }

    fn while_asking(&mut self, question: Question<G::Move>, input: Input, cx: &Context) -> Flow {
        let other = question.for_another_seat(&self.client);
        match (input, question, other) {
            (Input::Action(Action::Confirm), question, _) => match question {
                Question::Resign(seat) => self.request(seat, Request::Resign, cx),
                Question::OfferDraw(seat) => self.request(seat, Request::Offer(Offer::Draw), cx),
                Question::Forfeit(seat) => self.request(seat, Request::Play(G::FORFEIT), cx),
                Question::PlayFrom(moves, mv) => self.control(Control::PlayFrom(moves, mv), cx),
                Question::Open(record, _) => return self.open_pasted_game(&record, cx),
                Question::Claim(seat) => self.request(seat, Request::Claim, cx),
                Question::SendGuestsAway(action) => return self.choose_another_game(action, cx),
                Question::Overwrite(path) => {
                    if let Err(error) = self.save_as(&path, Existing::Replace, cx) {
                        self.refuse(format!("could not save {}", FileError::io(&path, &error)));
                    }
                }
            },
            (Input::Action(Action::Left | Action::Right | Action::Next), _, Some(other)) => {
                self.mode = Mode::Asking(other)
            }
            (Input::Action(Action::Cancel) | Input::Click(_), ..) => {}
            (input, ..) => return self.while_playing(input, cx),
        }
        Flow::Stay
    }

    fn while_typing(&mut self, mut prompt: Prompt, input: &Input, cx: &Context) {
        let refusal = match (input, prompt.subject) {
            (Input::Action(Action::Confirm | Action::Cancel), Subject::Name | Subject::NameToChat) => {
                let name = if *input == Input::Action(Action::Confirm) { prompt.text() } else { "" };
                match self.client.give_name(name, cx.now) {
                    Ok(()) if prompt.subject == Subject::Name => return,
                    Ok(()) => return self.mode = Mode::Typing(Prompt::new(Subject::Chat, Field::default())),
                    Err(refusal) => refusal.to_string(),
                }
            }
            (Input::Action(Action::Cancel), _) => return,
            (Input::Paste(text), Subject::Move)
                if prompt.text().is_empty()
                    && self.read_typed(text).is_err()
                    && self.offer_pasted_game(text, cx).is_ok() =>
            {
                return;
            }
            (Input::Action(Action::Confirm), _) if prompt.text().is_empty() => return,
            (Input::Action(Action::Confirm), Subject::Chat) => match self.client.say(prompt.text(), cx.now) {
                Ok(()) => return,
                Err(refusal) => refusal.to_string(),
            },
            (Input::Action(Action::Confirm), Subject::Move) => match self.read_typed(prompt.text()) {
                Ok(mv) => match self.viewer.rehearse(mv, &self.client) {
                    Ok(_) => return self.play(mv, cx),
                    Err(reason) => reason.to_string(),
                },
                Err(error) => error.to_string(),
            },
            (Input::Action(Action::Confirm), Subject::FileName) => {
                match self.save_as(&prompt.path(), Existing::Keep, cx) {
                    Ok(()) => return,
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                        return self.mode = Mode::Asking(Question::Overwrite(prompt.path()));
                    }
                    Err(error) => format!("could not save {}", FileError::io(&prompt.path(), &error)),
                }
            }
            _ => {
                prompt.field.edit(input);
                return self.mode = Mode::Typing(Prompt::new(prompt.subject, prompt.field));
            }
        };
        self.mode = Mode::Typing(prompt.refused(refusal));
    }

    fn while_seating(&mut self, mut seating: Seating, input: &Input, cx: &Context) {
        match input {
            Input::Action(Action::Confirm) => {
                for (seat, player) in seating.changes(self.client.session(), &mut self.viewer.bystanders) {
                    self.control(Control::Seat(seat, player), cx);
                }
                cx.remember(|preferences| seating.remember(G::KIND, preferences));
                self.control(Control::Pause(false), cx);
                self.notice.get_or_insert(Notice::plain(seating.sentence::<G>()));
            }
            Input::Action(Action::Cancel) => {}
            _ => {
                seating.handle(input);
                self.mode = Mode::Seating(seating);
            }
        }
    }

    fn while_inviting(&mut self, mut list: InvitationList, input: &Input) -> Flow {
        if matches!(input, Input::Action(Action::Cancel | Action::Invitations)) {
            return Flow::Stay;
        }
        let copied = list.handle(input, &self.client);
        self.mode = Mode::Inviting(list);
        copied.map_or(if *input == Input::Action(Action::Help) { Flow::Help } else { Flow::Stay }, Flow::Copy)
    }

    fn visit(&mut self, moves: usize, cx: &Context) -> Flow {
        self.premove = Premove::None;
        self.viewer.visit(moves, &self.client, cx);
        Flow::Stay
    }

    /// Plays a person's move or queues it, asking first if it would give up the game or drop later moves.
    fn play(&mut self, mv: G::Move, cx: &Context) {
        if let Some(seat) = self.viewer.early_chooser(&self.client) {
            return match mv == G::FORFEIT {
                true => self.mode = Mode::Asking(Question::Resign(seat)),
                false => self.premove.queue(seat, mv, &self.client, &mut self.viewer),
            };
        }
        match self.viewer.chooser(&self.client) {
            Ok(_) if self.viewer.is_in_the_past() => match self.viewer.rehearse(mv, &self.client) {
                Ok(_) => self.mode = Mode::Asking(Question::PlayFrom(self.viewer.viewed(&self.client), mv)),
                Err(reason) => self.refuse(reason),
            },
            Ok(seat) if mv == G::FORFEIT => self.mode = Mode::Asking(Question::Forfeit(seat)),
            Ok(seat) => self.request(seat, Request::Play(mv), cx),
            Err(reason) => self.refuse(reason),
        }
    }

    fn ask_a_seat(&mut self, question: fn(Seat) -> Question<G::Move>) {
        match self.client.seats_in_play().next() {
            Some(seat) => self.mode = Mode::Asking(question(seat)),
            None => self.refuse("you have no seat in this game"),
        }
    }

    pub(super) fn request(&mut self, seat: Seat, request: Request<G::Move>, cx: &Context) {
        self.report(self.client.request(seat, request, cx.now));
    }

    pub(super) fn report(&mut self, result: Result<(), TableError<G::Illegal>>) {
        result.unwrap_or_else(|refusal| self.refuse(refusal));
    }
}
