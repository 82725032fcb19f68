//! One game told in words. It is given lines and the time, and knows no terminal.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::ControlFlow;

use super::Voice;
use super::command::Command;
use super::obey::Advice;
use crate::rules::{Message, Status, message};
use crate::runner::{Client, Dismissal};
use crate::text::{printable, quote};
use crate::time::Time;

/// Lines that a person may type ahead of their turn.
const MOST_WAITING: usize = 16;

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
    input_has_ended: bool,
    pub(super) is_leaving: bool,
    pub(super) need: Need,
    /// Whether the mover has been told that their time is short.
    pub(super) has_warned: bool,
    pub(super) knows_of_absence: bool,
    pub(super) is_muted: bool,
}

impl<'a, W: Write> Plain<'a, W> {
    pub(crate) fn new(client: &'a mut Client, output: W, voice: Voice, typist: Typist) -> Self {
        Self {
            waiting: VecDeque::new(),
            input_has_ended: false,
            is_leaving: false,
            need: Need::Board,
            has_warned: false,
            knows_of_absence: false,
            is_muted: false,
            client,
            voice,
            advice: None,
            output,
            typist,
        }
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
            if self.is_leaving || is_dismissed || self.is_over() {
                return Ok(ControlFlow::Break(()));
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
                        self.need = Need::Prompt;
                        if matches!(self.typist, Typist::Script | Typist::Distant { sees_own_typing: false })
                        {
                            self.say(printable(&line))?;
                        }
                    }
                    self.obey(line.trim_start(), now)?;
                }
                None if self.input_has_ended && mover.is_some() => self.is_leaving = true,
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
            .min()
    }

    /// The last board of a finished game and its result, with the way back to the game.
    pub(crate) fn finish(mut self, now: Time) -> io::Result<()> {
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
            self.say(if status == Status::Drawn {
                "Draw!".into()
            } else {
                message![status.short_verdict(), "!"]
            })?;
        }
        self.output.flush()
    }

    /// Someone with no turn to wait for is answered at once.
    fn acts_out_of_turn(&self, line: &str) -> bool {
        let has_no_turn = self.client.seats_in_play().next().is_none();
        matches!(self.typist, Typist::Distant { .. }) && (has_no_turn || !self.command(line).needs_the_turn())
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
