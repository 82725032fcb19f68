//! What the title and the message line say during a game.

use std::time::Duration;

use super::{Mode, Play};
use crate::rules::{Message, Seat, Status, message, player};
use crate::session::{Player, Stakes};
use crate::table::{self, Ability, Attendance};
use crate::time::Time;
use crate::tui::boards;
use crate::tui::context::Context;
use crate::tui::panels::{ChromeText, MessageLine, Notice};
use crate::tui::screens::board::Chooser;
use crate::tui::theme::Role;

/// The dots that show that a computer is thinking.
const SPINNER: [&str; 3] = [".  ", ".. ", "..."];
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
        let stakes = self.client.stakes().filter(|_| !session.status().is_over());
        let is_rated =
            self.client.state().club.is_some_and(|terms| terms.is_rated) && !session.status().is_over();
        let stakes = stakes
            .or(is_rated.then_some(Stakes::Rated))
            .map(|stakes| Notice::new(stakes.title(), Role::Muted));
        let stakes = self
            .client
            .time_left(cx.now)
            .map(|left| Notice::new(format!("Move due in {}", left.length()), Role::Heading))
            .or(stakes);
        let change =
            self.asides.1.rating_change.filter(|_| self.status().is_over() && !self.board.is_moving());
        let stakes = change.map(|change| Notice::new(format!("Rating {change:+}"), Role::Heading)).or(stakes);
        let corner = match self.result() {
            _ if self.client.is_unsaved() => Some(Notice::warning("NOT SAVED")),
            Some(report) => Some(Notice::new(&report.rating, Role::Heading)),
            _ => Notice::moves_ago(length - viewed).or(stakes),
        };
        // The score waits for the last move to be shown.
        let shown = if self.board.is_moving() { Status::ToMove(Seat::P1) } else { session.status() };
        let series = self.client.state().series.describe(session, shown);
        let goal = boards::looks(session.kind()).goal;
        ChromeText {
            title: session.kind().title(),
            subtitle: Message::join(
                [self.describe_presence(), series.into(), self.client.describe_terms(), goal.into()],
                "; ",
            ),
            corner,
            nameplates: if self.board.has_panels() { Vec::new() } else { self.nameplates(cx) },
            lead: self.lead(cx),
            message: self.board.prompt().unwrap_or_else(|| self.message(cx)),
            hints: self.hints(),
            escape: self.escape(),
        }
    }

    /// At a hosted table, who is watching, and whether the coach is on.
    fn describe_presence(&self) -> Message {
        let Some(presence) = self.client.presence() else { return Message::default() };
        let is_watching = self.client.state().role == table::Role::Watcher;
        let watchers = presence.describe_watchers(self.client.link().person());
        let watchers =
            watchers.map(|names| if is_watching { format!("with {names}") } else { names + " watching" });
        Message::join(
            [
                is_watching.then(|| self.client.describe_role()).into(),
                presence.allows_coach.then_some("coach on").into(),
                watchers.into(),
            ],
            ", ",
        )
    }

    /// Whose move it is in the position in view, or the result once it has been shown.
    fn lead(&self, cx: &Context) -> Message {
        let (status, names) = (self.status(), self.client.names());
        match (status.to_move(), self.client.state().thinking_since) {
            (None, _) if self.board.is_moving() => Message::default(),
            _ if matches!(self.mode, Mode::Seating(_)) => Message::default(),
            (Some(seat), Some(since)) if !self.is_in_the_past() && !self.board.is_moving() => {
                message![
                    player(seat),
                    " is thinking",
                    SPINNER[spinner_steps(since, cx.now) as usize % SPINNER.len()]
                ]
            }
            (None, _) => self.client.session().unless_called_off(names.verdict(status)).and("."),
            _ => names.verdict(status).and("."),
        }
    }

    fn message(&self, cx: &Context) -> MessageLine<'_> {
        let verdict = self.board.previewed().map(|(_, verdict)| verdict);
        match (&self.mode, self.notice.as_ref().or(verdict)) {
            (Mode::Typing(prompt), _) => prompt.message(&self.client),
            (Mode::Asking(question, answer), _) => {
                Notice::new(question.text(*answer, &self.client), Role::Banner).into()
            }
            (Mode::Seating(seating), _) if self.board.areas.banner.height < 2 => {
                Notice::plain(seating.sentence()).into()
            }
            (Mode::Seating(_), _) => Notice::aside("Choose the computer's level and side.").into(),
            (Mode::Playing | Mode::Inviting(_), notice) => {
                notice.cloned().unwrap_or_else(|| self.situation(cx)).into()
            }
        }
    }

    /// What the message line says when nothing else needs saying.
    fn situation(&self, cx: &Context) -> Notice {
        let session = self.client.session();
        let inspected =
            self.move_list.inspected.and_then(|moves| session.turns().get(moves.checked_sub(1)?).copied());
        if let Some(turn) = self.board.moving(cx).or(inspected) {
            return Notice::aside(session.describe_turn(turn).and("."));
        } else if self.client.state().stops.is_stalled {
            return Notice::warning("The club cannot store moves just now, so the game's time stands still.");
        } else if let Some(text) = self.waiting_for(cx).or_else(|| self.absence(cx)) {
            return Notice::plain(text);
        } else if let Some(threats) = self.coach.describe_threats().filter(|_| !self.board.is_mid_move()) {
            return threats;
        } else if let Some(best) = self.coach.best_in_brief(session).filter(|_| !self.board.has_panels()) {
            return Notice::plain(best);
        }
        let (state, keys) = (self.client.state(), |text: &str| Notice::plain(self.keys(text, cx)));
        match session.reason().filter(|_| self.status().is_over()) {
            _ if self.client.is_unsaved() => Notice::warning("Not saved."),
            Some(reason) => {
                Notice::plain(Message::join([reason.sentence(), self.describe_other_games(cx).into()], " "))
            }
            _ if state.stops.is_paused && !self.is_browsing() => keys("Paused: {confirm} goes on."),
            _ if self.board.chooser == Chooser::Covered => keys("{confirm} shows your hand."),
            _ if self.board.is_mid_move() => Notice::plain(self.board.instruction(cx)),
            _ => self.describe_other_games(cx).map_or_else(|| self.commentary(cx), Notice::news),
        }
    }

    /// The way on to the next game at a club, once there is nothing to do in this one.
    fn describe_other_games(&self, cx: &Context) -> Option<String> {
        let is_free =
            self.client.mover().is_none() && self.client.state().clock.is_none() && !self.is_in_the_past();
        (is_free && self.asides.1.has_another_waiting)
            .then(|| self.keys("Press {next-game} for your next game.", cx))
    }

    /// What can be done now, or else what was just played.
    fn commentary(&self, cx: &Context) -> Notice {
        let is_choosing = self.board.chooser == Chooser::Mover && !self.is_browsing();
        let instruction = Some(self.board.instruction(cx)).filter(|words| !words.is_empty());
        let advice = instruction.into_iter().chain(self.first_words().map(|words| self.keys(words, cx)));
        let advice = Vec::from_iter(advice.filter(|_| is_choosing).map(Message::from));
        let last = self.board.line().last().map(|&turn| self.client.session().describe_turn(turn).and("."));
        let wordings = (1..=advice.len()).rev().map(|count| Message::join(advice[..count].to_vec(), " "));
        Notice::first_that_fits(wordings.chain(last))
    }

    /// Words for someone who has only just opened the program.
    fn first_words(&self) -> impl Iterator<Item = &'static str> {
        let session = self.client.session();
        let is_new = session.turns().is_empty()
            && !session.has_secrets()
            && self.client.state().can(Ability::Reseat)
            && !session.players().iter().any(Player::is_computer);
        self.greeting
            .words()
            .filter(|_| self.is_idle())
            .into_iter()
            .chain(is_new.then_some("Play the computer with {computer}."))
    }

    /// Why the mover is not moving, if they are not here.
    fn absence(&self, cx: &Context) -> Option<Message> {
        let (presence, seat) = (self.client.presence()?, self.status().to_move()?);
        Some(match presence.attendance(seat)? {
            Attendance::Expected if self.client.state().can(Ability::Invite) => {
                self.keys("Not here yet: {invitations} invites.", cx).into()
            }
            Attendance::Expected => "Not here yet.".into(),
            Attendance::Away if !presence.expects_everyone || self.client.state().deadline.is_some() => {
                return None;
            }
            Attendance::Away => {
                format!("Away. After {} the game can be claimed.", presence.describe_wait()).into()
            }
            Attendance::Here => return None,
        })
    }

    /// A tip, a queued move or an offer, which each say what comes next.
    fn waiting_for(&self, cx: &Context) -> Option<Message> {
        let (state, keys) = (self.client.state(), |text| self.keys(text, cx));
        if self.coach.owes_a_tip() {
            return Some("Looking for a good move…".into());
        } else if let Some(mv) = self.board.queued() {
            return Some(message![
                "Queued: ",
                self.client.session().name_move(mv),
                keys(". {cancel} cancels it.")
            ]);
        } else if let Some(clause) = self.client.describe_overdue() {
            return Some(clause.and(keys(". Go on waiting, or claim the game with {claim}.")));
        }
        let pending = state.offer.filter(|_| !self.is_in_the_past())?;
        let answer = match state.offer_to_answer() {
            Some((_, seat)) if state.seats.len() > 1 => {
                player(seat).and(keys(": {draw} accepts, {cancel} declines."))
            }
            Some(_) if self.is_at_a_club() => {
                keys("{draw} accepts, {cancel} declines, {menu} leaves it for later.").into()
            }
            Some(_) => keys("{draw} accepts, {cancel} declines.").into(),
            None => "Waiting for the answer.".into(),
        };
        Some(message![player(pending.from), pending.offer.made_by(pending.from), ". ", answer])
    }
}
