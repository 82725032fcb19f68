//! One game told in words. It is given lines and the time, and knows no terminal.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use super::Voice;
use super::command::Command;
use super::obey::Advice;
use crate::rules::{Message, Status, message};
use crate::runner::{Client, Dismissal};
use crate::table::{Ability, Attendance, Role};
use crate::text::{printable, quote};
use crate::time::Time;

/// Lines that a person may type ahead of their turn.
const MOST_WAITING: usize = 16;

/// How long a guest whose input has ended waits for an answer to their last move.
const LAST_WAIT: Duration = Duration::from_secs(3);

/// Who is writing the lines.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Typist {
    /// Sees what they type, and may interrupt another seat's turn.
    Person,
    /// Each line waits for a prompt, so that the same script always plays the same game.
    Script,
    /// A person or a script at a hosted table. Lines keep their order, and only a move waits for the turn.
    Distant { sees_own_typing: bool },
}

/// What the output needs next.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Need {
    Board,
    Prompt,
    /// The last thing written is a prompt.
    Answer,
}

pub(crate) struct Plain<'a, W> {
    pub(super) client: &'a mut Client,
    pub(super) voice: Voice,
    /// Advice that has been asked for and has not come yet. The next lines wait for it.
    pub(super) advice: Option<Advice>,
    pub(super) output: W,
    pub(super) typist: Typist,
    pub(super) waiting: VecDeque<String>,
    /// Whether the first of those was typed at the prompt, where a terminal has shown it already.
    is_answering: bool,
    input_has_ended: bool,
    /// When a guest whose lines have run out stops waiting for the others.
    gives_up_at: Option<Time>,
    /// Whether a rematch is to be offered as soon as the game is over.
    pub(crate) wants_a_rematch: bool,
    /// Whether the typist is known to be a person, who is then asked what to do after a hosted game.
    pub(super) stays_on: bool,
    /// Whether the game was over when they came. Only then does an offer keep a script, whatever the timing.
    came_after_the_end: bool,
    pub(super) has_told_the_result: bool,
    pub(crate) has_a_bell: bool,
    pub(super) is_leaving: bool,
    pub(super) need: Need,
    /// Whether the mover has been told that their time is short.
    pub(super) has_warned: bool,
    /// The help whose cost they have just been told, and that the next line may ask for again.
    pub(super) warned_of: Option<Ability>,
    pub(super) knows_of_absence: bool,
    pub(super) is_muted: bool,
}

impl<'a, W: Write> Plain<'a, W> {
    pub(crate) fn new(client: &'a mut Client, output: W, voice: Voice, typist: Typist) -> Self {
        let has_a_terminal = matches!(typist, Typist::Person | Typist::Distant { sees_own_typing: true });
        Self {
            is_answering: false,
            gives_up_at: None,
            wants_a_rematch: false,
            stays_on: has_a_terminal,
            came_after_the_end: client.session().status().is_over(),
            has_told_the_result: false,
            has_a_bell: has_a_terminal,
            waiting: VecDeque::new(),
            input_has_ended: false,
            is_leaving: false,
            need: Need::Board,
            has_warned: false,
            warned_of: None,
            knows_of_absence: false,
            is_muted: false,
            client,
            voice,
            advice: None,
            output,
            typist,
        }
    }

    pub(crate) const fn client(&self) -> &Client {
        self.client
    }

    pub(crate) fn is_over(&self) -> bool {
        self.client.session().status().is_over()
    }

    pub(crate) fn dismissal(&self) -> Option<Dismissal> {
        self.client.dismissal()
    }

    pub(crate) fn wants_a_line(&self) -> bool {
        !self.input_has_ended
            && match self.typist {
                Typist::Person => self.waiting.len() < MOST_WAITING,
                Typist::Script => self.need == Need::Answer,
                // The rest wait where they are, and count against the sender's limit.
                Typist::Distant { .. } => self.waiting.is_empty(),
            }
    }

