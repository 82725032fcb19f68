//! What plain mode does with a line.

use std::io::{self, Write};

use super::command::{self, Command};
use super::game::{Plain, Typist};
use crate::bots::Threats;
use crate::games::AnyMove;
use crate::job::Job;
use crate::record::Record;
use crate::rules::{Message, message};
use crate::runner::{Effort, Study};
use crate::session::{Refusal, Stakes};
use crate::table::{Ability, Request, TableError};
use crate::text::sentence;
use crate::time::Time;

/// A search of the coach's that is under way.
pub(super) enum Advice {
    Tip(Job<Study>),
    Threats(Job<Option<Threats>>),
}

impl<W: Write> Plain<'_, W> {
    pub(super) fn obey(&mut self, line: &str, now: Time) -> io::Result<()> {
        let command = self.command(line);
        if self.client.state().stops.is_paused && command != Command::Quit {
            // Any line ends a pause.
            let _ = self.client.request(Request::Pause(false), now);
        }
        let costly = command.help().filter(|&ability| self.client.would_cost(ability));
        if std::mem::replace(&mut self.warned_of, costly) != costly && costly.is_some() {
            return self.say(format!("{} Type that again to go on.", Stakes::COST_OF_HELP));
        }
        let request = match command {
            Command::Nothing => return Ok(()),
            Command::Quit => {
                self.is_leaving = true;
                return Ok(());
            }
            Command::Cancel => {
                let was_empty = std::mem::take(&mut self.waiting).is_empty();
                return self.say(if was_empty { "Nothing is queued." } else { "Nothing is queued now." });
            }
            Command::Board => return self.show_board(now),
            Command::Help => {
                let commands = match self.client.presence() {
                    _ if self.is_at_a_club() => command::CLUB_HELP,
                    Some(_) => command::HOSTED_HELP,
                    None => command::HELP,
                };
                return self.say(format!("{}\n{commands}", super::help(self.client.session().kind())));
            }
            Command::Mute => {
                self.is_muted ^= true;
                return self.say(if self.is_muted {
                    "Chat is hidden. Type mute again to show it."
                } else {
                    "Chat is shown."
                });
            }
            Command::Hint | Command::Threats => {
                return self.ask_the_coach(command, now).or_else(|refusal| self.refuse(refusal));
            }
            Command::Pause => {
                return match self.client.request(Request::Pause(true), now) {
                    Ok(()) => self.say("Paused. Press Enter to go on."),
                    Err(refusal) => self.refuse(refusal),
                };
            }
            Command::Other => return self.answer_or_play(line, now),
            Command::Undo => {
                // What a person has typed ahead was meant for the position that this undoes.
                if self.typist != Typist::Script && self.client.presence().is_none() {
                    self.waiting.clear();
                }
                Request::Undo
            }
            Command::Say(text) => Request::Say(text.into()),
            Command::Name(name) => Request::Name(name.into()),
            Command::Claim => Request::Claim,
            Command::Bell => {
                self.has_a_bell ^= true;
                return self.say(if self.has_a_bell { "The bell is on." } else { "The bell is off." });
            }
            Command::Rematch
                if self.client.presence().is_some()
                    && !self.is_at_a_club()
                    && !self.is_over()
                    && !self.client.seats().is_empty() =>
            {
                self.wants_a_rematch = true;
                return self.say("You will offer a rematch when this game is over.");
            }
            Command::Rematch => {
                self.stays_on = true;
                Request::Rematch
            }
            Command::Redo => Request::Redo,
            Command::Forfeit => Request::Play(AnyMove::Forfeit),
            Command::Resign(seat) => Request::Resign(seat),
            Command::Draw => Request::Draw(None),
            Command::Decline => Request::Decline,
        };
        self.client.request(request, now).or_else(|refusal| self.refuse(refusal))
    }

    /// Says the advice that was asked for, if it has come, and gives whether it is still to come.
    pub(super) fn is_waiting_for_advice(&mut self) -> io::Result<bool> {
        let (words, has_failed) = match &self.advice {
            None => return Ok(false),
            Some(Advice::Threats(job)) => (
                job.results().next().map(|threats| threats.map(|threats| threats.words).into()),
                job.has_failed(),
            ),
            Some(Advice::Tip(job)) => {
                let numbering = self.client.session().numbering();
                let tip = |Study { analysis, tip }| {
                    Some(message!["Tip: ", tip?, " Type ", analysis.best().0.write(numbering)])
                };
                (job.results().find_map(tip), job.has_failed())
            }
        };
        let Some(words) =
            words.or_else(|| has_failed.then(|| "The coach could not finish its search.".into()))
        else {
            return Ok(true);
        };
        self.advice = None;
        self.say(words).map(|()| false)
    }

    fn ask_the_coach(&mut self, command: Command<'_>, now: Time) -> Result<(), TableError> {
        if self.is_over() {
            return Err(Refusal::GameOver.into());
        }
        let (session, link) = (self.client.session(), self.client.link());
        self.advice = if command == Command::Threats {
            Some(Advice::Threats(
                link.ask_for(Ability::Threats, now)?.threats(session.live(), session.players().len()),
            ))
        } else if session.has_secrets() && self.client.mover().is_none() {
            // A tip is found from the mover's hand.
            return self.client.state().check(Ability::Tip).and(Err(TableError::NotYourSeat));
        } else {
            link.ask_for(Ability::Tip, now)?.study(session.live(), Effort::Repeatable).map(Advice::Tip)
        };
        Ok(())
    }

    fn answer_or_play(&mut self, line: &str, now: Time) -> io::Result<()> {
        if let Some(answer) = super::answer(&self.view(), line) {
            return self.say(answer);
        }
        let refusal = match self.client.session().live().position().read_typed(line) {
            Ok(mv) => match self.client.request(Request::Play(mv), now) {
                Ok(()) => return Ok(()),
                Err(refusal) => Message::from(refusal).sentence(),
            },
            Err(_) if Record::is_whole_game(line) => {
                "That is a whole game: give it to --moves to start from it.".into()
            }
            Err(error) => sentence(format!("{error}; help says more")).into(),
        };
        // `q` may be a column's name, so it cannot stand for quit.
        self.say(message![refusal, line.eq_ignore_ascii_case("q").then_some(" Type quit to leave.")])
    }

    fn refuse(&mut self, refusal: TableError) -> io::Result<()> {
        self.say(Message::from(refusal).sentence())
    }
}
