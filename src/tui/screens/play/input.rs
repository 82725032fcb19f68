//! What each input means on the play screen. A refusal is a clause, which goes in the message line.

use super::invitations::InvitationList;
use super::offer_watch::OfferWatch;
use super::prompt::{Prompt, Subject};
use super::question::Question;
use super::{Chat, Mode, Play, Seating, TIME_TO_READ_THE_RESULT};
use crate::games::AnyMove;
use crate::rules::{Message, Seat, message};
use crate::table::{Ability, Offer, Request, TableError};
use crate::training::AfterGame;
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;
use crate::tui::panels::{Field, Notice, history};
use crate::tui::screens::Flow;
use crate::tui::screens::analysis::AnalysisBoard;
use crate::tui::screens::board::Chooser;
use crate::tui::screens::clipboard::Copying;
use crate::tui::screens::settings::SettingsScreen;

impl Play {
    pub(super) fn respond_to(&mut self, input: Input, cx: &Context) -> Result<Flow, Message> {
        self.move_list.inspected = None;
        match input {
            Input::Hover(_) if !matches!(self.mode, Mode::Playing) => {}
            Input::Hover(Spot::Choice(index)) => self.way_on = index,
            Input::Hover(Spot::Entry(moves)) => self.move_list.inspected = Some(moves),
            Input::Hover(_) => drop(self.board.handle(&input, cx)?),
            Input::Wheel(rows) => {
                self.move_list.scroll =
                    history::clamp_scroll(self.client.session(), self.viewed(), self.move_list.scroll + rows);
            }
            Input::Words(text) => {
                // Their first letters were taken for commands, which only changed what is on show.
                self.board.drop_preview();
                self.visit(usize::MAX, cx);
                self.mode = Mode::Typing(Prompt::new(Subject::Chat, Field::new(text)));
            }
            _ => return self.respond_to_a_key(input, cx),
        }
        Ok(Flow::Stay)
    }

    /// Whether confirming would sweep a result away or uncover a hand.
    fn confirming_would_reveal(&self) -> bool {
        self.status().is_over() || self.board.chooser == Chooser::Covered
    }

    /// Each mode's handler is given what the mode held, and puts it back if the mode goes on.
    fn respond_to_a_key(&mut self, input: Input, cx: &Context) -> Result<Flow, Message> {
        let was_moving = self.board.is_moving();
        if was_moving {
            self.board.hurry();
            self.rematch_from = cx.now + TIME_TO_READ_THE_RESULT;
            self.client.request(Request::Animate(None), cx.now)?;
        }
        self.notice = None;
        self.coach.forget_the_tip();
        if input != Input::Action(Action::Copy) {
            self.copying = Copying::default();
        }
        if self.chat == Chat::Unread {
            self.chat = Chat::Read;
        }
        let would_reveal = input == Input::Action(Action::Confirm) && self.confirming_would_reveal();
        match std::mem::replace(&mut self.mode, Mode::Playing) {
            // A key that hurries the last move along does only that, where more could not be taken back.
            Mode::Playing if was_moving && would_reveal => {}
            Mode::Playing => return self.while_playing(input, cx),
            Mode::Asking(question, answer) => return self.while_asking(question, answer, input, cx),
            Mode::Typing(prompt) => self.while_typing(prompt, &input, cx),
            Mode::Seating(seating) => self.while_seating(seating, &input, cx)?,
            Mode::Inviting(list) => return Ok(self.while_inviting(list, &input)),
        }
        Ok(Flow::Stay)
    }

    pub(super) fn while_playing(&mut self, input: Input, cx: &Context) -> Result<Flow, Message> {
        let answers_a_preview =
            matches!(input, Input::Action(Action::Confirm | Action::Cancel) | Input::Click(Spot::Board(_)));
        if !answers_a_preview {
            self.board.drop_preview();
        }
        match (&input, self.board.typed().map(str::is_empty)) {
            (Input::Paste(text), None) if self.board.read(text).is_err() => {
                self.offer_pasted_game(text, cx)?
            }
            (Input::Paste(text), Some(true))
                if self.board.read(text).is_err() && self.offer_pasted_game(text, cx).is_ok() =>
            {
                self.board.stop_typing();
            }
            (&Input::Action(action), None) if self.board.previewed().is_none() => {
                if action.ability().is_some_and(|ability| self.client.would_cost(ability)) {
                    self.ask(Question::TakeHelp(action));
                    return Ok(Flow::Stay);
                }
                return self.act(action, cx);
            }
            (&Input::Click(Spot::Choice(index)), None) => {
                return self.ways_on().get(index).map_or(Ok(Flow::Stay), |&way| self.go_on(way, cx));
            }
            (&Input::Click(Spot::Entry(moves)), None) => self.visit(moves, cx),
            _ => self.hand_to_board(&input, cx)?,
        }
        Ok(Flow::Stay)
    }

