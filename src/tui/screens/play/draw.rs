//! The board, the panels beside it and the banner above it.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Mode, Play};
use crate::text::shorten;
use crate::tui::boards::{Board, Phase, Scene, Shown};
use crate::tui::input::Spot;
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, centred, width_of, wrap};
use crate::tui::panels::{evaluation, history, players};
use crate::tui::theme::Role;
use crate::tui::timeline::Direction;

impl<G: Shown> Play<G> {
    pub(super) fn draw_body(&self, surface: &mut Surface<'_>) {
        let phase = match (self.timeline.moment(surface.cx.now), &self.mode) {
            (Some(moment), _) => Phase::Moving(moment),
            (None, Mode::Previewing(clip, _)) => Phase::Previewing(clip),
            (None, _) if self.is_persons_turn() && self.covered_seat().is_none() => Phase::Choosing,
            (None, _) => Phase::Still,
        };
        // The panels wait for a move to finish, so that they never tell its outcome early.
        let (view, mover) = match &phase {
            Phase::Moving(moment) => (&*moment.clip.before, Some(moment.clip.turn.seat)),
            _ => (&*self.view, self.session.status().to_move()),
        };
        let evaluation = self.coach.evaluation().zip(self.session.status().to_move());
        let evaluation = evaluation.filter(|_| !matches!(phase, Phase::Moving(_)));
        let analysis =
            evaluation.filter(|_| !matches!(phase, Phase::Previewing(_))).map(|(analysis, _)| analysis);
        let scene = Scene {
            view,
            last: self.session.last_turn().map(|turn| turn.mv),
            phase,
            analysis,
            players: self.session.players(),
        };
        self.board.draw(&scene, surface);
        self.draw_banner(&scene.phase, surface);

        let mut area = self.places.panels;
        if !area.is_empty() {
            players::draw(&self.session, view, mover, &mut area, surface);
            if self.coach.shows_evaluation {
                evaluation::draw::<G>(evaluation, self.session.players().len(), &mut area, surface);
            }
            self.board.draw_panel(&scene, &mut area, surface);
            history::draw(&self.session, self.history_scroll, area, surface);
        }
        self.board.draw_over_panels(&scene, surface);
    }

    fn draw_banner(&self, phase: &Phase<'_, G>, surface: &mut Surface<'_>) {
        let area = self.places.banner;
        if let Mode::Seating(seating) = &self.mode {
            return banner(area, &seating.describe::<G>(), Role::Banner, surface);
        }
        match phase {
            Phase::Moving(moment) => {
                if let Some(caption) = G::Board::caption(moment) {
                    let undone = format!("Going back over\n{}", G::describe_move(moment.clip.turn.mv));
                    banner(
                        area,
                        if moment.direction == Direction::Forwards { &caption } else { &undone },
                        Role::Caption,
                        surface,
                    );
                }
            }
            Phase::Previewing(clip) => offer::<G>(clip.turn.mv, area, surface),
            Phase::Still | Phase::Choosing => {
                if let Some(seat) = self.covered_seat() {
                    let advice = surface.cx.with_keys("{confirm} shows your hand", G::Board::SCOPE);
                    banner(
                        area,
                        &format!("Pass the keyboard to {}\n{advice}", self.session.full_name(seat)),
                        Role::Banner,
                        surface,
                    );
                    surface.hotspot(area, Spot::Action(Action::Confirm));
                } else if let Some(reason) = self.session.reason() {
                    let text = format!("{}\n{}", self.session.verdict(self.session.status()), reason);
                    banner(area, &text, Role::Banner, surface);
                    surface.hotspot(area, Spot::Action(Action::Confirm));
                } else if let Some(mv) =
                    self.board.finished_move().filter(|_| matches!(phase, Phase::Choosing))
                {
                    offer::<G>(mv, area, surface);
                } else if let Some(news) = &self.news {
                    let lines = wrap(news, self.places.news.width)
                        .into_iter()
                        .map(|line| surface.span(line, Role::Muted).into());
                    surface.lines(self.places.news, lines.collect::<Vec<_>>());
                }
            }
        }
    }
}

/// The banner over a move that is shown but not yet played.
fn offer<G: Shown>(mv: G::Move, area: Rect, surface: &mut Surface<'_>) {
    let advice = surface.cx.with_keys("{confirm} plays it, {cancel} goes back", G::Board::SCOPE);
    banner(area, &format!("Preview: {}\n{advice}", G::describe_move(mv)), Role::Caption, surface);
    surface.hotspot(area, Spot::Action(Action::Confirm));
}

/// A headline and a line under it, run together where there is only one row, if they fit.
fn banner(area: Rect, text: &str, role: Role, surface: &mut Surface<'_>) {
    let joined = text.replace('\n', ", ");
    let text = match area.height {
        2.. => text,
        _ if width_of(&joined) <= area.width => &joined,
        _ => text.lines().next().unwrap_or_default(),
    };
    surface.fill(area, surface.style(role));
    let lines: Vec<_> =
        text.lines().map(|line| Line::from(shorten(line, area.width.into())).centered()).collect();
    surface.lines(centred(area, area.width, lines.len() as u16), lines);
}
