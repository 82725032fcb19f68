//! What the title and the message line say during a game.

use std::time::Duration;

use super::hints::{exits, hints};
use super::{Mode, Play};
use crate::rules::{Seat, Status};
use crate::session::{Player, Session};
use crate::tui::boards::{BoardWidget, FullScreenGame};
use crate::tui::context::Context;
use crate::tui::paint::width_of;
use crate::tui::panels::{ChromeText, Message, Notice};
use crate::tui::theme::Role;

/// The dots that show that a computer is thinking.
const SPINNER: [&str; 4] = [".", "..", "...", ""];
const SPINNER_STEP: Duration = Duration::from_millis(250);

pub(super) fn chrome_text<'a, G: FullScreenGame>(play: &'a Play<G>, cx: &Context) -> ChromeText<'a> {
    let session = play.client.session();
    let (viewed, length) = (play.viewer.viewed(&play.client), session.turns().len());
    let corner = match (play.save_failure(), play.result()) {
        (Some(_), _) => Notice::warning("NOT SAVED"),
        (_, Some(report)) => Notice::new(&report.rating, Role::Heading),
        _ if viewed < length => Notice::new(format!("Looking at move {viewed} of {length}"), Role::Heading),
        _ => Notice::new(format!("Move {}", length + usize::from(!session.status().is_over())), Role::Muted),
    };
    let shown = if play.viewer.timeline.is_playing() { Status::ToMove(Seat::P1) } else { session.status() };
    let clauses =
        [play.describe_company(), play.series.describe(session, shown), Some(session.describe_terms())];
    ChromeText {
        title: G::TITLE,
        subtitle: clauses.into_iter().flatten().collect::<Vec<_>>().join("; "),
        corner: Some(corner),
        message: message(play, cx),
        hints: hints(play),
        exits: exits(play),
    }
}

pub(super) fn next_spinner_step(since: Duration, now: Duration) -> Duration {
    since + SPINNER_STEP * (spinner_steps(since, now) + 1)
}

fn spinner_steps(since: Duration, now: Duration) -> u32 {
    (now.saturating_sub(since).as_millis() / SPINNER_STEP.as_millis()) as u32
}

fn message<'a, G: FullScreenGame>(play: &'a Play<G>, cx: &Context) -> Message<'a> {
    match (&play.mode, &play.notice) {
        (Mode::Typing(prompt), _) => prompt.message::<G>(&play.viewer.view, &play.client),
        (Mode::Asking(question), _) => Notice::warning(question.text(&play.client)).into(),
        (Mode::Previewing(_, notice), _) | (Mode::Playing, Some(notice)) => notice.clone().into(),
        (Mode::Seating(seating), _) => Notice::plain(seating.sentence::<G>()).into(),
        (Mode::Playing | Mode::Reviewing(_) | Mode::Inviting(_), _) => situation(play, cx).into(),
    }
}