    pub(super) fn act(&mut self, action: Action, cx: &Context) -> Result<Flow, Message> {
        let (state, session, viewed) = (self.client.state(), self.client.session(), self.viewed());
        let (is_paused, has_an_offer) = (state.stops.is_paused, state.offer_to_answer().is_some());
        if let Some(ability) = action.ability().filter(|&ability| !state.offers(ability)) {
            state.check(ability)?;
        }
        let ways_on = self.ways_on();
        let request = match action {
            Action::Confirm if self.status().is_over() && cx.now < self.rematch_from => {
                return Ok(Flow::Stay);
            }
            Action::Confirm if self.status().is_over() => return self.go_on(self.chosen_way_on(), cx),
            Action::Up | Action::Down | Action::Next | Action::Previous if !ways_on.is_empty() => {
                self.choose_a_way_on(matches!(action, Action::Down | Action::Next));
                return Ok(Flow::Stay);
            }
            Action::Confirm if is_paused && !self.is_in_the_past() => Request::Pause(false),
            Action::Confirm if state.seats.is_empty() && state.offers(Ability::Pause) => {
                Request::Pause(!is_paused)
            }
            Action::Computer if session.status().is_over() => {
                return match ways_on.first() {
                    Some(&way @ AfterGame::MoveUp(_)) => self.go_on(way, cx),
                    _ => Ok(self.choose_another_game(Action::NewGame, cx)),
                };
            }
            Action::Pause => Request::Pause(!is_paused),
            Action::Draw if has_an_offer => {
                let (offer, _) = state.offer_to_answer().ok_or(TableError::NoOffer)?;
                if self.offers.has_just_changed(cx.now) {
                    return Err(message![
                        "the offer is now of ",
                        offer.noun(),
                        self.keys("; in a moment, {draw} accepts that", cx)
                    ]);
                }
                self.offers = OfferWatch::default();
                if offer == Offer::Draw && state.presence.is_some() {
                    self.ask(Question::AgreeToDraw);
                    return Ok(Flow::Stay);
                }
                Request::Accept(offer)
            }
            Action::Cancel
                if has_an_offer
                    && !self.is_in_the_past()
                    && !self.board.is_mid_move()
                    && self.board.queued().is_none() =>
            {
                Request::Decline
            }
            Action::NextGame => {
                let club = cx
                    .services
                    .club
                    .as_ref()
                    .ok_or("that is only for a club, where you have several games at once")?;
                return Ok(Flow::to_a_game(Some(club.open_next(cx.now)?), cx));
            }
            Action::Undo => Request::Undo,
            Action::Redo => Request::Redo,
            Action::Settings => return Ok(Flow::Open(Box::<SettingsScreen>::default())),
            Action::Menu => return Ok(self.open_menu(cx)),
            Action::Cancel if self.is_idle() => return Ok(self.open_menu(cx)),
            Action::SavedGames | Action::NewGame if !self.client.is_hosting_anyone() => {
                return Ok(self.choose_another_game(action, cx));
            }
            Action::Review => return self.go_on(AfterGame::Review, cx),
            Action::Explore => {
                return Ok(Flow::Open(Box::new(AnalysisBoard::at_table(
                    self.client.link(),
                    state,
                    viewed,
                    cx,
                )?)));
            }
            Action::Copy => {
                let (flow, notice) = self.copying.copy(session, self.board.line(), self.board.cursor(), cx);
                self.notice = Some(notice);
                return Ok(flow);
            }
            _ => return self.act_on_the_screen(action, cx).map(|()| Flow::Stay),
        };
        self.client.request(request, cx.now)?;
        Ok(Flow::Stay)
    }

