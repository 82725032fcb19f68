//! The board, the panels beside it and the banner above it.

use ratatui::layout::Rect;

use super::hosted::Chat;
use super::prompt::Subject;
use super::{Mode, Play};
use crate::tui::boards::{BoardWidget, FullScreenGame, Phase, Scene};
use crate::tui::context::Context;
use crate::tui::input::Spot;
use crate::tui::keymap::Action;
use crate::tui::paint::Surface;
use crate::tui::panels::{ClockFace, Players, banner, chat, evaluation, history};
use crate::tui::theme::Role;

pub(super) fn body<G: FullScreenGame>(play: &Play<G>, body: Rect, surface: &mut Surface<'_>) {
    let Play { client, viewer, coach, premove, .. } = play;
    let (session, to_move) = (client.session(), viewer.status(client).to_move());
    let phase = match (viewer.timeline.moment(surface.cx.now), &play.mode) {
        (Some(moment), _) => Phase::Moving(moment),
        (None, Mode::Previewing(clip, _)) => Phase::Previewing(clip),
        (None, _) if viewer.chooser(client).is_ok() || premove.view().is_some() => Phase::Choosing,
        (None, _) => Phase::Still,
    };
    // The panels wait for a move to finish, so that they never tell its outcome early.
    let (view, mover) = match &phase {
        Phase::Moving(moment) => (&*moment.clip.before, Some(moment.clip.turn.seat)),
        _ => (premove.view().unwrap_or(&viewer.view), to_move),
    };
    let evaluation = coach.evaluation().zip(to_move).filter(|_| !matches!(phase, Phase::Moving(_)));
    let is_of_this_board = !matches!(phase, Phase::Previewing(_)) && premove.view().is_none();
    let analysis = evaluation.filter(|_| is_of_this_board).map(|(analysis, _)| analysis);
    let notes =
        &if is_of_this_board && !matches!(phase, Phase::Moving(_)) { coach.notes() } else { Vec::new() };
    let scene =
        Scene { view, last: viewer.last_move(client), phase, analysis, players: session.players(), notes };
    viewer.board.draw(&scene, surface);
    draw_banner(play, &scene.phase, surface);

    let is_chatting = matches!(&play.mode, Mode::Typing(prompt) if prompt.subject == Subject::Chat);
    let mut area = play.places.panels;
    if !area.is_empty() {
        let chances = &evaluation.map(|(analysis, _)| analysis.percentages()).unwrap_or_default();
        Players {
            session,
            view,
            mover,
            chances,
            company: client.company(),
            clocks: &clock_faces(play, surface.cx),
        }
        .draw(&mut area, surface);
        if coach.shows_evaluation {
            evaluation::draw::<G>(evaluation, session, &mut area, surface);
        }
        viewer.board.draw_panel(&scene, &mut area, surface);
        if play.chat != Chat::Muted && !is_chatting {
            chat::draw(client.chat(), area.height / 2, &mut area, surface);
        }
        history::draw(session, viewer.viewed(client), viewer.history_scroll, area, surface);
    }
    viewer.board.draw_over_panels(&scene, surface);
    // Whoever is writing wants the whole conversation, however little room the panels have.
    if is_chatting && play.chat != Chat::Muted {
        let mut area = Some(play.places.panels).filter(|panels| !panels.is_empty()).unwrap_or(body);
        area.height = area.height.min(body.bottom().saturating_sub(area.y + 1));
        chat::draw(client.chat(), area.height * 2 / 3, &mut area, surface);
    }
}

/// The clocks as they run or, in a finished game's history, as they stood.
pub(super) fn clock_faces<G: FullScreenGame>(
    Play { client, viewer, .. }: &Play<G>,
    cx: &Context,
) -> Vec<ClockFace> {
    let session = client.session();
    let is_history = viewer.is_in_the_past() && session.status().is_over();
    let mover = if is_history { viewer.status(client) } else { session.status() }.to_move();
    let face = |seat| {
        let left = if is_history {
            session.clock_after(viewer.viewed(client), seat)
        } else {
            client.clock(seat, cx.now)
        }?;
        let is_short = session.terms().clock?.is_short(left);
        Some(ClockFace { seat, name: G::seat_name(seat), left, is_movers: mover == Some(seat), is_short })
    };
    session.seats().map_while(face).collect()
}

fn draw_banner<G: FullScreenGame>(play: &Play<G>, phase: &Phase<'_, G>, surface: &mut Surface<'_>) {
    let area = play.places.banner;
    if let Mode::Seating(seating) = &play.mode {
        return banner::draw(area, &seating.describe::<G>(), Role::Banner, surface);
    }
    if matches!(&play.mode, Mode::Typing(prompt) if prompt.subject == Subject::Name) {
        return banner::draw(
            area,
            &format!("Welcome: {}\ntype your name below", play.client.describe_role()),
            Role::Banner,
            surface,
        );
    }
    match phase {
        Phase::Moving(moment) => {
            banner::caption(moment, &play.client.session().describe(moment.clip.turn.mv), area, surface)
        }
        Phase::Previewing(clip) => {
            banner::preview(&play.client.session().describe(clip.turn.mv), area, surface)
        }
        Phase::Still | Phase::Choosing | Phase::Editing(_) => {
            if let Some((text, role, action)) = announcement(play, surface.cx) {
                banner::draw(area, &text, role, surface);
                surface.hotspot(area, Spot::Action(action));
            } else if let Some(mv) =
                play.viewer.board.finished_move().filter(|_| matches!(phase, Phase::Choosing))
            {
                banner::preview(&play.client.session().describe(mv), area, surface);
            } else if let Some(news) = &play.viewer.news {
                banner::news(news, play.places.news, surface);
            }
        }
    }
}

/// A banner over a still board, and what a click on it does.
fn announcement<G: FullScreenGame>(play: &Play<G>, cx: &Context) -> Option<(String, Role, Action)> {
    let Play { client, viewer, .. } = play;
    let (session, is_live) = (client.session(), !viewer.is_in_the_past());
    let (headline, advice, role, action) =
        if let Some(reason) = session.reason().filter(|_| is_live && client.offer_to_answer().is_none()) {
            return Some((
                format!("{}\n{reason}", session.verdict(session.status())),
                Role::Banner,
                Action::Confirm,
            ));
        } else if client.state().is_paused && is_live {
            ("Paused".into(), "{confirm} goes on", Role::Banner, Action::Confirm)
        } else if let Some(pending) = client.state().offer.filter(|_| client.offer_to_answer().is_some()) {
            let headline = format!("{} {}", G::seat_name(pending.from), pending.offer.predicate());
            (headline, "{draw} accepts, {cancel} declines", Role::Banner, Action::Draw)
        } else if let Some(seat) = viewer.covered_seat(client) {
            (
                format!("Pass the keyboard to {}", session.full_name(seat)),
                "{confirm} shows your hand",
                Role::Banner,
                Action::Confirm,
            )
        } else {
            (
                format!("Queued: {}", play.client.session().describe(play.premove.queued()?)),
                "{cancel} cancels it",
                Role::Caption,
                Action::Cancel,
            )
        };
    Some((format!("{headline}\n{}", cx.with_keys(advice, G::SCOPE)), role, action))
}