/// What the message line says when nothing else needs saying.
fn situation<G: FullScreenGame>(play: &Play<G>, cx: &Context) -> Notice {
    let Play { client, viewer, coach, .. } = play;
    let (session, status) = (client.session(), viewer.status(client));
    if let Some(turn) = viewer.timeline.moment(cx.now).map(|moment| moment.clip.turn) {
        return Notice::plain(format!(
            "{}: {}",
            session.full_name(turn.seat),
            play.client.session().describe(turn.mv)
        ));
    } else if let Some(text) = waiting_for(play, cx) {
        return Notice::plain(text);
    } else if let Some(text) = viewer.inspection(client) {
        return Notice::plain(text);
    } else if let Some(threats) = coach.threats().filter(|_| !viewer.board.is_mid_move()) {
        return Notice::warning(&threats.words);
    }
    let is_new = session.turns().is_empty()
        && !G::HAS_SECRETS
        && !client.is_hosted()
        && !session.players().iter().any(Player::is_computer);
    let aside = play
        .reminder
        .words()
        .filter(|_| play.is_idle())
        .or(is_new.then_some("Press {computer} to play the computer."));
    let next_level = play.result().and_then(|report| report.next_level);
    let advice = match (status.to_move(), coach.evaluation()) {
        (None, _) if client.is_hosted() && client.seats().is_empty() => "{review} reviews the game.".into(),
        (None, _) if client.is_hosted() => "{confirm} offers a rematch, {review} reviews the game.".into(),
        (None, _) => next_level
            .map_or("{confirm} starts a rematch, {review} reviews the game.".into(), |level| {
                format!("You are ready for level {level}: {{computer}} plays it.")
            }),
        (_, Some(analysis)) if play.places.panels.is_empty() => {
            format!("Best: {}, {}.", play.client.session().describe(analysis.best().0), analysis.best().1)
        }
        _ if viewer.is_browsing() => "This is history: {latest} returns to the game.".into(),
        _ if client.state().is_paused => "Paused: {confirm} goes on.".into(),
        _ if viewer.covered_seat(client).is_some() => "{confirm} shows your hand.".into(),
        (Some(seat), _) if viewer.chooser(client).is_err() && !session.player(seat).is_computer() => {
            let why = cx.with_keys(play.describe_wait(seat), G::SCOPE);
            return Notice::plain(format!("Waiting for {}{why}", session.full_name(seat)));
        }
        (Some(seat), _) if viewer.chooser(client).is_err() => {
            let steps = client.state().thinking_since.map_or(0, |since| spinner_steps(since, cx.now));
            return Notice::plain(format!(
                "{} is thinking{}",
                session.full_name(seat),
                SPINNER[steps as usize % SPINNER.len()]
            ));
        }
        _ => match aside {
            Some(aside) if play.is_narrow => aside.into(),
            Some(aside) => format!("{} {aside}", viewer.board.instruction(&viewer.view, cx)),
            None => viewer.board.instruction(&viewer.view, cx),
        },
    };
    let advice = cx.with_keys(&advice, G::SCOPE);
    let text = match (status.to_move(), session.ending()) {
        // A second row would cover part of the board.
        (Some(seat), _) if play.is_narrow => format!("{}: {advice}", G::seat_name(seat)),
        // The banner has no room for the whole reason.
        (None, _)
            if !play.is_narrow
                && session.reason().is_some_and(|reason| width_of(&reason) > play.places.banner.width) =>
        {
            session.describe_status()
        }
        // With no banner, nothing on the board would say why.
        (None, Some(ending)) if play.places.banner.height < 2 => {
            format!("{}: {}.", Session::<G>::short_verdict(status), ending.describe::<G>())
        }
        _ => format!("{}. {advice}", session.verdict(status)),
    };
    match play.save_failure() {
        Some(_) => Notice::warning(format!("Not saved. {text}")),
        None => Notice::plain(text),
    }
}

/// A tip, a queued move or an offer, which each say what comes next.
fn waiting_for<G: FullScreenGame>(play: &Play<G>, cx: &Context) -> Option<String> {
    let (session, keys) = (play.client.session(), |text| cx.with_keys(text, G::SCOPE));
    if play.coach.owes_a_tip {
        return Some("Looking for a good move…".into());
    } else if let Some(mv) = play.premove.queued() {
        return Some(format!(
            "Queued: {}. {}",
            play.client.session().describe(mv),
            keys("{cancel} cancels it.")
        ));
    } else if let Some(clause) = play.client.describe_overdue() {
        return Some(format!("{clause}. {}", keys("Go on waiting, or claim the game with {claim}.")));
    }
    let pending = play.client.state().offer.filter(|_| !play.viewer.is_in_the_past())?;
    let offer = format!("{} {}.", session.full_name(pending.from), pending.offer.predicate());
    Some(match play.client.offer_to_answer() {
        Some((_, seat)) if play.client.seats().len() > 1 => {
            format!("{offer} {}: {}", G::seat_name(seat), keys("{draw} accepts, {cancel} declines."))
        }
        Some(_) => format!("{offer} {}", keys("{draw} accepts, {cancel} declines.")),
        None => format!("{offer} Waiting for the answer."),
    })
}
