//! What the play screen does with each thing that it hears from the table.

use super::hands::Hands;
use super::question::Question;
use super::{Chat, Mode, MoveList, Play, TIME_TO_READ_THE_RESULT};
use crate::rules::{Numbering, message, side};
use crate::runner::{Cue, Event};
use crate::session::Names;
use crate::table::{Ability, Attendance, News, Request};
use crate::training::Reviews;
use crate::tui::context::Context;
use crate::tui::keymap::Scope;
use crate::tui::panels::Notice;
use crate::tui::screens::board::{BoardController, Viewpoint};
use crate::tui::screens::coach::Coach;
use crate::tui::screens::{Cover, Interruption};
use crate::tui::theme::Role;

impl Play {
    pub(super) fn hear_all(&mut self, cover: Cover, cx: &Context) -> Option<Interruption> {
        // The help would be about another position if the computer moved while it is being asked about.
        let is_held = cover == Cover::Holding || matches!(self.mode, Mode::Asking(Question::TakeHelp(_), _));
        let state = self.client.state();
        if state.stops.is_held != is_held && state.can(Ability::SetAside) {
            self.request(Request::Hold(is_held), cx);
        }
        self.board.advance(cx);
        let (revision, mut interruption) = (self.client.session().revision(), None);
        loop {
            while let Some(event) = self.client.next_event(cx.now) {
                let (is_a_restart, is_chat) =
                    (matches!(event, Event::Rematch), matches!(event, Event::News(News::Said(..))));
                let cue =
                    self.client.cue_in(&event).filter(|&cue| cue != Cue::Chat || self.chat != Chat::Muted);
                let offer = match &event {
                    Event::News(news) if cue == Some(Cue::Offer) && cover != Cover::Nothing => {
                        let advice = cx.with_keys(" {cancel} goes back to answer.", Scope::Everywhere);
                        Some(Notice::warning(news.describe(self.client.session()).and(advice)))
                    }
                    _ => None,
                };
                self.cue = cue.or(self.cue);
                self.hear(event, cx);
                let chat = self
                    .notice
                    .clone()
                    .filter(|_| is_chat && self.chat == Chat::Unread && cover != Cover::Nothing);
                interruption = is_a_restart
                    .then_some(Interruption::Restart)
                    .or(interruption)
                    .or(offer.or(chat).map(Interruption::Notice));
            }
            if !self.play_queued_move(cx) {
                break;
            }
        }
        if self.board.kind().has_secrets() && revision != self.client.session().revision() {
            self.board.rebase(self.client.session());
        }
        if let Some(numbering) =
            cx.settings.numbering.filter(|&wanted| wanted != self.client.session().numbering())
        {
            self.renumber(numbering);
        }
        self.offers.follow(self.client.state().offer_to_answer().map(|(offer, _)| offer), cx.now);
        self.update_the_board();
        interruption
    }

    /// Says whether there was a queued move whose turn had come.
    fn play_queued_move(&mut self, cx: &Context) -> bool {
        let seat = self.client.mover().filter(|_| self.client.state().can(Ability::Play));
        let Some(mv) = seat.and_then(|seat| self.board.take_queued(seat)) else { return false };
        if let Err(refusal) = self.client.request(Request::Play(mv), cx.now) {
            self.refuse(message!["your queued move cannot be played: ", refusal]);
        }
        true
    }

    fn hear(&mut self, event: Event, cx: &Context) {
        self.make_way_for(&event);
        let session = self.client.session();
        match event {
            Event::News(News::Said(..)) if self.chat == Chat::Muted => {}
            Event::News(news @ News::Said(..)) => {
                (self.notice, self.chat) = (Some(Notice::news(news.describe(session))), Chat::Unread);
            }
            // The banner shows an offer for as long as it stands.
            Event::News(News::Offered(..)) => {}
            Event::News(news) => self.notice = Some(Notice::plain(news.describe(session))),
            Event::Saving(words, is_bad) => {
                self.notice = Some(Notice::new(words, if is_bad { Role::Warning } else { Role::Text }))
            }
            Event::Recorded(report) => {
                self.notice = report.warning().map(Notice::warning).or(self.notice.take());
                self.report = Some(report);
                // At home the table itself starts on the review.
                cx.services.reviews.iter().filter(|_| self.is_at_a_club()).for_each(Reviews::go_on);
            }
            Event::Renamed(seat) if self.client.seats().contains(seat) => {}
            Event::Renamed(seat) => {
                // The name has already taken the place of a side that is only a number.
                let unnamed = Names::of_sides(session.kind());
                let words = format!("{} is {}.", side(seat).text(&unnamed), session.player(seat));
                self.notice = Some(Notice::plain(words));
            }
            Event::Rematch => self.start_again(),
            Event::Moved(..) | Event::Rewound(_) | Event::Ended(_) | Event::Reseated => {
                self.follow(&event, cx)
            }
        }
    }

