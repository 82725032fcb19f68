//! What the title and the message line say during a game.

use std::time::Duration;

use super::{Chat, Mode, Play};
use crate::rules::{Message, Seat, Status, message, player, who};
use crate::session::Player;
use crate::table::{self, Ability, Attendance};
use crate::time::Time;
use crate::tui::boards;
use crate::tui::context::Context;
use crate::tui::paint::width_of;
use crate::tui::panels::{ChromeText, MessageLine, Notice};
use crate::tui::screens::Screen;
use crate::tui::screens::board::Chooser;
use crate::tui::theme::Role;

/// The dots that show that a computer is thinking.
const SPINNER: [&str; 4] = [".", "..", "...", ""];
const SPINNER_STEP: Duration = Duration::from_millis(250);

pub(super) fn next_spinner_step(since: Time, now: Time) -> Time {
    since + SPINNER_STEP * (spinner_steps(since, now) + 1)
}

fn spinner_steps(since: Time, now: Time) -> u32 {
    (now.since(since).as_millis() / SPINNER_STEP.as_millis()) as u32
}

impl Play {
    pub(super) fn chrome(&self, cx: &Context) -> ChromeText<'_> {
        let session = self.client.session();
        let (viewed, length) = (self.viewed(), session.turns().len());
        let corner = match self.result() {
            _ if self.client.is_unsaved() => Notice::warning("NOT SAVED"),
            Some(report) => Notice::new(report.rating.as_str(), Role::Heading),
            _ if viewed < length => {
                Notice::new(format!("Looking at move {viewed} of {length}"), Role::Heading)
            }
            _ => Notice::new(
                format!("Move {}", length + usize::from(!session.status().is_over())),
                Role::Muted,
            ),
        };
        // The score waits for the last move to be shown.
        let shown = if self.board.is_moving() { Status::ToMove(Seat::P1) } else { session.status() };
        let series = self.client.state().series.describe(session, shown);
        ChromeText {
            title: session.kind().title(),
            subtitle: Message::join(
                [self.describe_presence(), series.into(), session.describe_terms().into()],
                "; ",
            ),
            corner: Some(corner),
            message: self.board.prompt().unwrap_or_else(|| self.message(cx)),
            hints: self.hints(),
            exits: self.exits(),
        }
    }

    /// At a hosted table, the side and what else everyone should know.
    fn describe_presence(&self) -> Message {
        let Some(presence) = self.client.presence() else { return Message::default() };
        let is_watching = self.client.state().role == table::Role::Watcher;
        let watchers = presence.describe_watchers(self.client.link().person());
        let watchers =
            watchers.map(|names| if is_watching { format!("with {names}") } else { names + " watching" });
        Message::join(
            [
                self.client.describe_role(),
                presence.allows_coach.then_some("coach on").into(),
                watchers.into(),
            ],
            ", ",
        )
    }

    fn message(&self, cx: &Context) -> MessageLine<'_> {
        let verdict = self.board.previewed().map(|(_, verdict)| verdict);
        match (&self.mode, self.notice.as_ref().or(verdict)) {
            (Mode::Typing(prompt), _) => prompt.message(&self.client),
            (Mode::Asking(question), _) => Notice::warning(question.text(self.client.session())).into(),
            (Mode::Seating(seating), _) => Notice::plain(seating.sentence()).into(),
            // A line of chat can stand for a long time, so how the game stands goes before it.
            (_, Some(chat)) if self.chat == Chat::Unread && !self.board.is_moving() => {
                chat.clone().after(self.client.session().status().short_verdict().and(". ")).into()
            }
            (Mode::Playing | Mode::Inviting(_), notice) => {
                notice.cloned().unwrap_or_else(|| self.situation(cx)).into()
            }
        }
    }

    /// What the message line says when nothing else needs saying.
    fn situation(&self, cx: &Context) -> Notice {
        let (session, status) = (self.client.session(), self.status());
        if let Some(turn) = self.board.moving(cx) {
            return Notice::plain(message![player(turn.seat), ": ", session.describe(turn.mv)]);
        } else if let Some(text) = self.waiting_for(cx).or_else(|| self.inspection().map(Message::from)) {
            return Notice::plain(text);
        } else if let Some(threats) = self.coach.threats().filter(|_| !self.board.is_mid_move()) {
            return Notice::warning(&threats.words);
        }
        let advice = match self.advice(cx) {
            Ok(advice) => advice,
            Err(others_turn) => return Notice::plain(self.describe_wait(others_turn, cx)),
        };
        let is_too_long =
            |reason: Message| width_of(&reason.text(&self.names())) > self.board.areas.banner.width;
        let text = match (status.to_move(), session.ending()) {
            // A second row would cover part of the board.
            (Some(seat), _) if self.is_narrow => message![who(seat), ": ", advice],
            // The banner has no room for the whole reason.
            (None, _) if !self.is_narrow && session.reason().is_some_and(is_too_long) => {
                session.describe_status()
            }
            // With no banner, nothing on the board would say why.
            (None, Some(ending)) if self.board.areas.banner.height < 2 => {
                message![status.short_verdict(), ": ", ending.describe(), "."]
            }
            _ => message![status.verdict(), ". ", advice],
        };
        if self.client.is_unsaved() {
            Notice::warning(message!["Not saved. ", text])
        } else {
            Notice::plain(text)
        }
    }

    /// What the player can do now, or else the seat that they are waiting for.
    fn advice(&self, cx: &Context) -> Result<String, Seat> {
        let (session, state) = (self.client.session(), self.client.state());
        let best = self.coach.best_in_brief(session).filter(|_| !self.board.has_panels());
        let best = best.map(|(best, verdict)| format!("{best}, {verdict}."));
        let advice = match (self.status().to_move(), self.result().and_then(|report| report.next_level)) {
            (None, Some(level)) => &format!("You are ready for level {level}: {{computer}} plays it."),
            (None, _) if !state.can(Ability::Rematch) => "{review} reviews the game.",
            (None, _) if state.presence.is_some() => "{confirm} offers a rematch, {review} reviews the game.",
            (None, _) => "{confirm} starts a rematch, {review} reviews the game.",
            _ if best.is_some() => return Ok(best.unwrap_or_default()),
            _ if self.is_browsing() => "This is history: {latest} returns to the game.",
            _ if state.stops.is_paused => "Paused: {confirm} goes on.",
            _ if self.board.chooser == Chooser::Covered => "{confirm} shows your hand.",
            (Some(seat), _) if self.board.chooser != Chooser::Mover => return Err(seat),
            _ => {
                return Ok(match self.aside().map(|aside| self.keys(aside, cx)) {
                    Some(aside) if self.is_narrow => aside,
                    Some(aside) => format!("{} {aside}", self.board.instruction(cx)),
                    None => self.board.instruction(cx),
                });
            }
        };
        Ok(self.keys(advice, cx))
    }

    /// A word for someone who has only just opened the program.
    fn aside(&self) -> Option<&'static str> {
        let session = self.client.session();
        let is_new = session.turns().is_empty()
            && !session.has_secrets()
            && self.client.state().can(Ability::Reseat)
            && !session.players().iter().any(Player::is_computer);
        self.reminder
            .words()
            .filter(|_| self.is_idle())
            .or(is_new.then_some("Press {computer} to play the computer."))
    }

    /// Why nothing is happening on another seat's turn.
    fn describe_wait(&self, seat: Seat, cx: &Context) -> Message {
        if self.client.session().player(seat).is_computer() {
            let steps = self.client.state().thinking_since.map_or(0, |since| spinner_steps(since, cx.now));
            return message![player(seat), " is thinking", SPINNER[steps as usize % SPINNER.len()]];
        }
        let why =
            match self.client.presence().and_then(|presence| Some((presence.attendance(seat)?, presence))) {
                Some((Attendance::Expected, _)) if self.client.state().can(Ability::Invite) => {
                    self.keys(" to arrive. {invitations} shows what to send them.", cx)
                }
                Some((Attendance::Expected, _)) => " to arrive.".into(),
                Some((Attendance::Away, presence)) => {
                    format!(", who is away. After {} the game can be claimed.", presence.describe_wait())
                }
                Some((Attendance::Here, _)) | None => " to move.".into(),
            };
        message!["Waiting for ", player(seat), why]
    }

    /// A sentence on the move that the mouse is on, or else on the one that history has been stepped to.
    fn inspection(&self) -> Option<String> {
        let index = self.move_list.inspected.or(self.is_browsing().then(|| self.viewed()))?.checked_sub(1)?;
        let session = self.client.session();
        boards::inspect(session.referee().undos().get(index)?, session.turns().get(index)?.mv)
    }

    /// A tip, a queued move or an offer, which each say what comes next.
    fn waiting_for(&self, cx: &Context) -> Option<Message> {
        let (state, keys) = (self.client.state(), |text| self.keys(text, cx));
        if self.coach.owes_a_tip() {
            return Some("Looking for a good move…".into());
        } else if let Some(mv) = self.board.queued() {
            return Some(message![
                "Queued: ",
                self.client.session().describe(mv),
                keys(". {cancel} cancels it.")
            ]);
        } else if let Some(clause) = self.client.describe_overdue() {
            return Some(clause.and(keys(". Go on waiting, or claim the game with {claim}.")));
        }
        let pending = state.offer.filter(|_| !self.is_in_the_past())?;
        let answer = match state.offer_to_answer() {
            Some((_, seat)) if state.seats.len() > 1 => {
                who(seat).and(keys(": {draw} accepts, {cancel} declines."))
            }
            Some(_) => keys("{draw} accepts, {cancel} declines.").into(),
            None => "Waiting for the answer.".into(),
        };
        Some(message![player(pending.from), pending.offer.made_by(pending.from), ". ", answer])
    }
}
