//! The board, the panels beside it and the banner above it.

use ratatui::layout::Rect;

use super::prompt::Subject;
use super::{Chat, Mode, Play};
use crate::rules::{message, player, who};
use crate::tui::boards::{Phase, Scene};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::paint::Surface;
use crate::tui::panels::{Banner, ClockFace, Players, chat, evaluation, history};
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
            is_still: false,
            analysis: self.coach.evaluation(),
            notes: &self.coach.notes(),
            players: self.client.session().players(),
            banner: asking.or_else(|| self.announcement(surface.cx)),
            shows_news: true,
        };
        let is_chatting = matches!(&self.mode, Mode::Typing(prompt) if prompt.subject == Subject::Chat);
        self.board.draw(extras, surface, |area, scene, surface| {
            self.draw_panels(area, scene, is_chatting, surface)
        });
        // Whoever is writing wants the whole conversation, however little room the panels have.
        if is_chatting && self.chat != Chat::Muted {
            let mut area = if self.board.has_panels() { self.board.areas.panels } else { body };
            area.height = area.height.min(body.bottom().saturating_sub(area.y + 1));
            chat::draw(self.client.chat(), area.height * 2 / 3, &mut area, surface);
        }
    }

    /// The clocks as they run or, in a finished game's history, as they stood.
    pub(super) fn clock_faces(&self, cx: &Context) -> Vec<ClockFace> {
        let session = self.client.session();
        let is_history = self.is_in_the_past() && session.status().is_over();
        let mover = if is_history { self.status() } else { session.status() }.to_move();
        let face = |seat| {
            let left = if is_history {
                session.clock_after(self.viewed(), seat)
            } else {
                self.client.clock(seat, cx.now)
            }?;
            let (name, is_short) = (session.kind().seat_name(seat), session.terms().clock?.is_short(left));
            Some(ClockFace { seat, name, left, is_movers: mover == Some(seat), is_short })
        };
        session.seats().map_while(face).collect()
    }

    fn draw_panels(&self, mut area: Rect, scene: &Scene<'_>, is_chatting: bool, surface: &mut Surface<'_>) {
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
        if self.coach.shows_evaluation() {
            evaluation::draw(evaluation, session, &mut area, surface);
        }
        self.board.draw_panel(scene, &mut area, surface);
        if self.chat != Chat::Muted && !is_chatting {
            chat::draw(self.client.chat(), area.height / 2, &mut area, surface);
        }
        history::draw(session, self.viewed(), self.move_list.scroll, area, surface);
    }

    /// The banner over a still board, if there is anything to announce.
    fn announcement(&self, cx: &Context) -> Option<Banner> {
        let (session, state, is_live) = (self.client.session(), self.client.state(), !self.is_in_the_past());
        let offer = state.offer.filter(|_| state.offer_to_answer().is_some());
        let covered = self.status().to_move().filter(|_| self.board.chooser == Chooser::Covered);
        let banner =
            |headline, advice, action| Banner::new(headline, self.keys(advice, cx)).clicked_for(action);
        Some(if let Some(reason) = session.reason().filter(|_| is_live && offer.is_none()) {
            Banner::new(session.status().verdict(), reason).clicked_for(Action::Confirm)
        } else if state.stops.is_paused && is_live {
            banner("Paused".into(), "{confirm} goes on", Action::Confirm)
        } else if let Some(pending) = offer {
            let headline = who(pending.from).and(pending.offer.made_by(pending.from));
            banner(headline, "{draw} accepts, {cancel} declines", Action::Draw)
        } else if let Some(seat) = covered {
            banner(
                message!["Pass the keyboard to ", player(seat)],
                "{confirm} shows your hand",
                Action::Confirm,
            )
        } else {
            let headline = format!("Queued: {}", session.describe(self.board.queued()?));
            Banner::caption(headline, self.keys("{cancel} cancels it", cx)).clicked_for(Action::Cancel)
        })
    }
}
