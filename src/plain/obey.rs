//! What plain mode does with a line.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::PlainGame;
use super::command::{self, Command};
use super::game::{Plain, Typist};
use crate::bots::{self, Breadth, Limits, Problem, SearchRequest};
use crate::job::Priority;
use crate::record::Record;
use crate::rules::Seat;
use crate::session::Session;
use crate::table::{Control, Offer, Request, TableError};
use crate::text::sentence;

impl<G: PlainGame, W: Write> Plain<'_, G, W> {
    pub(super) fn obey(&mut self, line: &str, now: Duration) -> io::Result<()> {
        let command = Command::parse::<G>(line);
        if self.client.state().is_paused && command != Command::Quit {
            // Going on is never refused.
            let _ = self.control(Control::Pause(false), now);
        }
        let seat = self.client.seats_in_play().chain(self.client.seats()).next().unwrap_or(Seat::P1);
        let answerer = self.client.offer_to_answer().map_or(seat, |(_, answerer)| answerer);
        let done = match command {
            Command::Nothing => Ok(()),
            Command::Quit => {
                self.is_leaving = true;
                Ok(())
            }
            Command::Cancel => {
                let dropped = std::mem::take(&mut self.waiting);
                return self.say(if dropped.is_empty() {
                    "Nothing is queued."
                } else {
                    "Nothing is queued now."
                });
            }
            Command::Board => return self.show_board(now),
            Command::Help => {
                let commands = if self.client.is_hosted() { command::HOSTED_HELP } else { command::HELP };
                return self.say(format!("{}\n{commands}", G::HELP));
            }
            Command::Say(text) => self.client.say(text, now),
            Command::Name(name) => self.client.give_name(name, now),
            Command::Mute => {
                self.is_muted ^= true;
                return self.say(if self.is_muted {
                    "Chat is hidden. Type mute again to show it."
                } else {
                    "Chat is shown."
                });
            }
            Command::Hint => match self.client.coach() {
                Ok(_) if self.client.session().has_secrets() && self.client.mover().is_none() => {
                    Err(TableError::NotYourSeat)
                }
                Ok(priority) => {
                    self.client.note_help(now);
                    return self.say(hint(self.client.session(), priority).unwrap_or_default());
                }
                Err(refusal) => Err(refusal),
            },
            Command::Threats => match self.client.coach() {
                Ok(_) if self.client.session().has_secrets() => Err(TableError::HiddenCards),
                Ok(priority) => {
                    self.client.note_help(now);
                    return self.say(threats(self.client.session(), priority).unwrap_or_default());
                }
                Err(refusal) => Err(refusal),
            },
            Command::Pause => match self.control(Control::Pause(true), now) {
                Ok(()) => return self.say("Paused. Press Enter to go on."),
                refused => refused,
            },
            Command::Claim => self.client.request(seat, Request::Claim, now),
            Command::Undo if self.client.is_hosted() => {
                self.client.request(answerer, Request::Offer(Offer::Takeback), now)
            }
            Command::Undo => {
                self.waiting.retain(|_| self.typist == Typist::Script);
                self.control(Control::Undo, now)
            }
            Command::Redo => self.control(Control::Redo, now),
            Command::Forfeit => self.client.request(seat, Request::Play(G::FORFEIT), now),
            Command::Resign(named) => self.client.request(named.unwrap_or(seat), Request::Resign, now),
            Command::Draw => self.client.request(answerer, Request::Offer(Offer::Draw), now),
            Command::Decline => self.client.request(answerer, Request::Decline, now),
            Command::Other => return self.answer_or_play(seat, line, now),
        };
        done.or_else(|refusal: TableError<G::Illegal>| self.say(sentence(refusal)))
    }

    fn answer_or_play(&mut self, seat: Seat, line: &str, now: Duration) -> io::Result<()> {
        let (view, words) = (self.view(), line.split_whitespace().collect::<Vec<_>>());
        if let Some(answer) = G::answer(&view, &words) {
            return self.say(answer);
        }
        let session = self.client.session();
        let refusal = match session.live().position().read_typed(line) {
            Ok(mv) => match self.client.request(seat, Request::Play(mv), now) {
                Ok(()) => return Ok(()),
                Err(refusal) => sentence(refusal),
            },
            Err(_) if Record::is_whole_game(line) => {
                "That is a whole game: give it to --moves to start from it.".into()
            }
            Err(error) => sentence(format!("{error}; help says more")),
        };
        // It may be a column's name, so it cannot be the command.
        self.say(refusal + if line.eq_ignore_ascii_case("q") { " Type quit to leave." } else { "" })
    }

    fn control(&self, control: Control<G::Move>, now: Duration) -> Result<(), TableError<G::Illegal>> {
        self.owner.ok_or(TableError::Hosted)?.control(control, now)
    }
}

fn hint<G: PlainGame>(session: &Session<G>, priority: Priority) -> Option<String> {
    let problem = Problem::of(session.referee())?;
    let request = SearchRequest {
        weighs_nodes: true,
        time_for_a_proof: Duration::MAX,
        ..SearchRequest::new(Limits::nodes(4 * G::REVIEW_NODES), Breadth::EveryMove)
    };
    let never = AtomicBool::new(false);
    let analysis = priority.run(&never, || G::analyse_alone(&problem, &request, &never))?;
    let tip = bots::tip(&problem, &analysis);
    Some(format!("Tip: {tip} Type {}", G::write_move(session.numbering(), analysis.best().0)))
}

fn threats<G: PlainGame>(session: &Session<G>, priority: Priority) -> Option<String> {
    let never = AtomicBool::new(false);
    Some(
        priority
            .run(&never, || bots::threats(session.live().position(), session.players().len(), &never))??
            .words,
    )
}