    /// At a hosted table, clears whatever would hide an event, since the next key may be long in coming.
    fn make_way_for(&mut self, event: &Event) {
        let Some(presence) = self.client.presence() else { return };
        let needs_the_board = match event {
            Event::News(News::Said(..)) | Event::Renamed(_) => return,
            Event::News(News::Arrived(_)) => !presence.has_a_guest(Attendance::Expected),
            Event::Moved(..) => self.client.mover().is_some(),
            _ => false,
        };
        if needs_the_board && matches!(self.mode, Mode::Inviting(_)) {
            self.mode = Mode::Playing;
        }
        if matches!(event, Event::Rewound(_)) {
            self.notice = Some(Notice::plain("The takeback was accepted."));
        } else if self.chat != Chat::Unread
            || matches!(event, Event::News(News::Offered(..)) | Event::Ended(_))
        {
            self.notice = None;
        }
    }

    /// Keeps the board up with a change to the game.
    fn follow(&mut self, event: &Event, cx: &Context) {
        let (session, previewed) = (self.client.session(), self.board.previewed().map(|(mv, _)| mv));
        let (length, is_a_move) = (session.turns().len(), matches!(event, Event::Moved(..)));
        // Whoever is looking at an earlier position stays there, unless moves are taken back.
        let was_live = self.viewed() + usize::from(is_a_move) == length;
        if matches!(event, Event::Reseated) || is_a_move && session.kind().has_secrets() {
            self.board.rebase(session);
        }
        if was_live || matches!(event, Event::Rewound(_)) {
            self.board.seek(session, length, cx);
            self.move_list.scroll = 0;
            // Nothing is lost if the table does not hear of it.
            let _ = self.client.request(Request::Animate(Some(self.board.time_left(cx))), cx.now);
        }
        self.way_on = 0;
        self.rematch_from = cx.now + self.board.time_left(cx) + TIME_TO_READ_THE_RESULT;
        if matches!(event, Event::Rewound(_)) && self.client.presence().is_none() {
            self.notice = Some(Notice::aside("Taken back."));
        }
        let goes_on = is_a_move && !session.status().is_over();
        if let Event::Ended(ending) = *event
            && !session.status().is_over()
        {
            self.refuse(ending.describe());
        }
        self.update_the_board();
        // What was being asked or shown was about another position.
        if let Some(Err(refusal)) = previewed.filter(|_| goes_on).map(|mv| self.board.preview(mv)) {
            self.refuse(refusal);
        }
        if matches!(&self.mode, Mode::Asking(question, _) if !goes_on || question.is_about_a_move()) {
            self.mode = Mode::Playing;
        }
    }

    /// Takes up another way of counting the columns, in a game that counts them.
    fn renumber(&mut self, numbering: Numbering) {
        self.client.renumber(numbering);
        if self.client.session().numbering() == numbering {
            let queued = self.client.seats_in_play().next().zip(self.board.queued());
            self.board = BoardController::new(
                self.client.session().cursor_at(self.viewed()),
                Viewpoint::Fixed(self.hands.shown),
            );
            queued.into_iter().for_each(|(seat, mv)| self.board.queue(seat, mv));
            self.coach.forget_the_position();
            self.review = None;
        }
    }

    fn start_again(&mut self) {
        self.hands = Hands::new(&self.client);
        self.board =
            BoardController::new(self.client.session().live().clone(), Viewpoint::Fixed(self.hands.shown));
        (self.move_list, self.coach, self.review, self.report) =
            (MoveList::default(), Coach::default(), None, None);
        let role = message!["Rematch: ", self.client.describe_role(), "."];
        self.notice = self.client.presence().map(|_| Notice::news(role));
        if !matches!(self.mode, Mode::Typing(_)) {
            self.mode = Mode::Playing;
        }
    }
}
