//! The board, the panels beside it and the banner above it.

use ratatui::layout::Rect;

use super::prompt::Subject;
use super::{CHAT_ROWS, Chat, Mode, Play};
use crate::rules::{message, player};
use crate::session::Names;
use crate::table::Ability;
use crate::tui::boards::{Phase, Scene, Targets};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::paint::Surface;
use crate::tui::panels::{Banner, ClockFace, Nameplate, Players, chat, evaluation, history};
use crate::tui::screens::board::{Chooser, Extras};

impl Play {
    pub(super) fn draw_body(&self, body: Rect, surface: &mut Surface<'_>) {
        let asking = match &self.mode {
            Mode::Seating(seating) => Some(seating.banner()),
            Mode::Typing(prompt) if prompt.subject == Subject::Name => {
                Some(Banner::new(message!["Welcome: ", self.client.describe_role()], "type your name below"))
            }
            _ => None,
        };
        let extras = Extras {
            hides_ages: false,
            is_still: matches!(self.mode, Mode::Seating(_) | Mode::Asking(..)),
            analysis: self.coach.evaluation(),
            notes: &self.coach.notes(),
            compared: &[],
            targets: if self.status().is_over() { Targets::Hidden } else { self.coach.targets() },
            players: self.client.session().players(),
            banner: asking.or_else(|| self.announcement(surface.cx)),
            shows_news: true,
        };
        self.board.draw(extras, surface, |area, scene, surface| self.draw_panels(area, scene, surface));
        if let Some(rows) = self.rows_for_chat(body) {
            // The row under it is for the prompt's advice.
            chat::draw(self.client.chat(), rows - 1, &mut Rect { height: body.height - 1, ..body }, surface);
        }
    }

    /// The rows of the body that the conversation takes. Whoever is writing wants it, even where it has no panel.
    pub(super) fn rows_for_chat(&self, body: Rect) -> Option<u16> {
        let is_wanted = self.is_chatting() && self.chat != Chat::Muted && !self.board.has_panels();
        (is_wanted && body.height > CHAT_ROWS + 9).then_some(CHAT_ROWS + 1)
    }

    pub(super) fn nameplates(&self, cx: &Context) -> Vec<Nameplate> {
        Nameplate::of_all(
            self.client.session(),
            self.board.view(),
            &self.client.names(),
            &self.clock_faces(cx),
        )
    }

    /// The clocks as they run or, in a finished game's history, as they stood.
    fn clock_faces(&self, cx: &Context) -> Vec<ClockFace> {
        let session = self.client.session();
        let is_history = self.is_in_the_past() && session.status().is_over();
        let mover = if is_history { self.status() } else { session.status() }.to_move();
        let face = |seat| {
            let left = if is_history {
                session.clock_after(self.viewed(), seat)
            } else {
                self.client.clock(seat, cx.now)
            }?;
            Some(ClockFace {
                left,
                is_movers: mover == Some(seat),
                is_short: session.terms().clock?.is_short(left),
            })
        };
        session.seats().map_while(face).collect()
    }

    fn draw_panels(&self, mut area: Rect, scene: &Scene<'_>, surface: &mut Surface<'_>) {
        let (session, to_move) = (self.client.session(), self.status().to_move());
        let evaluation =
            self.coach.evaluation().zip(to_move).filter(|_| !matches!(scene.phase, Phase::Moving(_)));
        let players = Players {
            session,
            view: scene.view,
            mover: self.board.moving(surface.cx).map(|turn| turn.seat).or(to_move),
            chances: &evaluation.map(|(analysis, _)| analysis.percentages()).unwrap_or_default(),
            presence: self.client.presence(),
            clocks: &self.clock_faces(surface.cx),
        };
        players.draw(&mut area, surface);
        self.draw_ways_on(&mut area, surface);
        if self.coach.shows_evaluation() && !self.status().is_over() {
            evaluation::draw(evaluation, session, &mut area, surface);
        }
        self.board.draw_panel(scene, &mut area, surface);
        if self.chat != Chat::Muted && self.has_company() {
            let rows = if self.is_chatting() { area.height } else { area.height / 2 };
            chat::draw(self.client.chat(), rows, &mut area, surface);
        }
        history::draw(session, self.viewed(), self.move_list.scroll, area, surface);
    }

    /// Whether there is anyone to chat with.
    fn has_company(&self) -> bool {
        let state = self.client.state();
        let is_alone = state.club.is_some_and(|terms| terms.lone_person().is_some()) && !self.is_chatting();
        !self.client.chat().is_empty() || state.can(Ability::Chat) && !is_alone
    }

    /// The banner over a still board, if there is anything to announce.
    fn announcement(&self, cx: &Context) -> Option<Banner> {
        let (session, state, is_live) = (self.client.session(), self.client.state(), !self.is_in_the_past());
        let offer = state.offer.filter(|_| state.offer_to_answer().is_some());
        let covered = self.status().to_move().filter(|_| self.board.chooser == Chooser::Covered);
        let banner =
            |headline, advice, action| Banner::new(headline, self.keys(advice, cx)).clicked_for(action);
        Some(if let Some(reason) = session.reason().filter(|_| is_live && offer.is_none()) {
            Banner::new(session.unless_called_off(self.client.names().verdict(session.status())), reason)
                .clicked_for(Action::Confirm)
        } else if state.stops.is_paused && is_live {
            banner("Paused".into(), "{confirm} goes on", Action::Confirm)
        } else if let Some(pending) = offer {
            let headline = player(pending.from).and(pending.offer.made_by(pending.from));
            banner(headline, "{draw} accepts, {cancel} declines", Action::Draw)
        } else if let Some(seat) = covered {
            banner(
                message![
                    "Pass the keyboard to ",
                    Names::on_screen(session.kind(), session.players(), None).within(seat, usize::MAX)
                ],
                "{confirm} shows your hand",
                Action::Confirm,
            )
        } else {
            let headline = message!["Queued: ", session.name_move(self.board.queued()?)];
            Banner::caption(headline, self.keys("{cancel} cancels it", cx)).clicked_for(Action::Cancel)
        })
    }
}