    /// `None` is the end of the input, which takes effect at the next prompt.
    pub(crate) fn receive(&mut self, line: Option<String>, now: Time) -> io::Result<()> {
        let Some(line) = line else {
            self.input_has_ended = true;
            return Ok(());
        };
        if self.need == Need::Answer || self.advice.is_some() || self.typist != Typist::Person {
            if self.is_a_slow_wait() && self.waiting.is_empty() && !self.acts_out_of_turn(&line) {
                self.say(format!(
                    "{} waits for your turn, and so does whatever you type next.",
                    quote(line.trim())
                ))?;
            }
            self.is_answering = self.need == Need::Answer && self.waiting.is_empty();
            self.waiting.push_back(line);
        } else if self.command(&line).needs_the_turn() {
            self.say(format!("Queued {} for your turn. Type cancel to drop it.", quote(line.trim())))?;
            self.waiting.push_back(line);
        } else {
            self.obey(line.trim_start(), now)?;
        }
        Ok(())
    }

    /// Tells what has happened and acts on the lines whose turn has come. It breaks once there is no more to play.
    pub(crate) fn advance(&mut self, now: Time) -> io::Result<ControlFlow<()>> {
        loop {
            // Asked first, so that all that happened before it is told.
            let is_dismissed = self.dismissal().is_some();
            self.narrate(now)?;
            if self.is_leaving || is_dismissed || self.is_over() && !self.may_have_a_rematch() {
                return Ok(ControlFlow::Break(()));
            } else if self.is_over() && !self.has_told_the_result {
                self.tell_the_result(now)?;
                self.bring_up_a_rematch(now)?;
                continue;
            }
            if self.is_waiting_for_advice()? {
                break;
            }
            let mover = self.client.mover().filter(|_| !self.client.state().is_weighing_a_draw);
            if let Some(seat) = mover {
                self.prompt(seat, now)?;
            }
            match self.waiting.front().filter(|line| mover.is_some() || self.acts_out_of_turn(line)).cloned()
            {
                Some(line) => {
                    self.waiting.pop_front();
                    if mover.is_some() {
                        self.echo(&line)?;
                    }
                    self.obey(line.trim_start(), now)?;
                }
                None if self.input_has_ended && mover.is_some() => self.is_leaving = true,
                None if self.has_run_out() && *self.gives_up_at.get_or_insert(now + LAST_WAIT) <= now => {
                    self.is_leaving = true
                }
                None => break,
            }
        }
        self.output.flush().map(ControlFlow::Continue)
    }

    /// When there will next be something to say, whatever is typed.
    pub(crate) fn wake_at(&self, now: Time) -> Option<Time> {
        let is_watched = self.client.mover().is_some() && !self.has_warned;
        self.client
            .wake_at()
            .into_iter()
            .chain(self.client.clock_changes_at(now).filter(|_| is_watched))
            .chain(self.gives_up_at)
            .min()
    }

    /// Says whatever is still to be said on leaving.
    pub(crate) fn finish(mut self, now: Time) -> io::Result<()> {
        if self.has_told_the_result {
            return self.output.flush();
        } else if self.is_over()
            && self.client.state().role == Role::Guest
            && self.dismissal().is_none()
            && !self.is_at_a_club()
        {
            self.say("For a rematch, join again with the word rematch after the address.")?;
        }
        self.tell_the_result(now)
    }

    pub(super) const fn is_at_a_club(&self) -> bool {
        self.client.state().club.is_some()
    }

    /// Whether there is reason to stay at a hosted table whose game is over.
    fn may_have_a_rematch(&self) -> bool {
        let state = self.client.state();
        let has_asked = self.wants_a_rematch
            || state.offer.is_some() && state.offer_to_answer().is_none()
            || self.waiting.iter().any(|line| self.command(line) == Command::Rematch);
        let all_are_here =
            self.client.presence().is_some_and(|presence| !presence.has_a_guest(Attendance::Away));
        // Whoever has asked waits for the others, who may have to join again to answer.
        (has_asked || all_are_here && (self.stays_on || self.came_after_the_end && state.offer.is_some()))
            && state.can(Ability::Rematch)
            && !self.is_at_a_club()
    }