    /// The actions that change only what this screen shows or asks.
    fn act_on_the_screen(&mut self, action: Action, cx: &Context) -> Result<(), Message> {
        let (state, link, viewed) = (self.client.state(), self.client.link(), self.viewed());
        let own_seat =
            |ability| state.check(ability).and(self.client.seats_in_play().next().ok_or(TableError::NoSeat));
        match action {
            Action::Confirm if self.board.chooser == Chooser::Covered => {
                self.hands.shown = self.status().to_move()
            }
            Action::Computer => {
                state.check(Ability::Reseat)?;
                self.mode = Mode::Seating(Seating::new(self.client.session(), &cx.preferences()));
            }
            Action::Resign => self.ask(Question::Resign(own_seat(Ability::Resign)?)),
            Action::Draw => self.ask(Question::OfferDraw(own_seat(Ability::Draw)?)),
            Action::Claim => {
                state.check(Ability::Claim)?;
                self.ask(Question::Claim);
            }
            Action::SavedGames | Action::NewGame => self.ask(Question::SendGuestsAway(action)),
            Action::Evaluation => self.coach.toggle(Ability::Evaluation, link, cx.now)?,
            Action::Threats => self.coach.toggle(Ability::Threats, link, cx.now)?,
            Action::Tip => {
                if matches!(self.board.chooser, Chooser::Early(_)) {
                    state.check(Ability::Play)?;
                }
                self.board.choosing_seat()?;
                self.coach.toggle(Ability::Tip, link, cx.now)?;
            }
            Action::Earlier => self.visit(viewed.saturating_sub(1), cx),
            Action::Later => self.visit(viewed + 1, cx),
            Action::Beginning => self.visit(0, cx),
            Action::Latest => self.visit(usize::MAX, cx),
            Action::Cancel if self.is_browsing() => self.visit(usize::MAX, cx),
            Action::Cancel if self.board.cancel_early_move() => {}
            Action::SaveAs => {
                let name = Field::new(format!("{}.txt", self.board.kind().name()));
                self.mode = Mode::Typing(Prompt::new(Subject::FileName, name));
            }
            Action::Chat => self.mode = Mode::Typing(Subject::Chat.into()),
            Action::Mute => {
                let (chat, text) = if self.chat == Chat::Muted {
                    (Chat::Read, "Chat is shown.")
                } else {
                    (Chat::Muted, "Chat is hidden.")
                };
                (self.chat, self.notice) = (chat, Some(Notice::plain(text)));
            }
            Action::Invitations => {
                self.mode = self
                    .client
                    .invitations()
                    .map_or(Mode::Playing, |all| Mode::Inviting(InvitationList::new(all)));
            }
            _ => self.hand_to_board(&Input::Action(action), cx)?,
        }
        Ok(())
    }

    fn hand_to_board(&mut self, input: &Input, cx: &Context) -> Result<(), Message> {
        let Some(mv) = self.board.handle(input, cx)? else { return Ok(()) };
        let seat = self.board.choosing_seat()?;
        self.play(seat, mv, cx)
    }

    /// Plays a person's move or queues it, asking first if it would give up the game or drop later moves.
    fn play(&mut self, seat: Seat, mv: AnyMove, cx: &Context) -> Result<(), Message> {
        match (&self.board.chooser, mv) {
            (Chooser::Early(_), AnyMove::Forfeit) => self.ask(Question::Resign(seat)),
            (Chooser::Early(_), _) => self.board.queue(seat, mv),
            _ if self.is_in_the_past() => {
                self.board.line_with(mv)?;
                self.ask(Question::PlayFrom(self.viewed(), mv));
            }
            (_, AnyMove::Forfeit) => self.ask(Question::Forfeit(seat)),
            _ => {
                // The board says what is wrong with a move in this screen's own names for the columns.
                self.board.line_with(mv)?;
                self.client.request(Request::Play(mv), cx.now)?;
            }
        }
        Ok(())
    }

    fn while_seating(&mut self, mut seating: Seating, input: &Input, cx: &Context) -> Result<(), Message> {
        match input {
            Input::Action(Action::Confirm) => {
                let changes = seating.changes(self.client.session(), &mut self.hands.lent_seats);
                cx.remember(|preferences| seating.remember(self.board.kind(), preferences));
                self.client.request(Request::Reseat(changes), cx.now)?;
                self.notice = Some(Notice::plain(seating.sentence()));
            }
            Input::Action(Action::Cancel) => {}
            _ => {
                seating.handle(input);
                self.mode = Mode::Seating(seating);
            }
        }
        Ok(())
    }

    fn while_inviting(&mut self, mut list: InvitationList, input: &Input) -> Flow {
        if matches!(input, Input::Action(Action::Cancel | Action::Invitations)) {
            return Flow::Stay;
        }
        let copied = list.handle(input, &self.client);
        self.mode = Mode::Inviting(list);
        copied.map_or(Flow::Stay, Flow::Copy)
    }

    /// Looks at the position after so many moves. The game goes on meanwhile.
    fn visit(&mut self, moves: usize, cx: &Context) {
        self.board.seek(self.client.session(), moves, cx);
        self.move_list.scroll = 0;
    }
}