    fn bring_up_a_rematch(&mut self, now: Time) -> io::Result<()> {
        match self.client.state().offer {
            _ if std::mem::take(&mut self.wants_a_rematch) => self.obey("rematch", now),
            Some(_) => self.say("A rematch is on offer. Type rematch to accept, or decline."),
            None => self.say("Type rematch to play again, or quit."),
        }
    }

    /// Whether the lines have run out, for a guest or for anyone whose game is over.
    fn has_run_out(&self) -> bool {
        let is_needed = self.client.state().role == Role::Guest || self.is_over();
        self.input_has_ended && self.waiting.is_empty() && is_needed
    }

    /// Ends the prompt's line with what answers it, unless a terminal has shown that.
    fn echo(&mut self, line: &str) -> io::Result<()> {
        self.need = Need::Prompt;
        match (self.typist, std::mem::take(&mut self.is_answering)) {
            (Typist::Person | Typist::Distant { sees_own_typing: true }, _) => Ok(()),
            // Under `ssh -T` there is no telling a terminal from a script, but only a script is early.
            (Typist::Distant { .. }, true) => self.say(""),
            (Typist::Script | Typist::Distant { .. }, _) => self.say(printable(line)),
        }
    }

    /// The last board of a finished game and its result, with the way back to the game.
    fn tell_the_result(&mut self, now: Time) -> io::Result<()> {
        self.has_told_the_result = true;
        self.end_the_prompt()?;
        let (status, reason) = (self.client.session().status(), self.client.session().reason());
        if status.is_over() {
            self.show_board(now)?;
        }
        let words = self
            .client
            .link()
            .runner()
            .map(|runner| runner.parting_words())
            .or_else(|| Some(format!("\n{}\n", self.client.record()?)));
        write!(self.output, "{}", words.unwrap_or_default())?;
        if let Some(reason) = reason {
            self.say(reason.sentence())?;
            let verdict = if status == Status::Drawn { "Draw".into() } else { status.short_verdict() };
            self.say(message![self.client.session().unless_called_off(verdict), "!"])?;
        }
        self.output.flush()
    }

    /// Someone with no turn to wait for is answered at once.
    fn acts_out_of_turn(&self, line: &str) -> bool {
        let has_no_turn = self.client.seats_in_play().next().is_none();
        matches!(self.typist, Typist::Distant { .. })
            && (has_no_turn
                || !self.command(line).needs_the_turn()
                || self.is_at_a_club() && self.is_sure_to_be_refused(line))
    }

    /// A turn at a club may be days away, so such a line must not hold up those behind it.
    fn is_sure_to_be_refused(&self, line: &str) -> bool {
        let is_no_move = || {
            line.trim().chars().all(char::is_alphabetic)
                && self.client.session().live().position().read_typed(line).is_err()
        };
        match self.command(line) {
            Command::Other => is_no_move(),
            command => command.help().is_some_and(|ability| !self.client.state().offers(ability)),
        }
    }

    /// Whether another member is to move, with no clock to hurry them.
    pub(super) fn is_a_slow_wait(&self) -> bool {
        let (session, is_in_play) = (self.client.session(), self.client.seats_in_play().next().is_some());
        let is_anothers = session.status().to_move().is_some_and(|seat| !session.player(seat).is_computer())
            && self.client.mover().is_none();
        self.is_at_a_club() && is_in_play && is_anothers && session.terms().clock.is_none()
    }

    pub(super) fn end_the_prompt(&mut self) -> io::Result<()> {
        if self.need == Need::Answer {
            self.need = Need::Prompt;
            writeln!(self.output)?;
        }
        Ok(())
    }

    pub(crate) fn say(&mut self, message: impl Into<Message>) -> io::Result<()> {
        self.end_the_prompt()?;
        writeln!(self.output, "{}", self.voice.render(&message.into(), self.client.session()))
    }

    pub(super) fn command<'l>(&self, line: &'l str) -> Command<'l> {
        Command::parse(line, self.client.session().kind())
    }
}
